"""What a call of `boost` asks for, once its arguments have been checked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from ..data import (
    Rows,
    Shares,
    Weights,
    column_names,
    label_array,
    read_labels,
    read_table,
    read_weights,
)
from ..resampling import Draws, Form
from ..stumps import Criterion
from ..typedefs import Indices, Label, Labels, Mask, Table
from ..variants import Rule

ArithmeticName = Literal["float", "exact", "certified"]
Choice = Literal["stumps", "learner", "in order", "least error"]


@dataclass(frozen=True)
class Settings:
    n_rounds: int  # the most to run
    rule: Rule
    choice: Choice  # how each round comes by its classifier
    criterion: Criterion | None  # of the built-in discrete stumps
    arithmetic: ArithmeticName
    resample: Form | None
    draws: Draws


@dataclass(frozen=True, eq=False)
class TrainingSet:
    X: Table
    y: Indices  # into `classes`
    classes: list[Label]  # of two, the last is the positive one
    shares: Shares | None  # the first weights on any scale; None for equal ones
    columns: list[object]  # a data frame's names

    @cached_property
    def labels(self) -> Labels:
        return label_array(self.classes)

    @cached_property
    def present(self) -> Mask | slice:
        """The rows that count: one of weight 0 is as good as absent."""
        if self.shares is None or self.shares.all():
            return slice(None)
        return np.asarray(self.shares > 0)


def read_training_set(
    X: Rows, y: ArrayLike, sample_weight: Weights | None, positive: Label | None
) -> TrainingSet:
    table = read_table(X)
    table.flags.writeable = False  # the model shows it, and computes its weights from it
    labels, indices = read_labels(y, len(table))
    classes = labels.tolist()
    if positive is not None:
        if len(classes) > 2:
            raise ValueError(f"positive needs two classes, and y has {len(classes)}")
        if positive not in classes:
            raise ValueError(f"positive must be {classes[0]!r} or {classes[1]!r}, not {positive!r}")
        if positive == classes[0]:
            classes, indices = classes[::-1], 1 - indices
    shares = None if sample_weight is None else read_weights(sample_weight, len(table))
    return TrainingSet(table, indices, classes, shares, column_names(X))


def check_choice(name: str, value: object, choices: Sequence[object]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def read_count(name: str, value: object, least: int) -> int:
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}")
    return int(value)


def read_draws(draws: Any, form: Form | None) -> Draws:
    """Check the draws, and copy given ones: the model reads them again to find its weights."""
    check_choice("resample", form, [None, *get_args(Form)])
    if isinstance(draws, int | np.integer) and draws >= 0:
        return int(draws)
    if form is None:
        raise ValueError("draws must be a seed of 0 or more, unless resample is given")
    if isinstance(draws, str) and draws == "copies":
        return "copies"
    try:
        given = [[float(point) for point in draw] for draw in draws]
        if all(draw and all(0 < point <= 1 for point in draw) for draw in given):
            return given
    except (TypeError, ValueError):
        pass
    raise ValueError('draws must be a seed of 0 or more, "copies" or lists of numbers in (0, 1]')
