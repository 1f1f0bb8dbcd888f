"""One case: a small data set, a number of rounds, and new rows to predict."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random
from typing import TypeVar

from ...first_core.typedefs import Label

Rows = list[list[float]]
T = TypeVar("T")


@dataclass(frozen=True)
class Case:
    id: str  # group/name; never changed once released
    catches: str
    X: Rows
    y: list[Label]
    n_rounds: int
    new_rows: Rows
    fine: bool = False  # a right learner with a coarse grid may miss its cuts

    @property
    def group(self) -> str:
        return self.id.partition("/")[0]

    @property
    def advisory(self) -> bool:
        """Only a matter of precision, so that a failure is a note."""
        return "/precision-" in self.id

    @property
    def integers(self) -> bool:
        """X is written as 1, not 1.0. An implementation may refuse that, but not get it wrong."""
        return isinstance(self.X[0][0], int)

    @property
    def levels(self) -> list[list[float]]:
        return [sorted(set(column)) for column in zip(*self.X, strict=True)]

    def request(self) -> dict[str, object]:
        X_eval = self.X + self.new_rows
        return {"X": self.X, "y": self.y, "n_rounds": self.n_rounds, "X_eval": X_eval}


def make(
    id: str,
    catches: str,
    columns: Sequence[Iterable[float]],
    y: Sequence[Label],
    n_rounds: int,
    fine: bool = False,
) -> Case:
    """Add new rows: unseen mixes of known values, then values between and beyond them."""
    X = [[float(x) for x in row] for row in zip(*columns, strict=True)]
    case = Case(id, catches, X, list(y), n_rounds, [], fine)
    levels = case.levels
    between = [[v[0] - 1.5, *(a / 2 + b / 2 for a, b in pairwise(v)), v[-1] + 1.5] for v in levels]
    if len(columns) == 1:
        return replace(case, new_rows=[[x] for x in between[0]])
    rng = Random(id)
    pools = [levels] * 24 + [between] * 12
    return replace(case, new_rows=[[choice(rng, v) for v in pool] for pool in pools])


def signs(text: str) -> list[Label]:
    return [1 if sign == "+" else -1 for sign in text]


# Of Random's methods only random() is promised to stay the same in every Python.
def choice(rng: Random, values: Sequence[T]) -> T:
    return values[math.floor(rng.random() * len(values))]


def shuffled(rng: Random, values: Iterable[T]) -> list[T]:
    return sorted(values, key=lambda _: rng.random())
