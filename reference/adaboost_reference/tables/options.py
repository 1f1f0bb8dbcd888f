"""What a user can say about a table where the table itself does not tell, and the limits."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

MAX_BYTES, MAX_CELLS, MAX_ROWS, MAX_COLUMNS = 256 * 2**20, 25_000_000, 2_000_000, 20_000
DECIMALS = {"point": ".", "comma": ","}
SAMPLE = 200  # rows that the layout is judged by


@dataclass(frozen=True)
class Options:
    """Each field is the command-line option of its name. None leaves it to the table."""

    label: str | None = None
    ignore: Sequence[str] = ()
    keep: Sequence[str] = ()
    categorical: Sequence[str] = ()
    header: bool | None = None
    sideways: bool | None = None
    skip: int = 0
    delimiter: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(
        "reading the table (a COLUMN is a name or a number)"
    ).add_argument
    add("--label", metavar="COLUMN", help="the column to predict (default: the last)")
    for name, summary in {
        "--ignore": "leave these columns out",
        "--keep": "use these as features though they look like row numbers or names",
        "--categorical": "take these columns' cells as categories, just as they are written",
    }.items():
        add(name, metavar="COLUMN,...", action="append", default=[], help=summary)
    add("--header", action=argparse.BooleanOptionalAction, help="the first row holds names")
    add("--sideways", action=argparse.BooleanOptionalAction, help="each example is a column")
    add("--skip", type=int, default=0, metavar="N", help="skip the first N rows of the file")
    add("--delimiter", type=_delimiter, metavar="CHAR", help="one character, 'tab' or 'space'")
    add("--decimal", choices=DECIMALS, help="the decimal mark")
    add("--encoding", metavar="NAME", help="such as gbk or shift_jis")
    add("--sheet", metavar="NAME", help="of a workbook (default: the first that is not empty)")


def table_options(args: argparse.Namespace) -> Options:
    given = {field.name: getattr(args, field.name) for field in fields(Options)}
    return replace(Options(**given), decimal=DECIMALS.get(args.decimal))


def _delimiter(text: str) -> str:
    character = {"tab": "\t", "\\t": "\t", "space": " "}.get(text, text)
    if len(character) != 1 or character in '"\r\n':
        raise argparse.ArgumentTypeError("give one character, 'tab' or 'space'")
    return character


def within(limit: int, size: int, what: str) -> None:
    if size > limit:
        raise ValueError(f"it has more than {limit:,} {what}, which is the limit")
