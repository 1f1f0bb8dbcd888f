"""Print how three libraries fare in the suite: `cd docs && python -m peers.table`."""

from collections import Counter
from functools import partial

from adaboost_reference.oracle.suite.function import Fit
from adaboost_reference.oracle.suite.options import Options, as_flags
from adaboost_reference.oracle.suite.runner import run_suite

from .glue import mlpack, opencv, scikit_learn

RUNS: dict[str, tuple[Fit, Options]] = {
    "scikit-learn, stumps": (scikit_learn, {"criterion": "gini", "many_classes": True}),
    "scikit-learn, trees of depth 2": (partial(scikit_learn, max_depth=2), {"learner": "other"}),
    "OpenCV": (opencv, {}),
    "mlpack": (mlpack, {"criterion": "entropy"}),
    "mlpack, each row 12 times": (partial(mlpack, copies=12), {"criterion": "entropy"}),
    "the same, with its default tolerance": (partial(mlpack, copies=12, tolerance=None), {}),
}


def row(name: str) -> str:
    glue, declared = RUNS[name]
    report = run_suite(glue, {**declared, "shrink": False})
    tally = Counter(status for _, status in report.results)
    faults = (f"`{finding.cause}`: {finding.details['case']}" for finding in report.findings)
    counts = (str(tally[status]) for status in ("pass", "note", "fail"))
    flags = f"`{as_flags(declared)}`" if declared else ""
    return f"| {' | '.join([name, flags, *counts, '; '.join(faults)])} |"


if __name__ == "__main__":
    print("| Library | Declared | Pass | Note | Fail | Faults |\n|---|---|--:|--:|--:|---|")
    for name in RUNS:
        print(row(name))
