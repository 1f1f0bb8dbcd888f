"""Reading one number, label, list or table, in each way that other languages write it.

R's jsonlite puts a single value in a list, writes NULL as {} and a data frame as a list of
objects. MATLAB writes a list of one as the value alone, and nothing as []. Go writes an empty
list as null. MATLAB and JavaScript write infinity and NaN as null. numpy has column vectors.
"""

import dataclasses
import math
import sys
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from enum import Enum
from itertools import chain
from numbers import Rational
from typing import SupportsFloat, TypeVar

import numpy as np

from .fields import Numbers, Refusal, Value
from .numerals import Numeral, from_string, numeral

T = TypeVar("T")

_NUMBERS = frozenset({float, Numeral})
_VALUES = _NUMBERS | {bool, int, str}
_JSON = _VALUES | {list, dict, type(None)}


def plain(value: object) -> object:
    """A Python value as JSON would hold it, at its outermost level. A masked cell is None."""
    if type(value) in _JSON:
        return value
    if hasattr(value, "toarray"):  # a sparse matrix
        value = value.toarray()
    if hasattr(value, "__array__"):
        array = np.asanyarray(value)
        return (array.astype(float) if array.dtype.kind == "f" else array).tolist()
    if isinstance(value, Enum):
        return plain(value.value)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Rational) and value.denominator == 1:
        return int(value.numerator)
    if isinstance(value, Rational | Decimal):
        return numeral(float(value), str(value))
    if isinstance(value, SupportsFloat):
        return float(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes):
        return list(value)
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    raise Refusal(f"a {type(value).__name__} cannot be written as JSON")


def unboxed(value: object) -> object:
    """The value itself, from within the list of one that R writes, or a 1 × 1 matrix."""
    value = plain(value)
    while isinstance(value, list) and len(value) == 1:
        value = plain(value[0])
    return value


def is_absent(value: object) -> bool:
    return unboxed(value) in (None, {}, [])


def described(value: object) -> str:
    if isinstance(value, list):
        return f"a list of {len(value):,}"
    if isinstance(value, dict):
        return "an object"
    return "null" if value is None else repr(value)[:80]


def number(value: object) -> float:
    value = unboxed(value)
    if value is None:
        return math.nan
    if isinstance(value, float):
        return value
    if isinstance(value, int) and not isinstance(value, bool):
        return value if abs(value) <= sys.float_info.max else float(Decimal(value))  # infinite
    found = from_string(value) if isinstance(value, str) else None
    if found is None:
        raise Refusal(f'expected a number, such as 0.3 or "3/10", got {described(value)}')
    return found


def whole_number(value: object, least: int = 0) -> int:
    value = unboxed(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, int) or isinstance(value, bool) or value < least:
        raise Refusal(f"expected a whole number >= {least}, got {described(value)}")
    return value


def string(value: object) -> str:
    value = unboxed(value)
    if not isinstance(value, str):
        raise Refusal(f"expected a string, got {described(value)}")
    return value


def cell(value: object) -> Value:
    value = unboxed(value)
    if value is None:
        raise Refusal("a value is missing here (null, or a masked cell)")
    if not isinstance(value, Value):
        raise Refusal(f"expected a number or a string, got {described(value)}")
    return value


def answer(value: object) -> Value:
    """A classifier that answers null is judged, as one that answers NaN is."""
    return math.nan if unboxed(value) is None else cell(value)


def each(items: Sequence[object], read: Callable[[object], T]) -> list[T]:
    found: list[T] = []
    try:
        for item in items:
            found.append(read(item))
    except Refusal as refusal:
        raise refusal.under(f"[{len(found)}]") from None
    return found


def vector(value: object, read: Callable[[object], T], ready: frozenset[type]) -> list[T]:
    """A list, a matrix of one row or one column, or a lone value.

    Items whose types are all `ready` need no reading, which spares a call for each.
    """
    items = unboxed(value)
    if not isinstance(items, list):
        return [read(items)]
    return items if ready.issuperset(map(type, items)) else each(items, read)


def cells(value: object) -> list[Value]:
    return vector(value, cell, _VALUES)


def answers(value: object) -> list[Value]:
    return vector(value, answer, _VALUES)


def numbers(value: object) -> list[float]:
    return vector(value, number, _NUMBERS)


def indices(value: object) -> list[int]:
    return vector(value, whole_number, frozenset())


def numbers_by_row(value: object) -> Numbers:
    """For each row one number, or a list with one for each class."""
    rows = unboxed(value)
    if isinstance(rows, list) and rows and isinstance(unboxed(rows[0]), list):
        return each(rows, numbers)
    return numbers(rows)


def table(value: object) -> list[list[Value]]:
    """A list of rows, a flat list for one column, or a data frame: an object for each row."""
    rows = plain(value)
    if not isinstance(rows, list) or not rows:
        raise Refusal(f"expected a list of rows, such as [[1, 2], [3, 4]], got {described(rows)}")
    if set(map(type, rows)) == {list} and _VALUES.issuperset(map(type, chain.from_iterable(rows))):
        return rows
    if isinstance(rows[0], dict):
        names = [name for name in rows[0] if name != "_row"]  # where jsonlite puts a row's name
        return each(rows, lambda row: _named_cells(row, names))
    return each(rows, cells)


def _named_cells(row: object, names: list[str]) -> list[Value]:
    if not isinstance(row, dict) or row.keys() - {"_row"} != set(names):
        raise Refusal(f"expected an object with the keys of row 0, {names}: is a value missing?")
    return cells([row[name] for name in names])
