"""Small traces whose numbers come from books or from the formulas worked by hand."""

from math import log, sqrt

from adaboost_reference.oracle import check
from oracle.trace_zoo import LIHANG

# 李航, example 8.1: the stumps, their exact errors, and D2 to D4 on x = 0–2, 3–5, 6–8 and 9.
STUMPS = [(2.5, 1), (8.5, 1), (5.5, -1)]
ERRORS = [3 / 10, 3 / 14, 2 / 11]
WEIGHTS = [
    (1 / 14, 1 / 14, 1 / 6, 1 / 14),
    (1 / 22, 1 / 6, 7 / 66, 1 / 22),
    (1 / 8, 11 / 108, 7 / 108, 1 / 8),
]
SCORES = (0.32125172, -0.52604614, 0.97803126, -0.32125172)


def alpha(e):
    return log((1 - e) / e) / 2


ALPHAS = [alpha(e) for e in ERRORS]
NORMALIZERS = [2 * sqrt(e * (1 - e)) for e in ERRORS]  # theorem 8.2


def by_row(groups):
    return [groups[x // 3] for x in range(10)]


def stump(threshold, left, feature=0):
    return {"feature": feature, "threshold": threshold, "left": left, "right": -left}


def lihang(rounds=3, **fields):
    """李航's run. A round's field is given as a list, with one value for each round."""
    own = {"alpha": ALPHAS, "stump": [stump(*s) for s in STUMPS]}
    for key in ("alpha", "stump", "error", "normalizer", "weights"):
        own |= {key: fields.pop(key)} if key in fields else {}
    entries = [{key: values[m] for key, values in own.items()} for m in range(rounds)]
    return {"X": LIHANG[0], "y": LIHANG[1], "rounds": entries, **fields}


def run_of(y, *rounds, **fields):
    """A trace on x = 0, 1, 2, ..., from pairs of alpha and predictions."""
    entries = [{"alpha": a, "predictions": list(said)} for a, said in rounds]
    return {"X": [[x] for x in range(len(y))], "y": list(y), "rounds": entries, **fields}


def signs(text):
    return [1 if sign == "+" else -1 for sign in text]


def found(trace, **options):
    """Each finding's round and first cause."""
    return [(finding.round, finding.cause) for finding in check(trace, **options).findings]


def bad_rounds(trace, **options):
    return [m for m, _ in found(trace, **options)]


def said(trace, **options):
    """The report's text, on one line."""
    return " ".join(str(check(trace, **options)).split())
