"""The heart-disease example of StatQuest's "AdaBoost, Clearly Explained", and a tutorial on it."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from ..first_core import formulas
from ..first_core.algorithm import Step, agreement
from ..first_core.algorithm import Y as PLUS
from ..first_core.arithmetic import FLOAT
from ..first_core.boosting import boost
from ..first_core.data import read_table
from ..first_core.resampling import copies, pick
from ..first_core.stumps import Stump, StumpSearch
from . import lihang
from .parts import Cause, Claim, Comparison, Grid, Part, Section, Solution, compare, data, finding
from .runs import by_hand, misclassified, rounded, stumps, updated

COLUMNS, LABEL = ("Chest Pain", "Blocked Arteries", "Patient Weight"), "Heart Disease"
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
    yield "Yes counts as +1, and No as −1. The sources choose a stump by its Gini impurity."
    yield Solution(model, COLUMNS, LABEL, "gini", "rounds", first_row=0)
    yield Section("Beside the video and the tutorial")
    yield _comparison(step)
    yield (
        "The printed D₂ is read off the sources' intervals, below. Their 0.42 is what comes of "
        "mixing the errors of two stumps; that this was the slip is our guess."
    )
    yield Claim("The stump is the sources'", stumps(model) == [Stump(2, 176, "No", "Yes")])
    yield from _resampling(step)
    yield from _reweighting()
    yield from _tutorial(step)


def _comparison(step: Step) -> Comparison:
    pain = boost(X, Y, 1, learner=[Stump(0, None, "Yes", "No", "Yes")], arithmetic="exact")
    a, z, exp = step.round.alpha, step.round.normalizer, pain.task.numbers.exp
    before = formulas.next_weights(step.sample.weights, a, 1, PLUS, step.agreement, exp)
    exact = [a, *exp(np.array([a, -a])), *before[[3, 0]], z, *step.weights[[3, 0]]]

    printed_a = float(PRINTED["α₁"])
    written = by_hand(step, printed_a, 2)
    total, e, e_pain = written.sum(), step.round.error, pain.rounds[0].error
    slip = f"½ ln((1 − {e}) / ({e_pain}))"
    causes = {
        "exp(α₁)": Cause("carried", f"exp({printed_a})", np.exp(printed_a)),
        "their total, Z₁": Cause("carried", f"{written[3]} + 7 × {written[0]}", total),
        "D₂, row 3": Cause("carried", f"{written[3]} / {total:.2f}", written[3] / total),
        "α of chest pain (video only)": Cause("wrong", slip, FLOAT.log((1 - e) / e_pain) / 2),
    }
    return compare(PRINTED, [*exact, pain.rounds[0].alpha], causes)


def _resampling(step: Step) -> Iterator[Part]:
    printed = [PRINTED["D₂, the others" if g > 0 else "D₂, row 3"] for g in step.agreement]
    cuts = np.array(printed, dtype=float).cumsum().round(2)
    yield Section("Resampling")
    yield (
        "The weights become intervals of (0, 1], closed on the right. Eight draws pick eight "
        "rows, which become the data, with equal weights. The sources give four of the draws."
    )
    yield Grid(
        ["row", *map(str, range(len(X)))],
        [
            ["ends at", *map(str, step.weights.cumsum())],
            ["with the printed D₂", *rounded(cuts, 2)],
        ],
    )
    draws = ", ".join(map(str, DRAWS))
    yield finding(f"The draws {draws} pick rows {{}}", pick(step.weights, DRAWS), "4, 3, 5, 3")
    yield finding("With the printed D₂ they pick rows {}", cuts.searchsorted(DRAWS), "4, 3, 5, 3")
    total = float(cuts[-1])
    yield Claim(f"The printed D₂ totals {total}, so a draw of 0.99 picks nothing", total < 0.99)
    yield finding(
        "The tutorial calls both (0.07, 0.14] and (0.21, 0.70] row 2. They are rows {} and {}",
        cuts.searchsorted([0.14, 0.70]),
        "1, 3",
    )


def _reweighting() -> Iterator[Part]:
    model = boost(X, Y, 3, arithmetic="exact")
    yield Section("Reweighting instead, with least-error stumps")
    yield Solution(model, COLUMNS, LABEL, "error", "compact")
    yield finding("The errors are {}", [r.error for r in model.rounds], "1/8, 1/7, 5/24")
    yield finding(
        "The ensemble then misclassifies {} of the 8 rows", misclassified(model)[-1:], "0"
    )


def _tutorial(step: Step) -> Iterator[Part]:
    yield Section("The tutorial's code")
    yield "It draws nothing: it takes ⌊n·w⌋ + 1 copies of each row, heaviest first, until it has n."
    yield finding("With exact weights, row 3 gets {} copies", [sum(copies(step.weights) == 3)], "5")
    w = float(boost(X, Y, 1).weights()[3])
    yield f"In floats its weight is {w} here, which gives {int(len(X) * w) + 1}."
    yield (
        "The code's fault is to score the predictions for the copies against the original "
        "labels. Our re-run takes rows of equal weight last first, which is a reconstruction."
    )
    alphas, wrong = zip(*_tutorial_rounds(20), strict=True)
    yield finding("Its first alphas are {}", rounded(alphas[:3], 3), "0.973, 0.549, 0.000")
    yield finding("In 20 rounds it never gets below {} misclassified row", [min(wrong)], "1")

    yield Section("The tutorial's derivation")
    yield (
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
    table, y, n = read_table(X), np.where(np.array(Y) == "Yes", 1, -1), len(X)
    rows, equal, f = np.arange(n), np.full(n, 1 / n), np.zeros(n)
    for _ in range(n_rounds):
        stump = StumpSearch(table[rows], y[rows].clip(0), [-1, 1]).best(equal, "gini")
        said = stump.predict(table).astype(int)
        g = agreement(said[rows] == y)  # the fault: it should be y[rows]
        a = formulas.alpha(formulas.weighted_error(equal, PLUS, g), FLOAT.log)
        f += a * said
        yield a, int((np.sign(f) != y).sum())
        rows = n - 1 - copies(updated(equal, a, g)[::-1])
