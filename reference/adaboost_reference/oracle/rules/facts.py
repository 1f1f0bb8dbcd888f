"""For a verdict that draws on many runs: what one of them shows, and what the others have."""

from collections.abc import Container
from dataclasses import dataclass, field

from ...stumps import Stump
from ..declarations import CRITERIA, Criterion
from ..report.model import Report
from ..report.statements import Statement
from .conventions import ROUNDS_TO_AGREE


@dataclass(frozen=True)
class Missed:
    """A round whose classifier was not the best stump by some criterion."""

    round: int  # from 1
    error: float  # of the run's classifier
    better: Stump  # the best by that criterion


@dataclass(frozen=True)
class Progress:
    """Training errors among the rows of positive weight. A tied vote counts as an error."""

    rounds: int
    first: int  # of the first classifier alone
    last: int  # of the whole ensemble
    improved: bool  # after some round, the ensemble has fewer than its first classifier


@dataclass
class Facts:
    excuse: Statement | None = None  # why the learner was not held to stumps
    surveyed: int = 0  # how many rounds were held against the best stumps
    fitting: list[Criterion] = field(default_factory=list)  # by these, each of them is the best
    missed: dict[Criterion, Missed] = field(default_factory=dict)  # the first miss of the others
    progress: Progress | None = None  # None without rounds
    restarts: int = 0  # how many rounds began again from the first weights


@dataclass(repr=False)
class RunReport(Report):
    facts: Facts = field(default_factory=Facts)


@dataclass(frozen=True)
class OtherRuns:
    """What other runs of the same implementation have shown."""

    excuse: Statement | None = None  # why its learner is not held to stumps
    criteria: tuple[Criterion, ...] = CRITERIA  # that its stumps may be following
    rounds_to_agree: int = ROUNDS_TO_AGREE  # on an unusual factor on the alphas
    diagnosed: Container[int] = ()  # the rounds whose wrong numbers need no further cause
