"""The libraries fare as docs/peers.md says, and each failure shows without the oracle."""

import shlex

import numpy as np
import pytest
from peers import glue, table

from adaboost_reference.oracle import assert_conforms
from manual import ROOT, blocks

pytest.importorskip("cv2")
pytest.importorskip("mlpack")

PAGE = (ROOT / "docs/peers.md").read_text(encoding="utf-8")


def line(labels, values=None):
    y = np.array([1 if sign == "+" else -1 for sign in labels])
    return np.array(values or range(len(y)), dtype=float)[:, None], y


@pytest.mark.sweep
@pytest.mark.parametrize("name", table.RUNS)
def test_the_table_is_current(name):
    if name not in table.installed():
        pytest.skip("SAMME.R needs a release of scikit-learn before 1.6")
    assert table.row(name) in PAGE.splitlines()


def test_the_pages_example(command, monkeypatch):
    monkeypatch.chdir(ROOT)
    words = shlex.split(blocks("docs/peers.md", "sh")[0].splitlines()[-1])
    assert command(*words[1:])[0] == 0


def test_scikit_learn_outvotes_a_perfect_tree():
    X, y = line("+---+-")
    model = glue.scikit_learn(X, y, 10, X, max_depth=2)
    assert (model.estimators_[-1].predict(X) == y).all()
    assert model.estimator_weights_[len(model.estimators_) - 1] == 1
    assert len(model.estimators_) == 2
    assert model.estimator_weights_[0] > 1
    assert model.score(X, y) == 5 / 6


def test_opencv_stalls_though_the_data_can_be_learnt():
    X, y = np.array([[1.0, 3, 2, 4, 0], [4, 1, 0, 3, 2]]).T.copy(), np.array([-1, -1, 1, -1, 1])
    rounds = glue.opencv(X, y, 100, X)["rounds"]
    assert max(r["alpha"] for r in rounds[61:]) < 1e-5
    w = np.exp(-y * sum(r["alpha"] / 2 * r["predictions"] for r in rounds))
    assert w[np.where(X[:, 0] <= 2.5, 1, -1) != y].sum() / w.sum() < 0.2


def test_opencvs_real_type_cuts_off_a_row_without_weight():
    X, y = np.array([[1.0, 3, 2, 4, 0], [4, 1, 0, 3, 2]]).T.copy(), np.array([-1, -1, 1, -1, 1])
    *before, h = (r["outputs"] for r in glue.opencv(X, y, 13, X, kind="real")["rounds"])
    w = np.exp(-y * sum(before))
    w /= w.sum()
    assert w[h != h[0]].sum() < 1e-20
    assert w[np.sign(h) != y].sum() > 0.49
    assert w[np.where(X[:, 0] <= 2.5, 1, -1) != y].sum() < 0.011


@pytest.mark.parametrize("kind", ["Real", "Gentle"])
def test_opencv_passes_the_published_cases(kind):
    fit, declared = table.RUNS[f"OpenCV, {kind}"]
    assert assert_conforms(fit, cases=["published"], **declared)


@pytest.mark.skipif(not glue.has_samme_r(), reason="SAMME.R needs scikit-learn before 1.6")
def test_samme_r_passes_the_published_cases_and_those_with_many_classes():
    fit, declared = table.RUNS[table.SAMME_R]
    assert assert_conforms(fit, cases=["published", "classes"], **declared)


@pytest.mark.parametrize(
    ("left", "right", "found"), [(10, 11, True), (9, 12, False), (11, 10, False)]
)
def test_mlpack_needs_ten_rows_on_the_left_but_eleven_on_the_right(left, right, found):
    X, y = line("-" * left + "+" * right)
    assert (glue.mlpack(X, y, 10, X)["predictions"] == y).all() == found


@pytest.mark.parametrize(("tolerance", "rounds", "right"), [(None, 1, 0.75), (1e-300, 10, 1)])
def test_mlpack_stops_at_two_equal_errors_by_default(tolerance, rounds, right):
    X, y = line("+++--+++", [0, 0, 0, 1, 1, 2, 2, 2])  # e₁ = e₂ = ¼
    reply = glue.mlpack(X, y, 10, X, copies=12, tolerance=tolerance)
    assert (len(reply["rounds"]), np.mean(reply["predictions"] == y)) == (rounds, right)
