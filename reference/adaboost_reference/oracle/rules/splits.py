"""Recognising a stump from its answers alone."""

from collections.abc import Iterator

import numpy as np

from ...typedefs import Mask, Table
from ..trace.answers import Answers

FIRST_ROWS = 256  # are tried before the rest, since they rule out most columns


def is_constant(answers: Answers) -> bool:
    return bool((answers == answers[0]).all())


def is_stump(X: Table, answers: Answers) -> bool:
    return is_constant(answers) or any(splits(X, answers))


def splits(X: Table, answers: Answers) -> Iterator[tuple[int, Mask]]:
    """Each column on which a stump gives these answers, with the rows on its left."""
    like_first = answers == answers[0]
    if like_first.all() or not is_constant(answers[~like_first]):
        return
    for feature, x in enumerate(X.T):
        if isinstance(x[0], str):
            if set(x[like_first]).isdisjoint(x[~like_first]):
                yield feature, like_first
            continue
        for left in (like_first, ~like_first):
            if _lie_below(x[:FIRST_ROWS], left[:FIRST_ROWS]) and _lie_below(x, left):
                yield feature, left


def _lie_below(x: Table, left: Mask) -> bool:
    return bool(x[left].max(initial=-np.inf) < x[~left].min(initial=np.inf))
