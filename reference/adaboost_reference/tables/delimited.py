"""Text whose cells are separated by commas, tabs, semicolons, bars or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import dropwhile, islice

from .cells import key
from .grid import Grid, Row, filled_rows
from .limits import MAX_CELLS, SAMPLE, within

MARKS = {  # where two fit equally well, the first wins
    "\t": "tabs",
    ";": "semicolons",
    "|": "bars",
    ",": "commas",
    "；": "full-width semicolons",
    "，": "full-width commas",
}
SPACES = {" ": "spaces", "  ": "runs of spaces"}
FULL_WIDTH = {"，": ",", "；": ";"}
MARKDOWN_RULE = re.compile(r"(```.*|[|: +]*---[-|: +]*)\n?")

# Each delimiter is tried on the sample, so a sample of long lines is cut down, but not to nothing.
SAMPLE_CHARACTERS = 2**20
FEWEST_SAMPLE_LINES = 5


def read_delimited(
    lines: list[str], encoding: str, delimiter: str | None, titles: Container[str]
) -> Grid:
    lines = ["" if MARKDOWN_RULE.fullmatch(line) else line for line in lines]
    if delimiter is None:
        first = next(filter(str.strip, lines), "")
        one_column = key(first).strip('"') in titles
        delimiter = "\t" if one_column else _find_delimiter(_sample(lines))
    rows = filled_rows(_split(lines, delimiter, strict=True), skip=0)
    name = (MARKS | SPACES).get(delimiter, repr(delimiter))
    return Grid(rows, f"{encoding} text separated by {name}", delimiter)


def _sample(lines: list[str]) -> list[str]:
    sample = [line[: SAMPLE_CHARACTERS // 2] for line in islice(filter(str.strip, lines), SAMPLE)]
    longest = max(map(len, sample), default=1)
    sample = sample[: max(FEWEST_SAMPLE_LINES, SAMPLE_CHARACTERS // longest)]
    if re.search(r"[^,;\t]\t", "".join(sample)):
        return sample
    # Any tabs only line up what a comma or a semicolon separates.
    return [re.sub(r"(?<=[,;])\t+", "", line) for line in sample]


def _find_delimiter(sample: list[str]) -> str:
    """The one that cuts the most lines into the same number of cells."""
    fits = {delimiter: _even_lines(sample, delimiter) for delimiter in MARKS | SPACES}
    mark = max(MARKS, key=fits.__getitem__)
    space = max(SPACES, key=fits.__getitem__)
    if mark == "\t":  # typed by hand, tabs come doubled, or mixed with spaces
        body = list(dropwhile(lambda line: "\t" not in line, sample))
        if _even_lines(body, "\t") < _even_lines(body, " ") == len(body):
            return " "
    only_between_digits = mark == "," and not re.search(r"\D,|,\D", "".join(sample))
    if only_between_digits:  # they may be decimal commas
        return space if fits[space] >= fits[mark] else mark
    return space if fits[space] > 2 * fits[mark] else mark  # cells often hold spaces


def _even_lines(lines: list[str], delimiter: str) -> int:
    """The most lines that it cuts into one number of cells."""
    try:
        widths = Counter(len(cells) for _, cells in _split(lines, delimiter, strict=False))
    except ValueError:
        return 0
    return max((count for width, count in widths.items() if width > 1), default=0)


def _split(lines: list[str], delimiter: str, strict: bool) -> Iterator[Row]:
    lines, delimiter = _with_plain_delimiter(lines, delimiter)
    within(MAX_CELLS, sum(line.count(delimiter) + 1 for line in lines), "cells")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"row {number} has a stray quotation mark or a huge cell") from error


def _with_plain_delimiter(lines: list[str], delimiter: str) -> tuple[list[str], str]:
    """Rewrite the lines so that one character separates the cells, and say which."""
    if delimiter in FULL_WIDTH:  # typed by hand, these come mixed with the plain ones
        narrow = FULL_WIDTH[delimiter]
        return [line.replace(delimiter, narrow) for line in lines], narrow
    if delimiter not in SPACES:
        return lines, delimiter
    lines = [re.sub(r"^# (?=\S)", "", line) for line in lines]  # numpy's mark before a header
    if delimiter == " ":
        return [" ".join(line.split()) for line in lines], " "
    return [re.sub(r"\s{2,}", "\t", line.strip()) for line in lines], "\t"
