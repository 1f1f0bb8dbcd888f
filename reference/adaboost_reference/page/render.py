"""Drawing blocks: `terminal(blocks)` and `markdown(blocks)` each return the page as a string."""

import re
from collections.abc import Iterable

import rich.box
import rich.cells
import rich.console
import rich.padding
import rich.table
import rich.text

from .blocks import Block, Check, Formula, Heading, Table, Text
from .numerals import SUBSCRIPTS
from .text import printable

MAX_WIDTH = 100
MAX_FOLDED = 300  # rows in a table whose cells are folded to fit, which is slow

_TO_TEX = [
    (r"\(([^()]+)\) / (?:\(([^()]+)\)|([^\s()]+))", r"\\frac{\1}{\2\3}"),
    (r"(\d*√\d+|\d+)/(\d+)", r"\\frac{\1}{\2}"),
    (r"√(\d+)", r"\\sqrt{\1}"),
    (r"(?<=\d)e\+?(−?)0*(\d+)", r" × 10^{\1\2}"),
    (f"[{SUBSCRIPTS}]+", r"_{\g<0>}"),
    (r"\b(ln|exp)\b", r"\\\1"),
    (r"\b(sign|training error) ", r"\\text{\1 }"),
    (r"\(", r"\\left("),
    (r"\)", r"\\right)"),
]
_SYMBOLS = str.maketrans(
    dict(zip(SUBSCRIPTS, "0123456789", strict=True))
    | {"α": r"\alpha ", "½": r"\tfrac{1}{2}", "×": r"\times", "≈": r"\approx", "≤": r"\le"}
    | {"∞": r"\infty", "−": "-", "…": r"\cdots"}
)


def terminal(blocks: Iterable[Block], width: int | None = None) -> str:
    """The page for standard output: as wide as its terminal, and in bold only if it has one."""
    console = rich.console.Console(width=width)
    console.width = min(console.width, MAX_WIDTH)
    last: Block | None = None
    with console.capture() as capture:
        for block in blocks:
            if last and not (isinstance(block, Formula | Check) and type(last) is type(block)):
                console.line()
            if isinstance(block, Table) and len(block.rows) > MAX_FOLDED:
                console.out(_padded(block), highlight=False)
            else:
                console.print(_drawn(block, console.width))
            last = block
    return "".join(line.rstrip(" ") + "\n" for line in capture.get().splitlines())


def markdown(blocks: Iterable[Block]) -> str:
    """The page in GitHub's Markdown, with the formulas in TeX between `$$`."""
    return "\n\n".join(map(_written, blocks)) + "\n"


def _drawn(block: Block, width: int) -> rich.console.RenderableType:
    match block:
        case Heading(text, level):
            underline = "\n" + "━─"[level - 1] * width if level < 3 else ""
            return _plain(text, "bold") + rich.text.Text(underline, "dim")
        case Text(text):
            return _plain(text)
        case Formula(text, number):
            table = rich.table.Table.grid(expand=True, padding=(0, 1))
            table.add_column(overflow="fold", ratio=1)
            table.add_column(no_wrap=True)
            table.add_row(_plain(text), _plain(number and f"({number})", "dim"))
        case Check(text, holds):
            table = rich.table.Table.grid(padding=(0, 1))
            table.add_row(
                _plain("✓" if holds else "✗", "green" if holds else "bold red"), _plain(text)
            )
        case Table(header, rows):
            table = rich.table.Table(
                box=rich.box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True
            )
            for title in header:
                table.add_column(_plain(title), overflow="fold")
            for row in rows:
                table.add_row(*map(_plain, row))
    return rich.padding.Padding(table, (0, 0, 0, 2))


def _padded(table: Table) -> str:
    """The table as `_drawn` draws it, but with each row on one line, however long."""
    columns = []
    for column in zip(table.header, *table.rows, strict=True):
        cells = {cell: _one_line(cell) for cell in set(column)}
        width = max(map(rich.cells.cell_len, cells.values()))
        cells = {cell: rich.cells.set_cell_size(text, width) for cell, text in cells.items()}
        columns.append([cells[cell] for cell in column])
    header, *rows = map("  ".join, zip(*columns, strict=True))
    return "\n".join(f"  {line}" for line in [header, "─" * rich.cells.cell_len(header), *rows])


def _written(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_escaped(text)}"
        case Text(text):
            return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", _escaped(text))  # or it starts a list
        case Formula(text, number):
            for pattern, replacement in _TO_TEX:
                text = re.sub(pattern, replacement, text)
            tag = number and rf" \qquad ({number})"
            return f"$$\n{text.translate(_SYMBOLS).replace(' _', '_')}{tag}\n$$"
        case Check(text, holds):
            return f"{'✓' if holds else '✗'} {_escaped(text)}"
        case Table(header, rows):
            lines = [header, ["---"] * len(header), *rows]
            return "\n".join(f"| {' | '.join(map(_escaped, line))} |" for line in lines)


def _one_line(text: str) -> str:
    return re.sub("[\n\u2028\u2029]", lambda match: ascii(match[0])[1:-1], printable(text))


def _plain(text: str, style: str = "") -> rich.text.Text:
    return rich.text.Text(_one_line(text), style)


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>&|~#]|(?<=www)\.", r"\\\g<0>", _one_line(text).strip(" "))
    # GitHub looks for mathematics, mentions and emoji after it has removed the backslashes.
    return re.sub(r"[$@]|:(?=\S)", r"<span>\g<0></span>", text)
