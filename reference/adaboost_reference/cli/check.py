"""`adaboost-ref check`: judge one recorded run."""

import argparse
import json
import sys

from ..oracle.checking import check_document
from ..oracle.declarations import Declarations
from ..oracle.report.shell import command_line
from ..oracle.trace.fields import MAX_BYTES
from ..oracle.trace.schema import schema
from ..oracle.trace.text import load
from . import judging


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("trace", nargs="?", metavar="TRACE.json", help="- reads standard input")
    source.add_argument("--schema", action="store_true", help="print the trace's JSON Schema")
    judging.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.schema:
        print(json.dumps(schema(), indent=1))
        return 0

    def command(declared: Declarations) -> str:
        return command_line(["adaboost-ref", "check", args.trace, *declared.as_arguments()])

    declared = judging.declarations(args)
    try:
        report = check_document(read_trace(args.trace), declared, command)
    except MemoryError:
        raise ValueError("there is not enough memory for this trace") from None
    return judging.show(report, args.json)


def read_trace(path: str) -> object:
    with sys.stdin.buffer if path == "-" else open(path, "rb") as file:
        return load(file.read(MAX_BYTES + 1))
