"""From a text file or a workbook to rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile, islice
from pathlib import Path

from .cells import key
from .options import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, SAMPLE, Options, within
from .workbook import read_sheet

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
ENCODINGS += ["gb18030", "big5", "cp1252"]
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
    other_sheets: int = 0


def read_grid(path: Path, options: Options, titles: Container[str] = ()) -> Grid:
    """A text whose first line is one of the `titles` is one column, whatever its cells hold."""
    with path.open("rb") as file:
        data = b"".join(islice(iter(lambda: file.read(2**20), b""), MAX_BYTES // 2**20 + 1))
    within(MAX_BYTES, len(data), "bytes")
    if data.startswith(b"PK\3\4"):
        name, cells, others = read_sheet(data, options.sheet)
        form = f"xlsx, sheet {name!r}" + f" of {others + 1}" * bool(others)
        grid = Grid(_filled(enumerate(cells, 1), options.skip), form, other_sheets=others)
    else:
        grid = _text(data, options, titles)
    if not grid.rows:
        raise ValueError("it is empty")
    within(MAX_COLUMNS, max(len(cells) for _, cells in grid.rows), "columns")
    return grid


def _filled(rows: Iterable[Row], skip: int) -> list[Row]:
    return [(n, cells) for n, cells in rows if n > skip and any(map(str.strip, cells))]


def _text(data: bytes, options: Options, titles: Container[str]) -> Grid:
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
    one_column = key(next(filter(str.strip, lines), "")).strip('"') in titles
    delimiter = options.delimiter or ("\t" if one_column else _delimiter(lines))
    rows = _filled(_split(lines, delimiter, strict=True), options.skip)
    name = (DELIMITERS | SPACES).get(delimiter, repr(delimiter))
    return Grid(rows, f"{encoding} text separated by {name}", delimiter)


def _delimiter(lines: list[str]) -> str:
    """The one that cuts the most lines into the same number of cells."""
    sample = [line[: 2**19] for line in islice(filter(str.strip, lines), SAMPLE)]
    sample = sample[: max(5, 2**20 // max(map(len, sample), default=1))]
    if not re.search(r"[^,;\t]\t", "".join(sample)):  # tabs only line up what a mark separates
        sample = [re.sub(r"(?<=[,;])\t+", "", line) for line in sample]

    def fit(delimiter: str, lines: list[str] = sample) -> int:
        try:
            widths = Counter(len(cells) for _, cells in _split(lines, delimiter, strict=False))
        except ValueError:
            return 0
        return max((count for width, count in widths.items() if width > 1), default=0)

    mark, space = max(DELIMITERS, key=fit), max(reversed(SPACES), key=fit)
    if mark == "\t":  # typed by hand, tabs come doubled, or mixed with spaces
        body = [*dropwhile(lambda line: "\t" not in line, sample)]
        if fit(mark, body) < fit(" ", body) == len(body):
            return " "
    decimal_commas = mark == "," and not re.search(r"\D,|,\D", "".join(sample))
    spaced = fit(space) >= fit(mark) if decimal_commas else fit(space) > 2 * fit(mark)
    return space if spaced else mark


def _split(lines: list[str], delimiter: str, strict: bool) -> Iterator[Row]:
    if delimiter in SPACES:
        lines = [re.sub(r"^# (?=\S)", "", line) if line[:1] == "#" else line for line in lines]
        if delimiter == " ":
            lines = [" ".join(line.split()) for line in lines]
        else:
            lines, delimiter = [re.sub(r"\s{2,}", "\t", line.strip()) for line in lines], "\t"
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
