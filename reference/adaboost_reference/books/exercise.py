"""李航, exercise 8.1 (table 8.5), and the two answers of a solutions manual."""

from collections.abc import Callable, Iterator

import numpy as np

from ..first_core.boosting import boost
from ..first_core.typedefs import Vector
from .parts import Cause, Part, Section, Solution, compare, data, finding
from .runs import misclassified, signed, updated

TABLE = {
    "身体": (0, 0, 1, 1, 1, 0, 1, 1, 1, 0),
    "业务": (1, 3, 2, 1, 2, 1, 1, 1, 3, 2),
    "潜力": (3, 1, 2, 3, 3, 2, 2, 1, 1, 1),
}
X = tuple(zip(*TABLE.values(), strict=True))
Y = (-1, -1, -1, -1, -1, -1, 1, 1, -1, -1)

PRINTED = {
    "later α₁": "0.6931",
    "later α₂": "0.6133",
    "later α₃": "0.4032",
    "later α₄": "0.4681",
    "later α₅": "0.3736",
    "earlier α₁": "0.6931",
    "earlier α₂": "0.7332",
    "earlier α₃": "0.4993",
    "earlier α₄": "0.6236",
    "earlier α₅": "0.7214",
    "earlier α₆": "0.5575",
    "earlier α₇": "0.6021",
    "earlier α₈": "0.8397",
}

# What each answer puts in the place of G(x) in exp(−α y G(x)), given α G(x) and f(x).
Fault = Callable[[Vector, Vector], Vector]
FAULTS: dict[str, tuple[str, Fault]] = {
    "later": ("α² in the exponent", lambda vote, f: vote),
    "earlier": ("reweighting by the ensemble's sign", lambda vote, f: np.sign(f)),
}


def compute() -> Iterator[Part]:
    model = boost(X, Y, 6, arithmetic="exact")
    yield data(list(TABLE), X, "y", signed(Y))
    yield Solution(model, list(TABLE), "y", "error", "full")
    errors = [r.error for r in model.rounds]
    yield finding("The errors are {}", errors, "1/5, 3/16, 7/26, 5/21, 39/152, 2273/9040")
    wrong = misclassified(model)
    yield finding("Rows misclassified after each round: {}", wrong, "2, 3, 1, 1, 1, 0")
    yield Section("Beside the solutions manual")
    yield (
        "The book prints no answer. The solutions manual (datawhalechina) has published two, and "
        "each has a fault in its weight update. We re-run the faults with our stumps; the manual "
        "has a threshold grid of its own."
    )
    longer = boost(X, Y, 8, arithmetic="exact")
    for answer, (how, fault) in FAULTS.items():
        printed = {item: p for item, p in PRINTED.items() if item.startswith(answer)}
        causes = (Cause("wrong", how, a) for a in _faulty_alphas(fault))
        exact = [r.alpha for r in longer.rounds[: len(printed)]]
        yield compare(printed, exact, dict(zip(printed, causes, strict=False)))


def _faulty_alphas(fault: Fault) -> Iterator[float]:
    w, f = np.ones(len(X)), np.zeros(len(X))
    while True:
        model = boost(X, Y, 1, sample_weight=w)
        yield (a := model.rounds[0].alpha)
        vote = model.decision_function(X)
        f += vote
        w = updated(w, a, np.asarray(Y * fault(vote, f)))
