"""Words on a run's conventions, and on what was checked."""

import math
from dataclasses import dataclass
from enum import Enum

from ...page.english import counted
from .statements import Convention, Note, Step

HALF_LOG = "½ ln((1 − e)/e)"
USUAL_SCALES = {1.0: HALF_LOG, 2.0: "ln((1 − e)/e)"}
FLOAT_PRECISION = 1e-16


@dataclass(frozen=True)
class AlphaScale(Convention):
    name = "alpha"

    factor: float  # on ½ ln

    @property
    def usual(self) -> bool:
        return self.factor in USUAL_SCALES

    def __str__(self) -> str:
        return USUAL_SCALES.get(self.factor, f"{self.factor:.6g} × {HALF_LOG}")


@dataclass(frozen=True)
class Agreement(Convention):
    name = "agreement"

    worst_gap: float  # as a difference of errors
    rounds: int | None  # None for a summary of several runs
    tolerance: float

    def __str__(self) -> str:
        digits = math.floor(-math.log10(max(self.worst_gap, FLOAT_PRECISION)))
        if self.rounds is None:
            return f"{digits} digits of e"
        return (
            f"{digits} digits of e over {counted(self.rounds, 'round')} "
            f"(the tolerance is {self.tolerance:.2g})"
        )


@dataclass(frozen=True)
class ManyClasses(Convention):
    name = "variant"

    variant: str
    n_classes: int

    def __str__(self) -> str:
        return f"{self.variant.upper()}, {self.n_classes} classes"


@dataclass(frozen=True)
class LearningRate(Convention):
    name = "learning rate"

    rate: float

    def __str__(self) -> str:
        return f"{self.rate:g}"


@dataclass(frozen=True)
class UpdatesWithReportedAlphas(Convention):
    name = "update"

    def __str__(self) -> str:
        return "uses the reported alphas, guards and rounding included"


@dataclass(frozen=True)
class FlooredWeights(Convention):
    name = "weights"

    def __str__(self) -> str:
        return "floored at machine epsilon"


@dataclass(frozen=True)
class Rescales(Convention):
    name = "normalizer"

    rows: str

    def __str__(self) -> str:
        return f"{self.rows} rescaled"


@dataclass(frozen=True)
class PerfectAlpha(Convention):
    name = "perfect classifier"

    alpha: float

    def __str__(self) -> str:
        return f"gets alpha {self.alpha:.4g}"


@dataclass(frozen=True)
class NegativeAlpha(Note):
    step = Step.LEARNER

    round: int
    error: float
    flips: bool  # only with two classes has a classifier an opposite

    def __str__(self) -> str:
        seen = f"Round {self.round} has e = {self.error:.4g} and a negative alpha."
        if not self.flips:
            return f"{seen} With many classes the textbook stops there."
        return (
            f"{seen} It is the flipped classifier: α·G, the weights and the vote are those of its "
            f"opposite, which has e = {1 - self.error:.4g}."
        )


@dataclass(frozen=True)
class RoundsAfterPerfect(Note):
    step = Step.STOP

    round: int

    def __str__(self) -> str:
        return (
            f"The classifier of round {self.round} makes no error, "
            "so the later rounds count only in the vote."
        )


class Part(Enum):
    """Something that a trace may show."""

    ALPHAS = "alphas"
    OUTPUTS = "outputs"
    ERRORS = "errors"
    NORMALIZERS = "normalizers"
    WEIGHTS = "weights"
    SCORES = "scores"
    PROBABILITIES = "probabilities"
    VOTE = "the vote"
    NEW_ROWS = "the vote on new rows"
    N_ROUNDS = "the number of rounds"
    UPDATE = "the weight update"


def _listed(parts: tuple[Part, ...]) -> str:
    return ", ".join(part.value for part in parts)


@dataclass(frozen=True)
class Checked(Note):
    n_rows: int
    rounds: int
    parts: tuple[Part, ...]

    def __str__(self) -> str:
        return (
            f"Checked on {counted(self.n_rows, 'row')} and {counted(self.rounds, 'round')}: "
            f"{_listed(self.parts) or 'nothing'}. "
            "This report counts rows and columns from 0, and rounds from 1."
        )


@dataclass(frozen=True)
class NotChecked(Note):
    parts: tuple[Part, ...]

    def __str__(self) -> str:
        return f"Not checked, as the trace does not show them: {_listed(self.parts)}."
