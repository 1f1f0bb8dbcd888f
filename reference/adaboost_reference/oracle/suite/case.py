"""One case: a small data set, a number of rounds, and new rows to predict."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import TypeVar

from ...typedefs import Label

Rows = list[list[float]]
T = TypeVar("T")

GRID_LEVELS = 10  # a grid of ten steps, the coarsest in common use, parts so many even levels
UNEVEN = 1e-9  # steps that differ by less than this share of their size differ only by rounding

# On the data of these groups nothing is special, so a wrong explanation seldom fits by chance.
ORDINARY = ("random", "boosting", "classes", "weights")


@dataclass(frozen=True)
class Needle:
    """The only stump that beats chance in a case's first round."""

    column: int
    cut: int  # how many of the column's levels go left
    up: bool  # the positive class is on the right


@dataclass(frozen=True)
class Case:
    id: str  # group/name; never changed once released
    catches: str
    X: Rows
    y: list[Label]
    n_rounds: int
    new_rows: Rows
    fine: bool = False  # a right learner with a coarse grid may miss its cuts
    sample_weight: list[float] | None = None
    needle: Needle | None = None

    @property
    def group(self) -> str:
        return group_of(self.id)

    @property
    def ordinary(self) -> bool:
        return self.group in ORDINARY

    @property
    def advisory(self) -> bool:
        """Only a matter of precision, so that a failure is a note."""
        return "/precision-" in self.id

    @property
    def integers(self) -> bool:
        """X is written as 1, not 1.0. An implementation may refuse that, but not get it wrong."""
        return isinstance(self.X[0][0], int)

    @property
    def n_columns(self) -> int:
        return len(self.X[0])

    @cached_property
    def levels(self) -> list[list[float]]:
        return [sorted(set(column)) for column in zip(*self.X, strict=True)]

    @cached_property
    def has_few_levels(self) -> bool:
        """Does even a coarse grid see every cut?"""
        return all(len(levels) <= GRID_LEVELS and _even(levels) for levels in self.levels)

    def with_rows(self, rows: Sequence[int]) -> "Case":
        weights = self.sample_weight
        return replace(
            self,
            X=[self.X[i] for i in rows],
            y=[self.y[i] for i in rows],
            sample_weight=None if weights is None else [weights[i] for i in rows],
        )

    def request(self) -> dict[str, object]:
        request: dict[str, object] = {
            "X": self.X,
            "y": self.y,
            "n_rounds": self.n_rounds,
            "X_eval": self.X + self.new_rows,
        }
        if self.sample_weight is not None:
            request["sample_weight"] = self.sample_weight
        return request


def group_of(id: str) -> str:
    return id.partition("/")[0]


def _even(levels: list[float]) -> bool:
    steps = [high - low for low, high in pairwise(levels)]
    return all(abs(step - steps[0]) <= UNEVEN * steps[0] for step in steps)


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
    between = [_between(levels) for levels in case.levels]
    if len(columns) == 1:
        return replace(case, new_rows=[[x] for x in between[0]])
    rng = Random(id)
    pools = [case.levels] * 24 + [between] * 12
    return replace(case, new_rows=[[choice(rng, values) for values in pool] for pool in pools])


def _between(levels: list[float]) -> list[float]:
    middles = [low / 2 + high / 2 for low, high in pairwise(levels)]
    return [levels[0] - 1.5, *middles, levels[-1] + 1.5]


def signs(text: str) -> list[Label]:
    return [1 if sign == "+" else -1 for sign in text]


# Of Random's methods only random() is promised to stay the same in every Python.
def choice(rng: Random, values: Sequence[T]) -> T:
    return values[math.floor(rng.random() * len(values))]


def shuffled(rng: Random, values: Iterable[T]) -> list[T]:
    return sorted(values, key=lambda _: rng.random())
