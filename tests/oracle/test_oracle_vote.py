"""Rules 3 and 4. The expected votes are sums worked by hand, or 李航's f3."""

from math import inf, log, nan

import pytest

from adaboost_reference.oracle import check
from oracle.trace_samples import (
    ALPHAS,
    SCORES,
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
from oracle.trace_zoo import LIHANG, Boost, data, tree

Y = signs("++--")
WEAK = (alpha(1 / 4), signs("+++-"))


@pytest.mark.parametrize("value", [1e-9, 1, 100, 1e308, inf])
def test_a_perfect_classifier_may_get_any_positive_alpha(value):
    assert found(run_of(Y, (value, Y), predictions=Y, n_rounds=5)) == []
    assert found(run_of(Y, (-value, signs("--++")), predictions=Y)) == []
    assert bad_rounds(run_of(Y, (-value, Y))) == [1]
    assert bad_rounds(run_of(Y, (value, signs("--++")))) == [1]


@pytest.mark.parametrize("value", [0, nan])
def test_a_perfect_classifier_without_a_vote_is_lost(value):
    assert found(run_of(Y, (value, Y))) == [(1, "perfect-lost")]
    assert ("no `predictions` to show" in said(run_of(Y, (value, Y)))) == (value == 0)


def test_a_lone_perfect_classifier_may_leave_its_alpha_unused():
    table = {"X_eval": [[0], [1], [2], [3], [4]], "n_rounds": 5}
    lone = run_of(Y, (0, [*Y, -1]), **table)
    assert found(lone | {"predictions": [*Y, -1], "scores": [0] * 5}) == []
    assert found(lone | {"predictions": [*Y, 1]}) == [(None, "wrong-vote")]
    assert found(lone | {"predictions": [1] * 5}) == [(None, "perfect-lost")]
    assert bad_rounds(run_of(Y, WEAK, (0, Y), predictions=Y))[0] == 2


def test_a_plain_majority_is_not_named_for_its_ties_alone():
    """f2 follows the second stump. The two disagree on x = 3 to 8, where a majority is tied."""
    assert found(lihang(2, predictions=signs("+++-+-+-+-"))) == [(None, "wrong-vote")]
    assert "vote-unweighted" in said(lihang(2, predictions=signs("+++-------")))


def test_a_miscount_that_spoils_predictions_and_scores_is_one_finding():
    reversed_scores = [-score for score in by_row(SCORES)]
    trace = lihang(predictions=[-label for label in LIHANG[1]], scores=reversed_scores)
    assert found(trace) == [(None, "wrong-vote")]
    assert "sign reversed" in said(trace)
    assert found(trace | {"scores": [1] * 10}) == [(None, "wrong-vote"), (None, "wrong-scores")]
    assert "bare sign" in said(lihang(scores=LIHANG[1]))


def test_always_wrong_is_not_perfect_with_many_classes():
    assert bad_rounds(run_of("abc", (-1, "bca"))) == [1]


def test_rows_without_weight_do_not_count_against_a_perfect_classifier():
    answers = signs("+++-")
    assert found(run_of(Y, (1, answers), sample_weight=[1, 1, 0, 1], predictions=answers)) == []
    assert found(run_of(Y, (1, answers), sample_weight=[1, 1, 0, 1])) == []
    assert bad_rounds(run_of(Y, (inf, answers), sample_weight=[1, 1, 1e-30, 1])) == [1]


def test_a_late_perfect_classifier_must_not_be_outvoted():
    assert found(run_of(Y, WEAK, (0.6, Y), predictions=Y)) == []  # ½ ln 3 is 0.549
    assert found(run_of(Y, WEAK, (0.5, Y))) == [(None, "perfect-outvoted")]
    outvoted = run_of(Y, WEAK, (0.5, Y), predictions=WEAK[1])
    assert found(outvoted) == [(None, "perfect-outvoted")]
    assert "round 2 makes no error, but the ensemble gets 1 of 4 rows wrong" in said(outvoted)
    assert "its alpha is 0.5," in said(outvoted)
    assert found(run_of(Y, WEAK, (0.5, Y), predictions=Y))[0][1].startswith("vote")


def test_rounds_after_a_perfect_one_count_only_in_the_vote():
    trace = run_of(Y, (inf, Y), (nan, [nan] * 4), (0, [nan] * 4), (7, signs("++++")), predictions=Y)
    assert found(trace) == []
    assert "later rounds count only in the vote" in said(trace)
    assert "later rounds" not in said(run_of(Y, (1, Y)))
    assert found(trace | {"predictions": signs("----")}) == [(None, "perfect-lost")]
    assert found(run_of(Y, (1, Y), (2, [nan] * 4))) == [(2, "no-label")]
    assert found(run_of(Y, (1, Y), predictions=signs("----"))) == [(None, "wrong-vote")]


def test_infinite_alphas_that_disagree_are_a_tie():
    rounds = (inf, [*Y, 1]), (inf, [*Y, -1]), (5, [*Y, 1])
    trace = run_of(Y, *rounds, X_eval=[[0], [1], [2], [3], [1.5]])
    assert found(trace | {"predictions": [*Y, nan]}) == []


@pytest.mark.parametrize("row", [0, 9, 10])
def test_one_wrong_prediction_fails(row):
    answers = [*LIHANG[1], -1]
    answers[row] *= -1
    trace = lihang(X_eval=[*LIHANG[0], [12]], predictions=answers)
    assert bad_rounds(trace) == [None]
    where = "the new row 10 of X_eval" if row == 10 else f"row {row}"
    assert f"for {where} is {answers[row]}; the weighted vote is {-answers[row]} (1 of 11" in said(
        trace
    )


@pytest.mark.parametrize("scale", [1e-6, 1, 2])
@pytest.mark.parametrize(("margin", "bad"), [(0.45e-4, []), (1.1e-4, [None])])
def test_any_answer_passes_on_a_tied_vote(scale, margin, bad):
    """The two classifiers disagree on the new row, and their alphas differ by `margin`."""
    trace = run_of(Y, WEAK, (WEAK[0] + margin, Y), X_eval=[[0], [1], [2], [3], [4]])
    trace["rounds"][0]["predictions"] = [*Y[:2], 1, -1, 1]
    trace["rounds"][1]["predictions"] = [*Y, -1]
    rate = {"learning_rate": scale} if scale < 1 else {}
    for entry in trace["rounds"]:
        entry["alpha"] *= scale
    for answer in (1, 0):
        assert bad_rounds(trace | rate | {"predictions": [*Y, answer]}) == bad
    assert found(trace | rate | {"predictions": [*Y, -1]}) == []


def test_a_tie_is_as_wide_as_the_alphas_are_short():
    """e is 1/4, then 0.25255: the alphas are 0.5493 and 0.5425, and row 0's vote is −0.0068."""
    start = [1 / 4, 0.25255 * 1.5, 3 / 4 - 0.25255 * 1.5, 0]
    y, answers = signs("+++-"), (signs("-++-"), signs("+-+-"))
    for alphas, bad in [((0.55, 0.54), []), ((0.549, 0.543), [None])]:
        trace = run_of(y, *zip(alphas, answers, strict=True), sample_weight=start, predictions=y)
        assert bad_rounds(trace) == bad


def test_an_answer_that_is_no_label_is_a_note_on_a_tie_only():
    idle = run_of(signs("+-"), (0, signs("++")), predictions=[0, 1])
    assert found(idle) == []
    assert "A tied vote is answered with 0" in said(idle)
    assert bad_rounds(lihang(predictions=[0, *LIHANG[1][1:]])) == [None]


def test_new_rows_that_no_classifier_covers_are_not_judged():
    trace = run_of(Y, WEAK, X_eval=[[0], [1], [2], [3], [4]], predictions=[*WEAK[1], 0])
    assert found(trace) == []
    assert "perhaps a tie" in said(trace)
    assert "the vote on new rows" in check(trace).notes[-1]


def test_a_tie_between_two_classes_does_not_admit_a_third():
    a = alpha(1 / 3) + log(2) / 2
    trace = run_of("abc", (a, "abb"), (a, "abc"), X_eval=[[0], [1], [2], [3]])
    trace["rounds"][0]["predictions"].append("a")
    trace["rounds"][1]["predictions"].append("b")
    verdicts = [check(trace | {"predictions": [*"abc", new]}).verdict for new in "abc"]
    assert verdicts == ["pass", "pass", "fail"]


@pytest.mark.parametrize(
    ("cause", "evidence", "voice"),
    [
        ("vote-unweighted", "plain majority", lambda m, a: 1),
        ("vote-incomplete", "last classifier alone", lambda m, a: m == 4),
        ("vote-incomplete", "first classifier alone", lambda m, a: m == 0),
        ("vote-incomplete", "leaving out the last", lambda m, a: a * (m < 4)),
        ("vote-incomplete", "leaving out the first", lambda m, a: a * (m > 0)),
    ],
)
def test_a_wrong_vote_is_named(cause, evidence, voice):
    texts = []
    for seed in range(8):
        trace, _ = Boost(tree(depth=2), shows=())(*data(seed), 5)
        votes = [
            [voice(m, r["alpha"]) * g for g in r["predictions"]]
            for m, r in enumerate(trace["rounds"])
        ]
        answers = [1 if sum(row) > 0 else -1 for row in zip(*votes, strict=True)]
        if answers != trace["predictions"]:
            assert cause in check(trace | {"predictions": answers}).findings[0].causes
            texts.append(said(trace | {"predictions": answers}))
    assert any(evidence in text for text in texts)


def test_labels_summed_as_if_they_were_signs():
    trace, _ = Boost(shows=())(*data(0, classes=(0, 1)), 5)
    votes = zip(*(r["predictions"] for r in trace["rounds"]), strict=True)
    answers = [max(row) for row in votes]
    assert found(trace | {"predictions": answers}) == [(None, "vote-labels-not-signs")]


def test_a_weak_answer_that_is_no_label_fails_its_round():
    trace = lihang(predictions=LIHANG[1])
    trace["rounds"][1] = {"alpha": ALPHAS[1], "predictions": [1] * 8 + [8.0, -1]}
    assert found(trace) == [(2, "no-label")]
    assert "answers 8.0 for row 8; the labels are -1, 1" in said(trace)
    assert found(lihang(1, stump=[stump(2.5, 2)])) == [(1, "no-label")]


def test_a_stump_and_its_predictions_must_agree_off_the_threshold():
    def both(threshold):
        entry = {"alpha": ALPHAS[0], "predictions": signs("+++-------")}
        return lihang() | {"rounds": [entry | {"stump": stump(threshold, 1)}]}

    assert "threshold" not in check(both(2)).conventions
    assert check(both(3)).conventions["threshold"] == "a row on the threshold goes right"
    assert found(both(3)) == []
    assert found(both(3.5)) == found(both(1.5)) == [(1, "stump-mismatch")]
    assert "disagree on row 3" in said(both(3.5))


@pytest.mark.parametrize("factor", [1e-12, 1, 1e12])
def test_scores_count_up_to_a_positive_factor(factor):
    scores = [factor * s for s in by_row(SCORES)]
    assert found(lihang(scores=scores)) == []
    assert found(lihang(scores=[[factor - s, factor + s] for s in scores])) == []
    assert found(lihang(scores=[-s for s in scores])) == [(None, "wrong-scores")]
    assert found(lihang(scores=[*scores[:9], scores[9] * 1.0002])) == []
    assert found(lihang(scores=[*scores[:9], scores[9] * 1.002])) == [(None, "wrong-scores")]
    wrong = said(lihang(scores=[*scores[:9], 0]))
    assert f"row 9 is 0; on that scale the vote gives {scores[9]:.4g}" in wrong


@pytest.mark.parametrize("scores", [[0] * 10, LIHANG[1], [nan] * 10, [inf] * 10])
def test_scores_that_are_none(scores):
    assert found(lihang(scores=scores)) == [(None, "wrong-scores")]


def test_short_scores():
    for factor in range(1, 60):
        scores = [s * factor / 7 for s in by_row(SCORES)]
        assert found(lihang(scores=[round(s, 2) for s in scores])) == []
        assert (
            found(lihang(scores=[[float(f"{s + 2:.3g}"), 2 + 0 * s][::-1] for s in scores])) == []
        )
    assert bad_rounds(lihang(scores=by_row((0.32, -0.53, 0.98, -0.34)))) == [None]


def test_scores_where_an_alpha_is_infinite_or_all_are_tied():
    assert found(run_of(Y, (inf, Y), scores=[inf, 3, -inf, -1])) == []
    assert found(run_of(Y, (inf, Y), scores=[inf, inf, inf, -inf])) == [(None, "wrong-scores")]
    assert found(run_of(Y, (inf, Y), scores=[inf, inf, nan, -inf])) == [(None, "wrong-scores")]
    assert found(run_of(Y, (0, signs("++++")), scores=[1e-17] * 4)) == []
    assert found(run_of(Y, (0, signs("++++")), scores=[nan] * 4)) == [(None, "wrong-scores")]


def test_a_wrong_alpha_does_not_hide_a_wrong_vote():
    assert bad_rounds(lihang(alpha=[*ALPHAS[:2], 0.9], predictions=[1] * 10)) == [3, None]


def test_a_classifier_decides_alone_though_it_misses_rows_without_weight():
    trace = run_of(Y, (1, signs("+++-")), sample_weight=[1, 1, 0, 1], n_rounds=2)
    assert check(trace).conventions["perfect classifier"] == "gets alpha 1"


def test_short_alphas_before_a_perfect_one_widen_the_tie():
    rounds = (0.55, signs("+++-")), (0.80, signs("-+--")), (0.2, Y)  # e = 1/4, then 1/6
    assert "its alpha is 0.2," in said(run_of(Y, *rounds, predictions=signs("-+--")))
    rounds = *rounds[:2], (0.24, Y)  # row 0 gets 0.79 against 0.80
    assert found(run_of(Y, *rounds, predictions=Y)) == []


def test_a_tie_is_as_wide_as_float32_sums_are_off():
    def trace(margin):
        a = 1e4 * alpha(1 / 4)  # a learning rate that large makes the sum large
        rounds = (a, [*WEAK[1], 1]), (a + margin, [*Y, -1])
        new = {"X_eval": [[0], [1], [2], [3], [4]], "predictions": [*Y, 1]}
        return run_of(Y, *rounds, learning_rate=1e4, **new)

    assert found(trace(0.9 * 2**-23 * 5493)) == []
    assert bad_rounds(trace(1.1 * 2**-23 * 5493)) == [None]


def test_new_rows_are_named_as_such():
    trace = lihang(X_eval=[*LIHANG[0], [12], [13]], predictions=[*LIHANG[1], -1, 1])
    assert "the new row 11 of X_eval" in said(trace)


@pytest.mark.parametrize(("off", "bad"), [(1.0002, []), (1.002, [None])])
def test_the_allowance_on_scores_is_relative(off, bad):
    scores = by_row((*SCORES[:3], SCORES[3] * off))
    assert bad_rounds(lihang(alpha=[1000 * a for a in ALPHAS], scores=scores)) == bad
