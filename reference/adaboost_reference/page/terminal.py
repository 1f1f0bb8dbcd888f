"""A page for standard output: as wide as its terminal, and in bold only if it has one."""

import re
from collections.abc import Iterable
from typing import Literal

import rich.box
import rich.console
import rich.padding
import rich.table
import rich.text
from rich.cells import cell_len

from .blocks import Block, Check, Formula, Grid, Heading, Prose, Text
from .notation import INLINE, links
from .text import one_line

MAX_WIDTH = 100  # longer lines are hard to read
MAX_FOLDED_CELLS = 1000  # rich takes about a tenth of a second to fold so many
MIN_FOLDED_WIDTH = 6  # of a column with its gap; any narrower, and numbers cannot be read
INDENT = "  "
_GLUE = "\N{BRAILLE PATTERN BLANK}"  # as wide as a space, but no place to break a line


def terminal(blocks: Iterable[Block], width: int | None = None, styled: bool = True) -> str:
    """Unless `styled`, the page has no escape codes even on a terminal."""
    colors: Literal["auto"] | None = "auto" if styled else None
    console = rich.console.Console(width=width, color_system=colors, force_jupyter=False)
    console.width = min(console.width, MAX_WIDTH)
    lines: list[str] = []
    last: Block | None = None
    for block in blocks:
        continues_a_list = isinstance(block, Formula | Check) and type(last) is type(block)
        if last and not continues_a_list:
            lines.append("")
        lines += _lines(block, console)
        last = block
    return "".join(line.rstrip(" ") + "\n" for line in lines)


def _lines(block: Block, console: rich.console.Console) -> list[str]:
    match block:
        case Heading(text, level):
            lines = _drawn(_plain(text, "bold"), console)
            if level < 3:
                rule = "━" if level == 1 else "─"
                lines += _drawn(_plain(rule * console.width, "dim"), console)
            return lines
        case Text(text):
            return _drawn(_plain(text), console)
        case Prose(text):
            text = re.sub(r"\[(.+?)\]\(.+?\)", r"\1", text)  # a link leaves its words
            text = INLINE.sub(lambda formula: formula[1].replace(" ", _GLUE), text)
            return [line.replace(_GLUE, " ") for line in _drawn(rich.text.Text(text), console)]
        case Formula():
            return _formula(block, console)
        case Check(text, holds):
            table = rich.table.Table.grid(padding=(0, 1))
            mark = _plain("✓", "green") if holds else _plain("✗", "bold red")
            table.add_row(mark, _plain(text))
            return _indented(table, console)
        case Grid():
            return _grid(block, console)


def _formula(formula: Formula, console: rich.console.Console) -> list[str]:
    """On one line if it fits, or else with its relations one below the other."""
    tag = f"({formula.number})" if formula.number else ""
    room = console.width - len(INDENT) - len(tag) - 2  # the gap, and the empty tag's cell
    first, *rest = links(formula.text)
    lines = [formula.text]
    if cell_len(formula.text) > room and rest:
        lines = [first, *(INDENT + link for link in rest)]
        if cell_len(first) + 1 + max(map(cell_len, rest)) <= room:
            hang = " " * (cell_len(first) + rest[0].index(" ") - 1)  # = goes under that of :=
            lines = [f"{first} {rest[0]}", *(f"{hang} {link}" for link in rest[1:])]
    table = rich.table.Table.grid(expand=True, padding=(0, 1))
    table.add_column(overflow="fold", ratio=1)
    table.add_column(no_wrap=True)
    table.add_row(rich.text.Text("\n").join(map(_plain, lines)), _plain(tag, "dim"))
    return _indented(table, console)


def _grid(grid: Grid, console: rich.console.Console) -> list[str]:
    """Cells are folded to fit the page, unless that would be slow or make them unreadable."""
    lines = _unfolded(grid)
    fits = cell_len(lines[0]) <= console.width
    n_columns = len(grid.header)
    too_large = n_columns * len(grid.rows) > MAX_FOLDED_CELLS
    too_crowded = n_columns * MIN_FOLDED_WIDTH > console.width
    if fits or too_large or too_crowded:
        return lines
    table = rich.table.Table(
        box=rich.box.SIMPLE_HEAD,
        header_style="",
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )
    for title in grid.header:
        table.add_column(_plain(title), overflow="fold")
    for row in grid.rows:
        table.add_row(*map(_plain, row))
    return _indented(table, console)


def _unfolded(grid: Grid) -> list[str]:
    """Each row on one line, however long."""
    columns = []
    for column in zip(grid.header, *grid.rows, strict=True):
        shown = {cell: one_line(cell) for cell in set(column)}
        width = max(map(cell_len, shown.values()))
        padded = {cell: text + " " * (width - cell_len(text)) for cell, text in shown.items()}
        columns.append([padded[cell] for cell in column])
    header, *rows = map("  ".join, zip(*columns, strict=True))
    return [INDENT + line for line in [header, "─" * cell_len(header), *rows]]


def _plain(text: str, style: str = "") -> rich.text.Text:
    return rich.text.Text(one_line(text), style)


def _indented(table: rich.table.Table, console: rich.console.Console) -> list[str]:
    return _drawn(rich.padding.Padding(table, (0, 0, 0, len(INDENT))), console)


def _drawn(part: rich.console.RenderableType, console: rich.console.Console) -> list[str]:
    with console.capture() as capture:
        console.print(part)
    return capture.get().splitlines()
