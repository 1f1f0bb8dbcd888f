"""From a file of any format to rows of cells."""

import io
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path

from .arff import is_arff, read_arff
from .decoding import decode
from .delimited import read_delimited
from .grid import Grid
from .limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, within
from .options import Options
from .workbook import read_workbook

ZIP_SIGNATURE = b"PK\3\4"  # a workbook is a zip archive


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name in any refusal."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    except OSError as error:
        raise OSError(f"cannot read {path}: {error.strerror}") from error


def read_grid(path: Path, options: Options, titles: Container[str] = ()) -> Grid:
    """A text whose first line is one of the `titles` is one column, whatever its cells hold."""
    data = _read_bytes(path)
    if data.startswith(ZIP_SIGNATURE):
        grid = read_workbook(data, options)
    else:
        lines, encoding = _lines(data, options)
        if is_arff(lines):
            grid = read_arff(lines, encoding)
        else:
            grid = read_delimited(lines, encoding, options.delimiter, titles)
    if not grid.rows:
        raise ValueError("it is empty")
    within(MAX_COLUMNS, max(len(cells) for _, cells in grid.rows), "columns")
    return grid


def _read_bytes(path: Path) -> bytes:
    """Read in pieces, since a pipe or a device does not tell its size."""
    data = io.BytesIO()
    with path.open("rb") as file:
        while piece := file.read(2**20):
            data.write(piece)
            within(MAX_BYTES, data.tell(), "bytes")
    return data.getvalue()


def _lines(data: bytes, options: Options) -> tuple[list[str], str]:
    """Return the lines and their encoding. Skipped lines are blank, so that the count holds."""
    text, encoding = decode(data, options.encoding)
    within(MAX_ROWS, max(text.count("\n"), text.count("\r")), "rows")
    lines = enumerate(io.StringIO(text, newline=None), 1)
    return [line if number > options.skip else "" for number, line in lines], encoding
