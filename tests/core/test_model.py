"""A model's rounds, weights and vote, against the definitions and theorem 8.1."""

import pickle

import numpy as np
import pytest

from adaboost_reference import Stump, boost

X = np.random.default_rng(0).normal(size=(200, 3))
Y = np.where((X**2).sum(axis=1) > 2.4, 1, -1)


@pytest.mark.parametrize("rate", [1, 0.3])
@pytest.mark.parametrize("m", [0, 1, 7, 20])
def test_scores_labels_and_weights_after_any_number_of_rounds(m, rate):
    model = boost(X, Y, 20, learning_rate=rate)
    f = sum((r.alpha * r.classifier.predict(X) for r in model.rounds[:m]), np.zeros(len(X)))
    assert model.decision_function(X, m) == pytest.approx(f, abs=1e-13)
    assert model.predict(X, m).tolist() == np.where(f >= 0, 1, -1).tolist()
    loss = np.exp(-Y * f)
    assert model.weights(m) == pytest.approx(loss / loss.sum(), rel=1e-12)
    assert np.prod([r.normalizer for r in model.rounds[:m]]) == pytest.approx(loss.mean())


def test_more_rounds_than_were_run_means_all_of_them():
    model = boost(X, Y, 3)
    assert model.decision_function(X, 99).tolist() == model.decision_function(X, 3).tolist()
    assert model.weights(99).tolist() == model.weights(3).tolist() == model.weights().tolist()


def test_steps_replay_the_run_bit_for_bit_and_chain():
    model = boost(X, Y, 20)
    before = model.weights(0)
    for step, r in zip(model.steps(), model.rounds, strict=True):
        assert step.round == r
        assert step.sample.weights.tolist() == before.tolist()
        assert step.agreement.tolist() == (Y * r.classifier.predict(X)).tolist()
        assert step.weights[step.agreement < 0].sum() == pytest.approx(1 / 2)
        before = step.weights


def test_a_model_does_not_keep_each_rounds_weights():
    short, long = (len(pickle.dumps(boost(X, Y, n))) for n in (10, 110))
    assert (long - short) / 100 < len(X)  # bytes a round; its weights would take 8 a row


def test_on_round_hears_of_each_round_once():
    heard = []
    boost(X, Y, 3, on_round=heard.append).weights()
    assert heard == [1, 2, 3]


@pytest.mark.parametrize("arithmetic", ["float", "exact", "certified"])
@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("n", range(3, 12))
def test_votes_that_cancel_go_to_the_positive_class(arithmetic, sign, n):
    """Round 1 misses the last row, so e = 1/n. Round 2 misses the first, by then 1/n too."""
    listed = [Stump(0, 1.5, sign, -sign), Stump(0, 0.5, -sign, sign)]
    y, w = [sign, sign, -sign], [2 * (n - 1), (n - 1) * (n - 2), n]
    model = boost([0, 1, 0], y, learner=listed, sample_weight=w, arithmetic=arithmetic)
    assert [float(r.error) for r in model.rounds] == pytest.approx([1 / n, 1 / n])
    assert model.predict([0, 2]).tolist() == [1, 1]


def test_a_model_cannot_be_changed():
    model = boost(X, Y, 1)
    with pytest.raises(ValueError, match="read-only"):
        model.X[0] = 0
    [step] = model.steps()
    parts = {model: "rounds", step.round: "alpha", step.round.classifier: "left"}
    for part, name in [*parts.items(), (step, "weights"), (step.sample, "weights")]:
        with pytest.raises(AttributeError):
            setattr(part, name, None)
