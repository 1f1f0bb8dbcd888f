"""Decision stumps, and the search for the best one under given weights.

Each column is sorted once, into the bins that lie between its candidate cuts. A round
then only adds each row's weight to its bin: the running sum over the bins is the weight
of each class to the left of each cut, which is all that a criterion needs.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from .data import Rows, label_array, read_table
from .typedefs import Indices, Label, Labels, Table, Vector

Criterion = Literal["error", "gini", "entropy"]
Sides = NDArray[np.float64]  # weight by [left or right, class, cut]
Units = NDArray[np.int64]  # weight in parts of ONE

TIE = 1e-12  # costs closer than this differ by rounding alone
ONE = 2.0**61  # running sums count weights in whole parts of this, which is exact and fast
BLOCK = 2**16  # cells, or cuts, handled at once: so many fit the processor's cache

# Once glibc has freed one large array, it keeps smaller ones for reuse. Otherwise each round
# would fetch its temporaries from the system anew, which takes longer than the search itself.
np.empty(30_000_000, dtype=np.uint8)


@dataclass(frozen=True)
class Stump:
    """`x <= threshold` goes left or, in a categorical column, `x == category`."""

    feature: int
    threshold: float | None
    left: Label
    right: Label
    category: str | None = None

    def goes_left(self, X: Table) -> NDArray[np.bool_]:
        x = X[:, self.feature]
        return np.asarray(x == self.category if self.threshold is None else x <= self.threshold)

    def predict(self, X: Rows) -> Labels:
        return np.asarray(label_array([self.right, self.left]).take(self.goes_left(read_table(X))))


def error(sides: Sides) -> Vector:
    """The weight of the wrong rows, when the two sides name different classes."""
    if sides.shape[1] == 2:
        return np.asarray(np.minimum(sides[0, 0] + sides[1, 1], sides[0, 1] + sides[1, 0]))
    totals = sides[0, :, 0] + sides[1, :, 0]
    # At most one side can name the heaviest class, so the other names one of the rest.
    rest = sides[:, np.arange(len(totals)) != totals.argmax()].max(axis=1)
    return np.asarray(1 - (rest + sides.max(axis=1)[::-1]).max(axis=0))


def gini(sides: Sides) -> Vector:
    """Over both sides, weight × (1 − Σ p²), where p is a class's share of the side."""
    if sides.shape[1] == 2:  # the same as 2p(1 − p), which is quicker
        a, b = sides[:, 0], sides[:, 1]
        half = a * b / (a + b)
        return np.asarray(2 * (half[0] + half[1]))
    purity = np.einsum("skc,skc->sc", sides, sides) / sides.sum(axis=1)
    return np.asarray(1 - purity[0] - purity[1])


def entropy(sides: Sides) -> Vector:
    """Over both sides, weight × −Σ p log₂ p."""
    p = sides / sides.sum(axis=1, keepdims=True) + 1e-100  # so that 0 log 0 comes out as 0
    return np.asarray(-np.einsum("skc,skc->c", sides, np.log2(p)))


CRITERIA: dict[str, Callable[[Sides], Vector]] = {"error": error, "gini": gini, "entropy": entropy}


@dataclass(frozen=True)
class Block:
    """The cuts of neighbouring columns, laid end to end."""

    features: list[int]
    starts: Indices  # where each column's cuts begin
    cuts: Vector  # thresholds, or the categories of one column
    bins: Indices  # for each cell, its place in a flat array of [class, cuts + 1]

    def weight_on_the_left(self, units: Units, totals: Units) -> Units:
        mass = np.zeros((len(totals), len(self.cuts) + 1), dtype=np.int64)
        np.add.at(mass.ravel(), self.bins, units[None].repeat(len(self.features), 0).ravel())
        if self.cuts.dtype != object:
            mass[:, self.starts[1:]] -= totals  # each column's running sum starts afresh
            mass.cumsum(axis=1, out=mass)
        return mass[:, :-1]


@dataclass(frozen=True)
class Candidates:
    """A block's cuts from `first` on, with the cost of each."""

    block: Block
    first: int
    sides: Sides
    costs: Vector

    def stump(self, i: int, classes: list[Label]) -> Stump:
        """Label the sides of cut i. One label for both wins only when strictly better."""
        left, right = self.sides[:, :, i]
        correct = (left[:, None] + right).ravel()
        correct[:: len(classes) + 1] -= 2 * TIE
        a, b = divmod(int((correct >= correct.max() - TIE).argmax()), len(classes))
        block, place = self.block, self.first + i
        feature = block.features[block.starts.searchsorted(place, "right") - 1]
        if isinstance(cut := block.cuts[place], str):
            return Stump(feature, None, classes[a], classes[b], cut)
        return Stump(feature, float(cut), classes[a], classes[b])


class StumpSearch:
    """The stumps of X, where y holds indices into `classes`."""

    def __init__(self, X: Table, y: Indices, classes: list[Label], every_cut: bool = False):
        self.y, self.classes = y, classes
        self.blocks = list(_blocks(X, y, every_cut))

    def best(self, w: Vector, criterion: Criterion) -> Stump:
        """Ties go to the first feature, then to the lowest threshold."""
        best, least = None, math.inf
        for candidates in self.candidates(w, criterion):
            if (cost := candidates.costs.min()) < least - TIE:
                best, least = candidates, cost
        if best is None:  # no column can be cut
            label = self.classes[np.bincount(self.y, w).argmax()]
            return Stump(0, None, label, label)
        return best.stump(int((best.costs <= least + TIE).argmax()), self.classes)

    def candidates(self, w: Vector, criterion: Criterion) -> Iterator[Candidates]:
        """Every cut with its cost under the weights w, which sum to 1."""
        units = (w * ONE).astype(np.int64) | 1  # never 0, so that no side is empty
        totals = np.zeros((len(self.classes), 1), dtype=np.int64)
        np.add.at(totals.ravel(), self.y, units)
        whole = totals * ((1 + 1e-15) / ONE)  # a hair over, or rounding may empty a right side
        width = 1 + BLOCK // len(self.classes)
        for block in self.blocks:
            lefts = block.weight_on_the_left(units, totals)
            for first in range(0, len(block.cuts), width):
                left = lefts[:, first : first + width]
                sides = np.empty((2, *left.shape))
                sides[0] = left
                sides[0] *= 1 / ONE
                np.subtract(whole, sides[0], out=sides[1])
                yield Candidates(block, first, sides, CRITERIA[criterion](sides))


def _blocks(X: Table, y: Indices, every_cut: bool) -> Iterator[Block]:
    group: dict[int, tuple[Vector, Indices]] = {}
    for j, x in enumerate(X.T):
        cuts, bins = _categories(x) if isinstance(x[0], str) else _thresholds(x, y, every_cut)
        if len(cuts):
            group[j] = cuts, bins
        last = j + 1 == X.shape[1] or isinstance(x[0], str) or isinstance(X[0, j + 1], str)
        if group and (last or len(group) * len(X) >= BLOCK):
            all_cuts, all_bins = zip(*group.values(), strict=True)
            edges = np.cumsum([0, *map(len, all_cuts)])
            places = np.array(all_bins) + edges[:-1, None] + y * (edges[-1] + 1)
            yield Block(list(group), edges[:-1], np.concatenate(all_cuts), places.ravel())
            group = {}


def _categories(x: Vector) -> tuple[Vector, Indices]:
    index = {category: k for k, category in enumerate(sorted(set(x)))}
    cuts = list(index) if len(index) > 2 else list(index)[:-1]  # two categories make one split
    return np.array(cuts, dtype=object), np.array([index[category] for category in x])


def _thresholds(x: Vector, y: Indices, every_cut: bool) -> tuple[Vector, Indices]:
    """Return a column's thresholds, and how many of them lie below each row."""
    order = x.astype(float).argsort()
    x, y = x[order].astype(float), y[order]
    above = np.flatnonzero(x[:-1] < x[1:]) + 1  # the first row above each cut
    if not every_cut:  # a cut inside a run of one class is never the best: skip it
        run = np.concatenate([[0], y[:-1] != y[1:]]).cumsum()
        edges = np.concatenate([[0], above, [len(x)]])
        above = above[run[edges[:-2]] != run[edges[2:] - 1]]
    low, high = x[above - 1], x[above]
    with np.errstate(under="ignore"):
        middle = low / 2 + high / 2  # cannot overflow, but may round up onto `high`
    bins = np.empty_like(order)
    bins[order] = np.bincount(above, minlength=len(x)).cumsum()
    return np.where(middle < high, middle, low), bins
