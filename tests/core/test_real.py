"""Real and Gentle AdaBoost, against Friedman, Hastie and Tibshirani's definitions written anew."""

import math

import numpy as np
import pytest

from adaboost_reference import RealStump, Stop, boost

RNG = np.random.default_rng(0)
X = RNG.integers(0, 5, (120, 3))
NOISY = X.sum(axis=1) + RNG.normal(0, 3, 120)
Y = np.where(NOISY > 6, 1, -1)
THREE = np.digitize(NOISY, [4, 8])
SIDES = [X[:, j] <= t for j in range(3) for t in range(4)]


def leaves(w, left):
    return [(w[side & (Y > 0)].sum(), w[side & (Y < 0)].sum()) for side in (left, ~left)]


@pytest.mark.parametrize("rate", [1, 0.3])
@pytest.mark.parametrize(
    ("variant", "cost", "output"),
    [
        ("real", lambda p, n: 2 * math.sqrt(p * n), lambda p, n: math.log(p / n) / 2),
        ("gentle", lambda p, n: p + n - (p - n) ** 2 / (p + n), lambda p, n: (p - n) / (p + n)),
    ],
)
def test_two_classes(variant, cost, output, rate):
    model = boost(X, Y, 15, variant=variant, learning_rate=rate)
    assert len(model.rounds) == 15
    w, f = np.full(120, 1 / 120), np.zeros(120)
    for step in model.steps():
        left = min(SIDES, key=lambda side: sum(cost(*leaf) for leaf in leaves(w, side)))
        h = np.where(left, *(output(*leaf) for leaf in leaves(w, left)))
        grown = w * np.exp(-rate * Y * h)
        assert step.round.classifier.predict(X) == pytest.approx(h)
        assert step.round.error == pytest.approx(w[Y * h < 0].sum())
        assert (step.round.alpha, step.round.normalizer) == pytest.approx((rate, grown.sum()))
        w, f = grown / grown.sum(), f + rate * h
        assert step.weights == pytest.approx(w)
    assert model.decision_function(X) == pytest.approx(f)
    assert model.predict(X).tolist() == np.sign(f).tolist()
    assert all(stage.error <= stage.bound for stage in model.stages())


def test_many_classes_are_samme_r():
    model = boost(X, THREE, 10, variant="real", learning_rate=0.5)
    w, f, rows = np.full(120, 1 / 120), np.zeros((120, 3)), np.arange(120)
    for step in model.steps():
        left = step.round.classifier.goes_left(X)
        masses = [np.bincount(THREE[side], w[side], 3) for side in (left, ~left)]
        logs = np.log(np.where(left[:, None], *(np.maximum(m / m.sum(), 1e-10) for m in masses)))
        h = 2 * (logs - logs.mean(axis=1, keepdims=True))
        assert step.round.error == pytest.approx(w[h.argmax(axis=1) != THREE].sum())
        w, f = w * np.exp(-0.5 * h[rows, THREE] / 2), f + 0.5 * h
        w /= w.sum()
        assert step.weights == pytest.approx(w)
    assert model.decision_function(X) == pytest.approx(f)
    assert model.predict(X).tolist() == f.argmax(axis=1).tolist()


def test_cuts_whose_leaves_each_lack_a_class_do_not_take_every_round():
    assert boost(range(6), list("aabbcc"), variant="real").predict(range(6)).tolist() == [*"aabbcc"]


@pytest.mark.parametrize(("variant", "size"), [("real", math.log(1e10) / 2), ("gentle", 1)])
def test_pure_leaves_are_finite_and_end_the_run(variant, size):
    model = boost([0, 1], ["a", "b"], variant=variant)
    assert model.stop_reason is Stop.PERFECT
    assert model.decision_function([0, 1]) == pytest.approx([-size, size])


@pytest.mark.parametrize(("share", "counted"), [(2e-10, 2e-10), (0.5e-10, 1e-10)])
def test_a_share_counts_as_1e_10_at_least(share, counted):
    model = boost([0, 0], [0, 1], 1, variant="real", sample_weight=[share, 1])
    assert model.rounds[0].classifier == RealStump(
        0, None, 0, pytest.approx(-math.log(counted) / 2)
    )


@pytest.mark.parametrize("variant", ["real", "gentle"])
def test_even_leaves_are_chance_and_a_huge_rate_is_out_of_range(variant):
    xor = boost([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], variant=variant)
    assert (xor.rounds, xor.stop_reason) == ((), Stop.CHANCE)
    assert boost(X, Y, variant=variant, learning_rate=1e4).stop_reason is Stop.RANGE


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"y": THREE, "variant": "gentle"}, "two classes, not 3"),
        ({"criterion": "gini"}, "chooses its own stumps"),
        ({"learner": []}, "chooses its own stumps"),
        ({"arithmetic": "exact"}, "float arithmetic"),
        ({"resample": "train"}, "without resampling"),
    ],
)
def test_what_does_not_go_with_real_outputs_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        boost(**{"X": X, "y": Y, "variant": "real"} | options)
