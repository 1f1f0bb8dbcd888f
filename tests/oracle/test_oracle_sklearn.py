"""scikit-learn is an independent AdaBoost, and right but for one fault."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_matrix
from sklearn import datasets
from sklearn.ensemble import AdaBoostClassifier, AdaBoostRegressor
from sklearn.linear_model import RidgeClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier as Tree

from adaboost_reference.oracle import check, from_sklearn
from oracle.trace_samples import found, said, signs

IRIS = datasets.load_iris(return_X_y=True)


def fitted(X, y, learner=None, rounds=10, rate=1.0, weights=None):
    model = AdaBoostClassifier(learner, n_estimators=rounds, learning_rate=rate, random_state=0)
    with np.errstate(divide="ignore"):  # it takes the log of a weight of 0
        return model.fit(X, y, sample_weight=weights)


@pytest.mark.parametrize("name", ["iris", "wine", "digits", "breast_cancer"])
@pytest.mark.parametrize(("rate", "zeros"), [(1, False), (0.1, True), (0.5, True)])
def test_stumps_pass_as_the_best_by_gini(name, rate, zeros):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    weights = np.arange(len(y)) % 4 / 3 if zeros else None
    trace = from_sklearn(fitted(X, y, rate=rate, weights=weights), X, y, weights)
    assert trace["learner"] == "stump"
    assert found(trace, criterion="gini") == []
    assert check(trace).conventions["alpha"] == "ln((1 − e)/e)"


@pytest.mark.parametrize(
    "learner", [Tree(max_depth=1, min_samples_leaf=30), GaussianNB(), RidgeClassifier()]
)
def test_other_learners(learner):
    trace = from_sklearn(fitted(*IRIS, learner), *IRIS)
    assert trace["learner"] == "other"
    assert found(trace) == []


def test_deep_trees_reach_the_floor_under_the_weights():
    X, y = datasets.load_wine(return_X_y=True)
    report = check(from_sklearn(fitted(X, y, Tree(max_depth=2), rounds=150, rate=1.7), X, y))
    assert report.verdict == "pass"
    assert "weights" in report.conventions


def test_its_real_fault_is_caught():
    X, y = [[x] for x in range(6)], signs("+---+-")
    model = fitted(X, y, Tree(max_depth=2))
    assert model.score(X, y) == 5 / 6
    assert found(from_sklearn(model, X, y)) == [(None, "perfect-outvoted")]


@pytest.mark.parametrize("x", [1e9 + np.arange(5), 1e-9 * np.arange(5)])
def test_cuts_that_a_tree_cannot_see_are_only_a_note(x):
    X, y = x[:, None], signs("+++--")
    trace = from_sklearn(fitted(X, y), X, y)
    assert found(trace) == []
    assert "only a note" in said(trace)


@pytest.mark.filterwarnings("error")
def test_data_frames_strings_and_new_rows():
    frame = pd.DataFrame(IRIS[0], columns=list("abcd"), index=range(1000, 1150))
    frame = frame.assign(flag=frame.a > 5, count=frame.b.round().astype("Int64"))
    X, y = frame[::2], pd.Series(np.array(["山鸢尾", "b", "c"])[IRIS[1][::2]], dtype="category")
    weights = pd.Series(np.arange(75) % 3, index=X.index)
    model = fitted(X, y, weights=weights)
    trace = from_sklearn(model, X, y, weights, X_eval=pd.concat([X, frame[1::2]]))
    assert found(trace) == []
    assert "the vote on new rows" in check(trace).notes[0]


@pytest.mark.parametrize("convert", [csr_matrix, np.ndarray.tolist, lambda X: X.astype("f4")])
def test_other_tables_and_one_weight_for_all(convert):
    X, y = convert(IRIS[0]), IRIS[1] == 1
    assert found(from_sklearn(fitted(X, y, weights=2.0), X, y[:, None], 2.0)) == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model": AdaBoostClassifier()}, "needs a fitted AdaBoostClassifier"),
        ({"model": Tree().fit(*IRIS)}, "this DecisionTreeClassifier is none"),
        ({"model": AdaBoostRegressor(n_estimators=1).fit(*IRIS)}, "AdaBoostRegressor"),
        ({"model": make_pipeline(fitted(*IRIS))}, "out of its pipeline"),
        ({"y": IRIS[1][1:]}, "one for each row"),
        ({"y": IRIS[1] + 1}, "labels that the model was fitted on"),
        ({"X": IRIS[0][:, 0]}, "X must be a table of numbers"),
        ({"X": [["tall"]] * 150}, "X must be a table of numbers"),
        ({"X": IRIS[0][:, :2]}, "2 features"),
        ({"X_eval": IRIS[0][1:]}, "must begin with the rows of X"),
        ({"sample_weight": [1, 2]}, "sample_weight has shape"),
    ],
)
def test_misuse(change, message):
    with pytest.raises(ValueError, match=message):
        from_sklearn(**{"model": fitted(*IRIS, rounds=1), "X": IRIS[0], "y": IRIS[1]} | change)


def test_real_adaboost_is_refused():
    model = fitted(*IRIS, rounds=1)
    model.algorithm = "SAMME.R"  # as releases before 1.6 set it
    with pytest.raises(ValueError, match="another algorithm"):
        from_sklearn(model, *IRIS)


def test_the_oracle_does_not_import_scikit_learn():
    code = "import sys, adaboost_reference.oracle; print('sklearn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
