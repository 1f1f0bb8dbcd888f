"""Rules 5 and 6. The errors of the stumps are counted by hand, or by the zoo's own search."""

from functools import cache
from math import log

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from adaboost_reference.oracle import check
from adaboost_reference.oracle.report.learner import BestBy
from adaboost_reference.oracle.rules import choices
from oracle.trace_samples import alpha, bad_rounds, found, lihang, run_of, said, signs
from oracle.trace_zoo import LIHANG, XOR, Boost, data, tree, two_sided

CRITERIA = ["error", "gini", "entropy"]
NAMES = {"error": "least error", "gini": "Gini", "entropy": "entropy"}


def idling(rounds, after=1, **fields):
    """李航's first rounds, and then the last of them again, which has e = ½."""
    trace = lihang(after, **fields)
    trace["rounds"] += [trace["rounds"][-1] | {"alpha": 0}] * rounds
    return trace


@pytest.mark.parametrize("after", [1, 2])
def test_a_stall_takes_three_rounds_and_fails_at_the_first(after):
    assert found(idling(2, after)) == []
    assert found(idling(3, after)) == found(idling(6, after)) == [(after + 1, "stall")]


def test_a_stall_names_the_stump_that_was_missed():
    assert "(x[0] <= 8.5 → 1, else -1) has e = 0.2143" in said(idling(3))


@pytest.mark.parametrize(("off", "bad"), [(0.9e-5, [1]), (-0.9e-5, [1]), (1.1e-5, [])])
def test_a_round_near_chance_is_idle(off, bad):
    rounds = [(a, signs("++")) for a in (alpha(0.5 + off), 0, 0)]
    assert bad_rounds(run_of(signs("+-"), *rounds, sample_weight=[0.5 - off, 0.5 + off])) == bad


@pytest.mark.parametrize(("e", "stalls"), [(0.489, True), (0.491, False)])
def test_only_a_stump_that_clearly_beats_chance_is_owed(e, stalls):
    table = {"X": [[0], [0], [1], [1]], "sample_weight": [1 - e, e, e, 1 - e]}
    idle = run_of(signs("+-+-"), *[(0, signs("++++"))] * 3) | table
    assert found(idle) == [(1, "stall")] * stalls
    assert found(idle | {"rounds": [], "n_rounds": 1}) == [(1, "early-stop")] * stalls


def test_xor_may_be_refused_or_idled_on():
    table = {"X": XOR[0], "y": XOR[1], "n_rounds": 3}
    assert found(table | {"rounds": []}) == []
    assert found(table | {"rounds": [{"alpha": 0, "predictions": [1] * 4}] * 3}) == []


def test_chance_depends_on_the_classes():
    idle = run_of("abc", *[(0, "aaa")] * 3)
    assert found(idle) == [(1, "stall")]
    assert "e = 0.6667" in said(idle)


def test_m1_may_stop_where_the_purest_stump_fails_one_half():
    stops = 0
    for seed in range(30):
        trace, _ = Boost(tree("gini"), variant="m1", shows=())(*data(seed, 20, "abc"), 12)
        assert found(trace) == []
        stops += len(trace["rounds"]) < 12
    assert stops > 20


@pytest.mark.parametrize(
    ("learner", "clue"),
    [
        (tree(weighted_leaves=False), "every side takes its unweighted majority"),
        (two_sided(directions=[(0, 1)]), "all stumps point in one direction"),
        (two_sided(features=slice(1)), "no stump uses column"),
    ],
)
def test_a_blind_learner_stalls(learner, clue):
    texts = [said(Boost(learner, shows=())(*data(seed, 16, levels=3), 40)[0]) for seed in range(6)]
    assert any("cause stall" in text and clue in text for text in texts)


def test_a_clue_is_given_only_when_it_holds():
    assert "cause stall" in said(idling(3, after=2))
    assert "no stump uses" not in said(idling(3, after=2))
    assert "one direction" not in said(idling(3))
    assert "clue" not in said(run_of(signs("+-"), *[(0, signs("++"))] * 3))
    assert "the best stump under the first weights" in said(idling(3))


def test_a_right_learner_on_a_coarse_grid_gets_no_clue():
    def at_the_median(columns, y, w, k):
        cuts = [x <= np.median(x) for x in columns]
        stumps = [np.where(cut, *sides) for cut in cuts for sides in ((0, 1), (1, 0))]
        return min(stumps, key=lambda answers: w @ (answers[: len(y)] != y))

    for seed in range(3, 12):
        [stall] = check(Boost(at_the_median, shows=())(*data(seed, 20), 60)[0]).findings
        assert stall.causes == {"stall": ""}


def test_a_clue_takes_three_rounds():
    """At a rate of ½, a repeated stump gets half of its last alpha."""
    rounds = [(alpha(3 / 10) / 2**m, signs("+++-------")) for m in (1, 2, 3)]
    assert "clue" not in said(run_of(LIHANG[1], *rounds[:2], n_rounds=4, learning_rate=0.5))
    assert "clue" in said(run_of(LIHANG[1], *rounds, n_rounds=4, learning_rate=0.5))


@pytest.mark.parametrize(("gap", "equal"), [(0.9e-9, True), (1.1e-9, False)])
def test_errors_are_equal_to_nine_places(gap, equal):
    """The first stump misses x = 2 and has e = 1/4. Its update leaves x = 0 with 1/4 − gap."""
    first = 1.5 * (1 / 4 - gap)
    weights = [first, 3 / 4 - first, 1 / 4]
    trace = run_of(signs("+-+"), (alpha(1 / 4), signs("+--")), n_rounds=2, sample_weight=weights)
    assert ("two errors in a row" in said(trace)) == equal


@pytest.mark.parametrize(("cells", "judged"), [(60, None), (59, 2)])
def test_the_survey_is_cut_short_by_the_size_of_the_table(cells, judged, monkeypatch):
    """A round of 李航's run has 10 rows × 1 column × 2 classes."""
    monkeypatch.setattr(choices, "SURVEYED_CELLS", cells)
    assert check(lihang()).convention(BestBy).first_rounds == judged


@pytest.mark.parametrize(("off", "shown"), [(0.45e-4, False), (1.1e-4, True)])
def test_a_round_next_to_chance_shows_neither_scale_nor_sign(off, shown):
    weights = [0.5 - off, 0.5 + off]
    report = check(run_of(signs("+-"), (alpha(0.5 + off), signs("++")), sample_weight=weights))
    assert ("alpha" in report.conventions) == shown
    assert ("negative alpha" in report.notes[0]) == shown


def test_a_stop_at_equal_errors_is_seen_with_stumps_that_are_never_constant():
    trace, _ = Boost(two_sided(), shows=("error",))([[x] for x in range(8)], signs("++++-+++"), 20)
    errors = [entry["error"] for entry in trace["rounds"]]
    m = next(m for m in range(1, 20) if abs(errors[m] - errors[m - 1]) < 1e-12)
    stopped = {key: trace[key] for key in ("X", "y", "n_rounds")}
    for kept in (m, m + 1):
        assert "two errors in a row" in said(stopped | {"rounds": trace["rounds"][:kept]})


def test_a_run_that_keeps_no_round_or_one_is_told_where_to_look():
    assert "how e is summed" in said(lihang(0, n_rounds=3))
    assert "the new weights total 1" in said(lihang(1, n_rounds=3))


@cache
def until_the_weights_give_out():
    X, y = np.array(LIHANG[0]), np.array(LIHANG[1])
    w, rounds = np.full(10, 0.1), []
    while len(rounds) < 3 or any(abs(entry["alpha"]) > 1e-6 for entry in rounds[-3:]):
        g = DecisionTreeClassifier(max_depth=1).fit(X, y, w).predict(X)
        rounds.append({"alpha": alpha(w[g != y].sum() / w.sum()), "predictions": g})
        w = w * np.exp(2 * rounds[-1]["alpha"] * (g != y))
    return {"X": X, "y": y, "rounds": rounds}


def test_weights_that_underflow_are_named_in_place_of_the_stall():
    [finding] = check(until_the_weights_give_out()).findings
    assert (finding.cause, finding.step) == ("weights-overflow", "update")


@pytest.mark.parametrize(("stalled", "causes"), [(90, []), (110, ["weights-overflow"])])
def test_another_learner_may_stall_there_too_but_not_for_good(stalled, causes):
    trace = until_the_weights_give_out()
    longer = trace | {"rounds": trace["rounds"] + trace["rounds"][-1:] * stalled}
    assert [finding.cause for finding in check(longer, learner="other").findings] == causes


def test_an_early_stop_fails_at_the_first_missing_round():
    assert found(lihang(2, n_rounds=3)) == [(3, "early-stop")]
    assert found(lihang(1, n_rounds=3)) == [(2, "early-stop")]
    assert "clue" not in said(lihang(2, n_rounds=3))
    assert "has e = 0.1818" in said(lihang(2, n_rounds=3))
    assert found(lihang(2)) == found(lihang(2, n_rounds=2)) == []


def test_stopping_is_right_once_no_training_error_is_left():
    assert found(lihang(n_rounds=50)) == found(lihang(n_rounds=50, predictions=LIHANG[1])) == []


def test_an_error_on_a_row_without_weight_is_no_reason_to_go_on():
    more = {"X": [*LIHANG[0], [0]], "y": [*LIHANG[1], -1], "sample_weight": [1] * 10 + [0]}
    assert found(lihang(n_rounds=50) | more) == []


def test_a_stump_is_not_owed_for_rows_without_weight():
    trace = run_of(signs("+-+"), n_rounds=1, sample_weight=[1, 1, 0]) | {"X": [[0], [0], [1]]}
    assert found(trace) == []


def test_the_predictions_settle_whether_tied_rows_are_errors():
    """Both rounds have e = 1/4, so rows 0 and 1 are tied."""
    rounds = (alpha(1 / 4), signs("-++-")), (alpha(1 / 4), signs("+-+-"))
    trace = run_of(signs("+++-"), *rounds, sample_weight=[4, 6, 3, 3], n_rounds=5)
    trace["X"] = [[0, 1], [1, 0], [1, 1], [0, 0]]
    assert found(trace) == found(trace | {"predictions": signs("+++-")}) == []
    assert found(trace | {"predictions": signs("-++-")}) == [(3, "early-stop")]
    assert "two errors in a row are equal" in said(trace | {"predictions": signs("-++-")})


def test_a_dropped_perfect_stump():
    assert "that stump is perfect" in said(run_of(signs("++-"), n_rounds=1))


def test_a_wrong_round_is_not_also_an_early_stop():
    assert bad_rounds(lihang(2, alpha=[alpha(0.3), 0.123456789], n_rounds=3)) == [2]


def test_more_rounds_than_were_asked_for():
    assert found(lihang(n_rounds=2)) == [(3, "extra-rounds")]
    assert found(lihang(n_rounds=1, learner="other")) == [(2, "extra-rounds")]


def test_another_learner_only_earns_notes():
    for trace in (idling(3), lihang(2, n_rounds=3)):
        assert check(trace).passes_with in (["--learner", "other"], ["--stops-early"])
        assert found(trace | {"learner": "other"}) == []
        assert 'only a note, since the learner is declared "other"' in said(
            trace | {"learner": "other"}
        )


def test_a_learner_is_seen_to_be_no_stump():
    band = signs("+++---++++")
    trace = run_of(LIHANG[1], (alpha(1 / 10), band), n_rounds=5)
    assert found(trace) == []
    assert "round 1 is no stump on X" in said(trace)
    assert found(trace, criterion="error") == [(1, "not-best-stump")]
    assert found(run_of("aabc", (alpha(1 / 4) + log(2) / 2, "abbc"), n_rounds=5)) == []


def test_any_split_of_categories_is_a_stump():
    trace = run_of(signs("++--+"), (alpha(1 / 5), signs("+---+")), n_rounds=2)
    assert found(trace | {"X": [[c] for c in "abcda"]}) == [(2, "early-stop")]
    assert "x[0] == 'c'" in said(trace | {"X": [[c] for c in "abcda"]})
    assert found(trace | {"X": [[c] for c in "aacda"]}) == []


@pytest.mark.parametrize("used", CRITERIA)
@pytest.mark.parametrize("classes", [(-1, 1), "abc"])
def test_a_declared_criterion(used, classes):
    refused = set()
    for seed in range(4):
        weights = [(seed + i) % 3 for i in range(40)]
        X, y = data(seed, classes=classes, text=seed == 3, noise=0.5)
        trace, _ = Boost(tree(used), shows=())(X, y, 12, weights)
        assert found(trace, criterion=used) == []
        assert NAMES[used] in check(trace).conventions["stumps"]
        refused |= {other for other in CRITERIA if found(trace, criterion=other)}
    assert refused == set(CRITERIA) - {used}


def test_a_stump_that_is_not_the_best_is_a_note_unless_declared():
    trace = run_of(LIHANG[1], (alpha(4 / 10), signs("++--------")))
    assert found(trace) == []
    assert "By round 1 the stumps are not the best" in said(trace)
    assert found(trace, criterion="error") == [(1, "not-best-stump")]
    assert "(x[0] <= 2.5 → 1, else -1) is" in said(trace, criterion="error")


def test_the_constant_classifier_may_be_allowed_or_not():
    y = signs("++-++")
    constant, split = (alpha(1 / 5), signs("+++++")), (alpha(2 / 5), signs("++++-"))
    assert found(run_of(y, constant), criterion="error") == []
    assert found(run_of(y, split), criterion="error") == []
    assert bad_rounds(run_of(LIHANG[1], (alpha(4 / 10), [1] * 10)), criterion="error") == [1]


def test_the_purest_cut_needs_the_best_labels():
    trace = run_of("aaabbc", (alpha(2 / 6) + log(2) / 2, "aaaccc"))
    assert bad_rounds(trace, criterion="gini") == [1]
    assert found(run_of("aaabbc", (alpha(1 / 6) + log(2) / 2, "aaabbb")), criterion="gini") == []


@pytest.mark.parametrize(("worse", "bad"), [(0.9e-5, []), (1.1e-5, [1])])
def test_the_best_stump_is_best_within_the_tolerance(worse, bad):
    weights = [0.3, 0.2 + worse, 0.2, 0.3 - worse]
    trace = run_of(signs("+-+-"), (alpha(0.2 + worse), signs("+++-")), sample_weight=weights)
    assert bad_rounds(trace, criterion="error") == bad


def test_an_unknown_criterion_is_refused():
    with pytest.raises(ValueError, match="criterion must be one of error, gini, entropy"):
        check(lihang(), criterion="purity")


def test_m1_must_go_on_where_every_criterion_finds_a_stump():
    assert found(run_of("aaabbc", n_rounds=1, variant="m1")) == [(1, "early-stop")]


def test_with_many_classes_a_stump_cannot_be_flipped():
    """The best stump has e = 1/6. This one, on the same cut, has e = 5/6."""
    trace = run_of("aaabbc", (alpha(5 / 6) + log(2) / 2, "bbbccc"))
    assert bad_rounds(trace, criterion="error") == [1]


def test_a_tied_row_of_the_first_class_may_be_an_error_too():
    rounds = (alpha(1 / 4), signs("+--+")), (alpha(1 / 4), signs("-+-+"))
    trace = run_of(signs("---+"), *rounds, sample_weight=[4, 6, 3, 3], n_rounds=5)
    trace["X"] = [[0, 1], [1, 0], [1, 1], [0, 0]]
    assert found(trace | {"predictions": signs("+--+")}) == [(3, "early-stop")]


def test_the_report_says_on_how_many_rounds_the_stumps_were_surveyed():
    assert "judged on" not in said(lihang())
    assert "(judged on 50 rounds)" in said(Boost(shows=())(*LIHANG, 51)[0])


def test_nothing_to_check_is_no_pass():
    for trace in (lihang(0), lihang(0, n_rounds=3, learner="other")):
        with pytest.raises(ValueError, match="nothing to check"):
            check(trace)


def test_no_criterion_is_claimed_without_rounds():
    assert check({"X": XOR[0], "y": XOR[1], "n_rounds": 3, "rounds": []}).conventions == {}


@pytest.mark.parametrize(("lead", "bad"), [(1e-3, []), (1e-2, [1])])
def test_a_constant_is_as_good_as_a_cut_that_gains_less_than_the_tolerance(lead, bad):
    """Against ½ without a cut, the cut's Gini is ½ − 2·lead²."""
    weights = [0.5 + lead, 0.5 - lead, 0.5 - lead, 0.5 + lead]
    trace = run_of(signs("+-+-"), (0.0, signs("++++")), sample_weight=weights)
    assert bad_rounds(trace | {"X": [[0], [0], [1], [1]]}, criterion="gini") == bad
