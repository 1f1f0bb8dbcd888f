"""A running program, its three pipes, and its end."""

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

from .protocol import GlueError

MAX_REPLY = 64_000_000  # bytes; several times the reply to the largest case
MAX_UNREAD = 8  # lines; one request asks for one, so more than this is a flood
KEPT_STDERR = 200_000  # bytes; enough for Java's deepest stack, whose reason comes first
POLL = 0.2  # seconds between looks at whether the program has ended


class Process:
    """Threads serve the pipes, so that none can fill up and block."""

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
        self.stderr = b""  # the end of what it has printed since its last reply
        self.stderr_size = 0
        self.replies = 0
        self.unanswered: Mapping[str, object] | None = None  # the request that it is working on
        self.threads = [_start(job) for job in (self._write, self._read, self._listen)]

    def request(self, request: Mapping[str, object]) -> None:
        self.unanswered = request
        self.requests.put(json.dumps(request).encode() + b"\n")

    def line(self, timeout: float) -> bytes | None:
        """The next line of output; empty if the program has ended, None if time is up."""
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline:
            ended = self.popen.poll() is not None  # a child of its own may keep the pipe open
            with suppress(queue.Empty):
                return self.lines.get(timeout=min(timeout, POLL))
            if ended:
                return b""
        return None

    def waiting_line(self) -> bytes:
        """A line that has come unasked, if any."""
        if self.lines.empty():
            return b""
        line = self.lines.get()
        if not line:  # the mark of its end is for `line` to find
            self.lines.put(line)
        return line

    def kill(self, patience: float) -> None:
        """End it and its children. One that has closed its output may need a moment to say why."""
        try:
            with suppress(subprocess.TimeoutExpired):
                self.popen.wait(patience)
        finally:
            if sys.platform == "win32":
                command = ["taskkill", "/F", "/T", "/PID", str(self.popen.pid)]
                subprocess.run(command, capture_output=True)
            else:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.wait()
        self.requests.put(None)
        for thread in self.threads:
            thread.join(0.5)

    def printed(self) -> str:
        return self.stderr.decode(errors="replace").strip()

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
                if len(line) == MAX_REPLY or self.lines.qsize() > MAX_UNREAD:
                    return
        self.lines.put(b"")

    def _listen(self) -> None:
        assert self.popen.stderr
        with self.popen.stderr as pipe:
            while chunk := os.read(pipe.fileno(), KEPT_STDERR):
                self.stderr = (self.stderr + chunk)[-KEPT_STDERR:]
                self.stderr_size += len(chunk)


def _start(job: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=job, daemon=True)
    thread.start()
    return thread
