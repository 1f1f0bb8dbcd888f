"""The numbers of the published examples, and the edge of each allowance."""

from math import exp, inf, log, nan

import pytest

from adaboost_reference.oracle import check
from oracle.trace_samples import (
    ALPHAS,
    ERRORS,
    NORMALIZERS,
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
from oracle.trace_zoo import LIHANG

ROWS = [by_row(groups) for groups in WEIGHTS]
PRINTED = [0.4236, 0.6496, 0.7514]  # by 李航


def test_lihang_with_every_field():
    trace = lihang(
        error=ERRORS,
        normalizer=NORMALIZERS,
        weights=ROWS,
        scores=[*by_row(SCORES), SCORES[3]],
        predictions=[*LIHANG[1], -1],
        X_eval=[*LIHANG[0], [12]],
        n_rounds=3,
    )
    report = check(trace)
    assert report.verdict == "pass"
    assert report.conventions["alpha"] == "½ ln((1 − e)/e)"
    assert report.conventions["normalizer"] == "both sides rescaled"


def test_lihangs_printed_alphas_carry_rounding():
    assert found(lihang(alpha=PRINTED)) == [(3, "carried-rounding")]
    assert "by hand to 4 decimals can give your number" in said(lihang(alpha=PRINTED))
    assert found(lihang(alpha=PRINTED), tolerance=1e-3) == []
    assert found(lihang(alpha=[*PRINTED[:2], 0.7520])) == []


def test_a_gap_that_rounding_cannot_carry_is_not_blamed_on_it():
    assert found(lihang(alpha=[*PRINTED[:2], 0.7499])) == [(3, None)]  # e is off by 0.0006


def test_the_g3_notebook_passes_with_a_note():
    stumps = [stump(threshold, 1) for threshold in (2.5, 8.5, 5.5)]
    alphas = [*ALPHAS[:2], -0.7520386983881372]  # its stored output
    trace = lihang(alpha=alphas, stump=stumps, predictions=LIHANG[1])
    assert found(trace, criterion="error") == []
    assert "Round 3 has e = 0.8182 and a negative alpha. It is the flipped" in said(trace)
    assert "e = 0.1818" in said(trace)
    assert "negative" not in said(lihang())
    assert found(lihang(stump=stumps)) == [(3, "flipped-classifier")]


def test_a_negative_alpha_with_many_classes_is_a_note():
    trace = run_of("aabc", (alpha(3 / 4) + log(2) / 2, "bbbb"))
    assert found(trace) == []
    assert "the textbook stops there" in said(trace)


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(("gap", "bad"), [(0.9e-5, []), (1.1e-5, [3])])
def test_the_tolerance_is_on_the_error(side, gap, bad):
    e = ERRORS[2] + side * gap
    assert bad_rounds(lihang(alpha=[*ALPHAS[:2], alpha(e)])) == bad
    assert bad_rounds(lihang(alpha=[2 * a for a in [*ALPHAS[:2], alpha(e)]])) == bad
    assert bad_rounds(lihang(error=[*ERRORS[:2], e])) == bad


def test_the_report_counts_the_digits_that_agree():
    trace = lihang(alpha=[2 * a for a in [alpha(0.3 + 2e-8), *ALPHAS[1:]]])
    assert check(trace).conventions["agreement"].startswith("7 digits of e over 3 rounds")
    assert bad_rounds(trace, tolerance=1e-8) == [1]


@pytest.mark.parametrize(("copies", "tolerance"), [(100, 1000 / 2**24), (2000, 1e-3)])
def test_the_tolerance_grows_with_the_rows(copies, tolerance):
    rows = {"X": LIHANG[0] * copies, "y": LIHANG[1] * copies}
    assert bad_rounds(lihang(1, alpha=[alpha(0.3 + 0.95 * tolerance)]) | rows) == []
    assert bad_rounds(lihang(1, alpha=[alpha(0.3 + 1.05 * tolerance)]) | rows) == [1]


@pytest.mark.parametrize(("excess", "bad"), [(-2, []), (0.009, []), (0.011, [2]), (inf, [2])])
@pytest.mark.parametrize("rate", [1, 0.5])
def test_a_guard_may_shrink_a_large_alpha_but_not_inflate_it(excess, bad, rate):
    """Round 1 is at chance, and leaves the weights. Round 2 has e = 1e-8."""
    rounds = (0, signs("+++")), (rate * (alpha(1e-8) + excess), signs("++-"))
    trace = run_of(signs("+--"), *rounds, sample_weight=[0.5, 1e-8, 0.5 - 1e-8])
    assert "log-base" not in said(trace | {"learning_rate": rate})  # it gives a larger alpha
    assert bad_rounds(trace | {"learning_rate": rate}) == bad


def test_a_guarded_alpha_may_feed_the_update():
    """A guard of 1e-6 lifts a weight of 1e-8 to 1/101, where the textbook lifts it to ½."""
    rounds = (log(1e6) / 2, signs("++")), (alpha(1 / (1 + (1 - 1e-8) * 100)), signs("++"))
    trace = run_of(signs("+-"), *rounds, sample_weight=[1 - 1e-8, 1e-8])
    assert found(trace) == []
    assert "reported alphas" in check(trace).conventions["update"]


def test_weights_may_be_floored_as_scikit_learn_does():
    """Two rows at the floor share half the weight after round 1. A weight of 0 stays 0."""
    rounds = (alpha(2**-51), signs("++++")), (alpha(1 / 4), signs("++-+"))
    trace = run_of(signs("+---"), *rounds, sample_weight=[1, 1e-20, 1e-30, 0])
    assert found(trace) == []
    assert check(trace).conventions["weights"] == "floored at machine epsilon"
    assert not {"weights", "update"} & set(check(lihang()).conventions)


@pytest.mark.parametrize("value", [nan, inf, -inf, 0, 1e308, -1e308, 5e-324])
def test_a_wild_alpha_fails_its_round(value):
    assert bad_rounds(lihang(alpha=[ALPHAS[0], value, ALPHAS[2]], predictions=LIHANG[1]))[0] == 2


@pytest.mark.parametrize(
    ("alphas", "bad"),
    [
        ([0.42, 0.65], []),
        ([0.42, 0.64], [2]),
        ([0.42, 0.66], [2]),
        ([0.4, 0.6], [1]),  # one decimal says too little
        ([0.42, 0.6496], []),  # each number has its own precision
        ([0.423649, 0.6496], []),
        ([0.4236, 0.65], []),
        ([0.4236, "0.6500"], [2]),
        ([0.85, 1.2], [2]),
        ([0.85, 1.30], []),
        ([0.847, 1.30], []),  # three significant digits
    ],
)
def test_short_alphas_may_be_off_by_half_a_unit(alphas, bad):
    assert bad_rounds(lihang(2, alpha=alphas)) == bad


def test_noise_may_tip_the_rounding_of_a_short_number():
    def trace(true, **written):
        e = 1 / (1 + exp(2 * true))
        run = run_of(signs("+-"), (0.5001, signs("++")), sample_weight=[1 - e, e])
        return run | {"rounds": [run["rounds"][0] | written]}

    assert found(trace(0.5000499)) == []
    assert bad_rounds(trace(0.500045)) == [1]
    assert found(trace(alpha(0.2690499), alpha=alpha(0.2690499), error=0.2691)) == []
    assert bad_rounds(trace(alpha(0.269045), alpha=alpha(0.269045), error=0.2691)) == [1]


@pytest.mark.parametrize("factor", [1e-9, 0.3, 1.0005, 1.01, 2.02, 1e9])
def test_an_unusual_factor_needs_three_rounds(factor):
    alphas = [factor * a for a in ALPHAS]
    assert check(lihang(alpha=alphas)).conventions["alpha"].startswith(f"{factor:g} × ½ ln")
    assert found(lihang(alpha=alphas, predictions=LIHANG[1])) == []
    assert bad_rounds(lihang(2, alpha=alphas)) == [1]
    assert bad_rounds(lihang(alpha=[*alphas[:2], alphas[2] * 1.001])) == [1]
    assert bad_rounds(lihang(alpha=[*alphas[:2], alphas[2] / 1.001])) == [1]
    assert bad_rounds(lihang(alpha=[-a for a in alphas])) == [1]


def test_too_few_rounds_for_a_factor_get_a_hint():
    assert "factor of 0.3 on all" in said(lihang(2, alpha=[0.3 * a for a in ALPHAS]))


def test_a_factor_is_found_through_short_numbers_and_noise():
    assert found(lihang(alpha=[round(a / sum(ALPHAS), 2) for a in ALPHAS])) == []
    noisy = [0.3 * alpha(e + gap) for e, gap in zip(ERRORS, [4e-6, -4e-6, 4e-6], strict=True)]
    assert found(lihang(alpha=noisy)) == []


def test_alphas_too_short_to_show_a_factor_do_not_pass():
    assert bad_rounds(lihang(alpha=[0.01, 0.01, 0.01])) == [1]


def test_a_round_at_chance_does_not_count_for_a_factor():
    trace = lihang(alpha=[0.3 * a for a in ALPHAS])
    first, second, third = trace["rounds"]
    again = first | {"alpha": 0}  # under the new weights the last classifier has e = ½
    assert found(trace | {"rounds": [first, again, second, third]}) == []
    assert bad_rounds(trace | {"rounds": [first, again, second]}) == [1]


def test_printed_errors():
    assert found(lihang(error=[0.3, 0.2143, 0.1818])) == []
    assert found(lihang(error=[0.3, 0.2143, "0.1820"])) == [(3, "carried-rounding")]
    assert bad_rounds(lihang(error=[0.3, nan, 0.1818])) == [2]


@pytest.mark.parametrize(
    ("way", "totals"),
    [  # if one side keeps its weight, the other is brought to the same
        ("both sides", NORMALIZERS),
        ("only the wrong rows", [2 * (1 - e) for e in ERRORS]),
        ("only the right rows", [2 * e for e in ERRORS]),
    ],
)
@pytest.mark.parametrize("n", [1, 10])
def test_normalizers(way, totals, n):
    totals = [n * z for z in totals]
    assert check(lihang(normalizer=totals)).conventions["normalizer"] == f"{way} rescaled"
    assert found(lihang(normalizer=[round(z, 3) for z in totals])) == []
    assert found(lihang(normalizer=[z * (1 + 1e-5) for z in totals])) == []
    assert bad_rounds(lihang(normalizer=[*totals[:2], totals[2] * (1 + 6e-5)])) == [3]
    assert bad_rounds(lihang(normalizer=[*totals[:2], totals[2] * (1 - 6e-5)])) == [3]


def test_normalizers_keep_to_one_convention():
    assert bad_rounds(lihang(normalizer=[NORMALIZERS[0], 2 * ERRORS[1], NORMALIZERS[2]])) == [2]
    assert "total 0.9165" in said(lihang(normalizer=[1, 1, 1]))
    assert "total 0.8207" in said(lihang(normalizer=[NORMALIZERS[0], 1, 1]))


def test_a_normalizer_may_come_from_the_rounded_alpha():
    z = 0.7 * exp(-0.84) + 0.3  # only the right rows rescaled, by 2 × 0.42
    assert found(lihang(1, alpha=[0.42], normalizer=[z])) == []


@pytest.mark.parametrize("factor", [1e-300, 10, 1e308])
def test_weights_count_up_to_a_positive_factor(factor):
    assert found(lihang(weights=[[factor * w for w in row] for row in ROWS])) == []
    assert bad_rounds(lihang(weights=[[-factor * w for w in row] for row in ROWS])) == [1]


@pytest.mark.parametrize(("moved", "bad"), [(0.9e-5, []), (1.1e-5, [2])])
def test_no_more_weight_than_the_tolerance_may_be_misplaced(moved, bad):
    second = [ROWS[1][0] + moved, ROWS[1][1] - moved, *ROWS[1][2:]]
    assert bad_rounds(lihang(weights=[ROWS[0], second, ROWS[2]])) == bad


@pytest.mark.parametrize(("light", "bad"), [(3e-6, []), (8e-6, [1])])
def test_no_single_weight_may_be_far_off(light, bad):
    trace = run_of(signs("+--"), (alpha(1 / 3), signs("+++")), sample_weight=[2, 1, 0])
    trace["rounds"][0]["weights"] = [0.5 + 1e-13, 0.5, light]
    assert bad_rounds(trace) == bad


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([0.1 + 1e-13] * 10, "these are the weights before the update"),
        ([0] * 10, "every weight is 0"),
        ([*ROWS[0][:9], -1 / 14], "row 9 has a negative weight"),
        ([*ROWS[0][:9], nan], "nan"),
        ([*ROWS[0][:9], inf], "nan"),
        ([*ROWS[0][:9], 0], "row 9 has 0 of the weight; it should have 0.07143"),
    ],
)
def test_wrong_weights(weights, message):
    assert bad_rounds(lihang(1, weights=[weights])) == [1]
    assert message in said(lihang(1, weights=[weights]))


def test_printed_weights():
    later, earlier = (0.07143, 0.07143, 0.16667, 0.07143), (0.0715, 0.0715, 0.1666, 0.0715)
    rounded = [by_row(later), [round(w, 4) for w in ROWS[1]], [round(w, 3) for w in ROWS[2]]]
    assert found(lihang(weights=rounded)) == []
    assert found(lihang(1, weights=[by_row(earlier)])) == [(1, "carried-rounding")]
    assert bad_rounds(lihang(weights=[*ROWS[:2], rounded[2]])) == []


def test_short_weights_of_any_size():
    start = [3, 1, 1e-12, 0]
    trace = run_of(signs("+-++"), (alpha(1 / 4), signs("++++")), sample_weight=start)
    trace["rounds"][0]["weights"] = [float(f"{w:.3g}") for w in (2.345, 2.345, 7.817e-13, 0)]
    assert found(trace) == []
    rows = lihang(1, weights=[[float(f"{w * 1e-12:.3g}") for w in ROWS[0]]])
    assert found(rows) == []


# The heart-disease table. "Weight > 176" misses row 3, which the next draw holds four times.
HEART_X = [[205], [180], [210], [167], [156], [125], [168], [172]]
HEART_Y = ["Yes"] * 4 + ["No"] * 4
DRAW = [3, 3, 3, 3, 0, 1, 6, 4]


def heart(second_alpha, rows=DRAW, threshold=161.5, **more):
    def heavier_than(weight):
        return {"feature": 0, "threshold": weight, "left": "No", "right": "Yes"}

    first = {"alpha": log(7) / 2, "stump": heavier_than(176)}
    second = {"alpha": second_alpha, "stump": heavier_than(threshold), "rows": rows, **more}
    return {"X": HEART_X, "y": HEART_Y, "rounds": [first, second]}


def test_the_heart_disease_procedure():
    """On the draw, "weight > 161.5" misses row 6 alone. The table's labels differ in 4 places."""
    assert found(heart(alpha(1 / 8), error=1 / 8), criterion="error") == []
    assert bad_rounds(heart(alpha(2 / 8))) == [2]  # its error on the whole table
    assert found(heart(alpha(3 / 8))) == [(2, "resample-labels")]


def test_weights_may_follow_the_draw_or_the_table():
    assert found(heart(alpha(1 / 8), weights=[1, 1, 1, 1, 1, 1, 7, 1])) == []
    assert found(heart(alpha(1 / 8), weights=[1, 1, 0, 4, 1, 0, 7, 0])) == []
    assert bad_rounds(heart(alpha(1 / 8), weights=[1, 1, 1, 1, 1, 1, 1, 7])) == [2]


def test_a_classifier_that_is_perfect_only_on_its_draw():
    trace = heart(inf, rows=[3, 3, 3, 3, 0, 1, 5, 4])
    alone = ["Yes"] * 4 + ["No", "No", "Yes", "Yes"]
    assert found(trace | {"predictions": alone}) == []
    assert "round 2 is perfect only on its draw" in said(trace)
    assert "perfect only" not in said(heart(alpha(1 / 8)))
    assert bad_rounds(trace | {"predictions": ["No"] * 8}) == [None]


def test_drawing_a_row_that_the_last_draw_lost_is_a_note():
    trace = heart(alpha(1 / 8))
    trace["rounds"].append(trace["rounds"][1] | {"rows": [6, 7, 3, 3], "alpha": 0})
    assert found(trace) == []
    assert "Round 3 draws rows that had no weight" in said(trace)


def test_the_report_follows_the_reading_that_gets_past_the_alpha():
    trace = lihang(1, alpha=[2 * ALPHAS[0]], error=[0.35123456789])
    assert "the error is given as 0.3512; its classifier's weighted error is 0.3 " in said(trace)


def test_the_message_is_on_the_implementations_scale():
    assert "which gives 1.299 " in said(lihang(2, alpha=[2 * ALPHAS[0], 1.23456789012]))
    assert "gives 0.4236 (or 0.8473 without the ½)" in said(lihang(alpha=[5, 4, 3]))


def test_a_normalizer_may_come_from_the_rounded_ln():
    assert found(lihang(1, alpha=[0.85], normalizer=[0.7 * exp(-0.85) + 0.3])) == []


@pytest.mark.parametrize(("factor", "bad"), [(1.009, []), (1.012, [1]), (0.988, [1])])
def test_each_of_many_weights_must_be_within_a_hundredth(factor, bad):
    weights = ROWS[0] * 100
    trace = lihang(1, weights=[[weights[0] * factor, *weights[1:]]])
    assert bad_rounds(trace | {"X": LIHANG[0] * 100, "y": LIHANG[1] * 100}, tolerance=1e-5) == bad


@pytest.mark.parametrize(("gap", "bad"), [(0.8e-5, []), (1.1e-5, [1])])
def test_a_factor_allows_each_round_the_tolerance_and_no_more(gap, bad):
    noisy = [0.3 * alpha(e + d) for e, d in zip(ERRORS, [gap, -gap, 0], strict=True)]
    assert bad_rounds(lihang(alpha=noisy)) == bad


@pytest.mark.parametrize(("drawn", "bad"), [(396, [None]), (397, []), (603, []), (604, [None])])
def test_the_bound_on_the_draws(drawn, bad):
    """Rows 0 and 1 hold half the weight. Hoeffding: √(1000 ln(2·10⁹) / 2) = 103.5."""
    y, rows = [-1, -1, *[1] * 98], [0] * drawn + [2] * (1000 - drawn)
    trace = run_of(y, (alpha(0.02), [1] * 100), (alpha(drawn / 1000), [1] * 100))
    trace["rounds"][1]["rows"] = rows
    assert bad_rounds(trace) == bad


def test_the_heart_disease_tutorials_code():
    """Its alphas are 0.973, 0.549 and 0. The first draw's labels happen to be the table's."""
    trace = heart(log(3) / 2, rows=[3, 3, 3, 3, 7, 6, 5, 4])
    assert found(trace) == []
    lighter = {"feature": 0, "threshold": 167.5, "left": "Yes", "right": "No"}
    third = {"stump": lighter, "rows": [6, 6, 3, 3, 7, 7, 3, 3], "alpha": 0}  # perfect on the draw
    [finding] = check(trace | {"rounds": [*trace["rounds"], third]}).findings
    assert (finding.round, finding.cause) == (3, "resample-labels")
    assert "perfect-lost" not in finding.causes


def test_a_wrong_weight_on_a_draw_is_named_by_its_place():
    wrong = heart(alpha(1 / 8), weights=[1, 1, 1, 1, 1, 1, 1, 1 + 1e-12])
    assert "row 6 has 0.125 of the weight; it should have 0.5" in said(wrong)
