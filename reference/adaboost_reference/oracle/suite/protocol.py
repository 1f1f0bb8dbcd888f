"""What the suite needs of an implementation, and the ways in which asking it can go wrong."""

from collections.abc import Mapping
from typing import Protocol

Reply = dict[str, object]


class GlueError(ValueError):
    """The implementation cannot be talked to, so nothing is known about its algorithm."""


class NoReply(Exception):
    """A case got no usable reply. `detail` is what the implementation said about it."""

    def __init__(self, summary: str, detail: str = ""):
        super().__init__(summary)
        self.summary, self.detail = summary, detail


class Raised(NoReply):
    """It replied with an exception, which is the way to refuse data."""


class Exited(NoReply):
    pass


class TimedOut(NoReply):
    pass


class Malformed(NoReply):
    pass


class Implementation(Protocol):
    def ask(self, request: Mapping[str, object], timeout: float) -> Reply: ...

    def stop(self) -> None:
        """End its process, if it has one. The next request starts a new one."""

    def notes(self) -> list[str]: ...
