"""Replaying an implementation's own classifiers through the core's formulas."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from .. import formulas
from ..algorithm import MAX_ALPHA, Y, agreement
from ..typedefs import Signs, Vector
from ..variants import Rule
from .run import Run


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

    def z(self, a: float | None = None) -> float:
        return formulas.normalizer(self.w, self.a if a is None else a, Y, self.g, np.exp)

    def step(self, a: float, g: Signs | None = None, w: Vector | None = None) -> Vector:
        """The textbook's update, from the ingredients given."""
        a = min(max(a, -2 * MAX_ALPHA), 2 * MAX_ALPHA)
        w = self.unnormalized(a, g, w)
        return np.asarray(w / w.sum())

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
    scored: Callable[[Turn], Iterable[Signs]] = lambda t: ()  # try these if `given` does not fit
    error: Callable[[Turn], float] = lambda t: formulas.weighted_error(t.w, Y, t.g)
    alpha: Callable[[Turn], float] = lambda t: t.rule.alpha(min(max(t.e, 1e-300), 1 - 2**-53))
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
            w = np.maximum(w, reading.floor) * counts
            w /= w.sum()
        g = agreement(answers[:n] == run.y)
        t = _score(Turn(run, reading.rule, m, w, margin, g, g), reading, counts)
        for other in () if alpha_fits(t, reading.scale) else reading.scored(t):
            rival = _score(Turn(run, reading.rule, m, w, margin, g, other), reading, counts)
            if alpha_fits(rival, reading.scale):
                t = rival
                break
        if not t.perfect:
            true_alpha = t.a
            t.a = given.alpha / reading.scale if reading.feedback else t.a
            w = t.after = reading.update(t)
            margin, t.a = margin + t.a * g, true_alpha
        yield t
        if decides_alone(t):
            return


def _score(t: Turn, reading: Reading, counts: np.typing.NDArray[np.bool_]) -> Turn:
    t.e = float(reading.error(t))
    t.a = float(reading.alpha(t))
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


def alpha_gap(t: Turn, scale: float) -> float:
    """How far the reported alpha is from the replay's, as a difference of errors."""
    return abs(implied_error(t, t.run.alphas[t.m] / scale) - implied_error(t, t.a))


def alpha_fits(t: Turn, scale: float) -> bool:
    """Rules 1 and 3."""
    given = t.run.alphas[t.m]
    if t.perfect:
        return bool(given > 0 if t.e < 0.5 else given < 0)
    if abs(given - scale * t.a) <= t.run.slack["alpha"][t.m]:
        return True
    # Near e = 0 all large alphas imply the same error, but a guard only ever shrinks alpha.
    inflated = abs(log_odds(t, given / scale)) > abs(log_odds(t, t.a)) + 0.01
    return alpha_gap(t, scale) <= t.run.tolerance and not inflated
