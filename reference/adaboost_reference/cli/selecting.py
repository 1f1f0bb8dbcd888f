"""What `test` and `cases` share: choosing cases, and declaring the data that is accepted."""

import argparse
import json
from typing import cast

from ..oracle.suite.options import Options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--cases",
        type=lambda text: text.split(","),
        action="extend",
        metavar="ID,...",
        help="only these cases or groups; * is a wildcard",
    )
    add("--seed", type=int, help="for the random cases (default: 0)")
    add("--labels", nargs=2, type=_label, metavar=("NEG", "POS"), help="in place of -1 and 1")
    add("--one-feature", action="store_true", help="only data with one feature")
    add("--binary-features", action="store_true", help="only features that are 0 or 1")
    add("--many-classes", action="store_true", help="add the cases with 3 to 6 classes")
    add("--sample-weights", action="store_true", help="add the cases with first weights")


def options(args: argparse.Namespace) -> Options:
    given = {name: getattr(args, name, None) for name in Options.__annotations__}
    return cast(Options, {k: v for k, v in given.items() if v is not None and v is not False})


def _label(text: str) -> object:
    try:
        return json.loads(text.removeprefix("+"))
    except ValueError:
        return text
