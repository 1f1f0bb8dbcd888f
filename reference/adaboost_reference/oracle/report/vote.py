"""Words on the ensemble's predictions, scores and probabilities."""

from dataclasses import dataclass
from enum import Enum

from ...page.english import counted
from ...typedefs import Label
from .numbers import apart
from .statements import Cause, Note, Statement, Step

PERFECT_LOST = Cause(
    "perfect-lost",
    "a classifier with e = 0 is lost, usually to a division by 0 or a NaN",
    "at e = 0, let that classifier decide alone and stop",
)
PERFECT_OUTVOTED = Cause(
    "perfect-outvoted",
    "a classifier with e = 0 gets a small alpha, and the others outvote it",
    "give it more than all other alphas together, or drop the others",
)
VOTE_UNWEIGHTED = Cause(
    "vote-unweighted",
    "every classifier gets one vote, whatever its alpha",
    "predict sign(sum(alpha * G(x)))",
)
VOTE_INCOMPLETE = Cause(
    "vote-incomplete",
    "the vote leaves out some of the rounds",
    "sum alpha * G(x) over all rounds",
)
VOTE_LABELS_NOT_SIGNS = Cause(
    "vote-labels-not-signs",
    "labels such as 0/1 or 1/2 are summed as if they were -1/+1",
    "map the labels to -1 and +1 before the vote",
)
WRONG_VOTE = Cause(
    "wrong-vote",
    "the final answer is not the weighted vote of the reported classifiers",
    "predict sign(sum(alpha * G(x))), or with many classes the largest sum of alphas",
    symptom=True,
)
WRONG_SCORES = Cause(
    "wrong-scores",
    "the scores are no positive multiple of sum(alpha * G(x))",
    "sum alpha * G(x), with G(x) = +1 for the label that sorts last",
    symptom=True,
)
WRONG_PROBABILITIES = Cause(
    "wrong-probabilities",
    "the probabilities do not follow from the weighted vote",
    "take the softmax of one positive multiple of the scores, with the classes in sorted order",
    symptom=True,
)


@dataclass(frozen=True)
class Row:
    index: int
    new: bool  # beyond the training rows

    def __str__(self) -> str:
        return f"the new row {self.index} of X_eval" if self.new else f"row {self.index}"


class Miscount(Enum):
    """A wrong way to count the votes."""

    MAJORITY = "a plain majority"
    LAST_ALONE = "the last classifier alone"
    FIRST_ALONE = "the first classifier alone"
    WITHOUT_LAST = "leaving out the last round"
    WITHOUT_FIRST = "leaving out the first round"
    RAW_LABELS = "the sign of sum(alpha * label)"
    REVERSED = "the vote with its sign reversed"
    SIGN_ONLY = "the bare sign of the vote"


MISCOUNT_CAUSES = {
    Miscount.MAJORITY: VOTE_UNWEIGHTED,
    Miscount.LAST_ALONE: VOTE_INCOMPLETE,
    Miscount.FIRST_ALONE: VOTE_INCOMPLETE,
    Miscount.WITHOUT_LAST: VOTE_INCOMPLETE,
    Miscount.WITHOUT_FIRST: VOTE_INCOMPLETE,
    Miscount.RAW_LABELS: VOTE_LABELS_NOT_SIGNS,
    Miscount.REVERSED: WRONG_VOTE,
    Miscount.SIGN_ONLY: WRONG_VOTE,
}


class Output(Enum):
    PREDICTIONS = "predictions"
    SCORES = "scores"
    PROBABILITIES = "probabilities"


@dataclass(frozen=True)
class MiscountFits(Statement):
    miscount: Miscount
    output: Output

    def __str__(self) -> str:
        return f"{self.miscount.value} gives all of your {self.output.value}"


@dataclass(frozen=True)
class WrongPrediction(Statement):
    row: Row
    given: Label
    winner: Label
    differing: int
    n_rows: int

    def __str__(self) -> str:
        return (
            f"the prediction for {self.row} is {self.given!r}; the weighted vote is "
            f"{self.winner!r} ({self.differing:,} of {counted(self.n_rows, 'row')} differ)"
        )


@dataclass(frozen=True)
class PerfectIgnored(Statement):
    round: int
    wrong: int
    n_rows: int

    def __str__(self) -> str:
        return (
            f"the classifier of round {self.round} makes no error, but the ensemble gets "
            f"{self.wrong:,} of {counted(self.n_rows, 'row')} wrong"
        )


@dataclass(frozen=True)
class PerfectWithoutVote(Statement):
    def __str__(self) -> str:
        return (
            "the classifier makes no error, but its alpha casts no vote, "
            "and there are no `predictions` to show that it decides alone"
        )


@dataclass(frozen=True)
class TooSmallAnAlpha(Statement):
    alpha: float

    def __str__(self) -> str:
        return f"its alpha is {self.alpha:.4g}, and the vote gives just those errors"


@dataclass(frozen=True)
class WrongScore(Statement):
    row: Row
    given: float
    true: float

    def __str__(self) -> str:
        given, true = apart(self.given, self.true)
        return f"the score of {self.row} is {given}; on that scale the vote gives {true}"


@dataclass(frozen=True)
class WrongFavourite(Statement):
    row: Row
    output: Output

    def __str__(self) -> str:
        return f"the {self.output.value} of {self.row} name the wrong class"


@dataclass(frozen=True)
class NoDistribution(Statement):
    row: Row
    total: float

    def __str__(self) -> str:
        return (
            f"the probabilities of {self.row} must lie between 0 and 1 and total 1; "
            f"they total {self.total:.6g}"
        )


@dataclass(frozen=True)
class NoSoftmax(Statement):
    def __str__(self) -> str:
        return (
            "the probabilities are neither the softmax of one positive multiple of the scores "
            "nor each class's share of the alphas"
        )


@dataclass(frozen=True)
class TieWithoutLabel(Note):
    step = Step.VOTE

    answer: Label
    known_tie: bool  # False on a new row that the rounds do not cover

    def __str__(self) -> str:
        where = "A tied vote" if self.known_tie else "A new row, perhaps a tie,"
        return f"{where} is answered with {self.answer!r}, which is no label."
