"""Ways to put a faulty formula in the place of one of the core's."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ...algorithm import Formulas
from ...arithmetic import Arithmetic, Vector, floats
from ...typedefs import Floats
from ..rules.replay import Change, Hypothesis, Moment, rescaled, shares, vector
from ..trace.run import Run

Numbers = Arithmetic[float]
V = Vector[float]


class Update(NamedTuple):
    """What a faulty update has to work with."""

    w: Floats
    a: float
    z: float
    g: Floats  # y G(x)
    now: Moment

    def by(self, a: float, g: Floats | None = None) -> Floats:
        """The book's update, with another alpha or another classifier."""
        return shares(rescaled(self.w, a, self.g if g is None else g))

    @property
    def margin(self) -> Floats:
        """y f(x), with this round's vote."""
        return self.now.margin + self.a * self.g


def error_by(formula: Callable[[float, Floats, Moment], float]) -> Change:
    """The formula takes the right error, y G(x) and the moment."""

    def change(right: Formulas[float], now: Moment) -> Formulas[float]:
        def weighted_error(w: V, y: V, g: V, numbers: Numbers) -> float:
            e = right.weighted_error(w, y, g, numbers)
            return numbers.number(formula(e, floats(g), now))

        return replace(right, weighted_error=weighted_error)

    return change


def alpha_by(formula: Callable[[float, float, Moment], float]) -> Change:
    """The formula takes the right alpha, the error and the moment."""

    def change(right: Formulas[float], now: Moment) -> Formulas[float]:
        def alpha(e: float, numbers: Numbers) -> float:
            return numbers.number(formula(right.alpha(e, numbers), e, now))

        return replace(right, alpha=alpha)

    return change


def with_first_alpha(run: Run, right: Hypothesis) -> Hypothesis:
    """Every round gets the alpha that the run gives for round 1."""
    return right.changed(alpha_by(lambda a, e, now: run.alphas[0] / right.scale))


def normalizer_by(formula: Callable[[float, float, Moment], float]) -> Change:
    """The formula takes the right normalizer, alpha and the moment."""

    def change(right: Formulas[float], now: Moment) -> Formulas[float]:
        def normalizer(w: V, a: float, y: V, g: V, numbers: Numbers) -> float:
            return formula(right.normalizer(w, a, y, g, numbers), a, now)

        return replace(right, normalizer=normalizer)

    return change


def update_by(formula: Callable[[Update], Floats]) -> Change:
    def change(right: Formulas[float], now: Moment) -> Formulas[float]:
        def next_weights(w: V, a: float, z: float, y: V, g: V, numbers: Numbers) -> V:
            return vector(formula(Update(floats(w), a, z, floats(g), now)))

        return replace(right, next_weights=next_weights)

    return change


def after_update(formula: Callable[[Floats, Moment], Floats]) -> Change:
    """The formula takes the right new weights and the moment."""

    def change(right: Formulas[float], now: Moment) -> Formulas[float]:
        def next_weights(w: V, a: float, z: float, y: V, g: V, numbers: Numbers) -> V:
            return vector(formula(floats(right.next_weights(w, a, z, y, g, numbers)), now))

        return replace(right, next_weights=next_weights)

    return change
