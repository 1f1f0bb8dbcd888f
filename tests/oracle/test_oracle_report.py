"""The report as a value, the declarations, and the command that a failing report offers."""

import json
import shlex
import sys
from math import log

import pytest
from sklearn.ensemble import AdaBoostClassifier

from adaboost_reference import boost, oracle
from adaboost_reference.cli import main
from adaboost_reference.oracle import check, from_model
from adaboost_reference.oracle.report.shell import command_line
from oracle.trace_samples import ALPHAS, alpha, found, lihang, run_of, said, signs, stump
from oracle.trace_zoo import LIHANG, Boost

POOR = run_of(LIHANG[1], (alpha(4 / 10), signs("++--------")))
BALANCED = [1 / 12 if label > 0 else 1 / 8 for label in LIHANG[1]]


def without(trace, *keys):
    return {key: value for key, value in trace.items() if key not in keys}


def stalling():
    trace = lihang(2)
    trace["rounds"] += [trace["rounds"][-1] | {"alpha": 0}] * 3
    return trace


def test_a_report_is_true_only_if_it_passes_and_displays_as_it_prints():
    passing, failing = check(lihang()), check(lihang(n_rounds=2))
    assert passing
    assert not failing
    assert repr(passing) == str(passing)
    assert repr(failing).startswith("FAIL  round 3")


def test_the_report_says_how_it_counts():
    assert "counts rows and columns from 0, and rounds from 1" in said(lihang())


def test_a_label_cannot_steer_the_terminal():
    trace = run_of("ab", (1, ["a", "\x1b[2J"]))
    assert "\x1b" not in repr(check(trace))


@pytest.mark.parametrize(
    ("trace", "step"),
    [
        (stalling(), "learner"),
        (lihang(n_rounds=2), "stop"),
        (lihang(2, n_rounds=3), "stop"),
        (lihang(predictions=[1] * 10), "vote"),
    ],
)
def test_a_finding_names_the_step_at_fault(trace, step):
    [finding] = check(trace).as_dict()["findings"]
    assert finding["step"] == step
    assert set(finding) == {"round", "step", "cause", "causes", "message"}


@pytest.mark.parametrize(
    ("thing", "advice"),
    [
        (boost(*LIHANG, 3), r"from_model\(model\)"),
        (AdaBoostClassifier(), r"from_sklearn\(model, X, y\)"),
        ("trace.json", "json.load"),
        (log, "assert_conforms"),
    ],
)
def test_what_is_no_trace_is_told_what_to_pass(thing, advice):
    with pytest.raises(ValueError, match=advice):
        check(thing)


def test_a_models_own_trace_passes_strictly():
    assert check(from_model(boost(*LIHANG, 3)), strict=True, textbook=True, criterion="error")


def test_strict_fails_on_what_is_unusual_but_not_on_what_was_not_shown():
    assert check(lihang(), strict=True)
    assert check(POOR)
    [finding] = check(POOR, strict=True).findings
    assert finding.step == "learner"
    assert "--strict" in finding.message
    assert not check(stalling(), learner="other", strict=True)
    assert check(lihang(2, n_rounds=3), stops_early=True, strict=True)


def test_a_declaration_waives_one_thing():
    stops = lihang(2, n_rounds=3)
    assert "as declared" in check(stops, stops_early=True).conventions["stop"]
    assert found(stalling(), stops_early=True) == [(3, "stall")]
    assert found(lihang(n_rounds=2), stops_early=True) == [(3, "extra-rounds")]
    assert found(stops, restarts=True) == [(3, "early-stop")]
    assert found(POOR, stops_early=True, criterion="error") == [(1, "not-best-stump")]


def test_a_learner_that_is_declared_a_stump_must_be_one():
    band = run_of(LIHANG[1], (alpha(1 / 10), signs("+++---++++")))
    assert found(band) == []
    assert found(band, learner="stump") == [(1, "not-best-stump")]
    assert found(band | {"learner": "stump"}) == [(1, "not-best-stump")]
    assert found(stalling() | {"learner": "other"}, learner="stump") == [(3, "stall")]
    with pytest.raises(ValueError, match='"stump" or "other"'):
        check(band, learner="tree")


OFFERS = [
    (lihang(2, n_rounds=3), ["--stops-early"]),
    (stalling(), ["--learner", "other"]),
    (without(Boost(rate=0.5)(*LIHANG, 4)[0], "learning_rate"), ["--learning-rate", "0.5"]),
    (without(Boost()(*LIHANG, 4, BALANCED)[0], "sample_weight"), ["--balanced"]),
    (
        without(Boost(rate=0.5)(*LIHANG, 2)[0], "learning_rate") | {"n_rounds": 3},
        ["--learning-rate", "0.5", "--stops-early"],
    ),
]


@pytest.mark.parametrize(("trace", "arguments"), OFFERS)
def test_the_command_that_is_offered_passes(trace, arguments, tmp_path, capsys):
    path = tmp_path / "my run.json"
    path.write_text(json.dumps(trace))
    assert main(["check", str(path), "--tolerance", "1e-6", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["passes_with"] == arguments
    assert main(["check", str(path), "--tolerance", "1e-6"]) == 1
    command = shlex.split(capsys.readouterr().out.splitlines()[-1].removeprefix("run"))
    assert command[3:] == ["--tolerance", "1e-06", *arguments]
    assert main(command[1:]) == 0
    assert eval(check(trace).offer.command, {"check": check, "trace": trace})


def test_nothing_is_offered_that_would_not_pass():
    assert check(lihang()).passes_with is None
    assert check(lihang(2, n_rounds=3, predictions=[-1] * 10)).passes_with is None
    assert check(stalling(), strict=True).passes_with is None
    assert check(stalling(), learner="stump").passes_with is None
    assert check(lihang(1, n_rounds=10)).passes_with is None
    assert check(lihang(0, n_rounds=3)).passes_with is None


def test_features_that_are_counted_from_one():
    stumps = [stump(2.5, 1, 1), stump(8.5, 1, 1), stump(5.5, -1, 1)]
    trace = lihang(stump=stumps) | {"X": [[x, 7 * x % 10] for x in range(10)]}
    assert found(trace) == [(1, "feature-from-one")]
    assert "with 1 taken from every `feature`, this round is right" in said(trace)
    assert found(trace | {"n_rounds": 2}) == [(1, "feature-from-one"), (3, "extra-rounds")]
    second_column = trace | {"X": [[7 * x % 10, x] for x in range(10)]}
    assert found(second_column) == []
    assert found(second_column | {"n_rounds": 2}) == [(3, "extra-rounds")]
    second_column["rounds"][1]["alpha"] = ALPHAS[0]
    assert "feature-from-one" not in said(second_column)


def test_a_command_is_quoted_for_the_readers_shell(monkeypatch):
    words = ["check", "-", "my run.json", "--strict"]
    monkeypatch.setattr(sys, "platform", "linux")
    assert command_line(words) == "check - 'my run.json' --strict"
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(words) == 'check - "my run.json" --strict'


def test_every_public_name_can_be_had():
    assert all(callable(getattr(oracle, name)) for name in dir(oracle))
    assert "assert_conforms" in dir(oracle)
    assert not hasattr(oracle, "judge")
