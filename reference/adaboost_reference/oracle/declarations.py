"""What a user can declare about an implementation, to `check` and to the suite alike."""

from dataclasses import asdict, dataclass
from typing import Literal, get_args

from ..data import is_finite

Criterion = Literal["error", "gini", "entropy", "z"]  # z is Σ 2√(W₊W₋)
CRITERIA: tuple[Criterion, ...] = get_args(Criterion)
Learner = Literal["stump", "other"]


@dataclass(frozen=True, kw_only=True)
class Declarations:
    """Each field is a flag of both commands. None and False declare nothing."""

    tolerance: float | None = None
    learning_rate: float | None = None
    variant: str | None = None
    criterion: Criterion | None = None  # each stump must be the best by it
    learner: Learner | None = None  # None: held to stumps if its classifiers are stumps
    stops_early: bool = False
    restarts: bool = False
    balanced: bool = False
    strict: bool = False
    textbook: bool = False

    def __post_init__(self) -> None:
        tolerance = self.tolerance
        if tolerance is not None and not (is_finite(tolerance) and 0 < tolerance < 0.5):
            raise ValueError(f"the tolerance must lie between 0 and 0.5, not {tolerance!r}")
        if self.criterion is not None and self.criterion not in CRITERIA:
            choices = ", ".join(CRITERIA)
            raise ValueError(f"criterion must be one of {choices}, not {self.criterion!r}")
        if self.learner is not None and self.learner not in get_args(Learner):
            raise ValueError(f'learner must be "stump" or "other", not {self.learner!r}')

    def trace_fields(self) -> dict[str, object]:
        """The declarations that replace a trace's own fields."""
        fields = {
            "learning_rate": self.learning_rate,
            "variant": self.variant,
            "learner": self.learner,
        }
        return {name: value for name, value in fields.items() if value is not None}

    def as_keywords(self) -> dict[str, object]:
        """What is declared, by the names of the fields."""
        fields = asdict(self).items()
        return {name: value for name, value in fields if value is not None and value is not False}

    def as_arguments(self) -> list[str]:
        """What is declared, as on the command line."""
        arguments = []
        for name, value in self.as_keywords().items():
            arguments.append("--" + name.replace("_", "-"))
            if value is not True:
                arguments.append(str(value))
        return arguments
