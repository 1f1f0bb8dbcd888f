"""What the manual shows of the suite is what it does."""

import json
import re

import pytest

from adaboost_reference.oracle import assert_conforms, check
from adaboost_reference.oracle.suite.known import read_known_failures
from manual import blocks
from suite import edited as e


@pytest.fixture
def assert_shown(command, tmp_path, monkeypatch):
    """Run a page's command on this source, and find each piece of its output."""

    def run(page, source):
        call, _, shown = blocks(page, "console")[0].partition("\n")
        (tmp_path / "mine.py").write_text(source)
        monkeypatch.chdir(tmp_path)
        code, out, _ = command(*call.split()[2:])
        assert code == 1
        for piece in shown.split("...\n"):
            assert piece in out

    return run


@pytest.mark.sweep
def test_the_readme_shows_the_real_report(assert_shown):
    [source] = blocks("README.md", "python")
    assert_shown("README.md", source)


def test_the_readme_passes_without_its_fault():
    [source] = blocks("README.md", "python")
    names = {}
    exec(
        re.sub(r"w = .*# the fault.*", "w = w * np.exp(-alpha * y * stumps[best, :n])", source),
        names,
    )
    assert assert_conforms(names["glue"]).verdict == "pass"


@pytest.mark.sweep
def test_the_page_shows_the_real_report(assert_shown):
    assert_shown("docs/suite.md", e.source({e.FEATURES: "range(max(1, X.shape[1] - 1))"}))


def test_the_example_in_python_runs():
    names = {}
    exec(*blocks("docs/suite.md", "python"), names)
    assert names["report"].verdict == "pass"


def test_the_list_of_known_failures_is_read(tmp_path):
    (path := tmp_path / "known.txt").write_text(*blocks("docs/suite.md", "text"))
    assert read_known_failures({"known_failures": path}).causes == {
        "edges/separable-up": ("crash",),
        "edges/late-stall": ("stall",),
        "boosting/floor": (),
    }


def test_the_protocol_example_is_a_right_run():
    request, reply = map(json.loads, blocks("docs/protocol.md", "json")[0].splitlines())
    assert check(request | reply).verdict == "pass"
