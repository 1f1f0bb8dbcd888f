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
