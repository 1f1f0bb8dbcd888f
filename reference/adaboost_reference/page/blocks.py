"""The parts of a page. They hold plain text and no markup: `render.py` draws them."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Formula:
    """Mathematics in Unicode, as `α₁ = ½ ln(7/3)`. It becomes TeX, so it holds no user's words."""

    text: str
    number: str = ""  # the equation's, in 李航's chapter 8


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Check:
    """A statement that was put to the test."""

    text: str
    holds: bool


Block = Heading | Text | Formula | Table | Check
