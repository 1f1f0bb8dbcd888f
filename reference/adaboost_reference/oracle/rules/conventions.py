"""The right ways to compute AdaBoost, and the search for the one that a run follows."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..report.numbers import Quantity
from .compare import CHECKPOINT, EPSILON, NOISE, Replay, Reported, compare
from .replay import SCALES, SMALLEST_ERROR, Hypothesis, Replayer
from .restarts import with_restarts

ROUNDS_TO_AGREE = 3  # two alphas can share a factor by accident
SAME = 1e-9  # factors or alphas as close as this differ only by floating point
INSIDE = 0.9  # the share of the tolerance that a factor may use, so that its replay then holds
NEARLY_USUAL = 1e-3  # short alphas this close to ½ ln or ln are those, with rounding carried
CLEARLY_UNUSUAL = 10  # and so are those within this many times the finest alpha's rounding
TELLING = 20  # an alpha must be so many times its own uncertainty to say anything about a factor


def best_replay(
    reported: Reported, plain: Hypothesis, rounds_to_agree: int = ROUNDS_TO_AGREE
) -> Replay:
    """The first convention that holds throughout, or else the one that holds longest.

    `rounds_to_agree` is how many rounds it takes to accept an unusual factor on the alphas.
    """
    replays = _replays(reported, plain, rounds_to_agree)
    best = next(replays)
    while best.departure is not None:
        replay = next(replays, None)
        if replay is None:
            break
        if replay.reach > best.reach:
            best = replay
    return best


def _replays(reported: Reported, plain: Hypothesis, rounds_to_agree: int) -> Iterator[Replay]:
    firsts = []
    for scale in scales(reported):
        firsts.append(_replay(reported, replace(plain, scale=scale)))
        yield firsts[-1]
    for first in firsts:
        yield from _with_guards(first)
    if reported.textbook or max(map(telling_rounds, firsts)) > CHECKPOINT:
        return  # after so many rounds the scale is settled
    factor = unusual_factor(reported, plain, rounds_to_agree)
    if factor is not None:
        first = _replay(reported, replace(plain, scale=factor))
        yield first
        yield from _with_guards(first)


def scales(reported: Reported) -> tuple[float, ...]:
    return (1.0,) if reported.textbook else SCALES


def open_scales(replay: Replay) -> list[float]:
    """The scales that the rounds which hold have not ruled out."""
    own = replay.hypothesis.scale
    if telling_rounds(replay):
        return [own]
    return list(dict.fromkeys([own, *scales(replay.reported)]))


def _replay(reported: Reported, hypothesis: Hypothesis) -> Replay:
    if reported.restarts:
        hypothesis = with_restarts(reported, hypothesis)
    return compare(reported, hypothesis)


def _with_guards(first: Replay) -> Iterator[Replay]:
    """The same with the reported alphas in the update, and with floored weights.

    A guard that would have changed nothing before the departure is not replayed.
    """
    reported, hypothesis = first.reported, first.hypothesis
    used = first.alphas
    if first.departure is not None and first.departure.place.quantity > Quantity.ALPHA:
        used = [*used, first.departure.played.alpha]
    guarded = [hypothesis]
    if (abs(reported.run.alphas[: len(used)] / hypothesis.scale - used) > SAME).any():
        guarded.append(replace(hypothesis, feedback=True))
    floors = [0.0]
    if not reported.textbook and (len(guarded) > 1 or first.lightest < EPSILON):
        floors.append(EPSILON)
    for floor in floors:
        for other in guarded:
            if floor or other.feedback:
                yield _replay(reported, replace(other, floor=floor))


def telling_rounds(replay: Replay) -> int:
    """How many of the rounds that hold would not have held on another scale."""
    run, chance = replay.reported.run, replay.hypothesis.rule.chance
    errors = np.array(replay.errors)
    clear = (
        np.minimum(abs(errors - chance), np.minimum(errors, 1 - errors)) > TELLING * run.tolerance
    )
    return int(clear.sum())


def unusual_factor(reported: Reported, plain: Hypothesis, rounds_to_agree: int) -> float | None:
    """A factor on all alphas other than ½ ln's and ln's, if enough rounds agree on one."""
    tolerance = reported.run.tolerance
    factor, agreeing = _common_factor(reported, plain, INSIDE * tolerance)
    sized = abs(reported.run.alphas) > 0
    # A factor close to 1 or 2 must not serve to widen the tolerance, or to hide carried rounding.
    finest = np.min(reported.alpha_slack / abs(reported.run.alphas), initial=1, where=sized)
    if _is_usual(factor, max(NEARLY_USUAL, CLEARLY_UNUSUAL * finest)):
        if reported.alpha_slack.any():
            return None
        factor, agreeing = _common_factor(reported, plain, NOISE * tolerance)
    if agreeing < rounds_to_agree or _is_usual(factor, SAME):
        return None
    return factor


def _is_usual(factor: float, within: float) -> bool:
    return any(abs(factor / scale - 1) <= within for scale in SCALES)


def _common_factor(reported: Reported, plain: Hypothesis, tolerance: float) -> tuple[float, int]:
    """The factor between the reported and the true alphas, and how many rounds agree on it."""
    run, rule = reported.run, plain.rule
    low, high, agreeing = 0.0, math.inf, 0
    for played in Replayer(run, plain).rounds():
        e = played.error
        if played.perfect or abs(e - rule.chance) < min(TELLING * run.tolerance, NEARLY_USUAL):
            continue  # any factor would do
        given, slack = run.alphas[played.m], reported.alpha_slack[played.m]
        ratio = given / played.alpha
        play = tolerance * rule.learning_rate / max(2 * e * (1 - e), SMALLEST_ERROR)  # dα/de
        spread = max(slack, ratio * play) / abs(played.alpha)
        if not (0 <= ratio < math.inf and low - spread <= ratio <= high + spread):
            break
        low, high = max(low, ratio - spread), min(high, ratio + spread)
        if abs(given) > TELLING * slack:  # 0.01, 0.01, 0.01 would agree with nearly anything
            agreeing += 1
    return (low + high) / 2, agreeing
