"""Rules 1 and 2: holding a run's numbers against a replay, up to the first departure."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np

from ..typedefs import Vector
from .replay import Reading, Turn, alpha_fits, alpha_gap, decides_alone, turns
from .run import Run
from .written import apart, half_units

EPSILON = 2.0**-52  # scikit-learn keeps positive weights above this
SCALES = {1.0: "½ ln((1 − e)/e)", 2.0: "ln((1 − e)/e)"}
RESCALED = {"both sides": 0, "only the wrong rows": 1, "only the right rows": -1}  # Z·exp(kα)


@dataclass(frozen=True)
class Departure:
    quantity: str
    message: str
    gap: float  # as a difference of errors
    slack: float  # half a unit of the last written place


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
            result.worst_gap = max(result.worst_gap, alpha_gap(t, reading.scale))
    return result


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
    scale, agreeing = common_factor(run, Reading(run.rule))
    near = 1e-3 if run.slack["alpha"].any() else 1e-9  # so near to 1 or 2 it is only rounding
    if agreeing >= rounds_to_agree and all(abs(scale / s - 1) > near for s in SCALES):
        yield from guarded(scale)


def common_factor(run: Run, reading: Reading) -> tuple[float, int]:
    """The factor between reported and true alphas, and how many rounds agree on it."""
    low, high, agreeing = 0.0, math.inf, 0
    for t in turns(run, replace(reading, scale=1.0)):
        if t.perfect or abs(t.e - t.rule.chance) < 10 * min(run.tolerance, 1e-3):
            continue  # any factor would do
        ratio = run.alphas[t.m] / t.a
        play = run.tolerance * t.rule.learning_rate / max(2 * t.e * (1 - t.e), 1e-300)
        spread = max(run.slack["alpha"][t.m], 0.9 * ratio * play) / abs(t.a)
        if not (0 < ratio < math.inf and ratio - spread <= high and ratio + spread >= low):
            break
        low, high, agreeing = max(low, ratio - spread), min(high, ratio + spread), agreeing + 1
    return ((low + high) / 2, agreeing) if agreeing else (1.0, 0)


def _alpha(t: Turn, reading: Reading) -> Departure | None:
    if alpha_fits(t, reading.scale):
        return None
    given, true = apart(t.run.alphas[t.m], reading.scale * t.a)
    if t.perfect:
        sign = "positive" if t.e < 0.5 else "negative"
        message = f"alpha is {given}; its classifier's error is {t.e:.0f}, so it must be {sign}"
        return Departure("alpha", message, math.inf, 0)
    message = f"alpha is {given}; its classifier's weighted error is {t.e:.4g}, which gives {true}"
    if t.m == 0:
        message += f" (or {2 * t.a:.4g} without the ½)"
    return Departure("alpha", message, alpha_gap(t, reading.scale), t.run.slack["alpha"][t.m])


def _error(t: Turn) -> Departure | None:
    given, slack = t.run.trace.rounds[t.m].error, t.run.slack["error"][t.m]
    if given is None or abs(given - t.e) <= max(t.run.tolerance, slack):
        return None
    message = "the error is given as {}; its classifier's weighted error is {}"
    return Departure("error", message.format(*apart(given, t.e)), abs(given - t.e), slack)


def _normalizer(t: Turn, result: Replay) -> Departure | None:
    given, slack = t.run.trace.rounds[t.m].normalizer, t.run.slack["normalizer"][t.m]
    if given is None or t.perfect:
        return None
    a = t.run.alphas[t.m] / result.reading.scale if result.reading.feedback else t.a
    z, n = t.z(a), len(t.w)
    play = min(2 * np.cosh(a) * t.run.tolerance, 0.01)  # Z moves by at most 2 cosh α per unit of e
    factors = {way: np.exp(RESCALED[way[0]] * a) * (n if way[1] else 1) for way in result.rescaled}
    fitting = [way for way, k in factors.items() if abs(given - k * z) <= max(k * play, slack)]
    if fitting:
        result.rescaled = fitting
        return None
    true = z * factors[result.rescaled[0]]
    message = "the normalizer is given as {}; the updated weights total {}"
    return Departure("normalizer", message.format(*apart(given, true)), abs(given - true), slack)


def _weights(t: Turn) -> Departure | None:
    reported = t.run.trace.rounds[t.m]
    if reported.weights is None or t.after is None:
        return None
    given = np.array(reported.weights)
    slack = half_units(given) if t.run.weights_are_short else np.zeros(len(given))
    layouts = [t.after]
    if rows := reported.rows:  # one weight for each drawn row, in their order
        layouts.insert(0, t.after[rows] / np.bincount(rows)[rows])
    layouts = [true / true.sum() for true in layouts if len(true) == len(given)]
    shares = given / given.max() / (given / given.max()).sum()
    if given.max() > 0 and any(
        _close(shares, true, t.run.tolerance) or _rounds_to(given, true, slack) for true in layouts
    ):
        return None
    gaps = np.nan_to_num(abs(shares - layouts[0]), nan=1.0)
    row = int(gaps.argmax())
    has, should = apart(shares[row], layouts[0][row])
    message = f"after the update, row {row} has {has} of the weight; it should have {should}"
    if given.min() < 0:
        message = f"after the update, row {given.argmin()} has a negative weight"
    return Departure("weights", message, gaps.sum() / 2, slack.max())


def _close(shares: Vector, true: Vector, tolerance: float) -> bool:
    """No classifier's error could tell them apart, and no single weight is far off."""
    gaps = abs(shares - true)
    each = gaps <= max(0.01, 10 * tolerance) * true + tolerance / len(true)
    return bool(gaps.sum() <= 2 * tolerance and each.all())


def _rounds_to(given: Vector, true: Vector, slack: Vector) -> bool:
    """Does some multiple of the true weights round to the given ones?"""
    return bool(slack.any() and ((given - slack) / true).max() <= ((given + slack) / true).min())
