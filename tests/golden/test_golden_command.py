"""What `adaboost-ref reproduce` shows, and how it behaves on poor terminals."""

import os
import subprocess
import sys

import pytest
from rich.cells import cell_len

from adaboost_reference.books import EXAMPLES, esl

EXACT = [name for name in EXAMPLES if name != "esl"]


def process(*arguments, stdout=subprocess.PIPE, **settings):
    command = [sys.executable, "-m", "adaboost_reference.cli", "reproduce", *arguments]
    env = {**os.environ, "PYTHONUNBUFFERED": "", **settings}
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=env, timeout=120)


def test_three_examples_in_full_and_a_line_for_each(reproduce, monkeypatch):
    monkeypatch.delattr(esl, "boost")  # so that it would fail if it ran
    out = reproduce()
    assert out.code == 0
    titles = {example.title: name for name, example in EXAMPLES.items()}
    headings = [titles[line] for line in out.text.splitlines() if line in titles]
    assert headings == ["lihang", "g3", "heart"]
    assert {row[0]: row[-1] for row in out.rows if row[0] in EXAMPLES} == {
        "lihang": "11 right, 5 carried",  # counted in the table of test_golden_numbers.py
        "g3": "2 right, 2 carried",
        "heart": "5 right, 3 carried, 1 wrong",
        "exercise": "4 right, 9 wrong",
        "harrington": "13 right",
        "raschka": "1 right, 2 carried, 1 wrong",
        "esl": "run only by name",
    }
    assert "Every difference is explained." in out.text


@pytest.mark.parametrize("arguments", [[], *([name] for name in EXACT)], ids=str)
def test_80_columns(reproduce, arguments):
    assert max(map(cell_len, reproduce(*arguments).text.splitlines())) <= 80


@pytest.mark.parametrize("columns", [1, 12, 40])
def test_a_narrow_terminal_loses_no_number(reproduce, columns):
    out = reproduce("g3", columns=columns)
    assert out.code == 0
    assert "0.751428" in out.text


def test_markdown(reproduce):
    out = reproduce("lihang", "--markdown")
    assert out.code == 0
    assert "| α₃ | 0.7514 | ½ ln(9/2) | 0.752039 | carried |" in out.text  # printed; ½ ln 4.5


def test_an_unknown_name_exits_2_and_lists_the_names(reproduce, capsys):
    with pytest.raises(SystemExit) as stop:
        reproduce("horse")
    assert stop.value.code == 2
    message = capsys.readouterr().err
    assert all(name in message for name in EXAMPLES)


def test_an_ascii_terminal():
    done = process("g3", LC_ALL="C", PYTHONIOENCODING="ascii", PYTHONUTF8="0")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"0.7514" in done.stdout


def test_a_closed_pipe():
    read, write = os.pipe()
    os.close(read)
    done = process("raschka", stdout=write)  # short enough to wait in a buffer
    os.close(write)
    assert (done.returncode, done.stderr) == (141, b"")  # 128 + SIGPIPE, as shells report it
