"""Replaying an implementation's own classifiers through the core's formulas."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...first_core import formulas
from ...first_core.algorithm import MAX_ALPHA, Y, agreement
from ...first_core.typedefs import Signs, Vector
from ...first_core.variants import Rule
from ..trace.run import Run

NOISE = 0.05  # this share of the tolerance may have tipped a short number's rounding


def unit(w: Vector) -> Vector:
    return np.asarray(w / w.sum())


@dataclass
class Turn:
    """One round of a replay."""

    run: Run
    rule: Rule
    m: int  # from 0
    w: Vector  # on the rows of X; a drawn row weighs as much as its copies together
    margin: Vector  # y f(x) before this round
    given: Signs  # y G(x) of the reported classifier
    g: Signs  # the same for the classifier that was scored, which only a fault makes another
    e: float = math.nan
    a: float = math.nan  # on the scale of ½ ln
    perfect: bool = False  # on the rows that count in this round; also if always wrong
    after: Vector | None = None  # the new weights

    def alpha_at(self, e: float) -> float:
        """The rule's alpha, kept finite at e = 0 and e = 1."""
        return self.rule.alpha(min(max(e, 1e-300), 1 - 2**-53))

    def z(self, a: float | None = None) -> float:
        return formulas.normalizer(self.w, self.a if a is None else a, Y, self.g, np.exp)

    def step(self, a: float, g: Signs | None = None, w: Vector | None = None) -> Vector:
        """The textbook's update, from the ingredients given."""
        a = min(max(a, -2 * MAX_ALPHA), 2 * MAX_ALPHA)
        return unit(self.unnormalized(a, g, w))

    def unnormalized(self, a: float, g: Signs | None = None, w: Vector | None = None) -> Vector:
        w, g = self.w if w is None else w, self.g if g is None else g
        return formulas.next_weights(w, a, 1.0, Y, g, np.exp)


@dataclass(frozen=True)
class Reading:
    """One way to replay a run. The defaults are the textbook; a fault replaces a part."""

    rule: Rule
    scale: float = 1.0  # the reported alphas over ½ ln
    feedback: bool = False  # update with the reported alphas
    floor: float = 0.0  # under positive weights
    start: Callable[[Run], Vector] = lambda run: run.start
    scored: Callable[[Turn], Iterable[Signs]] = lambda t: ()  # the first that fits replaces `given`
    error: Callable[[Turn], float] = lambda t: formulas.weighted_error(t.w, Y, t.g)
    alpha: Callable[[Turn], float] = lambda t: t.alpha_at(t.e)
    update: Callable[[Turn], Vector] = lambda t: t.step(t.a)


def turns(run: Run, reading: Reading) -> Iterator[Turn]:
    """Yield each round, up to the first classifier that is perfect on X."""
    n = len(run.y)
    w, margin, counts = reading.start(run), np.zeros(n), run.start > 0
    for m, (given, answers) in enumerate(zip(run.trace.rounds, run.answers, strict=True)):
        if given.rows:
            w = np.bincount(given.rows, minlength=n) / len(given.rows)
            counts = w > 0
        elif reading.floor:
            w = unit(np.maximum(w, reading.floor) * counts)
        g = agreement(answers[:n] == run.y)
        for scored in reading.scored(t := Turn(run, reading.rule, m, w, margin, g, g)):
            if alpha_fits(rival := _score(replace(t, g=scored), reading, counts), reading.scale):
                t = rival
                break
        else:
            _score(t, reading, counts)
        if not t.perfect:
            true_alpha = t.a
            t.a = given.alpha / reading.scale if reading.feedback else t.a
            w = t.after = reading.update(t)
            margin, t.a = margin + t.a * g, true_alpha
        yield t
        if decides_alone(t):
            return


def _score(t: Turn, reading: Reading, counts: np.typing.NDArray[np.bool_]) -> Turn:
    t.e = np.float64(reading.error(t))  # numpy's floats give NaN where Python's would raise
    t.a = np.float64(reading.alpha(t))
    t.perfect = not 1e-9 < t.e < 1 - 1e-9 and _is_perfect(t, t.g[counts])
    return t


def decides_alone(t: Turn) -> bool:
    """Perfect on every row of positive weight, and not merely on a draw."""
    return t.perfect and _is_perfect(t, t.g[t.run.start > 0])


def _is_perfect(t: Turn, g: Signs) -> bool:
    return bool(g.min() > 0 or (g.max() < 0 and t.rule.n_classes == 2))


def log_odds(t: Turn, alpha: float) -> float:
    """½ ln((1 − e)/e) for the e at which the rule gives this alpha."""
    return (alpha - t.rule.alpha(0.5)) / t.rule.learning_rate


def implied_error(t: Turn, alpha: float) -> float:
    return float(1 / (1 + np.exp(2 * log_odds(t, alpha))))


def alpha_gap(t: Turn, alpha: float) -> float:
    """How far an alpha is from the replay's, as a difference of errors."""
    return abs(implied_error(t, alpha) - implied_error(t, t.a))


def alpha_fits(t: Turn, scale: float) -> bool:
    """Rules 1 and 3."""
    given = t.run.alphas[t.m]
    if t.perfect:
        return bool(given > 0 if t.e < 0.5 else given < 0)
    slack = t.run.slack["alpha"][t.m]
    nearest = min(max(given - slack, scale * t.a), given + slack) / scale  # and written the same
    # Near e = 0 all large alphas imply the same error, but a guard only ever shrinks alpha.
    if abs(log_odds(t, nearest)) > abs(log_odds(t, t.a)) + 0.01:
        return False
    tolerance = t.run.tolerance
    return alpha_gap(t, given / scale) <= tolerance or alpha_gap(t, nearest) <= NOISE * tolerance
