"""`adaboost-ref test`: run the conformance suite on an implementation."""

import argparse
import os
import signal
import sys
from pathlib import Path

from ..oracle.report.junit import junit
from ..oracle.suite.runner import run_suite
from ..oracle.trace.format import load
from ..outputs import write_file
from . import judging, selecting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] FILE.py:FUNCTION\n       %(prog)s [options] -- COMMAND..."
    add = parser.add_argument
    add("target", nargs="+", help="a Python function, or a program that speaks the line protocol")
    judging.add_arguments(parser)
    selecting.add_arguments(parser)
    add("--input", metavar="JSON", help="run this request in place of the cases")
    add("--timeout", type=float, metavar="SECONDS", help="for a case (default: 20; for scale 120)")
    add("--no-shrink", action="store_true", help="do not look for smaller failing inputs")
    add("--known-failures", metavar="FILE", help="ids of cases that must fail, one a line")
    add("--junit", type=Path, metavar="FILE", help="also write the results as JUnit XML")


def run(args: argparse.Namespace) -> int:
    options = selecting.options(args)
    options["shrink"] = not args.no_shrink
    if args.input is not None:
        if not isinstance(request := load(os.fsencode(args.input)), dict):
            raise ValueError("--input takes a JSON object with X, y and n_rounds")
        options["input"] = request
    first, *rest = args.target
    is_module = first.endswith(".py") and not os.access(first, os.X_OK)  # its function is missing
    target = first if not rest and (".py:" in first or is_module) else args.target
    # Leave through `finally` when CI cancels the job, so that the program is ended too.
    previous = signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    try:
        report = run_suite(target, options, _progress)
    finally:
        signal.signal(signal.SIGTERM, previous)
        _progress("")
    code = judging.show(report, args.json)
    if args.junit:
        write_file(args.junit, junit(report))
    return code


def _progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:60}\r", end="", file=sys.stderr, flush=True)
