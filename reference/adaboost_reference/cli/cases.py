"""`adaboost-ref cases`: write the suite's cases with certified answers."""

import argparse
import json
from pathlib import Path

from ..oracle.suite.export import export
from ..oracle.suite.selection import select
from ..outputs import check_outputs, write_file
from ..stumps import CRITERIA
from . import selecting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    selecting.add_arguments(parser)
    add = parser.add_argument
    add("--criterion", choices=list(CRITERIA), default="error", help="for stumps (default: error)")
    add("-o", "--output", type=Path, metavar="FILE", help="in place of standard output")
    form = parser.add_mutually_exclusive_group().add_argument
    form("--json", action="store_true", help="the cases with their answers (the default)")
    form("--list", action="store_true", help="only each case's id, and what it catches")


def run(args: argparse.Namespace) -> int:
    check_outputs([args.output])
    selection = select(selecting.options(args))
    if args.list:
        lines = [(case.id, case.catches) for case in selection.cases]
        lines += [(span.id, span.catches) for span in selection.spans]
        text = "\n".join(f"{id:35} # {catches}" for id, catches in lines)
    else:
        text = json.dumps(export(selection.cases, args.criterion), allow_nan=False)
    if args.output:
        write_file(args.output, f"{text}\n".encode())
    else:
        print(text)
    return 0
