"""The heart-disease example of StatQuest's "AdaBoost, Clearly Explained", and a tutorial on it."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from .. import formulas
from ..algorithm import Formulas, adaboost, equal_weights, score, sign
from ..arithmetic import FLOAT, N, Vector, floats
from ..data import class_indices, read_table
from ..fitting.boosting import boost
from ..fitting.search import StumpSearch
from ..page.blocks import Check, Grid, Heading, Text
from ..resampling import Step, copies, pick
from ..stumps import Stump, gini
from ..variants import Recorded, signs
from ..worked.round import worked_rounds
from ..worked.solution import compact_rounds
from ..worked.words import Words
from . import lihang
from .parts import Cause, Comparison, Part, Working, compare, data, finding
from .runs import by_hand, classifiers, from_zero, misclassified, rounded

if TYPE_CHECKING:
    from sympy import Expr

COLUMNS = ("Chest Pain", "Blocked Arteries", "Patient Weight")
LABEL = "Heart Disease"
X = (
    ("Yes", "Yes", 205),
    ("No", "Yes", 180),
    ("Yes", "No", 210),
    ("Yes", "Yes", 167),
    ("No", "Yes", 156),
    ("No", "Yes", 125),
    ("Yes", "No", 168),
    ("Yes", "Yes", 172),
)
Y = ("Yes", "Yes", "Yes", "Yes", "No", "No", "No", "No")
DRAWS = (0.72, 0.42, 0.83, 0.51)  # of eight; the others are not given

PRINTED = {
    "α₁": "0.97",
    "exp(α₁)": "2.64",
    "exp(−α₁)": "0.38",
    "row 3, before normalising": "0.33",
    "the others, before normalising": "0.05",
    "their total, Z₁": "0.68",
    "D₂, row 3": "0.49",
    "D₂, the others": "0.07",
    "α of chest pain (video only)": "0.42",
}


def compute() -> Iterator[Part]:
    model = boost(X, Y, 1, criterion="gini", arithmetic="exact")
    (step,) = model.steps()
    yield data(COLUMNS, X, LABEL, Y, first_row=0)
    yield Text("Yes counts as +1, and No as −1. The sources choose a stump by its Gini impurity.")
    yield Working(worked_rounds(Words(model, COLUMNS, LABEL, from_zero(len(X)))))
    yield Heading("Beside the video and the tutorial")
    yield _comparison(step)
    yield Text(
        "The printed D₂ is read off the sources' intervals, below. Their 0.42 is what comes of "
        "mixing the errors of two stumps; that this was the slip is our guess."
    )
    yield Check("The stump is the sources'.", classifiers(model) == [Stump(2, 176, "No", "Yes")])
    yield from _resampling(step)
    yield from _reweighting()
    yield from _tutorial(step)


def _comparison(step: "Step[Expr]") -> Comparison:
    pain = boost(X, Y, 1, learner=[Stump(0, None, "Yes", "No", "Yes")], arithmetic="exact")
    a, z, numbers = step.round.alpha, step.round.normalizer, pain.numbers
    y, g = numbers.vector(step.y), numbers.vector(step.g)
    factors = numbers.exp(a * numbers.vector([1, -1]))
    before = formulas.next_weights(step.sample.weights, a, numbers.number(1), y, g, numbers)
    exact = [a, *factors, *before[[3, 0]], z, *step.weights[[3, 0]]]

    printed_a = float(PRINTED["α₁"])
    written = by_hand(step, printed_a, 2)
    total, e, e_pain = written.sum(), step.round.error, pain.rounds[0].error
    slip = f"½ ln((1 − {e}) / ({e_pain}))"
    causes = {
        "exp(α₁)": Cause("carried", f"exp({printed_a})", np.exp(printed_a)),
        "their total, Z₁": Cause("carried", f"{written[3]} + 7 × {written[0]}", total),
        "D₂, row 3": Cause("carried", f"{written[3]} / {total:.2f}", written[3] / total),
        "α of chest pain (video only)": Cause("wrong", slip, math.log((1 - e) / e_pain) / 2),
    }
    return compare(PRINTED, [*exact, pain.rounds[0].alpha], causes)


def _resampling(step: Step[N]) -> Iterator[Part]:
    printed = [PRINTED["D₂, the others" if g > 0 else "D₂, row 3"] for g in step.agreement]
    cuts = np.array(printed, dtype=float).cumsum().round(2)
    yield Heading("Resampling")
    yield Text(
        "The weights become intervals of (0, 1], closed on the right. Eight draws pick eight "
        "rows, which become the data, with equal weights. The sources give four of the draws."
    )
    yield Grid(
        ["row", *map(str, range(len(X)))],
        [
            ["ends at", *map(str, np.cumsum(step.weights))],
            ["with the printed D₂", *rounded(cuts, 2)],
        ],
    )
    draws = ", ".join(map(str, DRAWS))
    yield finding(
        f"The draws {draws} pick rows {{}}", pick(floats(step.weights), DRAWS), "4, 3, 5, 3"
    )
    yield finding("With the printed D₂ they pick rows {}", cuts.searchsorted(DRAWS), "4, 3, 5, 3")
    total = float(cuts[-1])
    yield Check(f"The printed D₂ totals {total}, so a draw of 0.99 picks nothing.", total < 0.99)
    yield finding(
        "The tutorial calls both (0.07, 0.14] and (0.21, 0.70] row 2. They are rows {} and {}",
        cuts.searchsorted([0.14, 0.70]),
        "1, 3",
    )


def _reweighting() -> Iterator[Part]:
    model = boost(X, Y, 3, arithmetic="exact")
    yield Heading("Reweighting instead, with least-error stumps")
    yield Working(compact_rounds(Words(model, COLUMNS, LABEL)))
    yield finding("The errors are {}", [r.error for r in model.rounds], "1/8, 1/7, 5/24")
    yield finding(
        "The ensemble then misclassifies {} of the 8 rows", misclassified(model)[-1:], "0"
    )


def _tutorial(step: Step[N]) -> Iterator[Part]:
    yield Heading("The tutorial's code")
    yield Text(
        "It draws nothing: it takes ⌊n·w⌋ + 1 copies of each row, heaviest first, until it has n."
    )
    yield finding(
        "With exact weights, row 3 gets {} copies", [sum(copies(floats(step.weights)) == 3)], "5"
    )
    w = float(boost(X, Y, 1).weights()[3])
    yield Text(f"In floats its weight is {w} here, which gives {int(len(X) * w) + 1}.")
    yield Text(
        "The code's fault is to score the predictions for the copies against the original "
        "labels. Our re-run takes rows of equal weight last first, which is a reconstruction."
    )
    alphas, wrong = zip(*_tutorial_rounds(20), strict=True)
    yield finding("Its first alphas are {}", rounded(alphas[:3], 3), "0.973, 0.549, 0.000")
    yield finding("In 20 rounds it never gets below {} misclassified row", [min(wrong)], "1")

    yield Heading("The tutorial's derivation")
    yield Text(
        "Its algebra is right (see adaboost-ref derive), but where it says “wrong”, read “wrong "
        "by the new classifier”, not by the ensemble."
    )
    book = boost(lihang.X, lihang.Y, 2, arithmetic="exact")
    yield finding(
        "In 李航's round 2 the classifier's error is {}, and the ensemble's {}",
        [book.rounds[1].error, Fraction(misclassified(book)[1], len(lihang.Y))],
        "3/14, 3/10",
    )


def _tutorial_rounds(n_rounds: int) -> Iterator[tuple[float, int]]:
    """The tutorial's faulty procedure: each round's α, and the rows then misclassified."""
    table, y, n = read_table(X), signs(np.array(Y) == "Yes"), len(X)
    classes, equal = [-1, 1], equal_weights(n, FLOAT)
    stumps: list[Stump] = []

    def learn(w: Vector[float]) -> Recorded:
        """The fault: the loop compares these answers with y, where it should be y[rows]."""
        rows = n - 1 - copies(floats(w)[::-1]) if stumps else np.arange(n)
        search = StumpSearch(table[rows], class_indices(y[rows], classes), classes)
        stumps.append(search.best(equal, gini, FLOAT))
        return Recorded(stumps[-1].predict(table[rows]))

    on_copies = Formulas[float](  # which always weigh the same
        weighted_error=lambda w, *rest: formulas.weighted_error(equal, *rest),
        normalizer=lambda w, *rest: formulas.normalizer(equal, *rest),
        next_weights=lambda w, *rest: formulas.next_weights(equal, *rest),
    )
    f = FLOAT.vector(np.zeros(n))
    for r, _ in islice(adaboost(table, FLOAT.vector(y), learn, FLOAT, None, on_copies), n_rounds):
        f = score([(r.alpha, FLOAT.vector(stumps[-1].predict(table)))], f)
        yield r.alpha, int((sign(floats(f)) != y).sum())
