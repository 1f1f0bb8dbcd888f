"""The trace of each kind of model that `boost` makes is plain JSON, and passes `check`."""

import json
from fractions import Fraction
from math import inf, log

import numpy as np
import pytest

from adaboost_reference import Stump, boost
from adaboost_reference.oracle import check
from adaboost_reference.oracle.trace import record
from adaboost_reference.oracle.trace.record import from_model
from oracle.trace_zoo import LIHANG

X, Y = LIHANG
STUMPS = [Stump(0, 2.5, 1, -1), Stump(0, 8.5, 1, -1), Stump(0, np.float32(5.5), np.int8(-1), 1)]
FUNCTIONS = [lambda X: X[:, 0] < 3, lambda row: 1 if row[0] < 9 else -1, lambda X: X[:, 0] > 5]
SETTINGS = {
    "plain": {},
    "exact": {"arithmetic": "exact", "sample_weight": [Fraction(1, k) for k in range(1, 11)]},
    "certified": {"arithmetic": "certified"},
    "positive": {"positive": -1},
    "weights": {"sample_weight": [0, 1, 2, 3, 4] * 2, "learning_rate": 0.5},
    "stumps in order": {"learner": STUMPS},
    "stumps by error": {"classifiers": STUMPS, "positive": -1},
    "functions": {"classifiers": FUNCTIONS},
    "constants": {"classifiers": [Stump(0, inf, 1, -1), Stump(-1, 2.5, 1, -1), STUMPS[2]]},
    "drawn rows": {"resample": "replace"},
    "real": {"variant": "real", "learning_rate": 0.5},
    "real, positive": {"variant": "real", "positive": -1, "sample_weight": range(1, 11)},
    "gentle, positive": {"variant": "gentle", "positive": -1},
}


def through_json(trace):
    return json.loads(json.dumps(trace, allow_nan=False))


@pytest.mark.parametrize("settings", SETTINGS.values(), ids=SETTINGS)
def test_it_passes(settings):
    trace = from_model(boost(X, Y, 3, **settings), X_eval=[*X, [2.2], [11]])
    assert check(through_json(trace)).findings == []


@pytest.mark.parametrize("variant", ["samme", "m1", "real"])
def test_many_classes_and_categories_pass(variant):
    rows = [[x, "odd" if x % 2 else "even"] for x in range(9)]
    assert (
        check(through_json(from_model(boost(rows, list("aaababccc"), 3, variant=variant)))).findings
        == []
    )


def test_a_list_of_classifiers_may_run_out():
    y = [1] * 60 + [-1] * 50 + [1] * 10
    model = boost(range(120), y, 50, classifiers=[Stump(0, 59.5, 1, -1)])
    assert check(from_model(model)).findings == []


def test_a_stump_on_a_category_is_written_as_one():
    [written] = from_model(boost(["a", "b", "b"], [1, 2, 2], 1))["rounds"]
    assert written["stump"] == {"feature": 0, "category": "a", "left": 1, "right": 2}


def test_outputs_favour_the_label_that_sorts_last_whichever_is_positive():
    model = boost([0, 0, 0, 0, 1, 1], list("abbbab"), 1, variant="real", positive="a")
    [outputs] = [r["outputs"] for r in from_model(model)["rounds"]]
    assert outputs == pytest.approx([log(3) / 2] * 4 + [0] * 2)  # b has ¾ of the left leaf


def test_a_perfect_classifier_gets_a_finite_alpha_that_decides():
    model = boost(range(10), [1] * 9 + [-1], 2, learner=STUMPS[:2])  # e is 6/10, then 0
    first, last = (r["alpha"] for r in through_json(from_model(model))["rounds"])
    assert last == pytest.approx(1 + abs(first))


@pytest.mark.parametrize(("limit", "has_weights"), [(30, True), (29, False)])
def test_a_large_run_leaves_out_the_weights(monkeypatch, limit, has_weights):
    monkeypatch.setattr(record, "MAX_WEIGHTS", limit)
    assert ("weights" in from_model(boost(X, Y, 3))["rounds"][0]) == has_weights


def test_misuse():
    with pytest.raises(ValueError, match="must begin with the rows of X"):
        from_model(boost(X, Y, 1), X_eval=[[0.5]])
    with pytest.raises(ValueError, match="what boost returns, not a dict"):
        from_model({})
