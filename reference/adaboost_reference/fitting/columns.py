"""Sorting a table's columns, once for a whole run, and finding their cuts."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ..stumps import Cut, midpoints
from ..typedefs import Floats, Indices, Mask, Table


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
        yield from batches(list(run), 1 if words else width)


def batches(features: list[int], width: int) -> list[list[int]]:
    return [features[first : first + width] for first in range(0, len(features), width)]


def categories(X: Table, feature: int) -> Categories:
    x = X[:, feature]
    places = {category: k for k, category in enumerate(sorted(set(x)))}
    values = list(places) if len(places) > 2 else list(places)[:-1]  # two make one cut
    cuts = Cuts([feature], [0], np.array(values, dtype=object))
    return Categories(cuts, np.array([places[category] for category in x]))


def sort(X: Table, features: list[int], y: Indices, every_cut: bool) -> Sorted:
    n = len(X)
    columns: Floats = np.ascontiguousarray(X.T[features[0] : features[-1] + 1], dtype=float)
    order, values = columns.argsort(), np.sort(columns).ravel()
    is_edge = np.ones(len(values) + 1, dtype=bool)  # where a new value begins
    is_edge[1:-1] = values[:-1] < values[1:]
    is_edge[::n] = True
    edges = np.flatnonzero(is_edge)
    is_cut = np.ones(len(edges), dtype=bool)
    is_cut[edges.searchsorted(np.arange(0, len(is_edge), n))] = False  # between two columns
    if not every_cut:
        is_cut[1:-1] &= _parts_classes(y.take(order.ravel()), edges)
    above = edges.compress(is_cut)
    with np.errstate(under="ignore"):
        thresholds = midpoints(values.take(above - 1), values.take(above))
    starts = above.searchsorted(np.arange(0, len(values), n)).tolist()
    return Sorted(Cuts(features, starts, thresholds), order, above)


def _parts_classes(y: Indices, edges: Indices) -> Mask:
    """Do the values beside each inner edge hold two classes? If not, it is never the best cut."""
    changes = np.zeros(len(y), dtype=np.int32)
    np.cumsum(y[:-1] != y[1:], dtype=np.int32, out=changes[1:])
    return np.asarray(changes.take(edges[:-2]) != changes.take(edges[2:] - 1))
