"""The types of data and of classifiers. Those of numbers are in `arithmetic.py`."""

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Signs: TypeAlias = NDArray[np.int8]  # +1 or −1

Label: TypeAlias = float | str
Labels: TypeAlias = NDArray[np.generic]
Table: TypeAlias = NDArray[Any]  # of float64 or, when a column holds categories, of objects


class Classifier(Protocol):
    def predict(self, X: Table, /) -> ArrayLike: ...


class Learner(Classifier, Protocol):
    @property
    def fit(self) -> Callable[..., object]:
        """Called as `fit(X, y, sample_weight=w)` or, when resampling, `fit(X, y)`."""
