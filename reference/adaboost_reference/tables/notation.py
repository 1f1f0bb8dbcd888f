"""How a table writes its numbers: with decimal points or commas, and with thousands grouped."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from .columns import Column
from .grid import Grid

OTHER_MARK = {".": ",", ",": "."}
_AMBIGUOUS = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"  # 1.234 is a thousand times as much in Germany


@dataclass(frozen=True)
class Notation:
    """Its methods take a text with a cell on each line."""

    decimal: str
    doubtful: str = ""  # in a number like 1,234, these marks could mean either thing

    def first_ambiguous(self, text: str) -> int | None:
        """The index of the first line that could be either of two numbers."""
        marks = "".join(mark for mark in self.doubtful if mark in text)
        if marks and (found := re.search(rf"(?m)^(?=.*[{marks}]){_AMBIGUOUS}$", text)):
            return text.count("\n", 0, found.start())
        return None

    def in_python(self, text: str) -> str:
        """Write each number as `float` reads it, and spoil what only `float` would take for one."""
        group = OTHER_MARK[self.decimal]
        if group in text or " " in text:
            grouped = rf"(?m)^{_grouped(self.decimal)}$"
            text = re.sub(grouped, lambda n: n[0].replace(" ", "").replace(group, ""), text)
        return text.replace(group, "?").replace("_", "?").replace(",", ".")


def find_notation(columns: Sequence[Column], grid: Grid, decimal: str | None) -> Notation:
    """Unless it is given, find the decimal mark from the numbers that read in one way only."""
    delimiter = grid.delimiter
    if grid.declared:
        return Notation(".")
    if decimal:
        return Notation(decimal)
    if delimiter == "," and not any("," in column.text for column in columns):
        return Notation(".")

    def holds(mark: str, number: str) -> bool:
        """Whether a cell with this mark in it matches the pattern, and is not ambiguous."""
        pattern = re.compile(rf"(?m)^(?=.*[{mark}])(?!{_AMBIGUOUS}$){number}$")
        return any(mark in column.text and pattern.search(column.text) for column in columns)

    for mark, other in OTHER_MARK.items():
        if holds(other, _grouped(mark)):
            return Notation(mark)
    for mark, other in OTHER_MARK.items():
        if holds(mark, rf"[-+]?[\d ]*[{mark}]\d+(?:[eE][-+]?\d+)?"):
            return Notation(mark, doubtful=other)
    if delimiter == ";" or (delimiter not in (",", None) and any(map(_is_padded, columns))):
        return Notation(".", doubtful=".,")
    return Notation(".", doubtful=",")


def _grouped(decimal: str) -> str:
    """A pattern for numbers like 1,234,567.8."""
    return rf"[-+]?[1-9]\d{{0,2}}(?:[ {OTHER_MARK[decimal]}]\d{{3}})+(?:[{decimal}]\d*)?"


def _is_padded(column: Column) -> bool:
    """What writes 12.500 for twelve and a half would not write 950 beside it."""
    text = column.text
    return bool(re.search(r"(?m)\.\d\d0$", text) and re.search(r"(?m)^-?[1-9]\d*$", text))
