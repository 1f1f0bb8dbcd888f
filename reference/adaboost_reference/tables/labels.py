"""The column of labels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..data import WHOLE
from ..typedefs import Label
from .categories import read_categories
from .cells import is_sign, is_word, key
from .columns import Column
from .notation import Notation
from .numeric import holds_numbers, read_exactly, read_numbers

MAX_NUMBERED_CLASSES = 30  # a label of more numbers than this is taken for a measurement
USUAL_CLASSES = 3  # so many are no sign of a measurement, however few the rows
ESTABLISHED = 3  # beside two classes of so many rows, a class of one row is likely a slip


def read_labels(column: Column, notation: Notation) -> tuple[list[Label], list[str]]:
    """Return the labels, and a note on any that were respelt."""
    distinct = set(column.cells)
    signs = {cell: signed_one(cell) for cell in distinct if is_sign(cell)}
    if signs and not column.as_written and not any(map(is_word, distinct)):
        column = replace(column, cells=[signs.get(cell, cell) for cell in column.cells])
    if not holds_numbers(column):
        words, notes = read_categories(column)
        return list(words), notes
    numbers = read_numbers(column, notation)
    if abs(numbers).max() < WHOLE:
        return [int(v) if v.is_integer() else v for v in numbers.tolist()], []
    return [int(v) if v.denominator == 1 else float(v) for v in read_exactly(column, notation)], []


def signed_one(cell: str) -> str:
    """A bare + or − stands for +1 or −1."""
    return f"{key(cell)}1" if is_sign(cell) else cell


def check_classes(column: Column, y: list[Label]) -> None:
    """Refuse labels that look like a measurement, or like two classes and a slip."""
    counts = Counter(y)
    if len(counts) < 2:
        raise ValueError(f"the label, {column.name}, is the same in every row: try --label COLUMN")
    if column.as_written or len(counts) == 2:
        return
    hint = f"give --categorical {column.argument}"
    has_fractions = any(isinstance(label, float) for label in counts)
    many_numbers = not isinstance(y[0], str) and len(counts) > MAX_NUMBERED_CLASSES
    if has_fractions or many_numbers or len(counts) > max(USUAL_CLASSES, len(y) / 2):
        raise ValueError(
            f"the label, {column.name}, has {len(counts):,} values in {len(y):,} rows. AdaBoost "
            f"predicts classes, not quantities: choose a --label, or if these are classes {hint}"
        )
    if len(counts) == 3:
        _, (_, n_second), (third, n_third) = counts.most_common()
        if n_third == 1 and n_second >= ESTABLISHED:
            column.refuse(
                y.index(third), f"would be a third class of one row; if it is one, {hint}"
            )


def check_first_row(label: Column, features: Sequence[Column]) -> None:
    """Among categories alone, a header that is left among the rows would pass for an example."""
    first, *rows = zip(label.cells, *(column.cells for column in features), strict=True)
    others = [row for row in rows if row != first]
    if any(a == b for row in others for a, b in zip(first, row, strict=True)):
        return
    if not 2 <= len({row[0] for row in others}) <= len(others) / 2:
        return
    if first in rows:
        # A header recurs where two files were joined, and then the top one is not seen as such.
        distinct = set(others)
        all_apart = all(len(set(cells)) == len(distinct) for cells in zip(*distinct, strict=True))
        if label.title is not None or all_apart:
            return
    hint = f"if it is an example, give --categorical {label.argument}"
    label.refuse(0, f"is in a row like no other, as a second header would be; {hint}")
