"""A classifier as an exercise gives it: `x < 2.5` says where the positive label is given."""

import operator
from dataclasses import dataclass

import numpy as np

from ..data import Rows, label_array, read_table
from ..typedefs import Label, Labels

COMPARISONS = {
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
    "=": operator.eq,
    "≠": operator.ne,
}


@dataclass(frozen=True)
class Condition:
    """A classifier that says `then` where a feature compares so with `value`."""

    feature: int
    sign: str  # a key of COMPARISONS
    value: float | str
    then: Label
    otherwise: Label

    def predict(self, X: Rows) -> Labels:
        holds = COMPARISONS[self.sign](read_table(X)[:, self.feature], self.value)
        return np.asarray(label_array([self.otherwise, self.then]).take(holds))
