"""Causes, steps and declarations. Each faulty run is made here, apart from the product's code."""

import re
import runpy
from pathlib import Path

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostRegressor
from sklearn.tree import DecisionTreeClassifier

from adaboost_reference.cli import main
from adaboost_reference.oracle import Report, check
from adaboost_reference.oracle.declarations import Declarations
from adaboost_reference.oracle.faults.numbers import judge_numbers
from adaboost_reference.oracle.rules import replay
from adaboost_reference.oracle.rules.facts import OtherRuns
from adaboost_reference.oracle.trace.format import parse
from adaboost_reference.oracle.trace.run import read_run
from manual import blocks
from oracle.trace_samples import ALPHAS, alpha, bad_rounds, found, lihang, run_of, said, signs
from oracle.trace_zoo import LIHANG, Boost, both_sides, data, half_log, tree, two_sided, unit

DOCS = Path(__file__).parents[2] / "docs"


def first(trace, **options):
    return check(trace, **options).findings[0]


def plain_sum(s):
    return s.w[s.wrong].sum()


def test_the_page_lists_the_causes_that_the_code_has():
    page = runpy.run_path(str(DOCS / "causes_table.py"))["page"]()
    assert (DOCS / "causes.md").read_text(encoding="utf-8") == page, "run docs/causes_table.py"


@pytest.mark.parametrize(
    ("switches", "cause", "step", "evidence"),
    [
        ({"alpha": lambda s: np.log(1 - s.e) / 2}, "wrong-alpha", "alpha", "ln(1 - e) in place"),
        ({"alpha": lambda s: (1 - s.e) / s.e / 2}, "wrong-alpha", "alpha", "(1 - e)/e in place"),
        (
            {"alpha": lambda s: np.log((1 - s.e + 1 / 80) / (s.e + 1 / 80)) / 2},
            "guard-too-wide",
            "alpha",
            "ln((1 - e + ε)/(e + ε)) and ε = 0.0125",
        ),
        ({"error": lambda s: 1.0 * s.w[:-1][s.wrong[:-1]].sum()}, "wrong-error", "error", "last"),
        ({"error": lambda s: plain_sum(s) * 2}, "wrong-error", "error", "twice the error"),
        ({"error": lambda s: s.w[~s.wrong].sum()}, "error-of-right-rows", "error", "all 8"),
        (
            {"error": lambda s: s.wrong.mean(), "learner": tree("gini")},
            "error-unweighted",
            "error",
            "",
        ),
        ({"update": lambda s: s.w}, "error-unweighted", "update", "all 8"),
        ({"update": lambda s: unit(s.w * np.exp(-s.a * s.y))}, "wrong-update", "update", "* y)"),
        ({"update": lambda s: unit(s.w * (1 - s.a * s.g))}, "wrong-update", "update", "1 - alpha"),
        (
            {"update": lambda s: unit(s.w * np.exp(3 * s.a * s.g))},
            "wrong-update",
            "update",
            "exp(3 * alpha * y * G(x))",
        ),
        (
            {"error": lambda s: plain_sum(s) * (40 / 41 if s.m == 0 else 1)},
            "first-weights",
            "start",
            "1/(n + 1)",
        ),
    ],
)
def test_a_changed_formula_is_named_with_its_step(switches, cause, step, evidence):
    trace, bad = Boost(shows=(), **switches)(*data(1), 8)
    finding = first(trace)
    assert (finding.round, finding.cause, finding.step) == (bad, cause, step), finding.message
    assert evidence in finding.causes[cause]


def odd_update(s):
    return unit(s.w**0.9 * np.exp(-s.a * s.g))


@pytest.mark.parametrize(
    ("switches", "shows", "step"),
    [
        ({"alpha": lambda s: np.cos(s.e)}, (), "alpha"),
        ({"alpha": lambda s: np.cos(s.e)}, ("error",), "alpha"),
        ({"alpha": lambda s: half_log(s, s.e) if s.m < 3 else np.cos(s.e)}, ("error",), "alpha"),
        ({"alpha": lambda s: half_log(s, 1e-12)}, (), "error"),
        ({"error": lambda s: plain_sum(s) * 0.9 + 0.001 * s.m}, ("error",), "error"),
        ({"error": lambda s: plain_sum(s) - 3 / 40 / (1 + s.m)}, (), "error"),
        ({"error": lambda s: plain_sum(s) - 0.011 * s.m}, ("error", "weights"), "error"),
        ({"error": lambda s: plain_sum(s) - 0.011 * s.m}, ("weights",), "error"),
        ({"error": lambda s: np.nan}, ("error",), "start"),
        ({"update": odd_update}, (), "update"),
        ({"update": odd_update}, ("error",), "update"),
        ({"update": odd_update}, ("weights",), "update"),
    ],
)
def test_an_unknown_fault_gets_its_step_and_no_cause(switches, shows, step):
    trace, _ = Boost(shows=shows, **switches)(*data(1), 8)
    finding = first(trace)
    assert (finding.cause, finding.step) == (None, step)


@pytest.mark.parametrize(("e", "step"), [(0.009, "alpha"), (0.011, "update")])
def test_the_first_small_error_points_at_a_guard(e, step):
    """Row 3 is right twice, so its weight is divided by 2(1 − e₁) = 1.4 and 2(1 − e₂) = 1.5."""
    weights = [0.3, 0.35, 0.35 - 2.1 * e, 2.1 * e]
    rounds = (alpha(0.3), signs("--++")), (alpha(0.25), signs("++++")), (np.sqrt(2), signs("+-+-"))
    trace = run_of(signs("+-++"), *rounds, sample_weight=weights)
    assert (first(trace).round, first(trace).step) == (3, step), said(trace)


@pytest.mark.parametrize(("written", "cause"), [(0.526, "half-step"), (0.53, None)])
def test_one_coarse_number_is_no_evidence_for_a_fault(written, cause):
    assert first(lihang(2, alpha=[0.4236, written])).cause == cause


@pytest.mark.parametrize(("spoilt", "cause"), [(12, None), (13, "added-not-multiplied")])
def test_a_fault_must_explain_ten_further_rounds(spoilt, cause):
    trace, bad = Boost(update=lambda s: unit(s.w + np.exp(-s.a * s.g)), shows=())(*data(0), 15)
    trace["rounds"][spoilt - 1]["alpha"] *= 1.5
    assert (bad, first(trace).cause) == (2, cause)


def test_a_faulty_update_is_known_though_it_shows_first_in_z():
    trace, _ = Boost(update=lambda s: unit(s.w * np.exp(s.a * s.wrong)), shows=())(*LIHANG, 4)
    trace["rounds"][0]["normalizer"] = 0.7 + 0.3 * np.exp(ALPHAS[0])
    assert (first(trace).round, first(trace).cause) == (1, "half-step")


def late_fault(rounds):
    def update(s):
        return s.start if s.m == rounds - 4 else both_sides(s)

    return Boost(update=update, shows=())([[0], [1], [2]], signs("+-+"), rounds)[0]


def test_a_late_fault_is_replayed_only_near_its_round(monkeypatch):
    played = []
    one_round = replay.one_round
    monkeypatch.setattr(replay, "one_round", lambda *a: played.append(1) or one_round(*a))
    counts = []
    for rounds in (192, 384):
        trace = late_fault(rounds)
        played.clear()
        assert found(trace)[0] == (rounds - 2, "undeclared-restarts")
        assert f"to {rounds:,}" in first(trace).causes["weights-restart"]
        counts.append(len(played) / 2)  # for one check
    assert counts[1] - counts[0] < 6 * 192  # a few passes, though there are a hundred faults to try


def test_unnormalised_weights_underflow_in_scikit_learns_gini():
    X, y = np.array(LIHANG[0]), np.array(LIHANG[1])
    w, rounds = np.full(10, 0.1), []
    while len(rounds) < 5 or any(abs(entry["alpha"]) > 1e-6 for entry in rounds[-3:]):
        g = DecisionTreeClassifier(max_depth=1).fit(X, y, w).predict(X)
        a = alpha(w[g != y].sum() / w.sum())
        w = w * np.exp(-2 * a * (g == y))
        rounds.append({"alpha": a, "predictions": g})
    finding = first({"X": X, "y": y, "rounds": rounds})
    assert (finding.cause, finding.step) == ("weights-overflow", "update")
    assert "underflow" in finding.causes["weights-overflow"]


def restarting(keep, rounds=30, every=6):
    """Stumps, with a classifier worse than chance now and then, after which the weights restart."""
    X, y = data(1)
    columns, y = np.array(X).T, np.array(y)
    w, entries = np.full(40, 1 / 40), []
    for m in range(rounds):
        g = 2 * two_sided()(columns, (y > 0) * 1, w, 2) - 1
        g = -g if m % every == every - 1 else g
        e = w[g != y].sum()
        if e < 0.5 or keep is not None:
            entries.append({"alpha": alpha(e) if e < 0.5 else keep(e), "predictions": g})
        w = unit(w * np.exp(-alpha(e) * y * g)) if e < 0.5 else np.full(40, 1 / 40)
    return {"X": X, "y": y, "rounds": entries, "learner": "other"}


KEPT = {"dropped": None, "0": lambda e: 0.0, "own": alpha, "token": lambda e: alpha(0.499)}


@pytest.mark.parametrize("kept", KEPT)
def test_restarts_pass_once_declared(kept):
    trace = restarting(KEPT[kept])
    assert first(trace).cause in ("undeclared-restarts", "weights-restart")
    assert check(trace).passes_with == ["--restarts"]
    assert "start again 4 times" in said(trace, restarts=True)


def test_a_token_alpha_is_named():
    trace = restarting(KEPT["token"])
    assert found(trace) == [(6, "undeclared-restarts")]
    assert "the alpha of e = 0.499" in first(trace).message
    assert "the alpha of e = 0.499" in said(trace, restarts=True)


@pytest.mark.parametrize(("claimed", "bad"), [(0.4901, []), (0.4899, [6])])
def test_a_token_alpha_must_be_small(claimed, bad):
    assert bad_rounds(restarting(lambda e: alpha(claimed)), restarts=True) == bad


def test_a_kept_classifier_may_report_its_token_error_and_the_first_weights():
    trace = restarting(KEPT["token"])
    trace["rounds"][5] |= {"error": 0.499, "normalizer": 1, "weights": [1] * 40}
    assert found(trace, restarts=True) == []
    trace["rounds"][5]["error"] = 0.4
    assert bad_rounds(trace, restarts=True) == [6]


def test_restarts_excuse_no_other_fault():
    trace, bad = Boost(update=lambda s: unit(s.w * np.exp(s.a * s.wrong)), shows=())(*data(1), 8)
    assert found(trace, restarts=True)[0] == (bad, "half-step")


@pytest.mark.parametrize("classes", [(-1, 1), ("a", "b", "c")])
def test_a_balanced_start(classes):
    X, y = data(1, classes=classes)
    trace, _ = Boost(shows=())(X, y, 6, [1 / y.count(label) for label in y])
    del trace["sample_weight"]
    assert found(trace) == [(1, "undeclared-balanced")]
    assert found(trace, balanced=True) == []
    assert bad_rounds(Boost()(X, y, 6)[0], balanced=True)[0] == 1


def test_a_lone_perfect_classifier_needs_no_alpha():
    y = signs("++--")
    assert "alpha of 0 is unused" in said(run_of(y, (0, y), predictions=y))
    assert found(run_of(y, (0, y), predictions=y)) == []
    assert found(run_of(y, (0, y), predictions=signs("++++"))) != []
    assert bad_rounds(run_of(y, (alpha(1 / 4), signs("+++-")), (0, y), predictions=y))[0] == 2


@pytest.mark.parametrize(("computed", "bad"), [(0.3e-16, []), (0.2e-16, [1])])
def test_a_tiny_error_may_have_lost_digits_to_cancellation(computed, bad):
    trace = run_of(signs("+-"), (alpha(computed), signs("++")), sample_weight=[1, 1e-16])
    assert bad_rounds(trace, textbook=True) == bad


@pytest.mark.parametrize("name", ["error", "gini", "entropy"])
@pytest.mark.parametrize("table", [LIHANG, data(1), data(2, classes=("a", "b", "c"))])
def test_merged_rounds(name, table):
    trace, _ = Boost(tree(name), shows=())(*table, 25)
    merged = {}
    for entry in trace["rounds"]:
        merged.setdefault(str(entry["predictions"]), entry | {"alpha": 0})["alpha"] += entry[
            "alpha"
        ]
    trace["rounds"] = [*merged.values()]
    assert [cause for _, cause in found(trace)] == ["rounds-merged"]
    assert "unmerged" in said(trace)


def real_valued(output, rounds=8):
    """Friedman, Hastie and Tibshirani's algorithms 2 and 4, with each round's h and error."""
    X, y = (np.array(part) for part in data(3, 200, noise=0.4))
    w, run = np.full(200, 1 / 200), []
    for _ in range(rounds):
        stump = DecisionTreeClassifier(max_depth=1, random_state=0).fit(X, y, w)
        h = output(stump.predict_proba(X)[:, 1])
        run.append((h, w[np.sign(h) != y].sum()))
        w = unit(w * np.exp(-y * h))
    return X, y, run


OUTPUTS = {
    "Real AdaBoost": lambda p: np.log(p / (1 - p)) / 2,
    "Gentle AdaBoost": lambda p: 2 * p - 1,
}


@pytest.mark.parametrize("name", OUTPUTS)
def test_real_valued_rounds_given_as_discrete_ones(name):
    X, y, run = real_valued(OUTPUTS[name])
    signs_only = [{"alpha": 1, "predictions": np.sign(h)} for h, _ in run]
    with_errors = [entry | {"error": e} for entry, (_, e) in zip(signs_only, run, strict=True)]
    outputs = [{"alpha": 1, "predictions": h} for h, _ in run]
    for rounds in (with_errors, outputs):
        finding = first({"X": X, "y": y, "rounds": rounds})
        assert finding.cause == "other-algorithm"
        assert f"those of {name}" in finding.message
    assert "Real or Gentle" in first({"X": X, "y": y, "rounds": signs_only}).message


def test_real_adaboost_is_known_by_its_vote():
    X, y, run = real_valued(OUTPUTS["Real AdaBoost"])
    rounds = [{"alpha": 1, "predictions": np.sign(h)} for h, _ in run]
    trace = {"X": X, "y": y, "rounds": rounds}
    assert found(trace | {"predictions": np.sign(sum(h for h, _ in run))}) == [
        (1, "other-algorithm")
    ]
    plain = np.where(sum(np.sign(h) for h, _ in run) >= 0, 1, -1)
    assert found(trace | {"predictions": plain}) == [(1, "alpha-constant")]


@pytest.mark.parametrize("loss", ["linear", "square", "exponential"])
def test_regression(loss):
    X = np.arange(30.0)[:, None]
    y = np.sin(X[:, 0])
    model = AdaBoostRegressor(n_estimators=3, loss=loss, random_state=0).fit(X, y)
    pairs = zip(model.estimator_weights_, model.estimators_, strict=False)
    rounds = [{"alpha": a, "predictions": h.predict(X)} for a, h in pairs]
    assert "AdaBoost.R2" in first({"X": X, "y": y, "rounds": rounds}).message
    rounds[0]["alpha"] *= 1.01
    assert first({"X": X, "y": y, "rounds": rounds}).cause == "no-label"


def test_m2():
    """Freund and Schapire's AdaBoost.M2, with classifiers that name one label."""
    trace, _ = Boost(shows=())(*data(1, classes=(0, 1, 2)), 4)
    y = trace["y"]
    D = {(i, k): 1.0 for i in range(40) for k in range(3) if k != y[i]}
    for entry in trace["rounds"]:
        h = entry["predictions"]
        gain = {(i, k): 1 + (h[i] == y[i]) - (h[i] == k) for i, k in D}
        loss = sum(D[pair] * (2 - gain[pair]) for pair in D) / 2 / sum(D.values())
        entry["alpha"] = np.log((1 - loss) / loss)
        D = {pair: D[pair] * (loss / (1 - loss)) ** (gain[pair] / 2) for pair in D}
    assert "AdaBoost.M2" in first(trace).message


def test_the_pages_example(tmp_path, monkeypatch, capsys):
    script, printed = (blocks("docs/causes.md", language)[0] for language in ("sh", "text"))
    name, content, command = re.match(r"cat > (\S+) <<'END'(.*)END(.*)", script, re.S).groups()
    monkeypatch.chdir(tmp_path)
    Path(name).write_text(content)
    assert main(command.split()[1:]) == 1
    assert capsys.readouterr().out.startswith(printed)


@pytest.mark.parametrize(("third", "step"), [(0.752, "alpha"), (0.952, "update")])
def test_the_suite_asks_only_for_the_first_slip(third, step):
    report, run = Report(), read_run(parse(lihang(alpha=[0.4236, 0.5496, third])))
    judge_numbers(run, Declarations(), report, OtherRuns(), every_slip=False)
    assert [(finding.round, finding.step) for finding in report.findings] == [(2, step)]


def test_real_adaboost_is_an_alternative_where_the_vote_cannot_tell():
    trace = lihang(alpha=[1, 1, 1], predictions=LIHANG[1])
    assert list(first(trace).causes) == ["alpha-constant", "other-algorithm"]


def test_perfect_classifiers_with_a_wrong_error_are_no_other_algorithm():
    rounds = [{"alpha": 1.0, "error": -0.1, "predictions": [-1, 1]}] * 3
    trace = {"X": [[0], [1]], "y": [-1, 1], "rounds": rounds, "predictions": [-1, 1]}
    [finding] = check(trace).findings
    assert finding.step == "error"
    assert "other-algorithm" not in finding.causes


def test_samme_with_the_logarithm_of_k():
    """ln 3 − ln 2 is 0.4055, on the scale of ln."""
    boost = Boost(alpha=lambda s: (np.log((1 - s.e) / s.e) + np.log(s.k)) / 2, scale=2, shows=())
    [finding] = check(boost(*data(1, classes=(0, 1, 2)), 6)[0]).findings
    assert finding.cause == "wrong-alpha"
    assert "0.4055 added to alpha" in finding.message


def test_no_first_weights_give_an_error_of_zero():
    assert "sample_weight" in str(check(lihang(1, alpha=[1.2345678901234567])))
    assert "sample_weight" not in str(check(lihang(1, alpha=[11.512925464970229])))
