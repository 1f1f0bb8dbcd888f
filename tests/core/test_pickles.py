"""Pickled models: today's plain state, and the files of release 0.1.0."""

import json
import pickle
import pickletools
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from adaboost_reference import Model, Stump, boost, load_model

RELEASED = Path(__file__).parent / "released"
FACTS = json.loads((RELEASED / "models.json").read_text())  # as release 0.1.0 gave them
X = list(range(10))
Y = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]


def facts(model, rows):
    return {
        "X": rows,
        "classes": model.classes.tolist(),
        "stop": model.stop_reason.name,
        "rounds": [[float(r.error), float(r.alpha), float(r.normalizer)] for r in model.rounds],
        "weights": [step.weights.astype(float).tolist() for step in model.steps()],
        "scores": model.decision_function(rows).astype(float).tolist(),
        "labels": model.predict(rows).tolist(),
    }


def assert_alike(found, expected):
    assert found.keys() == expected.keys()
    for key in ("X", "classes", "stop", "rounds", "scores", "labels"):
        assert found[key] == expected[key]
    for ours, theirs in zip(found["weights"], expected["weights"], strict=True):
        assert ours == pytest.approx(theirs, rel=1e-13)  # computed again, by this machine's exp


@pytest.mark.parametrize("name", FACTS)
def test_a_model_of_release_0_1_0_opens_whole_and_pickles_anew(name):
    model = load_model(RELEASED / "models.pickle")[name]
    assert type(model) is Model
    for twin in (model, pickle.loads(pickle.dumps(model))):
        assert_alike(facts(twin, FACTS[name]["X"]), FACTS[name])


def below_three(X):
    return X[:, 0] < 3


@pytest.mark.parametrize(
    "options",
    [
        {"sample_weight": range(10), "positive": -1},
        {"variant": "real"},
        {"resample": "replace"},
        {"learner": DecisionTreeClassifier(max_depth=1)},
        {"classifiers": [below_three, Stump(0, 8.5, 1, -1)]},
        {"arithmetic": "exact"},
        {"arithmetic": "certified", "resample": "train"},
    ],
)
def test_any_model_survives_a_pickle(options, tmp_path):
    model = boost(pd.DataFrame({"x": X}), Y, 4, **options)
    (tmp_path / "model").write_bytes(pickle.dumps(model))
    twin = load_model(tmp_path / "model")
    assert_alike(facts(twin, X), facts(model, X))
    assert (twin.settings, twin.columns, twin.given) == (model.settings, ["x"], model.given)
    assert type(twin.rounds[0].alpha) is type(model.rounds[0].alpha)


@pytest.mark.parametrize("variant", ["samme", "real"])
def test_a_pickle_names_nothing_but_the_public_model(variant):
    rows = [[x, "ab"[x % 2]] for x in X]
    model = boost(rows, np.array(Y), 3, variant=variant, sample_weight=np.arange(10.0))
    names = [
        name for op, name, _ in pickletools.genops(pickle.dumps(model, 3)) if op.name == "GLOBAL"
    ]
    assert names == ["adaboost_reference Model"]


def test_a_later_version_is_refused():
    state = boost(X, Y, 1).__getstate__()
    with pytest.raises(ValueError, match="upgrade"):
        Model.__new__(Model).__setstate__(state | {"version": state["version"] + 1})


@pytest.mark.parametrize("content", [b"", b"x,y\n1,2\n", pickle.dumps(boost(X, Y, 1))[:-9]])
def test_a_file_that_is_no_pickle_is_named(content, tmp_path):
    (tmp_path / "model").write_bytes(content)
    with pytest.raises(ValueError, match="model is no whole pickle"):
        load_model(tmp_path / "model")
