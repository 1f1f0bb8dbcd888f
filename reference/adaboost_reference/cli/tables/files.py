"""From a text file or a workbook to rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from .options import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, SAMPLE, Options, within
from .workbook import read_sheet

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "cp1252"]
DELIMITERS = {  # where two fit equally well, the first wins
    "\t": "tabs",
    ";": "semicolons",
    "|": "bars",
    ",": "commas",
    "；": "full-width semicolons",
    "，": "full-width commas",
}
SPACES = {"  ": "runs of spaces", " ": "spaces"}
MARKDOWN_RULE = re.compile(r"(```.*|[|: +]*---[-|: +]*)\n?")

Row = tuple[int, list[str]]  # its number, as an editor or a spreadsheet shows it, and its cells


@dataclass(frozen=True)
class Grid:
    rows: list[Row]  # none is empty
    form: str  # how the file was read
    delimiter: str | None = None


def read_grid(path: Path, options: Options) -> Grid:
    with path.open("rb") as file:
        data = b"".join(islice(iter(lambda: file.read(2**20), b""), MAX_BYTES // 2**20 + 1))
    within(MAX_BYTES, len(data), "bytes")
    if data.startswith(b"PK\3\4"):
        name, cells = read_sheet(data, options.sheet)
        grid = Grid(_filled(enumerate(cells, 1), options.skip), f"xlsx, sheet {name!r}")
    else:
        grid = _text(data, options)
    if not grid.rows:
        raise ValueError("it is empty")
    within(MAX_COLUMNS, max(len(cells) for _, cells in grid.rows), "columns")
    return grid


def _filled(rows: Iterable[Row], skip: int) -> list[Row]:
    return [(n, cells) for n, cells in rows if n > skip and any(map(str.strip, cells))]


def _text(data: bytes, options: Options) -> Grid:
    import chardet

    encoding = (
        options.encoding
        or chardet.detect(data, include_encodings=ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    )
    if encoding is None:
        raise ValueError("it is neither text nor xlsx: save it as CSV, or give its --encoding")
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"it cannot be read as {encoding}: give its --encoding") from error
    if "\0" in text:
        raise ValueError(f"it holds NUL characters when read as {encoding}: give its --encoding")
    within(MAX_ROWS, max(text.count("\n"), text.count("\r")), "rows")
    lines = [
        "" if n < options.skip or MARKDOWN_RULE.fullmatch(line) else line
        for n, line in enumerate(io.StringIO(text, newline=None))
    ]
    delimiter = options.delimiter or _delimiter(lines)
    rows = _filled(_split(lines, delimiter, strict=True), options.skip)
    name = (DELIMITERS | SPACES).get(delimiter, repr(delimiter))
    return Grid(rows, f"{encoding} text separated by {name}", delimiter)


def _delimiter(lines: list[str]) -> str:
    """The one that cuts the most lines into the same number of cells."""
    sample = [line[: 2**19] for line in islice(filter(str.strip, lines), SAMPLE)]
    sample = sample[: max(5, 2**20 // max(map(len, sample), default=1))]

    def fit(delimiter: str) -> int:
        try:
            widths = Counter(len(cells) for _, cells in _split(sample, delimiter, strict=False))
        except ValueError:
            return 0
        return max((count for width, count in widths.items() if width > 1), default=0)

    mark, space = max(DELIMITERS, key=fit), max(reversed(SPACES), key=fit)
    decimal_commas = mark == "," and not re.search(r"\D,|,\D", "".join(sample))
    spaced = fit(space) >= fit(mark) if decimal_commas else fit(space) > 2 * fit(mark)
    return space if spaced else mark


def _split(lines: list[str], delimiter: str, strict: bool) -> Iterator[Row]:
    if delimiter in SPACES:
        gap, delimiter = (r"\s{2,}|[^\S ]", " ") if delimiter == " " else (r"\s{2,}", "\t")
        lines = [re.sub(gap, delimiter, line.strip()) for line in lines]
    elif delimiter in "，；":  # typed by hand, these come mixed with the plain ones
        wide, delimiter = delimiter, "," if delimiter == "，" else ";"
        lines = [line.replace(wide, delimiter) for line in lines]
    within(MAX_CELLS, sum(line.count(delimiter) + 1 for line in lines), "cells")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"row {number} has a stray quotation mark or a huge cell") from error
