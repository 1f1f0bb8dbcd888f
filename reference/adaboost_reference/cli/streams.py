"""The standard streams while a command runs. They are left as they were found."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def standard_streams() -> Iterator[None]:
    """Write UTF-8 whatever the locale. A closed input is empty; closed errors go nowhere."""
    with ExitStack() as stack:
        for name, mode in (("stdin", "r"), ("stderr", "w")):
            if getattr(sys, name) is None:
                stack.callback(setattr, sys, name, None)
                setattr(sys, name, stack.enter_context(open(os.devnull, mode)))
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and not stream.closed:
                stack.enter_context(_in_utf8(stream))
        yield


@contextmanager
def _in_utf8(stream: io.TextIOWrapper) -> Iterator[None]:
    encoding, errors = stream.encoding, stream.errors
    stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        yield
    finally:
        try:
            stream.flush()
        except OSError:
            _drop_unwritten(stream)
        stream.reconfigure(encoding=encoding, errors=errors)


def _drop_unwritten(stream: io.TextIOWrapper) -> None:
    """Empty the buffer of a broken stream, or Python would try it again at exit, and complain."""
    descriptor = stream.fileno()
    original = os.dup(descriptor)
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), descriptor)
    stream.flush()
    os.dup2(original, descriptor)
    os.close(original)
