"""Each fault is put into a right implementation, so the expected cause is known by construction."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from adaboost_reference.oracle import assert_conforms
from adaboost_reference.oracle.suite import runner
from adaboost_reference.oracle.suite.runner import run_suite
from suite import edited as e

# name: (edits, a cause that must be named, or None where no replay can know the fault)
IN_THE_NUMBERS = {
    "scored with <=, applied with <": (
        {"g = answer(stump, X)": "g = np.where(X[:, stump[0]] <= stump[1], *stump[2:])"}
        | {e.ANSWER: "X[:, feature] < threshold"},
        "threshold-side",
    ),
    "keeps the last direction tried": (
        {e.KEEP: "self.rounds.append((alpha, (*stump[:2], -1, 1)))"},
        "flipped-classifier",
    ),
    "ensemble's sign": (
        {e.UPDATE: "w = w * np.exp(-alpha * y * self.predict(X))"},
        "ensemble-sign",
    ),
    "alpha squared": ({e.UPDATE: "w = w * np.exp(-alpha**2 * y * g)"}, "alpha-squared"),
    "old total": ({e.UPDATE: f"{e.UPDATE} / w.sum()", e.NORMALIZE: "pass"}, "not-normalized"),
    "never normalised": ({e.NORMALIZE: "pass"}, "not-normalized"),
    "added": ({e.UPDATE: "w = w + np.exp(-alpha * y * g)"}, "added-not-multiplied"),
    "half step": ({e.UPDATE: "w = w * np.exp(alpha * (g != y))"}, "half-step"),
    "y == G": ({e.UPDATE: "w = w * np.exp(-alpha * (g == y))"}, "half-step"),
    "double step": (e.FULL_LOG, "double-step"),
    "reset": ({e.UPDATE: "w = np.exp(-alpha * y * g)"}, "weights-reset"),
    "unweighted error": ({e.ERROR: "e = np.mean(g != y)"}, "error-unweighted"),
    "alpha grows": ({e.ALPHA: "alpha = np.log((1 + e) / (1 - e)) / 2"}, "alpha-grows-with-error"),
    "fixed factor": ({e.UPDATE: "w = w * np.where(g != y, 2, 1)"}, "fixed-factor"),
    "learning rate": ({e.ALPHA: f"{e.ALPHA} * 0.3"}, "undeclared-learning-rate"),
}
IN_THE_LEARNER = {
    "one direction": ({e.DIRECTIONS: "in (1,)"}, None),
    "first feature only": ({e.FEATURES: "range(1)"}, None),
    "unweighted leaves": (
        {
            "g = answer(stump, X)": "side = X[:, stump[0]] <= stump[1]; "
            "stump = (*stump[:2], *(1 if y[s].sum() > 0 else -1 for s in (side, ~side))); "
            "g = answer(stump, X)",
            e.CHANCE: "pass",
        },
        "stall",
    ),
    "one vote each": ({e.VOTE: e.VOTE.replace("alpha *", "")}, "vote-unweighted"),
    "last round left out": ({e.VOTE: f"{e.VOTE}[:-1]"}, "vote-incomplete"),
}
SUBTLE = {
    "weights rounded": ({e.NORMALIZE: "w = (w / w.sum()).round(4)"}, "weights-rounded"),
    "weights floored": ({e.NORMALIZE: "w = np.maximum(w / w.sum(), 1e-5); w /= w.sum()"}, None),
    "error clipped": ({e.ALPHA: e.ALPHA.replace("1e-16", "0.01")}, "guard-too-wide"),
    "crash at e = 0": ({e.ALPHA: "alpha = np.log(float(1 - e) / float(e)) / 2"}, "crash"),
    "perfect stump dropped": ({e.CHANCE: "if not 0 < e < 0.5: break"}, "early-stop"),
    "NaN after e = 0": (
        {e.ALPHA: "alpha = np.log((1 - e) / e) / 2", e.PERFECT: "pass"},
        "perfect-lost",
    ),
    "crash on a constant feature": ({e.CUTS: f"{e.CUTS}[:-1]"}, "crash"),
    "overflow": (
        {e.ERROR: f"{e.ERROR} / w.sum()", e.UPDATE: "w = w * np.exp(2 * alpha * (g != y))"}
        | {e.NORMALIZE: "pass"},
        "weights-overflow",
    ),
    "stops at equal errors": (
        {e.CHANCE: "if e >= 0.5 or abs(e - last) < 1e-12: break", e.KEEP: f"{e.KEEP}; last = e"}
        | {e.START: f"{e.START}; last = 1"},
        "early-stop",
    ),
    "one round too many": ({"range(n_rounds)": "range(n_rounds + 1)"}, "extra-rounds"),
    "one round too few": ({"range(n_rounds)": "range(n_rounds - 1)"}, "early-stop"),
    "last feature skipped": ({e.FEATURES: "range(max(1, X.shape[1] - 1))"}, None),
    "ten features at most": ({e.FEATURES: "range(min(10, X.shape[1]))"}, None),
    "first cut skipped": ({e.CUTS: f"{e.CUTS}[1:] if np.ptp(x) else x"}, None),
    "third cut skipped": ({e.CUTS: "thresholds = np.unique(x); thresholds[2:3] = x.max()"}, None),
    "no negative cuts": ({e.CUTS: "thresholds = np.unique(x.clip(0))"}, None),
    "whole cuts only": ({e.CUTS: "thresholds = np.unique(np.floor(x))"}, None),
    "cuts below 10,000": ({e.CUTS: "thresholds = np.unique(x.clip(None, 1e4))"}, None),
    "cuts rounded to 4 places": ({e.CUTS: "thresholds = np.unique(x.round(4))"}, None),
    "256 cuts at most": ({e.CUTS: f"{e.CUTS}[:256]"}, None),
    "new rows voted unweighted": (
        {
            e.REPLY: "said = model.predict(X_eval); n = len(X); "
            "said[n:] = np.where(sum(r['predictions'][n:] for r in rounds) >= 0, 1, -1); "
            "return {'rounds': rounds, 'predictions': said}"
        },
        None,
    ),
}
FAULTS = IN_THE_NUMBERS | IN_THE_LEARNER | SUBTLE


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_found_and_named(name):
    edits, cause = FAULTS[name]
    ordinary = {} if name in SUBTLE else {"cases": ["published", "random", "learner/cut-*"]}
    report = run_suite(e.function(edits), {"shrink": False, **ordinary})
    assert report.verdict == "fail"
    assert cause is None or any(cause in finding.causes for finding in report.findings), report


@pytest.mark.parametrize("name", IN_THE_NUMBERS | IN_THE_LEARNER)
def test_labels_alone_show_it(name):
    glue = e.function(FAULTS[name][0] | e.LABELS_ONLY)
    report = run_suite(glue, {"shrink": False, "cases": ["random/levels-*"]})
    assert "other-labels" in [finding.cause for finding in report.findings]
    assert any("labels alone" in note and "cannot see" in note for note in report.notes)


@pytest.mark.parametrize("name", ["half step", "ensemble's sign", "added", "one vote each"])
def test_one_finding_with_a_tiny_input_that_fails_again(name):
    edits, cause = FAULTS[name]
    glue = e.function(edits)
    [finding] = run_suite(glue, {}).findings
    assert len(finding.data["cases"]) > 10
    assert 2 <= len(finding.data["input"]["X"]) <= 4
    with pytest.raises(AssertionError, match=cause):
        eval(finding.data["rerun"], {"assert_conforms": assert_conforms, "glue": glue})
    assert_conforms(e.function({}), input=finding.data["input"])


def test_a_cause_that_fits_some_votes_by_chance_is_not_named():
    """Here a stump that is chosen again loses its earlier alpha, which is no known fault."""
    vote = "alpha * answer(stump, X) for stump, alpha in {s: a for a, s in self.rounds}.items()"
    [finding] = run_suite(e.function({e.VOTE: vote}), {"shrink": False}).findings
    assert list(finding.causes) == ["wrong-vote"]


def test_two_faults_are_two_findings():
    glue = e.function(FAULTS["half step"][0] | FAULTS["crash at e = 0"][0])
    findings = run_suite(glue, {"shrink": False}).findings
    assert [finding.cause for finding in findings] == ["half-step", "crash"]


def test_a_second_fit_that_keeps_the_first(tmp_path):
    target = e.target(tmp_path, {e.FRESH: "self.rounds = getattr(self, 'rounds', [])"})
    [finding] = run_suite(target, {"cases": ["published"]}).findings
    assert finding.cause == "state-leak"


def test_an_endless_loop_at_chance():
    glue = e.function({e.CHANCE: "while e >= 0.5: pass"})
    report = run_suite(glue, {"cases": ["edges/xor", "edges/one-round"], "timeout": 1})
    assert [finding.cause for finding in report.findings] == ["time-out"]
    assert report.as_dict()["cases"] == {"edges/xor": "fail", "edges/one-round": "pass"}


def test_labels_0_and_1_used_as_signs():
    edits = {e.FIT: "model.fit(X, 2 * y - 1, n_rounds)"} | {
        e.UPDATE: "w = w * np.exp(-alpha * (y > 0) * (g > 0))",
        "answer(stump, X_eval)": "(answer(stump, X_eval) + 1) // 2",
        e.SIGN: "np.where(f >= 0, 1, 0)",
    }
    report = run_suite(e.function(edits), {"labels": (0, 1), "cases": ["published"]})
    assert "labels-not-signs" in report.findings[0].causes


def test_a_learning_rate_that_misses_the_class_term():
    def glue(X, y, n_rounds, X_eval):
        w, classes, rounds = np.full(len(y), 1 / len(y)), np.unique(y), []
        for _ in range(n_rounds):
            tree = DecisionTreeClassifier(max_depth=1, random_state=0).fit(X, y, sample_weight=w)
            wrong = tree.predict(X) != y
            alpha = 0.5 * np.log(w[~wrong].sum() / w[wrong].sum()) + np.log(len(classes) - 1)
            w = w * np.exp(alpha * wrong)
            rounds.append({"alpha": alpha, "predictions": tree.predict(X_eval)})
        votes = sum(r["alpha"] * (r["predictions"][:, None] == classes) for r in rounds)
        return {"rounds": rounds, "predictions": classes[votes.argmax(axis=1)]}

    declared = {"learning_rate": 0.5, "many_classes": True, "shrink": False}
    report = run_suite(glue, {"cases": ["published/lihang-*", "classes"], **declared})
    assert [finding.cause for finding in report.findings] == ["rate-misses-class-term"]
    assert report.as_dict()["groups"] == {"published": "pass", "classes": "fail"}


def test_a_run_gives_up_after_many_time_outs(monkeypatch):
    monkeypatch.setattr(runner, "MAX_TIME_OUTS", 1)
    glue = e.function({e.FIT: f"while len(X) == 2: pass\n    {e.FIT}"})
    report = run_suite(glue, {"cases": ["edges/two-rows-*"], "timeout": 1})
    assert list(report.as_dict()["cases"].values()) == ["fail", "skipped"]
