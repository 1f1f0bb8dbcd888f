"""Rules 1 and 2: holding a run's numbers against a replay, up to the first departure."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, product

import numpy as np

from ...first_core.typedefs import Vector
from ..trace.run import Run
from .replay import NOISE, Reading, Turn, alpha_fits, alpha_gap, decides_alone, turns, unit
from .written import apart, fitting_factor, half_units

EPSILON = 2.0**-52  # scikit-learn keeps positive weights above this
SCALES = {1.0: "½ ln((1 − e)/e)", 2.0: "ln((1 − e)/e)"}
RESCALED = {"both sides": 0, "only the wrong rows": 1, "only the right rows": -1}  # Z·exp(kα)


@dataclass(frozen=True)
class Departure:
    quantity: str
    message: str
    gap: float  # as a difference of errors
    slack: float  # half a unit of the last written place
    perfect: bool = False  # in the round of a perfect classifier


@dataclass
class Replay:
    reading: Reading
    errors: list[float] = field(default_factory=list)  # of the rounds that hold
    alphas: list[float] = field(default_factory=list)
    worst_gap: float = 0.0
    perfect: bool = False  # the last of them decides alone
    rescaled: list[tuple[str, bool]] = field(  # what fits the normalizers; do weights sum to n?
        default_factory=lambda: list(product(RESCALED, (False, True)))
    )
    departure: Departure | None = None  # in the round after them

    @property
    def reach(self) -> float:
        """How far it holds. Getting past a round's alpha counts for something."""
        return (
            len(self.errors) + (self.departure.quantity != "alpha") / 2
            if self.departure
            else math.inf
        )


def replay(run: Run, reading: Reading) -> Replay:
    result = Replay(reading)
    for t in turns(run, reading):
        result.departure = _alpha(t, reading) or _error(t) or _normalizer(t, result) or _weights(t)
        if result.departure:
            break
        result.errors.append(t.e)
        result.alphas.append(t.a)
        result.perfect = decides_alone(t)
        if not t.perfect:
            result.worst_gap = max(result.worst_gap, alpha_gap(t, run.alphas[t.m] / reading.scale))
    return result


def held_turns(run: Run, result: Replay) -> Iterator[Turn]:
    """The rounds that hold, played again: a replay keeps no weights."""
    return islice(turns(run, result.reading), len(result.errors))


def best_replay(run: Run, rounds_to_agree: int) -> Replay:
    """The first right reading that holds throughout or else the one that holds longest."""
    best = None
    for reading in _right_readings(run, rounds_to_agree):
        result = replay(run, reading)
        if best is None or result.reach > best.reach:
            best = result
        if not result.departure:
            break
    assert best is not None
    return best


def _right_readings(run: Run, rounds_to_agree: int) -> Iterator[Reading]:
    def guarded(*scales: float) -> Iterator[Reading]:
        for floor, feedback, scale in product((0.0, EPSILON), (False, True), scales):
            yield Reading(run.rule, scale, feedback, floor)

    yield from guarded(*SCALES)
    scale, agreeing = _common_factor(run, 0.9 * run.tolerance)
    # A factor close to 1 or 2 must not serve to widen the tolerance, or to hide carried rounding.
    if run.slack["alpha"].any():
        agreeing *= not _usual(scale, 1e-3)
    elif _usual(scale, 100 * run.tolerance):
        scale, agreeing = _common_factor(run, NOISE * run.tolerance)
    if agreeing >= rounds_to_agree and not _usual(scale, 1e-9):
        yield from guarded(scale)


def _usual(scale: float, within: float) -> bool:
    return any(abs(scale / usual - 1) <= within for usual in SCALES)


def _common_factor(run: Run, tolerance: float) -> tuple[float, int]:
    """The factor between reported and true alphas, and how many rounds agree on it."""
    low, high, agreeing = 0.0, math.inf, 0
    for t in turns(run, Reading(run.rule)):
        given, slack = run.alphas[t.m], run.slack["alpha"][t.m]
        if t.perfect or abs(t.e - t.rule.chance) < 10 * min(run.tolerance, 1e-3):
            continue  # any factor would do
        ratio = given / t.a
        play = tolerance * t.rule.learning_rate / max(2 * t.e * (1 - t.e), 1e-300)
        spread = max(slack, ratio * play) / abs(t.a)
        if not (0 <= ratio < math.inf and ratio - spread <= high and ratio + spread >= low):
            break
        low, high = max(low, ratio - spread), min(high, ratio + spread)
        agreeing += abs(given) > 20 * slack  # 0.01, 0.01, 0.01 would agree with nearly anything
    return (low + high) / 2, agreeing


def _alpha(t: Turn, reading: Reading) -> Departure | None:
    if alpha_fits(t, reading.scale):
        return None
    given, true = apart(t.run.alphas[t.m], reading.scale * t.a if abs(t.a) > 1e-14 else 0)
    if t.perfect:
        sign = "positive" if t.e < 0.5 else "negative"
        message = f"alpha is {given}; its classifier's error is {t.e:.0f}, so it must be {sign}"
        return Departure("alpha", message, math.inf, 0, perfect=True)
    message = f"alpha is {given}; its classifier's weighted error is {t.e:.4g}, which gives {true}"
    if t.m == 0:
        message += f" (or {2 * t.a:.4g} without the ½)"
    gap = alpha_gap(t, t.run.alphas[t.m] / reading.scale)
    return Departure("alpha", message, gap, t.run.slack["alpha"][t.m])


def _error(t: Turn) -> Departure | None:
    given, slack = t.run.trace.rounds[t.m].error, t.run.slack["error"][t.m]
    if given is None or abs(given - t.e) <= max(t.run.tolerance, slack + NOISE * t.run.tolerance):
        return None
    message = "the error is given as {}; its classifier's weighted error is {}"
    return Departure("error", message.format(*apart(given, t.e)), abs(given - t.e), slack)


def _normalizer(t: Turn, result: Replay) -> Departure | None:
    given, slack = t.run.trace.rounds[t.m].normalizer, t.run.slack["normalizer"][t.m]
    if given is None or t.perfect:
        return None
    a = t.run.alphas[t.m] / result.reading.scale if result.reading.feedback else t.a
    z, n = t.z(a), len(t.w)
    # Z moves by at most 2 cosh α per unit of e. It passes 1 only at learning rates above 2.
    play = min(2 * np.cosh(a) * t.run.tolerance, 0.01 * max(1, z))
    factors = {way: np.exp(RESCALED[way[0]] * a) * (n if way[1] else 1) for way in result.rescaled}
    fitting = [
        way
        for way, k in factors.items()
        if abs(given - k * z) <= max(k * play, slack + NOISE * k * play)
    ]
    if fitting:
        result.rescaled = fitting
        return None
    true = z * factors[result.rescaled[0]]
    message = "the normalizer is given as {}; the updated weights total {}"
    return Departure("normalizer", message.format(*apart(given, true)), abs(given - true), slack)


def _weights(t: Turn) -> Departure | None:
    given, tolerance = t.run.weights[t.m], t.run.tolerance
    if given is None or t.after is None:
        return None
    layouts = [t.after]
    if rows := t.run.trace.rounds[t.m].rows:  # one weight for each drawn row, in their order
        layouts.insert(0, t.after[rows] / np.bincount(rows)[rows])
    layouts = [unit(true) for true in layouts if len(true) == len(given)]
    shares = unit(given / abs(given).max())
    if given.max() > 0 and any(_close(shares, true, tolerance) for true in layouts):
        return None
    slack = half_units(given) * t.run.weights_are_short
    if any(_rounds_to(given, true, slack, tolerance) for true in layouts):
        return None
    gaps = np.nan_to_num(abs(shares - layouts[0]), nan=1.0)
    row = int(gaps.argmax())
    has, should = apart(shares[row], layouts[0][row])
    message = f"after the update, row {row} has {has} of the weight; it should have {should}"
    if given.min() < 0:
        message = f"after the update, row {given.argmin()} has a negative weight"
    elif not given.any():
        message = "after the update, every weight is 0 (if that is rounding, write more digits)"
    elif not rows and _close(shares, unit(t.w), tolerance):
        message += " (these are the weights before the update)"
    return Departure("weights", message, gaps.sum() / 2, slack.max())


def _close(shares: Vector, true: Vector, tolerance: float) -> bool:
    """No classifier's error could tell them apart, and no single weight is far off."""
    gaps = abs(shares - true)
    each = gaps <= max(0.01, 10 * tolerance) * true + tolerance / len(true)
    return bool(gaps.sum() <= 2 * tolerance and each.all())


def _rounds_to(given: Vector, true: Vector, slack: Vector, tolerance: float) -> bool:
    """Does some multiple of the true weights round to the given ones?"""
    play = tolerance * (true + 1 / len(true))
    return bool(slack.any() and fitting_factor(given, slack, true - play, true + play))
