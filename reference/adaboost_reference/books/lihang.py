"""李航, 《统计学习方法》, example 8.1."""

from collections.abc import Iterator
from itertools import islice

from .. import formulas
from ..algorithm import adaboost, score, sign
from ..arithmetic import FLOAT, N, floats
from ..data import read_table
from ..fitting.boosting import boost
from ..fitting.model import Model
from ..page.blocks import Check, Heading, Text
from ..stumps import Stump, best_stump
from ..worked.solution import worked
from ..worked.words import Words
from .parts import Cause, Comparison, Part, Working, compare, finding, line
from .runs import by_hand, classifiers, from_zero, misclassified, rounded, signed, updated

X = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9)
Y = (1, 1, 1, -1, -1, -1, 1, 1, 1, -1)
STUMPS = [Stump(0, 2.5, 1, -1), Stump(0, 8.5, 1, -1), Stump(0, 5.5, -1, 1)]

PRINTED = {
    "e₁": "0.3",
    "α₁": "0.4236",
    "D₂, x = 0–5, 9 (earlier text)": "0.0715",
    "D₂, x = 6–8 (earlier text)": "0.1666",
    "D₂, x = 0–5, 9 (later text)": "0.07143",
    "D₂, x = 6–8 (later text)": "0.16667",
    "e₂": "0.2143",
    "α₂": "0.6496",
    "D₃, x = 0–2, 9": "0.0455",
    "D₃, x = 3–5": "0.1667",
    "D₃, x = 6–8": "0.1060",
    "e₃": "0.1820",
    "α₃": "0.7514",
    "D₄, x = 0–2, 9": "0.125",
    "D₄, x = 3–5": "0.102",
    "D₄, x = 6–8": "0.065",
}


def compute() -> Iterator[Part]:
    model = boost(X, Y, 3, arithmetic="exact")
    yield line(X, signed(Y))
    yield Text("Below, each row goes by its x.")
    yield Working(worked(Words(model, ["x"], "y", from_zero(len(X)))))
    yield Heading("Beside the book")
    yield comparison(model)
    yield Text(
        "A “carried” number is off because it was calculated from rounded ones. The book does "
        "not show its steps, so this chain of them is a reconstruction."
    )
    yield Check("The three stumps are the book's.", classifiers(model) == STUMPS)
    yield finding("Rows misclassified after each round: {}", misclassified(model), "3, 3, 0")
    yield from _reading_path()


def _reading_path() -> Iterator[Part]:
    """Algorithm 8.1 as it is written down, with none of what `boost` plugs into it."""
    table, y = read_table(X), FLOAT.vector(Y)
    run = adaboost(table, y, lambda w: best_stump(table, Y, w, FLOAT), FLOAT)
    rounds = [r for r, _ in islice(run, len(STUMPS))]
    votes = [(r.alpha, FLOAT.vector(r.classifier.predict(table))) for r in rounds]
    f = score(votes, FLOAT.vector([0 for _ in X]))
    yield Text(
        "The plain code of formulas.py, algorithm.py and stumps.py also runs alone, in floats."
    )
    yield Check("It chooses the book's three stumps.", [r.classifier for r in rounds] == STUMPS)
    errors = rounded([r.error for r in rounds], 4)
    alphas = rounded([r.alpha for r in rounds], 4)
    yield finding("Its errors are {}", errors, "0.3000, 0.2143, 0.1818")
    yield finding("Its alphas are {}", alphas, "0.4236, 0.6496, 0.7520")
    yield Check("Its vote gives every row its label.", tuple(sign(floats(f))) == Y)


def comparison(model: Model[N]) -> Comparison:
    one, two, three = model.steps()
    values = [one.round.error, one.round.alpha, *one.weights[[0, 6, 0, 6]]]
    for step in (two, three):
        values += [step.round.error, step.round.alpha, *step.weights[[0, 3, 6]]]

    a1, a2 = float(PRINTED["α₁"]), float(PRINTED["α₂"])
    written = by_hand(one, a1, 4)
    d2 = written / written.sum()
    d3 = updated(d2.round(4), a2, two.y, two.g)
    w, y, g = FLOAT.vector(d3.round(4)), FLOAT.vector(Y), FLOAT.vector(three.g)
    e3 = formulas.weighted_error(w, y, g, FLOAT)
    chain = {
        "D₂, x = 0–5, 9 (earlier text)": (f"{written[0]} / {written.sum():.4f}", d2[0]),
        "D₂, x = 6–8 (earlier text)": (f"{written[6]} / {written.sum():.4f}", d2[6]),
        "D₃, x = 6–8": (f"that D₂, updated with α₂ = {a2}", d3[6]),
        "e₃": (f"4 × {d3[0]:.4f}", e3),
        "α₃": (f"½ ln((1 − {e3:.4f}) / {e3:.4f})", formulas.alpha(e3, FLOAT)),
    }
    return compare(PRINTED, values, {item: Cause("carried", *link) for item, link in chain.items()})
