"""Could rounded numbers, carried from step to step by hand, have given a wrong one?

People round unevenly, so the run is worked in many ways. A number that lies among their results
could be rounding. One that lies outside them all is a slip.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from itertools import combinations, islice, product, takewhile

import numpy as np
from numpy.typing import ArrayLike

from ...typedefs import Floats
from ..report.numbers import Place, Quantity
from ..rules.compare import Departure, Replay, Reported, compare, normalizer_factor, weight_layouts
from ..rules.replay import Change, Hypothesis, ReplayedRound, Replayer
from ..rules.written import LEAST_PLACES
from .carrying import carrying
from .changes import after_update, alpha_by, error_by, normalizer_by, update_by

ROUNDS_BY_HAND = 20  # no one works more by hand, and by then rounding could carry nearly anything
UNITS_PER_WEIGHT = 5  # even a coarse worker keeps so many units of the last place in 1/n
UNITS_PER_ROW = 4  # rounding moves an error by fewer units than this, so a wider gap is not tried
FAR = 5  # uneven rounding has not been seen to carry so many times as much as even rounding
EXACT = 1e-9  # 0.3 is not cut off to 0.29 just because a float falls short of it

Working = tuple[Hypothesis, ReplayedRound | None]  # a way to round, and where it begins
Shorten = Callable[[ArrayLike, int], Floats]


class Rounded(Enum):
    """What a worker may write down short, and then go on with."""

    ERROR = auto()
    ODDS = auto()  # (1 − e)/e and its logarithm
    ALPHA = auto()
    FACTORS = auto()  # exp(±α), and Z as e exp(α) + (1 − e) exp(−α)
    WEIGHTS = auto()


def _nearest(values: ArrayLike, places: int) -> Floats:
    return _cut_off(np.add(values, np.sign(values) * 10.0**-places / 2), places)


def _cut_off(values: ArrayLike, places: int) -> Floats:
    return np.asarray(np.trunc(np.multiply(values, 10.0**places * (1 + EXACT))) / 10.0**places)


def is_by_hand(reported: Reported, place: Place) -> bool:
    """Is this a short number of a short run, which a person may have worked?"""
    if reported.by_program:
        return False
    return len(reported.run.alphas) <= ROUNDS_BY_HAND and reported.slack(place) > 0


def carried_places(replay: Replay, departure: Departure) -> int | None:
    """The decimals to which rounding could have carried this departure, if any."""
    reported = replay.reported
    if departure.m >= ROUNDS_BY_HAND or departure.played.perfect:
        return None
    own = _places(reported, departure.place)
    seen = {_places(reported, Place(m, q)) for m in range(departure.m + 1) for q in Quantity}
    for places in sorted((places for places in seen if places is not None), reverse=True):
        if not departure.gap <= UNITS_PER_ROW * len(reported.run.y) * 10.0**-places:
            continue
        if departure.place.quantity is not Quantity.WEIGHTS and _is_far(replay, departure, places):
            continue
        workings = list(_workings(replay, departure.place, places))
        if places == own:
            could = _lies_among(replay, departure, workings, 10.0**-places)
        else:  # coarser rounding spreads too widely for that, so it must give this very number
            replays = (compare(reported, way, resume, departure.m + 1) for way, resume in workings)
            could = any(worked.reach > departure.place for worked in replays)
        if could:
            return places
    return None


def _is_far(replay: Replay, departure: Departure, places: int) -> bool:
    """Is the gap many times what the crudest workings give? That spares trying all the others."""
    run, hypothesis = replay.reported.run, replace(replay.hypothesis, feedback=False)
    moved = 0.0
    for parts, shorten in product((tuple(Rounded), (Rounded.WEIGHTS,)), (_nearest, _cut_off)):
        rounds = Replayer(run, _worked(hypothesis, parts, shorten, places)).rounds()
        played = next((one for one in rounds if one.m == departure.m), None)
        if played is not None:
            moved = max(moved, abs(played.error - departure.played.error), abs(played.w.sum() - 1))
    return bool(departure.gap > FAR * (moved + 10.0**-places))


def _workings(replay: Replay, place: Place, places: int) -> Iterator[Working]:
    """The worker rounds from D_1 on, from round 1 on, or only from the last round on."""
    hypothesis = replace(replay.hypothesis, feedback=False)
    if replay.reported.by_program:
        yield from product(_ways(hypothesis, places), [None])
        return
    right = list(islice(Replayer(replay.reported.run, replay.hypothesis).rounds(), place.m + 1))
    last = right[max(place.m - 1, 0)]
    beginnings = [None, right[0], last] if last.m > 0 else [None, last]
    yield from product(_ways(hypothesis, places), beginnings)

    # Or the worker takes up the numbers that stand on the page, however they came about.
    for earlier in map(Place._make, product(range(last.m, place.m + 1), Quantity)):
        change = next(carrying(replay, earlier), None)
        if change is not None and earlier < place and earlier not in hypothesis.slips:
            hypothesis = hypothesis.changed(change)
    yield from product([hypothesis, *_ways(hypothesis, places)], [last])


def _places(reported: Reported, place: Place) -> int | None:
    slack = reported.slack(place)
    if place.quantity is Quantity.WEIGHTS and slack > 0:
        slacks = reported.weight_slack(place.m)
        slack = slacks[slacks > 0].min()
    return max(round(-math.log10(2 * slack)), LEAST_PLACES) if slack > 0 else None


def _ways(hypothesis: Hypothesis, places: int) -> Iterator[Hypothesis]:
    for count in range(1, len(Rounded) + 1):
        for parts in combinations(Rounded, count):
            yield _worked(hypothesis, parts, _nearest, places)
            if count in (1, len(Rounded)):
                yield _worked(hypothesis, parts, _cut_off, places)


def _worked(
    hypothesis: Hypothesis, parts: tuple[Rounded, ...], shorten: Shorten, places: int
) -> Hypothesis:
    def short(value: float) -> float:
        return float(shorten(value, places))

    def from_short_odds(e: float) -> float:
        alpha = hypothesis.alpha(1 / (1 + short((1 - e) / e)))
        return short(2 * alpha) / 2

    start, scale = hypothesis.start, hypothesis.scale
    weight_places = max(places, math.ceil(math.log10(UNITS_PER_WEIGHT * len(start))))
    changes: dict[Rounded, list[Change]] = {
        Rounded.ERROR: [error_by(lambda e, g, now: short(e))],
        Rounded.ODDS: [alpha_by(lambda a, e, now: from_short_odds(e))],
        Rounded.ALPHA: [alpha_by(lambda a, e, now: short(scale * a) / scale)],
        Rounded.FACTORS: [
            normalizer_by(lambda z, a, now: short(z + (1 - now.w.sum()) * np.exp(-a))),
            update_by(lambda u: u.w / u.z * shorten(np.exp(-u.a * u.g), places)),
        ],
        Rounded.WEIGHTS: [after_update(lambda w, now: shorten(w, weight_places))],
    }
    if Rounded.WEIGHTS in parts:
        start = shorten(start, weight_places)
    chosen = [change for part in parts for change in changes[part]]
    return replace(hypothesis, start=start, changes=(*chosen, *hypothesis.changes))


def _lies_among(replay: Replay, departure: Departure, workings: list[Working], unit: float) -> bool:
    run, (m, quantity) = replay.reported.run, departure.place
    played = [departure.played]
    for way, resume in workings:
        rounds = takewhile(lambda one: one.m <= m, Replayer(run, way).rounds(resume))
        played += [one for one in rounds if one.m == m]
    given, value = _given_and_replayed(replay, departure.place)
    results = np.array([value(one) for one in played])
    results = results[np.isfinite(results).reshape(len(results), -1).all(axis=1)]
    if not len(results):
        return False
    slack = replay.reported.slack(departure.place)
    if quantity is Quantity.WEIGHTS:  # a worker may move one by a whole unit, to make them total 1
        slack = unit * (1 + EXACT)
    low, high = results.min(axis=0) - slack, results.max(axis=0) + slack
    if replay.hypothesis.slips:  # the worker's own numbers, by now, are known only roughly
        low, high = low - (high - low) / 2, high + (high - low) / 2
    return bool(np.all((low <= given) & (given <= high)))


def _given_and_replayed(
    replay: Replay, place: Place
) -> tuple[Floats, Callable[[ReplayedRound], ArrayLike]]:
    run, (m, quantity) = replay.reported.run, place
    weights = run.written.weights[m]
    if quantity is Quantity.WEIGHTS and weights is not None:
        return weights.values, lambda played: weight_layouts(run, played, len(weights.values))[0]
    if quantity is Quantity.ERROR:
        return run.written.errors.values[m], lambda played: played.error
    if quantity is Quantity.ALPHA:
        return run.alphas[m], lambda played: replay.hypothesis.scale * played.alpha
    factor = partial(normalizer_factor, replay.rescaled[0], n_rows=len(run.y))
    given = run.written.normalizers.values[m]
    return given, lambda played: played.normalizer * factor(played.alpha)
