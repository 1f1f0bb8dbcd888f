"""Recognising a stump from its answers alone."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ...first_core.algorithm import agreement
from ...first_core.typedefs import Signs, Table
from ..trace.run import Answers
from .replay import Turn

MAX_CUTS = 200  # tried in one round, to bound the work on a wide table

Mask = NDArray[np.bool_]


def splits(X: Table, answers: Answers) -> Iterator[tuple[int, Mask]]:
    """Each column on which a stump gives these answers, with the rows on its left."""
    first = answers == answers[0]
    if first.all() or np.ptp(answers[~first]):
        return
    head = 256  # most columns are ruled out by the first few rows
    for j, x in enumerate(X.T):
        if isinstance(x[0], str):
            if set(x[first]).isdisjoint(x[~first]):
                yield j, first
            continue
        for left in (first, ~first):
            if all(_below(x[:n], left[:n]) for n in (head, len(x))):
                yield j, left


def _below(x: Table, left: Mask) -> bool:
    return bool(x[left].max(initial=-np.inf) < x[~left].min(initial=np.inf))


def is_stump(X: Table, answers: Answers) -> bool:
    return not np.ptp(answers) or any(splits(X, answers))


def neighbours(t: Turn) -> Iterator[Signs]:
    """y G(x) for the stumps whose cut lies one value away from the reported one's."""
    X, y = t.run.X, t.run.y
    answers = t.run.answers[t.m][: len(y)]
    cuts = splits(X, answers)
    if not np.ptp(answers):  # a constant is a cut beyond either end of any column
        cuts = ((j, np.full(len(y), side)) for j in range(X.shape[1]) for side in (True, False))
    for j, left in islice(cuts, MAX_CUTS):
        if isinstance((x := X[:, j])[0], str):
            continue
        for side, edge in ((left, np.max), (~left, np.min)):
            if side.any():
                other = answers[~side][0] if not side.all() else 1 - answers[0]
                yield agreement(np.where(x == edge(x[side]), other, answers) == y)
