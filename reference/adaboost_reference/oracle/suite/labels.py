"""Judging by labels alone: does any tie-breaking of textbook AdaBoost give them?"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from ...first_core import formulas
from ...first_core.algorithm import Y, agreement
from ...first_core.stumps import Criterion
from ...first_core.typedefs import Vector
from ..rules.learner import NAMES, USEFUL, Stumps
from ..rules.vote import TIED, Vote
from ..trace.run import Answers, Run
from .case import Case

REFITS = 10  # the implementation is fitted with 1, 2, ... so many rounds
LONG = 100  # a run longer than this is held against the textbook's first so many rounds
MAX_PATHS = 100  # with more ties than this, the labels prove nothing
NEAR = 1e-6  # costs this close may be ordered either way by float32 or by a guard

ASSUMPTIONS = (
    "Judged by labels alone. That assumes that each round takes the best stump by least error, "
    "Gini or entropy, so any other learner fails though it may be right. It cannot see faults "
    "that change no label on small data with few levels, nor name a cause: return `rounds` too."
)


def has_few_levels(case: Case) -> bool:
    """Do even ten-step grids see every cut?"""
    steps = [np.diff(levels) for levels in case.levels]
    return all(len(s) < 10 and (abs(s - s[:1]) <= 1e-9 * s[:1]).all() for s in steps)


def round_counts(case: Case) -> list[int]:
    first = range(1, min(case.n_rounds, REFITS) + 1)
    return [*first, case.n_rounds] if case.n_rounds > LONG else [*first]


def best_classifiers(
    stumps: Stumps, w: Vector, criterion: Criterion, constants: bool = True
) -> list[Answers]:
    """The answers on X_eval of every stump that is tied for the best."""
    run, found = stumps.run, {}
    for candidates, i in stumps.cheapest(w, criterion, NEAR):
        left = candidates.stump(i, run.classes).goes_left(run.X_eval)
        correct = np.add.outer(*candidates.sides[:, :, i])
        if not constants:
            np.fill_diagonal(correct, 0)
        for a, b in np.argwhere(correct >= correct.max() - NEAR):
            answers = np.where(left, a, b).astype(np.int16)
            found[answers.tobytes()] = answers
    return list(found.values())


def first_unexplained(
    run: Run, said: dict[int, Answers], criterion: Criterion | None
) -> int | None:
    """The first number of rounds whose labels the best-fitting kind of stump cannot give."""
    stumps, worst = Stumps(run, run.start), 0
    # Between the levels, answers depend on where thresholds lie. Those rows are left out.
    known = np.all([np.isin(x, run.X[:, j]) for j, x in enumerate(run.X_eval.T)], axis=0)
    for kind, constants in product([criterion] if criterion else NAMES, (True, False)):
        left = dict(said)
        for m, votes in enumerate(_votes(stumps, kind, constants)):
            if votes is None:
                return None
            for vote, stops in votes:
                for n_rounds in [k for k in left if k == m or (k > m and stops)]:
                    allowed = vote.allows(left[n_rounds])
                    if allowed[known[: len(allowed)]].all():
                        del left[n_rounds]
            if not left:
                return None
            if min(left) <= m or m >= LONG:
                break
        worst = max(worst, min(left))
    return worst


def _votes(
    stumps: Stumps, criterion: Criterion, constants: bool
) -> Iterator[list[tuple[Vote, bool]] | None]:
    """After 0, 1, 2, ... rounds: each vote that a right run can have, and whether it may stop."""
    run, n = stumps.run, len(stumps.run.y)
    ballots, y = np.eye(len(run.classes)), run.y.astype(np.int16)
    paths = [(run.start, np.zeros((len(run.X_eval), len(run.classes))))]
    ended: list[tuple[Vote, bool]] = []
    while paths or ended:
        votes, ended, following = ended, [], {}
        for w, sums in paths:
            vote, tied = Vote(sums, TIED), best_classifiers(stumps, w, criterion, constants)
            stops = not tied or bool(sums.any() and vote.allows(y).all())
            for answers in tied:
                g = agreement(answers[:n] == run.y)
                e = formulas.weighted_error(w, Y, g)
                stops |= bool(e >= run.rule.chance - USEFUL)
                if e == 0:  # it decides the training rows; other perfect ones may join the vote
                    decided = np.vstack([ballots[y], 0 * sums[n:]])
                    ended.append((Vote(decided, TIED), True))
                elif e < run.rule.chance - 1e-12:
                    a = run.rule.alpha(e)
                    z = formulas.normalizer(w, a, Y, g, np.exp)
                    after = sums + a * ballots[answers]
                    path = formulas.next_weights(w, a, z, Y, g, np.exp), after
                    following[after.round(7).tobytes()] = path
            votes.append((vote, stops))
        yield votes
        paths = list(following.values())
        if len(paths) > MAX_PATHS:
            yield None
