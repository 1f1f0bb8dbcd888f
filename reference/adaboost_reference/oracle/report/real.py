"""Words on the real-valued rounds of Real and Gentle AdaBoost, and the causes of their faults."""

from dataclasses import dataclass
from enum import Enum

from ...page.english import counted
from ...variants import Variant
from .numbers import Declaring, Matched, apart
from .statements import Cause, Convention, Note, Statement

UPDATE = "w *= exp(-rate * y * h(x)), or exp(-rate * h_y(x) / (K - 1)) with K classes; w /= sum(w)"

NO_HALF = Cause(
    "no-half",
    "a leaf's output is ln(p₊/p₋), without the ½",
    "h = ½ ln(p₊/p₋), in the update and in `outputs`",
)
OUTPUTS_SCALED = Cause(
    "outputs-scaled",
    "every output is multiplied by one factor, such as a learning rate",
    "give h(x) before any learning rate, and declare the rate; with K classes h has the factor "
    "K - 1",
)
LEAVES_UNWEIGHTED = Cause(
    "leaves-unweighted",
    "a leaf's shares count its rows, or the weights never change",
    "take each class's share of the leaf's current weight",
)
OUTPUTS_TWICE = Cause(
    "outputs-twice",
    "the outputs are applied to the weights twice, as a learning rate of 2 would do",
    UPDATE,
)
PURE_LEAF = Cause(
    "pure-leaf",
    "a leaf in which a class has no weight gives infinity or NaN",
    "clip each share at 1e-10, or add one ε of at most 1/n to each class's weight in a leaf",
)
SMOOTHING_TOO_WIDE = Cause(
    "smoothing-too-wide",
    "the leaves are smoothed or clipped by so much that it is no mere guard for pure leaves",
    PURE_LEAF.fix,
)
WRONG_OUTPUTS = Cause(
    "wrong-outputs",
    "a leaf's output does not follow from the weights of its classes",
    "h = ½ ln(p₊/p₋) in Real AdaBoost, (K - 1)(ln p_k - mean of ln p) with K classes, and "
    "p₊ - p₋ in Gentle; if round 1 is right, look at the update too, and turn off weight trimming; "
    'for a learner that is no tree, write "leaves": false',
    symptom=True,
)


@dataclass(frozen=True)
class WrongOutput(Statement):
    row: int  # the leaf's first
    n_rows: int
    output: float
    label: object  # of the class whose share is furthest off
    implied: float
    share: float

    def __str__(self) -> str:
        implied, share = apart(self.implied, self.share)
        return (
            f"the leaf of row {self.row} ({counted(self.n_rows, 'row')}) has the output "
            f"{self.output:.4g}, as if class {self.label!r} had {implied} of its weight; "
            f"it has {share}"
        )


@dataclass(frozen=True)
class NotFinite(Statement):
    row: int
    output: float

    def __str__(self) -> str:
        return f"row {self.row} has the output {self.output}"


@dataclass(frozen=True)
class NotCentred(Statement):
    row: int
    total: float

    def __str__(self) -> str:
        return f"the outputs of row {self.row} total {self.total:.4g}, where they should total 0"


@dataclass(frozen=True)
class VariantUndeclared(Statement):
    def __str__(self) -> str:
        return "the rounds have `outputs`, but no variant is declared"


@dataclass(frozen=True)
class MatchedOutputs(Matched):
    def __str__(self) -> str:
        if self.end == self.first + 1:
            return f"your outputs of round {self.end:,}"
        return f"your outputs of rounds {self.first + 1:,} to {self.end:,}"


@dataclass(frozen=True, kw_only=True)
class DeclaringVariant(Declaring):
    name: "RealVariant"

    def __str__(self) -> str:
        return f"this is {self.name}: {super().__str__()}"


@dataclass(frozen=True)
class IsLogitBoost(Statement):
    def __str__(self) -> str:
        return "your outputs are the Newton steps of LogitBoost, which cannot be checked"


@dataclass(frozen=True)
class NoLeaves(Note):
    def __str__(self) -> str:
        return (
            "The outputs form no leaves, as with a linear model or naive Bayes. So their values "
            "could not be checked, nor whether the learner was given the right weights."
        )


@dataclass(frozen=True)
class Leafless(Statement):
    """Why a learner is not held to finding stumps."""

    def __str__(self) -> str:
        return "its outputs form no leaves"


@dataclass(frozen=True)
class RealVariant(Convention):
    name = "variant"

    variant: Variant
    n_classes: int

    def __str__(self) -> str:
        if self.variant == "gentle":
            return "Gentle AdaBoost"
        return "Real AdaBoost" if self.n_classes == 2 else "Real AdaBoost (SAMME.R)"


class GuardKind(Enum):
    """What is done to each class in a leaf, so that a pure leaf's output is finite."""

    PAD_WEIGHT = "{} is added to each class's weight"
    CLIP_SHARE = "each class's share is at least {}"
    PAD_SHARE = "{} is added to each class's share"
    CLIP_WEIGHT = "each class's weight is at least {}"


@dataclass(frozen=True)
class Guard(Convention):
    name = "leaves"

    kind: GuardKind
    number: float
    divisor: int  # 1, or the number of rows

    @property
    def size(self) -> float:
        return self.number / self.divisor

    def __str__(self) -> str:
        size = f"{self.number:.3g}" if self.divisor == 1 else f"{self.number:.3g}/n"
        return self.kind.value.format(size)
