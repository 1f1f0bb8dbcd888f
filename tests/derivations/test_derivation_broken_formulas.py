"""Breaking a formula makes `adaboost-ref derive` fail, readably."""

import inspect
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from adaboost_derivations import proof, steps
from adaboost_reference.cli import main
from adaboost_reference.first_core import formulas, variants

BROKEN = {
    "weighted_error": [
        "(w * (g == y)).sum()",
        "(w * (g != 1)).sum()",
        "(w * (g < y)).sum()",
        "(w * (g != y)).mean()",
        "(g != y).mean()",
        "(w * (g != y)).sum() + 1e-16",
        "(w * (g != y)).sum() + 1e-300",
        "w * (g != y)",
    ],
    "alpha": [
        "log(e / (1 - e)) / 2",
        "log((1 - e) / e)",
        "log(1 - e) / 2",
        "log(e - 1) / 2",
        "0.4999 * log((1 - e) / e)",
        "1e9 * log((1 - e) / e)",
        "abs(log((1 - e) / e)) / 2",
        "log((1 - e) / max(e, 1e-16)) / 2",
        "np.log((1 - e) / e) / 2",
        "float('nan')",
        "1 / 0",
        "None",
    ],
    "normalizer": [
        "(w * exp(a * y * g)).sum()",
        "(w * exp(-a * g)).sum()",
        "(w * exp(-a * (y == g))).sum()",
        "(w + exp(-a * y * g)).sum()",
        "w[:3].dot(exp(-a * y * g))",
        "1",
    ],
    "next_weights": [
        "w * exp(-a * y * g)",
        "w * z * exp(-a * y * g)",
        "w / z * exp(-a * g)",
        "w / z * exp(-a * a * y * g)",
        "np.divide(w, z, out=w) * exp(-a * y * g)",
    ],
    "samme_alpha": [
        "formulas.alpha(e, log)",
        "formulas.alpha(e, log) + log(n_classes - 1)",
        "formulas.alpha(e, log) + log(n_classes) / 2",
        "formulas.alpha(e, log) - log(n_classes - 1) / 2",
    ],
}


def replace_formula(monkeypatch, name, body):
    module = variants if name == "samme_alpha" else formulas
    parameters = ", ".join(inspect.signature(getattr(module, name)).parameters)
    function = eval(f"lambda {parameters}: {body}", {"np": np, "formulas": formulas})
    function.__name__ = name
    monkeypatch.setattr(module, name, function)


@pytest.mark.parametrize(("name", "body"), [(n, b) for n in BROKEN for b in BROKEN[n]])
def test_a_patched_formula_fails(name, body, monkeypatch, capsys, tmp_path):
    replace_formula(monkeypatch, name, body)
    if name == "samme_alpha":  # spare the steps before it
        monkeypatch.setattr(steps, "PARTS", {"SAMME": steps.samme.STEPS})
    assert main(["derive", "--markdown", str(tmp_path / "page.md")]) == 1
    _, failure = capsys.readouterr().out.split("✗")
    assert f"{name}()" in failure
    assert "FAIL  step" in failure
    assert not list(tmp_path.iterdir())


def test_a_formula_that_is_only_spelt_otherwise_passes(monkeypatch):
    replace_formula(monkeypatch, "alpha", "0.5 * (log(1 - e) - log(e))")
    replace_formula(monkeypatch, "weighted_error", "w[y != g].sum()")
    assert not any(proof.check(step).failure for step in steps.loss.MINIMUM)


@pytest.mark.parametrize("name", ["weighted_error", "alpha", "normalizer", "next_weights"])
def test_an_edited_file_fails(name, tmp_path):
    package = shutil.copytree(Path(formulas.__file__).parents[1], tmp_path / "adaboost_reference")
    source = inspect.getsource(getattr(formulas, name))
    file = package / "first_core/formulas.py"
    edited = file.read_text("utf-8").replace(source, source.replace("return ", "return 2 * "))
    file.write_text(edited, "utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "adaboost_reference.cli", "derive"],
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (1, "")
    assert "✗ False at u_i = " in done.stdout
    assert f"{name}()" in done.stdout.split("✗")[1]
