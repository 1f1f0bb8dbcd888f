"""Programs that misbehave get advice, and leave no process behind."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from adaboost_reference.oracle.suite import process, program
from adaboost_reference.oracle.suite.program import Program, target_of
from adaboost_reference.oracle.suite.protocol import Exited, GlueError, Malformed, TimedOut
from suite import edited as e

# It stands in for any language, and replies with the number of the request.
ECHO = """import json, os, sys, time
for line in sys.stdin:
    n = json.loads(line)["n"]
    reply = json.dumps(dict(n=n))
    {body}
"""
ANSWER = "print(reply, flush=True)"
PATIENT, HASTY = 30, 0.5  # seconds for a reply that will come, and for one that will not


@pytest.fixture
def start(tmp_path):
    programs = []

    def started(body):
        (tmp_path / "echo.py").write_text(ECHO.format(body=body))
        programs.append(Program([sys.executable, "-BSE", str(tmp_path / "echo.py")]))
        return programs[-1]

    yield started
    for each in programs:
        each.stop()


def send(echo, n, timeout=PATIENT):
    return echo.send({"n": n}, timeout)["n"]


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        (f"print('fitting...'); {ANSWER}", "fitting..."),
        (f"{ANSWER}; print('done', flush=True)", "print everything else to standard error"),
        ("print(json.dumps(dict(n=n), indent=1), flush=True)", "Write one line"),
        ("print('[1, -1]', flush=True)", "no JSON object"),
        ("while True: print('spam')", "spam"),
    ],
)
def test_stray_output_in_the_first_two_replies_is_broken_glue(start, body, advice):
    echo = start(body)
    with pytest.raises(GlueError, match=advice):
        [send(echo, n) for n in (1, 2)]


@pytest.mark.parametrize("body", ["print(reply)", "print(reply, end='', flush=True)"])
def test_a_reply_that_is_held_back_gets_advice(start, body):
    with pytest.raises(GlueError, match="with a newline, and flush"):
        send(start(body), 1, HASTY)


def test_a_reply_past_the_limit(start, monkeypatch):
    for module in (process, program):
        monkeypatch.setattr(module, "MAX_REPLY", 2_000_000)
    assert send(start("print(reply.ljust(1_999_998), flush=True)"), 1) == 1
    with pytest.raises(GlueError, match="more than 2 MB"):
        send(start("while True: print('x' * 9999, end='')"), 1)


@pytest.mark.parametrize(
    ("mishap", "failure", "words"),
    [
        ("os._exit(3)", Exited, "exits with code 3"),
        ("os.kill(os.getpid(), 9)", Exited, "dies"),
        ("time.sleep(99)", TimedOut, "no reply within 0.5 s"),
        ("[print('x' * 9999, file=sys.stderr) for _ in iter(int, 1)]", TimedOut, "flooded"),
        ("""print('{"n": }', flush=True)""", Malformed, "cannot be read"),
        ("print('warning', reply, sep='\\n', flush=True)", Malformed, "warning"),
    ],
)
def test_a_late_mishap_fails_its_case_alone(start, mishap, failure, words):
    echo = start(f"{mishap} if n == 3 else {ANSWER}")
    assert [send(echo, 1), send(echo, 2)] == [1, 2]
    with pytest.raises(failure, match=words):
        send(echo, 3, HASTY if failure is TimedOut else PATIENT)
    assert send(echo, 4) == 4


@pytest.mark.parametrize("pause", [0, 0.1])
def test_a_line_after_one_late_reply_is_not_blamed_on_the_next_case(start, pause):
    echo = start(f"{ANSWER}; n == 3 and (time.sleep({pause}), print('done', flush=True))")
    for n in (1, 2, 3):
        assert send(echo, n) == n
    time.sleep(0.1 - pause)
    assert send(echo, 4) == 4
    [note] = echo.notes()
    assert note.line == "done"
    assert "'done'. Print that to standard error" in str(note)


@pytest.mark.parametrize(("then", "process_kept"), [(3, True), (4, False)])
def test_a_request_that_was_expected_is_answered_once_and_only_to_itself(start, then, process_kept):
    echo = start(ANSWER)
    assert [send(echo, 1), send(echo, 2)] == [1, 2]
    before = echo.process
    echo.expect({"n": 3})
    assert [send(echo, then), send(echo, 5)] == [then, 5]
    assert (echo.process is before) == process_kept


@pytest.mark.parametrize(
    ("mishap", "failure"), [("os._exit(3)", Exited), ("time.sleep(99)", TimedOut)]
)
def test_a_mishap_on_an_expected_request_is_that_requests(start, mishap, failure):
    echo = start(f"{mishap} if n == 3 else {ANSWER}")
    assert [send(echo, 1), send(echo, 2)] == [1, 2]
    echo.expect({"n": 3})
    with pytest.raises(failure):
        send(echo, 3, HASTY if failure is TimedOut else PATIENT)
    assert send(echo, 4) == 4


@pytest.mark.parametrize(("size", "noted"), [(1_000_000, False), (1_000_001, True)])
def test_much_printing_on_standard_error_is_a_note(start, size, noted):
    echo = start(f"print(end='x' * {size}, file=sys.stderr, flush=True); {ANSWER}")
    send(echo, 1)
    echo.stop()
    assert bool(echo.notes()) == noted


def test_a_crash_shows_its_reason_and_line_whatever_else_was_printed(start, tmp_path):
    with pytest.raises(Exited) as caught:
        send(start("print('error: 0.3', file=sys.stderr); n / 0"), 1)
    crash = caught.value
    assert (crash.kind, crash.reason) == (
        "ZeroDivisionError",
        "ZeroDivisionError: division by zero",
    )
    assert (crash.place.file, crash.place.line) == (str(tmp_path / "echo.py"), 5)
    assert crash.detail == f"{crash.reason}\n{crash.place}"


def test_an_exit_without_a_known_reason_shows_the_last_lines(start):
    with pytest.raises(Exited) as caught:
        send(start("sys.exit('\\n'.join('abcdefg'))"), 1)
    assert (caught.value.kind, caught.value.place) == ("exit 1", None)
    assert caught.value.detail.splitlines()[1:] == list("bcdefg")


def ends(pid):
    """Does the process end? One that only waits to be reaped has ended."""
    for _ in range(100):
        state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True).stdout
        if state.strip()[:1] in (b"", b"Z"):
            return True
        time.sleep(0.05)
    return False


@pytest.mark.parametrize("then", ["pass", "time.sleep(99)", "os._exit(1)"])
def test_no_process_is_left(start, then):
    child = "os.spawnlp(os.P_NOWAIT, 'sleep', 'sleep', '99')"
    echo = start(f"print(json.dumps(dict(n=[os.getpid(), {child}])), flush=True); {then}")
    pids = send(echo, 1)
    echo.stop()
    assert [ends(str(pid)) for pid in pids] == [True, True]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGQUIT"])
def test_no_process_is_left_when_the_job_is_cancelled(tmp_path, name):
    os.mkfifo(pipe := tmp_path / "pid")
    number = signal.Signals[name]
    words = ["test", "--", "sh", "-c", f"read line; echo $$ > {pipe}; sleep 99"]
    with subprocess.Popen(
        [sys.executable, "-m", "adaboost_reference.cli", *words],
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # a background job ignores some
    ) as suite:
        pid = pipe.read_text().strip()
        suite.send_signal(number)
    assert (suite.returncode, ends(pid)) == (128 + number, True)


def test_a_function_may_print_anything_in_any_encoding(command, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    edits = {e.FIT: f"print('\\u03b1 \\u662f'); import os; os.write(1, b'raw'); {e.FIT}"}
    code, out, _ = command("test", e.target(tmp_path, edits), "--json", "--cases", "published")
    assert (code, json.loads(out)["verdict"]) == (0, "pass")


@pytest.mark.parametrize(
    ("text", "name", "advice"),
    [
        ("def glue(:", ":glue", "SyntaxError"),
        ("import os; os._exit(0)", ":glue", "exits or hangs when it is imported"),
        ("x = 1", "", "FILE.py:FUNCTION"),
        ("x = 1", "c.py:glue", "there is no file"),
        ("def glue(X, y): pass", ":glue", "takes 2 positional arguments"),
        ("def glue(*_): return object()", ":glue", "cannot be written as JSON"),
    ],
)
def test_a_broken_python_file(command, tmp_path, text, name, advice):
    (tmp_path / "mine.py").write_text(text)
    code, _, err = command("test", f"{tmp_path}/mine.py{name}")
    assert code == 2
    assert advice in err


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        ("echo no such luck >&2; exit 1", "no such luck"),
        ("while read line; do echo '{}'; done", "no `rounds` and no `predictions`"),
        (r"read line; printf '\033[2J\n'", r"\x1b[2J"),
    ],
)
def test_broken_glue_exits_2_with_advice(command, script, advice):
    code, out, err = command("test", "--json", "--", "sh", "-c", script)
    assert (code, out) == (2, "")
    assert advice in err


def test_a_program_that_does_not_exist(command, tmp_path):
    code, _, err = command("test", "--", tmp_path / "missing")
    assert code == 2
    assert "cannot start" in err


@pytest.mark.parametrize(
    ("text", "mode", "platform", "is_command"),
    [
        ("#!/usr/bin/env python3", 0o755, "linux", True),
        ("#!/usr/bin/env python3", 0o644, "linux", False),
        ("#!/usr/bin/env python3", 0o755, "win32", False),
        ("import numpy", 0o755, "linux", False),
    ],
)
def test_a_python_file_is_a_command_only_if_it_can_be_started(
    tmp_path, monkeypatch, text, mode, platform, is_command
):
    path = tmp_path / "mine.py"
    path.write_text(text)
    path.chmod(mode)
    monkeypatch.setattr(sys, "platform", platform)
    assert target_of([str(path)]) == ([str(path)] if is_command else str(path))
    assert target_of([f"{path}:glue"]) == f"{path}:glue"
    assert target_of(["python", str(path)]) == ["python", str(path)]
