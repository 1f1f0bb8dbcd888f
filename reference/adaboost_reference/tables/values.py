"""A column's cells as numbers or as categories."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..first_core.typedefs import Vector
from .cells import is_missing, is_number, is_quantity, key, quoted, tidy
from .layout import Column

_AMBIGUOUS = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"  # 1.234 is a thousand times as much in Germany


@dataclass(frozen=True)
class Notation:
    """How a table writes its numbers."""

    decimal: str
    doubtful: str  # in a number like 1,234, these marks could mean either thing

    @property
    def grouped(self) -> str:
        group = "[ .]" if self.decimal == "," else "[ ,]"
        return rf"[-+]?[1-9]\d{{0,2}}(?:{group}\d{{3}})+(?:[{self.decimal}]\d*)?"


def notation(columns: Sequence[Column], delimiter: str | None, decimal: str | None) -> Notation:
    """Find the decimal mark from the numbers that can be read in one way only."""
    if decimal:
        return Notation(decimal, "")
    text = "\n".join(column.text for column in columns)
    if "," not in text and delimiter == ",":
        return Notation(".", "")

    def find(pattern: str) -> re.Match[str] | None:
        return re.search(rf"(?m)^(?!{_AMBIGUOUS}$){pattern}$", text)

    for mark, other in (".,", ",."):
        if other in text and find(rf"(?=.*[{other}]){Notation(mark, '').grouped}"):
            return Notation(mark, "")
    for mark, other in (".,", ",."):
        if mark in text and find(rf"[-+]?[\d ]*[{mark}]\d+(?:[eE][-+]?\d+)?"):
            return Notation(mark, other)
    # What writes 12.500 for twelve and a half would not write 950 beside it.
    padded = delimiter not in (",", None) and any(
        re.search(r"(?m)\.\d\d0$", c.text) and re.search(r"(?m)^-?[1-9]\d*$", c.text)
        for c in columns
    )
    return Notation(".", ".," if delimiter == ";" or padded else ",")


def holds_numbers(column: Column) -> bool:
    """Whether any cell is a number, in which case all must be."""
    return is_number(column.cells[0]) or any(map(is_number, set(column.cells)))


def read_numbers(column: Column, style: Notation) -> Vector:
    text = column.text
    for mark in style.doubtful:
        if mark in text and (found := re.search(rf"(?m)^(?=.*[{mark}]){_AMBIGUOUS}$", text)):
            fault = "may hold a decimal mark or thousands: give --decimal point or --decimal comma"
            column.refuse(text.count("\n", 0, found.start()), fault)
    group = "." if style.decimal == "," else ","
    if group in text or " " in text:
        text = re.sub(rf"(?m)^{style.grouped}$", lambda n: re.sub(f"[ {group}]", "", n[0]), text)
    cells = text.replace(group, "?").replace("_", "?").replace(",", ".").split("\n")
    try:
        numbers = np.array(cells, dtype=float)
    except ValueError:
        numbers = np.array([*map(_number, cells)])
    bad = ~np.isfinite(numbers)
    if bad.any():
        cell = column.cells[row := int(bad.argmax())]
        hint = f"; if the column holds categories, give --categorical {column.argument}"
        if is_number(cell):
            column.refuse(row, f"is no finite number with {style.decimal!r} as its decimal mark")
        if bad.mean() > 0.5 and not is_missing(cell) and not bad.all():
            column.refuse(int(bad.argmin()), f"is a number among words{hint}")
        column.refuse(row, "is not a number" + hint * (not is_missing(cell)))
    return numbers


def _number(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return math.nan


def read_categories(column: Column, literal: bool) -> tuple[list[str], list[str]]:
    """Return each cell in its commonest spelling, and notes on the others.

    A `literal` column is taken as it is written, whatever it looks like.
    """
    counts = Counter(column.cells)
    hint = f"; if it is a category, give --categorical {column.argument}"
    forms: set[str] = set()
    signs = any("+" in key(cell) for cell in counts)  # or else a dash stands for a gap
    for cell in counts:
        missing = is_missing(cell) or (not signs and not key(cell).strip("-"))
        if not cell.strip() or (missing and not literal):
            column.refuse(column.cells.index(cell), f"marks a missing value{hint}")
    if literal:
        return [*map(tidy, column.cells)], []
    spelling: dict[str, str] = {}
    for cell, _ in counts.most_common():
        if key(cell) not in spelling and is_quantity(cell):
            if (form := re.sub(r"[-+]?[\d.,]*\d", "0", key(cell))) in forms:
                column.refuse(column.cells.index(cell), f"should be a plain number{hint}")
            forms.add(form)
        spelling.setdefault(key(cell), tidy(cell))
    others = [cell for cell in counts if tidy(cell) != spelling[key(cell)]]
    if others and sorted(spelling) != sorted(spelling, key=spelling.__getitem__):
        spelling = {k: word.lower() for k, word in spelling.items()}  # order picks the + class
    spelt = {cell: spelling[key(cell)] for cell in counts}
    merged = ", ".join(f"{quoted(tidy(cell))} as {quoted(spelt[cell])}" for cell in others[:5])
    notes = [f"In {column.name}, read {merged}{', …' * (len(others) > 5)}."] * bool(others)
    return [spelt[cell] for cell in column.cells], notes
