"""How long to wait for a reply."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from .case import Case
from .protocol import Exited, Raised, TimedOut

TIMEOUT = 20.0  # seconds, unless the user says otherwise
LONG_TIMEOUT = 120.0  # for the groups with many rows or rounds
LONG_GROUPS = ("scale", "boosting")
LEAST_TIMEOUT = 2.0  # and so many times the slowest reply, where a hang is likely
SLOWER = 10
WIDE = 1e9  # a grid with a fixed step cannot cross a range of values as wide as this


@dataclass
class Patience:
    timeout: float | None = None  # the user's
    slowest: float = 0.0
    hung: bool = False
    too_wide: float = math.inf  # the narrowest range of values that it failed to cross

    def seconds_for(self, case: Case) -> float:
        if self.timeout is not None:
            return self.timeout
        if case.group in LONG_GROUPS and not (self.hung and case.group == "boosting"):
            return LONG_TIMEOUT
        if self.hung or (self.slowest and _width(case) >= WIDE):  # one long wait is enough
            return min(TIMEOUT, LEAST_TIMEOUT + SLOWER * self.slowest)
        return TIMEOUT

    def gave_up_on(self, case: Case) -> bool:
        return _width(case) >= self.too_wide

    @contextmanager
    def waiting_for(self, case: Case) -> Iterator[float]:
        began = time.monotonic()
        try:
            yield self.seconds_for(case)
        except (TimedOut, Raised, Exited) as failure:
            exhausted = isinstance(failure, TimedOut) or "Memory" in failure.kind
            if exhausted and _width(case) >= WIDE:
                self.too_wide = _width(case)
            elif isinstance(failure, TimedOut):
                self.hung = True
            raise
        self.slowest = max(self.slowest, time.monotonic() - began)


def wide_range(case: Case) -> tuple[float, float]:
    """The ends of the column whose values lie farthest apart."""
    ends = [(levels[0], levels[-1]) for levels in case.levels]
    return max(ends, key=lambda end: end[1] - end[0])


def _width(case: Case) -> float:
    """A user's own input is never skipped for its range."""
    low, high = wide_range(case)
    return 0 if case.group == "input" else high - low
