"""The tuned search. It finds the stump that `stumps.best_stump` defines, only faster."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

import numpy as np

from .. import stumps
from ..arithmetic import FLOAT, TIE, Arithmetic, N, Vector, floats
from ..stumps import Cost, Cut, Split, Stump
from ..typedefs import Floats, Indices, Label, Table
from .blocks import Block, Masses, blocks
from .costing import Costing
from .costing import Scan as Scan
from .threads import in_pairs, second_thread

ONE_THREAD = 2**17  # rows × columns; above so many, a second thread gains more than it costs
SHORTLIST = 1e-9  # far more than a float cost can be off, so the exactly best cut is within it


class StumpSearch:
    """The stumps of X, where y holds indices into `classes`. Weights must total 1.

    Unless `every_cut` is asked for, cuts that can never be the best are left out.
    """

    def __init__(self, X: Table, y: Indices, classes: Sequence[Label], every_cut: bool = False):
        _keep_freed_memory()
        self.y, self.classes = y, classes
        # With more classes the time goes into short calls, which two threads cannot make at once.
        self.thread = second_thread() if X.size > ONE_THREAD and len(classes) == 2 else None
        self.blocks = blocks(X, y, len(classes), every_cut, self.thread)
        self.costing = Costing(y, len(classes))
        self.is_one_scan = len(self.blocks) == 1 and self.costing.takes_whole(self.blocks[0])

    def best(self, w: Vector[N], cost: Cost, numbers: Arithmetic[N]) -> Stump:
        if not self.blocks:
            totals = self._totals(np.asarray(w)) + numbers.number(0)
            return stumps.constant(totals.tolist(), self.classes, numbers)
        if numbers is FLOAT:
            return stumps.labelled(self.best_split(floats(w), cost), self.classes, FLOAT)
        splits = list(self._shortlist(w, cost, numbers))
        costs = [cost(*_contenders(split, cost), numbers) for split in splits]
        return stumps.labelled(splits[stumps.cheapest(costs, numbers)], self.classes, numbers)

    def best_split(self, w: Floats, cost: Cost) -> Split[float]:
        """Where no column can be cut, every row goes right."""
        if not self.blocks:
            return Split(Cut(0, None), [0.0] * len(self.classes), self._totals(w).tolist())
        scans, limit = self._cheapest_scans(w, cost, TIE)
        return scans[0].split(int((scans[0].costs <= limit).argmax()))

    def near_best(
        self, w: Floats, cost: Cost, within: float
    ) -> Iterator[tuple[Split[float], float]]:
        """Each split whose cost is within so much of the least, with that cost, in order."""
        scans, limit = self._cheapest_scans(w, cost, within)
        for scan in scans:
            for i in np.flatnonzero(scan.costs <= limit).tolist():
                yield scan.split(i), scan.costs.item(i)

    def scan(self, w: Floats, cost: Cost) -> Iterator[Scan]:
        """Every cut with its cost, in order."""
        costing = Costing(self.y, len(self.classes))  # its own, since the caller may pause it
        costing.weigh(w)
        for block, sums in self._summed(costing.masses):
            yield from costing.scans(cost, block, sums, range(len(block.cuts)))

    def _cheapest_scans(self, w: Floats, cost: Cost, within: float) -> tuple[list[Scan], float]:
        """The scans that hold a cut within so much of the least cost, and that limit."""
        costing = self.costing
        costing.weigh(w)
        if self.is_one_scan:
            [block] = self.blocks
            scan = costing.scan(cost, block, block.sums(costing.masses), range(len(block.cuts)))
            return [scan], scan.least() + within
        kept: list[tuple[float, Scan]] = []
        limit = math.inf
        for block, sums in self._summed(costing.masses):
            places: Indices | range = range(len(block.cuts))
            if block.has_long_columns:
                places = costing.promising(cost, block, sums, limit, within)
            for scan in costing.scans(cost, block, sums, places):
                least = scan.least()
                if least + within < limit:
                    limit = least + within
                    kept = [pair for pair in kept if pair[0] <= limit]
                if least <= limit:
                    kept.append((least, scan))
        return [scan for _, scan in kept], limit

    def _summed(self, masses: Masses) -> Iterator[tuple[Block, Masses]]:
        return in_pairs(lambda block: (block, block.sums(masses)), self.blocks, self.thread)

    def _totals(self, w: Masses) -> Masses:
        totals = np.zeros(len(self.classes), dtype=w.dtype)
        np.add.at(totals, self.y, w)
        return totals

    def _shortlist(self, w: Vector[N], cost: Cost, numbers: Arithmetic[N]) -> Iterator[Split[N]]:
        """The splits that floats cannot rule out, weighed again in the run's own numbers."""
        weights, zero = np.asarray(w), numbers.number(0)
        totals = self._totals(weights) + zero
        masses = np.concatenate([weights, -totals, [zero]])
        scans, limit = self._cheapest_scans(floats(w), cost, SHORTLIST)
        for block, group in groupby(scans, lambda scan: scan.block):
            places = np.concatenate([np.compress(s.costs <= limit, s.places) for s in group])
            for place, left in zip(places, block.left(block.sums(masses), places).T, strict=True):
                yield Split(block.cuts[place], left.tolist(), (totals - left).tolist())


def _contenders(split: Split[N], cost: Cost) -> tuple[Sequence[N], Sequence[N]]:
    """The sides' weights. For the error, only each side's two heaviest classes can matter."""
    if cost is not stumps.error:
        return split.left, split.right
    kept = {k for side in (split.left, split.right) for k in np.argsort(np.array(side))[-2:]}
    return [split.left[k] for k in kept], [split.right[k] for k in kept]


@cache
def _keep_freed_memory() -> None:
    """Once glibc has freed one large array, it keeps smaller ones for reuse.

    Otherwise each round would fetch its arrays from the system anew, which takes longer than the
    search itself.
    """
    np.empty(30_000_000, dtype=np.uint8)
