"""Running scikit-learn's own AdaBoost tests, as installed, on a mutant of its source."""

import importlib
import inspect
import os
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from .limits import isolated
from .subjects.installed import MODULE

TESTS = "ensemble/tests/test_weight_boosting.py"
SECONDS = 60  # of CPU time: several times what the tests need


def own_tests_pass(source: str) -> bool:
    return bool(isolated(lambda: _run(source), SECONDS))


def _run(source: str) -> bool:
    """This changes scikit-learn in memory, so it needs a process of its own."""
    import pytest

    module, package = importlib.import_module(MODULE), importlib.import_module("sklearn.ensemble")
    exec(source, module.__dict__)
    for name in module.__all__:
        setattr(package, name, getattr(module, name))
    root = Path(inspect.getfile(package)).parent.parent
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    options = ["-x", "-c", os.devnull, "-p", "no:cacheprovider", "--assert=plain", "--tb=no"]
    with open(os.devnull, "w") as sink, redirect_stdout(sink), redirect_stderr(sink):
        code = pytest.main([*options, "--confcutdir", str(root), str(root / TESTS)])
    if code not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        raise RuntimeError(f"pytest could not run {TESTS}: {code!r}")
    return code == pytest.ExitCode.OK
