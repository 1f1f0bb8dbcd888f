"""A column's cells as numbers."""

import math
import re
import sys
from decimal import Decimal
from fractions import Fraction
from typing import NoReturn

import numpy as np

from ..typedefs import Floats, Mask
from .cells import is_infinite, is_number, plain, quoted, tidy
from .columns import Column
from .notation import OTHER_MARK, Notation

_FRACTION = re.compile(r"(?P<top>[-+]?\d{1,99}) ?/ ?(?P<bottom>\d{1,99})")


def holds_numbers(column: Column) -> bool:
    """Whether any cell is a number, in which case all must be."""
    if column.as_written:
        return False
    return is_number(column.cells[0]) or any(map(is_number, set(column.cells)))


def read_numbers(column: Column, notation: Notation) -> Floats:
    """The cells as float64, which must keep them apart."""
    numerals = _numerals(column, notation)
    numbers = _finite_numbers(column, numerals, notation)
    if _may_lose_digits(numerals, numbers) and len(np.unique(numbers)) < len(numbers):
        _check_kept_apart(column, numerals)
    return numbers


def read_exactly(column: Column, notation: Notation) -> list[Fraction]:
    """The cells just as they are written: 0.1 is 1/10."""
    numerals = _numerals(column, notation)
    _finite_numbers(column, numerals, notation)
    values = {numeral: _exact(numeral) for numeral in set(numerals)}
    return [values[numeral] for numeral in numerals]


def read_fraction(cell: str) -> Fraction | None:
    """A cell such as 1/6, or None for any other."""
    found = _FRACTION.fullmatch(tidy(plain(cell)))
    if not found or not int(found["bottom"]):
        return None
    return Fraction(int(found["top"]), int(found["bottom"]))


def read_number(text: str, notation: Notation) -> float:
    """A number from the command line, in the table's notation or with the other decimal mark."""
    text = tidy(plain(text))
    other = OTHER_MARK[notation.decimal]
    if Notation(notation.decimal, doubtful=other).first_ambiguous(text) is not None:
        raise ValueError(f"{quoted(text)} may hold a decimal mark or thousands: drop {other!r}")
    for decimal in (notation.decimal, other):
        number = _float_or_nan(Notation(decimal).in_python(text))
        if math.isfinite(number):
            return number
    raise ValueError(f"{quoted(text)} is not a number")


def _numerals(column: Column, notation: Notation) -> list[str]:
    """The cells as `float` reads them."""
    ambiguous = notation.first_ambiguous(column.text)
    if ambiguous is not None:
        fault = "may hold a decimal mark or thousands: give --decimal point or --decimal comma"
        column.refuse(ambiguous, fault)
    numerals = notation.in_python(column.text).split("\n")
    for i, numeral in column.stored_numbers.items():
        numerals[i] = numeral
    return numerals


def _finite_numbers(column: Column, numerals: list[str], notation: Notation) -> Floats:
    try:
        numbers = np.array(numerals, dtype=float)
    except ValueError:
        numbers = np.array([_float_or_nan(numeral) for numeral in numerals])
    if not np.isfinite(numbers).all():
        _refuse(column, ~np.isfinite(numbers), notation)
    for zero in dict.fromkeys(numerals[i] for i in np.flatnonzero(numbers == 0).tolist()):
        if re.match(r"[-+0.]*[1-9]", zero):
            column.refuse(numerals.index(zero), "is too small for float64, which would make it 0")
    return numbers


def _float_or_nan(numeral: str) -> float:
    try:
        return float(numeral)
    except ValueError:
        return math.nan


def _refuse(column: Column, bad: Mask, notation: Notation) -> NoReturn:
    first = int(bad.argmax())
    hint = f"if the column holds categories, give --categorical {column.argument}"
    if is_infinite(column.cells[first]):
        column.refuse(first, "is not a finite number")
    if is_number(column.cells[first]):
        column.refuse(first, f"is no finite number with {notation.decimal!r} as its decimal mark")
    if bad.mean() > 0.5 and not bad.all():
        column.refuse(int(bad.argmin()), f"is a number among words; {hint}")
    column.refuse(first, f"is not a number; {hint}")


def _may_lose_digits(numerals: list[str], numbers: Floats) -> bool:
    """float64 keeps 15 digits of any number, but for those so near 0 that they are subnormal."""
    subnormal = (numbers != 0) & (abs(numbers) < sys.float_info.min)
    return max(map(len, numerals)) > sys.float_info.dig or bool(subnormal.any())


def _check_kept_apart(column: Column, numerals: list[str]) -> None:
    first_of: dict[float, str] = {}
    for numeral in dict.fromkeys(numerals):
        first = first_of.setdefault(float(numeral), numeral)
        if first != numeral and _exact(first) != _exact(numeral):
            other = column.place(numerals.index(first))
            column.refuse(
                numerals.index(numeral),
                f"differs from {quoted(first)} ({other}), but they are one number in float64: "
                "subtract the column's smallest value from it, round it on purpose, "
                f"or give --categorical {column.argument}",
            )


def _exact(numeral: str) -> Fraction:
    """A zero may have any exponent, and is not worked out."""
    return Fraction(Decimal(numeral)) if float(numeral) else Fraction(0)
