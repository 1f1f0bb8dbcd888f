"""A run that stores a repeated classifier once, with its alphas summed."""

from typing import NamedTuple

import numpy as np

from ...stumps import CRITERIA, Criterion
from ...typedefs import Floats
from ..rules.compare import Reported
from ..rules.replay import LENIENT, Hypothesis, Replayer

MAX_CLASSIFIERS = 200  # each round of the search weighs them all
MAX_WORK = 20_000_000  # rows × classifiers × rounds, for each criterion
MAX_ROUNDS = 2_000  # played in one search, with the dead ends among tied classifiers
TIED = 1e-9  # costs as close as this may have been ordered either way
SUMMED = 1e-4  # how far a sum of alphas may be off, since each has an error within the tolerance


class Prefix(NamedTuple):
    """The first rounds of an unmerged run."""

    rounds: int
    used: int  # classifiers are stored in the order of their first use
    w: Floats
    left: Floats  # of each classifier's alpha


def unmerged(reported: Reported, right: Hypothesis) -> int | None:
    """The number of right rounds, on the run's own classifiers, whose alphas add up to its."""
    run = reported.run
    count = len(run.alphas)
    if not 1 < count <= MAX_CLASSIFIERS or count == run.n_rounds or run.resampled:
        return None
    if len({answers.tobytes() for answers in run.answers}) < count:
        return None
    for criterion in CRITERIA:
        rounds = _search(reported, right, criterion)
        if rounds is not None:
            return rounds
    return None


def _search(reported: Reported, right: Hypothesis, criterion: Criterion) -> int | None:
    run, replayer = reported.run, Replayer(reported.run, right)
    count, no_margin = len(run.alphas), np.zeros(len(run.y))
    slack = reported.alpha_slack / right.scale + SUMMED
    prefixes = [Prefix(0, 0, right.start, run.alphas / right.scale)]
    for _ in range(min(MAX_ROUNDS, MAX_WORK // (count * len(run.y)))):
        if not prefixes:
            break
        prefix = prefixes.pop()
        if prefix.rounds > count and (abs(prefix.left) <= slack).all():
            return prefix.rounds
        costs = np.array([_cost(reported, m, prefix.w, criterion) for m in range(count)])
        for m in np.flatnonzero(costs[: prefix.used + 1] <= costs.min() + TIED).tolist():
            played = replayer.play(m, prefix.w, no_margin)
            if SUMMED < played.alpha <= prefix.left[m] + slack[m]:
                left = prefix.left.copy()
                left[m] -= played.alpha
                used = max(prefix.used, m + 1)
                prefixes.append(Prefix(prefix.rounds + 1, used, played.next_weights, left))
    return None


def _cost(reported: Reported, m: int, w: Floats, criterion: Criterion) -> float:
    run = reported.run
    answers = run.answers[m][: len(run.y)]
    if criterion == "error":
        return float(w[answers != run.y].sum())
    first = answers == answers[0]
    k = len(run.classes)
    left, right = (np.bincount(run.y, w * side, k) + TIED**2 for side in (first, ~first))
    return CRITERIA[criterion](left.tolist(), right.tolist(), LENIENT)
