"""What the manual shows of the suite is what it does."""

import json

from adaboost_reference.oracle import check
from manual import blocks
from suite import edited as e


def test_the_readme_shows_the_real_report(command, tmp_path, monkeypatch):
    [glue], [session] = (blocks("README.md", kind) for kind in ("python", "console"))
    call, *shown = session.splitlines()
    faulty = e.source({e.UPDATE: "w = w * np.exp(-alpha * y * self.predict(X))"})
    (tmp_path / "mine.py").write_text(f"{faulty}\n{glue}")
    monkeypatch.chdir(tmp_path)
    code, out, _ = command(*call.split()[2:])
    assert code == 1
    assert "\n".join(shown) in out


def test_the_recipe_for_pytest_runs():
    names = {}
    exec(*blocks("docs/suite.md", "python"), names)
    names["test_adaboost"]()
    names["test_case"]("edges/xor")


def test_the_protocol_example_is_a_right_run():
    request, reply = map(json.loads, blocks("docs/protocol.md", "json")[0].splitlines())
    assert check(request | reply).verdict == "pass"
