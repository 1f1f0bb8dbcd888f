"""Probabilities. The right ones come from 李航's f3 by the logistic function, or scikit-learn."""

from math import exp, inf, nan

import pytest
from sklearn.datasets import load_iris
from sklearn.ensemble import AdaBoostClassifier

from adaboost_reference.oracle import check, from_sklearn
from oracle.trace_samples import ALPHAS, SCORES, by_row, found, lihang, run_of, said, signs

WRONG = [(None, "wrong-probabilities")]
MAJORITY = (1, -1, 1, -1)  # the three stumps' plain sum


def both(positive):
    return [[1 - p, p] for p in by_row(positive)]


def logistic(factor, scores=SCORES):
    return [1 / (1 + exp(-factor * score)) for score in scores]


@pytest.mark.parametrize("factor", [0.01, 1, 2, 30])
def test_any_one_positive_factor_passes(factor):
    assert found(lihang(probabilities=both(logistic(factor)))) == []
    assert "probabilities" in check(lihang(probabilities=both(logistic(factor)))).notes[0]


@pytest.mark.parametrize("places", [2, 3, 6])
def test_rounded_probabilities_pass(places):
    for factor in range(1, 20):
        rows = [[round(p, places) for p in row] for row in both(logistic(factor / 3))]
        assert found(lihang(probabilities=rows)) == []


def test_each_classs_share_of_the_alphas_passes():
    shares = [(1 + score / sum(ALPHAS)) / 2 for score in SCORES]
    assert found(lihang(probabilities=both(shares))) == []


def test_two_factors_fail():
    mixed = [*logistic(2)[:3], logistic(2.01)[3]]
    assert found(lihang(probabilities=both(mixed))) == WRONG
    assert "neither the softmax" in said(lihang(probabilities=both(mixed)))


def test_swapped_columns_are_named():
    assert "sign reversed gives all of your probabilities" in said(
        lihang(probabilities=both(logistic(-2)))
    )


@pytest.mark.parametrize("positive", [(0.5,) * 4, (1.0, 0.0, 1.0, 0.0), (nan,) * 4])
def test_probabilities_that_say_nothing_of_the_scores_fail(positive):
    assert check(lihang(probabilities=both(positive))).findings[0].step == "vote"


@pytest.mark.parametrize(("excess", "bad"), [(1.9e-6, []), (2.2e-6, WRONG)])
def test_they_must_total_one(excess, bad):
    rows = [[p * (1 + excess) for p in row] for row in both(logistic(2))]
    assert found(lihang(probabilities=rows)) == bad
    assert ("they total 1" in said(lihang(probabilities=rows))) == bool(bad)


@pytest.mark.parametrize(("scale", "passes"), [(5, True), (4, False)])
def test_certainty_passes_only_where_the_lead_is_large(scale, passes):
    """The least lead is 0.32 × scale, and ten times that must reach ln(1e6) = 13.8."""
    rows = [[1e-12 / 3, 1 - 1e-12 / 3][:: 1 if s > 0 else -1] for s in by_row(SCORES)]
    trace = lihang(alpha=[scale * a for a in ALPHAS], probabilities=rows)
    assert bool(check(trace)) == passes


def test_tied_classes_are_equally_likely():
    idle = run_of(signs("+-"), (0, signs("++")))
    assert found(idle | {"probabilities": [[0.5, 0.5]] * 2}) == []
    assert found(idle | {"probabilities": [[1 / 7, 6 / 7]] * 2}) == WRONG


def test_with_an_infinite_alpha_only_the_favourite_counts():
    perfect = run_of(signs("+-"), (inf, signs("+-")))
    assert found(perfect | {"probabilities": [[0.1, 0.9], [1, 0]]}) == []
    assert found(perfect | {"probabilities": [[0.9, 0.1], [1, 0]]}) == WRONG
    assert "of row 0 name the wrong class" in said(perfect | {"probabilities": [[1, 0]] * 2})


def test_one_wrong_vote_is_one_finding():
    trace = lihang(scores=by_row(MAJORITY), probabilities=both(logistic(2, MAJORITY)))
    assert found(trace) == [(None, "wrong-scores")]
    odd = (0.3, -0.9, 0.5, -0.2)
    trace = lihang(scores=by_row(odd), probabilities=both(logistic(2, odd)))
    assert found(trace) == [(None, "wrong-scores")]
    assert found(trace | {"probabilities": both(logistic(2, odd[::-1]))})[1:] == WRONG


def test_scikit_learns_probabilities_for_three_classes():
    X, y = load_iris(return_X_y=True)
    model = AdaBoostClassifier(n_estimators=8, random_state=0).fit(X, y)
    trace, right = from_sklearn(model, X, y), model.predict_proba(X)
    assert found(trace | {"probabilities": right}) == []
    assert found(trace | {"probabilities": right[:, [1, 0, 2]]}) == WRONG
