"""The arguments that say how a table is read."""

import argparse
from dataclasses import fields, replace

from ..tables import Options

DECIMALS = {"point": ".", "comma": ","}


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading the table (a COLUMN is a name or a number)")
    add = group.add_argument
    add("--label", metavar="COLUMN", help="the column to predict (default: the last)")
    add("--weights", metavar="COLUMN", help="the rows' first weights, such as 0.1 or 1/6")
    for name, summary in {
        "--ignore": "leave these columns out",
        "--keep": "use these as features though they look like row numbers or names",
        "--categorical": "take these columns' cells as categories, just as they are written",
    }.items():
        add(name, metavar="COLUMN,...", action="append", default=[], help=summary)
    add("--drop-incomplete", action="store_true", help="leave out the rows with missing values")
    add("--header", action=argparse.BooleanOptionalAction, help="the first row holds names")
    add("--sideways", action=argparse.BooleanOptionalAction, help="each example is a column")
    add("--skip", type=_count, default=0, metavar="N", help="skip the first N rows of the file")
    add("--delimiter", type=_delimiter, metavar="CHAR", help="one character, 'tab' or 'space'")
    add("--decimal", choices=DECIMALS, help="the decimal mark")
    add("--encoding", metavar="NAME", help="such as gbk or shift_jis")
    add("--sheet", metavar="NAME", help="of a workbook (default: the first that is not empty)")


def table_options(args: argparse.Namespace) -> Options:
    given = {field.name: getattr(args, field.name) for field in fields(Options)}
    return replace(Options(**given), decimal=DECIMALS.get(args.decimal))


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("give a whole number, 0 or more")
    return int(text)


def _delimiter(text: str) -> str:
    character = {"tab": "\t", "\\t": "\t", "space": " "}.get(text, text)
    if len(character) != 1 or character in '"\r\n':
        raise argparse.ArgumentTypeError("give one character, 'tab' or 'space'")
    return character
