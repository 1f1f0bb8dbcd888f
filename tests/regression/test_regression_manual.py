"""The examples of docs/regression.md and docs/ci.md, run as a reader would run them."""

import re
import shlex
import subprocess
import sys

import numpy as np
import pytest

from manual import ROOT, blocks
from regression.test_baseline import MIDDLE
from suite import edited as e

PAGE = (ROOT / "docs" / "regression.md").read_text(encoding="utf-8")


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    e.target(tmp_path, {})
    return tmp_path


def run_pytest(*arguments):
    command = [sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_jobs(project, command, monkeypatch):
    single, each_case = blocks("docs/ci.md", "python")
    (project / "test_adaboost.py").write_text(single)
    (project / "test_cases.py").write_text(each_case)
    with monkeypatch.context() as patch:
        patch.setenv("UPDATE_BASELINE", "1")
        assert "1 passed" in run_pytest("test_adaboost.py").stdout
    assert (project / "baseline.json").stat().st_size == pytest.approx(105_000, rel=0.15)
    assert re.search(r"\n\d+ passed", run_pytest("test_cases.py", "-k", "published").stdout)

    jobs = "".join(blocks("docs/ci.md", "yaml"))
    [step] = set(re.findall(r"adaboost-ref (test .*)", jobs))
    e.target(project, MIDDLE)
    code, out, _ = command(*shlex.split(step))
    assert (code, 'type="changed"' in (project / "results.xml").read_text()) == (1, True)
    _, cause, example, _ = blocks("docs/regression.md", "console")[0].split("\n...\n")
    assert cause in out and example in out


def test_the_example_of_diff(project, command, capsys):
    exec(blocks("docs/regression.md", "python")[0], {})
    assert f"It prints `{capsys.readouterr().out.strip()}`" in PAGE
    call, _, shown = blocks("docs/regression.md", "console")[1].partition("\n")
    assert command(*call.split()[2:]) == (1, shown, "")


def test_where_the_libraries_part(tmp_path):
    pytest.importorskip("cv2")
    pytest.importorskip("mlpack")
    from peers import glue, parting

    traces = parting.traces()
    for a, b, found in parting.differences(traces):
        row = f"| {a} | {b} | {found.round} | `{found.reason}` | {found.changed_predictions} |"
        assert row in PAGE
        assert all(f"{chosen.error:.4f}" in PAGE for _, chosen in found.chosen)

    # OpenCV's own record of round 215, against weights that are worked out here.
    X, y, rounds = (traces["OpenCV"][key] for key in ("X", "y", "rounds"))
    w = np.exp(-y * sum(r["alpha"] / 2 * r["predictions"][: len(y)] for r in rounds[:214]))
    w /= w.sum()
    glue.fit_opencv(X, y, 215).save(str(tmp_path / "model.yml"))
    splits = re.findall(
        r"var:(\d+), quality:(\S+),\s+le:(\S+) ", (tmp_path / "model.yml").read_text()
    )
    feature, quality, threshold = map(float, splits[-1])
    right = X[:, int(feature)] > threshold
    assert right.sum() == 1 and w[right].sum() < 1e-14
    assert (round(quality, 2), round(w[y > 0].sum() ** 2 + w[y < 0].sum() ** 2, 2)) == (0.61, 0.51)
