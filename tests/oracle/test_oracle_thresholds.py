"""Either side of each threshold in the replay and the diagnosis that no other test meets."""

from math import exp, log

import numpy as np
import pytest

from adaboost_reference.oracle import check
from adaboost_reference.oracle.rules import trees
from adaboost_reference.oracle.rules.leaves import form_leaves, groups
from adaboost_reference.oracle.trace.format import parse
from adaboost_reference.oracle.trace.run import read_run
from oracle.trace_samples import (
    ALPHAS,
    SCORES,
    WEIGHTS,
    alpha,
    bad_rounds,
    by_row,
    found,
    lihang,
    run_of,
    said,
    signs,
    stump,
)
from oracle.trace_zoo import LIHANG, PLUS_MINUS_PLUS, Boost, both_sides, data, half_log, unit


def causes(trace, **options):
    return check(trace, **options).findings[0].causes


def with_error(e, given):
    """One round whose error is e."""
    return run_of(signs("+-"), (given, signs("++")), sample_weight=[1 - e, e])


@pytest.mark.parametrize(("below", "bad"), [(0.9e-5, []), (1.1e-5, [1])])
def test_a_token_alpha_is_only_for_a_classifier_at_chance(below, bad):
    assert bad_rounds(with_error(0.5 - below, alpha(0.499)), restarts=True) == bad


@pytest.mark.parametrize(("factor", "passes"), [(1.0009, False), (1.0011, True)])
def test_short_alphas_very_near_the_usual_ones_are_no_convention(factor, passes):
    assert (found(lihang(alpha=[round(factor * a, 6) for a in ALPHAS])) == []) == passes


@pytest.mark.parametrize(("factor", "passes"), [(0.21, False), (0.26, True)])
def test_an_alpha_tells_of_a_factor_from_twenty_times_its_slack(factor, passes):
    """The first alpha is written as 0.09 or 0.11."""
    assert (found(lihang(alpha=[round(factor * a, 2) for a in ALPHAS])) == []) == passes


@pytest.mark.parametrize(("factor", "bad"), [(1.11, []), (1.14, [1])])
def test_a_loose_tolerance_loosens_each_weight(factor, bad):
    """Ten tolerances of 1/14, and a tenth of a tolerance: 11.4% of it, after normalising."""
    weights = by_row(WEIGHTS[0])
    trace = lihang(1, weights=[[weights[0] * factor, *weights[1:]]])
    assert bad_rounds(trace, tolerance=0.01) == bad


@pytest.mark.parametrize(("n", "bad"), [(12, []), (13, [None])])
def test_draws_from_few_rows_are_not_counted(n, bad):
    y = [-1, *[1] * (n - 1)]
    trace = run_of(y, (alpha(1 / n), [1] * n), (alpha(1 / 1000), [1] * n))
    trace["rounds"][1]["rows"] = [0] + [1] * 999
    assert bad_rounds(trace) == bad


@pytest.mark.parametrize(
    ("given", "named"), [(alpha(1.9e-3), True), (alpha(2.1e-3), False), (1.0, True)]
)
def test_a_fault_that_makes_a_classifier_perfect_needs_a_guards_alpha(given, named):
    trace = run_of(signs("++---"), (f"{given:.6f}", signs("+++--")))
    assert ("threshold-side" in causes(trace)) == named


@pytest.mark.parametrize(("short", "named"), [(0.019, True), (0.021, False)])
def test_a_fault_must_give_a_large_alpha_and_not_merely_allow_it(short, named):
    """With the row on the threshold on the other side, the error would be 1e-7."""
    given = alpha(1e-7) - short
    trace = run_of(signs("++---+"), (given, signs("+++---")))
    trace["sample_weight"] = [0.2, 0.2, 0.2, 0.2, 0.2 - 1e-7, 1e-7]
    assert ("threshold-side" in causes(trace)) == named


@pytest.mark.parametrize(("e", "named"), [(0.9e-5, True), (1.1e-5, False)])
def test_a_fault_need_not_explain_the_rounds_after_a_tiny_error(e, named):
    """The half step multiplies row 0 by 3, which makes the total 1.2."""
    rounds = (log(9) / 2, signs("--++")), (alpha(e), signs("++++")), (0.123456789, signs("+--+"))
    trace = run_of(signs("+-++"), *rounds, sample_weight=[0.1, 1.2 * e, 0.4, 0.5 - 1.2 * e])
    assert ("half-step" in causes(trace, tolerance=1e-8)) == named


@pytest.mark.parametrize(("restarts", "named"), [(4, True), (5, False)])
def test_restarts_in_too_many_rounds_are_no_explanation(restarts, named):
    def update(s):
        return s.start if s.m in (1, 2, 4, 7, 8)[:restarts] else both_sides(s)

    trace, _ = Boost(update=update, shows=())(*data(1), 10)
    assert ("undeclared-restarts" in causes(trace)) == named


@pytest.mark.parametrize(("rate", "named"), [(2e-6, True), (0.9e-6, False)])
def test_the_smallest_rate_that_is_guessed(rate, named):
    trace, _ = Boost(rate=rate, shows=())(*data(1), 2)
    assert ("undeclared-learning-rate" in causes(trace | {"learning_rate": 1})) == named


@pytest.mark.parametrize(("places", "named"), [(1, False), (2, True), (6, True), (7, False)])
def test_the_decimals_to_which_weights_may_have_been_rounded(places, named):
    rounding = Boost(update=lambda s: both_sides(s).round(places), shows=())
    assert ("weights-rounded" in causes(rounding(*LIHANG, 4)[0], tolerance=1e-9)) == named


@pytest.mark.parametrize(("eps", "named"), [(0.1, True), (1e-4, True), (1e-5, False)])
def test_the_guards_that_are_tried(eps, named):
    padded = Boost(alpha=lambda s: np.log((1 - s.e) / (s.e + eps)) / 2, shows=())
    assert ("guard-too-wide" in causes(padded(*LIHANG, 4)[0], tolerance=1e-9)) == named


@pytest.mark.parametrize(
    ("rounds", "factor", "named"), [(3, 1.0011, True), (3, 1.0009, False), (2, 1.7, False)]
)
def test_a_fitted_factor_needs_a_size_and_a_confirming_round(rounds, factor, named):
    growing = Boost(update=lambda s: unit(s.w * np.where(s.wrong, factor, 1)), shows=())
    assert ("fixed-factor" in causes(growing(*data(1), rounds)[0])) == named


@pytest.mark.parametrize(("columns", "named"), [(200, True), (201, False)])
def test_the_cuts_that_are_tried_for_the_side_of_a_threshold(columns, named):
    """Every column gives the stump, but only in the last is row 1 next to the threshold."""
    trace = run_of(signs("+---+-"), (alpha(1 / 6), signs("+++---")))
    trace["X"] = [
        [x] * (columns - 1) + [z]
        for x, z in zip((2, 0, 1, 3, 4, 5), (0, 2, 2, 3, 4, 5), strict=True)
    ]
    assert ("threshold-side" in causes(trace)) == named


@pytest.mark.parametrize(("tolerance", "step"), [(0.9e-3, "error"), (1.1e-3, "alpha")])
def test_a_count_of_rows_is_evidence_only_if_it_is_sharp(tolerance, step):
    trace = run_of(signs("+-+-+-+-+-"), (alpha(0.2), signs("+-+-+--+-+")))
    [finding] = check(trace, tolerance=tolerance).findings
    assert (finding.cause, finding.step) == (None, step)


@pytest.mark.parametrize(("places", "named"), [(4, True), (3, False)])
def test_merged_alphas_must_be_precise(places, named):
    """Round 4 of 李航's example repeats the first stump, with e = 7/36."""
    summed = [ALPHAS[0] + alpha(7 / 36), *ALPHAS[1:]]
    assert ("rounds-merged" in causes(lihang(alpha=[round(a, places) for a in summed]))) == named


@pytest.mark.parametrize(("off", "cause"), [(1.0009, "other-algorithm"), (1.0011, "no-label")])
def test_real_outputs_may_be_a_little_off(off, cause):
    outputs = [off * log(2) / 2] * 3 + [-off * log(3) / 2] * 4
    assert found(run_of(signs("++----+"), (1, outputs))) == [(1, cause)]


def test_answers_that_are_no_outputs_of_any_algorithm():
    assert found(run_of("aab", (1, "aac"))) == [(1, "no-label")]
    assert found(run_of("abc", (1, [0.5, 1.5, 2.5]))) == [(1, "no-label")]
    assert found(run_of(signs("++-"), (1, [1, 0, -1]))) == [(1, "no-label")]


@pytest.fixture(scope="module")
def long_run():
    """A right run, with the power of ten that its weights would total, unnormalised, each round."""
    trace, _ = Boost(shows=("error",))(*PLUS_MINUS_PLUS, 820)
    errors = np.array([entry.pop("error") for entry in trace["rounds"]])
    return trace, np.log10(2 * errors).cumsum()  # only the right rows are rescaled


@pytest.mark.parametrize(
    ("power", "noise", "named"),
    [
        (299, 0, False),
        (301, 0, True),
        (329, 0, True),
        (331, 0, False),
        (34, 2e-9, False),
        (36, 2e-9, True),
        (45, 2e-9, True),
        (47, 2e-9, False),
        (36, 0.5e-9, False),  # these errors were not summed in float32
    ],
)
def test_where_a_total_leaves_the_range_of_floats(long_run, power, noise, named):
    trace, powers = long_run
    rounds = trace["rounds"][: np.argmax(powers < -power) + 1]
    first = rounds[0] | {"alpha": alpha(1 / 3 + noise)}
    last = rounds[0] | {"alpha": float("nan")}
    spoilt = {"X": trace["X"], "y": trace["y"], "rounds": [first, *rounds[1:], last]}
    assert ("weights-overflow" in causes(spoilt)) == named


@pytest.mark.parametrize(("total", "bad"), [(0.51, [1]), (0.49, [1, 2]), (1.2, [1])])
def test_weights_are_carried_on_as_they_stand_if_they_total_nearly_one(total, bad):
    weights = [total * w for w in unit(np.arange(1.0, 11))]
    trace = lihang(2, weights=[weights, None], alpha=[ALPHAS[0], alpha(sum(weights[3:6]))])
    assert bad_rounds(trace) == bad


@pytest.mark.parametrize(("n", "cause"), [(18, "carried-rounding"), (22, None)])
def test_even_a_coarse_worker_keeps_the_first_weights_apart_from_zero(n, cause):
    """To two decimals, 1/18 is 0.06 and 1/22 is 0.05."""
    y = [1] * (n - 7) + [-1] * 7
    trace = run_of(y, (alpha(7 * round(1 / n, 2)), [1] * n))
    trace["rounds"][0]["error"] = round(7 * round(1 / n, 2), 2)
    assert found(trace)[0] == (1, cause)


@pytest.mark.parametrize(("rounds", "matched"), [(101, "all 101"), (102, "the first 101")])
def test_a_fault_is_followed_for_a_hundred_rounds(rounds, matched):
    trace, _ = Boost(update=lambda s: unit(s.w * np.exp(s.a * s.wrong)), shows=())(*LIHANG, rounds)
    assert f"gives {matched} of" in causes(trace)["half-step"]


@pytest.mark.parametrize(("rounds", "ending"), [(6, "round 6 (alpha)"), (7, "later rounds")])
def test_a_long_list_of_rounds_is_cut_short(rounds, ending):
    trace, _ = Boost(alpha=lambda s: half_log(s, s.e) / 3, shows=())(*data(1), rounds)
    assert check(trace).findings[0].details["later"].endswith(ending)


def test_numbers_get_the_digits_that_tell_them_apart():
    assert "is 0.42361; " in said(with_error(0.3, 0.42361), tolerance=1e-9)
    assert "which gives 0 " in said(with_error(0.5 + 1e-15, exp(-1)))


def test_the_sign_of_a_classifier_that_is_always_wrong():
    trace = {"X": [[0], [1]], "y": [1, -1], "rounds": [{"alpha": 3, "stump": stump(0.5, -1)}]}
    assert "its classifier's error is 1, so it must be negative" in said(trace)


def test_a_run_under_restarts_may_end_with_a_perfect_classifier():
    y = signs("++--")
    assert found(run_of(y, (0, signs("++++")), (5, y)), restarts=True) == []


@pytest.mark.parametrize(("beyond", "bad"), [(0.4e-6, []), (0.6e-6, [1])])
def test_a_twentieth_of_the_tolerance_may_tip_a_rounding(beyond, bad):
    trace = with_error(0.315 + beyond, alpha(0.315 + beyond))
    trace["rounds"][0]["error"] = "0.31"
    assert bad_rounds(trace) == bad


@pytest.mark.parametrize(("factor", "passes"), [(1.05, False), (1.08, True)])
def test_a_factor_must_be_ten_times_the_rounding_away_from_the_usual_one(factor, passes):
    """The largest alpha is about 0.8, so its two decimals leave 0.6% open."""
    assert (found(lihang(alpha=[f"{factor * a:.2f}" for a in ALPHAS])) == []) == passes


@pytest.mark.parametrize(("off", "passes"), [(0.018, True), (0.021, False)])
def test_a_score_may_be_off_by_ten_tolerances_of_the_largest(off, passes):
    """Rows 6 and 7 have the same score, 0.978, so they may lie twice 0.00978 apart."""
    scores = by_row(SCORES)
    scores[6:8] = scores[6] + off / 2, scores[7] - off / 2
    assert (found(lihang(scores=scores), tolerance=1e-3) == []) == passes


def with_outputs(outputs):
    trace = run_of(signs(("+-" * len(outputs))[: len(outputs)]), variant="gentle")
    return read_run(parse(trace | {"rounds": [{"outputs": outputs}]}))


@pytest.mark.parametrize(("apart", "n_groups"), [(0.9e-9, 1), (1.1e-9, 2)])
def test_outputs_a_billionth_apart_are_one_leaf(apart, n_groups):
    first_rows, _ = groups(with_outputs([0.5, 0.5 + apart]), 0)
    assert len(first_rows) == n_groups


@pytest.mark.parametrize(("lone_rows", "leaves"), [(3, True), (4, False)])
def test_a_quarter_of_the_groups_must_be_leaves(lone_rows, leaves):
    assert form_leaves([with_outputs([0.9, 0.9, *np.arange(lone_rows) / 10])]) == leaves


@pytest.mark.parametrize(("copies", "grown"), [(2, True), (3, False)])
def test_three_tied_cuts_are_followed_in_a_tree(copies, grown):
    """Each column gets one row of eight wrong, and the last gives the answers."""
    y, answers = signs("++++----"), signs("+++-----")
    X = [[int(i == 0 or i > 3)] * copies + [int(i > 2)] for i in range(8)]
    run = read_run(parse(run_of(y, (1, answers)) | {"X": X}))
    assert trees._grows(run, run.answers[0], run.start, "error", depth=1) == grown
