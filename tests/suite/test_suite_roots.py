"""One change to a right implementation gives one finding, at the step that was changed."""

import pytest

from adaboost_reference.oracle.suite.runner import run_suite
from suite import edited as e

QUICK = {"shrink": False, "search": False}
ORDINARY = ["random/levels-[1-6]"]
TURNED = "stump = (*stump[:2], -stump[2], -stump[3]) if np.ptp(X) else stump"
GOES_ON = {e.PERFECT: "pass", e.CHANCE: "pass"}


def report(edits, cases):
    return run_suite(e.function(edits), {"cases": cases, **QUICK})


def verdict(edits, cases):
    return [(finding.step, finding.cause) for finding in report(edits, cases).findings]


def test_wrong_weights_that_end_most_runs_are_the_root():
    found = verdict({e.NORMALIZE: "w = w / w.max()"}, ["random/*", "edges/*", "published/*"])
    assert [step for step, _ in found] == ["update"]


def test_a_perfect_classifier_that_a_wrong_update_outvotes_is_no_second_fault():
    edits = GOES_ON | {e.UPDATE: "w = w * np.exp(-alpha * y)"}
    assert verdict(edits, [*ORDINARY, "edges/*"]) == [("update", "wrong-update")]


def test_a_constant_in_the_error_is_the_errors():
    [finding] = report({e.ERROR: f"{e.ERROR} + 0.03"}, ORDINARY).findings
    assert (finding.step, finding.cause) == ("error", "wrong-error")
    assert "0.03 added to the error" in finding.message


def test_a_huge_alpha_is_not_put_down_to_the_error():
    edits = {e.ALPHA: "alpha = np.log((1 - e) / 1e-12) / 2"}
    assert verdict(edits, [*ORDINARY, "scale/small-error"]) == [("alpha", None)]


def test_a_capped_alpha_gets_no_hint_at_first_weights():
    [finding] = report(
        {e.KEEP: f"alpha = min(alpha, 1.0); {e.KEEP}"}, ["random/*", "scale/*rows*"]
    ).findings
    assert finding.step == "alpha"
    assert "sample_weight" not in finding.message


@pytest.mark.parametrize("places", [2, 4])
def test_short_alphas_do_not_hide_a_programs_step(places):
    edits = {
        e.UPDATE: f"{e.UPDATE} + 0.05",
        e.KEEP: f"self.rounds.append((round(float(alpha), {places}), stump))",
    }
    assert verdict(edits, ORDINARY) == [("update", None)]


@pytest.mark.parametrize(
    ("edits", "step"),
    [
        ({e.SEARCH: f"{e.SEARCH}; {TURNED}"}, "learner"),
        ({e.CHANCE: "if e >= 0.01: break"}, "stop"),
        ({e.ERROR: f"{e.ERROR} + 1"}, "error"),
    ],
)
def test_other_cases_tell_why_easy_data_gets_no_round(edits, step):
    assert verdict(edits, ["boosting/*", "edges/*"])[0] == (step, "no-boosting")


def test_short_runs_that_repeat_a_classifier_do_not_decide_a_causes_step():
    """Most of the learner's cases have few rounds, in which a small rate changes no stump."""
    edits = {e.ERROR: "e = np.mean(g != y)", e.ALPHA: f"{e.ALPHA} * 0.5"}
    options = {"cases": [*ORDINARY, "learner/*"], "learning_rate": 0.5, **QUICK}
    [finding] = run_suite(e.function(edits), options).findings
    assert (finding.step, finding.cause) == ("error", "error-unweighted")


def test_a_perfect_classifier_that_is_repeated_does_not_blame_the_learner():
    found = verdict({e.PERFECT: "if e != 0: break"}, ["boosting/*", "random/*"])
    assert found == [("stop", "no-boosting")]
