"""Signals and warnings belong to the whole process. These borrow them, and give them back."""

import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

RING_AGAIN = 0.05  # seconds; a bare `except:` in the function may swallow the first alarm


class OutOfTime(BaseException):
    """Not an Exception, so that the function's own handlers let it through."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise OutOfTime in the block. Only the main thread can be stopped, and not on Windows."""
    if sys.platform == "win32" or not _may_handle(signal.SIGALRM):
        yield
        return
    began, running = time.monotonic(), True

    def ring(_: int) -> None:
        if running:
            raise OutOfTime

    delay, interval = signal.setitimer(signal.ITIMER_REAL, 0)
    try:
        with _handled(signal.SIGALRM, ring):
            try:
                signal.setitimer(signal.ITIMER_REAL, seconds, RING_AGAIN)
                yield
            finally:
                running = False
                signal.setitimer(signal.ITIMER_REAL, 0)
    finally:
        if delay:  # the caller's own timer, such as pytest-timeout's, has run on meanwhile
            left = delay - (time.monotonic() - began)
            signal.setitimer(signal.ITIMER_REAL, max(left, RING_AGAIN), interval)


@contextmanager
def exit_on_signals() -> Iterator[None]:
    """Leave through `finally` when CI cancels the job or the terminal closes.

    The program under test has a session of its own, so these signals do not reach it.
    """
    names = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    numbers = [number for number in signal.Signals if number.name in names]
    with ExitStack() as stack:
        for number in numbers:
            if _may_handle(number) and signal.getsignal(number) != signal.SIG_IGN:  # by nohup
                stack.enter_context(_handled(number, lambda number: sys.exit(128 + number)))
        yield


def _may_handle(number: int) -> bool:
    """A handler that was not set from Python could not be put back."""
    is_main = threading.current_thread() is threading.main_thread()
    return is_main and signal.getsignal(number) is not None


@contextmanager
def _handled(number: int, handler: Callable[[int], None]) -> Iterator[None]:
    previous = signal.signal(number, lambda number, _: handler(number))
    try:
        yield
    finally:
        signal.signal(number, previous)


class _SharedSilence:
    """Threads that each saved and restored the filters would restore one another's changes.

    So the first one in saves them, and the last one out restores them.
    """

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.inside = 0
        self.saved = ExitStack()

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self.lock:
            if self.inside == 0:
                self.saved.enter_context(warnings.catch_warnings(action="ignore"))
            self.inside += 1
        try:
            yield
        finally:
            with self.lock:
                self.inside -= 1
                if self.inside == 0:
                    self.saved.close()


without_warnings = _SharedSilence()
