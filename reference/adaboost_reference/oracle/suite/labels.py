"""Judging by labels alone: does any tie-breaking of textbook AdaBoost give them?"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ...algorithm import Formulas
from ...arithmetic import FLOAT, TIE, floats
from ...stopping import is_perfect, with_limits
from ...typedefs import Floats
from ...variants import coded, one_round
from ...vote import add_vote, no_votes
from ..declarations import Criterion, Declarations
from ..rules.best import COSTS, USEFUL_EDGE, Stumps, criteria_for
from ..rules.facts import Progress
from ..rules.replay import balanced
from ..rules.vote import TIED, Vote
from ..trace.answers import NO_LABEL, Answers
from ..trace.run import Run
from .case import Case

REFITS = 10  # the implementation is fitted with 1, 2, ... so many rounds
LONG = 100  # a run longer than this is held against the textbook's first so many rounds
MAX_PATHS = 100  # with more ties than this, the labels prove nothing
NEAR = 1e-6  # costs this close may be ordered either way by float32 or by a guard
PATH_DECIMALS = 7  # paths whose scores agree to so many decimals are one path


class Path(NamedTuple):
    """A right run so far, under one way of breaking ties."""

    w: Floats
    scores: Floats  # on X_eval


class Stage(NamedTuple):
    vote: Vote
    may_stop: bool


def round_counts(case: Case) -> list[int]:
    first = range(1, min(case.n_rounds, REFITS) + 1)
    return [*first, case.n_rounds] if case.n_rounds > LONG else [*first]


def progress(run: Run, said: dict[int, Answers]) -> Progress:
    """`said` has the labels after several numbers of rounds. It ends where they last change."""
    counts = sorted(said)
    wrong = [int((said[m][: len(run.y)] != run.y)[run.start > 0].sum()) for m in counts]
    end = next(m for m in counts if np.array_equal(said[m], said[counts[-1]]))
    return Progress(end, wrong[0], wrong[-1], min(wrong) < wrong[0])


def best_classifiers(
    stumps: Stumps, w: Floats, criterion: Criterion, constants: bool = True
) -> list[Answers]:
    """The answers on X_eval of every stump that is tied for the best."""
    found = {}
    for split, _ in stumps.search.near_best(w[stumps.rows], COSTS[criterion], NEAR):
        goes_left = split.cut.goes_left(stumps.run.X_eval)
        correct = np.add.outer(split.left, split.right)
        if not constants:
            np.fill_diagonal(correct, 0)
        for left, right in np.argwhere(correct >= correct.max() - NEAR):
            answers = np.where(goes_left, left, right).astype(np.int16)
            found[answers.tobytes()] = answers
    return list(found.values())


def first_unexplained(run: Run, said: dict[int, Answers], declared: Declarations) -> int | None:
    """The first number of rounds whose labels the best-fitting kind of stump cannot give."""
    criteria = [declared.criterion] if declared.criterion else criteria_for(run)
    latest = 0
    for criterion, constants in product(criteria, (True, False)):
        unexplained = _unexplained(run, said, _stages(run, declared, criterion, constants))
        if not unexplained:
            return None
        latest = max(latest, min(unexplained))
    return latest


def _unexplained(
    run: Run, said: dict[int, Answers], stages: Iterator[list[Stage] | None]
) -> set[int]:
    # Between the levels, answers depend on where the thresholds lie. Those rows are left out.
    on_levels = np.all([np.isin(x, run.X[:, j]) for j, x in enumerate(run.X_eval.T)], axis=0)

    def gives(vote: Vote, labels: Answers) -> bool:
        allowed = vote.allows(labels)
        return bool(allowed[on_levels[: len(allowed)]].all())

    counts = set(said)
    for m, possible in enumerate(stages):
        if possible is None:
            return set()
        for vote, may_stop in possible:
            reached = [count for count in counts if count == m or (count > m and may_stop)]
            counts -= {count for count in reached if gives(vote, said[count])}
        if not counts or min(counts) <= m or m >= LONG:
            break
    return counts


def _stages(
    run: Run, declared: Declarations, criterion: Criterion, constants: bool
) -> Iterator[list[Stage] | None]:
    """The votes that a right run can have after 0, 1, 2, ... rounds; None once too many."""
    start = balanced(run) if declared.balanced else run.start
    stumps, n_rows, n_classes = Stumps(run, start), len(run.y), len(run.classes)
    y = FLOAT.vector(coded(run.y, run.y, n_classes))
    formulas = with_limits(Formulas[float](alpha=run.rule.alpha))
    paths = [Path(start, _no_votes(run))]
    ended: list[Stage] = []
    while paths or ended:
        stages, ended, following = ended, [], {}
        for w, scores in paths:
            vote = Vote(scores, TIED)
            tied = best_classifiers(stumps, w, criterion, constants)
            may_end = declared.stops_early or vote.allows(run.y)[stumps.rows].all()
            may_stop = not tied or bool(scores.any() and may_end)
            for answers in tied:
                g = coded(answers[:n_rows], run.y, n_classes)
                played, next_w = one_round(FLOAT.vector(w), y, g, FLOAT, formulas)
                may_stop = may_stop or played.error >= run.rule.chance - USEFUL_EDGE
                if is_perfect((answers[:n_rows] == run.y)[stumps.rows], n_classes):
                    ended.append(Stage(_decided(run), True))
                elif played.error < run.rule.chance - TIE:
                    after = floats(
                        add_vote(FLOAT.vector(scores.copy()), played.alpha, answers, FLOAT)
                    )
                    following[after.round(PATH_DECIMALS).tobytes()] = Path(floats(next_w), after)
            stages.append(Stage(vote, may_stop))
        yield stages
        paths = list(following.values())
        if len(paths) > MAX_PATHS:
            yield None


def _no_votes(run: Run) -> Floats:
    return floats(no_votes(len(run.X_eval), len(run.classes), FLOAT))


def _decided(run: Run) -> Vote:
    """A perfect classifier decides the rows that count. Elsewhere other perfect ones may differ."""
    answers = np.full(len(run.X_eval), NO_LABEL)
    answers[: len(run.y)] = np.where(run.start > 0, run.y, NO_LABEL)
    return Vote(floats(add_vote(FLOAT.vector(_no_votes(run)), 1.0, answers, FLOAT)), TIED)
