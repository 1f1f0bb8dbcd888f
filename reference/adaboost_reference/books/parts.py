"""What an example is made of, and how a printed number is compared with the exact one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, SupportsFloat

from ..page.blocks import Block, Check, Grid
from ..page.numerals import minus

FLOAT_NOISE = 5e-16  # a program that prints 16 digits of a double may be off by this much

Grade = Literal["right", "carried", "wrong", "UNEXPLAINED"]


@dataclass(frozen=True)
class Cause:
    """A procedure, re-run, that should give a printed number's digits."""

    grade: Literal["carried", "wrong"]  # by carried rounding, or by a fault
    how: str
    value: float


@dataclass(frozen=True)
class Figure:
    item: str
    printed: str
    exact: SupportsFloat  # one of sympy's numbers, unless a formula is broken
    cause: Cause | None = None

    @property
    def places(self) -> int:
        return len(self.printed.partition(".")[2])

    @property
    def grade(self) -> Grade:
        """Right if it is the exact value, rounded. A cause must give its digits in any case."""
        if self.cause and not self.is_rounded(self.cause.value):
            return "UNEXPLAINED"
        if self.is_rounded(self.exact):
            return "right"
        return self.cause.grade if self.cause else "UNEXPLAINED"

    def is_rounded(self, value: SupportsFloat) -> bool:
        half_a_unit = 0.5 * 10.0**-self.places
        return abs(float(value) - float(self.printed)) <= half_a_unit + FLOAT_NOISE


@dataclass(frozen=True)
class Comparison:
    figures: Sequence[Figure]


@dataclass(frozen=True)
class NotReproduced:
    """A statistical figure that our runs do not reach. It is reported, and is no failure."""

    text: str


@dataclass(frozen=True)
class Working:
    """A worked solution. Its generator runs only if the example is shown, and holds."""

    blocks: Iterable[Block]


Part = Block | Working | Comparison | NotReproduced


def data(
    columns: Sequence[str],
    X: Sequence[Sequence[object]],
    label: str,
    y: Sequence[str],
    first_row: int = 1,
) -> Grid:
    """A table on its side, as the books print it."""
    numbers = [str(first_row + i) for i in range(len(y))]
    features = [[name, *map(str, x)] for name, *x in zip(columns, *X, strict=True)]
    return Grid(["row", *numbers], [*features, [label, *y]])


def line(x: Sequence[int], y: Sequence[str]) -> Grid:
    """Labelled points of one feature."""
    return Grid(["x", *map(str, x)], [["y", *y]])


def compare(
    printed: Mapping[str, str],
    exact: Iterable[SupportsFloat],
    causes: Mapping[str, Cause] | None = None,
) -> Comparison:
    """Set each printed item beside its exact value. They come in the same order."""
    causes = causes or {}
    pairs = zip(printed, exact, strict=True)
    return Comparison([Figure(item, printed[item], x, causes.get(item)) for item, x in pairs])


def finding(sentence: str, found: Iterable[object], expected: str) -> Check:
    """The claim that the computed values read as `expected`. Each fills a {}, or all fill one."""
    values = [minus(str(value)) for value in found]
    listed = ", ".join(values)
    text = sentence.format(*values) if sentence.count("{}") > 1 else sentence.format(listed)
    if listed != expected:
        return Check(f"{text} (expected: {expected}).", holds=False)
    return Check(f"{text}.", holds=True)


def holds(part: Part) -> bool:
    if isinstance(part, Comparison):
        return all(figure.grade != "UNEXPLAINED" for figure in part.figures)
    return part.holds if isinstance(part, Check) else True
