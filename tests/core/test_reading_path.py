"""formulas.py, algorithm.py and stumps.py are the algorithm, whole."""

from itertools import islice

import numpy as np
import pytest
from sympy import Rational

from adaboost_reference import boost, vote
from adaboost_reference.algorithm import adaboost, score, sign
from adaboost_reference.arithmetic import FLOAT
from adaboost_reference.precise import exact
from adaboost_reference.stumps import best_stump
from adaboost_reference.variants import coded

X = np.arange(10.0)[:, None]
Y = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]


def test_the_three_files_alone_give_example_8_1():
    numbers = exact()
    run = adaboost(X, numbers.vector(Y), lambda w: best_stump(X, Y, w, numbers), numbers)
    rounds = [r for r, _ in islice(run, 3)]
    assert [r.error for r in rounds] == [Rational(3, 10), Rational(3, 14), Rational(2, 11)]
    votes = [(r.alpha, numbers.vector(r.classifier.predict(X))) for r in rounds]
    assert sign(score(votes, numbers.vector([0] * 10)).astype(float)).tolist() == Y


def test_with_two_classes_y_and_g_are_the_books():
    y, said = np.array([1, 1, 0, 0]), np.array([1, 0, 1, 0])
    assert coded(y, y, 2).tolist() == [1, 1, -1, -1]
    assert coded(said, y, 2).tolist() == [1, -1, 1, -1]


@pytest.mark.parametrize(("gap", "winner"), [(0.9e-14, 1), (1.1e-14, 0)])
@pytest.mark.parametrize("n_classes", [2, 3])
def test_votes_tie_within_1e_14_of_their_size_however_many_classes(n_classes, gap, winner):
    votes = [(0.5 + gap, np.array([0])), (0.5, np.array([1]))]
    scores, tie = vote.tally(votes, 1, n_classes, FLOAT), vote.rounding(a for a, _ in votes)
    assert vote.elected(scores, tie).tolist() == [winner]
    assert vote.winners(scores, tie)[0, :2].tolist() == [True, bool(winner)]


@pytest.mark.parametrize("y", [Y, list("aabbccabca")])
def test_stages_count_what_predict_gets_wrong(y):
    model = boost(X, y, 12)
    for stage in model.stages():
        assert stage.wrong.tolist() == np.flatnonzero(model.predict(X, stage.m) != y).tolist()


def test_where_no_column_can_be_cut_the_heaviest_class_wins():
    stump = best_stump(np.ones((3, 1)), [1, 1, -1], np.array([0.2, 0.2, 0.6]), FLOAT)
    assert stump.predict([0, 1, 2]).tolist() == [-1] * 3
