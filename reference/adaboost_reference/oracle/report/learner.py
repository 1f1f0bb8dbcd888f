"""Words on the weak learner's choices, on the number of rounds, and on whether a run boosts."""

from dataclasses import dataclass
from enum import Enum

from ...page.english import counted
from ...stumps import Stump
from ..declarations import Criterion
from .statements import Cause, Convention, Note, Statement, Step

CRITERION_NAMES: dict[Criterion, str] = {
    "error": "least error",
    "gini": "Gini",
    "entropy": "entropy",
    "z": "2√(W₊W₋)",
}

NOT_BEST_STUMP = Cause(
    "not-best-stump",
    "the stump is not the best one by the learner's criterion",
    "try every feature, threshold and direction under the current weights",
    symptom=True,
)
STALL = Cause(
    "stall",
    "the weak learner keeps returning classifiers at chance, though a better stump exists",
    "try every feature, threshold and direction, and label each side by its weighted majority",
    symptom=True,
)
EARLY_STOP = Cause(
    "early-stop",
    "the run stops while training errors are left and a stump still beats chance",
    "stop only at e = 0, at chance or with no training error; search every stump",
    symptom=True,
)
EXTRA_ROUNDS = Cause(
    "extra-rounds",
    "there are more rounds than were asked for",
    "check the loop's bounds, and clear the learners when fit begins",
)
NO_BOOSTING = Cause(
    "no-boosting",
    "the ensemble never does better than its first classifier",
    "give the weak learner the current weights in every round, and run all the rounds",
    symptom=True,
)


def stump_text(stump: Stump) -> str:
    test = f"== {stump.category!r}" if stump.threshold is None else f"<= {stump.threshold!r}"
    return f"(x[{stump.feature}] {test} → {stump.left!r}, else {stump.right!r})"


def criteria_text(criteria: tuple[Criterion, ...]) -> str:
    return " or ".join(CRITERION_NAMES[criterion] for criterion in criteria)


@dataclass(frozen=True)
class Better(Statement):
    """A stump that the learner could have chosen, with its weighted error."""

    stump: Stump
    error: float

    def __str__(self) -> str:
        return f"{stump_text(self.stump)} has e = {self.error:.4g}"


# Why a learner is not held to finding stumps.


@dataclass(frozen=True)
class DeclaredOther(Statement):
    def __str__(self) -> str:
        return 'the learner is declared "other"'


@dataclass(frozen=True)
class Resampled(Statement):
    def __str__(self) -> str:
        return "the rows are resampled"


@dataclass(frozen=True)
class SeenToBeNoStump(Statement):
    round: int

    def __str__(self) -> str:
        return f"the classifier of round {self.round} is no stump on X"


# What is wrong.


@dataclass(frozen=True)
class NoStump(Statement):
    def __str__(self) -> str:
        return "the classifier is no stump, though stumps are declared"


@dataclass(frozen=True)
class NotBest(Statement):
    error: float
    criterion: Criterion
    best: Stump

    def __str__(self) -> str:
        return (
            f"the stump (e = {self.error:.4g}) is not the best by "
            f"{CRITERION_NAMES[self.criterion]}: {stump_text(self.best)} is"
        )


@dataclass(frozen=True)
class Stalls(Statement):
    chance: float
    better: Better

    def __str__(self) -> str:
        return (
            f"three rounds running have e = {self.chance:.4g} and learn nothing, "
            f"while {self.better}"
        )


@dataclass(frozen=True)
class StopsEarly(Statement):
    ran: int
    asked: int
    better: Better

    def __str__(self) -> str:
        return (
            f"the run stops after {self.ran:,} of {counted(self.asked, 'round')} "
            f"with training errors left, while {self.better}"
        )


@dataclass(frozen=True)
class TooManyRounds(Statement):
    ran: int
    asked: int

    def __str__(self) -> str:
        return f"{counted(self.ran, 'round')} were run, but {self.asked:,} asked for"


@dataclass(frozen=True)
class DoesNotBoost(Statement):
    ran: int
    asked: int
    wrong: int
    n_rows: int
    better: Better

    def __str__(self) -> str:
        if self.ran == 1:
            what = f"only 1 of {counted(self.asked, 'round')} is run. Its classifier"
        else:
            what = f"all {self.ran:,} rounds make much the same errors. The first classifier"
        return (
            f"the run does not boost: {what} gets {self.wrong:,} of {counted(self.n_rows, 'row')} "
            f"wrong, and the ensemble no fewer, while under the new weights {self.better}"
        )


@dataclass(frozen=True)
class KeepsRestarting(Statement):
    restarts: int
    ran: int

    def __str__(self) -> str:
        return (
            f"the run does not boost: the weights start again in {self.restarts:,} of "
            f"{counted(self.ran, 'round')}, and the ensemble never beats its first classifier"
        )


# Evidence.


@dataclass(frozen=True)
class PerfectDropped(Statement):
    def __str__(self) -> str:
        return "that stump is perfect: it may be dropped at e = 0"


@dataclass(frozen=True)
class EqualErrors(Statement):
    def __str__(self) -> str:
        return "it stops where two errors in a row are equal, which is no reason to stop"


@dataclass(frozen=True)
class NoRoundKept(Statement):
    def __str__(self) -> str:
        return (
            "no round is kept. If it stops because its own e is at chance, look at how e is "
            "summed, at the first weights, and at the stumps that are tried"
        )


@dataclass(frozen=True)
class OneRoundKept(Statement):
    def __str__(self) -> str:
        return (
            "only one round is kept. If it stops because its own e is at chance, see that the "
            "new weights total 1, and that the weak learner is given them"
        )


@dataclass(frozen=True)
class NeverImproves(Statement):
    wrong: int

    def __str__(self) -> str:
        return f"no round gets below the first one's {counted(self.wrong, 'training error')}"


class Habit(Enum):
    """What all of a run's classifiers share, and no stump that beats chance does."""

    FIRST_WEIGHTS = "every classifier is the best stump under the first weights"
    COLUMNS = "no stump uses column {missed.feature}"
    DIRECTION = "all stumps point in one direction, and that one the other way"
    UNWEIGHTED_SIDES = "every side takes its unweighted majority"


@dataclass(frozen=True)
class Clues(Statement):
    habits: tuple[Habit, ...]
    missed: Stump

    def __str__(self) -> str:
        seen = "; ".join(habit.value.format(missed=self.missed) for habit in self.habits)
        return f"a clue, not a proof: {seen}"


# Notes and conventions.


@dataclass(frozen=True)
class Excused(Note):
    """What would fail a learner that is held to stumps."""

    step = Step.LEARNER

    round: int
    problem: Stalls | StopsEarly
    excuse: Statement

    def __str__(self) -> str:
        return f"Round {self.round}: {self.problem}. That is only a note, since {self.excuse}."


@dataclass(frozen=True)
class NoCriterionFits(Note):
    step = Step.LEARNER

    round: int

    def __str__(self) -> str:
        return (
            f"By round {self.round} the stumps are not the best by least error, Gini, entropy or "
            "2√(W₊W₋). AdaBoost allows that; --criterion demands the best."
        )


@dataclass(frozen=True)
class BoostingNotShown(Note):
    wrong: int

    def __str__(self) -> str:
        return (
            f"This run does not show that the implementation boosts: {NeverImproves(self.wrong)}. "
            "That can happen to a right one; `adaboost-ref test` can tell."
        )


@dataclass(frozen=True)
class BestBy(Convention):
    name = "stumps"

    criteria: tuple[Criterion, ...]
    first_rounds: int | None = None  # None if all rounds were judged

    def __str__(self) -> str:
        text = f"the best by {criteria_text(self.criteria)}"
        if self.first_rounds is None:
            return text
        return f"{text} (judged on {counted(self.first_rounds, 'round')})"


@dataclass(frozen=True)
class NotHeldToStumps(Convention):
    name = "learner"

    excuse: Statement

    def __str__(self) -> str:
        return f"not held to stumps, since {self.excuse}"


@dataclass(frozen=True)
class StopsOnPurpose(Convention):
    name = "stop"

    def __str__(self) -> str:
        return "early, as declared, while a stump still beats chance"
