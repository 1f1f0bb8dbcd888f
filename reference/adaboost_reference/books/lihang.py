"""李航, 《统计学习方法》, example 8.1."""

from collections.abc import Iterator

from ..first_core import formulas
from ..first_core.algorithm import Y as PLUS
from ..first_core.arithmetic import FLOAT
from ..first_core.boosting import boost
from ..first_core.model import Model
from ..first_core.stumps import Stump
from .parts import Cause, Claim, Comparison, Part, Section, Solution, compare, finding, line
from .runs import by_hand, misclassified, signed, stumps, updated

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
    yield "Below, each row goes by its x."
    yield Solution(model, ["x"], "y", "error", "full", first_row=0)
    yield Section("Beside the book")
    yield comparison(model)
    yield (
        "A “carried” number is off because it was calculated from rounded ones. The book does "
        "not show its steps, so this chain of them is a reconstruction."
    )
    yield Claim("The three stumps are the book's", stumps(model) == STUMPS)
    yield finding("Rows misclassified after each round: {}", misclassified(model), "3, 3, 0")


def comparison(model: Model) -> Comparison:
    one, two, three = model.steps()
    exact = [one.round.error, one.round.alpha, *one.weights[[0, 6, 0, 6]]]
    for step in (two, three):
        exact += [step.round.error, step.round.alpha, *step.weights[[0, 3, 6]]]

    a1, a2 = float(PRINTED["α₁"]), float(PRINTED["α₂"])
    written = by_hand(one, a1, 4)
    d2 = written / written.sum()
    d3 = updated(d2.round(4), a2, two.agreement)
    e3 = formulas.weighted_error(d3.round(4), PLUS, three.agreement)
    chain = {
        "D₂, x = 0–5, 9 (earlier text)": (f"{written[0]} / {written.sum():.4f}", d2[0]),
        "D₂, x = 6–8 (earlier text)": (f"{written[6]} / {written.sum():.4f}", d2[6]),
        "D₃, x = 6–8": (f"that D₂, updated with α₂ = {a2}", d3[6]),
        "e₃": (f"4 × {d3[0]:.4f}", e3),
        "α₃": (f"½ ln((1 − {e3:.4f}) / {e3:.4f})", formulas.alpha(e3, FLOAT.log)),
    }
    return compare(PRINTED, exact, {item: Cause("carried", *link) for item, link in chain.items()})
