"""The G3 discrepancy: a notebook's round 3 against 李航's, and what readers have made of it."""

import math
from collections.abc import Iterator

import numpy as np

from ..algorithm import score, sign
from ..arithmetic import FLOAT, N, floats
from ..fitting.boosting import boost
from ..fitting.model import Model
from ..page.blocks import Check, Grid, Heading, Text
from ..page.numerals import both
from ..stumps import Stump
from . import lihang
from .lihang import STUMPS, X, Y
from .parts import Comparison, Part, compare, finding
from .runs import classifiers, misclassified, products, rounded

NOTEBOOK = [Stump(0, threshold, 1, -1) for threshold in (2.5, 8.5, 5.5)]
PRINTED = {"notebook's e₃": "0.8181818181818182", "notebook's α₃": "-0.7520386983881372"}


def compute() -> Iterator[Part]:
    book = boost(X, Y, 3, arithmetic="exact")
    notebook = boost(X, Y, 3, learner=NOTEBOOK, arithmetic="exact")
    yield Text(
        "A widely copied notebook (Wchenguang/gglearn) boosts three fixed classifiers on 李航's "
        "example: +1 below 2.5, below 8.5 and below 5.5. Its round 3 is not the book's, and it "
        "remarks that the book's G₃ calculation must be wrong."
    )
    yield Text(
        "They differ in two separate ways. That the remark means the first is our inference."
    )
    yield from _direction(book, notebook)
    yield from _rounding(book)
    yield from _slips(book, notebook)
    yield from _cycle()


def _direction(book: Model[N], notebook: Model[N]) -> Iterator[Part]:
    ours, theirs = book.rounds[2], notebook.rounds[2]
    yield Heading("1. Direction: neither is wrong")
    yield Text(
        "The notebook's classifiers can only say +1 below the threshold, so its third is −G₃."
    )
    yield Grid(
        ["", "the book's G₃", "the notebook's"],
        [
            ["+1 where", "x > 5.5", "x < 5.5"],
            ["e₃", both(ours.error), both(theirs.error)],
            ["α₃", both(ours.alpha), both(theirs.alpha)],
            ["Z₃", both(ours.normalizer), both(theirs.normalizer)],
        ],
    )
    yield compare(PRINTED, [theirs.error, theirs.alpha])
    # Two sums of logarithms are equal if their exponentials, which are fractions, are.
    vector, exp = book.numbers.vector, book.numbers.exp
    votes = [exp(r.alpha * vector(r.classifier.predict(book.X))) for r in (ours, theirs)]
    scores = [exp(model.decision_function(X)) for model in (book, notebook)]
    yield Check("α₃ G₃(x) is exactly the same on every row.", list(votes[0]) == list(votes[1]))
    yield Check(
        "So are Z₃, D₄ and f(x).",
        ours.normalizer == theirs.normalizer
        and list(book.weights()) == list(notebook.weights())
        and list(scores[0]) == list(scores[1]),
    )
    yield finding("The notebook misclassifies {} of the 10 rows", misclassified(notebook)[-1:], "0")


def _rounding(book: Model[N]) -> Iterator[Part]:
    figures = [f for f in lihang.comparison(book).figures if f.item in ("e₃", "α₃")]
    w = book.weights(2)[0]
    yield Heading("2. Rounding: the book's e₃ and α₃ really are off")
    yield Text(
        f"G₃ is wrong on four rows, each of weight {w} ≈ {float(w):.6f}. Round that to four "
        "places before adding, and the book's digits follow."
    )
    yield Comparison(figures)
    exact = rounded([f.exact for f in figures], 4)
    yield finding("Correctly rounded, e₃ is {} and α₃ is {}", exact, "0.1818, 0.7520")


def _slips(book: Model[N], notebook: Model[N]) -> Iterator[Part]:
    yield Heading("Where it does go wrong")
    alphas = [float(lihang.PRINTED[item]) for item in ("α₁", "α₂", "α₃")]
    votes = [(a, FLOAT.vector(G.predict(X))) for a, G in zip(alphas, NOTEBOOK, strict=True)]
    mixed = sign(floats(score(votes, FLOAT.vector(np.zeros(len(X))))))
    yield Text(
        f"Some readers' notes mix the two: the notebook's G₃ with the book's α₃ = +{alphas[2]}. "
        "No printing of the book that we have seen does."
    )
    yield finding("The mixture misclassifies {} of the 10 rows", [sum(mixed != Y)], "6")

    one = next(book.steps())
    a, z = float(one.round.alpha), float(one.round.normalizer)
    w = products(floats(one.sample.weights), a, 1, one.y == one.g) / z  # y·G becomes 1·(y == G)
    yield Text(
        "The notebook's text, but not its code, has (y == G) in the exponent in place of y·G."
    )
    yield finding(
        "With the usual Z₁, a right row then weighs {} and a wrong one {}. D₂ totals {}, not 1",
        [*rounded(w[[0, 6]], 4), *rounded([w.sum()], 3)],
        "0.0714, 0.1091, 0.827",
    )

    yield Text(
        "Its code has two faults that three rounds on these rows do not show. An x equal to a "
        "threshold is returned unchanged, in place of a label. And each further pass over the "
        "classifiers starts from equal weights again."
    )
    longer = boost(X, Y, 4, learner=NOTEBOOK * 2, arithmetic="exact")
    errors = [notebook.rounds[0].error, longer.rounds[3].error]
    yield finding("So its e₄ would be {} again, where it should be {}", errors, "3/10, 7/36")


def _cycle() -> Iterator[Part]:
    yield Heading("Beyond round 3")
    exact, long = boost(X, Y, 7, arithmetic="exact"), boost(X, Y, 60)
    yield Check("60 rounds cycle through the same three stumps.", classifiers(long) == STUMPS * 20)
    errors = [r.error for r in exact.rounds[3:]]
    yield finding("e₄ to e₇ are {}", errors, "7/36, 11/58, 9/47, 29/152")
    gap = abs(long.rounds[-1].error - (3 - math.sqrt(5)) / 4)
    yield Check("e₆₀ is within 10⁻¹² of (3 − √5)/4.", gap < 1e-12)
    yield finding("α₆₀ is about {}", rounded([long.rounds[-1].alpha], 6), "0.721818")
