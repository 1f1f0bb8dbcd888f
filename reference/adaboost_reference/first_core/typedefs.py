"""The types that the core is written in."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

# To the type checker every number is a float. In exact and certified runs it is a sympy
# number or an arb ball, which have the same operators, and vectors hold objects.
Number: TypeAlias = float
Vector: TypeAlias = NDArray[np.float64]
Exp: TypeAlias = Callable[[Vector], Vector]
Log: TypeAlias = Callable[[Number], Number]

Signs: TypeAlias = NDArray[np.int8]
Indices: TypeAlias = NDArray[np.intp]
Label: TypeAlias = float | str
Labels: TypeAlias = NDArray[np.generic]
Table: TypeAlias = NDArray[np.float64]  # holds objects when a column is categorical


class Classifier(Protocol):
    def predict(self, X: Table, /) -> ArrayLike: ...


class Learner(Classifier, Protocol):
    @property
    def fit(self) -> Callable[..., object]:
        """Called as `fit(X, y, sample_weight=w)` or, when resampling, `fit(X, y)`."""
