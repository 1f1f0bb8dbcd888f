"""Words on what the failing cases have in common, and the passing ones do not."""

from dataclasses import dataclass
from enum import Enum

from ...page.english import counted
from .statements import Detail
from .suite import listed

PLACES_SHOWN = 6


class Pattern(Detail):
    heading = "how"

    def as_dict(self) -> dict[str, object]:
        return {"how": str(self)}


class Spot(Enum):
    """A kind of stump."""

    UP = "points in the direction that has the positive class above the threshold"
    DOWN = "points in the direction that has the positive class below the threshold"
    FIRST_COLUMN = "is in the first of several columns"
    LAST_COLUMN = "is in the last of several columns"
    NOT_FIRST_COLUMN = "is in any column but the first"
    NOT_LAST_COLUMN = "is in any column but the last"
    INTEGERS = "is in a column of integers"
    LATER_INTEGERS = "is in a column of integers other than the first"
    FIRST_CUT = "makes the first cut of its column"
    LAST_CUT = "makes the last cut of its column"
    FIRST_OF_SEVERAL_CUTS = "makes the first of its column's several cuts"
    LAST_OF_SEVERAL_CUTS = "makes the last of its column's several cuts"
    NOT_FIRST_CUT = "makes any cut of its column but the first"
    NOT_LAST_CUT = "makes any cut of its column but the last"
    ABOVE_A_NEGATIVE = "cuts in the range just above a negative value"
    BELOW_ZERO = "cuts in the range below 0"
    NARROW = "cuts in a range between values that are less than 1 apart"
    NOT_AT_A_HALF = "cuts in any range but that between 0 and 1"

    def __str__(self) -> str:
        return self.value


def _some(places: tuple[object, ...]) -> str:
    if len(places) > PLACES_SHOWN:
        return listed([*places[:PLACES_SHOWN], "others"], "or")
    return listed(places, "or")


@dataclass(frozen=True)
class Columns:
    columns: tuple[int, ...]

    def __str__(self) -> str:
        return f"is in column {_some(self.columns)} (counted from 0)"


@dataclass(frozen=True)
class Cuts:
    cuts: tuple[int, ...]

    def __str__(self) -> str:
        return f"makes cut {_some(self.cuts)} of its column (counted from 1)"


@dataclass(frozen=True)
class Ranges:
    ranges: tuple[tuple[float, float], ...]

    def __str__(self) -> str:
        ranges = tuple(f"{low:.6g} to {high:.6g}" for low, high in self.ranges)
        return f"cuts in the range {_some(ranges)}"


@dataclass(frozen=True)
class BlindSpot(Pattern):
    spot: Spot | Columns | Cuts | Ranges
    missed: int
    found: int

    def __str__(self) -> str:
        return (
            f"it never finds a stump that {self.spot}. Of the cases in which only one stump beats "
            f"chance, it fails on every such case ({self.missed}), and on none of the other "
            f"{self.found}."
        )


@dataclass(frozen=True)
class IgnoresWeights(Pattern):
    runs: int

    def __str__(self) -> str:
        return (
            f"the learner ignores the weights: in {counted(self.runs, 'run')}, every round "
            "repeats the first classifier, which the update has brought to chance."
        )


@dataclass(frozen=True)
class IgnoresFeatures(Pattern):
    runs: int

    def __str__(self) -> str:
        return (
            f"the learner never uses a column: in {counted(self.runs, 'run')}, every classifier "
            "gives one answer for all rows."
        )


@dataclass(frozen=True)
class CountsRows(Pattern):
    runs: int

    def __str__(self) -> str:
        return (
            f"the learner ignores the weights when it labels a side: in "
            f"{counted(self.runs, 'run')}, every side takes its unweighted majority."
        )


@dataclass(frozen=True)
class OneRoundShort(Pattern):
    def __str__(self) -> str:
        return "it runs one round fewer than it is asked for: check the bounds of the loop."


class Trait(Enum):
    """Something about an input that programs trip over."""

    PERFECT = "a stump makes no error: guard the division by e = 0, and end the loop there"
    CHANCE = "the best stump is sooner or later at chance: end the loop at e = ½"
    CONSTANT_COLUMN = "a column holds one value, and so has no threshold"
    ONE_COLUMN = "X has one column"
    SEVERAL_COLUMNS = "X has more than one column"
    MORE_COLUMNS_THAN_ROWS = "X has more columns than rows"
    FEW_ROWS = "X has only a handful of rows"
    NEGATIVE_VALUES = "X has negative values"
    MANY_CLASSES = "y has more than two classes"
    FIRST_WEIGHTS = "the request has `sample_weight`"
    ZERO_WEIGHTS = "some rows have a weight of 0"
    ONE_ROUND = "only one round is asked for"


@dataclass(frozen=True)
class SharedTrait(Pattern):
    trait: Trait

    def __str__(self) -> str:
        return f"wherever this happens, {self.trait.value}."
