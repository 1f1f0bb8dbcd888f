"""Other starts, many classes and learning rates: each is an argument for the one loop."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike

from . import formulas
from .algorithm import Formulas, Round, adaboost
from .arithmetic import FLOAT, Arithmetic, N, Vector
from .data import Shares, is_finite
from .typedefs import Indices, Mask, Signs, Table

Variant = Literal["samme", "m1", "real", "gentle"]
VARIANTS: tuple[Variant, ...] = get_args(Variant)

_NO_ROWS = np.empty((0, 0))
_ONE = np.array(1, dtype=np.int8)  # numpy takes this faster than a Python number


def samme_alpha(e: N, k: N, numbers: Arithmetic[N]) -> N:
    """α_m = ½ ln((1 − e_m) / e_m) + ½ ln(K − 1), which is (8.2) when K = 2."""
    return formulas.alpha(e, numbers) + numbers.log(k - numbers.number(1)) / 2


@dataclass(frozen=True)
class Rule:
    """How α follows from the error."""

    n_classes: int
    variant: Variant
    learning_rate: float

    def __post_init__(self) -> None:
        if self.variant not in VARIANTS:
            choices = ", ".join(map(repr, VARIANTS))
            raise ValueError(f"variant must be one of {choices}, not {self.variant!r}")
        if self.variant == "gentle" and self.n_classes > 2:
            raise ValueError(f'variant "gentle" takes two classes, not {self.n_classes}')
        rate = self.learning_rate
        if isinstance(rate, bool) or not is_finite(rate) or rate <= 0:
            raise ValueError(f"learning_rate must be a finite number above 0, not {rate!r}")

    @cached_property
    def real_valued(self) -> bool:
        """G_m(x) is a real number that carries its own weight, so α is 1."""
        return self.variant in ("real", "gentle")

    @cached_property
    def k(self) -> int:
        """AdaBoost.M1 weighs a classifier as if there were two classes."""
        return 2 if self.variant == "m1" else self.n_classes

    @cached_property
    def chance(self) -> float:
        """The error at which α is 0."""
        return 1 - 1 / self.k

    def alpha(self, e: N, numbers: Arithmetic[N]) -> N:
        rate = numbers.number(self.learning_rate)
        if self.real_valued:
            return rate
        return rate * samme_alpha(e, numbers.number(self.k), numbers)


def normalized(shares: Shares, numbers: Arithmetic[N]) -> Vector[N]:
    """First weights in proportion to `shares`, in place of step (1)."""
    with numbers.context():
        if numbers is FLOAT:
            with np.errstate(over="ignore"):  # none can, but numpy 1.26.0 reports it of tiny ones
                shares = shares / shares.max()  # so that their sum cannot overflow
        w = numbers.vector(shares)
        return w / w.sum()


def signs(positive: Mask) -> Signs:
    """+1 where `positive` holds, and −1 elsewhere."""
    ones = positive.view(np.int8)
    return ones + ones - _ONE


def coded(answers: Indices, y: Indices, n_classes: int) -> Signs:
    """Class indices as the ±1 of the formulas. `coded(y, y, n_classes)` gives the labels.

    With two classes these are the book's G_m(x_i) and y_i. The formulas only ask whether the two
    agree, so with more classes every y_i is +1, and G_m(x_i) is +1 where right and −1 where wrong.
    """
    return signs(answers == (_ONE if n_classes == 2 else y))


class Recorded(NamedTuple):
    """A classifier whose answers on the training rows are already known."""

    answers: ArrayLike

    def predict(self, X: Table) -> ArrayLike:
        return self.answers


def one_round(
    w: Vector[N],
    y: Vector[N],
    g: ArrayLike,
    numbers: Arithmetic[N],
    formulas: Formulas[N] | None = None,
) -> tuple[Round[N], Vector[N]]:
    """The round that the loop plays from the weights w with a classifier that answers g."""
    return next(adaboost(_NO_ROWS, y, lambda w: Recorded(g), numbers, w, formulas))
