"""What the classifiers of a run have in common, where that would explain a missed stump."""

import numpy as np

from ...stumps import Stump
from ...typedefs import Floats, Mask
from ..report.learner import Clues, Habit
from ..trace.answers import Answers
from ..trace.run import Run
from .best import USEFUL_EDGE, Stumps
from .compare import Replay
from .splits import is_constant, splits
from .trees import is_greedy_tree

LEAST_ROUNDS = 3  # fewer classifiers have much in common by accident
MOST_CLASSIFIERS = 200  # are looked at, to bound the work


def clues(run: Run, replay: Replay, stumps: Stumps, w: Floats, missed: Stump) -> Clues | None:
    """`missed` beats chance under the weights w, where the learner found nothing."""
    if len(run.answers) < LEAST_ROUNDS or run.real_valued:
        return None
    distinct = {answers[: len(run.y)].tobytes(): answers for answers in run.answers}
    classifiers = [answers[: len(run.y)] for answers in distinct.values()][:MOST_CLASSIFIERS]
    if len(classifiers) == 1:
        holds = {Habit.FIRST_WEIGHTS: _best_at_first(run, replay, classifiers[0])}
    else:
        holds = {
            Habit.COLUMNS: _keeps_to_columns(run, stumps, classifiers, w),
            Habit.DIRECTION: _keeps_to_a_direction(run, stumps, classifiers, w),
            Habit.UNWEIGHTED_SIDES: _labels_by_count(run, classifiers, missed),
        }
    habits = tuple(habit for habit in holds if holds[habit])
    return Clues(habits, missed) if habits else None


def _best_at_first(run: Run, replay: Replay, answers: Answers) -> bool:
    return any(splits(run.X, answers)) and is_greedy_tree(run, answers, replay.hypothesis.start)


def _keeps_to_columns(run: Run, stumps: Stumps, classifiers: list[Answers], w: Floats) -> bool:
    """No stump on the columns that were used would have helped."""
    used = {feature for answers in classifiers for feature, _ in splits(run.X, answers)}
    for scan in stumps.scan(w, "error"):
        if _helps(run, scan.costs[np.isin(scan.features(), list(used))]):
            return False
    return bool(used)


def _keeps_to_a_direction(run: Run, stumps: Stumps, classifiers: list[Answers], w: Floats) -> bool:
    """Several stumps give one class to the left side, and no stump that does would have helped."""
    lefts = [int(answers[left][0]) for answers in classifiers for _, left in splits(run.X, answers)]
    cuts = sum(not is_constant(answers) for answers in classifiers)
    if len(run.classes) > 2 or cuts < 2 or len(set(lefts)) != 1:
        return False
    left, right = lefts[0], 1 - lefts[0]
    scans = stumps.scan(w, "error")
    return not any(_helps(run, scan.left[right] + scan.right[left]) for scan in scans)


def _helps(run: Run, errors: Floats) -> bool:
    return bool((errors < run.rule.chance - USEFUL_EDGE).any())


def _labels_by_count(run: Run, classifiers: list[Answers], missed: Stump) -> bool:
    """Each side of each classifier names its most frequent class; the missed stump's do not."""

    def is_most_frequent(label: int, side: Mask) -> bool:
        counts = np.bincount(run.y[side], minlength=len(run.classes))
        return bool(counts[label] == counts.max())

    for answers in classifiers:
        if not all(is_most_frequent(label, answers == label) for label in np.unique(answers)):
            return False
    left = missed.goes_left(run.X)
    sides = [(missed.left, left), (missed.right, ~left)]
    return not all(is_most_frequent(run.classes.index(label), side) for label, side in sides)
