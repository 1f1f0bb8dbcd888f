"""Every number that `adaboost-ref reproduce` shows for a published example.

Printed numbers are the sources' (docs/books.md says how each was seen). Exact ones are worked by
hand, without exp or ln: a wrong row's weight becomes w/(2e) and a right one's w/(2(1 − e)), and
α = ½ ln((1 − e)/e). Their decimals come from the standard library's `decimal`.
"""

import functools
import re
from decimal import Decimal
from fractions import Fraction

import pytest

from adaboost_reference import boost
from adaboost_reference.books import exercise, heart, lihang

# printed, exact, verdict
FIGURES = {
    "lihang": [  # 李航, example 8.1
        ("0.3", "3/10", "right"),
        ("0.4236", "½ ln(7/3)", "right"),
        ("0.0715", "1/14", "carried"),  # the earlier text
        ("0.1666", "1/6", "carried"),
        ("0.07143", "1/14", "right"),  # the later text
        ("0.16667", "1/6", "right"),
        ("0.2143", "3/14", "right"),
        ("0.6496", "½ ln(11/3)", "right"),
        ("0.0455", "1/22", "right"),
        ("0.1667", "1/6", "right"),
        ("0.1060", "7/66", "carried"),
        ("0.1820", "2/11", "carried"),
        ("0.7514", "½ ln(9/2)", "carried"),
        ("0.125", "1/8", "right"),
        ("0.102", "11/108", "right"),
        ("0.065", "7/108", "right"),
    ],
    "g3": [
        ("0.8181818181818182", "9/11", "right"),  # the notebook's stored output
        ("−0.7520386983881372", "½ ln(2/9)", "right"),
        ("0.1820", "2/11", "carried"),  # 李航
        ("0.7514", "½ ln(9/2)", "carried"),
    ],
    "heart": [  # StatQuest's video, and the tutorial
        ("0.97", "½ ln(7)", "right"),
        ("2.64", "√7", "carried"),
        ("0.38", "√7/7", "right"),
        ("0.33", "√7/8", "right"),
        ("0.05", "√7/56", "right"),
        ("0.68", "√7/4", "carried"),
        ("0.49", "1/2", "carried"),
        ("0.07", "1/14", "right"),
        ("0.42", "½ ln(5/3)", "wrong"),  # chest pain gets 3 of 8 wrong
    ],
    "exercise": [
        ("0.6931", "½ ln(4)", "right"),  # the solutions manual's later answer
        ("0.6133", "½ ln(13/3)", "wrong"),
        ("0.4032", "½ ln(19/7)", "wrong"),
        ("0.4681", "½ ln(16/5)", "wrong"),
        ("0.3736", "½ ln(113/39)", "wrong"),
        ("0.6931", "½ ln(4)", "right"),  # its earlier answer
        ("0.7332", "½ ln(13/3)", "right"),
        ("0.4993", "½ ln(19/7)", "right"),
        ("0.6236", "½ ln(16/5)", "wrong"),
        ("0.7214", "½ ln(113/39)", "wrong"),
        ("0.5575", "½ ln(6767/2273)", "wrong"),
        ("0.6021", "ln(11670047/3711344)/2", "wrong"),  # these two by `least_errors`, below
        ("0.8397", "ln(9101557/2568490)/2", "wrong"),
    ],
    "harrington": [  # chapter 7; exp(2f) multiplies the odds 4, 7 and 6, or divides by them
        ("0.6931471805599453", "½ ln(4)", "right"),
        ("0.9729550745276565", "½ ln(7)", "right"),
        ("0.8958797346140273", "½ ln(6)", "right"),
        ("0.5", "1/2", "right"),
        ("0.125", "1/8", "right"),
        ("0.28571429", "2/7", "right"),
        ("0.07142857", "1/14", "right"),
        ("0.5", "1/2", "right"),
        ("1.17568763", "½ ln(21/2)", "right"),
        ("2.56198199", "½ ln(168)", "right"),
        ("−0.77022252", "½ ln(3/14)", "right"),
        ("−0.77022252", "½ ln(3/14)", "right"),
        ("0.61607184", "½ ln(24/7)", "right"),
    ],
    "raschka": [
        ("0.167", "1/6", "right"),  # chapter 7's table
        ("0.072", "1/14", "carried"),
        ("0.066", "√21/70", "wrong"),  # readers' notes; 0.1 √(3/7)
        ("0.914", "√21/5", "carried"),
    ],
}

# How the printed digits arise, and what a pocket calculator gives for that.
CHAINS = [
    ("lihang", "0.0655 / 0.9166", "0.071460"),
    ("lihang", "0.1527 / 0.9166", "0.166594"),
    # 0.1666 / (4 × 0.0715 + 3 × 0.1666 + 3 × 0.0715 × exp(2 × 0.6496))
    ("lihang", "that D₂, updated with α₂ = 0.6496", "0.105964"),
    ("lihang", "4 × 0.0455", "0.182000"),
    ("lihang", "½ ln((1 − 0.1820) / 0.1820)", "0.751428"),
    ("g3", "4 × 0.0455", "0.182000"),
    ("g3", "½ ln((1 − 0.1820) / 0.1820)", "0.751428"),
    ("heart", "exp(0.97)", "2.6379"),
    ("heart", "0.33 + 7 × 0.05", "0.6800"),
    ("heart", "0.33 / 0.68", "0.4853"),
    ("heart", "½ ln((1 − 1/8) / (3/8))", "0.4236"),
    ("raschka", "0.066 / 0.914", "0.07221"),
    ("raschka", "7 × 0.065 + 3 × 0.153", "0.91400"),
]

FINDINGS = [
    ("lihang", "✓ The three stumps are the book's"),
    ("lihang", "✓ Its errors are 0.3000, 0.2143, 0.1818."),  # 3/10, 3/14 and 2/11
    ("lihang", "after each round: 3, 3, 0."),  # printed
    ("g3", "✓ α₃ G₃(x) is exactly the same on every row"),  # (−α)(−G) = α G
    ("g3", "✓ So are Z₃, D₄ and f(x)"),
    ("g3", "✓ The notebook misclassifies 0 of"),  # its stored output
    ("g3", "e₃ is 0.1818 and α₃ is 0.7520"),  # 2/11 and ½ ln 4.5
    ("g3", "✓ The mixture misclassifies 6 of"),  # x = 3–5: 0.9774; x = 6–8: −0.5254
    ("g3", "weighs 0.0714 and a wrong one 0.1091. D₂ totals 0.827"),  # 1/14 and 0.1 / 0.9165
    ("g3", "3/10 again, where it should be 7/36"),  # G₁ is wrong at x = 6–8: 3 × 7/108
    ("g3", "✓ e₄ to e₇ are 7/36, 11/58, 9/47, 29/152"),  # by `least_errors`
    ("g3", "✓ α₆₀ is about 0.721818"),  # ½ ln(2 + √5), at e = (3 − √5)/4
    ("heart", "7/15"),  # chest pain's Gini impurity: 5/8 × 12/25 + 3/8 × 4/9
    ("heart", "Patient Weight > 176"),  # the video
    ("heart", "✓ The draws 0.72, 0.42, 0.83, 0.51 pick rows 4, 3, 5, 3"),  # the video
    ("heart", "0.07 0.14 0.21 0.70 0.77 0.84 0.91 0.98"),  # sums of the printed weights
    ("heart", "They are rows 1 and 3"),  # the second and the fourth of those intervals
    ("heart", "row 3 gets 5 copies"),  # ⌊8 × ½⌋ + 1
    ("heart", "alphas are 0.973, 0.549, 0.000"),  # a run of the tutorial's code
    ("heart", "never gets below 1 misclassified row"),  # the same run
    ("heart", "✓ The errors are 1/8, 1/7, 5/24"),  # by `least_errors`
    ("heart", "error is 3/14, and the ensemble's 3/10"),  # 李航's e₂, and his 3 rows
    ("exercise", "1/5, 3/16, 7/26, 5/21, 39/152, 2273/9040"),  # by `least_errors`
    ("exercise", "after each round: 2, 3, 1, 1, 1, 0."),  # by `least_errors`
    ("harrington", "✓ As in the book, the stumps split x₁, then x₂, then always say +1"),
    ("raschka", "✓ The stump is the book's, x ≤ 3"),
]


@pytest.fixture(scope="module")
def shown(reproduce):
    return functools.cache(reproduce)


def value(form):
    """A closed form of the table above, to 28 digits."""
    above, below = re.search(r"(\d+)/?(\d*)", form).groups()
    x = (Decimal(above).sqrt() if "√" in form else Decimal(above)) / Decimal(below or 1)
    return x.ln() / 2 if "ln" in form else x


@pytest.mark.parametrize("name", FIGURES)
def test_each_printed_number_stands_beside_the_exact_one(shown, name):
    out = shown(name)
    verdicts = ("right", "carried", "wrong", "UNEXPLAINED")
    table = [row[1:] for row in out.rows if len(row) == 5 and row[-1] in verdicts]
    table = [row for row in table if re.fullmatch(r"−?\d\.\d+", row[2])]
    assert out.code == 0
    assert [(printed, exact, verdict) for printed, exact, _, verdict in table] == FIGURES[name]
    for printed, exact, digits, _ in table:
        places = len(digits.partition(".")[2])
        assert places > len(printed.partition(".")[2])
        assert digits.replace("−", "-") == f"{value(exact):.{places}f}"


@pytest.mark.parametrize(("name", "how", "result"), CHAINS)
def test_a_chain_is_run_again(shown, name, how, result):
    assert [how, result] in [row[1:] for row in shown(name).rows]


def test_the_manuals_faults_give_its_digits(shown):
    faults = ("α² in the exponent", "reweighting by the ensemble's sign")
    reruns = [row[2] for row in shown("exercise").rows if len(row) == 3 and row[1] in faults]
    wrong = [printed for printed, _, verdict in FIGURES["exercise"] if verdict == "wrong"]
    assert [f"{float(rerun):.4f}" for rerun in reruns] == wrong


@pytest.mark.parametrize(("name", "text"), FINDINGS)
def test_findings(shown, name, text):
    assert text in shown(name).prose


def test_li_hangs_normalisers_and_scores():
    model = boost(lihang.X, lihang.Y, 3, arithmetic="exact")
    z = [float(r.normalizer) for r in model.rounds]
    assert z == pytest.approx([0.916515, 0.820652, 0.771389], abs=5e-7)  # 2√(e(1 − e))
    scores = model.decision_function([0, 3, 6, 9]).astype(float)
    # ½ ln of the odds 7/3, 11/3 and 9/2, multiplied or divided: 154/81, 22/63, 99/14, 81/154
    assert scores == pytest.approx([0.32125172, -0.52604614, 0.97803126, -0.32125172], abs=5e-9)


def least_errors(X, y, n_rounds):
    """AdaBoost in fractions, trying every stump: each round's error, and the rows then wrong."""
    cuts = [[v <= cut for v in column] for column in zip(*X, strict=True) for cut in sorted(column)]
    candidates = [
        [(c == side) == (t > 0) for c, t in zip(cut, y, strict=True)]
        for cut in cuts
        for side in (True, False)
    ]
    w, odds = [Fraction(1, len(y))] * len(y), [1] * len(y)
    for _ in range(n_rounds):
        errors = [sum(x for x, ok in zip(w, right, strict=True) if not ok) for right in candidates]
        right = candidates[errors.index(e := min(errors))]
        w = [x / (2 * (1 - e) if ok else 2 * e) for x, ok in zip(w, right, strict=True)]
        odds = [o * ((1 - e) / e) ** (1 if ok else -1) for o, ok in zip(odds, right, strict=True)]
        yield str(e), sum(o < 1 for o in odds)


def test_the_fractions_that_no_source_prints():
    errors, _ = zip(*least_errors([[x] for x in lihang.X], lihang.Y, 7), strict=True)
    assert errors[3:] == ("7/36", "11/58", "9/47", "29/152")

    signs = [1 if label == "Yes" else -1 for label in heart.Y]
    assert list(least_errors(heart.X, signs, 3)) == [("1/8", 1), ("1/7", 1), ("5/24", 0)]

    errors, wrong = zip(*least_errors(exercise.X, exercise.Y, 8), strict=True)
    assert errors[:6] == ("1/5", "3/16", "7/26", "5/21", "39/152", "2273/9040")
    assert [(1 - e) / e for e in map(Fraction, errors[6:])] == [
        Fraction(11670047, 3711344),
        Fraction(9101557, 2568490),
    ]
    assert wrong[:6] == (2, 3, 1, 1, 1, 0)


def test_esl_is_reported_as_not_reproduced(shown):
    out = shown("esl")
    assert out.code == 0
    assert "NOT REPRODUCED. The book prints 5.8%" in out.prose  # figure 10.2
    assert "✓ The book's 45.8% for one stump" in out.prose
    assert out.rows[-1][-1] == "not reproduced"
    seeds = [list(map(float, row[1:])) for row in out.rows if row[0].isdigit()]
    assert len(seeds) == 5
    for _, gini, least, real in seeds:  # scikit-learn's discrete AdaBoost gives 11.7%
        assert (gini, least) == pytest.approx((11.7, 11.7), abs=2.5)
        assert real == pytest.approx(5.8, abs=1)
