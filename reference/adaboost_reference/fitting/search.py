"""The tuned search. It finds the stump that `stumps.best_stump` defines, only faster."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from .. import stumps
from ..arithmetic import FLOAT, TIE, Arithmetic, N, Vector, floats
from ..stumps import Cost, Cut, Split, Stump
from ..typedefs import Floats, Indices, Label, Table
from .blocks import CELLS, Block, Masses, blocks

ONE = 2.0**61  # running sums count weights in whole parts of this, which is exact and fast
SHORTLIST = 1e-9  # far more than a float cost can be off, so the exactly best cut is within it
MIN_WIDTH = 2_048  # cuts costed at once; with fewer, the time would go into calling numpy

# The criteria run on these as they do on single numbers. Here a number is an array of many cuts'.
_MANY_CUTS: Arithmetic[Floats] = Arithmetic(
    number=np.asarray,
    vector=np.asarray,
    exp=np.exp,
    log=np.log,
    sqrt=np.sqrt,
    x_log_x=lambda x: x * np.log(x + 1e-300),
    larger=np.maximum,
    exceeds=lambda a, b: bool((a > b + TIE).all()),
)


class Scan(NamedTuple):
    """A block's cuts from `first` on, with their costs under one round's weights."""

    block: Block
    first: int
    left: Floats  # weight by class and cut
    right: Floats
    costs: Floats

    def split(self, i: int) -> Split[float]:
        cut = self.block.cut(self.first + i)
        return Split(cut, self.left[:, i].tolist(), self.right[:, i].tolist())

    def features(self) -> Indices:
        """The column of each cut."""
        places = self.first + np.arange(len(self.costs))
        return np.take(self.block.features, self.block.starts.searchsorted(places, "right") - 1)


class StumpSearch:
    """The stumps of X, where y holds indices into `classes`. Weights must total 1.

    Unless `every_cut` is asked for, cuts that can never be the best are left out.
    """

    def __init__(self, X: Table, y: Indices, classes: Sequence[Label], every_cut: bool = False):
        self.y, self.classes = y, classes
        self.blocks = list(blocks(X, y, len(classes), every_cut))

    def best(self, w: Vector[N], cost: Cost, numbers: Arithmetic[N]) -> Stump:
        if not self.blocks:
            totals = self._totals(np.asarray(w))[:, 0]
            return stumps.constant(totals.tolist(), self.classes, numbers)
        if numbers is FLOAT:
            return stumps.labelled(self.best_split(floats(w), cost), self.classes, FLOAT)
        splits = list(self._shortlist(w, cost, numbers))
        costs = [cost(*_contenders(split, cost, numbers), numbers) for split in splits]
        return stumps.labelled(splits[stumps.cheapest(costs, numbers)], self.classes, numbers)

    def best_split(self, w: Floats, cost: Cost) -> Split[float]:
        """Where no column can be cut, every row goes right."""
        if not self.blocks:
            return Split(Cut(0, None), [0.0] * len(self.classes), self._totals(w)[:, 0].tolist())
        near = self._near_best(w, cost, TIE)
        costs = [value for scan, places in near for value in scan.costs[places].tolist()]
        winner = stumps.cheapest(costs, FLOAT)
        tied = ((scan, i) for scan, places in near for i in places)
        scan, i = next(islice(tied, winner, None))
        return scan.split(i)

    def near_best(
        self, w: Floats, cost: Cost, within: float
    ) -> Iterator[tuple[Split[float], float]]:
        """Each split whose cost is within so much of the least, with that cost, in order."""
        for scan, places in self._near_best(w, cost, within):
            for i in places:
                yield scan.split(i), float(scan.costs[i])

    def scan(self, w: Floats, cost: Cost) -> Iterator[Scan]:
        """Every cut with its cost, in order."""
        units = (w * ONE).astype(np.int64) | 1  # never 0, so that no side is empty
        totals = self._totals(units)
        whole = totals * ((1 + 1e-15) / ONE)  # a hair over, or rounding may empty a right side
        width = max(MIN_WIDTH, CELLS // len(self.classes))
        for block in self.blocks:
            lefts = block.left_weights(units, totals)
            for first in range(0, len(block.cuts), width):
                left = lefts[:, first : first + width] * (1 / ONE)
                right = whole - left
                if cost is stumps.error and len(totals) > 2:
                    heaviest = int(totals.argmax())
                    costs = cost(_two_best(left, heaviest), _two_best(right, heaviest), _MANY_CUTS)
                else:
                    costs = cost(list(left), list(right), _MANY_CUTS)
                yield Scan(block, first, left, right, costs)

    def _totals(self, w: Masses) -> Masses:
        totals = np.zeros((len(self.classes), 1), dtype=w.dtype)
        np.add.at(totals.ravel(), self.y, w)
        return totals

    def _near_best(self, w: Floats, cost: Cost, within: float) -> list[tuple[Scan, Indices]]:
        near: list[tuple[Scan, float]] = []
        limit = np.inf
        for scan in self.scan(w, cost):
            least = scan.costs.min()
            limit = min(limit, least + within)
            near = [pair for pair in [*near, (scan, least)] if pair[1] <= limit]
        return [(scan, np.flatnonzero(scan.costs <= limit)) for scan, _ in near]

    def _shortlist(self, w: Vector[N], cost: Cost, numbers: Arithmetic[N]) -> Iterator[Split[N]]:
        """The splits that floats cannot rule out, weighed again in the run's own numbers."""
        weights, zero = np.asarray(w), numbers.number(0)
        totals = self._totals(weights) + zero
        for scan, places in self._near_best(floats(w), cost, SHORTLIST):
            lefts = scan.block.left_weights(weights, totals)
            for place in scan.first + places:
                left = lefts[:, place] + zero
                yield Split(scan.block.cut(place), left.tolist(), (totals[:, 0] - left).tolist())


def _two_best(side: Floats, heaviest: int) -> list[Floats]:
    """Many classes as two, for the error: the side's best class, and its best but the heaviest.

    At most one side can name the class that is heaviest overall, so the other names another.
    """
    others = np.delete(side, heaviest, axis=0).max(axis=0)
    return [np.maximum(others, side[heaviest]), others]


def _contenders(
    split: Split[N], cost: Cost, numbers: Arithmetic[N]
) -> tuple[Sequence[N], Sequence[N]]:
    """The sides' weights. For the error, only each side's two heaviest classes can matter."""
    if cost is not stumps.error:
        return split.left, split.right
    kept = {k for side in (split.left, split.right) for k in np.argsort(np.array(side))[-2:]}
    return [split.left[k] for k in kept], [split.right[k] for k in kept]
