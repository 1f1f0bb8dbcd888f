"""Programs that misbehave get advice, and leave no process behind."""

import json
import os
import subprocess
import sys
import time

import pytest

from adaboost_reference.oracle.suite import program
from suite import edited as e

# It stands in for any language, and answers the published cases rightly by way of `reply`.
PROGRAM = """
import json, os, subprocess, sys, time
sys.path.insert(0, {examples!r})
import numpy as np
from adaboost import glue

def reply(line):
    r = json.loads(line)
    said = glue(np.array(r["X"]), np.array(r["y"]), r["n_rounds"], np.array(r["X_eval"]))
    return json.dumps(said, default=lambda array: array.tolist())

for line in sys.stdin:
    heart = "205" in line
    {body}
"""
ANSWER = "print(reply(line), flush=True)"


@pytest.fixture
def trial(command, tmp_path):
    def run(body, *flags):
        path = tmp_path / "program.py"
        path.write_text(PROGRAM.format(examples=str(e.EXAMPLES), body=body))
        return command("test", "--cases", "published", *flags, "--", sys.executable, "-BE", path)

    return run


def test_a_right_program_passes(trial):
    code, out, err = trial(ANSWER)
    assert (code, err) == (0, "")
    assert "PASS" in out


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("sys.exit('no such luck')", "no such luck"),
        ("os.abort()", "dies"),
        ("time.sleep(99)", "raise --timeout"),
        ("print(reply(line))", "flush"),
        ("print(reply(line), end='', flush=True)", "newline"),
        (f"print('fitting...'); {ANSWER}", "fitting..."),
        (f"{ANSWER}; print('done', flush=True)", "standard error"),
        (f"{ANSWER}; break", "go on reading"),
        ("print(json.dumps(json.loads(reply(line)), indent=1), flush=True)", "one line"),
        ("print('[1, -1]', flush=True)", "no JSON object"),
        ("print('{}', flush=True)", "no `predictions`"),
        ("print(reply(line).replace('rounds', 'round'), flush=True)", "'round'"),
        ("print(reply(line).replace('alpha', 'weight'), flush=True)", "$.rounds[0]"),
        ("print(json.dumps({'predictions': [1]}), flush=True)", "one for each row"),
        ('print(\'{"rounds": [{"alpha": nan}]}\', flush=True)', "NaN"),
        ("print(json.dumps({'exception': 'labels!'}), flush=True)", "--labels 0 1"),
        ("while True: print('spam')", "spam"),
        ("while True: print('x' * 9999, file=sys.stderr)", "flooded"),
        ("print('\\x1b[2J', flush=True)", "\\x1b[2J"),
    ],
)
def test_broken_glue_exits_2_with_advice(trial, body, advice):
    code, out, err = trial(body, "--json", "--timeout", 2)
    assert (code, out) == (2, "")
    assert advice in err


def test_a_reply_past_the_limit(trial, monkeypatch):
    monkeypatch.setattr(program, "MAX_REPLY", 2_000_000)
    code, _, err = trial("while True: print('x' * 9999, end='')")
    assert code == 2
    assert "more than 2 MB" in err


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        ("os._exit(3)", "crash"),
        ("time.sleep(99)", "time-out"),
        ("print(json.dumps({'exception': 'boom'}), flush=True)", "crash"),
    ],
)
def test_a_mishap_fails_its_case_alone(trial, mishap, cause):
    code, out, _ = trial(f"{mishap} if heart else {ANSWER}", "--json", "--timeout", 2)
    report = json.loads(out)
    assert code == 1
    assert [finding["cause"] for finding in report["findings"]] == [cause]
    assert [id for id, status in report["cases"].items() if status != "pass"] == [
        "published/heart-disease"
    ]


def test_much_printing_on_standard_error_is_a_note(trial):
    code, out, err = trial(f"print('x' * 300_000, file=sys.stderr); {ANSWER}")
    assert (code, err) == (0, "")
    assert "standard error was discarded" in out


def ends(pid):
    """Does the process end? One that only waits to be reaped has ended."""
    for _ in range(100):
        state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True).stdout
        if state.strip()[:1] in (b"", b"Z"):
            return True
        time.sleep(0.05)
    return False


@pytest.mark.parametrize("then", [ANSWER, "time.sleep(99)", "os._exit(1)"])
def test_no_process_is_left(trial, tmp_path, then):
    pids = tmp_path / "pids"
    child = "subprocess.Popen(['sleep', '99']).pid"
    trial(f"print(os.getpid(), {child}, file=open({str(pids)!r}, 'a')); {then}", "--timeout", 2)
    assert pids.read_text()
    assert all(map(ends, pids.read_text().split()))


def test_no_process_is_left_when_the_job_is_cancelled(tmp_path):
    os.mkfifo(pipe := tmp_path / "pid")
    words = ["test", "--", "sh", "-c", f"read line; echo $$ > {pipe}; sleep 99"]
    with subprocess.Popen([sys.executable, "-m", "adaboost_reference.cli", *words]) as suite:
        pid = pipe.read_text().strip()
        suite.terminate()
    assert ends(pid)


def test_a_function_that_prints_leaves_the_json_whole(command, tmp_path):
    edits = {e.FIT: f"print('fit'); import os; os.write(1, b'raw'); {e.FIT}"}
    code, out, _ = command("test", e.target(tmp_path, edits), "--json", "--cases", "published")
    assert (code, json.loads(out)["verdict"]) == (0, "pass")


@pytest.mark.parametrize(
    ("text", "name", "advice"),
    [
        ("def glue(:", ":glue", "SyntaxError"),
        ("import no_such_module", ":glue", "no_such_module"),
        ("x = 1", ":glue", "no function 'glue'"),
        ("x = 1", "", "FILE.py:FUNCTION"),
        ("x = 1", "c.py:glue", "there is no file"),
        ("def glue(X, y): pass", ":glue", "takes 2 positional arguments"),
        ("def glue(*_): pass", ":glue", "no `predictions`"),
        ("def glue(*_): return object()", ":glue", "cannot be written as JSON"),
    ],
)
def test_a_broken_python_file(command, tmp_path, text, name, advice):
    (tmp_path / "mine.py").write_text(text)
    code, _, err = command("test", f"{tmp_path}/mine.py{name}")
    assert code == 2
    assert advice in err


def test_a_program_that_does_not_exist(command, tmp_path):
    code, _, err = command("test", "--", tmp_path / "missing")
    assert code == 2
    assert "cannot start" in err
