"""Data on which boosting tends to go wrong. Any floating-point warning is an error here."""

import copy
import math
import pickle
import subprocess
import sys

import numpy as np
import pytest

from adaboost_reference import Stop, Stump, boost

X = list(range(10))
Y = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
ERRORS = [3 / 10, 3 / 14, 2 / 11]  # 李航's example 8.1
BIG, TINY = sys.float_info.max, math.ulp(0)

every_arithmetic = pytest.mark.parametrize("arithmetic", ["float", "exact", "certified"])
every_criterion = pytest.mark.parametrize("criterion", ["error", "gini", "entropy"])


@pytest.fixture(autouse=True)
def strict_floats():
    with np.errstate(all="raise"):
        yield


def errors(model):
    return pytest.approx([float(r.error) for r in model.rounds], rel=1e-12)


@every_arithmetic
@every_criterion
@pytest.mark.parametrize("y", [[-1, -1, 1], [1, 1, -1]])
def test_a_perfect_stump_decides_alone(arithmetic, criterion, y):
    model = boost([0, 1, 2], y, arithmetic=arithmetic, criterion=criterion)
    (only,) = model.rounds
    assert model.stop_reason is Stop.PERFECT
    assert only.classifier == Stump(0, 1.5, y[0], y[2])
    assert (only.error, float(only.alpha), only.normalizer) == (0, math.inf, 0)
    assert model.decision_function([0, 1, 2]).astype(float).tolist() == [v * math.inf for v in y]
    assert model.predict([0, 1, 2]).tolist() == y
    (step,) = model.steps()
    assert step.weights.astype(float).tolist() == [1 / 3] * 3


@every_arithmetic
@every_criterion
def test_xor_stops_at_once_and_a_score_of_zero_is_the_last_label(arithmetic, criterion):
    rows = [[0, 0], [0, 1], [1, 0], [1, 1]]
    model = boost(rows, list("abba"), arithmetic=arithmetic, criterion=criterion)
    assert (model.rounds, model.stop_reason) == ((), Stop.CHANCE)
    assert model.decision_function(rows).tolist() == [0] * 4
    assert model.predict(rows).tolist() == list("bbbb")


@pytest.mark.parametrize("constant", [1, "same"])
def test_a_constant_feature_is_ignored(constant):
    model = boost([[constant, x] for x in X], Y, 3)
    assert errors(model) == ERRORS
    assert {r.classifier.feature for r in model.rounds} == {1}


@every_arithmetic
@pytest.mark.parametrize(("seen", "unseen"), [(7, 8), ("a", "b")])
def test_identical_rows_get_their_majority(arithmetic, seen, unseen):
    model = boost([seen] * 3, [0, 0, 1], arithmetic=arithmetic)
    assert errors(model) == [1 / 3]
    assert model.stop_reason is Stop.CHANCE
    assert model.predict([seen, unseen]).tolist() == [0, 0]


@every_criterion
def test_conflicting_duplicates_converge_to_half_the_log_odds(criterion):
    model = boost([0, 0, 0, 1, 1, 1, 1], [0, 0, 1, 1, 1, 1, 0], 1000, criterion=criterion)
    assert model.stop_reason is Stop.CHANCE
    odds = np.array([1 / 2, 3 / 1])  # the exponential loss is least at ½ ln of these
    assert model.decision_function([0, 1]) == pytest.approx(np.log(odds) / 2, abs=1e-9)


@pytest.mark.parametrize(
    "low", [1.0, 1 + 2**-52, -1.0, 0.0, TINY, -TINY, 3 * TINY, -BIG, math.nextafter(BIG, 0)]
)
def test_neighbouring_doubles_are_separated(low):
    x = [low, math.nextafter(low, math.inf)]
    model = boost(x, [0, 1])
    assert model.rounds[0].classifier.threshold == low
    assert model.predict(x).tolist() == [0, 1]


def test_midpoints_near_the_largest_double():
    assert boost([-BIG, BIG], [0, 1]).rounds[0].classifier.threshold == 0
    assert boost([BIG / 2, BIG], [0, 1]).rounds[0].classifier.threshold == BIG * 0.75


def test_the_two_zeros_are_one_value():
    assert boost([-0.0, 0.0], [0, 1]).stop_reason is Stop.CHANCE


def test_ten_thousand_rounds():
    model = boost(X, Y, 10_000)
    assert (len(model.rounds), model.stop_reason) == (10_000, Stop.DONE)
    # The three stumps cycle, with the error at its fixed point: e = 1 / (4 (3/2 − e)).
    assert model.rounds[-1].error == pytest.approx((3 - math.sqrt(5)) / 4, abs=1e-14)
    assert model.weights().sum() == pytest.approx(1, abs=1e-14)
    assert model.predict(X).tolist() == Y


@every_criterion
def test_weights_may_underflow(criterion):
    rows = np.random.default_rng(0).normal(size=(20, 3))
    y = (rows.sum(axis=1) > 0).tolist()
    shares = [1e-300] * 10 + [1] * 10
    model = boost(rows, y, 500, criterion=criterion, sample_weight=shares)
    assert model.stop_reason is Stop.DONE
    assert model.weights().min() == 0
    assert model.predict(rows).tolist()[10:] == y[10:]


@pytest.mark.parametrize("scale", [BIG, TINY, 3, True])
def test_only_the_ratios_of_sample_weights_matter(scale):
    assert errors(boost(X, Y, 3, sample_weight=[scale] * 10)) == ERRORS


def test_a_tiny_error_is_not_perfection():
    model = boost([0, 1, 2], [1, -1, 1], 3, sample_weight=[1, 1, 1e-200])
    assert model.rounds[0].alpha == pytest.approx(math.log(2e200) / 2)
    assert model.stop_reason is Stop.DONE


def test_an_error_that_underflows_is_not_perfection():
    model = boost([0, 1, 2], [1, -1, 1], sample_weight=[1e300, 1e300, 1e-300])
    assert model.stop_reason is Stop.RANGE


@pytest.mark.parametrize("arithmetic", ["float", "certified"])
@pytest.mark.parametrize("rate", [3, 100, 1000, BIG])
def test_a_huge_learning_rate_stops_with_finite_numbers(arithmetic, rate):
    model = boost(X, Y, learning_rate=rate, arithmetic=arithmetic)
    assert model.stop_reason is Stop.RANGE
    assert np.isfinite(model.decision_function(X).astype(float)).all()
    assert float(model.weights().sum()) == pytest.approx(1)


def test_a_tiny_learning_rate_repeats_the_first_stump():
    model = boost(X, Y, 3, learning_rate=1e-200)
    assert errors(model) == [0.3] * 3
    assert model.predict(X).tolist() == [1] * 3 + [-1] * 7


def test_n_rounds_may_be_a_small_numpy_integer():
    assert len(boost(X, Y, np.int8(127)).rounds) == 127


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))])
def test_a_float_model_survives_copying(clone):
    model = boost(X, Y, 3, sample_weight=[BIG] * 10)
    twin = clone(model)
    assert twin.rounds == model.rounds
    assert twin.weights().tolist() == model.weights().tolist()
    assert twin.predict(X).tolist() == Y


def test_importing_the_package_loads_numpy_only():
    heavy = "{'sympy', 'flint', 'rich', 'msgspec', 'pandas', 'sklearn'}"
    code = f"import sys, adaboost_reference; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(("alpha", "why"), [(349.9, Stop.DONE), (350.1, Stop.RANGE)])
def test_alpha_may_reach_350(alpha, why):
    assert boost(X, Y, 1, learning_rate=alpha / (math.log(7 / 3) / 2)).stop_reason is why


@pytest.mark.parametrize(("edge", "why"), [(1.1e-12, Stop.DONE), (0.9e-12, Stop.CHANCE)])
def test_chance_is_within_1e_12(edge, why):
    assert boost([0, 0], [0, 1], 1, sample_weight=[0.5 + edge, 0.5 - edge]).stop_reason is why
