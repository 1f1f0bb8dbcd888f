"""Plug-in learners and fixed lists of classifiers."""

import math
from dataclasses import dataclass

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from adaboost_reference import Stop, Stump, boost

X = list(range(10))
Y = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]

every_arithmetic = pytest.mark.parametrize("arithmetic", ["float", "exact", "certified"])


@dataclass
class Says:
    answers: object

    def predict(self, X):
        return self.answers


class Vandal:
    """A stump learner that overwrites whatever it is handed."""

    fits = 0

    def fit(self, X, y, sample_weight):
        self.fits += 1
        self.weights = sample_weight.copy()
        self.stump = boost(X, y, 1, sample_weight=sample_weight).rounds[0].classifier
        X[:], y[:], sample_weight[:] = 0, 0, 0

    def predict(self, X):
        said = self.stump.predict(X)
        X[:] = 0
        return said


@every_arithmetic
def test_a_learner_is_copied_each_round_and_cannot_spoil_the_run(arithmetic):
    learner = Vandal()
    model = boost(X, Y, 3, learner=learner, arithmetic=arithmetic)
    assert [learner.fits] + [r.classifier.fits for r in model.rounds] == [0, 1, 1, 1]
    # 李航's example 8.1
    assert [float(r.error) for r in model.rounds] == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert model.rounds[1].classifier.weights == pytest.approx(
        [1 / 14] * 6 + [1 / 6] * 3 + [1 / 14]
    )
    assert model.predict(X).tolist() == Y


def test_a_learner_works_in_the_callers_labels():
    y = ["yes" if label == 1 else "no" for label in Y]
    model = boost(X, y, 3, learner=DecisionTreeClassifier(max_depth=1))
    assert model.rounds[0].classifier.classes_.tolist() == ["no", "yes"]
    assert model.predict(X).tolist() == y


def test_a_learner_without_weights_is_pointed_to_resampling():
    with pytest.raises(ValueError, match='learner takes no sample_weight: use resample="train"'):
        boost(X, Y, learner=KNeighborsClassifier(3))
    assert boost(X, Y, learner=KNeighborsClassifier(3), resample="train").predict(X).tolist() == Y


def test_a_learners_own_fault_comes_through():
    class Broken(Says):
        def fit(self, X, y, sample_weight):
            raise TypeError("its own")

    with pytest.raises(TypeError, match="its own"):
        boost(X, Y, learner=Broken(Y))


@pytest.mark.parametrize(
    ("classifier", "message"),
    [
        (Says([*Y[:9], 0]), "predicted 0 for row 9, which is no label"),
        (Says([*Y[:9], "-1"]), "predicted '-1' for row 9"),
        (Says([1, math.nan, *Y[2:]]), "predicted nan for row 1"),
        (Stump(0, 2.5, 1, 0), "predicted 0 for row 3"),
        (Says(Y[:9]), "9 predictions for 10 rows"),
        (Says(None), "1 predictions for 10 rows"),
    ],
)
def test_predictions_must_be_labels(classifier, message):
    with pytest.raises(ValueError, match=message):
        boost(X, Y, learner=[classifier])


def test_predictions_may_be_floats_in_a_column():
    assert boost(X, Y, learner=[Says(np.array(Y, float)[:, None])]).stop_reason is Stop.PERFECT


def test_a_list_is_taken_in_order_and_a_flipped_classifier_gets_a_negative_alpha():
    listed = tuple(Stump(0, cut, 1, -1) for cut in (2.5, 8.5, 5.5))
    model = boost(X, Y, learner=listed)
    assert tuple(r.classifier for r in model.rounds) == listed
    assert model.stop_reason is Stop.NO_CLASSIFIER
    assert model.rounds[2].alpha == pytest.approx(-math.log(9 / 2) / 2)  # e = 9/11
    assert model.decision_function(X) == pytest.approx(boost(X, Y, 3).decision_function(X))


def test_an_empty_list_gives_no_rounds():
    model = boost(X, Y, learner=[])
    assert (model.rounds, model.stop_reason) == ((), Stop.NO_CLASSIFIER)


@every_arithmetic
def test_the_same_classifier_twice_is_at_chance(arithmetic):
    model = boost(X, Y, learner=[Stump(0, 2.5, 1, -1)] * 2, arithmetic=arithmetic)
    assert (len(model.rounds), model.stop_reason) == (1, Stop.CHANCE)


@every_arithmetic
@pytest.mark.parametrize("sign", [1, -1])
def test_a_late_classifier_that_is_always_right_or_always_wrong_decides_alone(arithmetic, sign):
    listed = [Stump(0, 2.5, 1, -1), Says(sign * np.array(Y)), Stump(0, 8.5, 1, -1)]
    model = boost(X, Y, learner=listed, arithmetic=arithmetic)
    assert model.stop_reason is Stop.PERFECT
    assert [float(r.alpha) for r in model.rounds[1:]] == [sign * math.inf]
    assert model.decision_function(X).astype(float).tolist() == [v * math.inf for v in Y]
    assert model.predict(X).tolist() == Y


def test_a_late_perfect_tree_is_not_outvoted():
    y = [1, -1, -1, -1, 1, -1]
    model = boost(range(6), y, learner=DecisionTreeClassifier(max_depth=2, random_state=0))
    assert model.predict(range(6)).tolist() == y


def test_deep_trees_give_finite_numbers():
    rng = np.random.default_rng(0)
    rows, y = rng.normal(size=(60, 2)), rng.integers(0, 2, 60)
    with np.errstate(all="raise"):
        model = boost(rows, y, 200, learner=DecisionTreeClassifier(max_depth=4, random_state=0))
        assert len(model.rounds) > 20
        assert model.weights().sum() == pytest.approx(1)
        assert model.predict(rows).tolist() == y.tolist()


@pytest.mark.parametrize("n", [299, 300, 301])
def test_a_classifier_must_answer_once_for_each_row(n):
    class Always:
        def predict(self, X):
            return [1] * n

    if n == 300:
        assert boost(X * 30, Y * 30, learner=[Always()]).rounds[0].error == pytest.approx(0.4)
    else:
        with pytest.raises(ValueError, match=f"{n} predictions for 300 rows"):
            boost(X * 30, Y * 30, learner=[Always()])
