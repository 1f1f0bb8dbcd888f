"""The examples in docs/python.md run, and print what their comments say."""

import re

import pytest

from manual import blocks


@pytest.mark.parametrize("block", blocks("docs/python.md", "python"), ids=lambda _: "")
def test_an_example_runs_alone(block, capsys):
    exec(block, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", block)
