"""Given classifiers, plain functions and the positive label, on 李航's example 8.1."""

import numpy as np
import pytest

from adaboost_reference import Stop, Stump, boost

X = list(range(10))
Y = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
WORDS = ["正类" if label == 1 else "负类" for label in Y]
ERRORS = [3 / 10, 3 / 14, 2 / 11]
G1, G2, G3 = Stump(0, 2.5, 1, -1), Stump(0, 8.5, 1, -1), Stump(0, 5.5, -1, 1)


@pytest.mark.parametrize("arithmetic", ["float", "exact", "certified"])
@pytest.mark.parametrize(
    ("given", "taken"), [([G3, G1, G2], [G1, G2, G3]), ([G3, G2, G1], [G2, G1, G3])]
)
def test_each_round_takes_the_least_error_and_a_tie_goes_to_the_first(given, taken, arithmetic):
    model = boost(X, Y, 3, classifiers=given, arithmetic=arithmetic)
    assert [r.classifier for r in model.rounds] == taken
    assert [float(r.error) for r in model.rounds] == pytest.approx(ERRORS)


def test_with_resampling_the_choice_is_made_on_the_draw():
    model = boost(X, Y, 1, classifiers=[G1, G3], resample="train", draws=[[0.45, 0.75]])
    assert model.rounds[0].classifier == G3  # of rows 4 and 7, G1 misses the second


@pytest.mark.parametrize(
    "rule",
    [
        lambda t, s: lambda X: np.where(X[:, 0] < t, s, -s),
        lambda t, s: lambda X: s * X < s * t,
        lambda t, s: lambda x: s if x < t else -s,
        lambda t, s: lambda row: s if row[0] < t else -s,
        lambda t, s: lambda row: s * row[0] < s * t,
    ],
)
@pytest.mark.parametrize("keyword", ["learner", "classifiers"])
def test_a_function_of_the_table_or_of_a_row_is_a_classifier(rule, keyword):
    model = boost(X, Y, 3, **{keyword: [rule(2.5, 1), rule(8.5, 1), rule(5.5, -1)]})
    assert [r.error for r in model.rounds] == pytest.approx(ERRORS)
    assert model.predict([4, 7]).tolist() == [-1, 1]


def test_a_function_of_a_row_is_not_mistaken_on_a_square_table():
    model = boost([[0, 0], [1, 0]], [0, 1], learner=[lambda row: row[0] > 0.5])
    assert (model.stop_reason, model.predict([[1, 0], [0, 1]]).tolist()) == (Stop.PERFECT, [1, 0])


def test_a_functions_own_fault_comes_through():
    with pytest.raises(IndexError):
        boost(X, Y, classifiers=[lambda X: X[:, 5] > 0])


@pytest.mark.parametrize(("positive", "sign"), [("正类", 1), ("负类", -1), (None, -1)])
def test_the_positive_label_sets_the_sign_of_the_scores(positive, sign):
    model = boost(X, WORDS, 3, positive=positive)
    assert model.decision_function([0]) == pytest.approx([sign * 0.32125172])  # the book's f₃
    assert model.predict(X).tolist() == model.y.tolist() == WORDS


def test_true_stands_for_the_positive_label():
    model = boost(X, WORDS, learner=[lambda X: X < 2.5], positive="正类")
    assert model.predict([0, 9]).tolist() == ["正类", "负类"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"positive": 0}, "positive must be -1 or 1, not 0"),
        ({"positive": 1, "y": X}, "positive needs two classes"),
        ({"classifiers": []}, "classifiers must be a list"),
        ({"classifiers": G1}, "classifiers must be a list"),
        ({"classifiers": ["x < 2.5"]}, "classifiers must hold functions"),
        ({"classifiers": [G1], "learner": [G1]}, "not both"),
    ],
)
def test_a_bad_argument_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        boost(**{"X": X, "y": Y} | options)
