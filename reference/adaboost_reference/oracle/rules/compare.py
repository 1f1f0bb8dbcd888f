"""Holding the numbers that a run reports against a replay, up to the first departure."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice

import numpy as np

from ...typedefs import Floats
from ..report import numbers as words
from ..report.numbers import Place, Quantity, Rescaled, Side
from ..report.statements import Statement
from ..trace.run import Run
from .replay import Hypothesis, ReplayedRound, Replayer, shares
from .written import fitting_factor, half_units

EPSILON = 2.0**-52  # the precision of a float, and the floor under scikit-learn's weights
NOISE = 0.05  # this share of the tolerance may have tipped the rounding of a short number
INFLATION = 0.01  # a guard against e = 0 only shrinks alpha, so this is all that it may gain
CANCELLATION = 4  # an error taken as 1 − accuracy may come out so many times too small
EACH_NUMBER = 0.01  # no single weight or normalizer may be off by more than this part of itself
EACH_WEIGHT = 10  # or a weight by so many tolerances, so that a loose tolerance loosens that too
TOKEN_EDGE = 0.01  # a classifier kept at a restart may get the alpha of an error this near chance
CHECKPOINT = 32  # every so many rounds, a replay keeps one from which another can resume

BOOK = Rescaled(Side.BOTH, total_n=False)


@dataclass(frozen=True, eq=False)
class Reported:
    """A run's numbers, with how far each may be off through being written short."""

    run: Run
    textbook: bool = False  # alpha must be ½ ln, and the weights must total 1
    restarts: bool = False  # the weights may start again
    by_program: bool = False  # it makes no slips, and rounds alike in every round
    with_normalizers: bool = True
    _weight_slack: dict[int, Floats] = field(default_factory=dict)

    @cached_property
    def alpha_slack(self) -> Floats:
        return half_units(self.run.written.alphas)

    @cached_property
    def error_slack(self) -> Floats:
        return half_units(self.run.written.errors, len(self.run.y))

    @cached_property
    def normalizer_slack(self) -> Floats:
        return half_units(self.run.written.normalizers, len(self.run.y))

    def weight_slack(self, m: int) -> Floats:
        if m not in self._weight_slack:
            written = self.run.written.weights[m]
            slack = np.zeros(1) if written is None else half_units(written, len(self.run.y))
            self._weight_slack[m] = slack
        return self._weight_slack[m]

    def slack(self, place: Place) -> float:
        """For weights, that of the most coarsely written one."""
        match place.quantity:
            case Quantity.ERROR:
                return float(self.error_slack[place.m])
            case Quantity.ALPHA:
                return float(self.alpha_slack[place.m])
            case Quantity.NORMALIZER:
                return float(self.normalizer_slack[place.m])
        return float(self.weight_slack(place.m).max())

    def ways_to_rescale(self) -> list[Rescaled]:
        if self.textbook:
            return [BOOK]
        return [Rescaled(side, total_n) for side in Side for total_n in (False, True)]


@dataclass(frozen=True)
class Departure:
    place: Place
    problem: Statement
    played: ReplayedRound
    gap: float  # as a difference of errors

    @property
    def m(self) -> int:
        return self.place.m


@dataclass
class Replay:
    """How far a run's numbers follow one hypothesis."""

    reported: Reported
    hypothesis: Hypothesis
    rescaled: list[Rescaled]  # the ways to update that fit the normalizers so far
    errors: list[float] = field(default_factory=list)  # of the rounds that hold
    alphas: list[float] = field(default_factory=list)
    normalizers: list[float] = field(default_factory=list)
    worst_gap: float = 0.0  # between the true errors and those that the alphas imply
    lightest: float = math.inf  # of the positive weights so far
    last: ReplayedRound | None = None  # of the rounds that hold
    departure: Departure | None = None  # in the round after them
    checkpoints: deque[ReplayedRound] = field(default_factory=lambda: deque(maxlen=2))

    @property
    def perfect(self) -> bool:
        """The last round that holds decides alone."""
        return self.last is not None and self.last.decides_alone

    @property
    def unused_alpha(self) -> bool:
        """A lone perfect classifier decides without a vote, and its alpha stays 0."""
        return self.perfect and self.reported.run.alphas.tolist() == [0]

    @property
    def next_weights(self) -> Floats:
        return self.hypothesis.start if self.last is None else self.last.next_weights

    @property
    def reach(self) -> tuple[float, int]:
        """The further the numbers hold, the greater."""
        return (math.inf, 0) if self.departure is None else self.departure.place

    @property
    def checkpoint(self) -> ReplayedRound | None:
        """A round well before the last one played, or None if that is the first."""
        if self.checkpoints and self.checkpoints[0].m > 0:
            return self.checkpoints[0]
        return None

    def held_rounds(self) -> Iterator[ReplayedRound]:
        """The rounds that hold, played again, since their weights are too many to keep."""
        return islice(Replayer(self.reported.run, self.hypothesis).rounds(), len(self.errors))


def compare(
    reported: Reported,
    hypothesis: Hypothesis,
    resume: ReplayedRound | None = None,
    end: int | None = None,
) -> Replay:
    """Replay from the round `resume` up to the first departure, or to the round before `end`."""
    run = reported.run
    replay = Replay(reported, hypothesis, reported.ways_to_rescale())
    replayer = Replayer(run, hypothesis)
    for played in replayer.rounds(resume, partial(alpha_fits, reported, hypothesis)):
        replay.lightest = played.w.min(where=replayer.counted, initial=replay.lightest)
        if played.m % CHECKPOINT == 0:
            replay.checkpoints.append(played)
        replay.departure = next(departures(replay, played), None)
        if replay.departure is not None:
            break
        replay.last = played
        replay.errors.append(played.error)
        replay.alphas.append(played.alpha)
        replay.normalizers.append(played.normalizer)
        if not played.perfect and not is_token_alpha(reported, hypothesis, played):
            gap = _gap(hypothesis, played, run.alphas[played.m] / hypothesis.scale)
            replay.worst_gap = max(replay.worst_gap, gap)
        if played.m + 1 == end:
            break
    return replay


def departures(replay: Replay, played: ReplayedRound) -> Iterator[Departure]:
    """The wrong numbers of one round, other than the known slips."""
    for check in (_error, _alpha, _normalizer, _weights):
        departure = check(replay, played)
        if departure is not None and departure.place not in replay.hypothesis.slips:
            yield departure


def _error(replay: Replay, played: ReplayedRound) -> Departure | None:
    reported, m = replay.reported, played.m
    errors, tolerance = reported.run.written.errors, reported.run.tolerance
    if not errors.given[m]:
        return None
    gap = abs(errors.values[m] - played.error)
    if gap <= tolerance or gap <= reported.error_slack[m] + NOISE * tolerance:
        return None
    if is_token_alpha(reported, replay.hypothesis, played):
        claimed = replay.hypothesis.rule.chance - errors.values[m]
        if 0 <= claimed <= TOKEN_EDGE + tolerance:
            return None
    problem = words.WrongError(errors.values[m], played.error)
    return Departure(Place(m, Quantity.ERROR), problem, played, gap)


def _alpha(replay: Replay, played: ReplayedRound) -> Departure | None:
    hypothesis, m = replay.hypothesis, played.m
    if hypothesis.rule.real_valued or alpha_fits(replay.reported, hypothesis, played):
        return None
    given, place = replay.reported.run.alphas[m], Place(m, Quantity.ALPHA)
    if played.perfect:
        return Departure(place, words.WrongSign(given, played.error), played, math.inf)
    either_scale = m == 0 and hypothesis.scale == 1 and not replay.reported.textbook
    problem = words.WrongAlpha(given, played.error, hypothesis.scale * played.alpha, either_scale)
    return Departure(place, problem, played, _gap(hypothesis, played, given / hypothesis.scale))


def alpha_fits(reported: Reported, hypothesis: Hypothesis, played: ReplayedRound) -> bool:
    run = reported.run
    given = run.alphas[played.m]
    if played.perfect:
        if played.error > 0.5:
            return bool(given < 0)
        return bool(given > 0 or (given == 0 and len(run.alphas) == 1))
    if _implies_error(run, hypothesis, played, given / hypothesis.scale, run.tolerance):
        return True
    slack = reported.alpha_slack[played.m]
    nearest = min(max(given - slack, hypothesis.scale * played.alpha), given + slack)
    if _implies_error(run, hypothesis, played, nearest / hypothesis.scale, NOISE * run.tolerance):
        return True
    return is_token_alpha(reported, hypothesis, played)


def is_token_alpha(reported: Reported, hypothesis: Hypothesis, played: ReplayedRound) -> bool:
    """Is this a classifier at or above chance, kept at a restart with next to no weight?"""
    if not reported.restarts or not hypothesis.at_chance(played.error):
        return False
    given = reported.run.alphas[played.m] / hypothesis.scale
    edge = hypothesis.rule.chance - hypothesis.implied_error(given)
    return bool(given >= 0 and edge <= TOKEN_EDGE + reported.run.tolerance)


def _implies_error(
    run: Run, hypothesis: Hypothesis, played: ReplayedRound, alpha: float, tolerance: float
) -> bool:
    if not _gap(hypothesis, played, alpha) <= tolerance:
        return False
    # Near e = 0 all large alphas imply the same error, so their size needs a test of its own.
    excess = abs(hypothesis.log_odds(alpha)) - abs(hypothesis.log_odds(played.alpha))
    if excess <= INFLATION:
        return True
    e = min(played.error, 1 - played.error)
    least = max(e - len(run.y) * EPSILON, e / CANCELLATION)
    return bool(least > 0 and excess <= INFLATION + np.log(e / least) / 2)


def _gap(hypothesis: Hypothesis, played: ReplayedRound, alpha: float) -> float:
    """How far an alpha is from the replay's, as a difference of errors."""
    return abs(hypothesis.implied_error(alpha) - hypothesis.implied_error(played.alpha))


def _normalizer(replay: Replay, played: ReplayedRound) -> Departure | None:
    reported, m = replay.reported, played.m
    run = reported.run
    if not run.written.normalizers.given[m] or not reported.with_normalizers or played.perfect:
        return None
    if is_token_alpha(reported, replay.hypothesis, played):
        return None  # the update is thrown away
    given, z = run.written.normalizers.values[m], played.normalizer
    a = run.alphas[m] / replay.hypothesis.scale if replay.hypothesis.feedback else played.alpha
    # Z moves by at most 2 cosh α per unit of e. It passes 1 only at learning rates above 2.
    play = min(2 * np.cosh(a) * run.tolerance, EACH_NUMBER * max(1, z))

    def fits(way: Rescaled) -> bool:
        factor = normalizer_factor(way, a, len(run.y))
        gap = abs(given - factor * z)
        allowed = max(factor * play, reported.normalizer_slack[m] + NOISE * factor * play)
        return bool(gap <= allowed)

    fitting = list(filter(fits, replay.rescaled))
    if fitting:
        replay.rescaled = fitting
        return None
    true = z * normalizer_factor(replay.rescaled[0], a, len(run.y))
    problem = words.WrongNormalizer(given, true)
    return Departure(Place(m, Quantity.NORMALIZER), problem, played, abs(given - true))


def normalizer_factor(way: Rescaled, a: float, n_rows: int) -> float:
    """The total of the updated weights, as a multiple of the book's Z."""
    return float(np.exp(way.side.value * a)) * (n_rows if way.total_n else 1)


def _weights(replay: Replay, played: ReplayedRound) -> Departure | None:
    reported, m = replay.reported, played.m
    written = reported.run.written.weights[m]
    if written is None or played.perfect:
        return None
    given = written.values
    layouts = weight_layouts(reported.run, played, len(given))
    if reported.restarts and replay.hypothesis.at_chance(played.error):
        layouts.append(replay.hypothesis.start)
    if any(_weights_fit(reported, m, given, true) for true in layouts if len(true) == len(given)):
        return None
    true = layouts[0]
    has = given if reported.textbook else shares(given / abs(given).max())
    gaps = np.nan_to_num(abs(has - true), nan=1.0)
    problem: Statement
    if given.min() < 0:
        problem = words.NegativeWeight(int(given.argmin()))
    elif not given.any():
        problem = words.NoWeight()
    else:
        row = int(gaps.argmax())
        stale = reported.run.rows[m] is None and _close(has, played.w, reported.run.tolerance)
        problem = words.WrongWeight(row, has[row], true[row], stale)
    return Departure(Place(m, Quantity.WEIGHTS), problem, played, gaps.sum() / 2)


def weight_layouts(run: Run, played: ReplayedRound, length: int) -> list[Floats]:
    """The new weights for each drawn row and for each row of X, if there are so many of them."""
    layouts = [played.next_weights]
    rows = run.rows[played.m]
    if rows is not None:
        layouts.insert(0, shares(played.next_weights[rows] / np.bincount(rows)[rows]))
    return [true for true in layouts if len(true) == length]


def _weights_fit(reported: Reported, m: int, given: Floats, true: Floats) -> bool:
    tolerance = reported.run.tolerance
    if not given.max() > 0:
        return False
    has = given
    if not reported.textbook:
        has, true = shares(given / given.max()), shares(true)
    if _close(has, true, tolerance):
        return True
    slack = reported.weight_slack(m)
    if not slack.any():
        return False
    play = tolerance * (true + 1 / len(true))
    if reported.textbook:
        return bool((abs(given - true) <= slack + play).all())
    return fitting_factor(given, slack, true - play, true + play) is not None


def _close(has: Floats, true: Floats, tolerance: float) -> bool:
    """No classifier's error could tell them apart, and no single weight is far off."""
    gaps = abs(has - true)
    allowed = max(EACH_NUMBER, EACH_WEIGHT * tolerance) * true + tolerance / len(true)
    return bool(gaps.sum() <= 2 * tolerance and (gaps <= allowed).all())
