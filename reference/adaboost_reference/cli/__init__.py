"""The `adaboost-ref` command.

Each subcommand is the module of its name, with `add_arguments(parser)` and `run(args)`,
which returns the exit code. Only the one that is called is imported.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..page.text import printable

COMMANDS = {
    "reproduce": "recompute published examples beside their printed numbers",
    "derive": "show the derivation and check each step",
    "check": "judge one recorded run",
    "test": "run the conformance suite on an implementation",
    "cases": "write the suite's cases with certified answers",
    "fit": "boost your own table, step by step",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Exit with 0 if all holds, 1 if what was judged is wrong, 2 if the input is unusable."""
    argv = sys.argv[1:] if argv is None else argv
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="adaboost-ref", description="The reference implementation of AdaBoost."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if argv and argv[0] == name:
            module = import_module(f".{name}", __name__)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    try:
        code = int(args.run(args))
        sys.stdout.flush()
        return code
    except BrokenPipeError:  # as in `adaboost-ref ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (ValueError, OSError) as error:
        print(f"adaboost-ref: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
