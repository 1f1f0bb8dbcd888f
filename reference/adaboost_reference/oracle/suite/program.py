"""A program as the implementation, spoken to in lines of JSON."""

import json
import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ..trace.format import load
from .protocol import Exited, GlueError, Reply, TimedOut

MAX_REPLY = 64_000_000  # bytes
FLOOD = 1_000_000  # bytes on standard error that are worth a note
LOADING = 60  # seconds for a Python file's imports


class Process:
    """A running program. Threads serve its pipes, so that none can fill up and block."""

    def __init__(self, command: Sequence[str]):
        pipe = subprocess.PIPE
        try:
            self.popen = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise GlueError(f"cannot start {shlex.join(command)}: {error.strerror}") from None
        self.requests: queue.Queue[bytes | None] = queue.Queue()  # None closes its input
        self.lines: queue.Queue[bytes] = queue.Queue()
        self.stderr, self.stderr_size = b"", 0
        self.threads = [_start(job) for job in (self._write, self._read, self._listen)]

    def line(self, timeout: float) -> bytes | None:
        """The next line of output; empty if the program has ended, None if time is up."""
        deadline = time.monotonic() + timeout
        while (left := deadline - time.monotonic()) > 0:
            ended = self.popen.poll() is not None  # a child of its own may keep the pipe open
            with suppress(queue.Empty):
                return self.lines.get(timeout=min(left, 0.2))
            if ended:
                return b""
        return None

    def kill(self, patience: float) -> None:
        """A program that has closed its output may need a moment to say why."""
        with suppress(subprocess.TimeoutExpired):
            self.popen.wait(patience)
        if sys.platform == "win32":
            subprocess.run(
                ["taskkill", "/F", "/T", "/PID", str(self.popen.pid)], capture_output=True
            )
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.wait()
        self.requests.put(None)
        for thread in self.threads:
            thread.join(0.5)

    def last_words(self) -> str:
        lines = self.stderr.decode(errors="replace").strip().splitlines()[-6:]
        return "\n".join(["its standard error ends:", *(s[:200] for s in lines)]) if lines else ""

    def _write(self) -> None:
        assert self.popen.stdin
        with suppress(OSError), self.popen.stdin as pipe:
            while request := self.requests.get():
                pipe.write(request)
                pipe.flush()

    def _read(self) -> None:
        assert self.popen.stdout
        with self.popen.stdout as pipe:
            while line := pipe.readline(MAX_REPLY):
                self.lines.put(line)
                if len(line) == MAX_REPLY or self.lines.qsize() > 8:  # a flood: read no more
                    return
        self.lines.put(b"")

    def _listen(self) -> None:
        assert self.popen.stderr
        with self.popen.stderr as pipe:
            while chunk := os.read(pipe.fileno(), 65536):
                self.stderr = (self.stderr + chunk)[-2000:]
                self.stderr_size += len(chunk)


class Program:
    def __init__(self, command: Sequence[str], greets: bool = False):
        self.command, self.greets = command, greets  # with an empty line, once it is loaded
        self.process: Process | None = None
        self.start_up: float | None = None  # how long its very first reply took
        self.stderr_size = 0

    @classmethod
    def for_function(cls, target: str) -> "Program":
        path, _, name = target.rpartition(":")
        if not path or not name.isidentifier():
            raise GlueError(f"expected FILE.py:FUNCTION, or -- and a command, not {target!r}")
        if not Path(path).is_file():
            raise GlueError(f"there is no file {path}")
        return cls([sys.executable, "-BP", "-m", f"{__package__}.serve", path, name], True)

    def ask(self, request: Mapping[str, object], timeout: float) -> Reply:
        grace = 0.0
        if (process := self.process) is None:
            process = self.process = Process(self.command)
            grace = 2 * (self.start_up or 0)
            if self.greets and not process.line(max(timeout, LOADING)):
                self.stop(patience=1)
                reason = process.last_words().partition("\n")[2]
                raise GlueError(reason or f"{self.command[-2]} exits or hangs when it is imported")
        began = time.monotonic()
        with suppress(queue.Empty):
            if extra := process.lines.get_nowait():
                raise _stray(extra, "a second line for one request")
        process.requests.put(json.dumps(request).encode() + b"\n")
        if line := process.line(timeout + grace):
            self.start_up = self.start_up or time.monotonic() - began
            return _reply(line)
        if line is None:
            raise self._silent(process, timeout)
        self.stop(patience=1)
        code = process.popen.returncode
        how = f"exits with code {code}" if code >= 0 else f"dies ({signal.strsignal(-code)})"
        raise Exited(f"the program {how} without a reply", process.last_words())

    def _silent(self, process: Process, timeout: float) -> Exception:
        process.requests.put(None)
        late = self.start_up is None and not self.greets and process.line(0.5)
        self.stop()
        if late:
            return GlueError(
                f"the reply came only when the input was closed, after {timeout:g} s: read one "
                "line at a time, end each reply with a newline, and flush standard output. "
                "If the program is merely slow to start, raise --timeout"
            )
        flood = " while standard error is flooded" if process.stderr_size > FLOOD else ""
        return TimedOut(f"no reply within {timeout:g} s{flood}", process.last_words())

    def stop(self, patience: float = 0) -> None:
        if process := self.process:
            self.process = None
            process.kill(patience)
            self.stderr_size += process.stderr_size

    def notes(self) -> list[str]:
        if self.stderr_size <= FLOOD:
            return []
        size = f"{self.stderr_size / 1e6:,.0f} MB"
        return [f"{size} of printing on standard error was discarded. Silence it for a faster run."]


def _reply(line: bytes) -> Reply:
    if len(line) == MAX_REPLY:
        raise _stray(line, f"more than {MAX_REPLY // 10**6} MB without a newline")
    try:
        reply = load(line)
    except ValueError as error:
        hint = " (write NaN and Infinity so, not as nan and inf)" if line.startswith(b"{") else ""
        raise _stray(line, f"a line that is {error}{hint}") from None
    if not isinstance(reply, dict):
        raise _stray(line, "a line that is no JSON object")
    return reply


def _stray(line: bytes, what: str) -> GlueError:
    return GlueError(
        f"standard output has {what}: {line[:100].decode(errors='replace').rstrip()!r}\n"
        'Write one line {"rounds": [...], "predictions": [...]} for each request, '
        "and print everything else to standard error."
    )


def _start(job: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=job, daemon=True)
    thread.start()
    return thread
