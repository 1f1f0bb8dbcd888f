"""The trace format, version 1: its fields, once they are read, and its limits."""

from dataclasses import dataclass
from typing import Literal

from ...variants import Variant

VERSION = 1

# Within these limits, neither the answers nor the votes take more than 400 MB.
MAX_BYTES = 500_000_000
MAX_ROUNDS = 100_000
MAX_ANSWERS = 200_000_000  # rows × rounds
MAX_SUMS = 50_000_000  # rows × classes

Value = bool | int | float | str
Numbers = list[float] | list[list[float]]  # for each row one number, or one for each class
TraceLearner = Literal["stump", "other"]

VARIANTS: dict[str, Variant] = {
    "samme": "samme",
    "SAMME": "samme",
    "m1": "m1",
    "M1": "m1",
    "real": "real",
    "SAMME.R": "real",
    "gentle": "gentle",
}
REAL_VALUED = ("real", "gentle")
LEARNERS: dict[str, TraceLearner] = {"stump": "stump", "other": "other"}


@dataclass(frozen=True)
class TraceStump:
    """Rows with x[feature] <= threshold, or x[feature] == category, get the label `left`."""

    feature: int
    left: Value
    right: Value
    threshold: float | None = None
    category: str | None = None


@dataclass(frozen=True)
class TraceRound:
    """One round. It has `predictions` or `stump`, or else `outputs` and an alpha of 1."""

    alpha: float
    predictions: list[Value] | None = None
    stump: TraceStump | None = None
    outputs: Numbers | None = None
    error: float | None = None
    normalizer: float | None = None
    weights: list[float] | None = None  # after the update
    rows: list[int] | None = None


@dataclass(frozen=True)
class Trace:
    """One recorded run of AdaBoost."""

    X: list[list[Value]]
    y: list[Value]
    rounds: list[TraceRound]
    version: int = VERSION
    n_rounds: int | None = None
    predictions: list[Value] | None = None
    scores: Numbers | None = None
    probabilities: Numbers | None = None
    X_eval: list[list[Value]] | None = None
    sample_weight: list[float] | None = None
    learning_rate: float = 1.0
    variant: Variant | None = None
    learner: TraceLearner | None = None
    leaves: bool | None = None  # False: equal real-valued outputs are no leaf


class Refusal(ValueError):
    """A trace cannot be judged. `path` leads to the bad field, as in ".rounds[2].alpha"."""

    def __init__(self, problem: str, path: str = ""):
        super().__init__(problem, path)
        self.problem, self.path = problem, path

    def __str__(self) -> str:
        return f"{self.problem} - at `${self.path}`"

    def under(self, step: str) -> "Refusal":
        return Refusal(self.problem, step + self.path)


def cannot_be_judged(algorithm: str) -> str:
    return f"{algorithm} has other formulas than AdaBoost for classification, and cannot be judged"


def check_size(n_rows: int, n_rounds: int, n_classes: int) -> None:
    if n_rounds > MAX_ROUNDS:
        raise Refusal(f"there are more rounds than the limit of {MAX_ROUNDS:,}", ".rounds")
    if n_rows * n_classes > MAX_SUMS:
        raise Refusal(f"rows × classes is above the limit of {MAX_SUMS:,}", ".y")
    if n_rows * n_rounds > MAX_ANSWERS:
        raise Refusal(f"rows × rounds is above the limit of {MAX_ANSWERS:,}", ".rounds")
