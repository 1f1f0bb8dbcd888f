"""Whether a run boosts, as far as one run can show it.

A right program with a poor learner may fail to improve too. So a run is blamed only where it has
room to improve, and never answers the change in its weights.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from ...arithmetic import FLOAT
from ...typedefs import Floats, Mask
from ...vote import add_vote, no_votes, winners
from ..declarations import Declarations
from ..report.learner import (
    EARLY_STOP,
    NO_BOOSTING,
    STALL,
    Better,
    BoostingNotShown,
    DoesNotBoost,
    Excused,
    KeepsRestarting,
    NeverImproves,
)
from ..report.model import Finding
from ..report.statements import Step
from ..trace.run import Run
from .best import Stumps
from .compare import Replay
from .facts import Progress, RunReport
from .splits import is_constant, splits
from .trees import is_greedy_tree
from .vote import Vote, ballots, voices

MANY_ROUNDS = 10  # a right ensemble may need nearly so many to outvote its first classifier
MANY_ROWS = 100  # on fewer, a learner with large leaves may have only one classifier to give
CLEAR_EDGE = 0.03  # a stump this much better shows room to improve, even to a rough learner
ALIKE = 0.5  # ties alone can change a tree's answers on so many rows for each of its errors
HIGHEST_RATE = 1.5  # above it the weights overshoot, and right runs do not improve


def progress(run: Run, vote: Vote) -> Progress | None:
    if not run.answers:
        return None
    first = int(_wrong_rows(run, 0).sum())
    improved = any(wrong < first for wrong in _training_errors(run, vote.tie))
    return Progress(len(run.answers), first, _count_wrong(run, vote.scores, vote.tie), improved)


def _wrong_rows(run: Run, m: int) -> Mask:
    """With two classes, a negative alpha turns a classifier into its opposite."""
    wrong = run.answers[m][: len(run.y)] != run.y
    if len(run.classes) == 2 and run.alphas[m] < 0:
        wrong = ~wrong
    return np.asarray(wrong & (run.start > 0))


def _training_errors(run: Run, tie: float) -> Iterator[int]:
    """Of the ensemble after each round."""
    n_rows = len(run.y)
    scores = no_votes(n_rows, len(run.classes), FLOAT)
    for alpha, ballot in zip(voices(run.alphas), ballots(run), strict=True):
        scores = add_vote(scores, alpha, ballot[:n_rows], FLOAT)
        yield _count_wrong(run, np.asarray(scores), tie)


def _count_wrong(run: Run, scores: Floats, tie: float) -> int:
    leading = winners(scores[: len(run.y)], tie)
    right = leading[np.arange(len(run.y)), run.y] & (leading.sum(axis=1) == 1)
    return int((~right & (run.start > 0)).sum())


def judge_boosting(
    run: Run, replay: Replay, stumps: Stumps, declared: Declarations, report: RunReport
) -> None:
    made = report.facts.progress
    asked = run.n_rounds or len(run.answers)
    if made is None or made.improved or made.first == 0 or asked < MANY_ROUNDS or replay.departure:
        return
    finding = None
    if np.count_nonzero(run.start) >= MANY_ROWS and run.rule.learning_rate <= HIGHEST_RATE:
        finding = _no_boosting(run, replay, stumps, made, declared, report.facts.excuse is not None)
    if finding is not None:
        _report_once(finding, made, report)
    elif not report.findings:
        report.noted.append(BoostingNotShown(made.first))


def _no_boosting(
    run: Run, replay: Replay, stumps: Stumps, made: Progress, declared: Declarations, excused: bool
) -> Finding | None:
    restarts = len(replay.hypothesis.restarts)
    keeps_restarting = made.rounds >= MANY_ROUNDS and restarts > made.rounds / 2
    if keeps_restarting and stumps.useful(next(replay.held_rounds()).next_weights, CLEAR_EDGE):
        problem = KeepsRestarting(restarts, made.rounds)
        return Finding(None, Step.LEARNER, problem, {NO_BOOSTING: None})
    if not _repeats_its_errors(run) or not _could_find_stumps(run, replay, excused):
        return None
    if made.rounds >= MANY_ROUNDS:
        step, better = Step.LEARNER, _passed_over(run, replay, stumps)
    elif not declared.stops_early:
        step, better = Step.UNKNOWN, stumps.useful(replay.next_weights, CLEAR_EDGE)
    else:
        return None
    if better is None:
        return None
    shown = DoesNotBoost(made.rounds, run.n_rounds or made.rounds, made.first, len(run.y), better)
    return Finding(2, step, shown, {NO_BOOSTING: None})


def _repeats_its_errors(run: Run) -> bool:
    first = _wrong_rows(run, 0)
    changes = ((_wrong_rows(run, m) != first).sum() for m in range(1, len(run.answers)))
    return all(changed <= ALIKE * first.sum() for changed in changes)


def _passed_over(run: Run, replay: Replay, stumps: Stumps) -> Better | None:
    """A stump clearly better than the run's worst classifier, unless that is a right choice."""
    worst = next(islice(replay.held_rounds(), int(np.argmax(replay.errors)), None))
    if is_greedy_tree(run, run.answers[worst.m][: len(run.y)], worst.w):
        return None
    best = stumps.best(worst.w, "error")
    return best if best.error <= min(worst.error, run.rule.chance) - CLEAR_EDGE else None


def _could_find_stumps(run: Run, replay: Replay, excused: bool) -> bool:
    """Has the learner shown, by its first classifier, that it searches for the best cuts?

    A linear model or naive Bayes may rightly miss a useful stump. One cut in a table of one column,
    or in a column of two values, shows nothing, since any learner may hit on it.
    """
    first = run.answers[0][: len(run.y)]
    if is_constant(first):
        return False
    for feature, _ in splits(run.X, first):
        if excused and (run.X.shape[1] == 1 or len(np.unique(run.X[:, feature])) == 2):
            return False
    return is_greedy_tree(run, first, replay.hypothesis.start)


def _report_once(finding: Finding, made: Progress, report: RunReport) -> None:
    """A stall or an early stop of the same run is the same fault."""
    report.noted = [note for note in report.noted if not isinstance(note, Excused)]
    for i, earlier in enumerate(report.findings):
        if STALL in earlier.shown or EARLY_STOP in earlier.shown:
            shown = {**earlier.shown, NO_BOOSTING: NeverImproves(made.first)}
            report.findings[i] = replace(earlier, shown=shown)
            return
    report.findings.append(finding)
