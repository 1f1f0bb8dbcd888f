"""Weighing all the cuts of a few columns in one pass over the rows.

A block turns the weights into running sums, from which `left` reads each class's weight on the
left of any cut. The weights come as `masses`: one for each row, then each class's total, negated,
which brings a running sum back to its start at the end of a column, and last that start.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..typedefs import Indices, Table
from .columns import Categories, Sorted, batches, categories, groups, sort

CELLS = 2**18  # rows × columns, or cuts × classes, in a block: so many fit the processor's cache
SHORT = 4_000  # rows; above so many, bins are the quicker...
ROWS_TO_A_BIN = 16  # ...where they hold more than so many rows each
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
    """For many classes, few cuts or categories: add up the weights between each two cuts."""

    has_long_columns = False

    def __init__(self, columns: Sorted | Categories, y: Indices, n_classes: int):
        if isinstance(columns, Categories):
            bins = columns.places[None]
        else:
            order = columns.order
            sizes = np.diff(columns.above, prepend=0, append=order.size)
            cuts_below = np.arange(len(sizes), dtype=np.int32).repeat(sizes)
            bins = np.empty(order.shape, dtype=np.int32)
            np.put_along_axis(bins, order, cuts_below.reshape(order.shape), axis=1)
        self.cuts, self.shape = columns.cuts, (n_classes, len(columns.cuts) + 1)
        self.slots = bins + y.astype(np.intp) * self.shape[1]
        if len(y) <= SHORT:  # all columns in one call
            self.slots = self.slots.reshape(1, -1)
        first_bins = np.arange(n_classes)[:, None] * self.shape[1] + self.cuts.starts
        self.column_ends = first_bins[:, 1:].ravel()

    def sums(self, masses: Masses) -> Masses:
        n_classes, width = self.shape[0], len(self.cuts.features)
        weights, negated_totals = masses[: -n_classes - 1], masses[-n_classes - 1 : -1]
        if len(self.slots) < width:
            weights = weights[None].repeat(width, 0).ravel()
        bins = np.zeros(self.shape, dtype=masses.dtype)
        for slots in self.slots:
            np.add.at(bins.ravel(), slots, weights)
        if self.cuts.values.dtype == object:
            return bins + masses[-1:]
        bins[:, 0] = bins[:, 0] + masses[-1:]
        np.add.at(bins.ravel(), self.column_ends, negated_totals.repeat(width - 1))
        return np.add.accumulate(bins, axis=1, out=bins)

    def left(self, sums: Masses, places: Places) -> Masses:
        return sums[:, :-1][:, places]


Block = Gathered | Binned


def blocks(X: Table, y: Indices, n_classes: int, every_cut: bool) -> list[Block]:
    y = y.astype(np.int16)

    def parts(features: list[int]) -> list[Block]:
        """One block for these columns, or several if their cuts are too many for one."""
        if isinstance(X[0, features[0]], str):
            return [Binned(categories(X, features[0]), y, n_classes)]
        columns = sort(X, features, y, every_cut)
        width = max(1, CELLS * len(features) // max(1, len(columns.cuts) * (n_classes - 1)))
        if width < len(features):
            return [block for fewer in batches(features, width) for block in parts(fewer)]
        few_cuts = len(X) > SHORT and len(columns.cuts) * ROWS_TO_A_BIN < columns.order.size
        if n_classes > 2 or few_cuts:
            return [Binned(columns, y, n_classes)]
        return [Gathered(columns, y)]

    found = (block for features in groups(X, max(1, CELLS // len(X))) for block in parts(features))
    return [block for block in found if len(block.cuts)]
