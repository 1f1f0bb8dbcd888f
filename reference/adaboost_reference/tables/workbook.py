"""The cells of an xlsx sheet, as text."""

import io
import re
import zlib
from functools import reduce
from zipfile import BadZipFile, ZipFile

from .options import MAX_BYTES, MAX_CELLS, MAX_ROWS, within


def read_sheet(data: bytes, wanted: str | None) -> tuple[str, list[list[str]], int]:
    """The wanted sheet, or the first that shows anything: its name, rows, and how many others."""
    try:
        from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum
    except ImportError as error:
        raise ValueError('reading xlsx needs an extra: pip install ".[xlsx]"') from error
    try:
        _check_size(ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if wanted and wanted not in book.sheet_names:
            raise ValueError(f"it has no sheet {wanted!r}, only {book.sheet_names}")
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        for name in [wanted] if wanted else visible:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            if rows := sheet.to_python(skip_empty_area=False):
                return name, [[*map(_as_text, row)] for row in rows], len({*visible} - {name})
    except (CalamineError, BadZipFile, zlib.error, KeyError, RuntimeError, EOFError) as error:
        raise ValueError("it is damaged, or is not xlsx: save it as CSV") from error
    raise ValueError("it is empty")


def _as_text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _check_size(archive: ZipFile) -> None:
    """A tiny workbook can unpack hugely, name one far cell, or repeat one long string."""
    archive.getinfo("xl/workbook.xml")
    within(MAX_BYTES, sum(part.file_size for part in archive.infolist()), "bytes unpacked")
    parts = [archive.open(part).read(part.file_size + 1) for part in archive.infolist()]
    strings = [len(s) for part in parts if b"<sst" in part[:999] for s in part.split(b"</si>")]
    for sheet in (part for part in parts if b"sheetData" in part):
        columns = set(re.findall(rb"""r=["']([A-Za-z]{1,9})\d""", sheet))
        width = max((reduce(lambda n, c: 26 * n + c % 32, name, 0) for name in columns), default=0)
        rows = set(re.findall(rb"""r=["'][A-Za-z]*(\d{1,12})""", sheet))
        height = max(map(int, rows), default=0)
        within(MAX_ROWS, height, "rows")
        within(MAX_CELLS, width * height, "cells from A1 to its last cell")
        used = map(int, re.findall(rb't="s"[^<>]{0,99}>\s*<v>(\d{1,9})', sheet))
        within(MAX_BYTES, sum(strings[i] for i in used if i < len(strings)), "bytes of text")
