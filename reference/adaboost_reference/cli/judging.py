"""What `check` and `test` share: declarations, and printing a report."""

import argparse
import json
from dataclasses import fields

from ..oracle.declarations import CRITERIA, Declarations
from ..oracle.report.model import Report
from ..variants import VARIANTS

SWITCHES = {
    "--stops-early": "it stops on purpose, as by validation, but is otherwise held to stumps",
    "--restarts": "after a classifier at or above chance, the weights start again",
    "--balanced": "each class starts with an equal share of the weight",
    "--strict": "notes fail too",
    "--textbook": "only the textbook's conventions pass: alpha is half the log, weights total 1",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="write the report as JSON")
    add("--tolerance", type=float, help="how far off e may be (default: 1e-5, more on large data)")
    add("--criterion", choices=CRITERIA, help="demand the best stump by this criterion")
    add("--learning-rate", type=float, metavar="RATE", help="declare a learning rate")
    add("--variant", choices=VARIANTS, type=str.lower, help="declare the variant of AdaBoost")
    add("--learner", choices=["stump", "other"], help="other: it need not find the best stump")
    for flag, meaning in SWITCHES.items():
        add(flag, action="store_true", help=meaning)


def declarations(args: argparse.Namespace) -> Declarations:
    return Declarations(**{field.name: getattr(args, field.name) for field in fields(Declarations)})


def show(report: Report, as_json: bool) -> int:
    print(json.dumps(report.as_dict(), indent=1) if as_json else report)
    return 0 if report else 1
