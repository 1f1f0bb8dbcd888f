"""What the project is for, in four short tests. The fractions can be checked by hand."""

import pytest
import sympy
from sympy import Rational, exp, log

from adaboost_derivations.proof import check
from adaboost_derivations.steps import loss
from adaboost_reference import Stump, boost, formulas
from adaboost_reference.precise import exact

X = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]  # 李航, 《统计学习方法》, example 8.1
Y = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]


def test_li_hangs_three_rounds():
    model = boost(X, Y, 3, arithmetic="exact")
    one, two, three = model.rounds
    assert (one.classifier, one.error) == (Stump(0, 2.5, left=1, right=-1), Rational(3, 10))
    assert (two.classifier, two.error) == (Stump(0, 8.5, left=1, right=-1), Rational(3, 14))
    assert (three.classifier, three.error) == (Stump(0, 5.5, left=-1, right=1), Rational(2, 11))
    assert [round(float(r.alpha), 4) for r in (one, two)] == [0.4236, 0.6496]  # as printed
    assert model.predict(X).tolist() == Y


def test_both_sides_of_the_g3_discrepancy():
    book = boost(X, Y, 3, arithmetic="exact")
    below = [Stump(0, threshold, left=1, right=-1) for threshold in (2.5, 8.5, 5.5)]
    notebook = boost(X, Y, 3, learner=below, arithmetic="exact")

    # The notebook's G₃ is the book's, turned round. Its α₃ is negative, and nothing else changes.
    assert notebook.rounds[2].error == Rational(9, 11)
    assert float(notebook.rounds[2].alpha) == pytest.approx(-0.7520386983881372)  # as it prints
    assert list(notebook.weights()) == list(book.weights())
    assert notebook.predict(X).tolist() == Y

    # The book's α₃ = 0.7514 should be 0.7520. It comes of rounding four weights of 1/22 to 0.0455.
    assert round(float(book.rounds[2].alpha), 4) == 0.7520
    assert book.weights(2)[0] == Rational(1, 22)
    assert round(float(formulas.alpha(4 * Rational("0.0455"), exact())), 4) == 0.7514


def test_the_heart_disease_alpha():
    chest_pain = ["Yes", "No", "Yes", "Yes", "No", "No", "Yes", "Yes"]  # StatQuest's table
    blocked_arteries = ["Yes", "Yes", "No", "Yes", "Yes", "Yes", "No", "Yes"]
    weight = [205, 180, 210, 167, 156, 125, 168, 172]
    disease = ["Yes", "Yes", "Yes", "Yes", "No", "No", "No", "No"]
    patients = list(zip(chest_pain, blocked_arteries, weight, strict=True))
    [first] = boost(patients, disease, 1, criterion="gini", arithmetic="exact").rounds
    assert first.classifier == Stump(2, 176, left="No", right="Yes")
    assert (first.error, first.alpha) == (Rational(1, 8), log(7) / 2)
    assert round(float(first.alpha), 2) == 0.97


def test_alpha_is_where_sympys_derivative_of_the_loss_is_zero():
    a = sympy.Symbol("α", real=True)
    right, wrong = sympy.symbols("R W", positive=True)  # the weights of those rows
    slope = check(loss.DERIVATIVE).value("E′(α)")
    assert sympy.simplify(slope - (wrong * exp(a) - right * exp(-a))) == 0
    best = formulas.alpha(wrong / (right + wrong), exact())
    assert sympy.simplify(slope.subs(a, best)) == 0
