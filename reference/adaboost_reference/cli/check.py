"""`adaboost-ref check`: judge one recorded run."""

import argparse
import json
import sys

from ..oracle import check
from ..oracle.trace import format as trace
from . import judging


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("trace", nargs="?", metavar="TRACE.json", help="- reads standard input")
    source.add_argument("--schema", action="store_true", help="print the trace's JSON Schema")
    judging.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.schema:
        print(json.dumps(trace.schema(), indent=1))
        return 0
    try:
        report = check(_read(args), tolerance=args.tolerance, criterion=args.criterion)
    except MemoryError:
        raise ValueError("there is not enough memory for this trace") from None
    return judging.show(report, args.json)


def _read(args: argparse.Namespace) -> dict[str, object]:
    """The trace, with the settings that the command line declares in place of its own."""
    with sys.stdin.buffer if args.trace == "-" else open(args.trace, "rb") as file:
        document = trace.load(file.read(trace.MAX_BYTES + 1))
    if not isinstance(document, dict):
        raise ValueError("a trace is a JSON object with X, y and rounds - at `$`")
    for name in ("learning_rate", "variant", "learner"):
        if (declared := getattr(args, name)) is not None:
            document[name] = declared
    return document
