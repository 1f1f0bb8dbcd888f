"""Weka's ARFF format, which declares its columns above its rows."""

import csv
import re
from collections.abc import Sequence

from .cells import tidy
from .grid import Grid, Row
from .limits import MAX_CELLS, within

_ATTRIBUTE = re.compile(r"""@attribute\s+(?P<title>'.*?'|".*?"|[^\s{]+)\s*(?P<type>.*)""", re.I)


def is_arff(lines: Sequence[str]) -> bool:
    first = next(filter(_has_content, lines), "")
    return bool(re.match(r"\s*@relation\s", first, re.IGNORECASE))


def read_arff(lines: Sequence[str], encoding: str) -> Grid:
    within(MAX_CELLS, sum(line.count(",") + 1 for line in lines), "cells")
    content = ((n, line.strip()) for n, line in enumerate(lines, 1) if _has_content(line))
    titles, categorical = [], set()
    for number, line in content:
        if attribute := _ATTRIBUTE.match(line):
            titles.append(tidy(attribute["title"].strip("'\"")))
            if attribute["type"].startswith("{"):
                categorical.add(titles[-1])
        elif line.lower().startswith("@data") and titles:
            rows: list[Row] = [(number, titles)]
            rows += [(n, _cells(n, row)) for n, row in content]
            return Grid(rows, f"{encoding} ARFF", ",", declared=True, categorical=categorical)
    raise ValueError("it starts as ARFF does, but has no @attribute lines with @data below them")


def _has_content(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "%")


def _cells(number: int, line: str) -> tuple[str, ...]:
    if line.startswith("{"):
        raise ValueError(f"row {number} is in ARFF's sparse form: save the table as CSV")
    mark = re.search("['\"]", line)
    quote = mark[0] if mark else "'"
    try:
        [cells] = csv.reader([line], quotechar=quote, escapechar="\\", skipinitialspace=True)
    except csv.Error as error:
        raise ValueError(f"row {number} has a huge cell") from error
    return tuple("" if cell.strip() == "?" else cell for cell in cells)  # "?" is never a category
