"""The declarations that a report can offer, and what each of them gives up."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum


class Waiver(Enum):
    """A flag and its price, from the one that gives up least to the one that gives up most."""

    LABELS = "--labels", "only these labels are tried"
    LEARNING_RATE = "--learning-rate", "every alpha is scaled by this rate, in the update too"
    VARIANT = "--variant", "the run is held to this variant's formulas"
    BALANCED = "--balanced", "each class starts with an equal share of the weight"
    BINARY_FEATURES = "--binary-features", "only features of 0 and 1 are tried"
    ONE_FEATURE = "--one-feature", "only tables of one column are tried"
    STOPS_EARLY = "--stops-early", "it may stop while a stump could still help"
    RESTARTS = "--restarts", "the weights may start again after a classifier at or above chance"
    LEARNER = "--learner", "the weak learner need not find the best stump, and may stall or stop"

    def __init__(self, flag: str, price: str):
        self.flag = flag
        self.price = price


@dataclass(frozen=True)
class Flag:
    waiver: Waiver
    values: tuple[str, ...] = ()

    @property
    def arguments(self) -> list[str]:
        return [self.waiver.flag, *self.values]

    @property
    def rank(self) -> int:
        return list(Waiver).index(self.waiver)

    def __str__(self) -> str:
        return f"{shlex.join(self.arguments)}: {self.waiver.price}"


def cost_of(flags: Iterable[Flag]) -> list[int]:
    """Sets of flags are compared by the flag that gives up most, then by the next."""
    return sorted((flag.rank for flag in flags), reverse=True)


@dataclass(frozen=True)
class Offer:
    """Further declarations with which a failing implementation was tried, and passed."""

    flags: tuple[Flag, ...]
    command: str  # the whole command or call, with them

    @property
    def arguments(self) -> list[str]:
        return [argument for flag in self.flags for argument in flag.arguments]
