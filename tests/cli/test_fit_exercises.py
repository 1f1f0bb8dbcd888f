"""Exercises as they are set: given classifiers, first weights and a positive label.

The expected fractions are worked by hand: a wrong row's weight becomes w/(2e), and a right one's
w/(2(1 − e)).
"""

import itertools
from pathlib import Path

import pytest

from adaboost_reference.oracle import check

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
LIHANG, HEART = EXAMPLES / "lihang.csv", EXAMPLES / "heart.csv"
CHINESE = "取值,类别\n" + "".join(f"{x},{y}类\n" for x, y in enumerate("正正正负负负正正正负"))
AFTER_ROUND_1 = "x,y,w\n" + "".join(
    f"{x},{y},{'1/6' if 6 <= x <= 8 else '1/14'}\n" for x, y in enumerate("+++---+++-")
)
UNEVEN = "x,y,w\n" + "".join(f"{x},{y},{x * x}\n" for x, y in enumerate("+++---+++-"))


def given(*rules):
    return [word for rule in rules for word in ("--classifier", rule)]


NOTEBOOK = given("x < 2.5", "x < 8.5", "x < 5.5")


def errors(trace):
    return pytest.approx([r["error"] for r in trace["rounds"]])


def test_each_round_tabulates_every_classifier_and_takes_the_least_error(fit):
    page = fit(LIHANG, *given("x < 8.5", "x < 2.5", "x > 5.5"))
    assert (
        "x < 8.5 → +1 4–6 3/10 = 0.3 chosen x < 2.5 → +1 7–9 3/10 = 0.3 tie "
        "x > 5.5 → +1 1–3, 10 2/5 = 0.4 2 classifiers tie."
    ) in page
    assert "x < 8.5 → +1 4–6 1/2 = 0.5 x < 2.5 → +1 7–9 3/14 ≈ 0.2143 chosen" in page
    assert "x > 5.5 → +1 1–3, 10 2/11 ≈ 0.1818 chosen" in page
    assert "Round 4" not in page


def test_the_g3_notebook_takes_its_classifiers_in_order(fit):
    page = fit(LIHANG, *NOTEBOOK, "--in-order")
    assert "= 9/11 ≈ 0.8182" in page  # the notebook's output
    assert "½ ln(2/9) ≈ −0.7520" in page
    assert "α₃ is negative" in page
    assert "0.6496 G₂(x) − 0.7520 G₃(x)" in page
    assert "Stopped" not in page


def test_further_rounds_in_order_begin_the_list_again(fit):
    trace = fit(LIHANG, *NOTEBOOK, "--in-order", "--rounds", 4, "--json")
    assert errors(trace) == [3 / 10, 3 / 14, 9 / 11, 7 / 36]


@pytest.mark.parametrize(
    ("rule", "positive"),
    [
        ("x<2", [0, 1]),
        ("x <= 2", [0, 1, 2]),
        ("X ≤ 2", [0, 1, 2]),
        ("x ＜＝ ２", [0, 1, 2]),
        ("x > 8", [9]),
        ("x >= 8", [8, 9]),
        ("x = 4", [4]),
        ("x == +4.0", [4]),
        ("x != 4", [0, 1, 2, 3, 5, 6, 7, 8, 9]),
        ("2 > x", [0, 1]),
        ("1 >= x", [0, 1]),
        ("x < 1,5", [0, 1]),
        ("x > -1", range(10)),
    ],
)
def test_a_rule_says_where_the_positive_label_is_given(fit, rule, positive):
    [only] = fit(LIHANG, *given(rule), "--in-order", "--json")["rounds"]
    assert only["predictions"] == [1 if x in positive else -1 for x in range(10)]


def test_names_with_spaces_and_categories(fit):
    """StatQuest: chest pain gets 3 of 8 wrong, blocked arteries 4, and the weight 1."""
    page = fit(HEART, *given("chest pain = yes", "Blocked Arteries=Yes", "Patient Weight > 176"))
    assert "Chest Pain = Yes → Yes 2, 7, 8 3/8" in page
    assert "Blocked Arteries = Yes → Yes 3, 5, 6, 8 1/2" in page
    assert "Patient Weight > 176 → Yes 4 1/8 = 0.125 chosen" in page


def test_names_and_categories_may_hold_signs(fit):
    table = "age>30,income,y\n1,<=50K,a\n0,>50K,b\n1,>50K,b\n0,<=50K,b\n"
    trace = fit(table, *given("age>30 < 1", "income = >50K"), "--in-order", "--json")
    assert ["".join(r["predictions"]) for r in trace["rounds"]] == ["abab", "abba"]


def test_the_positive_label_sets_the_sign_of_the_scores(fit):
    """李航's f(x) is 0.3213 on the first three rows."""
    assert "1–3 −0.3213 正类 正类" in fit(CHINESE)
    assert "1–3 0.3213 正类 正类" in fit(CHINESE, "--positive", "正类")
    page = fit(CHINESE, "--positive", "正类", *given("取值 < 2.5", "取值 < 8.5", "取值 > 5.5"))
    assert "正类 counts as +1, and 负类 as −1" in page
    assert "1–3 0.3213 正类 正类" in page
    assert "1–3 −0.3213 +1 +1" in fit(LIHANG, "--positive", "-1")


def test_first_weights_take_up_the_book_at_round_2(fit):
    page = fit(AFTER_ROUND_1, "--weights", "w", "--rounds", 2)
    assert "e₁ = 3 × 1/14 = 3/14" in page
    assert "e₂ = 4 × 1/22 = 2/11" in page


def test_a_row_of_weight_0_offers_no_cut_and_needs_no_round(fit):
    page = fit("x,y,w\n1,a,1\n2,b,0\n3,a,1\n5,b,1\n", "--weights", "w")
    assert "x > 4 → b, else a 0 chosen x > 2 → b, else a 1/3" in page
    assert "Round 2" not in page


def test_given_classifiers_are_compared_on_a_draw(fit):
    """⌊10 w⌋ + 1 copies of each row: rows 7–9 twice, and rows 1–4."""
    page = fit(LIHANG, *NOTEBOOK, "--resample", "replace", "--seed", "copies", "--rounds", 2)
    assert "x < 2.5 → +1 7 (×2), 8 (×2), 9 (×2) 3/5 = 0.6 x < 8.5 → +1 4 1/10 = 0.1 chosen" in page


@pytest.mark.parametrize(
    "classifiers",
    [
        [],
        NOTEBOOK,
        [*NOTEBOOK, "--in-order"],
        [*NOTEBOOK, "--in-order", "--rounds", 7],
        [*given("x < 2.5", "x < 8.5", "x > 5.5"), "--rounds", 20],
        [*given("x < 8.5"), "--rounds", 5],
        [*given("x < 8.5", "x < 8.5"), "--in-order"],
    ],
    ids=str,
)
def test_check_passes_the_trace(fit, classifiers):
    for weights, positive in itertools.product(["--weights", "--ignore"], ["+1", "-1"]):
        options = weights, "w", "--positive", positive, "--predict", "x\n2.5\n20\n"
        report = check(fit(UNEVEN, "--json", *classifiers, *options))
        assert report.verdict == "pass", (options, str(report))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([LIHANG, *given("x")], 'as in "x < 2.5"'),
        ([LIHANG, *given("z < 2")], "no feature 'z', only x"),
        ([LIHANG, *given("y = 1")], "no feature 'y'"),
        ([LIHANG, *given("x < two")], "'two' is not a number"),
        ([LIHANG, *given("x <")], "is not a number"),
        ([LIHANG, *given("x > 2 and x < 6")], "one comparison"),
        ([LIHANG, *given("2 < x < 6")], "one comparison"),
        ([HEART, *given("Chest Pain < Yes")], "no order"),
        ([HEART, *given("Chest Pain = Maybe")], "only No, Yes"),
        (["x,y\n1,a\n2,b\n3,c\n", *given("x < 2")], "--classifier needs two classes"),
        (["x,y\n1,a\n2,b\n3,c\n", "--positive", "a"], "--positive needs two classes"),
        ([HEART, "--positive", "Sick"], "only No, Yes"),
        ([LIHANG, *given("z < 1")], "no feature 'z'"),
        ([LIHANG, *given("x = 7"), "--json"], "no round to put in a trace"),  # e = ½
        ([LIHANG, "--in-order"], "without --classifier"),
        ([LIHANG, *NOTEBOOK, "--criterion", "gini"], "no effect with --classifier"),
        ([LIHANG, *NOTEBOOK, "--variant", "real"], "its own stumps"),
    ],
)
def test_an_unusable_exercise_exits_2(fit, arguments, message):
    assert message in fit(*arguments, code=2)
