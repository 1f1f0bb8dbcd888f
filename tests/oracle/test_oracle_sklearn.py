"""scikit-learn is an independent AdaBoost, and right but for one fault."""

import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_matrix
from sklearn import datasets
from sklearn.ensemble import AdaBoostClassifier, AdaBoostRegressor, GradientBoostingClassifier
from sklearn.linear_model import RidgeClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier as Tree

from adaboost_reference.oracle import check, from_sklearn
from adaboost_reference.oracle.trace import stages
from adaboost_reference.oracle.trace.adapters import why_not_stump
from adaboost_reference.oracle.trace.stages import Mismatch, find_mismatches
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
        ({"model": AdaBoostRegressor(n_estimators=1).fit(*IRIS)}, "AdaBoost.R2"),
        ({"model": GradientBoostingClassifier()}, "Gradient boosting has other formulas"),
        ({"X": np.ma.masked_less(IRIS[0], 1)}, "masked cells"),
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


@pytest.mark.parametrize(("gap", "reason"), [(1.9e-7, "float32"), (2.1e-7, None)])
def test_the_least_gap_that_a_tree_is_held_to(gap, reason):
    X = gap * np.arange(3)[:, None]
    assert why_not_stump(fitted(X, [0, 0, 1], rounds=1), X) == reason


def test_undersampling_is_seen():
    ensemble = pytest.importorskip("imblearn.ensemble")
    X, y = datasets.load_breast_cancer(return_X_y=True)
    for seed in range(4):
        model = ensemble.RUSBoostClassifier(n_estimators=20, random_state=seed).fit(X, y)
        assert why_not_stump(model, X) == "resamples"
        assert found(from_sklearn(model, X, y)) == []


@pytest.mark.parametrize(
    ("y", "left", "right"),
    [
        # Shares of ¾ and ¼ give ½ ln 3. A pure leaf's other share is clipped at 2⁻⁵².
        ([0, 1, 1, 1, 0, 0], np.log(3) / 2, -26 * np.log(2)),
        # With shares ½, ¼, ¼, the logs less their mean are (2, −1, −1) · ⅓ ln 2; K − 1 is 2.
        ([0, 0, 1, 2, 2, 2], np.array([4, -2, -2]) / 3 * np.log(2), None),
    ],
)
def test_samme_r_gives_outputs(y, left, right):
    X = np.array([[0], [0], [0], [0], [1], [1]])
    model = fitted(X, y, rounds=1)
    model.algorithm = "SAMME.R"  # as releases before 1.6 set it; the first tree is the same
    trace = from_sklearn(model, X, y)
    [outputs] = [r["outputs"] for r in trace["rounds"]]
    assert (trace["variant"], outputs[0]) == ("real", pytest.approx(left))
    assert right is None or outputs[-1] == pytest.approx(right)
    assert find_mismatches(model, X, y)[0].against == "rounds"  # its vote is still SAMME's


def test_faulty_probabilities_fail_the_check():
    model = fitted(*IRIS)
    right = model.predict_proba
    model.predict_proba = lambda X: right(X)[:, ::-1]
    assert check(from_sklearn(model, *IRIS)).verdict == "fail"


@pytest.mark.parametrize("y", [IRIS[1], np.where(IRIS[1] == 1, "yes", "no")])
@pytest.mark.parametrize("rate", [0.1, 1.0])
def test_its_staged_methods_agree(y, rate):
    assert find_mismatches(fitted(IRIS[0], y, rate=rate), IRIS[0], y) == ()


def spoilt(method, spoil, rounds=3):
    """A model in which that one method's results are changed."""
    model = fitted(*IRIS, rounds=rounds)
    names = [name for name in dir(model) if name.startswith(("staged_", "predict", "decision"))]
    fitted_parts = {name: value for name, value in vars(model).items() if name.endswith("_")}
    copy = SimpleNamespace(**fitted_parts, **{name: getattr(model, name) for name in names})
    setattr(copy, method, lambda *a, **k: spoil(list(getattr(model, method)(*a, **k))))
    return copy


@pytest.mark.parametrize(
    ("method", "spoil", "against", "m"),
    [
        ("staged_decision_function", lambda s: s[:-1], "rounds", 3),
        ("staged_decision_function", lambda s: [*s, s[-1]], "rounds", 4),
        ("staged_decision_function", lambda s: [s[-1]] * 3, "rounds", 1),
        ("staged_decision_function", lambda s: [-x for x in s], "rounds", 1),
        ("staged_decision_function", lambda s: [x[:, 0] for x in s], "rounds", 1),
        ("staged_decision_function", lambda s: [s[0], s[1] + [1e-5, 0, 0], s[2]], "rounds", 2),
        ("staged_decision_function", lambda s: [2 * x for x in s], "decision_function", 3),
        ("staged_predict_proba", lambda s: [2 * x for x in s], "rounds", 1),
        ("staged_predict_proba", lambda s: [x[:, ::-1] for x in s], "rounds", 1),
        ("staged_predict", lambda s: [s[0], s[0], s[2]], "rounds", 2),
        ("staged_predict", lambda s: [x[:, None] for x in s], "rounds", 1),
        ("staged_score", lambda s: [1 - x for x in s], "staged_predict", None),
        ("predict_log_proba", np.exp, "predict_proba", None),
    ],
)
def test_a_faulty_method_is_named_alone(method, spoil, against, m):
    assert find_mismatches(spoilt(method, spoil), *IRIS) == (Mismatch(method, against, m),)


def test_float32_stages_and_missing_methods_are_no_fault():
    model = spoilt("staged_decision_function", np.float32)
    del model.staged_predict, model.predict_log_proba
    assert find_mismatches(model, *IRIS) == ()


@pytest.mark.parametrize(("more", "n_found"), [(0, 1), (1, 0)])
def test_the_stages_of_long_runs_are_not_tried(more, n_found):
    model = spoilt("staged_score", lambda s: [], rounds=stages.MAX_STAGES + more)
    assert len(find_mismatches(model, *IRIS)) == n_found


def test_the_oracle_does_not_import_scikit_learn():
    code = "import sys, adaboost_reference.oracle; print('sklearn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
