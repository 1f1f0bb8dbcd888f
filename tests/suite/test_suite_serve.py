"""The program that serves a Python function keeps the function away from the protocol's pipes."""

import io
import json
import os
import sys

import pytest

from adaboost_reference.oracle.suite.serve import serve

REQUEST = {"X": [[0], [1]], "y": [1, -1], "n_rounds": 1, "X_eval": [[0], [1]]}
NOISY = """
import os
from served_neighbour import SIGN

def glue(X, y, n_rounds, X_eval):
    print("\\u03b1")
    os.write(1, b"raw" + os.read(0, 99))
    return SIGN * y
"""


@pytest.fixture
def served(tmp_path, monkeypatch, capfd):
    """Serve two requests in this process, and give the replies and what else was printed."""

    def run(text, name):
        (tmp_path / "requests").write_text(f"{json.dumps(REQUEST)}\n" * 2)
        (tmp_path / "served_neighbour.py").write_text("SIGN = -1")
        (tmp_path / "json.py").write_text(text)  # named like a module that is already imported
        printed = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
        saved = os.dup(0), os.dup(1)
        with monkeypatch.context() as patch, open(tmp_path / "requests") as requests:
            for key in ("argv", "path"):
                patch.setattr(sys, key, list(getattr(sys, key)))
            for key in ("stdout", "stderr"):
                patch.setattr(sys, key, printed)
            os.dup2(requests.fileno(), 0)
            try:
                serve(tmp_path / "json.py", name)
            finally:
                for number, copy in enumerate(saved):
                    os.dup2(copy, number)
                    os.close(copy)
        return *capfd.readouterr(), printed.detach().getvalue()

    return run


def test_it_greets_and_then_writes_only_replies(served):
    out, err, printed = served(NOISY, "glue")
    greeting, *replies = out.splitlines()
    assert [json.loads(reply)["predictions"] for reply in replies] == [[-1, 1]] * 2
    assert (greeting, err, printed.decode()) == ("", "rawraw", "α\nα\n")
    assert sys.modules["json"] is json


@pytest.mark.parametrize(
    ("text", "advice"),
    [("\nimport no_such_module", r"json\.py:2: import no_such_module"), ("", "no function 'glue'")],
)
def test_a_file_that_cannot_be_served(served, text, advice):
    with pytest.raises(SystemExit, match=advice):
        served(text, "glue")
