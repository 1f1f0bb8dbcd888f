"""The cells of an xlsx sheet."""

import io
import re
import zlib
from datetime import timedelta
from zipfile import BadZipFile, ZipFile

from .cells import NumberCell
from .grid import Grid, filled_rows
from .limits import MAX_BYTES, MAX_CELLS, MAX_ROWS, within
from .options import Options


def read_workbook(data: bytes, options: Options) -> Grid:
    """The sheet that was asked for, or else the first that shows anything."""
    try:
        from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum
    except ImportError as error:
        raise ValueError('reading xlsx needs an extra: pip install ".[xlsx]"') from error
    try:
        _check_size(ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if options.sheet and options.sheet not in book.sheet_names:
            raise ValueError(f"it has no sheet {options.sheet!r}, only {book.sheet_names}")
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        for name in [options.sheet] if options.sheet else visible:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            if values := sheet.to_python(skip_empty_area=False):
                rows = ([_cell(value) for value in row] for row in values)
                n_sheets = len({*visible, name})
                form = f"xlsx, sheet {name!r}"
                if n_sheets > 1:
                    form += f" of {n_sheets}"
                filled = filled_rows(enumerate(rows, 1), options.skip)
                return Grid(filled, form, typed=True, has_other_sheets=n_sheets > 1)
    except (CalamineError, BadZipFile, zlib.error, KeyError, RuntimeError, EOFError) as error:
        raise ValueError("it is damaged, or is not xlsx: save it as CSV") from error
    raise ValueError("it is empty")


def _cell(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return NumberCell(repr(value).removesuffix(".0"))
    if isinstance(value, timedelta):  # as the sheet shows it: "1 day, 2:00:00" would be a word
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)


def _check_size(archive: ZipFile) -> None:
    """A tiny workbook can unpack hugely, name one far cell, or repeat one long string."""
    archive.getinfo("xl/workbook.xml")
    within(MAX_BYTES, sum(part.file_size for part in archive.infolist()), "bytes unpacked")
    parts = [archive.open(part).read(part.file_size + 1) for part in archive.infolist()]
    lengths = []  # of the strings that the sheets share
    for part in parts:
        if b"<sst" in part[:999]:
            lengths += [len(string) for string in part.split(b"</si>")]
    for part in parts:
        if b"sheetData" in part:
            _check_sheet(part, lengths)


def _check_sheet(sheet: bytes, lengths: list[int]) -> None:
    letters = set(re.findall(rb"""r=["']([A-Za-z]{1,9})\d""", sheet))
    digits = set(re.findall(rb"""r=["'][A-Za-z]*(\d{1,12})""", sheet))
    width = max(map(_column_number, letters), default=0)
    height = max(map(int, digits), default=0)
    within(MAX_ROWS, height, "rows")
    within(MAX_CELLS, width * height, "cells from A1 to its last cell")
    used = map(int, re.findall(rb't="s"[^<>]{0,99}>\s*<v>(\d{1,9})', sheet))
    within(MAX_BYTES, sum(lengths[i] for i in used if i < len(lengths)), "bytes of text")


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number
