"""A table's cuts, laid out so that one pass over the rows weighs all of them.

Each column is sorted once, into the bins that lie between its cuts. A round then only adds each
row's weight to its bin, and the running sum over the bins is the weight to the left of each cut.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..stumps import Cut, midpoints
from ..typedefs import Indices, Table

CELLS = 2**16  # in a block, rows × columns and cuts × classes: so many fit the processor's cache

Masses = NDArray[Any]  # weights as integers, or as the objects of an exact or certified run


@dataclass(frozen=True)
class Column:
    feature: int
    cuts: Table  # thresholds, or categories
    bins: Indices  # for each row: how many thresholds lie below it, or its category's place


@dataclass(frozen=True)
class Block:
    """The cuts of neighbouring columns, laid end to end."""

    features: list[int]
    starts: Indices  # where each column's cuts begin
    cuts: Table  # thresholds, or the categories of one column
    slots: Indices  # for each cell, its place in a flat array of [class, cuts + 1]

    def cut(self, place: int) -> Cut:
        feature = self.features[self.starts.searchsorted(place, "right") - 1]
        value = self.cuts[place]
        return Cut(feature, None, value) if isinstance(value, str) else Cut(feature, float(value))

    def left_weights(self, w: Masses, totals: Masses) -> Masses:
        """By class and cut. `totals` is a column of each class's whole weight."""
        mass = np.zeros((len(totals), len(self.cuts) + 1), dtype=w.dtype)
        np.add.at(mass.ravel(), self.slots, w[None].repeat(len(self.features), 0).ravel())
        if self.cuts.dtype != object:
            mass[:, self.starts[1:]] -= totals  # each column's running sum starts afresh
            mass.cumsum(axis=1, out=mass)
        return mass[:, :-1]


def blocks(X: Table, y: Indices, n_classes: int, every_cut: bool) -> Iterator[Block]:
    group: list[Column] = []
    size = 0
    for feature, x in enumerate(X.T):
        column = _column(feature, x, y, every_cut)
        if not len(column.cuts):
            continue
        if group and (size >= CELLS or object in (column.cuts.dtype, group[0].cuts.dtype)):
            yield _block(group, y)
            group, size = [], 0
        group.append(column)
        size += max(len(x), len(column.cuts) * n_classes)
    if group:
        yield _block(group, y)


def _block(columns: list[Column], y: Indices) -> Block:
    edges = np.cumsum([0, *(len(column.cuts) for column in columns)])
    bins = np.array([column.bins for column in columns])
    slots = bins + edges[:-1, None] + y * (edges[-1] + 1)
    cuts = np.concatenate([column.cuts for column in columns])
    return Block([column.feature for column in columns], edges[:-1], cuts, slots.ravel())


def _column(feature: int, x: Table, y: Indices, every_cut: bool) -> Column:
    if isinstance(x[0], str):
        places = {category: k for k, category in enumerate(sorted(set(x)))}
        cuts = list(places) if len(places) > 2 else list(places)[:-1]  # two make one cut
        return Column(feature, np.array(cuts, dtype=object), np.array([places[c] for c in x]))
    values = np.asarray(x, dtype=float)
    order = values.argsort()
    values, y = values[order], y[order]
    above = np.flatnonzero(values[:-1] < values[1:]) + 1  # the first row above each cut
    if not every_cut:  # a cut inside a run of one class is never the best: skip it
        run = np.concatenate([[0], y[:-1] != y[1:]]).cumsum()
        edges = np.concatenate([[0], above, [len(x)]])
        above = above[run[edges[:-2]] != run[edges[2:] - 1]]
    bins = np.empty_like(order)
    bins[order] = np.bincount(above, minlength=len(x)).cumsum()
    with np.errstate(under="ignore"):
        return Column(feature, midpoints(values[above - 1], values[above]), bins)
