"""The kinds of thing that the oracle says.

Each thing said is a frozen dataclass: its fields are the facts, and `__str__` puts them into
words. The rules build these values and may read their fields, but never their words.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar


class Step(StrEnum):
    """The part of an implementation that is at fault."""

    START = "start"  # the first weights
    LEARNER = "learner"
    ERROR = "error"
    ALPHA = "alpha"
    UPDATE = "update"  # the new weights, their normalizer, and draws from them
    STOP = "stop"
    VOTE = "vote"  # predictions, scores and probabilities
    STATE = "state"  # what one fit leaves behind for the next
    PROGRAM = "program"  # a crash, a time-out or a malformed reply
    UNKNOWN = "unknown"  # the evidence does not single out a step


class Statement(ABC):
    """What is wrong, or the evidence for a cause."""

    needs_cause: ClassVar[bool] = True  # as a finding without a cause, it says "not found"

    @abstractmethod
    def __str__(self) -> str: ...


class Note(Statement):
    """Something that does not fail a run."""

    # The step that is unusual: under `strict`, such a note fails. A note without a step only
    # tells the reader what was checked.
    step: ClassVar[Step | None] = None


class Convention(Statement):
    """One of several right ways, as seen in a run."""

    name: ClassVar[str]


class Detail(Statement):
    """A further paragraph of a finding."""

    heading: ClassVar[str]  # of five letters at most
    is_command: ClassVar[bool] = False  # commands stay on one line, to be copied

    def as_dict(self) -> dict[str, object]:
        """Further keys for the finding's JSON."""
        return {}


@dataclass(frozen=True)
class Cause:
    id: str
    what: str
    fix: str
    symptom: bool = False  # it says what was seen, which several faults could produce
