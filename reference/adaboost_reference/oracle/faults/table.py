"""The known faults. Each is one entry: its cause, its step, and the formulas that it replaces."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, product

import numpy as np

from ... import formulas
from ...typedefs import Floats
from ..report import faults as causes
from ..report.statements import Cause, Step
from ..rules.replay import LENIENT, Hypothesis, Moment, Replayer, rescaled, shares, weighted_error
from ..rules.splits import splits
from ..trace.run import Run
from .changes import Update, after_update, alpha_by, error_by, update_by, with_first_alpha

PLACES = range(2, 7)  # weights rounded to more decimals than these stay within the tolerance
GUARDS = (1e-1, 1e-2, 1e-3, 1e-4)  # and so do ordinary errors under a narrower guard
CONFIRMING_RUN = 3  # a number that is fitted to round 2 needs a further round to confirm it
DISTINCT = 1e-3  # a fitted factor that is closer to 1 changes too little to be told from noise
MAX_CUTS = 200  # tried in one round, to bound the work on a wide table

# From the run, a right hypothesis and the first wrong round, to the faulty hypotheses.
Faulty = Callable[[Run, Hypothesis, int], Iterable[Hypothesis]]


@dataclass(frozen=True)
class Fault:
    cause: Cause
    step: Step
    faulty: Faulty
    possible: Callable[[Run], bool] = lambda run: True  # spares replays that change nothing
    at_once: bool = False  # it shows in the first round, so a right first round rules it out
    # One of many formulas: named only if no particular fault fits, and a further round agrees.
    general: bool = False


def updates(*ways: Callable[[Update], Floats]) -> Faulty:
    return lambda run, right, m: (right.changed(update_by(way)) for way in ways)


def errors(*ways: Callable[[float, Floats, Moment], float]) -> Faulty:
    return lambda run, right, m: (right.changed(error_by(way)) for way in ways)


def alphas(*ways: Callable[[float], float]) -> Faulty:
    """Each way stands for ½ ln((1 − e)/e). The learning rate and SAMME's term stay."""
    return lambda run, right, m: (_with_log_odds(right, way) for way in ways)


def _with_log_odds(
    right: Hypothesis, way: Callable[[float], float], formula: str | None = None
) -> Hypothesis:
    rate, class_term = right.rule.learning_rate, right.alpha(0.5)
    return right.changed(alpha_by(lambda a, e, now: rate * way(e) + class_term), formula)


def scored(*ways: Callable[[Moment], Iterable[Floats]]) -> Faulty:
    """Alpha comes from another classifier, and the update from either of the two."""

    def faulty(run: Run, right: Hypothesis, m: int) -> Iterator[Hypothesis]:
        for way in ways:
            other = replace(right, scored=way)
            yield other.changed(update_by(lambda u: u.by(u.a, u.now.g)))
            yield other

    return faulty


def either(*parts: Faulty) -> Faulty:
    return lambda run, right, m: chain.from_iterable(part(run, right, m) for part in parts)


def repeats_one_classifier(run: Run) -> bool:
    return all(np.array_equal(run.answers[0], answers) for answers in run.answers)


def _book_alpha(e: float) -> float:
    return formulas.alpha(e, LENIENT)


def _labels(now: Moment) -> Floats:
    """y_i = ±1, with two classes."""
    return np.where(now.run.y == 1, 1.0, -1.0)


def _raw_labels(run: Run, right: Hypothesis, m: int) -> Iterable[Hypothesis]:
    value = np.array(run.classes, dtype=float)
    y = value[run.y]
    return updates(
        lambda u: u.by(u.a, y * value[run.answers[u.now.m][: len(y)]]),
        lambda u: u.by(u.a, y * _labels(u.now) * u.g),
    )(run, right, m)


def _first_growth(run: Run, right: Hypothesis) -> float | None:
    """The factor on round 1's misclassified rows that would give the alpha of round 2."""
    if len(run.alphas) < CONFIRMING_RUN:
        return None
    first = next(Replayer(run, right).rounds())
    e = right.implied_error(run.alphas[1] / right.scale)
    excess = first.w * ((run.answers[1][: len(run.y)] != run.y) - e)
    growth = -excess[first.g > 0].sum() / excess[first.g < 0].sum()
    return float(growth) if 0 < growth < math.inf and abs(growth - 1) > DISTINCT else None


def _fixed_factor(run: Run, right: Hypothesis, m: int) -> Iterator[Hypothesis]:
    def growing_by(factor: float) -> Hypothesis:
        return right.changed(update_by(lambda u: u.by(np.log(factor) / 2)))

    yield from map(growing_by, (2, math.e, math.e**2))
    growth = _first_growth(run, right)
    if growth is not None and growth > 1:
        yield growing_by(round(growth, 2))
        yield growing_by(growth)


def _other_multiple_of_alpha(run: Run, right: Hypothesis, m: int) -> Iterator[Hypothesis]:
    def times(k: float) -> Hypothesis:
        formula = f"w *= exp({-k / right.scale:.4g} * alpha * y * G(x))"
        return right.changed(update_by(lambda u: u.by(k * u.a)), formula)

    growth = _first_growth(run, right)
    if growth is not None:
        k = np.log(growth) / 2 / (run.alphas[0] / right.scale)
        yield times(round(k, 2))
        yield times(k)


def _other_updates(run: Run, right: Hypothesis, m: int) -> Iterator[Hypothesis]:
    scale = right.scale
    ways: dict[str, Callable[[Update], Floats]] = {
        "w *= exp(-y * G(x) / alpha)": lambda u: u.by(1 / (scale * u.a)),
        "w *= exp(-e * y * G(x))": lambda u: u.by(weighted_error(u.w, u.g)),
        "w *= 1 - alpha * y * G(x)": lambda u: shares(u.w * (1 - scale * u.a * u.g)),
        "w *= 1 + alpha for wrong rows": lambda u: shares(u.w * (1 + scale * u.a * (u.g < 0))),
        "w *= 2 ** (-alpha * y * G(x))": lambda u: u.by(u.a * math.log(2)),
        "w /= max(w)": lambda u: u.by(u.a) / u.by(u.a).max(),
        "w -= exp(-alpha * y * G(x))": lambda u: shares(u.w - np.exp(-u.a * u.g)),
    }
    if len(run.classes) == 2:
        ways |= {
            "w *= exp(-alpha * y)": lambda u: u.by(u.a, _labels(u.now)),
            "w *= exp(-alpha * G(x))": lambda u: u.by(u.a, _labels(u.now) * u.g),
        }
    return (right.changed(update_by(way), formula) for formula, way in ways.items())


OTHER_ALPHAS: Mapping[str, Callable[[float], float]] = {
    "ln(e/(1 - e))": lambda e: np.log(e / (1 - e)),
    "ln(1 - e)": lambda e: np.log(1 - e),
    "ln(1/e)": lambda e: -np.log(e),
    "ln(e)": lambda e: np.log(e),
    "ln(1/(1 - e))": lambda e: -np.log(1 - e),
    "ln((1 + e)/e)": lambda e: np.log((1 + e) / e),
    "ln((2 - e)/e)": lambda e: np.log((2 - e) / e),
    "ln((1 - e) * e)": lambda e: np.log((1 - e) * e),
    "ln(1 - e)/e": lambda e: np.log(1 - e) / e,
    "ln(1 - e)/ln(e)": lambda e: np.log(1 - e) / np.log(e),
    "ln(1 - 2e)": lambda e: np.log(1 - 2 * e),
    "1/ln((1 - e)/e)": lambda e: 1 / np.log((1 - e) / e),
    "(1 - e)/e": lambda e: (1 - e) / e,
    "e/(1 - e)": lambda e: e / (1 - e),
    "1 - 2e": lambda e: 1 - 2 * e,
    "1 - e": lambda e: 1 - e,
}


def _other_alphas(run: Run, right: Hypothesis, m: int) -> Iterator[Hypothesis]:
    def halved(way: Callable[[float], float]) -> Callable[[float], float]:
        return lambda e: way(e) / 2

    for formula, way in OTHER_ALPHAS.items():
        yield _with_log_odds(right, halved(way), f"{formula} in place of ln((1 - e)/e)")


def _other_errors(run: Run, right: Hypothesis, m: int) -> Iterator[Hypothesis]:
    ways: dict[str, Callable[[float, Floats, Moment], float]] = {
        "twice the error, as from |y - G(x)|": lambda e, g, now: 2 * e,
        "half the error": lambda e, g, now: e / 2,
        "n times the error": lambda e, g, now: e * len(g),
        "the mean weight of the wrong rows": lambda e, g, now: e / (g < 0).sum(),
    }
    for formula, way in ways.items():
        yield right.changed(error_by(way), formula)
    for row, name in ((0, "first"), (len(run.y) - 1, "last")):
        for other in scored(partial(_counted_right, row))(run, right, m):
            yield replace(other, formula=f"the {name} row left out of the error")


def _first_errors(run: Run, right: Hypothesis) -> tuple[float, float] | None:
    """Round 1's true error and the one that its alpha implies, if an offset can be fitted."""
    true = next(Replayer(run, right).rounds()).error
    implied = right.implied_error(run.alphas[0] / right.scale)
    clear = min(true, implied, abs(implied - true)) > DISTINCT  # all huge alphas imply e = 0
    return (true, implied) if clear and len(run.alphas) >= CONFIRMING_RUN else None


def _shifted_error(run: Run, right: Hypothesis, m: int) -> Iterator[Hypothesis]:
    first = _first_errors(run, right)
    if first is not None:
        true, implied = first
        shifted = error_by(lambda e, g, now: e + implied - true)
        yield right.changed(shifted, f"{implied - true:.4g} added to the error")


def _shifted_alpha(run: Run, right: Hypothesis, m: int) -> Iterator[Hypothesis]:
    first = _first_errors(run, right)
    if first is not None:
        true, implied = map(right.alpha, first)
        shifted = alpha_by(lambda a, e, now: a + implied - true)
        yield right.changed(shifted, f"{right.scale * (implied - true):.4g} added to alpha")


def _counted_right(row: int, now: Moment) -> list[Floats]:
    return [np.where(np.arange(len(now.g)) == row, 1.0, now.g)]


def _first_weights(run: Run, right: Hypothesis, m: int) -> Iterator[Hypothesis]:
    n = len(run.y)
    totals = {"1": n, "2/n": 2, "1/(2n)": 1 / 2, "1/(n + 1)": n / (n + 1), "1/n²": 1 / n}
    if n > 1:
        totals["1/(n - 1)"] = n / (n - 1)
    for weight, total in totals.items():
        yield replace(right, start=right.start * total, formula=f"first weights of {weight}")


def _constant_alpha(run: Run, right: Hypothesis, m: int) -> Iterator[Hypothesis]:
    if right.implied_error(run.alphas[0] / right.scale) < GUARDS[-1]:
        return  # that is the guarded alpha of an error that always comes out as 0
    constant = with_first_alpha(run, right)
    yield constant
    yield constant.changed(update_by(lambda u: u.by(right.alpha(weighted_error(u.w, u.g)))))
    yield constant.changed(update_by(lambda u: u.by(u.a / 2)))


def _rounded_weights(run: Run, right: Hypothesis, m: int) -> Iterator[Hypothesis]:
    def to(places: int) -> Iterator[Hypothesis]:
        rounded = right.changed(after_update(lambda w, now: w.round(places)))
        yield rounded
        yield replace(rounded, start=right.start.round(places))
        yield rounded.changed(error_by(lambda e, g, now: e / now.w.sum()))

    return chain.from_iterable(map(to, PLACES))


def _rounded_error(run: Run, right: Hypothesis, m: int) -> Iterator[Hypothesis]:
    def to(places: int) -> Hypothesis:
        rounded = error_by(lambda e, g, now: np.round(e, places))
        return right.changed(rounded, f"e rounded to {places} decimals")

    return map(to, PLACES)


def guards(ratios: Mapping[str, Callable[[float, float], float]]) -> Faulty:
    """Each ratio stands for (1 − e)/e, and takes ε and e."""

    def faulty(run: Run, right: Hypothesis, m: int) -> Iterator[Hypothesis]:
        n = len(run.y)
        for eps, (formula, ratio) in product((*GUARDS, 1 / (2 * n), 1 / n), ratios.items()):
            way = _half_log_of(partial(ratio, eps))
            yield _with_log_odds(right, way, f"{formula} and ε = {eps:.4g}")

    return faulty


def _capped_alpha(run: Run, right: Hypothesis, m: int) -> Iterator[Hypothesis]:
    cap = run.alphas[m]
    if 0 < cap == round(cap, 1) == run.alphas.max():
        capped = alpha_by(lambda a, e, now: min(a, cap / right.scale))
        yield right.changed(capped, f"alpha capped at {cap:g}")


def _half_log_of(ratio: Callable[[float], float]) -> Callable[[float], float]:
    return lambda e: np.log(ratio(e)) / 2


def _restarted(run: Run, right: Hypothesis, m: int) -> Iterator[Hypothesis]:
    def every(period: int) -> Hypothesis:
        restart = after_update(lambda w, now: w if (now.m + 1) % period else right.start)
        return right.changed(restart)

    # Given weights show it a round before the alphas do. A second round must confirm it.
    return (every(period) for period in (m, m + 1) if 1 < period < len(run.alphas) - 1)


def _against_original_labels(e: float, g: Floats, now: Moment) -> float:
    run, rows = now.run, now.run.rows[now.m]
    if rows is None or len(rows) != len(run.y):
        return e
    return float(np.mean(run.answers[now.m][rows] != run.y))


def _neighbours(now: Moment) -> Iterator[Floats]:
    """y G(x) for the stumps whose cut lies one value away from the reported one's."""
    X, y = now.run.X, now.run.y
    answers = now.run.answers[now.m][: len(y)]
    cuts = splits(X, answers)
    if not np.ptp(answers):  # a constant is a cut beyond either end of any column
        cuts = ((j, np.full(len(y), side)) for j in range(X.shape[1]) for side in (True, False))
    for j, left in islice(cuts, MAX_CUTS):
        x = X[:, j]
        if isinstance(x[0], str):
            continue
        for side, edge in ((left, np.max), (~left, np.min)):
            if side.any():
                other = 1 - answers[0] if side.all() else answers[~side][0]
                moved = np.where(x == edge(x[side]), other, answers)
                yield np.where(moved == y, 1.0, -1.0)


def _given_then_neighbours_reversed(now: Moment) -> Iterator[Floats]:
    yield now.g
    yield from reversed(list(_neighbours(now)))


FAULTS = [
    Fault(
        causes.HALF_STEP,
        Step.UPDATE,
        updates(lambda u: u.by(u.a / 2), lambda u: rescaled(u.w, u.a, u.g.clip(0)) / u.z),
    ),
    Fault(causes.DOUBLE_STEP, Step.UPDATE, updates(lambda u: u.by(2 * u.a))),
    Fault(
        causes.UPDATE_REVERSED,
        Step.UPDATE,
        updates(lambda u: u.by(-u.a), lambda u: u.by(-u.a / 2)),
    ),
    Fault(
        causes.ALPHA_SQUARED,
        Step.UPDATE,
        updates(lambda u: u.by(u.a**2), lambda u: u.by(2 * u.a**2), lambda u: u.by(4 * u.a**2)),
    ),
    Fault(
        causes.ENSEMBLE_SIGN,
        Step.UPDATE,
        updates(
            lambda u: u.by(u.a, np.sign(u.margin)),
            lambda u: u.by(u.a, np.where(u.margin > 0, 1.0, -1.0)),
        ),
    ),
    Fault(causes.ENSEMBLE_SCORE, Step.UPDATE, updates(lambda u: u.by(1, u.margin))),
    Fault(causes.ERROR_UNWEIGHTED, Step.UPDATE, updates(lambda u: u.w), repeats_one_classifier),
    Fault(
        causes.NOT_NORMALIZED,
        Step.UPDATE,
        updates(
            lambda u: rescaled(u.w, u.a, u.g),
            lambda u: rescaled(u.w, u.a, u.g) / u.w.sum(),
            lambda u: rescaled(u.w, u.a, u.g - 1),  # only the wrong rows are rescaled
            lambda u: rescaled(u.w, u.a, u.g - 1) / u.w.sum(),
            lambda u: rescaled(u.w, u.a, u.g + 1),  # only the right ones
            lambda u: rescaled(u.w, u.a, u.g) * u.z,
        ),
    ),
    Fault(
        causes.ADDED_NOT_MULTIPLIED,
        Step.UPDATE,
        updates(
            lambda u: shares(u.w + np.exp(-u.a * u.g)),
            lambda u: shares(u.w + np.exp(2 * u.a * (u.g < 0))),
        ),
    ),
    Fault(
        causes.WEIGHTS_RESET,
        Step.UPDATE,
        updates(lambda u: shares(rescaled(u.now.run.start, u.a, u.g))),
    ),
    Fault(
        causes.ERROR_UNWEIGHTED,
        Step.ERROR,
        errors(
            lambda e, g, now: weighted_error(now.run.start, g),
            lambda e, g, now: float(np.mean(g < 0)),
        ),
    ),
    Fault(
        causes.ERROR_UNWEIGHTED,
        Step.UPDATE,
        updates(lambda u: u.w),
        lambda run: run.written.weights[0] is not None,
    ),
    Fault(causes.ERROR_AVERAGED, Step.ERROR, errors(lambda e, g, now: e / len(g)), at_once=True),
    Fault(
        causes.RESAMPLE_LABELS,
        Step.ERROR,
        errors(_against_original_labels),
        lambda run: run.resampled,
    ),
    Fault(causes.ALPHA_GROWS_WITH_ERROR, Step.ALPHA, alphas(np.arctanh), at_once=True),
    Fault(
        causes.ALPHA_CONSTANT,
        Step.ALPHA,
        _constant_alpha,
        lambda run: len(run.alphas) >= CONFIRMING_RUN and not np.ptp(run.alphas),
    ),
    Fault(
        causes.LOG_BASE,
        Step.ALPHA,
        alphas(lambda e: _book_alpha(e) / math.log(10), lambda e: _book_alpha(e) / math.log(2)),
    ),
    Fault(causes.FIXED_FACTOR, Step.UPDATE, _fixed_factor),
    Fault(
        causes.LABELS_NOT_SIGNS,
        Step.UPDATE,
        _raw_labels,
        lambda run: run.classes != [-1, 1] and not isinstance(run.classes[0], str),
    ),
    Fault(
        causes.RATE_MISSES_CLASS_TERM,
        Step.ALPHA,
        lambda run, right, m: [
            right.changed(
                alpha_by(lambda a, e, now: a + right.alpha(0.5) * (1 / run.rule.learning_rate - 1))
            )
        ],
        lambda run: run.rule.learning_rate != 1 and run.rule.k > 2,
    ),
    Fault(
        causes.RATE_MISSES_UPDATE,
        Step.UPDATE,
        updates(lambda u: u.by(u.a / u.now.run.rule.learning_rate)),
        lambda run: run.rule.learning_rate != 1,
    ),
    Fault(
        causes.SAMPLE_WEIGHT_IGNORED,
        Step.START,
        lambda run, right, m: [
            replace(right, start=shares(np.ones(len(run.y)))),
            replace(right, start=shares(np.sign(run.start))),
        ],
        lambda run: bool(np.ptp(run.start)),
    ),
    Fault(causes.WEIGHTS_ROUNDED, Step.UPDATE, _rounded_weights),
    Fault(
        causes.GUARD_TOO_WIDE,
        Step.ALPHA,
        guards(
            {
                "e clipped at ε": lambda eps, e: 1 / min(max(e, eps), 1 - eps) - 1,
                "ln((1 - e)/max(e, ε))": lambda eps, e: (1 - e) / max(e, eps),
            }
        ),
    ),
    Fault(
        causes.GUARD_TOO_WIDE,
        Step.ALPHA,
        guards(
            {
                "ln((1 - e)/(e + ε))": lambda eps, e: (1 - e) / (e + eps),
                "ln((1 - e + ε)/(e + ε))": lambda eps, e: (1 - e + eps) / (e + eps),
                "e + ε in place of e": lambda eps, e: (1 - e - eps) / (e + eps),
            }
        ),
        at_once=True,
    ),
    Fault(causes.WEIGHTS_RESTART, Step.UPDATE, _restarted),
    Fault(causes.ERROR_OF_RIGHT_ROWS, Step.ERROR, errors(lambda e, g, now: now.w.sum() - e)),
    Fault(
        causes.WRONG_ALPHA,
        Step.ALPHA,
        lambda run, right, m: [right.changed(alpha_by(lambda a, e, now: -a), "the sign reversed")],
    ),
    Fault(
        causes.FLIPPED_CLASSIFIER,
        Step.LEARNER,
        either(
            scored(lambda now: [now.g, -now.g]),
            alphas(lambda e: abs(_book_alpha(e))),
        ),
        lambda run: len(run.classes) == 2,
    ),
    Fault(
        causes.THRESHOLD_SIDE,
        Step.LEARNER,
        scored(
            lambda now: chain([now.g], _neighbours(now)),
            _given_then_neighbours_reversed,
            _neighbours,  # one that has the same error may still have changed the update
        ),
    ),
    Fault(causes.CARRIED_ROUNDING, Step.ERROR, _rounded_error, general=True),
    Fault(
        causes.WRONG_ALPHA,
        Step.ALPHA,
        either(_other_alphas, _shifted_alpha),
        at_once=True,
        general=True,
    ),
    Fault(causes.WRONG_ALPHA, Step.ALPHA, _capped_alpha, general=True),
    Fault(causes.FIRST_WEIGHTS, Step.START, _first_weights, at_once=True, general=True),
    Fault(causes.WRONG_ERROR, Step.ERROR, either(_other_errors, _shifted_error), general=True),
    Fault(
        causes.WRONG_UPDATE,
        Step.UPDATE,
        either(_other_updates, _other_multiple_of_alpha),
        general=True,
    ),
]
