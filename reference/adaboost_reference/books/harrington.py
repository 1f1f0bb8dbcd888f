"""Harrington, "Machine Learning in Action", chapter 7: the five points."""

from collections.abc import Iterator

from ..fitting.boosting import boost
from ..page.blocks import Check, Heading
from ..stumps import Stump
from ..worked.solution import worked
from ..worked.words import Words
from .parts import Part, Working, compare, data
from .runs import classifiers, signed

COLUMNS = ("x₁", "x₂")
X = ((1, 2.1), (2, 1.1), (1.3, 1), (1, 1), (2, 1))
Y = (1, 1, -1, -1, 1)

PRINTED = {
    "α₁": "0.6931471805599453",
    "α₂": "0.9729550745276565",
    "α₃": "0.8958797346140273",
    "D₂, row 1": "0.5",
    "D₂, rows 2–5": "0.125",
    "D₃, row 1": "0.28571429",
    "D₃, rows 2–4": "0.07142857",
    "D₃, row 5": "0.5",
    "f, row 1": "1.17568763",
    "f, row 2": "2.56198199",
    "f, row 3": "-0.77022252",
    "f, row 4": "-0.77022252",
    "f, row 5": "0.61607184",
}


def compute() -> Iterator[Part]:
    model = boost(X, Y, 3, arithmetic="exact")
    yield data(COLUMNS, X, "y", signed(Y))
    yield Working(worked(Words(model, COLUMNS)))
    yield Heading("Beside the book")
    weights = [*model.weights(1)[[0, 1]], *model.weights(2)[[0, 1, 4]]]
    yield compare(
        PRINTED, [*(r.alpha for r in model.rounds), *weights, *model.decision_function(X)]
    )
    one, two, three = (c for c in classifiers(model) if isinstance(c, Stump))
    yield Check(
        "As in the book, the stumps split x₁, then x₂, then always say +1.",
        (one.feature, two.feature, three.left, three.right) == (0, 1, 1, 1),
    )
