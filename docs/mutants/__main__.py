"""The arguments of `python -m mutants`."""

import argparse
import os
import sys
from collections.abc import Sequence

from . import subjects
from .measure import measure, rerun
from .mutation import Mutant, all_mutants, sample

# A mutant of scikit-learn takes about six times as long as one of the others.
COUNTS = dict.fromkeys(subjects.WRITTEN, 40) | {subjects.installed.NAME: 25}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m mutants", description="Measure the suite.")
    add = parser.add_argument
    add("--seed", type=int, default=0, help="picks the mutants and all data (default: 0)")
    add("--subjects", nargs="+", choices=subjects.NAMES, default=subjects.NAMES)
    add("--count", type=int, metavar="N", help="mutants of each subject")
    add("--quick", action="store_true", help="leave out scikit-learn's own tests")
    add("--jobs", type=int, default=os.cpu_count() or 1, metavar="N", help="processes at a time")
    add("--only", type=_mutant, metavar="ID", help="run one mutant, such as loops:12")
    add("--source", type=_mutant, metavar="ID", help="print one mutant's module")
    args = parser.parse_args(arguments)
    if args.seed < 0 or args.jobs < 1 or (args.count is not None and args.count < 1):
        parser.error("--count and --jobs must be at least 1, and --seed at least 0")
    if args.source:
        print(args.source.source(), end="")
        return 0
    if args.only:
        return 0 if rerun(args.only, args.seed, not args.quick) else 1
    mutants = [
        mutant
        for name in dict.fromkeys(args.subjects)
        for mutant in sample(subjects.load(name), args.count or COUNTS[name], args.seed)
    ]
    return 0 if measure(mutants, args.seed, not args.quick, args.jobs) else 1


def _mutant(id: str) -> Mutant:
    name = id.partition(":")[0]
    if name in subjects.NAMES:
        for mutant in all_mutants(subjects.load(name)):
            if mutant.id == id:
                return mutant
    raise argparse.ArgumentTypeError(f"there is no mutant {id}; an id looks like loops:12")


if __name__ == "__main__":
    sys.exit(main())
