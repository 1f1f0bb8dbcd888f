"""Whatever stands in a reply, the suite gives a verdict or refuses the glue."""

import json
import time
from fractions import Fraction
from math import inf, log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import AdaBoostClassifier, AdaBoostRegressor
from sklearn.tree import DecisionTreeClassifier

from adaboost_reference.oracle import GlueError
from adaboost_reference.oracle.suite.function import Function
from adaboost_reference.oracle.suite.protocol import Malformed, OtherAlgorithm, Raised, TimedOut
from adaboost_reference.oracle.suite.reply import Conversation
from adaboost_reference.oracle.suite.runner import run_suite
from adaboost_reference.oracle.trace.values import plain
from suite import edited as e

KEYS = ["rounds", "predictions", "scores", "alpha", "error", "weights", "rows", "stump", "learner"]
KEYS += ["normalizer", "exception", "learning_rate", "variant", "version", "X", "feature"]
KEYS += ["sample_weight", "probabilities", "outputs", "observed"]
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=4,
)
RIGHT = e.function({})
OPTIONS = {"cases": ["edges/odd-one-third"], "shrink": False}


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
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


# The classifier gets the last of three rows wrong, so e = 1/3 and α = ½ ln 2.
REQUEST = {"X": [[0.0], [1.0], [2.0]], "y": [1, -1, 1], "n_rounds": 1}
REQUEST["X_eval"] = [*REQUEST["X"], [0.2]]
SAID = [1, -1, -1, 1]
REPLY = {"rounds": [{"alpha": log(2) / 2, "predictions": SAID}], "predictions": SAID}


def ask(fit, declared=(), **request):
    return Conversation(Function(fit)).ask(REQUEST | request, 30, dict(declared))


def replying(**fields):
    return lambda *arguments, **keywords: REPLY | fields


@pytest.mark.parametrize("empty", [None, "", {}, [], [None], False])
def test_an_empty_exception_is_none(empty):
    assert ask(replying(exception=empty)).run.predictions.tolist() == [1, 0, 0, 1]


@pytest.mark.parametrize(
    ("reply", "summary", "detail"),
    [
        ({"exception": ""}, "an exception", ""),
        (REPLY | {"exception": ["no stump\nat all"]}, "no stump", "at all"),
        ({"exception": "RangeError: e\n    at fit (b.js:7:2)"}, "RangeError: e", "at b.js:7"),
    ],
)
def test_an_exception_in_a_reply(reply, summary, detail):
    with pytest.raises(Raised) as caught:
        ask(lambda *_: reply)
    assert (caught.value.summary, caught.value.detail) == (summary, detail)


def test_a_crash_inside_a_library_shows_the_users_own_line():
    def fit(X, y, n_rounds, X_eval):
        return AdaBoostClassifier().fit(X, y[1:])

    with pytest.raises(Raised) as caught:
        ask(fit)
    place = caught.value.place
    assert (caught.value.kind, place.file) == ("ValueError", __file__)
    assert place.code == "return AdaBoostClassifier().fit(X, y[1:])"


def test_a_function_that_hangs_is_stopped():
    with pytest.raises(TimedOut):
        Function(lambda *_: time.sleep(99)).send(REQUEST, 0.02)


@pytest.mark.parametrize(
    ("fit", "problem"),
    [
        (lambda *_, **__: None, "no `rounds` and no `predictions`"),
        (replying(round=[]), "did you mean 'rounds'"),
        (replying(predictions=[1]), "one for each row"),
        (replying(predictions={(1, 2): 3}), "keys must be"),
        (replying(sample_weight="heavy"), r"\$\.sample_weight"),
        (replying(sample_weight=[1]), "a weight for each row"),
    ],
)
def test_a_malformed_reply(fit, problem):
    with pytest.raises(Malformed, match=problem):
        ask(fit, sample_weight=[1, 1, 1])


def test_a_reply_may_lack_rounds_or_predictions_but_cannot_change_the_request():
    assert ask(lambda *_: {"rounds": REPLY["rounds"]}).run.predictions is None
    assert not ask(lambda *_: SAID).has_rounds
    assert not ask(lambda X, y, *_: DecisionTreeClassifier().fit(X, y)).has_rounds
    run = ask(replying(y=[-1, 1, 1], n_rounds=7, learning_rate=2), {"learning_rate": 0.5}).run
    assert (run.y.tolist(), run.n_rounds, run.rule.learning_rate) == ([1, 0, 1], 1, 0.5)


def test_a_functions_fractions_are_exact_and_its_outputs_real_valued():
    rounds = [{"outputs": SAID, "error": Fraction(3, 10)}]
    run = ask(replying(rounds=rounds)).run
    assert (run.variant, run.written.errors.places.tolist()) == ("real", [inf])


def test_what_earlier_replies_showed_settles_what_a_later_one_leaves_open():
    replies = iter([None, REPLY["rounds"], None, [{"alpha": 1, "predictions": [1] * 4}]])
    talk = Conversation(Function(lambda *_: {"rounds": next(replies), "predictions": [2] * 4}))
    answers = [talk.ask(REQUEST | {"y": [2, 1, 2]}, 30) for _ in range(4)]
    assert [answer.has_rounds for answer in answers] == [False, True, True, True]
    assert answers[-1].run.answers[0].tolist() == [1] * 4  # +1 is the label 2


def test_the_requests_weights_reach_a_function_as_a_keyword():
    def fit(X, y, n_rounds, X_eval, *, sample_weight):
        return REPLY | {"sample_weight": sample_weight / 8}

    answer = ask(fit, sample_weight=[1, 1, 2])
    assert (answer.run.start.tolist(), answer.own_start) == ([0.25, 0.25, 0.5], None)


def test_a_replys_own_weights_count_unless_the_request_has_some():
    fit = replying(sample_weight=np.array([3, 0, 1]))
    assert ask(fit).run.start.tolist() == [0.75, 0, 0.25]
    answer = ask(fit, sample_weight=[1, 1, 2])
    assert (answer.run.start[0], answer.own_start.tolist()) == (0.25, [0.75, 0, 0.25])


def test_changes_to_the_callers_arrays_are_seen():
    def fit(X, y, n_rounds, X_eval, sample_weight):
        y[y < 0] = 0
        sample_weight /= sample_weight.sum()
        return REPLY

    answer = ask(fit, sample_weight=[1, 1, 2])
    assert (answer.changed, answer.run.classes) == (("y", "sample_weight"), [-1, 1])
    assert ask(replying()).changed == ()


def test_the_adapters_other_learner_is_told_from_a_declared_one():
    def fit(X, y, n_rounds, X_eval):
        return AdaBoostClassifier(DecisionTreeClassifier(max_depth=2)).fit(X, y)

    found, declared = ask(fit), ask(replying(learner="other"))
    assert (found.run.learner, found.not_stump) == ("other", "settings")
    assert (declared.run.learner, declared.not_stump) == ("other", None)
    assert ask(fit, {"learner": "stump"}).run.learner == "stump"


def test_a_models_methods_are_held_to_its_rounds():
    class Lagging(AdaBoostClassifier):
        def staged_predict_proba(self, X):
            return []

    answer = ask(lambda X, y, *_: Lagging(n_estimators=1).fit(X, y))
    assert [mismatch.method for mismatch in answer.mismatches] == ["staged_predict_proba"]
    assert answer.run.written.probabilities.values.shape == (4, 2)


def test_a_regressor_is_refused_by_name():
    with pytest.raises(OtherAlgorithm, match=r"AdaBoost\.R2"):
        ask(lambda X, y, *_: AdaBoostRegressor(n_estimators=1).fit(X, y))
