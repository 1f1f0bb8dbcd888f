"""The checker proves what is true of every table, and nothing else."""

import pytest

from adaboost_derivations.proof import Failure, Induction, Recall, Step, Suppose, Take, check
from adaboost_derivations.steps.bound import TANGENT

NAMES = Take("x ∈ ℝ", "t > 0", "n ≥ 0", "0 < p < 1", "y_i = ±1", "u_i > 0", "v_i ∈ ℝ")


def checked(*lines):
    return check(Step("", "", "", (NAMES, *lines)))


@pytest.mark.parametrize(
    ("text", "value"),
    [("1 + 2 3", 7), ("8 / 2 2", 8), ("8 / 2 / 2", 2), ("−3² − 1 − 1", -11), ("√(½ 8)²", 4)],
)
def test_operators_bind_as_at_school(text, value):
    assert checked().value(text) == value


@pytest.mark.parametrize(
    "text",
    [
        "Σ (x u_i + t v_i) = x Σ u_i + t Σ v_i",
        "Σ y_i² u_i = Σ u_i > 0",
        "Σ u_i I(y_i = 1) ≤ Σ u_i",
        "Σ u_i I(v_i ≤ 0) ≤ Σ u_i",
        "exp(t) > 1",
        "ln(p) < 0",
        "n ≥ 0",
    ],
)
def test_true_claims_are_proved(text):
    assert checked(text).conclusion


@pytest.mark.parametrize(
    "text",
    [
        "Σ u_i v_i = (Σ u_i) (Σ v_i)",
        "Σ u_i² = (Σ u_i)²",
        "Σ u_i = u_i",
        "Σ v_i > 0",
        "Σ y_i u_i = Σ u_i",
        "Σ u_i I(y_i = 1) > 0",  # a table may have no such row
        "Σ u_i I(y_i = 1) < Σ u_i",
        "Σ u_i ≤ Σ u_i v_i",
        "Σ u_i + 1 ≤ Σ u_i + 0",
        "I(x ≤ 0) = I(0 ≤ −x) + I(x = 0)",  # false at one point
        "n > 0",
        "p < ½",
        "√(x²) = x",
        "exp(x) > 1",
        "1 + x < exp(x)",
        "1 + 2 x ≤ exp(x)",
        "−2 t ≥ t",  # true of the squares
        "1 / 0 = 1 / 0",
    ],
)
def test_false_claims_are_not(text):
    with pytest.raises(Failure, match=r"^$|") as raised:
        checked(text)
    assert raised.value.reason.startswith("cannot prove")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("t ≈ 0", "unknown relation ≈"),
        ("t ≫ 0", "no known relation"),
        ("t ≠ 0", "no known relation"),
        ("t > 0 ≫ 0", "unknown name or relation ≫"),
        ("t = t := 0", "unknown relation :="),
        ("z = z", "unknown name or relation z"),
        ("t = (t", "unexpected end"),
        ("F(x) := Σ exp(x v_i)", "cannot be taken out"),
        (Take("1 < a < 0"), "cannot introduce"),
        (Suppose("t = 1"), "cannot suppose"),
        (Suppose("Σ u_i ≤ 1"), "cannot suppose"),
    ],
)
def test_what_cannot_be_read_is_an_error(line, reason):
    with pytest.raises(Failure) as raised:
        checked(line)
    assert reason in raised.value.reason


def test_a_result_serves_only_where_it_was_recalled():
    claim = "1 + x t ≤ exp(x t)"
    assert checked(Recall(TANGENT, "x t"), claim).conclusion
    for lines in (
        [claim],
        [Recall(TANGENT, "x"), claim],
        [Recall(TANGENT, "x t"), "1 + x t = exp(x t)"],
    ):
        with pytest.raises(Failure):
            checked(*lines)


def test_a_step_cannot_recall_one_that_fails():
    false = Step("", "", "", ("1 = 2",))
    with pytest.raises(Failure) as raised:
        checked(Recall(false), "1 = 2")
    assert raised.value.step is false


def counting(start, advance):
    return Take("m ≥ 1"), Induction(("S_m",), ("S_m ≥ m t",), (start,), (advance,))


def test_an_induction_gives_its_statement():
    assert checked(*counting("S_0 := 0", "S_m := S_{m−1} + t"), "2 S_m ≥ 2 m t").conclusion


@pytest.mark.parametrize(
    ("start", "advance", "false"),
    [("S_0 := −1", "S_m := S_{m−1} + t", "S_0 ≥"), ("S_0 := 0", "S_m := S_{m−1}", "S_m ≥")],
)
def test_an_induction_needs_both_its_base_and_its_step(start, advance, false):
    with pytest.raises(Failure) as raised:
        checked(*counting(start, advance))
    assert false in raised.value.reason
