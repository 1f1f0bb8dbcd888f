"""Sorting a table's columns, once for a whole run, and finding their cuts."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ..stumps import Cut, midpoints
from ..typedefs import Floats, Indices, Mask, Table

ROWS_TO_A_VALUE = 100  # with more, nearly every value has rows of two classes


@dataclass(frozen=True)
class Cuts:
    """The cuts of neighbouring columns, laid end to end in the order that settles ties."""

    features: list[int]
    starts: list[int]  # where each column's cuts begin
    values: Table  # thresholds, or the categories of one column

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, place: int) -> Cut:
        feature, value = self.features[bisect(self.starts, place) - 1], self.values.item(place)
        return Cut(feature, None, value) if isinstance(value, str) else Cut(feature, value)


@dataclass(frozen=True)
class Sorted:
    """Columns of numbers, each in rising order."""

    cuts: Cuts
    order: Indices  # by column: its rows
    above: Indices  # for each cut, the place in the flat `order` of the first row above it


@dataclass(frozen=True)
class Categories:
    """One column of words."""

    cuts: Cuts
    places: Indices  # of each row's category among the sorted ones


def groups(X: Table, width: int) -> Iterator[list[int]]:
    """Up to `width` neighbouring columns of numbers, or one of words."""
    for words, run in groupby(range(X.shape[1]), lambda j: isinstance(X[0, j], str)):
        features, step = list(run), 1 if words else width
        for first in range(0, len(features), step):
            yield features[first : first + step]


def categories(X: Table, feature: int) -> Categories:
    x = X[:, feature]
    places = {category: k for k, category in enumerate(sorted(set(x)))}
    values = list(places) if len(places) > 2 else list(places)[:-1]  # two make one cut
    cuts = Cuts([feature], [0], np.array(values, dtype=object))
    return Categories(cuts, np.array([places[category] for category in x]))


def rising_order(X: Table, features: list[int]) -> Indices | None:
    """By column, its rows from the smallest value up. A column of words has no such order."""
    return None if isinstance(X[0, features[0]], str) else _numbers(X, features).argsort()


def _numbers(X: Table, features: list[int]) -> Floats:
    return np.ascontiguousarray(X.T[features[0] : features[-1] + 1], dtype=float)


def sort(X: Table, features: list[int], order: Indices, y: Indices, every_cut: bool) -> Sorted:
    n, values = len(X), np.sort(_numbers(X, features)).ravel()
    above = _cut_places(values, order, None if every_cut else y)
    with np.errstate(under="ignore"):
        thresholds = midpoints(values.take(above - 1), values.take(above))
    starts = above.searchsorted(np.arange(0, len(values), n)).tolist()
    return Sorted(Cuts(features, starts, thresholds), order, above)


def _cut_places(values: Floats, order: Indices, y: Indices | None) -> Indices:
    """Where a new value begins within a column. Given the labels, only where that may be best."""
    n_rows = order.shape[1]
    is_edge = np.ones(len(values) + 1, dtype=bool)
    is_edge[1:-1] = values[:-1] < values[1:]
    is_edge[::n_rows] = True
    edges = np.flatnonzero(is_edge)
    is_cut = np.ones(len(edges), dtype=bool)
    is_cut[edges.searchsorted(np.arange(0, len(is_edge), n_rows))] = False  # between two columns
    if y is not None and len(edges) * ROWS_TO_A_VALUE > len(values):
        is_cut[1:-1] &= _parts_classes(y.take(order.ravel()), edges)
    return edges.compress(is_cut)


def _parts_classes(y: Indices, edges: Indices) -> Mask:
    """Do the values beside each inner edge hold two classes? If not, it is never the best cut."""
    changes = np.zeros(len(y) + 1, dtype=np.int32)  # of class, among the first so many rows
    np.cumsum(y[:-1] != y[1:], dtype=np.int32, out=changes[2:])
    return np.asarray(changes[1:].take(edges[:-2]) != changes.take(edges[2:]))
