"""The checker proves nothing that is false, and terms are shown as they are computed."""

import pytest
import sympy

from adaboost_derivations.algebra import proves
from adaboost_derivations.proof import claim, fault, proved
from adaboost_derivations.rounds import ALPHA, any_round, next_weights
from adaboost_derivations.steps import samme
from adaboost_derivations.steps.equivalences import equality_in_exponent
from adaboost_derivations.terms import exp, lift, ln, name, real, sqrt, square, total

x = sympy.Symbol("x", real=True)
s = sympy.Symbol("s", nonnegative=True)
p = sympy.Symbol("p", positive=True)


@pytest.mark.parametrize(
    ("left", "relation", "right"),
    [
        (sympy.sqrt(x**2), "=", x),  # false for x < 0
        (sympy.log(x**2), "=", 2 * sympy.log(x)),
        (sympy.exp(x / (p + 1)), "=", sympy.exp(x / (p + 2))),
        (sympy.exp(x * p), "=", sympy.exp(x) * sympy.exp(p)),
        (1 + s, ">", sympy.S.One),  # false for s = 0
        (p, "≤", -2 * p),  # true of the squares
        (sympy.exp(x), ">", 1 + x),  # false for x = 0
        (sympy.exp(-p), "≤", 1 / (1 + 2 * p)),
        (sympy.nan, "=", sympy.nan),
        (sympy.oo, "=", sympy.oo),
    ],
    ids=str,
)
def test_falsehoods_are_not_proved(left, relation, right):
    assert not proves(left, relation, right, tangent=True)


def test_the_tangent_lemma_is_used_only_when_granted():
    root = sympy.sqrt(1 / (1 + p))
    bound, too_tight = sympy.exp(-p / (1 + p) / 2), sympy.exp(-p / (1 + p))
    assert proves(root, "≤", bound, tangent=True)
    assert not proves(root, "≤", bound)
    assert not proves(root, "≤", too_tight, tangent=True)


def test_agreeing_at_every_sampled_point_is_no_proof():
    nearly = name("nearly", x + x**2 / sympy.Integer(10) ** 60)
    assert fault(claim(name("x", x), "=", nearly)).reason == "sympy cannot prove this."


def test_a_claim_about_no_rows_is_refused():
    r = any_round()
    with pytest.raises(ValueError, match="no rows"):
        fault(claim(r.w, "=", 0).on(name("no", r.right.value & r.wrong.value)))


def test_assumptions_are_needed():
    r = any_round()
    assert fault(claim(exp(ALPHA) - exp(-ALPHA), ">", 0))  # needs α > 0
    assert fault(claim(r.alpha, ">", 0))  # needs e < ½
    assert any(map(fault, equality_in_exponent(r)))  # at e = ½ the two updates are the same


def test_mixed_up_conventions_are_not_the_same_algorithm():
    r = any_round()
    half_step = r.w * exp(r.alpha * r.missed)
    assert fault(claim(half_step / total(half_step), "=", r.new_w))
    assert fault(claim(next_weights(r.w, 2 * r.alpha, r.y, r.g), "=", r.new_w))


SLIPS = {
    "α without the half": lambda r: claim(r.loss.derivative(2 * r.alpha), "=", 0),
    "the root is a maximum": lambda r: claim(r.loss(r.alpha), "≥", r.loss(ALPHA)),
    "every α helps": lambda r: claim(r.loss(ALPHA), "≤", r.loss(0)),
    "Z without the 2": lambda r: claim(r.z, "=", sqrt(r.e * (1 - r.e))),
    "Z is always below 1": lambda r: claim(r.z, "<", 1),  # not at e = ½
    "the right rows' update on all": lambda r: claim(r.new_w, "=", r.w / (2 * (1 - r.e))),
    "a bound twice as steep": lambda r: claim(r.z, "≤", exp(-4 * square(r.edge)), tangent=True),
    "a strict bound": lambda r: claim(r.z, "<", exp(-2 * square(r.edge)), tangent=True),  # γ = 0
    "two-class α for K classes": lambda r: claim(samme.loss(r).derivative(r.alpha), "=", 0),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_likely_slips_are_not_proved(slip):
    assert not proved(SLIPS[slip](any_round()))


a, b, c = map(real, "abc")


@pytest.mark.parametrize(
    ("term", "text", "tex"),
    [
        (a - (b + c), "a − (b + c)", "a - (b + c)"),
        (a - -b, "a − (−b)", "a - (-b)"),
        (a * -b, "a (−b)", r"a \, (-b)"),
        (-(a - b), "−(a − b)", "-(a - b)"),
        ((a + b) * c, "(a + b) c", r"(a + b) \, c"),
        (a / (b * c), "a / (b c)", r"\frac{a}{b \, c}"),
        ((a + b) / c, "(a + b) / c", r"\frac{a + b}{c}"),
        (a / b * c, "(a / b) c", r"\left(\frac{a}{b}\right) \, c"),
        (square(-a), "(−a)²", "(-a)^2"),
        (square(lift(-2)), "(−2)²", "(-2)^2"),
        (sqrt(ln(a)), "√(ln(a))", r"\sqrt{\ln(a)}"),
    ],
)
def test_brackets(term, text, tex):
    assert (term.text, term.tex) == (text, tex)
