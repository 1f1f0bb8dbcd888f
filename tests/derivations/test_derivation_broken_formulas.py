"""A wrong formula fails `adaboost-ref derive`, and a right one passes however it is spelt."""

import inspect
import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from adaboost_derivations.proof import Failure, check
from adaboost_derivations.steps import bound, loss, samme, weights
from adaboost_derivations.steps import real as real_steps
from adaboost_reference import algorithm, formulas, real, variants
from adaboost_reference.cli import main

BROKEN = {
    "weighted_error": [
        "(w * (g == y)).sum()",
        "(w * (g != 1)).sum()",  # drops y
        "(w * (g < y)).sum()",  # right for one label only
        "(w * (g != y))[:10].sum()",
        "(w * (g != y)).sum() if len(w) < 100 else 0",
        "sum(list(w * (g != y))[:10])",
        "(w * (g != y))[np.arange(10)].sum()",
        "np.asarray(w * (g != y))[:10].sum()",
        "w[(g != y).astype(int)].sum()",  # picks rows 0 and 1
        "(w.astype(int) * (g != y)).sum()",
        "(w * ((g != y) + (g != y))).sum() / 2",  # numpy adds masks as `or`
        "(w[y > 0] * (g != y)).sum()",
        "np.maximum.reduce(w * (g != y))",
        "(g != y).sum()",
        "(w * (g != y)).sum() + 1e-300",
        "w * (g != y)",
    ],
    "alpha": [
        "log(e / (1 - e)) / 2",
        "log((1 - e) / e)",
        "log(e - 1) / 2",
        "0.4999 * log((1 - e) / e)",
        "1e9 * log((1 - e) / e)",
        "abs(log((1 - e) / e)) / 2",
        "log((1 - e) / max(e, 1e-16)) / 2",
        "1 if e == 0.25 else log((1 - e) / e) / 2",
        "log((1 - e) / e) / 2 if e < 0.5 else 0",
        "math.log((1 - e) / e) / 2",  # would round an exact number
        "float('nan')",
        "e / 0",
        "1 / 0",
        "None",
    ],
    "normalizer": [
        "(w * exp(a * y * g)).sum()",
        "(w * exp(-a * g)).sum()",
        "(w * exp(-a * (y == g))).sum()",
        "(w + exp(-a * y * g)).sum()",
        "(w * exp(-a * y * g))[y > 0].sum()",
        "(w * exp(-a * y * g)).sum() if (y > 0) else 1",
        "(w * exp(-a * y / g)).sum()",  # right only while G is ±1
        "1",
    ],
    "next_weights": [
        "w * exp(-a * y * g)",
        "w / z * exp(-a * g)",
        "w / z * exp(-a * a * y * g)",
        "(w / z * exp(-a * y * g))[y > 0]",
        "np.divide(w, z, out=w) * exp(-a * y * g)",
    ],
    "score": ["f - votes[0][0] * votes[0][1]"],
    "sign": ["np.where(f >= 0, -1, 1)"],
    "samme_alpha": ["formulas.alpha(e, numbers)", "formulas.alpha(e, numbers) + log(k) / 2"],
    "half_log_odds": ["log(positive / negative)", "log(negative / positive) / 2"],
    "gentle_output": ["positive - negative"],
    "least_z": ["2 * (left[0] * left[1] + right[0] * right[1])"],
}

EQUIVALENT = {
    "weighted_error": [
        "w[y != g].sum()",
        "np.sum(w[y * g < 0])",
        "w @ (g != y)",
        "np.dot(w, (g != y).astype(float))",
        "w.sum() - w[g == y].sum()",
        "w[~(g == y)].sum()",
        "(w * (1 - y * g)).sum() / 2",
        "np.where(g == y, 0, w).sum()",
        "np.where(y - g, w, 0).sum()",
        "np.average(g != y, weights=w)",
    ],
    "alpha": [
        "0.5 * (log(1 - e) - log(e))",
        "-np.log(e / (1 - e)) / 2",
        "log(numbers.sqrt(1 / e - 1))",
        "log((1 - e) / e).__itruediv__(2)",
        "log((1 - e) / e) / 2 if 0 < e < 1 else math.inf",
        "math.inf if e == 0 else log((1 - e) / e) / 2",
    ],
    "normalizer": ["w.dot(np.exp(-(y * g) * a))", "(w / exp(a * y * g)).sum()"],
    "next_weights": [
        "(w * exp(-a * y * g)).__itruediv__(z)",
        "w / (z * exp(g * y * a))",
        "exp(-a * y * g - log(z)) * w",
    ],
}

# The steps that first run each function on each kind of argument.
USES = {
    "weighted_error": [loss.WEIGHTS],
    "alpha": [loss.ROOT],
    "normalizer": [loss.WEIGHTS, bound.UNROLL],
    "next_weights": [weights.UPDATE, bound.UNROLL],
    "score": [bound.UNROLL],
    "sign": [bound.TRAINING_ERROR],
    "samme_alpha": [samme.MINIMUM],
    "half_log_odds": [real_steps.LEAF],
    "gentle_output": [real_steps.NEWTON],
    "least_z": [real_steps.STUMP],
}


@pytest.fixture(scope="module")
def check_uses():
    """Checks the steps that use a function, on top of earlier ones that are checked only once."""
    done = {}
    for step in (samme.LOSS, bound.UNROLL, real_steps.LEAF):
        check(step, done)

    def check_uses(name):
        others = {step: scope for step, scope in done.items() if step not in USES[name]}
        return [check(step, others) for step in USES[name]]

    return check_uses


def each(bodies):
    return pytest.mark.parametrize(("name", "body"), [(n, b) for n in bodies for b in bodies[n]])


def replace_formula(monkeypatch, name, body):
    module = next(m for m in (formulas, algorithm, variants, real) if hasattr(m, name))
    parameters = ", ".join(inspect.signature(getattr(module, name)).parameters)
    body = body.replace("np.exp(", "EXP(").replace("exp(", "numbers.exp(").replace("EXP", "np.exp")
    names = {"np": np, "math": math, "formulas": formulas, "log": np.log}
    monkeypatch.setattr(module, name, eval(f"lambda {parameters}: {body}", names))


@each(BROKEN)
def test_a_wrong_formula_fails_at_a_line_that_names_it(name, body, monkeypatch, check_uses):
    replace_formula(monkeypatch, name, body)
    with pytest.raises(Failure) as raised:
        check_uses(name)
    assert name in raised.value.reason


@each(EQUIVALENT)
def test_a_formula_that_is_only_spelt_otherwise_passes(name, body, monkeypatch, check_uses):
    replace_formula(monkeypatch, name, body)
    assert all(scope.conclusion for scope in check_uses(name))


def test_a_failure_exits_with_1_and_writes_no_page(monkeypatch, capsys, tmp_path):
    replace_formula(monkeypatch, "alpha", "log((1 - e) / e)")
    assert main(["derive", "--markdown", str(tmp_path / "page.md")]) == 1
    _, failure = capsys.readouterr().out.split("✗")
    assert "cannot prove alpha(e_m) = ½ ln((1 − e_m) / e_m)" in failure
    assert "FAIL  step 5 of" in failure
    assert not list(tmp_path.iterdir())


def test_one_step_fails_if_a_step_that_it_uses_does(monkeypatch, capsys):
    replace_formula(monkeypatch, "weighted_error", "(w * (g != 1)).sum()")
    assert main(["derive", "4"]) == 1
    assert "FAIL  step 3 of" in capsys.readouterr().out


def test_an_edited_file_fails_without_a_traceback(tmp_path):
    package = shutil.copytree(Path(formulas.__file__).parent, tmp_path / "adaboost_reference")
    file = package / "formulas.py"
    file.write_text(file.read_text("utf-8").replace(").sum()", ")[:10].sum()"), "utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "adaboost_reference.cli", "derive"],
        env={**os.environ, "PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (1, "")
    assert "✗ weighted_error does not run on symbols" in done.stdout
