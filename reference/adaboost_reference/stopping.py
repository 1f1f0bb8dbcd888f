"""Where a run ends. The book runs M rounds, and is silent on e = 0, on e = ½ and on overflow."""

import math
from dataclasses import replace
from enum import StrEnum

from .algorithm import Formulas
from .arithmetic import TIE, Arithmetic, N, Vector
from .typedefs import Mask
from .variants import Rule

MAX_ALPHA = 350.0  # exp(2α) must fit a float


class Stop(StrEnum):
    DONE = "all the rounds asked for were run"
    PERFECT = "a classifier decides every row alone"
    CHANCE = "the next classifier is no better than chance"
    NO_CLASSIFIER = "the list of classifiers ran out"
    NO_DRAW = "no further draw gave a usable classifier"
    RANGE = "the weights left the range of floating point"


class Stopped(Exception):
    """Raised from within a round that cannot be played."""

    def __init__(self, reason: Stop):
        super().__init__(reason)
        self.reason = reason


def is_perfect(right: Mask, n_classes: int) -> bool:
    """Does a classifier decide alone? `right` covers the rows whose first weight is positive.

    An error of 0 is not enough, since a wrong row's weight may have underflowed. With two
    classes, a classifier that is always wrong is the opposite of a perfect one.
    """
    return bool(right.all() or (n_classes == 2 and not right.any()))


def with_limits(formulas: Formulas[N]) -> Formulas[N]:
    """Extend the formulas to e = 0 and e = 1, where α is ±∞, Z is 0 and the weights stay."""

    def weighted_error(w: Vector[N], y: Vector[N], g: Vector[N], numbers: Arithmetic[N]) -> N:
        e = formulas.weighted_error(w, y, g, numbers)
        if float(e) > 1 - TIE and float(formulas.weighted_error(w, y, -g, numbers)) == 0:
            return numbers.number(1)  # float weights total only nearly 1
        return e

    def alpha(e: N, numbers: Arithmetic[N]) -> N:
        if float(e) <= 0:
            return numbers.number(math.inf)
        if float(e) >= 1:
            return -numbers.number(math.inf)
        return formulas.alpha(e, numbers)

    def normalizer(w: Vector[N], a: N, y: Vector[N], g: Vector[N], numbers: Arithmetic[N]) -> N:
        return numbers.number(0) if math.isinf(a) else formulas.normalizer(w, a, y, g, numbers)

    def next_weights(
        w: Vector[N], a: N, z: N, y: Vector[N], g: Vector[N], numbers: Arithmetic[N]
    ) -> Vector[N]:
        return w if math.isinf(a) else formulas.next_weights(w, a, z, y, g, numbers)

    return Formulas(weighted_error, alpha, normalizer, next_weights)


def with_stops(formulas: Formulas[N], rule: Rule) -> Formulas[N]:
    """The formulas with their limits. They raise `Stopped` at chance, and before an overflow."""

    def alpha_in_range(e: N, numbers: Arithmetic[N]) -> N:
        a = formulas.alpha(e, numbers)
        if abs(float(a)) > MAX_ALPHA:
            raise Stopped(Stop.RANGE)
        return a

    limited = with_limits(replace(formulas, alpha=alpha_in_range))

    def alpha_unless_chance(e: N, numbers: Arithmetic[N]) -> N:
        excess = float(e) - rule.chance
        can_flip = rule.n_classes == 2  # a negative α turns the classifier into its opposite
        if abs(excess) <= TIE or (excess > 0 and not can_flip):
            raise Stopped(Stop.CHANCE)
        return limited.alpha(e, numbers)

    return replace(limited, alpha=alpha_unless_chance)
