"""Sample weights, learning rates and many classes, by hand and against scikit-learn."""

import math

import numpy as np
import pytest
from sklearn import datasets
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from adaboost_reference import Stop, Stump, boost


def bundled(name):
    """scikit-learn's trees see float32, so both sides get those values."""
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    return X.astype(np.float32), y


@pytest.mark.parametrize("name", ["breast_cancer", "iris", "wine", "digits"])
@pytest.mark.parametrize(("rate", "weighted"), [(1, False), (0.5, False), (0.1, True), (1, True)])
def test_gini_stumps_give_half_of_scikit_learns_alphas(name, rate, weighted):
    X, y = bundled(name)
    w = np.random.default_rng(0).random(len(y)) * (np.arange(len(y)) % 7 > 0) if weighted else None
    theirs = AdaBoostClassifier(n_estimators=40, learning_rate=rate, random_state=0)
    with np.errstate(divide="ignore"):  # it takes the logarithm of a weight of 0
        theirs.fit(X, y, w)
    ours = boost(X, y, 40, criterion="gini", learning_rate=rate, sample_weight=w)
    alphas = [r.alpha for r in ours.rounds]
    assert alphas == pytest.approx(theirs.estimator_weights_ / 2, abs=1e-9)
    assert [r.error for r in ours.rounds] == pytest.approx(theirs.estimator_errors_, abs=1e-9)
    seen = X if w is None else X[w > 0]
    assert ours.predict(seen).tolist() == theirs.predict(seen).tolist()


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_stumps_match_trees_of_depth_one_plugged_in(criterion):
    X, y = bundled("wine")
    tree = DecisionTreeClassifier(max_depth=1, criterion=criterion, random_state=0)
    theirs, ours = boost(X, y, 30, learner=tree), boost(X, y, 30, criterion=criterion)
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=1e-9)


@pytest.mark.parametrize("criterion", ["error", "gini", "entropy"])
@pytest.mark.parametrize("k", [2, 3])
def test_whole_sample_weights_are_repeated_or_dropped_rows(criterion, k):
    rng = np.random.default_rng(k)
    X, y, w = rng.normal(size=(40, 2)), rng.integers(0, k, 40), rng.integers(0, 4, 40)
    weighted = boost(X, y, 15, criterion=criterion, sample_weight=w)
    repeated = boost(X.repeat(w, axis=0), y.repeat(w), 15, criterion=criterion)
    assert [r.classifier for r in weighted.rounds] == [r.classifier for r in repeated.rounds]
    assert weighted.decision_function(X) == pytest.approx(repeated.decision_function(X))
    assert not weighted.weights()[w == 0].any()


def test_a_stump_wrong_only_on_rows_of_weight_zero_is_perfect():
    model = boost([0, 1, 2], [0, 1, 0], sample_weight=[1, 1, 0])
    assert model.stop_reason is Stop.PERFECT
    assert model.predict([0, 1, 2]).tolist() == [0, 1, 1]


@pytest.mark.parametrize("rate", [1, 0.5])
@pytest.mark.parametrize(("variant", "odds"), [("samme", 2 * 2), ("m1", 2)])
def test_the_first_round_on_three_classes(variant, odds, rate):
    """e = 1/3, so (1 − e)/e = 2, which SAMME multiplies by K − 1 = 2."""
    model = boost([0, 1, 2], list("abc"), 1, variant=variant, learning_rate=rate)
    alpha, growth = rate * math.log(odds) / 2, odds**rate
    assert model.rounds[0].classifier == Stump(0, 0.5, "a", "b")
    assert model.weights() == pytest.approx(np.array([1, 1, growth]) / (2 + growth))
    assert model.decision_function([0, 2]) == pytest.approx(alpha * np.eye(2, 3))


@pytest.mark.parametrize(
    ("variant", "y", "n_rounds"),
    [
        ("m1", "aaabc", 1),
        ("m1", "aabc", 0),
        ("m1", "aabbc", 0),
        ("samme", "aabbc", 1),
        ("samme", "abc", 0),
        ("samme", "abbc", 0),
    ],
)
def test_chance_is_a_half_for_m1_and_one_less_one_kth_for_samme(variant, y, n_rounds):
    model = boost(range(len(y)), list(y), 1, learner=[Stump(0, None, "a", "a")], variant=variant)
    assert len(model.rounds) == n_rounds
    assert model.stop_reason is (Stop.DONE if n_rounds else Stop.CHANCE)


def test_with_two_classes_the_variants_are_one():
    X, y = bundled("breast_cancer")
    assert boost(X, y, 10, variant="m1").rounds == boost(X, y, 10).rounds


@pytest.mark.parametrize("n", range(1, 12))
@pytest.mark.parametrize("labels", ["abc", "cba"])
def test_a_tie_between_classes_goes_to_the_last(labels, n):
    """Round 1 misses the third of the rows that are b; round 2 the rest, by then a third too."""
    a, b, c = labels
    listed = [Stump(0, None, a, a), Stump(0, None, b, b)]
    y = [a] * 2 * n + [b] * n + [c]
    model = boost([0] * len(y), y, learner=listed, sample_weight=[1] * 3 * n + [0])
    assert [r.error for r in model.rounds] == pytest.approx([1 / 3, 1 / 3])
    assert model.predict([0]).tolist() == [max(a, b)]


@pytest.mark.parametrize("arithmetic", ["float", "exact", "certified"])
def test_a_late_perfect_classifier_decides_among_many_classes(arithmetic):
    X, y = [[0], [1], [2]], list("abc")
    listed = [Stump(0, 0.5, "a", "c"), DecisionTreeClassifier().fit(X, y)]
    model = boost(X, y, learner=listed, arithmetic=arithmetic)
    assert model.stop_reason is Stop.PERFECT
    assert np.isinf(model.decision_function(X).astype(float)).tolist() == np.eye(3).tolist()
    assert model.predict(X).tolist() == y
