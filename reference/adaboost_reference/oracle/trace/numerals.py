"""Numbers that remember how they were written: 0.50 has two places, and "3/10" is exact."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache

import numpy as np

from ...typedefs import Floats, Mask

# Infinity and NaN as Python, C, Go, R and JavaScript print them, in any case of letters.
NOT_FINITE = r"[+-]?(?:infinity|inf|nan(?:\(\w*\))?)"
DECIMAL = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?"
FRACTION = r"[+-]?[0-9]{1,300} ?/ ?0*[1-9][0-9]{0,299}"


class Numeral(float):
    """A float with its text, where that says more than the float's own shortest digits."""

    __slots__ = ("text",)
    text: str


def numeral(value: float, text: str) -> Numeral:
    number = Numeral(value)
    number.text = text
    return number


def float_reader(json_text: str) -> Callable[[str], float]:
    """How to read the floats of a text. Unless some end in zeros, as 0.50 does, the shortest
    digits of plain floats are those that were written, and those are read far faster."""
    return _from_json if re.search(r"\.(?:[0-9]{2,}+(?<=0)|0[eE])", json_text) else float


def _from_json(text: str) -> float:
    if text[-1] == "0" or "0e" in text or "0E" in text:
        return _shared_numeral(text)
    return float(text)


@lru_cache(maxsize=1024)  # the labels 1.0 and -1.0 may stand millions of times in a trace
def _shared_numeral(text: str) -> Numeral:
    return numeral(float(text), text)


def from_string(text: str) -> float | None:
    """The number in a string such as "0.50", "3/10", "Inf" or R's "NA"; None if it has none."""
    text = text.strip().replace("−", "-")
    if text == "NA":
        return math.nan
    if re.fullmatch(NOT_FINITE, text, re.IGNORECASE | re.ASCII):
        return float(text.partition("(")[0])
    if re.fullmatch(DECIMAL, text):
        return numeral(float(text), text)
    if re.fullmatch(FRACTION, text):
        above, below = text.split("/")
        return numeral(int(above) / int(below), text)
    return None


@dataclass(frozen=True)
class Written:
    """An array of numbers, with the digits that each was written to.

    `places` and `digits` are infinite for a number that no rounding can have shortened: a
    fraction, infinity, NaN or one that is absent. They are only worked out when asked for.
    """

    numbers: Sequence[float | None] | Sequence[Sequence[float]]

    @cached_property
    def values(self) -> Floats:
        """NaN stands for a number that is absent."""
        return np.array(self.numbers, dtype=float)

    @cached_property
    def given(self) -> Mask:
        present = [number is not None for number in self._flat()]
        return np.array(present, dtype=bool).reshape(self.values.shape)

    @property
    def places(self) -> Floats:
        """Decimal places: 2 for 0.50, 8 for 1.5e-07, and 0 for 3."""
        return self._precision[..., 0]

    @property
    def digits(self) -> Floats:
        """Significant digits: 2 for 0.50, and 3 for 0.0420."""
        return self._precision[..., 1]

    @cached_property
    def _precision(self) -> Floats:
        pairs = [_places_and_digits(number) for number in self._flat()]
        return np.array(pairs, dtype=float).reshape(*self.values.shape, 2)

    def _flat(self) -> list[float | None]:
        numbers: list[float | None] = np.array(self.numbers, dtype=object).ravel().tolist()
        return numbers


def _places_and_digits(number: float | None) -> tuple[float, float]:
    if number is None or not math.isfinite(number):
        return math.inf, math.inf
    text = number.text if isinstance(number, Numeral) else str(number)
    if "/" in text:
        return math.inf, math.inf
    mantissa, _, exponent = text.lower().partition("e")
    places = len(mantissa.partition(".")[2]) - float(exponent or 0)
    return places, len(Decimal(mantissa).as_tuple().digits)
