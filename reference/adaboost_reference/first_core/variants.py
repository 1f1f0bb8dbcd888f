"""Many classes and learning rates. Each variant is only another rule for α."""

from dataclasses import dataclass
from typing import Literal

from . import formulas
from .arithmetic import FLOAT, Arithmetic
from .data import is_finite
from .typedefs import Log, Number

Variant = Literal["samme", "m1"]


def samme_alpha(e: Number, n_classes: Number, log: Log) -> Number:
    """α_m = ½ ln((1 − e_m) / e_m) + ½ ln(K − 1), which is (8.2) when K = 2."""
    return formulas.alpha(e, log) + log(n_classes - 1) / 2


@dataclass(frozen=True)
class Rule:
    n_classes: int
    variant: Variant
    learning_rate: float

    def __post_init__(self) -> None:
        if self.variant not in ("samme", "m1"):
            raise ValueError(f'variant must be "samme" or "m1", not {self.variant!r}')
        rate = self.learning_rate
        if isinstance(rate, bool) or not is_finite(rate) or rate <= 0:
            raise ValueError(f"learning_rate must be a finite number above 0, not {rate!r}")

    @property
    def k(self) -> int:
        """AdaBoost.M1 weighs a classifier as if there were two classes."""
        return self.n_classes if self.variant == "samme" else 2

    @property
    def chance(self) -> float:
        """The error at which α is 0."""
        return 1 - 1 / self.k

    def alpha(self, e: Number, numbers: Arithmetic = FLOAT) -> Number:
        rate = numbers.number(self.learning_rate)
        return rate * samme_alpha(e, numbers.number(self.k), numbers.log)
