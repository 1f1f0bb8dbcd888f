"""Right implementations pass, however they differ from ours."""

import numpy as np
import pytest

from adaboost_reference import boost
from adaboost_reference.oracle import GlueError, assert_conforms, case_ids, from_model
from suite import edited as e

RIGHT = {
    "plain": {},
    "ten-step grid": {e.CUTS: "thresholds = np.linspace(x.min(), x.max(), 11)"},
    "midpoints, no constant": {
        e.CUTS: "v = np.unique(x); thresholds = v[:-1] / 2 + v[1:] / 2 if len(v) > 1 else v"
    },
    "ln, wrong rows grow": e.FULL_LOG | {e.UPDATE: "w = w * np.exp(alpha * (g != y))"},
    "ln, right rows shrink": e.FULL_LOG | {e.UPDATE: "w = w * np.exp(-alpha * (g == y))"},
    "weights sum to n": {e.ERROR: f"{e.ERROR} / w.sum()", e.NORMALIZE: "w = w / w.mean()"},
    "e + 1e-10, and on": {e.ALPHA: "alpha = np.log((1 - e) / (e + 1e-10)) / 2", e.PERFECT: "pass"},
    "alpha 1 at e = 0": {e.ALPHA: f"{e.ALPHA} if e else 1"},
    "infinite alpha": {e.ALPHA: "alpha = np.log((1 - e) / e) / 2"},
    "stops at no training error": {e.PERFECT: "if (self.predict(X) == y).all(): break"},
    "goes on at chance": {e.CHANCE: "pass"},
    "refuses data at chance": {e.CHANCE: "if e >= 0.5: assert self.rounds; break"},
    "tied vote is 0": {e.SIGN: "np.sign(f)"},
    "tied vote is -1": {e.SIGN: "np.where(f > 0, 1, -1)"},
    "negative alphas": {e.KEEP: "self.rounds.append((alpha * stump[2], (*stump[:2], 1, -1)))"},
    "last tie wins": {"errors.min() < least": "errors.min() <= least"},
    "float32 weights": {e.NORMALIZE: "w = (w / w.sum()).astype(np.float32)"},
}


@pytest.mark.parametrize("cases", e.few_or_all("edges/[sxc]*", "published/lihang-8.1-on"))
@pytest.mark.parametrize("name", RIGHT)
def test_a_convention_passes(name, cases):
    assert assert_conforms(e.function(RIGHT[name]), cases=cases).verdict == "pass"


@pytest.mark.parametrize("cases", e.few_or_all("random/levels-1", "edges/[sx]*", "published/h*"))
@pytest.mark.parametrize("name", ["plain", "ten-step grid", "midpoints, no constant"])
def test_by_labels_alone_too(name, cases):
    statuses = assert_conforms(e.function(RIGHT[name] | e.LABELS_ONLY), cases=cases).as_dict()
    assert statuses["cases"]["random/levels-1"] == "pass"
    assert statuses["cases"]["published/harrington"] == "skipped"


def test_the_conventions_of_all_cases_are_summed_up():
    report = assert_conforms(e.function(RIGHT["ln, wrong rows grow"]), cases=["published"])
    assert report.conventions["alpha"] == "ln((1 − e)/e)"
    assert report.conventions["stumps"] == "the best by least error"
    assert report.conventions["agreement"].endswith("digits of e")


def test_an_unusual_factor_is_learnt_on_long_runs_and_then_allowed_on_short_ones():
    edits = {e.KEEP: "self.rounds.append((3 * alpha, stump))"}
    assert assert_conforms(e.function(edits), cases=["edges/one-round"]).verdict == "pass"


def test_only_the_textbook_passes_as_the_textbook():
    assert_conforms(e.function({}), cases=["published"], textbook=True)
    with pytest.raises(AssertionError, match="textbook"):
        full_log = e.function(RIGHT["ln, wrong rows grow"])
        assert_conforms(full_log, cases=["published"], textbook=True, shrink=False)


def test_a_note_gives_the_real_reason_for_excusing_a_learner():
    """It stops after one round, on a case whose values are unevenly spaced."""
    report = assert_conforms(e.function({e.PERFECT: "break"}), cases=["published/heart-disease"])
    assert any("since a coarse grid may miss" in note for note in report.notes)


def test_float32_features_earn_a_note():
    edits = {e.FIT: f"X, X_eval = X.astype('f4'), X_eval.astype('f4'); {e.FIT}"}
    report = assert_conforms(e.function(edits), cases=["edges/precision-*"])
    assert report.as_dict()["cases"]["edges/precision-float32"] == "note"
    assert any("precision" in note for note in report.notes)
    with pytest.raises(AssertionError, match="precision-"):
        assert_conforms(e.function(edits), cases=["edges/precision-*"], strict=True, shrink=False)


def test_under_strict_a_note_fails():
    glue = e.function({e.REPLY: 'return {"rounds": rounds}'})
    assert "vote was not checked" in assert_conforms(glue, cases=["published"]).notes[0]
    with pytest.raises(AssertionError, match="vote was not checked"):
        assert_conforms(glue, cases=["published"], strict=True, shrink=False)


def core(**settings):
    def glue(X, y, n_rounds, X_eval):
        trace = from_model(boost(X, y, n_rounds, **settings), X_eval)
        return {"rounds": trace["rounds"], "predictions": trace["predictions"]}

    return glue


@pytest.mark.parametrize(
    "settings",
    [{"criterion": "gini"}, {"criterion": "entropy"}, {"learning_rate": 0.3}, {"variant": "m1"}],
    ids=str,
)
def test_a_setting_passes_only_as_declared(settings):
    cases = ["published", "random/levels-?", "classes/?-by-3"]
    assert_conforms(core(**settings), cases=cases, many_classes=True, **settings)
    with pytest.raises(AssertionError):
        assert_conforms(
            core(**settings), cases=cases, many_classes=True, criterion="error", shrink=False
        )


@pytest.mark.parametrize("cases", e.few_or_all("published", "edges/[sx]*"))
@pytest.mark.parametrize("draws", [0, "copies"])
def test_resampling_passes_though_it_discards_draws(draws, cases):
    assert assert_conforms(core(resample="replace", draws=draws), cases=cases).verdict == "pass"


@pytest.mark.parametrize(
    ("accepts", "declared"),
    [
        (lambda X, y: set(y) == {0, 1}, {"labels": (0, 1)}),
        (lambda X, y: set(y) == {"no", "yes"}, {"labels": ("no", "yes")}),
        (lambda X, y: X.shape[1] == 1, {"one_feature": True}),
        (lambda X, y: np.isin(X, (0, 1)).all(), {"binary_features": True}),
    ],
)
def test_declared_data_is_all_that_is_sent(accepts, declared):
    def glue(X, y, n_rounds, X_eval):
        assert accepts(X_eval, y)
        return core()(X, y, n_rounds, X_eval)

    cases = ["published", "edges/[sx]*"]
    assert assert_conforms(glue, cases=cases, **declared).groups()["edges"]["pass"] >= 2
    with pytest.raises((AssertionError, GlueError)):
        assert_conforms(glue, cases=cases, shrink=False)


def test_a_function_may_not_change_its_arguments():
    edits = {e.REPLY: f"X[:] = y[:] = 0; {e.REPLY}"}
    with pytest.raises(AssertionError, match="changed X and y in place"):
        assert_conforms(e.function(edits), cases=["published"], shrink=False)


def test_a_skipped_case_does_not_fail_its_item():
    report = assert_conforms(e.function(e.LABELS_ONLY), cases=["published/harrington"])
    assert report.as_dict()["cases"] == {"published/harrington": "skipped"}


def test_integers_may_be_refused():
    glue = e.function({e.FIT: f"assert X.dtype == float; {e.FIT}"})
    report = assert_conforms(glue, cases=["learner/integers-*"])
    assert report.as_dict()["groups"] == {"learner": "skipped"}


@pytest.mark.parametrize("case", case_ids(cases=["published"]))
def test_one_item_for_each_case(case):
    assert assert_conforms(e.function({}), cases=[case]).as_dict()["cases"] == {case: "pass"}
