"""What holds for every command: the version, the exit codes and the standard streams."""

import io
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from adaboost_reference.cli import main


@pytest.fixture
def run(monkeypatch):
    """Call `main` with this function for a command."""

    def run(command):
        module = SimpleNamespace(add_arguments=lambda parser: None, run=lambda args: command() or 0)
        monkeypatch.setitem(sys.modules, "adaboost_reference.cli.cases", module)
        return main(["cases"])

    return run


def test_the_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert re.fullmatch(r"adaboost-ref \d+\.\d+\.\d+\n", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("error", "code", "message"),
    [
        (MemoryError(), 2, "adaboost-ref: out of memory: this job needs more than is free\n"),
        (ValueError("a\x1b[2J"), 2, "adaboost-ref: a\\x1b[2J\n"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_an_error_is_one_line(run, capsys, error, code, message):
    def fail():
        raise error

    assert (run(fail), capsys.readouterr().err) == (code, message)


def test_output_is_utf8_and_the_stream_is_left_as_found(run, monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(sys, "stdout", stream)
    assert run(lambda: print("α", end="")) == 0
    assert stream.buffer.getvalue() == "α".encode()
    assert (stream.encoding, stream.errors) == ("cp1252", "strict")


def test_a_broken_pipe_is_quiet_and_is_left_as_found(run, monkeypatch, capsys):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as stream, monkeypatch.context() as patch:
        before = os.fstat(writer)
        patch.setattr(sys, "stdout", stream)
        assert run(lambda: print("lost")) == 141
        assert os.path.samestat(before, os.fstat(writer))
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("name", ["stdin", "stdout", "stderr"])
def test_a_closed_stream_is_left_closed(monkeypatch, name):
    monkeypatch.setattr(sys, name, None)
    assert main(["check", "no such file"]) == 2
    assert getattr(sys, name) is None


@pytest.mark.skipif(os.name != "posix", reason="uses the shell")
@pytest.mark.parametrize("words", ["check - <&-", "cases >&-"])
def test_a_stream_closed_by_the_shell_gives_one_line(words):
    command = f'"$0" -m adaboost_reference.cli {words}'
    done = subprocess.run(["sh", "-c", command, sys.executable], capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
