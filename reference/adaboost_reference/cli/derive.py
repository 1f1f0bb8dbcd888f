"""`adaboost-ref derive`: show the derivation and check each step."""

import argparse
from pathlib import Path

from adaboost_derivations.document import derivation, explained
from adaboost_derivations.proof import Failure

from ..outputs import check_outputs, write_file
from ..page.blocks import Block
from ..page.markdown import markdown
from ..page.terminal import terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "step",
        nargs="?",
        type=int,
        metavar="STEP",
        help="show only the step of this number, after checking it and those that it uses",
    )
    parser.add_argument(
        "--markdown",
        type=Path,
        metavar="FILE",
        help="if every step holds, also write the derivation to FILE as a page",
    )


def run(args: argparse.Namespace) -> int:
    check_outputs([args.markdown])
    page: list[Block] = []
    try:
        for blocks in derivation(args.step):
            print(terminal(blocks), flush=True)
            page += blocks
    except Failure as failure:
        print(terminal(explained(failure)), end="")
        return 1
    if args.markdown:
        write_file(args.markdown, markdown(page).encode())
    return 0
