"""A run that visibly does not boost fails, and a right one with a poor learner does not.

The hand-made runs are on 李航's rows, repeated. BAND errs only on x = 9, so its error is 1/10.
After its update that x holds half of the weight, and the stump x <= 8.5 has e = 3/18.
"""

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

from adaboost_reference.oracle import check, from_sklearn
from adaboost_reference.oracle.declarations import Declarations
from adaboost_reference.oracle.rules.facts import OtherRuns
from adaboost_reference.oracle.rules.judge import judge_run
from adaboost_reference.oracle.rules.trees import is_greedy_tree
from adaboost_reference.oracle.trace.format import parse
from adaboost_reference.oracle.trace.run import read_run
from oracle.trace_samples import alpha, found, lihang, run_of, said, signs
from oracle.trace_zoo import LIHANG

BAND = signs("+++---++++")
FIRST_STUMP = signs("+++-------")
TWO_COLUMNS = [[x, 0] for x in range(10)]
NO_BOOSTING = [(2, "no-boosting")]


def repeated(answers, rounds=1, n_rows=100, rate=1.0, **fields):
    """One classifier in every round, with the right alphas: each leaves 1 − rate of the last."""
    X, y, answers = ((column * 11)[:n_rows] for column in (TWO_COLUMNS, LIHANG[1], answers))
    first = alpha(np.mean(np.not_equal(answers, y)))
    entries = [(rate * first * (1 - rate) ** m, answers) for m in range(rounds)]
    return run_of(y, *entries, learning_rate=rate, **fields) | {"X": X}


def causes(trace, **options):
    return [list(finding.causes) for finding in check(trace, **options).findings]


class Unweighted(DecisionTreeClassifier):
    def fit(self, X, y, sample_weight=None):
        return super().fit(X, y)


@pytest.mark.parametrize("rate", [1, 0.5, 0.1])
@pytest.mark.parametrize("depth", [1, 2])
def test_scikit_learn_without_the_weights_fails_and_is_offered_nothing(depth, rate):
    X, y = make_classification(300, 8, n_informative=5, random_state=0)
    for tree, boosts in [(Unweighted, False), (DecisionTreeClassifier, True)]:
        model = AdaBoostClassifier(tree(max_depth=depth), learning_rate=rate, random_state=0)
        report = check(from_sklearn(model.fit(X, y), X, y))
        assert bool(report) == boosts
        assert boosts or "no-boosting" in report.findings[0].causes
        assert report.passes_with is None


@pytest.mark.parametrize(
    "learner",
    [
        DecisionTreeClassifier(max_depth=1, min_samples_leaf=30),
        DecisionTreeClassifier(max_depth=1, max_features=1),
        GaussianNB(),
        LogisticRegression(C=1000),
    ],
)
def test_poor_learners_are_not_blamed(learner):
    for seed in range(6):
        rng = np.random.default_rng(seed)
        X = rng.integers(2, size=(200, 3))
        y = X @ [3, 1, 1] + rng.normal(size=200) > 2.5
        model = AdaBoostClassifier(learner, n_estimators=12, random_state=seed).fit(X, y)
        assert found(from_sklearn(model, X, y)) == []


@pytest.mark.parametrize("learner", ["other", None])
def test_one_round_of_many_fails_whatever_the_learner(learner):
    assert found(repeated(BAND, n_rounds=10), learner=learner) == NO_BOOSTING
    assert "only 1 of 10 rounds" in said(repeated(BAND, n_rounds=10))
    assert "gets 10 of 100 rows wrong" in said(repeated(BAND, n_rounds=10))
    assert "only a note" not in said(repeated(BAND, n_rounds=10))


def test_it_takes_many_rounds_and_many_rows():
    assert found(repeated(BAND, n_rounds=9)) == found(repeated(BAND, 9)) == []
    assert found(repeated(BAND, 10)) == NO_BOOSTING
    assert "all 10 rounds make much the same errors" in said(repeated(BAND, 10))
    small = repeated(BAND, n_rows=99, n_rounds=10)
    assert found(small) == []
    assert "does not show that the implementation boosts" in said(small)


def test_a_large_learning_rate_cannot_show_it():
    assert found(repeated(BAND, rate=1.5, n_rounds=10)) == NO_BOOSTING
    assert found(repeated(BAND, rate=1.51, n_rounds=10)) == []


def test_stopping_on_purpose_excuses_a_short_run_but_not_a_stuck_one():
    assert found(repeated(BAND, n_rounds=10), stops_early=True) == []
    assert found(repeated(BAND, 10), stops_early=True) == NO_BOOSTING


def test_a_stump_learner_that_does_not_boost_has_one_finding():
    assert causes(repeated(FIRST_STUMP, n_rounds=10)) == [["early-stop", "no-boosting"]]
    stuck = repeated(signs("+++++++++-"), 10)  # as good as FIRST_STUMP, at first
    assert causes(stuck) == [["stall", "no-boosting"]]
    assert causes(stuck, learner="other") == [["no-boosting"]]


def test_another_learner_may_repeat_a_cut_that_is_still_the_purest():
    assert found(repeated(FIRST_STUMP, 10), learner="other") == []


def test_a_small_rate_may_repeat_the_best_stump():
    assert found(repeated(FIRST_STUMP, 10, rate=0.001)) == []


def test_a_learner_that_does_not_search_for_the_best_cuts_may_give_up():
    assert found(repeated(signs("++----+++-"), n_rounds=10)) == []
    assert found(repeated(signs("++--------"), n_rounds=10), learner="other") == []
    assert found(repeated([1] * 10, 10), learner="other") == []


def test_a_learner_may_draw_the_same_column_of_two_values_again():
    trace = repeated(FIRST_STUMP, n_rounds=10)
    trace["X"] = [[x > 2, x > 5, x > 8] for x, _ in trace["X"]]
    assert found(trace, learner="other") == []
    assert found(trace | {"X": LIHANG[0] * 10}, learner="other") == []
    assert causes(trace) == [["early-stop", "no-boosting"]]


@pytest.mark.parametrize(("edge", "bad"), [(0.029, []), (0.031, NO_BOOSTING)])
def test_the_stump_that_was_left_must_have_a_clear_edge(edge, bad):
    """The classifier is the first column, with e = 1/4. Both where it is right and where it is
    wrong, the second column has e = ½ − edge."""
    cells = [(y, right, agrees) for y in (1, -1) for right in (1, -1) for agrees in (1, -1)] * 13
    X = [[y * right, y * agrees] for y, right, agrees in cells]
    weights = [(2 + right) * (0.5 + edge * agrees) for _, right, agrees in cells]
    trace = run_of([y for y, _, _ in cells], (alpha(1 / 4), [x[0] for x in X]), n_rounds=10)
    trace |= {"X": [[a * (1 + i % 2), b] for i, (a, b) in enumerate(X)], "sample_weight": weights}
    assert found(trace, learner="other") == bad


@pytest.mark.parametrize(("changed", "bad"), [(5, NO_BOOSTING), (6, [])])
def test_classifiers_are_alike_if_they_differ_on_half_as_many_rows_as_are_wrong(changed, bad):
    trace = repeated(BAND, n_rounds=10, rate=0.1)
    second = BAND * 10
    second[0 : 10 * changed : 10] = [-1] * changed
    grown = 10 * 9**0.1  # the weight of the ten wrong rows, where each right one has 1
    e = (grown + changed) / (grown + 90)
    trace["rounds"].append({"alpha": 0.1 * alpha(e), "predictions": second})
    assert found(trace) == bad


def test_restarting_in_most_rounds_is_no_boosting():
    """The classifier reaches chance in every second round. It is dropped, so all rounds that are
    kept begin from the first weights."""
    trace = repeated(BAND, n_rounds=20)
    trace["rounds"] *= 10
    assert causes(trace, restarts=True) == [["no-boosting"]]
    assert "start again in 9 of 10 rounds" in said(trace, restarts=True)
    assert check(trace).passes_with is None


def facts(trace, **declared):
    return judge_run(read_run(parse(trace)), Declarations(**declared), OtherRuns()).facts


def test_the_progress_of_li_hangs_run():
    """The book's f1, f2 and f3 misclassify 3, 3 and 0 rows."""
    made = [facts(lihang(m)).progress for m in (1, 2, 3)]
    assert [(p.first, p.last, p.improved) for p in made] == [
        (3, 3, False),
        (3, 3, False),
        (3, 0, True),
    ]
    flipped = run_of(LIHANG[1], (-alpha(3 / 10), signs("---+++++++")))
    assert facts(flipped).progress.first == 3


def test_the_stump_that_each_criterion_would_have_taken():
    poor = facts(run_of(LIHANG[1], (alpha(4 / 10), signs("++--------"))))
    assert (poor.surveyed, poor.fitting) == (1, [])
    assert set(poor.missed) == {"error", "gini", "entropy", "z"}
    missed = poor.missed["error"]
    assert (missed.round, missed.better.threshold) == (1, 2.5)
    assert missed.error == pytest.approx(0.4)


@pytest.mark.parametrize(("depth", "recognised"), [(5, True), (6, False)])
def test_a_tree_is_recognised_to_a_depth_of_five(depth, recognised):
    """With labels that alternate and weights that fall by 4 a row, each cut takes off one row."""
    y = signs("+-" * 5)
    answers = y[:depth] + [y[depth]] * (10 - depth)
    run = read_run(parse(run_of(y, (1, answers), sample_weight=[4.0**-x for x in range(10)])))
    assert is_greedy_tree(run, run.answers[0], run.start) == recognised
