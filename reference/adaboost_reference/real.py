"""Real and Gentle AdaBoost: (8.4) and (8.5) with α = 1, and a stump whose leaves are real numbers.

With more than two classes, Real AdaBoost is SAMME.R.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .arithmetic import FLOAT, Arithmetic, N, total
from .data import Rows, read_table
from .stumps import Cut, Split
from .typedefs import Floats, Mask, Table

# A class's share of a leaf counts as at least this, so that a pure leaf's output is finite.
LEAST_SHARE = 1e-10

Output = float | tuple[float, ...]  # with more than two classes, a number for each


@dataclass(frozen=True)
class RealStump:
    """A cut, with an output h for each side."""

    feature: int
    threshold: float | None
    left: Output
    right: Output
    category: str | None = None

    def goes_left(self, X: Table) -> Mask:
        return Cut(self.feature, self.threshold, self.category).goes_left(X)

    def outputs(self, X: Table) -> Floats:
        return np.array([self.right, self.left]).take(self.goes_left(X), axis=0)

    def predict(self, X: Rows) -> Floats:
        """h(x) for each row, before any learning rate."""
        return self.outputs(read_table(X))


def half_log_odds(positive: N, negative: N, numbers: Arithmetic[N]) -> N:
    """Real AdaBoost's output, ½ ln(W₊ / W₋), which gives a leaf its least Z."""
    return numbers.log(positive / negative) / 2


def gentle_output(positive: N, negative: N) -> N:
    """Gentle AdaBoost's output, p₊ − p₋: the weighted mean of y, which is the least-squares fit."""
    return (positive - negative) / (positive + negative)


def least_z(left: Sequence[N], right: Sequence[N], numbers: Arithmetic[N]) -> N:
    """Z = Σ 2√(W₊W₋) over both leaves.

    With more classes, it is the mean of that for each class against the rest. SAMME.R's own Z
    would be 0 for every cut whose leaves each lack a class, however little else the cut tells.
    """

    def leaf_z(leaf: Sequence[N]) -> N:
        if len(leaf) == 2:
            return numbers.sqrt(leaf[0] * leaf[1]) * numbers.number(2)
        whole = total(leaf)
        return total(numbers.sqrt(w * (whole - w)) for w in leaf) / len(leaf) * numbers.number(2)

    return leaf_z(left) + leaf_z(right)


def real_stump(split: Split[float], gentle: bool) -> RealStump:
    feature, threshold, category = split.cut
    left, right = output(split.left, gentle), output(split.right, gentle)
    return RealStump(feature, threshold, left, right, category)


def output(leaf: Sequence[float], gentle: bool) -> Output:
    """h on a leaf that holds these weights of the classes."""
    whole = sum(leaf)
    shares = [w / whole if whole else 1 / len(leaf) for w in leaf]
    if gentle:
        return gentle_output(shares[1], shares[0])
    shares = [max(share, LEAST_SHARE) for share in shares]
    if len(shares) == 2:
        return half_log_odds(shares[1], shares[0], FLOAT)
    logs = [math.log(share) for share in shares]
    mean = sum(logs) / len(logs)
    return tuple((len(logs) - 1) * (log - mean) for log in logs)
