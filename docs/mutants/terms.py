"""The terms that the parts of the measure share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Step = Literal["learner", "error", "alpha", "update", "stop", "vote"]
STEPS: tuple[Step, ...] = ("learner", "error", "alpha", "update", "stop", "vote")


@dataclass(frozen=True)
class Declarations:
    labels: tuple[int, int] = (-1, 1)
    many_classes: bool = False
    sample_weights: bool = False
    learning_rate: float = 1.0


@dataclass(frozen=True)
class Subject:
    """A module with a function `glue`. Only the statements in `steps` are mutated."""

    name: str
    source: str
    declarations: Declarations
    steps: Mapping[int, Step]  # by the number of a statement's first line
