"""Print how three libraries fare in the suite: `cd docs && python -m peers.table [ROW ...]`."""

import sys
from collections import Counter
from functools import partial

from adaboost_reference.oracle.suite.commands import as_flags
from adaboost_reference.oracle.suite.function import Fit
from adaboost_reference.oracle.suite.options import Options
from adaboost_reference.oracle.suite.runner import run_suite

from .glue import has_samme_r, mlpack, opencv, samme_r, scikit_learn

SAMME_R = "scikit-learn 1.5, SAMME.R"
RUNS: dict[str, tuple[Fit, Options]] = {
    "scikit-learn, stumps": (scikit_learn, {"many_classes": True}),
    "scikit-learn, trees of depth 2": (partial(scikit_learn, max_depth=2), {}),
    SAMME_R: (samme_r, {"variant": "real", "many_classes": True}),
    "OpenCV, discrete": (opencv, {}),
    "OpenCV, Real": (partial(opencv, kind="real"), {"variant": "real"}),
    "OpenCV, Gentle": (partial(opencv, kind="gentle"), {"variant": "gentle"}),
    "mlpack": (mlpack, {}),
    "mlpack, each row 12 times": (partial(mlpack, copies=12), {}),
    "the same, with its default tolerance": (partial(mlpack, copies=12, tolerance=None), {}),
}
HEADER = """\
| Library | Declared | Pass | Note | Fail | Fault, and where it shows | Passes with |
|---|---|--:|--:|--:|---|---|"""


def installed() -> list[str]:
    """The rows that the installed release of scikit-learn can give."""
    return [name for name in RUNS if name != SAMME_R or has_samme_r()]


def row(name: str) -> str:
    glue, declared = RUNS[name]
    report = run_suite(glue, {**declared, "shrink": False})
    tally = Counter(status for _, status in report.results)
    counts = (str(tally[status]) for status in ("pass", "note", "fail"))
    faults = (f"`{finding.cause}`: {finding.details['case']}" for finding in report.findings)
    passes_with = " ".join(report.passes_with or [])
    cells = [name, _code(as_flags(declared)), *counts, "; ".join(faults), _code(passes_with)]
    return f"| {' | '.join(cells)} |"


def _code(text: str) -> str:
    return f"`{text}`" if text else ""


if __name__ == "__main__":
    print(HEADER)
    for name in sys.argv[1:] or installed():
        print(row(name))
