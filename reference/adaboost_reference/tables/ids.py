"""Columns that only number or name the rows. Where that is in doubt, the user is asked."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NoReturn

from .cells import counts_up, is_number, is_quantity, is_word, key, meaning, names_rows, tidy
from .columns import Column
from .limits import SAMPLE

_TWO_MEANINGS = re.compile(r"i|no|num|number|index|sample|case")  # current, nitric oxide, ...
_COORDINATE = re.compile(r"x_?\(?\d*\)?")
_SUMMARY = re.compile(r"((grand|sub)?total|sum|mean|average|[合总總小][计計和]|平?均[值数數]?):?")

ROWS_TO_SUSPECT = 4  # in fewer rows, most features differ in every row, as names do
ROWS_TO_BE_SURE = 8  # in so many, a feature seldom counts up or has another word in each row
MOSTLY_WORDS = 0.75  # of the cells; a few names may look like numbers
SURELY_NAMES = 0.9  # different words for each row: only namesakes repeat
PERHAPS_NAMES = 0.7  # different words for each row: too many to learn from
USUAL_CATEGORIES = 6  # so many different words are no sign of names, however few the rows
THINNED_OUT = 1.5  # row numbers span so many times the rows once a third of those are deleted


def find_ids(columns: list[Column], n_features: int) -> list[Column]:
    """Which of these name the rows, in a table with `n_features` columns besides the label."""
    ids = [column for column in columns if _is_titled_id(column)]
    only_feature = n_features - len(ids) == 1
    for column in columns:
        if column in ids or len(column.cells) < ROWS_TO_SUSPECT:
            continue
        if _holds_names(column):
            ids.append(column)
        elif not only_feature and _looks_numbered(column):
            _ask(column, "looks like row numbers")
    for column in ids:
        if _SUMMARY.fullmatch(key(column.cells[-1])):
            column.refuse(-1, "sums up the other rows, so it is no example: remove it")
    return ids


def names_of_rows(ids: Sequence[Column], rows: Sequence[int], n_rows: int) -> list[str] | None:
    """What to call the rows at these indices: their cells in the first id that tells them apart.

    Without one, they keep their numbers from before any were left out.
    """
    for column in ids:
        names = [tidy(column.cells[i]) for i in rows]
        if all(names) and len(set(names)) == len(names):
            return names
    return [str(i + 1) for i in rows] if len(rows) < n_rows else None


def _is_titled_id(column: Column) -> bool:
    empty_corner = column.title == "" and column.number == 1
    if not (empty_corner or names_rows(column.title or "")):
        return False
    sample = column.cells[:SAMPLE]
    has_fractions = any(not is_word(cell) and re.search(r"[.,]\d*[1-9]", cell) for cell in sample)
    if has_fractions or len(set(sample)) <= len(sample) / 2:
        return False
    if _TWO_MEANINGS.fullmatch(key(column.name)):
        numbers = _whole_numbers([cell for cell in column.cells if is_number(cell)])
        if not (_rise(numbers) or _are_shuffled(numbers)):
            _ask(column, "may be a quantity")
    return True


def _holds_names(column: Column) -> bool:
    n, sample = len(column.cells), column.cells[:SAMPLE]
    words = [cell for cell in sample if is_word(cell) and not is_quantity(cell)]
    if len(words) <= MOSTLY_WORDS * len(sample):
        return False
    distinct = len({key(cell) for cell in set(column.cells)})
    if distinct > SURELY_NAMES * n and n >= ROWS_TO_BE_SURE:
        return True
    if distinct == n or distinct > max(USUAL_CATEGORIES, PERHAPS_NAMES * n):
        _ask(column, "may name the rows")
    return False


def _looks_numbered(column: Column) -> bool:
    if _COORDINATE.fullmatch(key(column.name)) or not _whole_numbers(column.cells[:SAMPLE]):
        return False
    is_long = len(column.cells) >= ROWS_TO_BE_SURE
    if counts_up(column.cells):
        return column.number == 1 or is_long or meaning(column.cells[0]) in (0, 1)
    if column.number > 1 or not is_long:
        return False
    numbers = _whole_numbers(column.cells)  # with rows deleted, or sorted by another column
    return _are_thinned_out(numbers) or _are_shuffled(numbers)


def _ask(column: Column, doubt: str) -> NoReturn:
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


def _are_thinned_out(numbers: list[float]) -> bool:
    if not numbers or not _rise(numbers):
        return False
    return numbers[-1] - numbers[0] < THINNED_OUT * len(numbers)


def _are_shuffled(numbers: list[float]) -> bool:
    return bool(numbers) and len(set(numbers)) == len(numbers) == max(numbers) - min(numbers) + 1
