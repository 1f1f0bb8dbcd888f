"""The vote of (8.6) and (8.7) for any number of classes, with its rule for ties.

With two classes the scores are f(x). With more, they have a column for each class, which holds
the sum of the alphas that name it.
"""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .algorithm import score, sign
from .arithmetic import Arithmetic, N, Vector
from .typedefs import Floats, Indices, Mask

ROUNDING = 1e-14  # votes that cancel leave at most this share of their total size

Answers = Indices | Floats  # each row's class, or −1 for none; or a real-valued G(x)


def no_votes(n_rows: int, n_classes: int, numbers: Arithmetic[N]) -> Vector[N]:
    return numbers.vector(np.zeros(n_rows if n_classes == 2 else (n_rows, n_classes)))


def add_vote(scores: Vector[N], alpha: N, answers: Answers, numbers: Arithmetic[N]) -> Vector[N]:
    """The scores after one more classifier has voted. The old ones may be overwritten."""
    if answers.dtype.kind == "f":
        return score([(alpha, numbers.vector(answers))], scores)
    if np.ndim(scores) == 1:
        g = (answers == 1).view(np.int8) - (answers == 0).view(np.int8)
        return score([(alpha, numbers.vector(g))], scores)
    rows = np.flatnonzero(answers >= 0)
    sums: NDArray[Any] = np.asarray(scores)
    sums[rows, answers[rows].astype(np.intp)] += alpha
    return scores


def tally(
    votes: Iterable[tuple[N, Answers]], n_rows: int, n_classes: int, numbers: Arithmetic[N]
) -> Vector[N]:
    scores = no_votes(n_rows, n_classes, numbers)
    for alpha, answers in votes:
        scores = add_vote(scores, alpha, answers, numbers)
    return scores


def rounding(sizes: Iterable[float]) -> float:
    """How far apart float scores may be and still tie, after votes of these sizes."""
    return ROUNDING * sum(abs(size) for size in sizes if math.isfinite(size))


def winners(scores: Floats, tie: float) -> Mask:
    """For each row and class: is the class within `tie` of the highest score?"""
    if scores.ndim == 1:
        return np.column_stack([scores <= tie, scores >= -tie])
    return np.asarray(scores >= scores.max(axis=1, keepdims=True) - tie)


def elected(scores: Floats, tie: float) -> Indices:
    """Each row's class. Of tied classes the last wins, which of two is the positive one."""
    if scores.ndim == 1:
        return np.asarray(sign(scores + tie) > 0).view(np.int8)
    last = scores.shape[1] - 1
    return np.asarray(last - winners(scores, tie)[:, ::-1].argmax(axis=1))
