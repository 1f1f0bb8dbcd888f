"""A cause: its stable id, the step of the algorithm that it lies in, and its words."""

from dataclasses import dataclass
from typing import Literal

Step = Literal["learner", "error", "alpha", "update", "stop", "vote"]


@dataclass(frozen=True)
class Cause:
    id: str
    step: Step | None  # None if it lies in no one step
    what: str
    fix: str
