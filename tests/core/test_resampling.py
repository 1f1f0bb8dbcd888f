"""Both forms of resampling, from a seed, from given draws and by copies."""

import math

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from adaboost_reference import Stop, Stump, boost
from adaboost_reference.resampling import copies, pick

X = list(range(10))
Y = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
EACH_ONCE = [(i + 0.5) / 10 for i in X]  # under equal weights
# The first stump misses rows 6 to 8. In 42nds, the rows' weights then end at:
ENDS = [3, 6, 9, 12, 15, 18, 25, 32, 39, 42]

both_forms = pytest.mark.parametrize("resample", ["replace", "train"])


def draw(*rows):
    return [ENDS[i] / 42 for i in rows]


def noisy(k=2):
    rng = np.random.default_rng(0)
    return rng.normal(size=(60, 2)), rng.integers(0, k, 60)


@pytest.mark.parametrize("n", [6, 7, 10, 20, 100])
def test_intervals_are_closed_on_the_right(n):
    w, rows = np.full(n, 1 / n), list(range(n))
    assert pick(w, [(i + 1) / n for i in rows]).tolist() == rows
    assert pick(w, [i / n + 1e-9 for i in rows]).tolist() == rows


def test_a_row_of_weight_zero_is_never_picked():
    w = np.array([0, 0.5, 0, 0.5, 0])
    assert pick(w, [1e-300, 0.5, 0.500001, 1]).tolist() == [1, 1, 3, 3]
    assert copies(w).tolist() == [1, 1, 1, 3, 3]


@pytest.mark.parametrize("half", [0.5, math.nextafter(0.5, 0)])
def test_copies_take_the_heaviest_first(half):
    w = np.array([1 / 14] * 3 + [half] + [1 / 14] * 4)
    assert copies(w).tolist() == [3] * 5 + [0, 1, 2]  # ⌊8 · ½⌋ + 1 = 5


def test_replace_scores_on_the_drawn_rows_and_draws_from_them():
    draws = [draw(0, 3, 4, 6, 7), [0.1, 0.5, 0.55, 0.7, 0.8, 1]]
    model = boost(X, Y, resample="replace", draws=draws)
    _, second, third = model.steps()
    assert second.sample.rows.tolist() == [0, 3, 4, 6, 7]
    assert second.round.classifier == Stump(0, 5.0, -1, 1)
    assert second.round.error == pytest.approx(1 / 5)
    assert second.weights == pytest.approx([1 / 2] + [1 / 8] * 4)
    assert third.sample.rows.tolist() == [0, 0, 3, 4, 6, 7]
    assert third.round.error == pytest.approx(2 / 6)
    assert model.stop_reason is Stop.NO_DRAW


def test_train_fits_on_the_draw_and_scores_on_the_carried_weights():
    model = boost(X, Y, 2, resample="train", draws=iter([EACH_ONCE, draw(3, 8)]))
    _, second = model.steps()
    assert (second.sample.rows, second.sample.drawn.tolist()) == (None, [3, 8])
    assert second.round.classifier == Stump(0, 5.5, -1, 1)
    assert second.round.error == pytest.approx(4 / 14)  # rows 0, 1, 2 and 9


def test_a_classifier_perfect_only_on_its_draw_is_drawn_again():
    model = boost(X, Y, 2, resample="replace", draws=[draw(0, 3), draw(0, 3, 4, 6, 7)])
    assert [r.error for r in model.rounds] == pytest.approx([3 / 10, 1 / 5])
    assert [step.round for step in model.steps()] == list(model.rounds)


def test_a_classifier_at_chance_is_drawn_again():
    draws = [EACH_ONCE, draw(2, 3), draw(3, 8)]  # the second gives the first stump again
    model = boost(X, Y, 2, resample="train", draws=draws)
    assert [r.error for r in model.rounds] == pytest.approx([3 / 10, 4 / 14])
    assert boost(X, Y, 2, resample="train", draws=draws[:2]).stop_reason is Stop.NO_DRAW


@pytest.mark.parametrize(("resample", "why"), [("train", Stop.NO_DRAW), ("replace", Stop.CHANCE)])
def test_drawing_again_is_bounded(resample, why):
    model = boost([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], resample=resample)
    assert (model.rounds, model.stop_reason) == ((), why)


@both_forms
def test_a_classifier_perfect_on_every_row_decides_alone(resample):
    listed = [Stump(0, 0.5, 0, 1), Stump(0, 1.5, 0, 1)]
    model = boost(range(4), [0, 0, 1, 1], learner=listed, resample=resample)
    assert (model.rounds[1].alpha, model.stop_reason) == (math.inf, Stop.PERFECT)


def test_a_draw_of_one_class_is_not_given_to_the_learner():
    model = boost(X, Y, 1, learner=LogisticRegression(), resample="train", draws=[[0.1, 0.2]])
    assert model.rounds[0].error == pytest.approx(4 / 10)
    assert model.predict(X).tolist() == [1] * 10


@both_forms
def test_copies_drive_a_run(resample):
    _, second = boost(X, Y, 2, resample=resample, draws="copies").steps()
    assert second.sample.drawn.tolist() == [6, 6, 7, 7, 8, 8, 0, 1, 2, 3]  # ⌊10/6⌋ + 1 = 2


@both_forms
@pytest.mark.parametrize("k", [2, 3])
def test_a_seed_fixes_the_run_and_its_replay(resample, k):
    rows, y = noisy(k)
    model, again, other = (boost(rows, y, 8, resample=resample, draws=s) for s in (1, 1, 2))
    assert model.rounds == again.rounds != other.rounds
    assert [step.round for step in model.steps()] == list(model.rounds)
    assert len(model.rounds) == 8
    for step in model.steps():
        wrong = step.round.classifier.predict(rows) != y
        scored = wrong if step.sample.rows is None else wrong[step.sample.rows]
        assert step.round.error == pytest.approx(step.sample.weights[scored].sum())


def test_seeded_draws_follow_the_weights():
    shares = [0, 1, 3, 6] * 2500
    (step,) = boost(
        [0, 1, 2, 3] * 2500, [0, 0, 1, 0] * 2500, 1, sample_weight=shares, resample="train"
    ).steps()
    assert np.bincount(step.sample.drawn % 4) / 10_000 == pytest.approx(
        [0, 0.1, 0.3, 0.6], abs=0.02
    )


def test_copies_of_equal_weights_are_each_row_once():
    first, *_ = boost(X, Y, resample="train", draws="copies").steps()
    assert first.sample.drawn.tolist() == X


def test_draws_are_shares_of_weights_on_any_scale():
    assert pick(np.array([1.0, 3.0]), [0.2, 0.3]).tolist() == [0, 1]


@both_forms
def test_a_list_that_runs_out_is_not_drawn_for_again(resample):
    model = boost(X, Y, learner=[Stump(0, 2.5, 1, -1)], resample=resample)
    assert (len(model.rounds), model.stop_reason) == (1, Stop.NO_CLASSIFIER)


@pytest.mark.parametrize(("n_unusable", "n_rounds"), [(49, 2), (50, 1)])
def test_a_round_draws_fifty_times_at_most(n_unusable, n_rounds):
    draws = [EACH_ONCE, *[draw(2, 3)] * n_unusable, draw(3, 8)]
    assert len(boost(X, Y, 2, resample="train", draws=draws).rounds) == n_rounds
