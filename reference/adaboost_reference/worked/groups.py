"""Gathering rows that share a number, so that a table needs one line for all of them."""

import numpy as np

from ..typedefs import Floats, Indices

SAME_VALUE = 1e-11  # numbers that differ by less than this share of their size differ by rounding


class Groups:
    """The rows that are of one kind and have one value, in the order of their first rows."""

    def __init__(self, values: Floats, kinds: Indices):
        self._order = np.lexsort((values, kinds))
        values, kinds = values[self._order], kinds[self._order]
        same = np.isclose(values[1:], values[:-1], rtol=SAME_VALUE, atol=0) & (
            kinds[1:] == kinds[:-1]
        )
        starts = np.flatnonzero(np.concatenate([[True], ~same]))
        sizes = np.diff(starts, append=len(values))
        firsts = np.minimum.reduceat(self._order, starts)
        in_order = firsts.argsort()
        self._starts = starts[in_order]
        self.firsts: Indices = firsts[in_order]
        self.sizes: Indices = sizes[in_order]

    def __len__(self) -> int:
        return len(self.firsts)

    def head(self, n: int) -> list[Indices]:
        """The rows of each of the first n groups."""
        spans = zip(self._starts[:n], self.sizes, strict=False)
        return [np.sort(self._order[start : start + size]) for start, size in spans]
