"""The pages for students: their commands run, and print what the pages show."""

import io
import shlex
import shutil
import sys

import pytest

from adaboost_reference.books import EXAMPLES
from adaboost_reference.cli import main
from manual import ROOT, blocks

TESTED_ELSEWHERE = ("python3 -m venv", "pip install", "adaboost-ref derive")


@pytest.fixture(autouse=True)
def _in_a_clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")


def assert_shown(page, printed):
    for shown in blocks(page, "text"):
        assert " ".join(shown.split()) in " ".join(printed.split())


@pytest.mark.parametrize("page", ["docs/fit.md", "docs/books.md", "docs/g3.md", "docs/zh.md"])
def test_the_commands(page, capsys, monkeypatch):
    lines = "".join(blocks(page, "sh")).splitlines()
    commands = [line for line in lines if not line.startswith(TESTED_ELSEWHERE)]
    assert commands
    printed = ""
    for line in commands:
        for command in line.split(" | "):
            program, *arguments = shlex.split(command, comments=True)
            arguments = arguments[: arguments.index(">")] if ">" in arguments else arguments
            assert (program, main(arguments)) == ("adaboost-ref", 0)
            out = capsys.readouterr().out
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(out.encode())))
            printed += out
    assert_shown(page, printed)


def test_the_notebooks_cells(capsys, tmp_path):
    exec("".join(blocks("docs/notebooks.md", "python")), {})
    assert_shown("docs/notebooks.md", capsys.readouterr().out)
    assert r"\frac{3}{14}" in (tmp_path / "solution.md").read_text(encoding="utf-8")
    assert (tmp_path / "rounds.png").read_bytes().startswith(b"\x89PNG")


def test_the_chinese_page_quotes_the_homework_and_a_slip_in_it_fails(tmp_path, capsys):
    homework = (ROOT / "docs/examples/homework.json").read_text(encoding="utf-8")
    [quoted] = blocks("docs/zh.md", "json")
    assert quoted.strip() in homework
    (tmp_path / "slip.json").write_text(homework.replace("3/14", "3/10"), encoding="utf-8")
    assert main(["check", "--textbook", "slip.json"]) == 1
    assert "round 2" in capsys.readouterr().out


def test_every_published_example_is_listed():
    page = (ROOT / "docs/books.md").read_text(encoding="utf-8")
    assert all(f"| `{name}` |" in page for name in EXAMPLES)
