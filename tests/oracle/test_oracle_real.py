"""Real and Gentle AdaBoost in `check`. The runs come from real_programs.py and from libraries."""

import copy
import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier

from adaboost_reference import boost
from adaboost_reference.oracle import check, from_model, from_sklearn
from oracle.real_programs import FAULTY, RIGHT, clipped, gentle, naive_bayes, program, smoothed

LINES = Path(__file__).with_name("real_runs.jsonl").read_text(encoding="utf-8").splitlines()
RECORDED = {run["name"]: run["trace"] for run in map(json.loads, LINES)}


def data(n_classes=2, n_rows=60, seed=1):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n_rows, 3)).round(1)
    score = X[:, 0] + X[:, 1] ** 2 + rng.normal(size=n_rows) / 2
    y = np.searchsorted(np.quantile(score, np.arange(1, n_classes) / n_classes), score)
    return X, 2 * y - 1


def trace(fit, X=None, y=None, n_rounds=12, variant="real", **fields):
    if X is None:
        X, y = data()
    weights = {key: fields[key] for key in fields.keys() & {"sample_weight"}}
    reply = fit(X, y, n_rounds, X, **weights)
    return {"X": X, "y": y, "n_rounds": n_rounds, "variant": variant, **reply, **fields}


def declared(options):
    return {key: options[key] for key in options.keys() & {"variant", "learning_rate"}}


def found(document, **declarations):
    return [(f.round, f.cause) for f in check(document, **declarations).findings]


def with_outputs(document, m, change):
    damaged = copy.deepcopy(document)
    damaged["rounds"][m - 1]["outputs"] = change(np.array(document["rounds"][m - 1]["outputs"]))
    return damaged


@pytest.mark.parametrize("name", RECORDED)
def test_the_runs_of_libraries_pass_and_damaged_copies_fail_in_that_round(name):
    assert check(RECORDED[name], strict=True)
    for m in (1, 2, 6):
        damaged = with_outputs(RECORDED[name], m, lambda h: h / 2)
        assert found(damaged)[0] == (m, "wrong-outputs")


def test_leaves_that_are_nearly_pure_confirm_no_cause():
    """After its first round, this run's leaves have no share between 0.001 and 0.999."""
    for m in (1, 3):
        damaged = with_outputs(RECORDED["scikit-learn-breast_cancer-40-1"], m, lambda h: h * 1.1)
        assert found(damaged)[0] == (m, "wrong-outputs")


@pytest.mark.parametrize("name", RIGHT)
def test_right_programs_pass(name):
    fit, options = RIGHT[name]
    X, y = data(3 if options.get("many_classes") else 2)
    report = check(trace(fit, X, y, 30, **declared(options)), strict=True)
    assert report, report
    assert not any("no leaves" in note for note in report.notes)


@pytest.mark.parametrize("name", FAULTY)
def test_each_fault_gets_its_round_and_its_cause_alone(name):
    fit, options, first_round = FAULTY[name]
    finding = check(trace(fit, **declared(options))).findings[0]
    assert (finding.round, list(finding.causes)) == (first_round, [name.partition(",")[0]])
    assert name.partition(",")[0] in str(finding)


@pytest.mark.parametrize("rate", [0.1, 1, 2.5])
@pytest.mark.parametrize(("variant", "n_classes"), [("real", 2), ("gentle", 2), ("real", 4)])
def test_our_own_runs_pass(variant, n_classes, rate):
    X, y = data(n_classes)
    model = boost(X, y, 60, variant=variant, learning_rate=rate, sample_weight=np.arange(60) % 4)
    report = check(from_model(model), criterion="gini" if variant == "gentle" else "z")
    assert report, report


def test_one_damaged_round_shows_its_own_slip():
    right = trace(program())
    assert found(with_outputs(right, 5, lambda h: 2 * h))[0] == (5, "no-half")
    one_row = with_outputs(right, 4, lambda h: np.where(np.arange(60) == 7, 0.123, h))
    assert found(one_row)[0] == (4, "wrong-outputs")


@pytest.mark.parametrize(("off", "passes"), [(0.8e-5, True), (1.2e-5, False)])
def test_a_share_times_its_leafs_weight_may_be_off_by_the_tolerance(off, passes):
    left = 0.5 + 2 * off / 0.5  # p₊ − p₋ on half the weight, of which ¾ is positive
    outputs = [left + 1e-13] * 4 + [-0.5] * 4
    document = {"X": np.arange(8), "y": [1, 1, 0, 1, 0, 0, 1, 0], "rounds": [{"outputs": outputs}]}
    assert bool(check(document, variant="gentle")) == passes


@pytest.mark.parametrize(
    ("leaf", "seen"),
    [
        (smoothed(1), "1/n is added to each class's weight"),
        (smoothed(1.1), None),
        (clipped(1e-3), "each class's share is at least 0.001"),
        (clipped(0.09), None),
    ],
)
def test_how_wide_a_guard_may_be(leaf, seen):
    report = check(trace(program(leaf), n_rounds=30))
    assert [f.cause for f in report.findings] == ([] if seen else ["smoothing-too-wide"])
    assert seen is None or report.conventions["leaves"] == seen


def test_the_smoothing_may_not_change_within_a_run():
    first, later = trace(program(smoothed(1))), trace(program(smoothed(0.5)))
    assert found(with_outputs(first, 2, lambda h: later["rounds"][1]["outputs"]))[0][0] == 2


@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_pure_leaf_that_is_not_finite(n_classes):
    X, y = np.arange(12.0)[:, None], np.arange(12) * n_classes // 12
    assert found(trace(program(clipped(0)), X, y, 1)) == [(1, "pure-leaf")]
    lost = with_outputs(trace(program(), X, y, 1), 1, lambda h: h * np.nan)
    assert found(lost) == [(1, "pure-leaf")]


def test_a_mixed_leaf_that_is_not_finite_is_not_called_pure():
    assert found(with_outputs(trace(program()), 1, lambda h: h * np.nan)) == [(1, "wrong-outputs")]


def test_outputs_for_many_classes_total_0():
    report = check(with_outputs(trace(program(), *data(3)), 2, lambda h: h + 0.1))
    assert report.findings[0].headline.startswith("round 2: the outputs of row 0 total 0.3")


def test_a_wrong_leaf_among_many_classes_is_named():
    report = check(with_outputs(trace(program(), *data(3)), 1, lambda h: h[:, ::-1]))
    assert (report.findings[0].round, report.findings[0].step) == (1, "alpha")


def test_outputs_may_be_differences_of_staged_scores():
    document = trace(program())
    staged = np.cumsum([r["outputs"] for r in document["rounds"]], axis=0)
    rounds = [{"outputs": h} for h in np.diff(staged, axis=0, prepend=0)]
    assert check(document | {"rounds": rounds}, learner="stump", strict=True)


def test_short_outputs_hide_no_damage_beyond_their_digits():
    six_digits = program(gentle, report=lambda h: [float(f"{value:.6g}") for value in h])
    document = trace(six_digits, variant="gentle")
    assert check(document)
    assert found(with_outputs(document, 9, lambda h: (h + 0.001).round(6)))[0][0] == 9


def test_the_rounding_of_short_outputs_may_add_up():
    X, y = np.array([[0], [0], [1], [2], [2], [3]]), np.array([1, -1, 1, -1, -1, 1])
    assert check(trace(program(gentle, report=lambda h: h.round(2)), X, y, 500, "gentle"))


def test_draws_must_follow_the_weights():
    """Each round is right on its own draw, but the draws ignore the update."""
    X, y = data(n_rows=400)
    rounds = []
    for rows in np.random.default_rng(0).integers(400, size=(20, 400)):
        [played] = program(gentle)(X, y, 1, X, np.bincount(rows, minlength=400))["rounds"]
        rounds.append(played | {"rows": rows})
    document = {"X": X, "y": y, "variant": "gentle", "rounds": rounds}
    assert (None, "draws-ignore-weights") in found(document)


def test_weights_floored_as_in_scikit_learn():
    X, y = data(3)
    floored = program(clipped(2**-52), least_weight=2**-52)
    assert check(trace(floored, X, y, 40)).conventions["weights"] == "floored at machine epsilon"


def test_first_weights():
    X, y = data()
    uneven = np.where(y > 0, 1.0, 3.0) * (1 + (X[:, 2] > 0))
    assert check(trace(program(), sample_weight=uneven))
    ignored = trace(program()) | {"sample_weight": uneven}
    assert found(ignored)[0] == (1, "sample-weight-ignored")
    X, y = X[:45], y[:45]
    balanced = trace(program(), X, y, sample_weight=1 / np.bincount(y + 1)[y + 1])
    assert check(balanced | {"sample_weight": None}).passes_with == ["--balanced"]


def test_a_slip_in_a_reported_number_is_not_blamed_on_the_update():
    for field, change in [("normalizer", lambda z: z * 0.99), ("weights", lambda w: w[::-1])]:
        document = trace(program(with_weights=True))
        document["rounds"][2][field] = change(document["rounds"][2][field])
        [finding] = check(document).findings
        assert (finding.round, finding.step, finding.cause) == (3, "update", None)


@pytest.mark.parametrize("name", ["real", "gentle"])
def test_an_undeclared_variant_is_offered(name):
    report = check(trace(program(gentle if name == "gentle" else None), variant=None))
    assert [finding.cause for finding in report.findings] == ["undeclared-variant"]
    assert report.passes_with == ["--variant", name]
    assert f"this is {name.title()} AdaBoost" in report.findings[0].message


def test_an_undeclared_rate_is_offered():
    report = check(trace(program(gentle, rate=1 / 3), variant="gentle"))
    assert float(report.passes_with[1]) == pytest.approx(1 / 3, rel=1e-4)


def test_logitboost_is_named():
    """Friedman, Hastie and Tibshirani's algorithm 3, on the cuts of the three columns in turn."""
    X, y = data()
    f, rounds = np.zeros(60), []
    for x in X.T:
        p = 1 / (1 + np.exp(-2 * f))
        z, w = ((y > 0) - p) / (p * (1 - p)), p * (1 - p)
        sides = [np.average(z[side], weights=w[side]) for side in (x <= 0, x > 0)]
        rounds.append({"outputs": np.where(x <= 0, *sides) / 2})
        f += rounds[-1]["outputs"]
    [finding] = check({"X": X, "y": y, "variant": "gentle", "rounds": rounds}).findings
    assert finding.cause == "other-algorithm"
    assert "LogitBoost" in finding.message


def test_gentle_adaboost_at_a_small_rate_is_not_taken_for_logitboost():
    """The two agree to first order in the rate."""
    document = trace(program(gentle, rate=0.001), variant="gentle", learning_rate=0.001)
    for m in (2, 8):
        assert found(with_outputs(document, m, lambda h: h + 0.0005))[0] == (m, "wrong-outputs")


def test_outputs_without_leaves_are_said_to_be_unchecked():
    X, y = data(n_rows=200)
    binary = np.column_stack([X > 0, X > 0.7]).astype(float)
    report = check(trace(naive_bayes, binary, y))
    assert report
    assert any("form no leaves" in note for note in report.notes)
    assert found(trace(naive_bayes, binary, y), learner="stump")[0][0] == 1


def test_a_learner_may_say_that_it_has_no_leaves():
    """A forest's outputs are means over its trees, so they are no leaf's shares."""
    X, y = data()
    forest = RandomForestClassifier(3, max_depth=1)
    model = AdaBoostClassifier(forest, n_estimators=1, random_state=0).fit(X, y)
    model.algorithm = "SAMME.R"  # as releases before 1.6 set it; the first forest is the same
    document = from_sklearn(model, X, y)
    document |= dict.fromkeys(["predictions", "scores", "probabilities"])
    assert check(document)
    assert found(document | {"leaves": True}) == [(1, "wrong-outputs")]
    with pytest.raises(ValueError, match="true or false"):
        check(document | {"leaves": "no"})


def test_another_learner_is_still_held_to_its_leaves():
    assert found(trace(FAULTY["no-half"][0]), learner="other")[0] == (1, "no-half")


def test_stalls_stops_and_choices():
    X, y = data()
    one_cut = np.column_stack([X[:, 2] > 0, X[:, 0]])
    stalled = trace(program(columns=slice(1)), one_cut, y)
    assert found(stalled) == [(2, "stall")]
    assert check(trace(program(most_rounds=3))).passes_with == ["--stops-early"]
    assert found(trace(program()) | {"n_rounds": 11}) == [(12, "extra-rounds")]
    assert found(trace(program()), criterion="gini") == []
    assert found(trace(program()), criterion="error")[0][1] == "not-best-stump"


def test_the_vote_the_scores_and_the_probabilities():
    document = trace(program())
    f = document["scores"]
    p = 1 / (1 + np.exp(-2 * f))
    assert check(document | {"probabilities": np.column_stack([1 - p, p])})
    assert found(document | {"probabilities": np.column_stack([p, 1 - p])}) == [
        (None, "wrong-probabilities")
    ]
    assert found(document | {"scores": f + 0.1}) == [(None, "wrong-scores")]
    by_signs = sum(np.sign(r["outputs"]) for r in document["rounds"])
    assert found(document | {"predictions": np.where(by_signs > 0, 1, -1)}) == [
        (None, "vote-unweighted")
    ]
