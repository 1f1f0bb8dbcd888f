"""`test --baseline`, on the plain implementation with changes edited into its text."""

import json
from math import inf, nan

import numpy as np
import pytest

from adaboost_reference import boost
from adaboost_reference.oracle import assert_conforms, diff, from_model
from adaboost_reference.oracle.declarations import Declarations
from adaboost_reference.oracle.regression.comparison import compare
from adaboost_reference.oracle.regression.reasons import Side
from adaboost_reference.oracle.regression.stored import restore, store
from adaboost_reference.oracle.suite.cases import all_cases
from adaboost_reference.oracle.suite.runner import run_suite
from adaboost_reference.oracle.trace.format import parse
from adaboost_reference.oracle.trace.run import read_run
from regression.runs import words
from suite import edited as e

CASES = ["published", "random/levels-*", "edges"]
MIDDLES = """
def middles(x):
    moved = x + 0.6 * np.diff(x, append=x[-1])
    return np.where(moved < np.roll(x, -1), moved, x)  # neighbouring floats have no gap
"""
MIDDLE = {e.CUTS: "thresholds = middles(np.unique(x))", "def answer": f"{MIDDLES}\ndef answer"}
LAST_TIE = {"errors.min() < least": "errors.min() <= least + 1e-12"}
TIES_DOWN = {e.SIGN: "np.where(f > 0, 1, -1)"}
HALF_STEP = {e.UPDATE: "w = w * np.exp(alpha * (g != y))"}
SHUFFLED = {
    e.FEATURES: "self_rng.permutation(X.shape[1])",
    "Array = ": "self_rng = np.random.default_rng(0)\nArray = ",
}
REFUSES = {e.FIT: f"{e.FIT}\n    assert model.rounds"}
CRASH = {e.FIT: f"assert len(X) > 2; {e.FIT}"}  # on edges/two-rows-up and -down


def run(edits, path, cases=CASES, **options):
    options = {"baseline": path, "cases": cases, "shrink": False, **options}
    return run_suite(e.function(edits), options)


def write(edits, path, **options):
    return run(edits, path, update_baseline=True, **options)


def causes(report):
    return [finding.cause for finding in report.findings]


def stored_ids(path):
    return set(json.loads(path.read_text())["cases"])


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    path = tmp_path_factory.mktemp("baseline") / "plain.json"
    assert write({}, path)
    return path.read_bytes()


@pytest.fixture
def path(tmp_path, written):
    (tmp_path / "baseline.json").write_bytes(written)
    return tmp_path / "baseline.json"


ROUNDED = {e.REPLY: f'[r.update(alpha=round(r["alpha"], 3)) for r in rounds]; {e.REPLY}'}


@pytest.mark.parametrize("edits", [{}, ROUNDED, e.LABELS_ONLY], ids=["plain", "rounded", "labels"])
def test_the_same_models_pass(edits, path):
    report = run(edits, path)
    assert causes(report) == []
    assert f"No model has changed in the {len(stored_ids(path))} cases" in words(report)


def test_a_moved_threshold_conforms_and_fails_the_baseline(path):
    assert_conforms(e.function(MIDDLE), cases=CASES)
    report = run(MIDDLE, path)
    [found] = report.as_dict()["findings"]
    assert (found["cause"], list(found["reasons"])) == ("changed", ["threshold"])
    assert {id for id, status in report.as_dict()["cases"].items() if status == "fail"} == set(
        found["cases"]
    )
    assert "baseline=" in found["rerun"] and found["cases"][0] in found["rerun"]
    assert f"threshold in {len(found['cases'])} cases" in words(report)


def test_each_change_is_what_diff_says_of_the_two_traces(path):
    [found] = run(LAST_TIE, path).as_dict()["findings"]
    expected = {}
    for case in (case for case in all_cases() if case.id in stored_ids(path)):
        request = case.request()
        arguments = [
            np.array(request["X"]),
            np.array(case.y),
            case.n_rounds,
            np.array(request["X_eval"]),
        ]
        old, new = (request | e.function(edits)(*arguments) for edits in ({}, LAST_TIE))
        if not (difference := diff(old, new)):
            expected[case.id] = difference.as_dict()
    assert found["changes"] == expected
    assert found["reasons"]["tie"] == sum(change["reason"] == "tie" for change in expected.values())
    assert found["changed_predictions"] == sum(c["changed_predictions"] for c in expected.values())


def test_tied_votes(path):
    assert list(run(TIES_DOWN, path).as_dict()["findings"][0]["reasons"]) == ["vote"]


def test_a_fault_comes_first_and_is_never_stored(path, written):
    report = run(HALF_STEP, path)
    assert (causes(report)[0], causes(report)[-1]) == ("half-step", "changed")
    assert "fault" in report.as_dict()["findings"][-1]["reasons"]
    refused = write(HALF_STEP, path)
    assert not refused and "was not written" in words(refused)
    assert path.read_bytes() == written


def test_an_update_touches_only_the_lines_that_changed(path, written):
    assert write(ROUNDED, path) and path.read_bytes() == written
    assert "0 cases added, 1 replaced" in words(write(MIDDLE, path, cases=["published/lihang-8.1"]))
    pairs = zip(written.decode().splitlines(), path.read_text().splitlines(), strict=True)
    assert [new.split('"')[1] for old, new in pairs if old != new] == ["published/lihang-8.1"]
    assert run(MIDDLE, path, cases=["published/lihang-8.1"])


def test_a_case_that_it_lacks_is_a_note_until_it_is_added(path):
    before, more = stored_ids(path), ["published", "random/one-feature-8"]
    report = run({}, path, cases=more)
    assert report and "lacks 1 case (random/one-feature-8)" in words(report)
    assert "No model has changed" not in words(run({}, path, cases=more[1:]))
    assert write({}, path, cases=more)
    assert stored_ids(path) == before | {"random/one-feature-8"}


def test_other_data_are_never_a_change(path):
    report = run({}, path, seed=1)
    assert report and "other data" in words(report)
    with pytest.raises(ValueError, match="another --seed"):
        run({}, path, cases=["random/levels-*"], seed=1)


def test_labels_alone(tmp_path):
    path = tmp_path / "labels.json"
    assert write(e.LABELS_ONLY, path) and run(e.LABELS_ONLY, path) and run({}, path)
    [found] = run(e.LABELS_ONLY | MIDDLE, path).as_dict()["findings"]
    assert (found["cause"], list(found["reasons"])) == ("changed", ["unknown"])
    assert write({}, path)  # the same labels, but now the rounds are stored too
    assert list(run(MIDDLE, path).as_dict()["findings"][0]["reasons"]) == ["threshold"]


def test_an_unseeded_implementation_is_told_so(path, written):
    report = run(SHUFFLED, path)
    assert causes(report)[-2:] == ["not-repeatable", "changed"]
    assert "seed" in words(report)
    assert "not-repeatable" in causes(write(SHUFFLED, path))
    assert path.read_bytes() == written
    seeded = {e.FEATURES: "np.random.default_rng(0).permutation(X.shape[1])"}
    assert write(seeded, path) and run(seeded, path)


def test_a_refusal_of_hopeless_data_is_stored_too(path):
    assert list(run(REFUSES, path).as_dict()["findings"][0]["reasons"]) == ["length"]
    assert "new refuses the data" in words(run(REFUSES, path))
    assert write(REFUSES, path) and write(REFUSES, path) and run(REFUSES, path)
    assert "old refuses the data" in words(run({}, path))


def test_known_failures_are_left_out(path, tmp_path):
    assert run(CRASH, path).as_dict()["findings"][-1]["reasons"] == {"fault": 2}
    known = tmp_path / "known.txt"
    known.write_text("edges/two-rows-up crash\nedges/two-rows-down crash\n")
    assert run(CRASH, path, known_failures=known)
    assert causes(run(CRASH | MIDDLE, path, known_failures=known)) == ["changed"]
    assert write(CRASH, tmp_path / "new.json", known_failures=known)
    missing = stored_ids(path) - stored_ids(tmp_path / "new.json")
    assert missing == {"edges/two-rows-up", "edges/two-rows-down"}


def test_a_file_as_other_tools_save_it(path):
    document = json.loads(
        path.read_text(),
        parse_float=lambda text: float(text) if float(text) % 1 else int(float(text)),
    )
    path.write_text(json.dumps(document, indent=4, sort_keys=True), "utf-8-sig", newline="\r\n")
    assert run({}, path, cases=["published"])


DAMAGE = {
    "cut off": lambda text: text[: len(text) // 2],
    "a digit": lambda text: text.replace("0.4236489", "0.4236589"),
    "a conflict": lambda text: text.replace("\n", "\n<<<<<<< HEAD\n", 1),
    "a trace": lambda text: '{"X": [[0]], "y": [1], "rounds": []}',
    "another format": lambda text: text.replace("adaboost-reference baseline", "other"),
    "a list": lambda text: "[]",
    "a key": lambda text: text.replace('"order"', '"odor"'),
    "the future": lambda text: text.replace('"version": 1', '"version": 2'),
}


@pytest.mark.parametrize("flags", [[], ["--update-baseline"]])
@pytest.mark.parametrize("name", DAMAGE)
def test_a_damaged_file_is_refused_and_kept(name, flags, path, command):
    path.write_text(damaged := DAMAGE[name](path.read_text()))
    code, out, err = command("test", f"{e.PLAIN}:glue", "--baseline", path, *flags)
    assert (code, out, path.read_text()) == (2, "", damaged)
    assert ("upgrade" if name == "the future" else "damaged") in err


def test_the_command(command, tmp_path):
    path, plain = tmp_path / "b.json", ["test", f"{e.PLAIN}:glue", "--cases", "published"]
    assert "there is no baseline" in command(*plain, "--baseline", path)[2]
    assert command(*plain, "--update-baseline")[0] == 2
    assert command(*plain, "--baseline", tmp_path / "no" / "b.json", "--update-baseline")[0] == 2
    path.touch()
    assert command(*plain, "--baseline", path)[0] == 2
    assert command(*plain, "--baseline", path, "--update-baseline")[0] == 0
    code, out, _ = command("test", e.target(tmp_path, MIDDLE), *plain[2:], "--baseline", path)
    assert (code, "cause changed" in out) == (1, True)


SETTINGS = [
    {"criterion": "gini", "learning_rate": 0.3},
    {"variant": "real"},
    {"variant": "m1"},
    {"resample": "replace"},
    {"sample_weight": True},
]


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
@pytest.mark.parametrize("group", ["random", "classes"])
def test_a_stored_run_comes_back_as_it_was(group, settings):
    case = next(case for case in all_cases() if case.group == group and case.n_columns > 1)
    if "sample_weight" in settings:
        settings = {"sample_weight": [i % 3 / 7 for i in range(len(case.y))]}
    model = boost(case.X, case.y, 6, **settings)
    run = read_run(parse(from_model(model, case.X + case.new_rows)))
    back = restore(store(case, run, True), case, None)
    assert compare(Side("A", run, Declarations()), Side("B", back, Declarations())).same
    assert (back.rule, back.predictions.tolist()) == (run.rule, run.predictions.tolist())
    assert back.start == pytest.approx(run.start, rel=1e-12)
    assert back.alphas == pytest.approx(run.alphas, rel=1e-6)
    assert np.array_equal(back.answers, run.answers)
    draws = [[None if r is None else sorted(r) for r in each.rows] for each in (back, run)]
    assert draws[0] == draws[1]


def test_odd_values_come_back_too():
    case = next(case for case in all_cases() if case.id == "published/lihang-8.1")
    rounds = [{"alpha": alpha, "predictions": case.y} for alpha in ("0.50", inf, nan, 0)]
    run = read_run(parse(case.request() | {"rounds": rounds, "predictions": [0, *case.y[1:]]}))
    back = restore(store(case, run, True), case, None)
    assert np.array_equal(back.alphas, [0.5, inf, nan, 0], equal_nan=True)
    assert back.written.alphas.places[0] == 2
    assert back.predictions.tolist() == run.predictions.tolist() and back.predictions[0] == -1


def test_the_order_of_a_sum_settles_no_tie_in_the_plain_example(tmp_path):
    """Two releases of numpy may add in different orders, as reversing the rows makes it do."""
    options = {"cases": ["published", "random"], "baseline": tmp_path / "baseline.json"}
    backwards = {e.FIT: "model.fit(X[::-1], y[::-1], n_rounds)"}
    unrounded = {".round(12)": ""}

    assert run_suite(e.function({}), options | {"update_baseline": True}).verdict == "pass"
    assert run_suite(e.function(backwards), options).verdict == "pass"
    assert run_suite(e.function(unrounded), options | {"update_baseline": True}).verdict == "pass"
    assert run_suite(e.function(unrounded | backwards), options).verdict == "fail"
