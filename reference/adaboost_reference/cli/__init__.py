"""The `adaboost-ref` command.

Each subcommand is the module of its name, with `add_arguments(parser)` and `run(args)`,
which returns the exit code. Only the one that is called is imported.
"""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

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
    args = _parser(argv).parse_args(argv)
    code: int = args.run(args)
    sys.stdout.flush()
    return code


def _parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="adaboost-ref", description="The reference implementation of AdaBoost."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(name, help=summary, description=description)
        if argv and argv[0] == name:
            module = import_module(f".{name}", __name__)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
