"""`adaboost-ref test`: run the conformance suite on an implementation."""

import argparse
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from ..oracle.report.junit import junit
from ..oracle.suite.guards import exit_on_signals
from ..oracle.suite.program import target_of
from ..oracle.suite.protocol import GlueError
from ..oracle.suite.runner import run_suite
from ..oracle.trace.text import load
from ..outputs import check_outputs, remove_stale, write_file
from . import judging, selecting

PROGRESS_WIDTH = 78


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] FILE.py:FUNCTION\n       %(prog)s [options] -- COMMAND..."
    add = parser.add_argument
    add("target", nargs="+", help="a Python function, or a program that speaks the line protocol")
    judging.add_arguments(parser)
    selecting.add_arguments(parser)
    add("--input", metavar="JSON|FILE", help="run this request in place of the cases")
    add(
        "--timeout", type=float, metavar="SECONDS", help="for a case (default: 20, or 120 if large)"
    )
    add("--no-shrink", action="store_true", help="do not look for smaller failing inputs")
    add("--no-search", action="store_true", help="do not look for declarations that make it pass")
    add("--known-failures", metavar="FILE", help="cases that must fail: `ID [CAUSE]` on each line")
    add("--update-known-failures", action="store_true", help="write that file from this run")
    add("--baseline", metavar="FILE", help="also fail where a case's model is not the one stored")
    add("--update-baseline", action="store_true", help="write that file, if the run passes")
    add("--junit", type=Path, metavar="FILE", help="also write the results as JUnit XML")


def run(args: argparse.Namespace) -> int:
    target = target_of(args.target)
    old_report = _guard_outputs(args, target)
    options = selecting.options(args)
    if args.no_shrink:
        options["shrink"] = False
    if args.no_search:
        options["search"] = False
    if args.input is not None:
        options["input"] = _request(args.input)
    try:
        with exit_on_signals():
            report = run_suite(target, options, _progress)
    finally:
        _progress("")
    if all(status == "skipped" for _, status in report.results):
        raise GlueError(f"no selected case could be judged: {report.results[0][0].skipped}")
    if args.junit:  # first, so that a closed pipe does not lose it
        write_file(args.junit, junit(report), old_report)
    return judging.show(report, args.json)


def clean_up(argv: Sequence[str]) -> None:
    """A mistyped command must not leave an earlier run's JUnit file either."""
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--junit", type=Path, nargs="?")
    args, other_words = parser.parse_known_args(argv)
    if args.junit:
        check_outputs([args.junit], [word.rpartition("=")[2] for word in other_words])
        remove_stale(args.junit)


def _guard_outputs(args: argparse.Namespace, target: str | list[str]) -> os.stat_result | None:
    """Returns the status of the old JUnit file, which is removed so that it cannot go stale."""
    if isinstance(target, str):
        inputs = [target, target.rpartition(":")[0], args.input]
    else:
        inputs = [*target, shutil.which(target[0]), args.input]
    lists = [
        (args.known_failures, args.update_known_failures),
        (args.baseline, args.update_baseline),
    ]
    check_outputs([args.junit], [*inputs, args.known_failures, args.baseline])
    old_report = remove_stale(args.junit) if args.junit else None
    updated = [Path(file) for file, update in lists if file and update]
    only_read = [file for file, update in lists if not update]
    check_outputs([args.junit, *updated], [*inputs, *only_read])
    return old_report


def _request(text: str) -> dict[str, object]:
    is_json = text.lstrip().startswith(("{", "["))
    request = load(os.fsencode(text) if is_json else Path(text).read_bytes())
    if not isinstance(request, dict):
        raise ValueError("--input takes a JSON object with X, y and n_rounds, or a file with one")
    return request


def _progress(text: str) -> None:
    if sys.stderr.isatty():
        line = text[:PROGRESS_WIDTH].ljust(PROGRESS_WIDTH)
        print(f"\r{line}\r", end="", file=sys.stderr, flush=True)
