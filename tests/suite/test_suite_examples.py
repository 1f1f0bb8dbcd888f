"""The example programs in other languages conform."""

import shutil
import subprocess

import pytest

from adaboost_reference.oracle import assert_conforms
from suite.edited import EXAMPLES


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_javascript():
    assert_conforms(["node", EXAMPLES / "adaboost.js"], criterion="error")


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_c(tmp_path):
    program = tmp_path / "adaboost"
    subprocess.run(["cc", "-O2", "-o", program, EXAMPLES / "adaboost.c", "-lm"], check=True)
    assert_conforms([program], criterion="error")


def has_r():
    load = ["Rscript", "-e", "library(jsonlite)"]
    return shutil.which("Rscript") and subprocess.run(load, capture_output=True).returncode == 0


@pytest.mark.parametrize(
    ("digits", "cases"), [(", digits = NA", ["*"]), ("", ["random"])], ids=["all digits", "four"]
)
def test_r(tmp_path, digits, cases):
    if not has_r():
        pytest.skip("needs R with jsonlite")
    script = tmp_path / "adaboost.R"
    script.write_text((EXAMPLES / "adaboost.R").read_text().replace(", digits = NA", digits))
    assert_conforms(["Rscript", script], criterion="error", cases=cases)
