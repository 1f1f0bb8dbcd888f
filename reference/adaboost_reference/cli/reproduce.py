"""`adaboost-ref reproduce`: published examples beside their printed numbers."""

import argparse

from ..books import EXAMPLES
from ..books.reproduction import reproduce
from ..page.markdown import markdown
from ..page.terminal import terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    names = f"show one example in full: {', '.join(EXAMPLES)}"
    add("name", nargs="?", choices=list(EXAMPLES), metavar="NAME", help=names)
    add("--markdown", action="store_true", help="write Markdown with mathematics")


def run(args: argparse.Namespace) -> int:
    page = reproduce(args.name)
    draw = markdown if args.markdown else terminal
    print(draw(page.blocks), end="")
    return 1 if page.failed else 0
