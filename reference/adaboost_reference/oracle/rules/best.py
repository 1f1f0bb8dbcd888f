"""Holding a learner's choice against all the stumps that it could have chosen."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ... import stumps
from ...arithmetic import FLOAT
from ...fitting.search import Scan, StumpSearch
from ...real import least_z
from ...stumps import Cost, Stump
from ...typedefs import Floats, Mask
from ..declarations import CRITERIA, Criterion
from ..report.learner import Better
from ..trace.answers import Answers, encode
from ..trace.run import Run
from .splits import is_constant

# A stump this far below chance is owed. A right learner may give up on a smaller edge.
USEFUL_EDGE = 0.01
NEXT_TO_NOTHING = 1e-100  # the weight of an empty side, since the criteria divide by it

COSTS: dict[Criterion, Cost] = {
    "error": stumps.error,
    "gini": stumps.gini,
    "entropy": stumps.entropy,
    "z": least_z,
}


def criteria_for(run: Run) -> list[Criterion]:
    """2√(W₊W₋) is a criterion for two classes, or for real-valued leaves."""
    return [name for name in CRITERIA if name != "z" or len(run.classes) == 2 or run.real_valued]


class Stumps:
    """All stumps on the rows whose weight in `w` is positive.

    The methods take weights for all rows of X, on any scale.
    """

    def __init__(self, run: Run, w: Floats, z_play: float = 0.0):
        self.run = run
        self.z_play = z_play  # by how much the Z of a best stump may exceed the least
        self.rows = w > 0

    @cached_property
    def search(self) -> StumpSearch:
        run = self.run
        return StumpSearch(run.X[self.rows], run.y[self.rows], run.classes, every_cut=True)

    def scan(self, w: Floats, criterion: Criterion) -> Iterator[Scan]:
        return self.search.scan(self._shares(w), COSTS[criterion])

    def best(self, w: Floats, criterion: Criterion) -> Better:
        stump = self.search.best(FLOAT.vector(self._shares(w)), COSTS[criterion], FLOAT)
        return Better(stump, float(w[self.misses(stump)].sum() / w[self.rows].sum()))

    def useful(self, w: Floats, edge: float = USEFUL_EDGE) -> Better | None:
        """The stump of least error, if a learner that allows no constants must beat chance too."""
        rule = self.run.rule
        if self._least_cost(w, "error") >= rule.chance - edge:
            return None
        if rule.k < rule.n_classes:  # under M1, a right learner's purest stump may still fail ½
            errors = [self.best(w, criterion).error for criterion in criteria_for(self.run)]
            if max(errors) >= rule.chance - edge:
                return None
        return self.best(w, "error")

    def misses(self, stump: Stump) -> Mask:
        right, left = encode([stump.right, stump.left], self.run.classes)
        answers = np.where(stump.goes_left(self.run.X), left, right)
        return np.asarray(self.rows & (answers != self.run.y))

    def is_best(self, answers: Answers, w: Floats, criterion: Criterion) -> bool:
        """Is the stump that gives these answers as good as any, within the tolerance?

        A learner may allow the constant classifier or not, and may flip a stump through its alpha.
        Of a real-valued stump only the cut counts.
        """
        run, shares = self.run, self._shares(w)
        answers, y = answers[: len(run.y)][self.rows], run.y[self.rows]
        if not self.search.blocks:
            return is_constant(answers)
        limit = self._least_cost(w, criterion) + run.tolerance
        left, right = self._sides(answers, shares)
        labelled_error = _least_error(left, right)
        if criterion == "error":
            cost = labelled_error
        else:
            cost = COSTS[criterion](left.tolist(), right.tolist(), FLOAT)
        if run.real_valued and criterion == "error":  # each leaf favours its own majority
            return bool(1 - left.max() - right.max() <= limit)
        if run.real_valued:
            return cost <= limit + (self.z_play if criterion == "z" else 0)
        error = float(shares[answers != y].sum())
        if len(run.classes) == 2:
            error = min(error, 1 - error)
        if cost <= limit and error <= labelled_error + run.tolerance:
            return True
        if not is_constant(answers):
            return False
        # A constant shows no cut, but both sides of a best cut may have the same majority.
        for scan in self.scan(w, criterion):
            majority_errors = 1 - scan.left.max(axis=0) - scan.right.max(axis=0)
            if (error <= majority_errors[scan.costs <= limit] + run.tolerance).any():
                return True
        return False

    def _sides(self, answers: Answers, shares: Floats) -> tuple[Floats, Floats]:
        """The weight of each class among the rows that get the first answer, and among the rest."""
        y, n_classes = self.run.y[self.rows], len(self.run.classes)
        like_first = answers == answers[0]
        left = np.bincount(y, shares * like_first, n_classes) + NEXT_TO_NOTHING
        right = np.bincount(y, shares * ~like_first, n_classes) + NEXT_TO_NOTHING
        return left.astype(float), right.astype(float)

    def _least_cost(self, w: Floats, criterion: Criterion) -> float:
        return min((float(scan.costs.min()) for scan in self.scan(w, criterion)), default=np.inf)

    def _shares(self, w: Floats) -> Floats:
        return np.asarray(w[self.rows] / w[self.rows].sum())


def _least_error(left: Floats, right: Floats) -> float:
    """The core's criterion, on the only classes that can matter: each side's two heaviest."""
    heavy = list({*left.argsort()[-2:].tolist(), *right.argsort()[-2:].tolist()})
    return stumps.error(left[heavy].tolist(), right[heavy].tolist(), FLOAT)
