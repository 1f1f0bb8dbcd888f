"""The `adaboost-ref` command.

Each subcommand is the module of its name, with `add_arguments(parser)` and `run(args)`,
which returns the exit code. It may have `clean_up(argv)`, for when its arguments are refused.
Only the one that is called is imported.
"""

import argparse
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from types import ModuleType

from ..page.text import printable
from ..version import VERSION
from .streams import standard_streams

COMMANDS = {
    "reproduce": "recompute published examples beside their printed numbers",
    "derive": "show the derivation and check each step",
    "check": "judge one recorded run",
    "test": "run the conformance suite on an implementation",
    "cases": "write the suite's cases with certified answers",
    "diff": "compare two recorded runs",
    "fit": "boost your own table, step by step",
}
# As a shell reports a program that these signals ended: 128 and the signal's number.
INTERRUPTED, BROKEN_PIPE = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Exit with 0 if all holds, 1 if what was judged is wrong, 2 if the input is unusable."""
    with standard_streams():
        try:
            return _run(sys.argv[1:] if argv is None else argv)
        except BrokenPipeError:  # as in `adaboost-ref ... | head`
            return BROKEN_PIPE
        except KeyboardInterrupt:
            return INTERRUPTED
        except (ValueError, OSError) as error:
            reason = printable(str(error))
        except MemoryError:
            reason = "out of memory: this job needs more than is free"
        with suppress(OSError):  # the exit code is all that is left to tell it by
            print(f"adaboost-ref: {reason}", file=sys.stderr)
        return 2


def _run(argv: Sequence[str]) -> int:
    if sys.stdout is None:
        raise OSError("standard output is closed")
    called = {name: import_module(f".{name}", __name__) for name in argv[:1] if name in COMMANDS}
    try:
        args = _parser(called).parse_args(argv)
    except SystemExit as refusal:
        for module in called.values():
            if refusal.code and hasattr(module, "clean_up"):
                module.clean_up(argv)
        raise
    code: int = args.run(args)
    sys.stdout.flush()
    return code


def _parser(called: Mapping[str, ModuleType]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="adaboost-ref", description="The reference implementation of AdaBoost."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(name, help=summary, description=description)
        if name in called:
            called[name].add_arguments(command)
            command.set_defaults(run=called[name].run)
    return parser
