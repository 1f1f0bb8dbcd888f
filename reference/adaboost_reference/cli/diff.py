"""`adaboost-ref diff`: compare two recorded runs."""

import argparse
import json

from ..oracle.declarations import Declarations
from ..oracle.regression.diff import diff_runs
from ..oracle.trace.format import parse
from ..oracle.trace.run import Run, read_run
from .check import read_trace
from .judging import SWITCHES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("a", metavar="A.json", help="a trace; - reads standard input")
    add("b", metavar="B.json", help="another trace of the same data")
    add("--json", action="store_true", help="write the result as JSON")
    add("--tolerance", type=float, help="how far apart two errors may be, and still be equal")
    for flag in ("--stops-early", "--restarts", "--balanced"):
        add(flag, action="store_true", help=f"of both runs: {SWITCHES[flag]}")


def run(args: argparse.Namespace) -> int:
    if args.a == args.b == "-":
        raise ValueError("only one of the traces can come from standard input")
    declared = Declarations(
        tolerance=args.tolerance,
        stops_early=args.stops_early,
        restarts=args.restarts,
        balanced=args.balanced,
    )
    difference = diff_runs(_read(args.a, declared), _read(args.b, declared), declared)
    print(json.dumps(difference.as_dict(), indent=1) if args.json else difference)
    return 0 if difference else 1


def _read(path: str, declared: Declarations) -> Run:
    try:
        return read_run(parse(read_trace(path)), declared.tolerance)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
