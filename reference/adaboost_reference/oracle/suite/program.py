"""A program as the implementation, spoken to in lines of JSON."""

import os
import signal
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..report.program import Flooded, LeftOver
from ..report.statements import Note
from ..trace.text import load
from . import crash
from .process import MAX_REPLY, Process
from .protocol import Exited, GlueError, Malformed, Reply, TimedOut

FLOOD = 1_000_000  # bytes on standard error that are worth a note
LOADING = 60  # seconds for a Python file's imports
SETTLED = 2  # replies that show the glue to be sound; bad output after them is one case's fault
HANDING_OVER = 1e-4  # seconds; the thread that writes a request cannot run while this one does
SHOWN_LINES, SHOWN_WIDTH = 6, 200  # of standard error, in a report

HOW_TO_REPLY = (
    'Write one line {"rounds": [...], "predictions": [...]} for each request, '
    "and print everything else to standard error."
)


def target_of(words: list[str]) -> str | list[str]:
    """What a command line names: a Python function, or else a command."""
    word, *rest = words
    lacks_its_function = word.endswith(".py") and not _is_script(Path(word))
    return word if not rest and (".py:" in word or lacks_its_function) else words


def _is_script(path: Path) -> bool:
    """Windows calls every file executable, and starts none by its first line."""
    if sys.platform == "win32" or not path.is_file() or not os.access(path, os.R_OK | os.X_OK):
        return False
    return path.read_bytes().startswith(b"#!")


class _BadLine(Exception):
    """Standard output has something other than one reply."""

    def __init__(self, line: bytes, what: str, is_reply: bool):
        self.what = what
        self.shown = line[:100].decode(errors="replace").rstrip()
        super().__init__(f"standard output has {what}: {self.shown!r}")
        self.is_reply = is_reply  # or else it may be left over from the case before


class Program:
    def __init__(self, command: Sequence[str], greets: bool = False):
        self.command = command
        self.greets = greets  # with an empty line, once it is loaded
        self.process: Process | None = None
        self.start_up: float | None = None  # how long its very first reply took
        self.settled = False
        self.stderr_size = 0
        self.left_over: LeftOver | None = None

    @classmethod
    def for_function(cls, target: str) -> "Program":
        path, _, name = target.rpartition(":")
        if not path or not name.isidentifier():
            raise GlueError(f"expected FILE.py:FUNCTION, or -- and a command, not {target!r}")
        if not Path(path).is_file():
            raise GlueError(f"there is no file {path}")
        return cls([sys.executable, "-BP", "-m", f"{__package__}.serve", path, name], greets=True)

    def send(self, request: Mapping[str, object], timeout: float) -> Reply:
        was_running = self.process is not None
        try:
            return self._exchange(request, timeout)
        except _BadLine as bad:
            self.stop()
            if not self.settled:
                raise GlueError(f"{bad}\n{HOW_TO_REPLY}") from None
            if bad.is_reply or not was_running:
                raise Malformed(str(bad), HOW_TO_REPLY) from None
            reply = self.send(request, timeout)  # a new process shows whose line it was
            self.left_over = LeftOver(bad.what, bad.shown)
            return reply

    def expect(self, request: Mapping[str, object]) -> None:
        process = self.process
        if process and self.settled and process.unanswered is None and process.lines.empty():
            process.request(request)
            time.sleep(HANDING_OVER)

    def _exchange(self, request: Mapping[str, object], timeout: float) -> Reply:
        if self.process and self.process.unanswered not in (None, request):
            self.stop()  # its reply is no longer wanted, and may never come
        process, grace = self.process, 0.0
        if process is None:
            process, grace = self._start(timeout), 2 * (self.start_up or 0)
        began = time.monotonic()
        if process.unanswered is None:
            if extra := process.waiting_line():
                raise _BadLine(extra, "a line that no request asked for", is_reply=False)
            process.request(request)
        line = process.line(timeout + grace)
        if line is None:
            raise self._silent(process, timeout)
        if not line:
            raise self._exited(process)
        self.start_up = self.start_up or time.monotonic() - began
        reply = _reply(line)
        process.stderr, process.unanswered = b"", None
        process.replies += 1
        self.settled |= process.replies >= SETTLED
        return reply

    def _start(self, timeout: float) -> Process:
        process = self.process = Process(self.command)
        if self.greets and not process.line(max(timeout, LOADING)):
            self.stop(patience=1)
            silence = f"{self.command[-2]} exits or hangs when it is imported"
            raise GlueError("\n".join(_last_lines(process)) or silence)
        return process

    def _exited(self, process: Process) -> Exited:
        self.stop(patience=1)
        code = process.popen.returncode
        how = f"exits with code {code}" if code >= 0 else f"dies ({signal.strsignal(-code)})"
        crashed = crash.from_text(process.printed())
        if crashed is None:
            kind, detail = f"exit {code}", _last_words(process)
        else:
            kind, detail = (
                crashed.kind,
                f"{crashed.reason}\n{crashed.place or _last_words(process)}",
            )
        return Exited(f"the program {how} without a reply", kind, detail, crashed)

    def _silent(self, process: Process, timeout: float) -> GlueError | TimedOut:
        process.requests.put(None)
        was_only_held_back = self.start_up is None and not self.greets and process.line(0.5)
        self.stop()
        if was_only_held_back:
            return GlueError(
                f"the reply came only when the input was closed, after {timeout:g} s: read one "
                "line at a time, end each reply with a newline, and flush standard output. "
                "If the program is merely slow to start, raise --timeout"
            )
        flood = " while standard error is flooded" if process.stderr_size > FLOOD else ""
        return TimedOut(f"no reply within {timeout:g} s{flood}", _last_words(process))

    def stop(self, patience: float = 0) -> None:
        process, self.process = self.process, None
        if process:
            process.kill(patience)
            self.stderr_size += process.stderr_size

    def notes(self) -> list[Note]:
        notes: list[Note] = []
        if self.stderr_size > FLOOD:
            notes.append(Flooded(self.stderr_size))
        if self.left_over:
            notes.append(self.left_over)
        return notes


def _reply(line: bytes) -> Reply:
    is_reply = line.lstrip().startswith(b"{")
    if len(line) == MAX_REPLY:
        raise _BadLine(line, f"more than {MAX_REPLY // 10**6} MB without a newline", is_reply)
    try:
        reply = load(line)
    except ValueError as error:
        raise _BadLine(line, f"a line that cannot be read ({error})", is_reply) from None
    if not isinstance(reply, dict):
        raise _BadLine(line, "a line that is no JSON object", is_reply)
    return reply


def _last_lines(process: Process) -> list[str]:
    return [line[:SHOWN_WIDTH] for line in process.printed().splitlines()[-SHOWN_LINES:]]


def _last_words(process: Process) -> str:
    lines = _last_lines(process)
    return "\n".join(["its standard error ends:", *lines]) if lines else ""
