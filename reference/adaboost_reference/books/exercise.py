"""李航, exercise 8.1 (table 8.5), and the two answers of a solutions manual."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from .. import formulas
from ..algorithm import Formulas, adaboost, score, sign
from ..arithmetic import FLOAT, Arithmetic, Vector, floats
from ..data import read_table
from ..fitting.boosting import boost
from ..page.blocks import Heading, Text
from ..stumps import best_stump
from ..typedefs import Floats
from ..worked.solution import worked
from ..worked.words import Words
from .parts import Cause, Part, Working, compare, data, finding
from .runs import misclassified, signed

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
Fault = Callable[[Floats, Floats], ArrayLike]
FAULTS: dict[str, tuple[str, Fault]] = {
    "later": ("α² in the exponent", lambda vote, f: vote),
    "earlier": ("reweighting by the ensemble's sign", lambda vote, f: sign(f)),
}


def compute() -> Iterator[Part]:
    model = boost(X, Y, 6, arithmetic="exact")
    yield data(list(TABLE), X, "y", signed(Y))
    yield Working(worked(Words(model, list(TABLE))))
    errors = [r.error for r in model.rounds]
    yield finding("The errors are {}", errors, "1/5, 3/16, 7/26, 5/21, 39/152, 2273/9040")
    wrong = misclassified(model)
    yield finding("Rows misclassified after each round: {}", wrong, "2, 3, 1, 1, 1, 0")
    yield Heading("Beside the solutions manual")
    yield Text(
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
    """The one loop, with (8.4) replaced."""
    table, f = read_table(X), FLOAT.vector(np.zeros(len(X)))

    def next_weights(
        w: Vector[float],
        a: float,
        z: float,
        y: Vector[float],
        g: Vector[float],
        numbers: Arithmetic[float],
    ) -> Vector[float]:
        nonlocal f
        f = score([(a, g)], f)
        g = numbers.vector(fault(floats(a * g), floats(f)))
        z = formulas.normalizer(w, a, y, g, numbers)
        return formulas.next_weights(w, a, z, y, g, numbers)

    faulty = Formulas[float](next_weights=next_weights)
    run = adaboost(
        table, FLOAT.vector(Y), lambda w: best_stump(table, Y, w, FLOAT), FLOAT, None, faulty
    )
    return (r.alpha for r, _ in run)
