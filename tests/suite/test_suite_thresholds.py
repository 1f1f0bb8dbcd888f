"""Each threshold of the suite, on either side. The expected sides are those of the manual."""

from contextlib import nullcontext
from dataclasses import replace
from itertools import takewhile

import numpy as np
import pytest

from adaboost_reference.oracle.report import faults as known
from adaboost_reference.oracle.report.learner import EARLY_STOP, NO_BOOSTING
from adaboost_reference.oracle.report.model import Finding
from adaboost_reference.oracle.report.patterns import Trait
from adaboost_reference.oracle.report.statements import Step
from adaboost_reference.oracle.report.suite import NoSecondRound, Reason
from adaboost_reference.oracle.report.vote import VOTE_UNWEIGHTED
from adaboost_reference.oracle.rules.best import Stumps
from adaboost_reference.oracle.rules.facts import Facts, Missed, OtherRuns, Progress, RunReport
from adaboost_reference.oracle.suite import crash, labels, process, program, search
from adaboost_reference.oracle.suite.case import make, signs
from adaboost_reference.oracle.suite.cases import FLOOR_ROUNDS
from adaboost_reference.oracle.suite.examiner import Examiner
from adaboost_reference.oracle.suite.explaining import Explainer
from adaboost_reference.oracle.suite.faults import Failure, find_faults
from adaboost_reference.oracle.suite.floor import judge_floor, lengthened
from adaboost_reference.oracle.suite.function import Function
from adaboost_reference.oracle.suite.judging import _one_criterion, judge_all
from adaboost_reference.oracle.suite.known import KnownFailures
from adaboost_reference.oracle.suite.leak import _only_the_first_fit_starts_well
from adaboost_reference.oracle.suite.outcome import Outcome
from adaboost_reference.oracle.suite.patience import Patience
from adaboost_reference.oracle.suite.patterns import TRAITS, crash_pattern
from adaboost_reference.oracle.suite.probes import Introduction
from adaboost_reference.oracle.suite.protocol import TimedOut
from adaboost_reference.oracle.suite.runner import run_suite
from adaboost_reference.oracle.suite.selection import Selection
from adaboost_reference.oracle.suite.shrink import shrink
from oracle.trace_samples import alpha
from suite import edited as e


def line(id, values=(0, 1, 2), n_rounds=60):
    return make(id, "", [values], signs(("+-" * len(values))[: len(values)]), n_rounds)


def floor(*runs, restarts=0, rate=1.0):
    """Each run is its rounds, and the errors of its first classifier and of its ensemble."""
    outcomes = []
    for rounds, first, last in runs:
        facts = Facts(progress=Progress(rounds, first, last, last < first), restarts=restarts)
        outcomes.append(Outcome(id="", case=line("boosting/a"), report=RunReport(facts=facts)))
    result = judge_floor(outcomes, rate)
    return next(iter(result.shown)) if isinstance(result, Finding) else result


STUCK, GAINS, PERFECT = (60, 9, 9), (60, 9, 0), (1, 0, 0)


def test_one_case_that_improves_is_enough():
    assert floor(STUCK, STUCK, GAINS) is None
    assert floor(STUCK, STUCK, STUCK) is NO_BOOSTING


def test_one_case_with_errors_cannot_tell():
    assert floor(STUCK, PERFECT) is Reason.FIRST_IS_PERFECT
    assert floor(STUCK, STUCK, PERFECT) is NO_BOOSTING


def test_a_run_may_not_always_end_by_the_tenth_round():
    assert floor((10, 9, 3), (10, 9, 2), (4, 9, 0)) is EARLY_STOP
    assert floor((11, 9, 3), (11, 9, 2)) is None
    assert floor((10, 9, 3), (9, 9, 2)) is None
    assert floor((10, 9, 3), (10, 9, 0)) is None
    assert floor((10, 9, 3), (10, 9, 2), (12, 9, 0)) is None


def test_it_may_restart_in_half_of_its_rounds():
    assert floor(GAINS, restarts=30) is None
    assert floor(GAINS, restarts=31) is NO_BOOSTING


@pytest.mark.parametrize(
    ("rate", "expected"),
    [(1.5, NO_BOOSTING), (1.51, Reason.HIGH_RATE), (0.005, NO_BOOSTING), (0.0049, Reason.LOW_RATE)],
)
def test_the_rates_at_which_the_floor_can_tell(rate, expected):
    assert floor(STUCK, STUCK, rate=rate) is expected


@pytest.mark.parametrize(("rate", "rounds"), [(1, 60), (0.17, 60), (0.1, 100), (1e-320, 2000)])
def test_a_small_rate_gets_more_rounds(rate, rounds):
    assert lengthened(line("boosting/a"), rate).n_rounds == rounds
    assert lengthened(line("random/a"), rate).n_rounds == 60


def test_the_floor_by_labels_alone():
    glue = e.function(e.LABELS_ONLY | {"range(n_rounds)": "range(1)"})
    report = run_suite(glue, {"cases": ["boosting"], "stops_early": True, "search": False})
    assert [finding.cause for finding in report.findings] == ["no-boosting"]


@pytest.mark.parametrize(
    ("edits", "step"),
    [({e.ERROR: "e = w.sum()"}, "error"), ({e.PERFECT: "break"}, "stop")],
    ids=["no round", "one round"],
)
def test_the_step_of_a_loop_that_ends_at_once(edits, step):
    report = run_suite(e.function(edits), {"cases": ["boosting"], "search": False})
    [finding] = report.as_dict()["findings"]
    assert (finding["step"], finding["cause"]) == (step, "no-boosting")
    assert finding["rerun"] == "assert_conforms(glue, cases=['boosting/floor'])"


def test_the_floor_may_be_a_known_failure(tmp_path):
    (listed := tmp_path / "known.txt").write_text("boosting/floor no-boosting")
    options = {"cases": ["boosting/floor"], "stops_early": True, "known_failures": listed}
    report = run_suite(e.function({e.PERFECT: "break"}), options)
    assert (report.verdict, report.as_dict()["cases"]["boosting/floor"]) == ("pass", "known")


@pytest.mark.parametrize(
    ("values", "few"), [(range(10), True), (range(11), False), ([0, 1, 2.0001], False)]
)
def test_few_even_levels(values, few):
    assert line("a/b", values).has_few_levels == few


def test_stumps_must_follow_one_criterion_in_all_cases():
    def missing(id, criterion):
        facts = Facts(missed={criterion: Missed(1, 0.3, None)})
        return Outcome(id=id, case=line(id), report=RunReport(facts=facts))

    examiner = Examiner(Function(e.function({})), {}, Patience())
    examiner.habits = OtherRuns(criteria=("error", "gini"))
    a, b = missing("random/a", "error"), missing("random/b", "gini")
    assert _one_criterion(examiner, [a]) is None
    assert (
        "least error on random/a and Gini on random/b" in _one_criterion(examiner, [a, b]).message
    )


def named(step, cause, fitting, others, group="random"):
    """The causes of the fault, when a cause fits some of its failures."""
    failures = []
    for i in range(fitting + others):
        finding = Finding(2, step, NoSecondRound(), {cause: None} if i < fitting else {})
        failures.append(Failure(Outcome(id=f"{group}/{i}", case=line(f"{group}/{i}")), finding))
    return failures


def causes(failures):
    [fault] = find_faults(failures, [])
    return list(fault.finding.shown)


def test_a_cause_must_fit_most_cases():
    assert causes(named(Step.UPDATE, known.HALF_STEP, 70, 30)) == [known.HALF_STEP]
    assert causes(named(Step.UPDATE, known.HALF_STEP, 69, 31)) == []


def test_a_cause_in_the_vote_must_fit_nearly_all():
    assert causes(named(Step.VOTE, VOTE_UNWEIGHTED, 90, 10)) == [VOTE_UNWEIGHTED]
    assert causes(named(Step.VOTE, VOTE_UNWEIGHTED, 89, 11)) == []


def test_three_ordinary_cases_outweigh_any_number_of_special_ones():
    special = named(Step.UPDATE, known.HALF_STEP, 50, 0, "learner")
    assert causes(special + named(Step.UPDATE, None, 0, 2)) == [known.HALF_STEP]
    assert causes(special + named(Step.UPDATE, None, 0, 3)) == []


@pytest.mark.parametrize(("answered", "trait"), [(1, Trait.NEGATIVE_VALUES), (2, None)])
def test_a_trait_is_named_if_half_of_its_cases_crash(answered, trait):
    negative, plain = line("a/b", range(-3, 3), 3), line("a/c", range(6), 3)
    cases = [negative] * answered + [plain] * 3
    pattern = crash_pattern([negative], [Outcome(id="", case=c, run=object()) for c in cases])
    assert (pattern and pattern.trait) == trait


def test_how_long_a_reply_may_take():
    small, large = line("edges/a"), line("scale/a")
    assert [Patience().seconds_for(case) for case in (small, large)] == [20, 120]
    assert [Patience(3).seconds_for(case) for case in (small, large)] == [3, 3]
    assert Patience(slowest=0.5, hung=True).seconds_for(small) == 7
    assert Patience(slowest=0.5).seconds_for(line("a/b", [0, 1e9])) == 7
    assert Patience(slowest=0.5).seconds_for(line("a/b", [0, 0.99e9])) == 20


@pytest.mark.parametrize(("asked", "counts"), [(100, range(1, 11)), (101, [*range(1, 11), 101])])
def test_which_refits_are_judged_by_labels(asked, counts):
    assert labels.round_counts(line("a/b", n_rounds=asked)) == list(counts)


def test_shrinking_ends_after_400_trials():
    trials = []
    case = replace(line("a/b", range(300)), new_rows=[])
    assert shrink(case, trials.append, seconds=1e6, binary=False) == case
    assert len(trials) == 400


@pytest.mark.parametrize(("n_rows", "shown"), [(200, True), (201, False)])
def test_an_input_of_200_values_is_shown(n_rows, shown):
    request = line("a/b", range(n_rows), 1).request()
    glue = e.function({e.ALPHA: "alpha = -1"})
    [finding] = run_suite(glue, {"input": request, "shrink": False}).as_dict()["findings"]
    assert ("input" in finding) == shown


@pytest.mark.parametrize(("taken", "allowed"), [(0.9, 1), (1.1, 1.1), (6.9, 6.9), (7.1, 7)])
def test_how_long_shrinking_may_take(taken, allowed):
    examiner = Examiner(Function(e.function({})), {}, Patience())
    outcomes = [Outcome(id="", case=line("a/b"), seconds=taken)]
    assert Explainer("", examiner, KnownFailures({}), outcomes)._seconds_to_shrink() == allowed


@pytest.mark.parametrize(("n_rows", "few"), [(4, True), (5, False)])
def test_a_handful_of_rows(n_rows, few):
    assert TRAITS[Trait.FEW_ROWS](line("a/b", range(n_rows))) == few


@pytest.mark.parametrize(("rounds", "left"), [(2, [known.HALF_STEP]), (3, [])])
def test_three_right_rounds_on_ordinary_data_refute_a_cause(rounds, left):
    examiner = Examiner(Function(e.function({})), {}, Patience())
    right = examiner.examine(line("random/a", range(5), rounds))
    [fault] = find_faults(named(Step.UPDATE, known.HALF_STEP, 1, 0, "edges"), [right])
    assert list(fault.finding.shown) == left


@pytest.mark.parametrize(("gap", "tied"), [(0.9e-6, 2), (1.1e-6, 1)])
def test_stumps_within_a_millionth_are_tied(gap, tied):
    """On + − +, one cut misses the first row, and the other the last."""
    run = Examiner(Function(e.function({})), {}, Patience()).unanswered(line("a/b"))
    w = np.array([0.3, 0.4 - gap, 0.3 + gap])
    assert len(labels.best_classifiers(Stumps(run, w), w, "error")) == tied


def test_twelve_time_outs_end_a_run():
    class Hangs:
        def send(self, request, timeout):
            raise TimedOut("no reply")

    cases = Selection([line(f"a/{i}") for i in range(13)], [])
    results = judge_all(Examiner(Hangs(), {}, Patience()), cases, KnownFailures({}), len)
    assert [judged.skipped is None for judged in results] == [True] * 12 + [False]


@pytest.mark.parametrize(
    ("ordinary", "listed", "causes"),
    [(9, False, ["double-step"]), (10, False, []), (10, True, ["double-step"])],
)
def test_a_small_case_is_diagnosed_unless_ten_ordinary_ones_were(
    ordinary, listed, causes, tmp_path
):
    """With twice the step, round 2 is wrong in every one of these cases."""
    cases = [*(f"random/levels-{i + 1}" for i in range(ordinary)), "learner/cut-2-of-5-up"]
    options = {"cases": cases, "shrink": False}
    if listed:
        (tmp_path / "known").touch()
        options["known_failures"] = tmp_path / "known"
    report = run_suite(e.function({e.UPDATE: "w = w * np.exp(-2 * alpha * y * g)"}), options)
    assert [finding.cause for finding in report.findings] == ["double-step"]
    assert list(report.outcomes[-1].findings[0].causes)[:1] == causes


@pytest.mark.parametrize(("excess", "few"), [(0.9e-9, True), (1.1e-9, False)])
def test_steps_a_billionth_apart_are_even(excess, few):
    assert line("a/b", [0, 1, 2 + excess]).has_few_levels == few


def test_shrinking_begins_with_up_to_four_rows_of_three_classes_and_ten_rounds():
    trials = []
    shrink(make("a/b", "", [range(40)], [*range(5)] * 8, 60), trials.append, 1e6, binary=False)
    tiny = list(takewhile(lambda case: len(case.y) < 40, trials))
    assert max(len(case.y) for case in tiny) == 4
    assert max(len(set(case.y)) for case in tiny) == 3
    assert {case.n_rounds for case in tiny} == {10}


@pytest.mark.parametrize(("bad_starts", "leaks"), [(2, False), (3, True)])
def test_a_leak_must_show_three_times(bad_starts, leaks):
    alphas = iter([alpha(1 / 3)] * 2 + [9.9] * bad_starts + [alpha(1 / 3)])

    def glue(X, y, n_rounds, X_eval):
        return {"rounds": [{"alpha": next(alphas), "predictions": [1] * len(X_eval)}]}

    examiner, case = Examiner(Function(glue), {}, Patience()), line("a/b", n_rounds=1)
    introduction = Introduction(case, examiner.ask(case), examiner.ask(case))
    assert _only_the_first_fit_starts_well(examiner, introduction) == leaks


@pytest.mark.parametrize(("timeout", "taken"), [(999_999, True), (1e6, False)])
def test_the_longest_time_out(timeout, taken):
    with nullcontext() if taken else pytest.raises(ValueError, match="below a million"):
        assert run_suite(e.function({}), {"timeout": timeout, "cases": ["edges/xor"]})


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("suite", f"| {search.MAX_REQUESTS} requests"),
        ("suite", f"or {search.MAX_REQUESTS_BY_LABELS:,} by labels alone"),
        ("suite", f"These cases ask for {FLOOR_ROUNDS} rounds"),
        ("suite", f"more than {labels.MAX_PATHS} ways"),
        ("suite", f"{program.LOADING} s for its imports"),
        ("protocol", f"at most {process.MAX_REPLY // 10**6} MB"),
        ("protocol", f"the first {crash.MAX_REASON:,} characters"),
    ],
)
def test_the_manual_states_each_limit(page, words):
    assert words in " ".join((e.EXAMPLES.parent / f"{page}.md").read_text("utf-8").split())
