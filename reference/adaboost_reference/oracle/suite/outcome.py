"""What became of a case, or of a check that spans several."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

from ..report.answers import NoLabel, StumpDisagrees
from ..report.learner import NoStump, NotBest, Stalls, StopsEarly, TooManyRounds
from ..report.model import Finding
from ..report.statements import Note, Statement, Step
from ..report.suite import (
    TIME_OUT,
    ChangedInPlace,
    NoStumpOnNewRows,
    Unanswered,
    UnexplainedLabels,
)
from ..report.vote import PerfectIgnored, PerfectWithoutVote
from ..rules.facts import RunReport
from ..trace.run import Run
from .case import Case, group_of

Status = Literal["pass", "fail", "note", "known", "skipped"]


@dataclass(frozen=True, kw_only=True)
class Judged:
    """A case, or a check that spans cases."""

    id: str
    report: RunReport = field(default_factory=RunReport)
    skipped: Statement | None = None  # why it could not be judged
    seconds: float = 0.0

    @property
    def group(self) -> str:
        return group_of(self.id)

    @property
    def findings(self) -> list[Finding]:
        return self.report.findings


@dataclass(frozen=True, kw_only=True)
class Outcome(Judged):
    case: Case
    run: Run | None = None  # None without a usable reply
    by_labels: bool = False  # the reply had no rounds

    @property
    def hung(self) -> bool:
        return any(TIME_OUT in finding.shown for finding in self.findings)

    def has(self, *families: "Family") -> bool:
        return any(family(finding) in families for finding in self.findings)


class Family(Enum):
    """The kind of rule that a finding breaks. One fault shows in one family, as a rule."""

    NUMBERS = auto()  # errors, alphas and weights
    ANSWERS = auto()  # a weak classifier's answers are no labels, or not its stump's
    CHOICE = auto()  # a better stump was there, but it took another or stopped
    EXTRA_ROUNDS = auto()
    NEW_ROWS = auto()
    VOTE = auto()
    PERFECT = auto()  # a classifier without errors does not decide
    LABELS = auto()  # as judged by labels alone
    ARGUMENTS = auto()
    NO_REPLY = auto()
    NOTE = auto()  # under `strict`


def family(finding: Finding) -> Family:
    match finding.problem:
        case Note():
            return Family.NOTE
        case Unanswered():
            return Family.NO_REPLY
        case NotBest() | NoStump() | Stalls() | StopsEarly() if finding.step is not Step.UPDATE:
            return Family.CHOICE
        case NoLabel() | StumpDisagrees():
            return Family.ANSWERS
        case PerfectIgnored() | PerfectWithoutVote():
            return Family.PERFECT
        case TooManyRounds():
            return Family.EXTRA_ROUNDS
        case NoStumpOnNewRows():
            return Family.NEW_ROWS
        case UnexplainedLabels():
            return Family.LABELS
        case ChangedInPlace():
            return Family.ARGUMENTS
    return Family.VOTE if finding.step is Step.VOTE else Family.NUMBERS
