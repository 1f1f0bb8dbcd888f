"""Whatever stands in a reply, the suite gives a verdict or refuses the glue."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adaboost_reference.oracle import GlueError
from adaboost_reference.oracle.suite.runner import run_suite
from adaboost_reference.oracle.trace.values import plain
from suite import edited as e

KEYS = ["rounds", "predictions", "scores", "alpha", "error", "weights", "rows", "stump", "learner"]
KEYS += ["normalizer", "exception", "learning_rate", "variant", "version", "X", "feature"]
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=4,
)
RIGHT = e.function({})
OPTIONS = {"cases": ["edges/odd-one-third"], "shrink": False}


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 3), st.sampled_from(KEYS), ANYTHING, st.booleans())
def test_a_spoilt_reply(depth, key, value, only_later):
    def glue(X, y, n_rounds, X_eval):
        reply = json.loads(json.dumps(RIGHT(X, y, n_rounds, X_eval), default=plain))
        if only_later and len(X) != 4:
            return reply
        first = reply["rounds"][0]
        places = [(reply, key), (first, key), (first["predictions"], 0), (reply["predictions"], 0)]
        holder, place = places[depth]
        holder[place] = value
        return reply

    try:
        report = run_suite(glue, OPTIONS)
    except GlueError as error:
        assert str(error)
    else:
        assert (
            json.loads(json.dumps(report.as_dict(), allow_nan=False))["verdict"] == report.verdict
        )


def test_an_infinite_alpha_as_javascript_writes_it():
    edits = {'"alpha": a': '"alpha": None if a > 18 else a'}
    assert run_suite(e.function(edits), {"cases": ["edges/separable-*"]}).verdict == "pass"


def test_null_is_no_excuse_for_a_finite_alpha():
    edits = {'"alpha": a': '"alpha": None'}
    assert run_suite(e.function(edits), OPTIONS).verdict == "fail"


@pytest.mark.parametrize("learner", [{}, {"learner": "other"}])
def test_no_rounds_and_one_answer_does_not_pass(learner):
    def glue(X, y, n_rounds, X_eval):
        return {"rounds": [], "predictions": np.ones(len(X_eval)), **learner}

    try:
        assert run_suite(glue, {"shrink": False}).verdict == "fail"
    except GlueError as error:
        assert "no rounds" in str(error)
