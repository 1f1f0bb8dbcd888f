"""Weighing all the cuts of a few columns in one pass over the rows.

A block turns the weights into running sums, from which `left` reads each class's weight on the
left of any cut. The weights come as `masses`: one for each row, then each class's total, negated,
which brings a running sum back to its start at the end of a column, and last that start.
"""

import math
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..typedefs import Indices, Table
from .columns import Categories, Sorted, categories, groups, rising_order, sort
from .threads import one_ahead

if TYPE_CHECKING:
    from concurrent.futures import Executor

CELLS = 2**18  # rows × columns, or cuts × classes, in a block: so many fit the processor's cache
SHORT = 4_000  # rows; up to so many, one call for all columns is quicker than one for each
ROWS_TO_A_BIN = 20  # above so many, it pays to add up each bin's rows in one go
MANY_CUTS = 2_000  # cuts in a column; above so many, it pays to rule out stretches of them
LARGE = 2**17  # rows; from so many, halving the indices' memory is worth converting them

Masses = NDArray[Any]  # whole numbers, or the objects of an exact or certified run
Places = Indices | slice


class Gathered:
    """For two classes and many cuts: add up each class's weights in each column's order."""

    def __init__(self, columns: Sorted, y: Indices):
        width, n = columns.order.shape
        positive = y.take(columns.order.ravel()) == 1
        negatives, positives = (
            np.insert(columns.order.compress(members).reshape(width, -1), 0, n + k, axis=1)
            for k, members in enumerate([~positive, positive])
        )
        negatives[0, 0], positives[0, 0] = n + 2, n  # each run first undoes the one before it
        self.cuts = columns.cuts
        self.has_long_columns = len(self.cuts) > MANY_CUTS * width
        index = np.intp if n < LARGE else np.int32
        self.rows: Indices = np.concatenate([negatives.ravel(), positives.ravel()], dtype=index)
        # The sums so far take in one such entry for each earlier column.
        seen, column = positive.cumsum(dtype=np.int32).take(columns.above - 1), columns.above // n
        ends = [columns.above - seen + column, negatives.size + seen + column]
        self.ends: Indices = np.array(ends, dtype=index)

    def sums(self, masses: Masses) -> Masses:
        ordered = masses.take(self.rows, mode="wrap")  # which is quicker than checking them
        return np.add.accumulate(ordered, out=ordered)

    def left(self, sums: Masses, places: Places) -> Masses:
        return sums.take(self.ends[:, places], mode="wrap")


class Binned:
    """For many classes, few cuts or categories: add up each class's weights between two cuts."""

    has_long_columns = False

    def __init__(self, columns: Sorted | Categories, y: Indices, n_classes: int):
        order: Indices
        if isinstance(columns, Categories):
            order, places = np.arange(len(y))[None], columns.places[None]
        else:
            order = columns.order
            sizes = np.diff(columns.above, prepend=0, append=order.size)
            places = np.arange(len(sizes)).repeat(sizes).reshape(order.shape)
        self.cuts, self.shape = columns.cuts, (n_classes, len(columns.cuts) + 1)
        slots = places + y.take(order).astype(np.intp) * self.shape[1]
        filling = _Heaps if has_full_bins(order.size, len(self.cuts), n_classes) else _Scattered
        self.filling = filling(order, slots)
        first_bins = np.arange(n_classes)[:, None] * self.shape[1] + self.cuts.starts
        self.column_ends = first_bins[:, 1:].ravel()

    def sums(self, masses: Masses) -> Masses:
        n_classes, width = self.shape[0], len(self.cuts.features)
        weights, negated_totals = masses[: -n_classes - 1], masses[-n_classes - 1 : -1]
        bins = np.zeros(self.shape, dtype=masses.dtype)
        self.filling.fill(bins.ravel(), weights)
        if self.cuts.values.dtype == object:
            return bins + masses[-1:]
        bins[:, 0] = bins[:, 0] + masses[-1:]
        np.add.at(bins.ravel(), self.column_ends, negated_totals.repeat(width - 1))
        return np.add.accumulate(bins, axis=1, out=bins)

    def left(self, sums: Masses, places: Places) -> Masses:
        return sums[:, :-1][:, places]


class _Scattered:
    """Each row's weight is added to its bin. `slots` are the bins of the rows in `order`."""

    def __init__(self, order: Indices, slots: Indices):
        self.slots = np.empty(order.shape, dtype=np.intp)
        np.put_along_axis(self.slots, order, slots, axis=1)

    def fill(self, bins: Masses, weights: Masses) -> None:
        if len(weights) <= SHORT:
            np.add.at(bins, self.slots.ravel(), weights[None].repeat(len(self.slots), 0).ravel())
            return
        for slots in self.slots:
            np.add.at(bins, slots, weights)


class _Heaps:
    """Each bin's rows are fetched and added in one go. They are sorted, to be fetched faster."""

    def __init__(self, order: Indices, slots: Indices):
        bits, n_slots = order.shape[1].bit_length(), int(slots.max()) + 1
        kind = np.promote_types(np.min_scalar_type(n_slots << bits), np.uint32)
        keys = slots.astype(kind).ravel()  # each row's bin in the high bits, and the row in the low
        keys <<= bits
        keys |= order.ravel().astype(kind)
        keys.sort()
        starts = keys.searchsorted(np.arange(n_slots + 1, dtype=kind) << bits)
        self.filled = np.flatnonzero(np.diff(starts))
        self.starts = starts[self.filled]
        self.rows = (keys & (2**bits - 1)).astype(np.intp)

    def fill(self, bins: Masses, weights: Masses) -> None:
        bins[self.filled] = np.add.reduceat(weights.take(self.rows, mode="wrap"), self.starts)


Block = Gathered | Binned


def has_full_bins(n_cells: int, n_cuts: int, n_classes: int) -> bool:
    return n_cells > ROWS_TO_A_BIN * n_cuts * n_classes


def blocks(
    X: Table, y: Indices, n_classes: int, every_cut: bool, thread: "Executor | None"
) -> list[Block]:
    y = y.astype(np.int16)

    def parts(features: list[int], order: Indices | None) -> Iterator[Block]:
        """One block for these columns, or several if their cuts are too many for one."""
        if order is None:
            yield Binned(categories(X, features[0]), y, n_classes)
            return
        columns = sort(X, features, order, y, every_cut)
        width = max(1, CELLS * len(features) // max(1, len(columns.cuts) * (n_classes - 1)))
        if width < len(features):
            for first in range(0, len(features), width):
                yield from parts(features[first : first + width], order[first : first + width])
        elif n_classes > 2 or has_full_bins(order.size, len(columns.cuts), n_classes):
            yield Binned(columns, y, n_classes)
        else:
            yield Gathered(columns, y)

    n_groups = math.ceil(X.size / CELLS)
    if thread is not None:
        n_groups += n_groups % 2  # so that both threads have as much to do
    neighbours = list(groups(X, math.ceil(X.shape[1] / n_groups)))
    orders = one_ahead(partial(rising_order, X), neighbours, thread)
    found = chain.from_iterable(map(parts, neighbours, orders))
    return [block for block in found if len(block.cuts)]
