"""The machinery of docs/mutants. Which changes are faults comes from the algorithm itself."""

import ast
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

if sys.platform != "linux":
    pytest.skip("the measure needs fork and Linux's resource limits", allow_module_level=True)

import mutants
from mutants import subjects
from mutants.__main__ import main
from mutants.blame import false_causes, is_crash, points_at
from mutants.checker import faults_of
from mutants.measure import measure
from mutants.mutation import all_mutants, sample
from mutants.score import Score, Share, misses, score
from mutants.terms import STEPS
from mutants.trial import Trial
from mutants.verdict import Finding, Verdict


def faults_after(name, old, new, **options):
    subject = subjects.load(name)
    assert subject.source.count(old) == 1
    return faults_of(subject.source.replace(old, new), subject.declarations, 0, **options)


def failure(step, *causes, faults=("numbers",)):
    return Trial(dict.fromkeys(faults, "seen"), Verdict("fail", [Finding(step, [*causes], "")]))


@pytest.mark.parametrize("name", subjects.NAMES)
def test_each_subject_is_sound_and_has_mutants_of_every_step(name):
    subject = subjects.load(name)
    assert faults_of(subject.source, subject.declarations, 0) == {}
    assert {mutant.step for mutant in all_mutants(subject)} == set(STEPS)


@pytest.mark.parametrize(
    ("name", "old", "new", "part"),
    [
        ("vectorised", "for sign in (1, -1)", "for sign in (1,)", "learner"),
        ("vectorised", "-alpha * y * g", "-alpha * (y == g)", "numbers"),
        ("vectorised", "max(e, 1e-16)", "max(e, 0.01)", "numbers"),
        ("vectorised", "if e >= 0.5", "if e >= 0.45", "stop"),
        ("vectorised", "f += alpha * answer", "f += answer", "vote"),
        ("vectorised", "        self.rounds = []\n", "", "stop"),
        ("loops", "range(-1, 10)", "range(-1, 9)", "learner"),
        ("loops", "[weight / total for weight in weights]", "weights", "numbers"),
        ("loops", "(1 - error + 1e-12) / (error + 1e-12)", "(1 - error) / error", "crash"),
        (
            "loops",
            "total = sum(weights)\n        weights",
            "total = sum(labels)\n        weights",
            "crash",
        ),
        ("beta", "(0, 0.0, majority, majority)", "(0, 0.0, all_ones, majority)", "learner"),
        ("beta", "if loss.sum() == 0", "if X.sum() == 0", "stop"),
        ("samme", "w = w * sample_weight", "pass", "numbers"),
        ("samme", "w = w * sample_weight", "w = sample_weight; w /= w.sum()", "arguments"),
        ("samme", " + np.log(k - 1)", "", "numbers"),
    ],
)
def test_the_checker_finds_faults(name, old, new, part):
    assert part in faults_after(name, old, new)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("vectorised", "errors[cut] < least", "errors[cut] <= least"),
        ("vectorised", "(values[:-1] + values[1:]) / 2", "values[:-1]"),
        ("vectorised", "np.where(f >= 0, 1, -1)", "np.sign(f)"),
        ("vectorised", "max(e, 1e-16)", "(e + 1e-10)"),
        ("vectorised", "append((alpha, stump))", "append((2 * alpha, stump))"),
        ("vectorised", "if e == 0", "if (self.predict(X) == y).all()"),
        ("samme", "n * w / w.sum()", "w / w.sum()"),
    ],
)
def test_the_checker_allows_conventions(name, old, new):
    assert faults_after(name, old, new) == {}


@pytest.mark.parametrize("runaway", ["while True: pass", "bytearray(2**33)"])
def test_endless_loops_and_memory_blow_ups_are_faults(runaway):
    assert "crash" in faults_after("vectorised", "model.fit(X, y, n_rounds)", runaway, seconds=1)


def test_the_measure_imports_nothing_of_the_product():
    code = "import sys, mutants.__main__; sys.exit('adaboost_reference' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=Path(mutants.__file__).parents[1], check=True)


def test_the_seed_picks_the_sample_and_each_mutant_is_a_changed_module():
    subject = subjects.load("samme")
    first, again, other = ([m.id for m in sample(subject, 30, seed)] for seed in (1, 1, 2))
    assert first == again != other
    assert len(set(first)) == 30
    original = ast.dump(ast.parse(subject.source))
    for mutant in sample(subject, 30, 1):
        assert ast.dump(ast.parse(mutant.source())) != original


def test_a_cause_is_false_in_another_step_or_against_the_replay():
    assert false_causes(failure("update", "update-reversed"), "update") == []
    assert false_causes(failure("update", "update-reversed"), "alpha") == ["update-reversed"]
    assert false_causes(failure("update", "half-step"), "alpha") == []
    assert false_causes(failure("update", "half-step", faults=["vote"]), "alpha") == ["half-step"]
    assert false_causes(failure("stop", "early-stop"), "learner") == []


def test_the_score_counts_each_kind_of_miss():
    mutant = replace(all_mutants(subjects.load("loops"))[0], step="alpha")
    right, crash = failure("alpha", "alpha-constant"), failure("program", "crash")
    wrong = failure("vote", "vote-unweighted")
    missed, alarm = replace(right, verdict=Verdict("pass", [])), replace(right, faults={})
    assert points_at(right, "alpha") and is_crash(crash) and not is_crash(right)
    trials = [right, crash, wrong, missed, alarm]
    assert [misses(mutant, trial) for trial in trials] == [
        [],
        [],
        ["false cause vote-unweighted", "other step"],
        ["false pass"],
        ["false alarm"],
    ]
    found = score([(mutant, trial) for trial in trials])
    assert (found.caught, found.false_alarms) == (Share(3, 4), Share(1, 1))
    assert (found.pointed, found.false_causes) == (Share(1, 2), Share(1, 2))


@pytest.mark.parametrize(
    "worse",
    [
        {"caught": Share(94, 100)},
        {"false_alarms": Share(1, 100)},
        {"pointed": Share(79, 100)},
        {"false_causes": Share(2, 100)},
        {"broken": Share(1, 100)},
        {"own_caught": Share(1, 100)},
    ],
)
def test_each_target_is_met_at_its_bound_and_missed_past_it(worse):
    none = Share(0, 100)
    met = Score(Share(95, 100), none, Share(80, 100), Share(1, 100), none, none, none, none)
    assert met.missed_targets() == []
    assert len(replace(met, **worse).missed_targets()) == 1


def test_one_mutant_can_be_run_again(capsys):
    candidates = all_mutants(subjects.load("vectorised"))
    mutant = next(m for m in candidates if m.replacement == "f -= alpha * answer(stump, X)")
    main(["--only", mutant.id])
    printed = capsys.readouterr().out
    assert "the labels are not the weighted vote" in printed
    assert "verdict   fail" in printed


def test_a_subject_that_fails_unchanged_is_left_out_and_misses_a_target(capsys):
    right = subjects.load("vectorised")
    wrong = replace(right, name="wrong", source=right.source.replace("f >= 0", "f <= 0"))
    chosen = [m for m in all_mutants(right) if m.replacement == "e <= 0"] + sample(wrong, 1, 0)
    assert not measure(chosen, seed=0, own_tests=False, jobs=1)
    printed = capsys.readouterr().out
    assert "wrong fails unchanged" in printed
    assert "vectorised      none            0/1" in printed  # e <= 0 is the same test as e == 0
    assert printed.endswith("Target missed: every subject passes unchanged.\n")
