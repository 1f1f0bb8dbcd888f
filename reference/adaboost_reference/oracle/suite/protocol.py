"""What the suite needs of an implementation, and the ways in which asking it can go wrong."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from ..report.statements import Note
from ..trace.adapters import NotStump
from ..trace.stages import Mismatch
from .crash import Crash, Place

Reply = dict[str, object]

OBSERVED = "observed"  # the key under which the reply of a Python function has an `Observed`


@dataclass(frozen=True)
class Observed:
    """What calling a Python function shows, beyond the reply that any program could give."""

    crash: Crash | None = None
    unwritable: str | None = None  # why what it returned is no JSON
    other_algorithm: str | None = None  # the name of what it fitted in place of AdaBoost
    changed: tuple[str, ...] = ()  # the arguments that it wrote to
    not_stump: NotStump | None = None
    mismatches: tuple[Mismatch, ...] = ()


class GlueError(ValueError):
    """The implementation cannot be talked to, so nothing is known about its algorithm."""


class OtherAlgorithm(GlueError):
    """The implementation is of an algorithm with other formulas."""


class NoReply(Exception):
    """A case got no usable reply. `detail` is what the implementation said about it.

    Failures of one `kind` are likely to be one fault.
    """

    def __init__(self, summary: str, kind: str, detail: str = "", crash: Crash | None = None):
        super().__init__(summary)
        self.summary, self.kind, self.detail = summary, kind, detail
        self.reason: str | None = crash.reason if crash else None
        self.place: Place | None = crash.place if crash else None


class Raised(NoReply):
    """It replied with an exception, which is the way to refuse data."""


class Exited(NoReply):
    pass


class TimedOut(NoReply):
    def __init__(self, summary: str, detail: str = ""):
        super().__init__(summary, "time-out", detail)


class Malformed(NoReply):
    def __init__(self, summary: str, detail: str = ""):
        super().__init__(summary, "malformed", detail)


class Implementation(Protocol):
    def send(self, request: Mapping[str, object], timeout: float) -> Reply: ...

    def expect(self, request: Mapping[str, object]) -> None:
        """This request will be sent next. A process may work on it in the meantime."""

    def stop(self) -> None:
        """End its process, if it has one. The next request starts a new one."""

    def notes(self) -> list[Note]: ...
