"""The costs of many cuts at once under one round's weights, by the criteria of `stumps.py`."""

import operator
from collections.abc import Iterator
from functools import cache, partial, reduce
from typing import NamedTuple

import numpy as np

from .. import stumps
from ..arithmetic import TIE, Arithmetic
from ..stumps import Cost, Split
from ..typedefs import Floats, Indices, Mask
from .blocks import Block, Masses

PARTS = 2.0**61  # running sums count a weight of 1 as so many whole parts, which is exact and fast
AT_ONCE = 2**16  # cuts × classes that are costed together: so many fit the processor's cache
MIN_AT_ONCE = 2_048  # cuts; with fewer, the time would go into calling numpy
STRETCH = 32  # so many neighbouring cuts are ruled out together

# The criteria run on these as they do on single numbers. Here a number is an array of many cuts'.
_ARRAYS: Arithmetic[Floats] = Arithmetic(
    number=cache(partial(np.array, dtype=float)),
    vector=np.asarray,
    exp=np.exp,
    log=np.log,
    sqrt=np.sqrt,
    x_log_x=lambda x: x * np.log(x),  # no weight is 0 here
    larger=np.maximum,
    exceeds=lambda a, b: bool((a > b + TIE).all()),
)

# numpy takes an array of no dimensions faster than a Python number.
_PARTS, _PART = np.array(PARTS), np.array(1 / PARTS)
_AMPLE_PART = (1 + 1e-15) / PARTS


class Scan(NamedTuple):
    """Some of a block's cuts, with their costs."""

    block: Block
    places: Indices | range
    wholes: list[float]  # each class's weight
    left: Floats  # by class and cut
    costs: Floats

    @property
    def right(self) -> Floats:
        return np.array(self.wholes, dtype=np.float64)[:, None] - self.left

    def least(self) -> float:
        return float(self.costs.item(self.costs.argmin()))

    def split(self, i: int) -> Split[float]:
        left = self.left[:, i].tolist()
        right = list(map(operator.sub, self.wholes, left))
        return Split(self.block.cuts[self.places[i]], left, right)

    def features(self) -> Indices:
        """The column of each cut."""
        cuts = self.block.cuts
        return np.take(cuts.features, np.searchsorted(cuts.starts, self.places, "right") - 1)


class Costing:
    """One round's weights in whole numbers, as a block takes them."""

    def __init__(self, y: Indices, n_classes: int):
        self.y = y
        self.width = max(MIN_AT_ONCE, AT_ONCE // n_classes)
        self.masses = np.empty(len(y) + n_classes + 1, dtype=np.int64)
        self._units, self._negated_totals = self.masses[: len(y)], self.masses[len(y) : -1]
        # A hair more than there is, so that no class's weight is 0 on the left or on the right.
        self.masses[-1] = 1
        self.wholes: list[float] = []

    def weigh(self, w: Floats) -> None:
        np.multiply(w, _PARTS, self._units, casting="unsafe")
        self._negated_totals.fill(0)
        np.subtract.at(self._negated_totals, self.y, self._units)
        self.wholes = [(2 - negated) * _AMPLE_PART for negated in self._negated_totals.tolist()]

    def takes_whole(self, block: Block) -> bool:
        return len(block.cuts) <= self.width and not block.has_long_columns

    def scans(
        self, cost: Cost, block: Block, sums: Masses, places: Indices | range
    ) -> Iterator[Scan]:
        for first in range(0, len(places), self.width):
            yield self.scan(cost, block, sums, places[first : first + self.width])

    def scan(self, cost: Cost, block: Block, sums: Masses, places: Indices | range) -> Scan:
        index = slice(places.start, places.stop) if isinstance(places, range) else places
        left = block.left(sums, index).astype(float)
        left *= _PART
        return Scan(block, places, self.wholes, left, self._costs(cost, left))

    def promising(
        self, cost: Cost, block: Block, sums: Masses, limit: float, within: float
    ) -> Indices:
        """Of two classes' cuts, all that may cost `limit` at most, and be `within` of the least.

        Along a column each class's weight on the left only grows, so within a stretch of cuts the
        two weights stay in a rectangle. Every criterion is concave, and so is least at a corner.
        """
        n_cuts = len(block.cuts)
        a, b = block.left(sums, slice(0, n_cuts, STRETCH)) * _PART
        ends = self._costs(cost, [a, b])
        corners = [
            ends[:-1],
            ends[1:],
            self._costs(cost, [a[:-1], b[1:]]),
            self._costs(cost, [a[1:], b[:-1]]),
        ]
        limit = min(limit, ends.min() + within) + TIE
        is_open = np.append(reduce(np.minimum, corners) <= limit, True)  # the last has no end
        is_open[(np.array(block.cuts.starts) - 1) // STRETCH] = True  # these span two columns
        places = (np.flatnonzero(is_open)[:, None] * STRETCH + np.arange(STRETCH)).ravel()
        return np.asarray(places[places < n_cuts])

    def _costs(self, cost: Cost, left: Floats | list[Floats]) -> Floats:
        if len(left) == 2:
            a, b = left[0], left[1]
            return cost([a, b], [self.wholes[0] - a, self.wholes[1] - b], _ARRAYS)
        wholes = np.array(self.wholes)
        sides = np.asarray(left), wholes[:, None] - left
        if cost is stumps.error:
            others = np.arange(len(wholes)) != wholes.argmax()
            return cost(_two_best(sides[0], others), _two_best(sides[1], others), _ARRAYS)
        return cost(list(sides[0]), list(sides[1]), _ARRAYS)


def _two_best(side: Floats, others: Mask) -> list[Floats]:
    """Many classes as two, for the error: the side's best class, and its best of the `others`.

    At most one side can name the class that is heaviest overall, so the other names another.
    """
    return [side.max(axis=0), side[others].max(axis=0)]
