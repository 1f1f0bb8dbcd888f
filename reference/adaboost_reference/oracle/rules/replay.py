"""Replaying an implementation's own classifiers through the core's round.

A hypothesis says how the implementation works. By default that is the textbook; a convention, a
fault or a slip replaces one of the core's four formulas.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from ... import formulas
from ...algorithm import Formulas
from ...arithmetic import FLOAT, Arithmetic, Vector, floats
from ...stopping import MAX_ALPHA, is_perfect
from ...typedefs import Floats, Mask
from ...variants import Rule, one_round
from ..report.numbers import Place, Quantity
from ..trace.run import Run

SCALES = (1.0, 2.0)  # the usual alphas, ½ ln and ln, as multiples of ½ ln
SMALLEST_ERROR, LARGEST_ERROR = 1e-300, 1 - 2**-53  # between these, α is finite
NEAR_PERFECT = 1e-9  # an error further than this from 0 and 1 is more than a sum's rounding
AT_CHANCE = 1e-5  # a program that sums in float32 may take an error this near chance for chance

# Floats that give NaN where Python's would raise, since a fault may take the logarithm of anything.
LENIENT: Arithmetic[float] = replace(FLOAT, number=np.float64, log=np.log)


@dataclass
class Moment:
    """Where a replay stands: what a replaced formula can know beyond its own arguments."""

    run: Run
    m: int
    w: Floats
    margin: Floats  # y f(x) before this round
    g: Floats  # y G(x) of the reported classifier


Change = Callable[[Formulas[float], Moment], Formulas[float]]


@dataclass(frozen=True, eq=False)
class Hypothesis:
    rule: Rule
    start: Floats  # D_1
    scale: float = 1.0  # the reported alphas over ½ ln
    feedback: bool = False  # the update uses the reported alphas
    floor: float = 0.0  # under every positive weight
    restarts: frozenset[int] = frozenset()  # the rounds that begin from D_1 again
    slips: frozenset[Place] = frozenset()  # numbers that are known to be wrong
    changes: tuple[Change, ...] = ()
    formula: str | None = None  # the change as an implementer would write it
    # The classifiers, as y G(x), that may have been scored in place of the reported one.
    scored: Callable[[Moment], Iterable[Floats]] | None = None

    def changed(self, change: Change, formula: str | None = None) -> Self:
        return replace(self, changes=(*self.changes, change), formula=formula)

    def alpha(self, e: float, numbers: Arithmetic[float] = LENIENT) -> float:
        """The rule's alpha, kept finite at e = 0 and e = 1."""
        return self.rule.alpha(min(max(e, SMALLEST_ERROR), LARGEST_ERROR), numbers)

    def log_odds(self, alpha: float) -> float:
        """½ ln((1 − e)/e) for the e at which the rule gives this alpha."""
        return (alpha - self._alpha_at_half) / self.rule.learning_rate

    def implied_error(self, alpha: float) -> float:
        return float(1 / (1 + np.exp(2 * self.log_odds(alpha))))

    def at_chance(self, e: float) -> bool:
        """Or worse than chance."""
        return bool(e >= self.rule.chance - AT_CHANCE)

    @cached_property
    def _alpha_at_half(self) -> float:
        return self.alpha(0.5)


class ReplayedRound(NamedTuple):
    m: int  # from 0
    w: Floats  # on the rows of X; a drawn row weighs as much as its copies together
    margin: Floats  # y f(x) before this round
    g: Floats  # y G(x): +1 where the classifier is right, −1 where it is wrong
    error: float
    alpha: float  # on the scale of ½ ln
    normalizer: float
    next_weights: Floats
    perfect: bool  # on the rows that count in this round; with two classes, also if always wrong
    decides_alone: bool  # perfect on every row of positive first weight, and not just on a draw


class Replayer:
    """Plays a run's rounds under one hypothesis."""

    def __init__(self, run: Run, hypothesis: Hypothesis):
        self.run = run
        self.hypothesis = hypothesis
        self.counted = hypothesis.start > 0
        self.y = np.ones(len(run.y))  # g holds y G(x), so every label is +1
        self.moment = Moment(run, 0, hypothesis.start, 0 * self.y, self.y)
        self.formulas = Formulas(alpha=hypothesis.alpha)
        for change in hypothesis.changes:
            self.formulas = change(self.formulas, self.moment)
        self.formulas = self._with_alpha_in_use(self.formulas)

    def rounds(
        self,
        resume: ReplayedRound | None = None,
        fits: Callable[[ReplayedRound], bool] = lambda played: True,
    ) -> Iterator[ReplayedRound]:
        """Each round from `resume` on, up to the first classifier that decides alone.

        `fits` picks among the classifiers that may have been scored.
        """
        first, w, margin = 0, self.hypothesis.start, 0 * self.y
        if resume is not None:
            first, w, margin = resume.m, resume.w, resume.margin
        for m in range(first, len(self.run.alphas)):
            played = self.play(m, w, margin)
            if self.hypothesis.scored is not None:
                rivals = map(self._round, self.hypothesis.scored(self.moment))
                played = next(filter(fits, rivals), played)
            yield played
            if played.decides_alone:
                return
            if not played.perfect:
                w, margin = played.next_weights, margin + played.alpha * played.g

    def play(self, m: int, w: Floats, margin: Floats) -> ReplayedRound:
        """Round m, from the weights that the round before left."""
        run, hypothesis, moment = self.run, self.hypothesis, self.moment
        if m in hypothesis.restarts:
            w = hypothesis.start
        rows = run.rows[m]
        if rows is not None:
            w = np.bincount(rows, minlength=len(w)) / len(rows)
        elif hypothesis.floor:
            w = shares(np.maximum(w, hypothesis.floor) * self.counted)
        moment.m, moment.w, moment.margin = m, w, margin
        moment.g = np.where(run.answers[m][: len(w)] == run.y, 1.0, -1.0)
        if run.real_valued:  # its error is that of the labels that it favours
            return self._round(real_margins(run, m))._replace(error=weighted_error(w, moment.g))
        return self._round(moment.g)

    def _round(self, g: Floats) -> ReplayedRound:
        m, w = self.moment.m, self.moment.w
        played, next_weights = one_round(vector(w), vector(self.y), g, LENIENT, self.formulas)
        perfect = decides_alone = False
        if not self.run.real_valued and not NEAR_PERFECT < played.error < 1 - NEAR_PERFECT:
            perfect = self._is_perfect(g, self.counted if self.run.rows[m] is None else w > 0)
            decides_alone = perfect and self._is_perfect(g, self.counted)
        return ReplayedRound(
            m,
            w,
            self.moment.margin,
            g,
            played.error,
            played.alpha,
            played.normalizer,
            w if perfect else floats(next_weights),
            perfect,
            decides_alone,
        )

    def _is_perfect(self, g: Floats, rows: Mask) -> bool:
        return is_perfect(g[rows] > 0, self.hypothesis.rule.n_classes)

    def _with_alpha_in_use(self, plain: Formulas[float]) -> Formulas[float]:
        """The update takes the reported alpha under `feedback`, and none that overflows exp."""
        hypothesis = self.hypothesis

        def in_use(a: float) -> float:
            m = self.moment.m
            if hypothesis.feedback and Place(m, Quantity.ALPHA) not in hypothesis.slips:
                a = self.run.alphas[m] / hypothesis.scale
            return min(max(a, -2 * MAX_ALPHA), 2 * MAX_ALPHA)

        return Formulas(
            plain.weighted_error,
            plain.alpha,
            lambda w, a, y, g, numbers: plain.normalizer(w, in_use(a), y, g, numbers),
            lambda w, a, z, y, g, numbers: plain.next_weights(w, in_use(a), z, y, g, numbers),
        )


def real_margins(run: Run, m: int) -> Floats:
    """y h(x) in a real-valued round or, with K classes, h_y(x) / (K − 1)."""
    y = run.y
    h = run.written.outputs[m].values[: len(y)]
    if h.ndim == 1:
        return np.where(y == 1, h, -h)
    return np.asarray(h[np.arange(len(y)), y] / (len(run.classes) - 1))


def vector(values: ArrayLike) -> Vector[float]:
    return LENIENT.vector(values)


def shares(w: Floats) -> Floats:
    return np.asarray(w / w.sum())


def weighted_error(w: Floats, g: ArrayLike) -> float:
    """(8.1) for g = y G(x)."""
    return formulas.weighted_error(vector(w), vector(np.ones(len(w))), vector(g), LENIENT)


def rescaled(w: Floats, a: float, g: Floats) -> Floats:
    """(8.4) for g = y G(x), before the division by Z."""
    y = vector(np.ones(len(w)))
    return floats(formulas.next_weights(vector(w), a, 1.0, y, vector(g), LENIENT))


def balanced(run: Run) -> Floats:
    """The first weights, rescaled so that each class has an equal share."""
    totals = np.bincount(run.y, run.start)[run.y]
    return shares(np.divide(run.start, totals, out=np.zeros(len(totals)), where=totals > 0))
