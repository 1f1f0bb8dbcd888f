"""What the formulas need of a number, and the floats that have it.

The other two number systems, exact and certified, are in `precise.py`.
"""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial, reduce
from typing import Generic, Protocol, Self, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .typedefs import Floats, Indices, Mask

TIE = 1e-12  # sums of float weights that are closer than this differ by rounding alone


class Real(Protocol):
    def __add__(self, other: Self, /) -> Self: ...
    def __sub__(self, other: Self, /) -> Self: ...
    def __rsub__(self, other: int, /) -> Self: ...
    def __mul__(self, other: Self, /) -> Self: ...
    def __truediv__(self, other: Self | int, /) -> Self: ...
    def __neg__(self) -> Self: ...
    def __float__(self) -> float: ...


N = TypeVar("N", bound=Real)


class Vector(Protocol[N]):
    """A numpy array with one N for each row. numpy's own types cannot say that of objects."""

    def __add__(self, other: "Vector[N]", /) -> "Vector[N]": ...
    def __mul__(self, other: "Vector[N]", /) -> "Vector[N]": ...
    def __rmul__(self, other: N, /) -> "Vector[N]": ...
    def __truediv__(self, other: N, /) -> "Vector[N]": ...
    def __neg__(self) -> "Vector[N]": ...
    def __ne__(self, other: object, /) -> Mask: ...  # type: ignore[override]  # row by row
    @overload
    def __getitem__(self, row: int, /) -> N: ...
    @overload
    def __getitem__(self, rows: Indices | Mask | Sequence[int] | slice, /) -> "Vector[N]": ...
    def __iter__(self) -> Iterator[N]: ...
    def __len__(self) -> int: ...
    def __array__(self) -> NDArray[np.generic]: ...
    def sum(self) -> N: ...
    def tolist(self) -> list[N]: ...


@dataclass(frozen=True)
class Arithmetic(Generic[N]):
    """A number system."""

    number: Callable[[float], N]
    vector: Callable[[ArrayLike], Vector[N]]
    exp: Callable[[Vector[N]], Vector[N]]
    log: Callable[[N], N]
    sqrt: Callable[[N], N]
    x_log_x: Callable[[N], N]  # which is 0 at 0
    larger: Callable[[N, N], N]
    exceeds: Callable[[N, N], bool]  # surely, and not by rounding alone
    context: Callable[[], AbstractContextManager[object]] = nullcontext  # to calculate in


def total(terms: Iterable[N]) -> N:
    """The sum of one term or more."""
    return reduce(operator.add, terms)


def floats(vector: Vector[N]) -> Floats:
    return np.asarray(vector, dtype=float)


FLOAT: Arithmetic[float] = Arithmetic(
    number=float,
    vector=partial(np.asarray, dtype=float),
    exp=np.exp,
    log=math.log,
    sqrt=math.sqrt,
    x_log_x=lambda x: x * math.log(x) if x else 0.0,
    larger=max,
    exceeds=lambda a, b: a > b + TIE,
    context=partial(np.errstate, under="ignore"),  # a weight may dwindle to 0
)
