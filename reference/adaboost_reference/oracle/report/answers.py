"""Words on what a weak classifier answers."""

from dataclasses import dataclass

from ...typedefs import Label
from .statements import Cause, Convention, Statement

LABELS_SHOWN = 10

NO_LABEL = Cause(
    "no-label",
    "a classifier answers with something that is no label of y",
    "return one of y's labels for every row, also for an x equal to the threshold; "
    "in Real or Gentle AdaBoost, give `outputs` in place of `alpha` and `predictions`",
)
STUMP_MISMATCH = Cause(
    "stump-mismatch",
    "a round's `stump` does not give its `predictions`",
    "report the classifier that predicts; x <= threshold goes left",
)
FEATURE_FROM_ONE = Cause(
    "feature-from-one",
    "each stump's `feature` is counted from 1",
    "count the columns from 0 when you write the trace",
)


@dataclass(frozen=True)
class NoLabel(Statement):
    row: int
    answer: Label | None  # None where the round gives only its stump
    labels: tuple[Label, ...]

    def __str__(self) -> str:
        answer = "with no label" if self.answer is None else repr(self.answer)
        labels = ", ".join(map(repr, self.labels[:LABELS_SHOWN]))
        return f"the classifier answers {answer} for row {self.row}; the labels are {labels}"


@dataclass(frozen=True)
class StumpDisagrees(Statement):
    row: int

    def __str__(self) -> str:
        return f"the stump and the predictions disagree on row {self.row}"


@dataclass(frozen=True)
class ShiftedFeaturesFit(Statement):
    def __str__(self) -> str:
        return "with 1 taken from every `feature`, this round is right"


@dataclass(frozen=True)
class ThresholdGoesRight(Convention):
    name = "threshold"

    def __str__(self) -> str:
        return "a row on the threshold goes right"
