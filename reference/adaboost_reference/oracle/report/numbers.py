"""Words on wrong errors, alphas and weights, on the evidence for their causes, and on draws."""

import json
import math
from dataclasses import dataclass
from enum import Enum, IntEnum
from itertools import groupby
from typing import NamedTuple

from ...page.english import counted
from .statements import Detail, Note, Statement, Step
from .waivers import Flag

DIGITS = 4  # of a number in a message, unless it takes more to tell it from another
ZERO = 1e-14  # a true alpha smaller than this is 0, but for floating point
LISTED = 5  # rounds; a longer list is cut short


def apart(a: float, b: float) -> tuple[str, str]:
    """Both numbers, with as many significant digits as it takes to tell them apart."""
    for digits in range(DIGITS, 17):
        if f"{a:.{digits}g}" != f"{b:.{digits}g}":
            return f"{a:.{digits}g}", f"{b:.{digits}g}"
    return f"{a:.{DIGITS}g}", f"{b:.{DIGITS}g}"


class Quantity(IntEnum):
    """A round's numbers, in the order in which they are computed."""

    ERROR = 0
    ALPHA = 1
    NORMALIZER = 2
    WEIGHTS = 3

    @property
    def step(self) -> Step:
        return (Step.ERROR, Step.ALPHA, Step.UPDATE, Step.UPDATE)[self]


class Place(NamedTuple):
    """One of a run's numbers."""

    m: int  # the round, from 0
    quantity: Quantity


def _listed(places: tuple[Place, ...]) -> str:
    names = []
    for m, in_round in groupby(places, key=lambda place: place.m):
        quantities = ", ".join(place.quantity.name.lower() for place in in_round)
        names.append(f"round {m + 1} ({quantities})")
    if len(names) > LISTED:
        names[LISTED - 1 :] = ["later rounds"]
    return ", ".join(names)


class Side(Enum):
    """The rows that an update rescales. The new weights total Z·exp(value·α)."""

    BOTH = 0
    WRONG = 1
    RIGHT = -1


class Rescaled(NamedTuple):
    """A right way to update the weights, which shows only in the normalizer."""

    side: Side
    total_n: bool  # the weights total n, not 1

    @property
    def rows(self) -> str:
        if self.side is Side.BOTH:
            return "both sides"
        return f"only the {self.side.name.lower()} rows"


# What is wrong.


@dataclass(frozen=True)
class WrongError(Statement):
    given: float
    true: float

    def __str__(self) -> str:
        given, true = apart(self.given, self.true)
        return f"the error is given as {given}; its classifier's weighted error is {true}"


@dataclass(frozen=True)
class WrongAlpha(Statement):
    given: float
    error: float
    true: float
    either_scale: bool  # no round has yet shown whether alpha is ½ ln or ln

    def __str__(self) -> str:
        given, true = apart(self.given, 0 if abs(self.true) < ZERO else self.true)
        if self.given == math.inf:
            given += " (which is also how null is read)"
        text = f"alpha is {given}; its classifier's weighted error is {self.error:.4g}"
        if self.either_scale and abs(self.true) > ZERO:
            return f"{text}, which gives {true} (or {2 * float(self.true):.4g} without the ½)"
        return f"{text}, which gives {true}"


@dataclass(frozen=True)
class WrongSign(Statement):
    """Of the alpha of a classifier that is always right or always wrong."""

    given: float
    error: float

    def __str__(self) -> str:
        sign = "positive" if self.error < 0.5 else "negative"
        return (
            f"alpha is {self.given:.4g}; its classifier's error is {self.error:.0f}, "
            f"so it must be {sign}"
        )


@dataclass(frozen=True)
class WrongNormalizer(Statement):
    given: float
    true: float

    def __str__(self) -> str:
        given, true = apart(self.given, self.true)
        return f"the normalizer is given as {given}; the updated weights total {true}"


@dataclass(frozen=True)
class WrongWeight(Statement):
    row: int
    share: float
    true: float
    stale: bool  # the weights are those that the round began with

    def __str__(self) -> str:
        has, true = apart(self.share, self.true)
        text = f"after the update, row {self.row} has {has} of the weight; it should have {true}"
        return f"{text} (these are the weights before the update)" if self.stale else text


@dataclass(frozen=True)
class NegativeWeight(Statement):
    row: int

    def __str__(self) -> str:
        return f"after the update, row {self.row} has a negative weight"


@dataclass(frozen=True)
class NoWeight(Statement):
    def __str__(self) -> str:
        return "after the update, every weight is 0 (if that is rounding, write more digits)"


@dataclass(frozen=True)
class SkewedDraws(Statement):
    drawn: float
    total: float
    expected: float

    def __str__(self) -> str:
        return (
            f"misclassified rows make up {self.drawn:.0f} of {self.total:.0f} draws, "
            f"not about {self.expected:.0f}"
        )


# The evidence for a cause.


@dataclass(frozen=True)
class Matched(Statement):
    """The rounds whose numbers a replay gives."""

    first: int  # from 0
    end: int
    total: int

    def __str__(self) -> str:
        if self.total == 1:
            return "your numbers"
        if self.first > 0:
            return f"your alphas of rounds {self.first + 1:,} to {self.end:,}"
        if self.end == self.total:
            return f"all {self.end:,} of your alphas"
        return f"the first {self.end:,} of your alphas"


@dataclass(frozen=True)
class Reproduced(Statement):
    matched: Matched
    formula: str | None = None

    def __str__(self) -> str:
        return f"replaying with {self.formula or 'that fault'} gives {self.matched}"


@dataclass(frozen=True)
class Declaring(Statement):
    flag: Flag
    matched: Matched
    field: tuple[str, str | float] | None = None  # the same declaration in a trace

    def __str__(self) -> str:
        flag = " ".join(self.flag.arguments)
        if self.field is None:
            return f"declaring {flag} gives {self.matched}"
        key, value = map(json.dumps, self.field)
        return f"declaring {key}: {value} ({flag}) gives {self.matched}"


@dataclass(frozen=True)
class TokenAlpha(Note):
    step = Step.ALPHA

    round: int
    error: float
    alpha: float
    implied: float

    def __str__(self) -> str:
        return (
            f"Round {self.round} has e = {self.error:.4g}, and is kept with alpha "
            f"{self.alpha:.4g}, which is the alpha of e = {self.implied:.4g}."
        )


@dataclass(frozen=True, kw_only=True)
class DeclaringRestarts(Declaring):
    token: TokenAlpha | None

    def __str__(self) -> str:
        text = super().__str__()
        return text if self.token is None else f"{text}. {self.token}"


@dataclass(frozen=True)
class RoundingCarries(Statement):
    places: int

    def __str__(self) -> str:
        return f"working this run by hand to {self.places} decimals can give your number"


@dataclass(frozen=True)
class OutOfRange(Statement):
    rounds: int
    exponent: float

    def __str__(self) -> str:
        event = "underflow" if self.exponent < 0 else "overflow"
        return (
            f"after {counted(self.rounds, 'round')} they would total about "
            f"1e{self.exponent:.0f}, where they or their squares {event}"
        )


@dataclass(frozen=True)
class Unmerged(Statement):
    round: int

    def __str__(self) -> str:
        return (
            "no classifier stands twice, and all your alphas together leave that of round "
            f"{self.round} exactly at chance, as the last round of a right run does"
        )


class Algorithm(Enum):
    REAL = 'Real AdaBoost (SAMME.R): give each round\'s `outputs`, and declare the variant "real"'
    GENTLE = (
        "Gentle AdaBoost, or the first round of LogitBoost. LogitBoost cannot be checked; for "
        'Gentle AdaBoost, give each round\'s `outputs`, and declare the variant "gentle"'
    )
    R2 = "AdaBoost.R2, for regression, which cannot be checked"
    M2 = "AdaBoost.M2, with its pseudo-loss, which cannot be checked"


@dataclass(frozen=True)
class Recognised(Statement):
    algorithm: Algorithm

    def __str__(self) -> str:
        return f"your numbers are those of {self.algorithm.value}"


@dataclass(frozen=True)
class Unlikely(Statement):
    odds: float

    def __str__(self) -> str:
        return f"right draws are so far off less than once in {self.odds:,.0f} runs"


# Further paragraphs of a finding.


@dataclass(frozen=True)
class Follows(Detail):
    heading = "later"

    places: tuple[Place, ...]

    def __str__(self) -> str:
        return f"also off, but merely following from this: {_listed(self.places)}"

    def as_dict(self) -> dict[str, object]:
        return {"follows": [{"round": m + 1, "field": q.name.lower()} for m, q in self.places]}


@dataclass(frozen=True)
class AlsoWrong(Detail):
    heading = "also"

    places: tuple[Place, ...]

    def __str__(self) -> str:
        return f"wrong as well, and not merely through this: {_listed(self.places)}"


@dataclass(frozen=True)
class FromOwnNumbers(Detail):
    heading = "note"

    def __str__(self) -> str:
        return "this is worked out from your own earlier numbers, so it is a further slip"


class Reason(Enum):
    """Why a wrong number without a known cause points at one step."""

    FIRST_ALPHA = (
        Step.ALPHA,
        "no update has acted yet, so look at the formula for alpha, and then at the error",
    )
    FIRST_ERROR = Step.ERROR, "no update has acted yet, so look at the sum that gives the error"
    NO_FIRST_WEIGHT = (
        Step.START,
        "a sum of finite weights is never NaN, so look at the first weights",
    )
    MISCOUNTED = (
        Step.ERROR,
        "this is the right alpha for another number of wrong rows, so look at the error",
    )
    ERROR_IS_RIGHT = Step.ALPHA, "the error is right, so look at the formula for alpha"
    EXTREME_ERROR = (
        Step.ALPHA,
        "it is the first error so near 0, or at or above chance, so look at the guards on alpha",
    )
    ONLY_ALPHA = Step.ALPHA, "the next round fits, so the slip is in this alpha"
    ONLY_ERROR = Step.ERROR, "the other numbers fit, so the slip is in this error"
    ALPHA_IS_RIGHT = Step.UPDATE, "this round's alpha is right, so look at the update"
    WEIGHTS_ARE_RIGHT = Step.ERROR, "the weights are right, so look at the error, and then at alpha"
    HIDDEN = (
        Step.UNKNOWN,
        "the slip is in this alpha, its error or the weights before it; "
        "give each round's `error` and `weights` to learn which",
    )
    AFTER_UPDATE = (
        Step.UPDATE,
        "error and alpha were right before the weights changed, so look at the update first",
    )

    def __init__(self, step: Step, words: str):
        self.step = step
        self.words = words


@dataclass(frozen=True)
class Located(Detail):
    heading = "step"

    reason: Reason

    def __str__(self) -> str:
        return self.reason.words


class Hint(Detail):
    heading = "hint"


@dataclass(frozen=True)
class OneLearnerRefitted(Hint):
    def __str__(self) -> str:
        return "all rounds give the same answers: is one learner object fitted again?"


@dataclass(frozen=True)
class UnusualFactor(Hint):
    factor: float
    rounds: int

    def __str__(self) -> str:
        return (
            f"a factor of {self.factor:.4g} on all alphas is allowed "
            f"once {self.rounds} rounds show it"
        )


@dataclass(frozen=True)
class UnequalFirstWeights(Hint):
    def __str__(self) -> str:
        return "if the first weights were not equal, give them as `sample_weight`"


@dataclass(frozen=True)
class TooFewDigits(Hint):
    def __str__(self) -> str:
        return "one decimal says too little about an alpha: write at least two"


# Notes.


@dataclass(frozen=True)
class Restarted(Note):
    first: int
    count: int

    def __str__(self) -> str:
        times = "once" if self.count == 1 else f"{self.count:,} times, first"
        return f"The weights start again {times} before round {self.first}."


@dataclass(frozen=True)
class UnusedAlpha(Note):
    def __str__(self) -> str:
        return "The only classifier makes no error and decides alone, so its alpha of 0 is unused."


@dataclass(frozen=True)
class StrayRows(Note):
    step = Step.UPDATE

    round: int

    def __str__(self) -> str:
        return (
            f"Round {self.round} draws rows that had no weight in the round before. "
            "If `rows` holds places in the last draw, turn them into rows of X."
        )


@dataclass(frozen=True)
class PerfectOnDraw(Note):
    step = Step.STOP

    round: int

    def __str__(self) -> str:
        return (
            f"The classifier of round {self.round} is perfect only on its draw, and a large alpha "
            "lets it decide alone. It is safer to draw again."
        )
