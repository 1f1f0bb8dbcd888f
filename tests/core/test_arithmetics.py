"""Float, exact and certified runs against each other, and against a replay in fractions."""

import copy
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest
import sympy
from flint import arb, ctx, fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from adaboost_reference import boost
from adaboost_reference.precise import exact

X = list(range(10))
Y = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]


@st.composite
def runs(draw):
    n = draw(st.integers(4, 10))

    def column(cells):
        return st.lists(cells, min_size=n, max_size=n)

    labels = column(st.integers(0, draw(st.integers(1, 3))))
    shares = column(st.sampled_from([1, 0, 2, 7, 0.1, 0.25]))
    return {
        "X": draw(column(st.tuples(st.integers(0, 5), st.sampled_from("abc")))),
        "y": draw(labels.filter(lambda y: len(set(y)) > 1)),
        "n_rounds": 5,
        "sample_weight": draw(st.none() | shares.filter(any)),
        "criterion": draw(st.sampled_from(["error", "gini", "entropy"])),
        "variant": draw(st.sampled_from(["samme", "m1"])),
    }


def replay(model, X, y, sample_weight=None, variant="samme", **_):
    """Each finite round's e, exp(2α), Z² and new weights: wrong rows grow by exp(2α)."""
    w = np.array([Fraction(str(share)) for share in sample_weight or [1] * len(y)])
    w /= w.sum()
    for r in model.rounds:
        wrong = r.classifier.predict(X) != np.array(y)
        if e := w[wrong].sum():
            odds = (1 - e) / e * (len(set(y)) - 1 if variant == "samme" else 1)
            w = np.where(wrong, w * odds, w)
            yield e, odds, w.sum() ** 2 / odds, (w := w / w.sum())


def ball(fraction):
    return arb(fmpq(fraction.numerator, fraction.denominator))


def assert_exact(model, **run):
    for step, (e, odds, z2, w) in zip(model.steps(), replay(model, **run), strict=False):
        assert all(weight.is_Rational for weight in step.weights)
        assert [step.round.error, *step.weights] == [sympy.Rational(v) for v in (e, *w)]
        assert sympy.exp(2 * step.round.alpha) == sympy.Rational(odds)
        assert abs(step.round.normalizer.evalf(60) ** 2 - sympy.Rational(z2)) < 1e-55


def assert_certified(model, **run):
    for step, (e, odds, z2, w) in zip(model.steps(), replay(model, **run), strict=False):
        with ctx.workprec(4000):
            true = [ball(e), ball(odds).log() / 2, ball(z2).sqrt(), *map(ball, w)]
            found = [step.round.error, step.round.alpha, step.round.normalizer, *step.weights]
            for a, b in zip(found, true, strict=True):
                assert a.contains(b)
                assert a.rad() < 1e-35


@settings(derandomize=True, deadline=None, max_examples=60)
@given(runs(), st.sampled_from([None, None, "train", "replace"]))
def test_the_three_arithmetics_agree(run, resample):
    floats, exact, certified = (
        boost(**run, resample=resample, arithmetic=a) for a in ("float", "exact", "certified")
    )
    for other in (exact, certified):
        assert other.stop_reason == floats.stop_reason
        for a, b in zip(floats.rounds, other.rounds, strict=True):
            assert a.classifier == b.classifier
            theirs = [float(b.error), float(b.alpha), float(b.normalizer)]
            assert [a.error, a.alpha, a.normalizer] == pytest.approx(theirs, abs=1e-12)
        assert floats.weights() == pytest.approx(other.weights().astype(float), abs=1e-13)
        scores = other.decision_function(run["X"]).astype(float)
        assert floats.decision_function(run["X"]) == pytest.approx(scores, abs=1e-12)
        assert floats.predict(run["X"]).tolist() == other.predict(run["X"]).tolist()
    if resample != "replace":
        assert_exact(exact, **run)
        assert_certified(certified, **run)


def test_exact_weights_stay_rational_when_roots_are_large():
    """Here the numbers under the roots are almost squares, which sympy fails to factor."""
    run = {"X": [0, 1, 2], "y": [1, 0, 1]}
    model = boost(**run, n_rounds=80, arithmetic="exact")
    assert len(model.rounds) == 80
    assert_exact(model, **run)


@pytest.mark.parametrize("check", [assert_exact, assert_certified])
def test_fractions_as_sample_weights_are_not_rounded(check):
    run = {"X": X, "y": Y, "sample_weight": [Fraction(1, 3)] * 5 + [Fraction(1, 7)] * 4 + [1]}
    model = boost(**run, n_rounds=3, arithmetic=check.__name__.removeprefix("assert_"))
    assert len(model.rounds) == 3
    check(model, **run)


def test_a_run_can_go_on_from_exact_weights():
    first = copy.deepcopy(boost(X, Y, 2, arithmetic="exact"))
    for arithmetic, e3 in [("exact", sympy.Rational(2, 11)), ("float", pytest.approx(2 / 11))]:
        model = boost(X, Y, 1, sample_weight=first.weights(), arithmetic=arithmetic)
        assert model.rounds[0].error == e3  # 李航's third round


@pytest.mark.parametrize(
    ("rows", "y", "n_rounds"),
    [
        (np.random.default_rng(0).normal(size=(60, 3)), [0, 1] * 30, 30),
        ([0, 1, 2], [1, 0, 1], 10**9),
        (X * 600, Y * 600, 2),
        (X * 1001, Y * 1001, 1),
    ],
    ids=["digits", "rounds", "rows × rounds", "rows"],
)
def test_an_exact_run_past_its_limits_points_to_certified(rows, y, n_rounds):
    with pytest.raises(ValueError, match=r'exact arithmetic.*use "certified"'):
        boost(rows, y, n_rounds, arithmetic="exact")


def test_a_long_certified_run_keeps_its_digits_and_restores_the_precision():
    before = ctx.prec
    last = boost(X, Y, 500, arithmetic="certified").rounds[-1]
    assert ctx.prec == before
    with ctx.workprec(300):
        assert abs(last.error - (3 - arb(5).sqrt()) / 4) < 1e-35  # the cycle's fixed point


def test_a_certified_run_that_loses_bits_fast_starts_again_with_more():
    finished = []
    model = boost(X, X, 600, arithmetic="certified", on_round=finished.append)  # ten classes
    assert finished.count(1) == 2
    assert min(r.alpha.rel_accuracy_bits() for r in model.rounds) > 110
    floats = boost(X, X, 600, learner=[r.classifier for r in model.rounds])
    assert [float(r.alpha) for r in model.rounds] == pytest.approx([r.alpha for r in floats.rounds])


def test_an_exact_run_reaches_its_stated_limits():
    assert len(boost([0, 1, 2], [1, 0, 1], 300, arithmetic="exact").rounds) == 300
    assert len(boost(X * 1000, Y * 1000, 1, arithmetic="exact").rounds) == 1
    with pytest.raises(ValueError, match="round 301 outgrows"):
        boost([0, 1, 2], [1, 0, 1], 301, arithmetic="exact")


def test_a_small_exact_normaliser_is_in_closed_form():
    """Theorem 8.2 with e = 2/11: 2√(e(1 − e)) = 6√2/11."""
    assert boost(X, Y, 3, arithmetic="exact").rounds[2].normalizer == 6 * sympy.sqrt(2) / 11


@pytest.mark.parametrize("rate", [0.5, 2])
def test_exact_arithmetic_takes_no_other_rate_than_1(rate):
    with pytest.raises(ValueError, match="irrational"):
        boost(X, Y, arithmetic="exact", learning_rate=rate)


def test_certified_runs_in_threads_keep_their_digits_and_restore_the_precision():
    def accuracy(n_rounds):
        model = boost(X, Y, n_rounds, arithmetic="certified")
        return min(w.rel_accuracy_bits() for w in model.weights())

    before, interval = ctx.prec, sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert min(pool.map(accuracy, [3, 150, 20, 90] * 2)) >= 128
    finally:
        sys.setswitchinterval(interval)
    assert ctx.prec == before


def test_without_flint_a_certified_run_says_what_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "flint", None)
    with pytest.raises(ValueError, match="needs python-flint"):
        boost(X, Y, arithmetic="certified")


def test_an_exact_exponent_must_be_half_the_logarithm_of_a_fraction():
    with pytest.raises(ValueError, match="to be a fraction"):
        exact().exp(np.array([sympy.log(7) / 3]))
