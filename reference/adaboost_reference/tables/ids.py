"""Columns that only number or name the rows. Where that is in doubt, the user is asked."""

import re
from collections.abc import Sequence
from itertools import pairwise

from .cells import counts_up, is_number, is_quantity, is_word, key, meaning, names_rows, tidy
from .layout import Column
from .options import SAMPLE

_TWO_MEANINGS = re.compile(r"i|no|num|number|index|sample|case")  # current, nitric oxide, ...
_COORDINATE = re.compile(r"x_?\(?\d*\)?")
_SUMMARY = re.compile(r"((grand|sub)?total|sum|mean|average|[合总總小][计計和]|平?均[值数數]?):?")


def find_ids(columns: list[Column], n_features: int) -> list[Column]:
    """Which of these name the rows, in a table with `n_features` columns besides the label."""
    titled = [c for c in columns if _is_titled_id(c)]
    alone = n_features - len(titled) == 1
    ids = titled + [c for c in columns if c not in titled and _is_id(c, alone)]
    for column in ids:
        if _SUMMARY.fullmatch(key(column.cells[-1])):
            column.refuse(-1, "sums up the other rows, so it is no example: remove it")
    return ids


def row_names(ids: Sequence[Column]) -> list[str] | None:
    """The first of these columns that tells every row from the others."""
    named = ([*map(tidy, column.cells)] for column in ids)
    return next((names for names in named if len({*names} - {""}) == len(names)), None)


def _is_titled_id(column: Column) -> bool:
    if not names_rows(column.title or "") and (column.title, column.number) != ("", 1):
        return False
    cells = column.cells[:SAMPLE]
    whole = all(is_word(c) or not re.search(r"[.,]\d*[1-9]", c) for c in cells)
    if not whole or len(set(cells)) <= len(cells) / 2:
        return False
    if not _TWO_MEANINGS.fullmatch(key(column.name)):
        return True
    numbers = _whole_numbers([*filter(is_number, column.cells)])
    return _rise(numbers) or _shuffled(numbers) or _ask(column, "may be a quantity")


def _is_id(column: Column, alone: bool) -> bool:
    """Whether a column whose title does not say so names the rows."""
    n, sample = len(column.cells), column.cells[:SAMPLE]
    if n < 4:
        return False
    if sum(is_word(c) and not is_quantity(c) for c in sample) > 0.75 * len(sample):
        distinct = len({*map(key, set(column.cells))})
        if distinct > 0.9 * n and n >= 8:
            return True
        return (distinct == n or distinct > max(6, 0.7 * n)) and _ask(column, "may name the rows")
    if alone or _COORDINATE.fullmatch(key(column.name)) or not _whole_numbers(sample):
        return False
    if column.number > 1:
        numbered = (n >= 8 or meaning(sample[0]) in (0, 1)) and counts_up(column.cells)
    else:  # perhaps with rows deleted, or sorted by another column
        numbers = _whole_numbers(column.cells)
        gapped = bool(numbers) and _rise(numbers) and numbers[-1] - numbers[0] < 1.5 * n
        numbered = counts_up(column.cells) or (n >= 8 and (gapped or _shuffled(numbers)))
    return numbered and _ask(column, "looks like row numbers")


def _ask(column: Column, doubt: str) -> bool:
    name = column.argument
    raise ValueError(f"column {name} {doubt}: give --ignore {name} or --keep {name}")


def _whole_numbers(cells: Sequence[str]) -> list[float]:
    """The cells' values if they are all whole numbers, or else nothing."""
    numbers = []
    for value in map(meaning, cells):
        if isinstance(value, str) or not value.is_integer():
            return []
        numbers.append(value)
    return numbers


def _rise(numbers: list[float]) -> bool:
    return all(a < b for a, b in pairwise(numbers))


def _shuffled(numbers: list[float]) -> bool:
    return bool(numbers) and len(set(numbers)) == len(numbers) == max(numbers) - min(numbers) + 1
