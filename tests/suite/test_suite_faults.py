"""Each fault is put into a right implementation, so the expected cause is known by construction."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from adaboost_reference.oracle import assert_conforms
from adaboost_reference.oracle.suite import leak
from adaboost_reference.oracle.suite.runner import run_suite
from suite import edited as e
from suite import field_programs as field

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


QUICK = {"shrink": False, "search": False}
ORDINARY = ["published/lihang-8.1-on", "random/levels-[1-4]"]


def causes(report):
    return [list(finding.causes) for finding in report.findings]


@pytest.mark.sweep
@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_found_and_named(name):
    edits, cause = FAULTS[name]
    report = run_suite(e.function(edits), QUICK)
    assert report.verdict == "fail"
    assert cause is None or cause in report.findings[0].causes, report


@pytest.mark.parametrize("name", ["double step", "reset", "one vote each"])
def test_a_fault_is_named_on_ordinary_data(name):
    edits, cause = FAULTS[name]
    [named] = causes(run_suite(e.function(edits), {"cases": ORDINARY, **QUICK}))
    assert cause in named


@pytest.mark.parametrize("name", ["half step", "first feature only", "one vote each"])
def test_labels_alone_show_it(name):
    glue = e.function(FAULTS[name][0] | e.LABELS_ONLY)
    report = run_suite(glue, {"cases": ["random/levels-[12]"], **QUICK})
    assert causes(report) == [["other-labels"]]
    assert any("labels alone" in note and "cannot see" in note for note in report.notes)


@pytest.mark.parametrize("name", ["half step", "ensemble's sign", "one vote each"])
def test_one_finding_with_a_tiny_input_that_fails_again(name):
    edits, cause = FAULTS[name]
    glue = e.function(edits)
    [finding] = run_suite(glue, {"cases": ORDINARY}).as_dict()["findings"]
    assert len(finding["cases"]) >= 4
    assert 2 <= len(finding["input"]["X"]) <= 4
    with pytest.raises(AssertionError, match=cause):
        eval(finding["rerun"], {"assert_conforms": assert_conforms, "glue": glue})
    assert_conforms(e.function({}), input=finding["input"])


def test_a_cause_that_fits_some_votes_by_chance_is_not_named():
    """Here a stump that is chosen again loses its earlier alpha, which is no known fault."""
    vote = "alpha * answer(stump, X) for stump, alpha in {s: a for a, s in self.rounds}.items()"
    report = run_suite(e.function({e.VOTE: vote}), {"cases": ["random/*-?", "edges/o*"], **QUICK})
    assert causes(report) == [["wrong-vote"]]


def test_two_faults_are_two_findings():
    glue = e.function(FAULTS["half step"][0] | FAULTS["crash at e = 0"][0])
    report = run_suite(glue, {"cases": [*ORDINARY, "edges/sep*"], **QUICK})
    assert [finding.cause for finding in report.findings] == ["half-step", "crash"]


def test_a_blind_learner_is_a_second_fault_beside_a_wrong_update():
    glue = e.function(FAULTS["half step"][0] | FAULTS["first feature only"][0])
    report = run_suite(glue, {"cases": [*ORDINARY, "random/one-feature-[123]"], **QUICK})
    assert sorted(finding.step for finding in report.findings) == ["learner", "update"]


def test_a_guard_that_shows_on_one_large_case_is_a_second_fault():
    glue = e.function(FAULTS["added"][0] | FAULTS["error clipped"][0])
    report = run_suite(glue, {"cases": [*ORDINARY, "scale/small-error"], **QUICK})
    assert report.findings[0].cause == "added-not-multiplied"
    assert report.findings[1].as_dict()["cases"] == ["scale/small-error"]


KEEPS_ROUNDS = {e.FRESH: "self.rounds = getattr(self, 'rounds', [])"}
KEEPS_WEIGHTS = {
    e.START: f"{e.START}; w[0] *= 1 + hasattr(self, 'used'); w /= w.sum(); self.used = True"
}


@pytest.mark.parametrize("kept", [KEEPS_ROUNDS, KEEPS_WEIGHTS], ids=["rounds", "weights"])
@pytest.mark.parametrize("second", [None, "alpha squared"])
def test_a_leak_does_not_hide_a_second_fault(kept, second):
    edits, cause = FAULTS.get(second, ({}, None))
    report = run_suite(e.function(kept | edits), {"cases": ["published/lihang-8.1"]})
    assert [finding.cause for finding in report.findings] == ["state-leak", *filter(None, [cause])]


def test_new_processes_show_what_a_leak_hides(tmp_path):
    target = e.target(tmp_path, KEEPS_ROUNDS | FAULTS["one vote each"][0])
    report = run_suite(target, {"cases": ["published/lihang-8.1"]})
    assert [finding.cause for finding in report.findings] == ["state-leak", "vote-unweighted"]


def test_a_cache_from_the_first_fit_is_a_leak(tmp_path, monkeypatch):
    monkeypatch.setattr(leak, "CONFIRMATIONS", 1)
    monkeypatch.setattr(leak, "FRESH_CASES", ())
    stale = {e.CUTS: "thresholds = vars(model).setdefault('cuts', np.unique(x))"}
    report = run_suite(e.target(tmp_path, stale), {"cases": ["learner/years-1-up"]})
    assert causes(report) == [["state-leak"]]


@pytest.mark.parametrize("seed", range(5))
def test_a_generator_that_runs_on_from_fit_to_fit_is_no_leak(seed):
    learn = field.drawn(np.random.default_rng(seed))
    report = run_suite(field.glue(learn=learn, at_chance="restart"), {"cases": ORDINARY, **QUICK})
    assert report.findings
    assert "state" not in [finding.step for finding in report.findings]


def test_an_endless_loop_at_chance():
    glue = e.function({e.CHANCE: "while e >= 0.5: pass"})
    report = run_suite(glue, {"cases": ["edges/xor", "edges/one-round"], "timeout": 0.5})
    assert causes(report) == [["time-out"]]
    assert report.as_dict()["cases"] == {"edges/xor": "fail", "edges/one-round": "pass"}


def test_a_grid_that_cannot_cross_a_wide_range_earns_a_note():
    glue = e.function({e.CUTS: f"{e.CUTS}\n        if np.ptp(x) > 1e6: raise MemoryError"})
    report = assert_conforms(glue, cases=["learner/large-?-*", "learner/thousands-*"])
    assert report.groups()["learner"] == {"pass": 3, "skipped": 3}
    assert "from 1.1e+12 to 1.92e+12" in report.notes[0]  # 2**40, and three steps of 2**38


def test_a_crash_in_later_rounds_is_judged_on_shorter_runs():
    edits = FAULTS["half step"][0] | {e.FIT: f"assert n_rounds <= 3; {e.FIT}"}
    report = run_suite(e.function(edits), {"cases": ORDINARY, **QUICK})
    assert [finding.cause for finding in report.findings] == ["half-step"]


@pytest.mark.parametrize(
    ("name", "advice"),
    [("crash at e = 0", "e = 0"), ("crash on a constant feature", "holds one value")],
)
def test_the_advice_on_a_crash_fits_its_inputs(name, advice):
    report = run_suite(e.function(FAULTS[name][0]), {"cases": ["edges/[cost]*"], **QUICK})
    [crash] = [finding for finding in report.findings if finding.cause == "crash"]
    assert advice in crash.as_dict()["how"]


@pytest.mark.parametrize(
    ("name", "cases", "how"),
    [
        ("one direction", "cut-?-of-4", "positive class above"),
        ("last feature skipped", "feature-?-of-[23]", "last of several columns"),
        ("ten features at most", "feature-*-of-12", "column 10 or 11"),
        ("third cut skipped", "cut-?-of-5", "cut 3 of its column"),
        ("no negative cuts", "[ay]", "in the range below 0"),
        ("cuts below 10,000", "[ty]", "70000 to 71000, 71000 to 72000 or 72000 to 73000"),
    ],
)
def test_a_blind_spot_is_named(name, cases, how):
    report = run_suite(e.function(FAULTS[name][0]), {"cases": [f"learner/{cases}*"], **QUICK})
    [finding] = report.as_dict()["findings"]
    assert finding["step"] == "learner"
    assert how in finding["how"]


def test_stopping_early_excuses_a_small_edge_but_no_blind_spot():
    options = {"cases": ["learner/feature-11-of-12-*"], "stops_early": True, **QUICK}
    assert run_suite(e.function({e.CHANCE: "if e >= 0.35: break"}), options).verdict == "pass"
    assert run_suite(e.function(FAULTS["ten features at most"][0]), options).verdict == "fail"


def test_unweighted_sides_are_named():
    report = run_suite(e.function(FAULTS["unweighted leaves"][0]), {"cases": ORDINARY, **QUICK})
    assert "ignores the weights" in report.findings[0].details["how"]


def test_a_stop_at_equal_errors_without_constants():
    edits = FAULTS["stops at equal errors"][0]
    edits = edits | {e.CUTS: "thresholds = np.unique(x)[:-1]"}
    report = run_suite(e.function(edits), {"cases": ["edges/equal-errors-*"], **QUICK})
    assert causes(report) == [["early-stop"]]
    assert "two errors in a row are equal" in report.findings[0].message


def test_a_classifier_must_be_a_stump_on_new_rows_too():
    edits = {e.ANSWER: f"({e.ANSWER}) & (X[:, feature] % 1 == 0)"}
    report = run_suite(e.function(edits), {"cases": ["published/lihang-8.1"], **QUICK})
    assert causes(report) == [["new-rows"]]


def test_labels_0_and_1_used_as_signs():
    edits = {e.FIT: "model.fit(X, 2 * y - 1, n_rounds)"} | {
        e.UPDATE: "w = w * np.exp(-alpha * (y > 0) * (g > 0))",
        "answer(stump, X_eval)": "(answer(stump, X_eval) + 1) // 2",
        e.SIGN: "np.where(f >= 0, 1, 0)",
    }
    report = run_suite(e.function(edits), {"labels": (0, 1), "cases": ["published"], **QUICK})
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


def merged(X, y, n_rounds, X_eval):
    """A stump that is chosen again is stored once, with its alphas summed."""
    kept = {}
    for alpha, G in field.boost(X, y, n_rounds, at_chance="stop"):
        key = G(X_eval).tobytes()
        kept[key] = (kept.get(key, (0,))[0] + alpha, G)
    return field.reply(list(kept.values()), X_eval)


def real_valued(X, y, n_rounds, X_eval):
    """Real AdaBoost, reported as if it were discrete."""
    w, f, rounds = np.full(len(y), 1 / len(y)), 0, []
    for _ in range(n_rounds):
        tree = DecisionTreeClassifier(max_depth=1, random_state=0).fit(X, y, sample_weight=w)
        h = np.diff(np.log(tree.predict_proba(X_eval).clip(1e-9)))[:, 0] / 2
        rounds.append({"alpha": 1, "predictions": np.where(h >= 0, 1, -1)})
        f, w = f + h, w * np.exp(-y * h[: len(y)])
        w /= w.sum()
    return {"rounds": rounds, "predictions": np.where(f >= 0, 1, -1)}


SMOOTHED = "alpha = np.log((1 - e + 0.5 / len(y)) / (e + 0.5 / len(y))) / 2"


@pytest.mark.parametrize("cases", e.few_or_all(*ORDINARY, "edges/separable-up"))
@pytest.mark.parametrize(
    ("glue", "cause"),
    [
        (e.function({e.ALPHA: "alpha = np.log(1 - e) / 2"}), "wrong-alpha"),
        (e.function({e.ALPHA: SMOOTHED}), "guard-too-wide"),
        (merged, "rounds-merged"),
        (real_valued, "other-algorithm"),
    ],
    ids=["half a formula", "smoothed", "merged", "real-valued"],
)
def test_one_fault_of_alpha_is_one_finding(glue, cause, cases):
    [finding] = run_suite(glue, {"cases": cases, **QUICK}).findings
    assert (finding.step, finding.cause) == ("alpha", cause)


def test_stopping_early_does_not_excuse_wrong_labels():
    glue = e.function(FAULTS["one vote each"][0] | e.LABELS_ONLY)
    report = run_suite(glue, {"cases": ORDINARY, "stops_early": True, **QUICK})
    assert causes(report) == [["other-labels"]]


@pytest.mark.parametrize(
    ("edits", "can_work"),
    [
        ({e.ALPHA: f"{e.ALPHA} + 0.1"}, False),
        ({e.START: "w = np.arange(1.0, len(y) + 1); w /= w.sum()"}, True),
    ],
)
def test_first_weights_are_hinted_at_only_if_they_could_be_the_reason(edits, can_work):
    report = run_suite(e.function(edits), {"cases": ["published", "learner/cut-?-of-3-*"], **QUICK})
    assert ("sample_weight" in report.findings[0].message) == can_work
