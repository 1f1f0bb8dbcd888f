"""Every cause that the oracle can name, with its fix and the replays that would show it."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from ...first_core import formulas
from ...first_core.algorithm import Y, agreement
from ...first_core.typedefs import Signs, Vector
from ..rules.replay import Reading, Turn, implied_error, turns, unit
from ..rules.splits import neighbours
from ..trace.run import Run

Faulty = Callable[[Run, Reading, int], Iterable[Reading]]  # from a right reading and the bad round


@dataclass(frozen=True)
class Cause:
    id: str
    what: str
    fix: str
    readings: Faulty = lambda run, right, m: ()
    possible: Callable[[Run], object] = lambda run: True  # spares replays that change nothing


def updates(*ways: Callable[[Turn], Vector]) -> Faulty:
    return lambda run, right, m: [replace(right, update=way) for way in ways]


def errors(*ways: Callable[[Turn], float]) -> Faulty:
    return lambda run, right, m: [replace(right, error=way) for way in ways]


def alphas(*ways: Callable[[Turn], float]) -> Faulty:
    return lambda run, right, m: [replace(right, alpha=way) for way in ways]


def scored(*ways: Callable[[Turn], Iterable[Signs]]) -> Faulty:
    """Alpha comes from another classifier, and the update from either of the two."""
    either: list[Callable[[Turn], Vector]] = [lambda t: t.step(t.a, t.given), lambda t: t.step(t.a)]
    return lambda run, right, m: [replace(right, scored=s, update=u) for s in ways for u in either]


def _ensemble(t: Turn) -> Vector:
    return t.margin + t.a * t.g


def _raw_labels(run: Run, right: Reading, m: int) -> Iterator[Reading]:
    value, n = np.array(run.classes, dtype=float), len(run.y)
    y, sign = value[run.y], agreement(run.y == 1)
    yield from updates(
        lambda t: unit(t.w * np.exp(-t.a * y * value[run.answers[t.m][:n]])),
        lambda t: unit(t.w * np.exp(-t.a * y * sign * t.g)),
    )(run, right, m)


def _fixed_factor(run: Run, right: Reading, m: int) -> Iterator[Reading]:
    def growing_by(factor: float) -> Reading:
        return replace(right, update=lambda t: t.step(math.log(factor) / 2))

    yield from map(growing_by, (2, math.e, math.e**2))
    if len(run.alphas) > 2:  # round 2 gives the factor; later rounds must confirm it
        t = next(turns(run, right))
        e = implied_error(t, run.alphas[1] / right.scale)
        excess = t.w * ((run.answers[1][: len(run.y)] != run.y) - e)
        factor = -excess[t.g > 0].sum() / excess[t.g < 0].sum()
        if 1.001 < factor < math.inf:
            yield from (growing_by(round(factor, places)) for places in (2, 15))


def _rounded(run: Run, right: Reading, m: int) -> Iterator[Reading]:
    def to(places: int) -> Iterator[Reading]:
        rounded = replace(right, update=lambda t: t.step(t.a).round(places))
        yield rounded
        yield replace(rounded, start=lambda run: run.start.round(places))
        yield replace(rounded, error=lambda t: right.error(t) / t.w.sum())

    return (reading for places in range(2, 7) for reading in to(places))


def _guarded(run: Run, right: Reading, m: int) -> Iterator[Reading]:
    def by(eps: float) -> Iterable[Reading]:
        return alphas(
            lambda t: t.alpha_at(max(t.e, eps)),
            lambda t: t.alpha_at(1 / (1 + (1 - t.e) / max(t.e, eps))),  # ln((1 − e)/max(e, ε))
            lambda t: t.alpha_at((t.e + eps) / (1 + eps)),  # ln((1 − e)/(e + ε))
            lambda t: t.alpha_at((t.e + eps) / (1 + 2 * eps)),  # ln((1 − e + ε)/(e + ε))
        )(run, right, m)

    return (reading for eps in (1e-1, 1e-2, 1e-3, 1e-4) for reading in by(eps))


def _restarted(run: Run, right: Reading, m: int) -> Iterator[Reading]:
    def every(period: int) -> Reading:
        return replace(right, update=lambda t: t.step(t.a) if (t.m + 1) % period else run.start)

    # Given weights show it a round before the alphas do. A second round must confirm it.
    return (every(period) for period in (m, m + 1) if 1 < period < len(run.alphas) - 1)


def _lazily_reversed(classifiers: Iterable[Signs]) -> Iterator[Signs]:
    yield from list(classifiers)[::-1]


def _against_original_labels(t: Turn) -> float:
    rows = t.run.trace.rounds[t.m].rows
    if rows is None or len(rows) != len(t.w):
        return formulas.weighted_error(t.w, Y, t.g)
    return float(np.mean(t.run.answers[t.m][rows] != t.run.y))


def _plain_alpha(t: Turn) -> float:
    return formulas.alpha(t.e, np.log)


UPDATE = "w *= exp(-alpha * y * G(x)) with alpha = ½ ln((1 - e)/e), then w /= sum(w)"

_TABLE = [
    # Shown by replaying the weights and alphas.
    Cause(
        "half-step",
        "only one side is rescaled, by exp(alpha), or (y == G) stands in the exponent",
        UPDATE,
        updates(lambda t: t.step(t.a / 2), lambda t: t.w * np.exp(-t.a * (t.g > 0)) / t.z()),
    ),
    Cause(
        "double-step",
        "alpha is the full ln((1 - e)/e), and both sides are rescaled by it",
        "halve alpha, or rescale only the misclassified rows",
        updates(lambda t: t.step(2 * t.a)),
    ),
    Cause(
        "update-reversed",
        "the update has the wrong sign: misclassified rows lose weight",
        UPDATE,
        updates(lambda t: t.step(-t.a), lambda t: t.step(-t.a / 2)),
    ),
    Cause(
        "alpha-squared",
        "alpha stands twice in the exponent",
        "use the bare G(x) = ±1 in the update, not alpha * G(x)",
        updates(lambda t: t.step(t.a**2), lambda t: t.step(4 * t.a**2)),
    ),
    Cause(
        "ensemble-sign",
        "rows are reweighted by the ensemble's sign, not by the new classifier",
        "use this round's G(x) in the update",
        updates(
            lambda t: t.step(t.a, np.sign(_ensemble(t)).astype(np.int8)),
            lambda t: t.step(t.a, agreement(_ensemble(t) > 0)),
        ),
    ),
    Cause(
        "ensemble-score",
        "the old weights are multiplied by exp(-y f(x)), so earlier rounds count again",
        "use only this round's alpha * G(x) in the update",
        updates(lambda t: unit(t.w * np.exp(-_ensemble(t)))),
    ),
    Cause(
        "not-normalized",
        "e is summed from weights that do not total 1: they are divided by the old total, or never",
        "divide the updated weights by their own sum",
        updates(
            lambda t: t.unnormalized(t.a),
            lambda t: t.unnormalized(t.a) / t.w.sum(),
            lambda t: t.unnormalized(t.a) * np.exp(t.a),
            lambda t: t.unnormalized(t.a) * np.exp(t.a) / t.w.sum(),
        ),
    ),
    Cause(
        "added-not-multiplied",
        "the exponential is added to the weight",
        UPDATE,
        updates(
            lambda t: unit(t.w + np.exp(-t.a * t.g)),
            lambda t: unit(t.w + np.exp(2 * t.a * (t.g < 0))),
        ),
    ),
    Cause(
        "weights-reset",
        "each update starts from the first weights, not from the last round's",
        "multiply the current weights, and set them to 1/n only once",
        updates(lambda t: t.step(t.a, w=t.run.start)),
    ),
    Cause(
        "error-unweighted",
        "the error counts rows, or the weights never change",
        "e = the sum of the current weights of the misclassified rows",
        lambda run, right, m: [
            replace(right, error=lambda t: formulas.weighted_error(run.start, Y, t.g)),
            replace(right, update=lambda t: t.w),
        ],
    ),
    Cause(
        "error-averaged",
        "the weighted error is divided by the number of rows",
        "sum the weights of the misclassified rows; do not take their mean",
        errors(lambda t: formulas.weighted_error(t.w, Y, t.g) / len(t.w)),
    ),
    Cause(
        "resample-labels",
        "predictions on the drawn rows are scored against the original labels",
        "draw y together with X, and score against the drawn y",
        errors(_against_original_labels),
        lambda run: run.resampled,
    ),
    Cause(
        "alpha-grows-with-error",
        "alpha is ½ ln((1 + e)/(1 - e)), the formula for the edge, applied to the error",
        "alpha = ½ ln((1 - e)/e)",
        alphas(lambda t: np.arctanh(t.e)),
    ),
    Cause(
        "alpha-constant",
        "every classifier gets the same alpha, whatever its error",
        "alpha = ½ ln((1 - e)/e)",
        lambda run, right, m: [
            replace(right, alpha=lambda t: run.alphas[0] / right.scale, update=update)
            for update in (
                right.update,
                lambda t: t.step(right.alpha(t)),
                lambda t: t.step(t.a / 2),
            )
        ],
        lambda run: len(run.alphas) > 2 and not np.ptp(run.alphas),
    ),
    Cause(
        "log-base",
        "alpha is taken with log10 or log2, but the update with exp",
        "use the natural logarithm",
        alphas(lambda t: _plain_alpha(t) / math.log(10), lambda t: _plain_alpha(t) / math.log(2)),
    ),
    Cause(
        "fixed-factor",
        "misclassified rows grow by a fixed factor, whatever alpha is",
        UPDATE,
        _fixed_factor,
    ),
    Cause(
        "labels-not-signs",
        "labels such as 0/1 or 1/2 are multiplied as if they were -1/+1",
        "map the labels to -1 and +1 before the update",
        _raw_labels,
        lambda run: run.classes != [-1, 1] and not isinstance(run.classes[0], str),
    ),
    Cause(
        "rate-misses-class-term",
        "the learning rate is not applied to SAMME's ln(K - 1)",
        "alpha = rate * (ln((1 - e)/e) + ln(K - 1))",
        alphas(lambda t: t.rule.learning_rate * _plain_alpha(t) + math.log(t.rule.k - 1) / 2),
        lambda run: run.rule.learning_rate != 1 and run.rule.k > 2,
    ),
    Cause(
        "rate-misses-update",
        "the learning rate shrinks alpha in the vote, but not in the update",
        "use the same shrunken alpha in both",
        updates(lambda t: t.step(t.a / t.rule.learning_rate)),
        lambda run: run.rule.learning_rate != 1,
    ),
    Cause(
        "sample-weight-ignored",
        "the run starts from equal weights, though sample_weight is declared",
        "start from sample_weight / sum(sample_weight)",
        lambda run, right, m: [replace(right, start=lambda run: unit(run.start**0))],
        lambda run: run.trace.sample_weight,
    ),
    Cause(
        "weights-rounded",
        "the weights are rounded to a few decimals after each update",
        "keep full precision, and round only for printing",
        _rounded,
    ),
    Cause(
        "guard-too-wide",
        "e is clipped or padded, against e = 0, by so much that ordinary alphas change",
        "treat e = 0 on its own, or use a guard of 1e-10 or less",
        _guarded,
    ),
    Cause(
        "weights-restart",
        "the weights start from equal again: a second pass, or a second fit on top of the first",
        "set the weights to 1/n once, and clear the learners when fit begins",
        _restarted,
    ),
    Cause(
        "flipped-classifier",
        "alpha belongs to the opposite of the classifier that predicts",
        "store the direction together with the best threshold, and keep alpha's sign",
        lambda run, right, m: [
            *scored(lambda t: [t.given, -t.given])(run, right, m),
            replace(right, alpha=lambda t: abs(right.alpha(t))),
        ],
        lambda run: len(run.classes) == 2,
    ),
    Cause(
        "threshold-side",
        "alpha belongs to a stump that puts the rows at the threshold on the other side",
        "use one comparison, < or <=, for scoring and for predicting, in both directions",
        scored(
            lambda t: chain([t.given], neighbours(t)),
            lambda t: chain([t.given], _lazily_reversed(neighbours(t))),
            neighbours,  # one that has the same error may still have changed the update
        ),
    ),
    # Shown in other ways.
    Cause(
        "undeclared-learning-rate",
        "every alpha is scaled, in the update too: a learning rate other than the declared one",
        "if that is meant, declare it",
    ),
    Cause(
        "undeclared-variant",
        "the alphas are those of the other rule for many classes",
        "if that is meant, declare it; SAMME adds ln(K - 1) to alpha and M1 does not",
    ),
    Cause(
        "carried-rounding",
        "rounded numbers were carried from step to step",
        "keep full precision and round only for printing, or loosen --tolerance",
    ),
    Cause(
        "weights-overflow",
        "the weights are never normalised, and have left the range of floating point",
        "divide the weights by their sum in every round",
    ),
    Cause(
        "draws-ignore-weights",
        "the drawn rows do not follow the weights",
        "draw each row with probability equal to its updated weight",
    ),
    Cause(
        "no-label",
        "a classifier answers with something that is no label of y",
        "return one of y's labels for every row, also for an x equal to the threshold",
    ),
    Cause(
        "stump-mismatch",
        "a round's `stump` does not give its `predictions`",
        "report the classifier that predicts; x <= threshold goes left",
    ),
    Cause(
        "perfect-lost",
        "a classifier with e = 0 is lost, usually to a division by 0 or a NaN",
        "at e = 0, let that classifier decide alone and stop",
    ),
    Cause(
        "perfect-outvoted",
        "a classifier with e = 0 gets a small alpha, and the others outvote it",
        "give it more than all other alphas together, or drop the others",
    ),
    Cause(
        "vote-unweighted",
        "every classifier gets one vote, whatever its alpha",
        "predict sign(sum(alpha * G(x)))",
    ),
    Cause(
        "vote-incomplete",
        "the vote leaves out some of the rounds",
        "sum alpha * G(x) over all rounds",
    ),
    Cause(
        "vote-labels-not-signs",
        "labels such as 0/1 or 1/2 are summed as if they were -1/+1",
        "map the labels to -1 and +1 before the vote",
    ),
    Cause(
        "wrong-vote",
        "the final answer is not the weighted vote of the reported classifiers",
        "predict sign(sum(alpha * G(x))), or with many classes the largest sum of alphas",
    ),
    Cause(
        "wrong-scores",
        "the scores are no positive multiple of sum(alpha * G(x))",
        "sum alpha * G(x), with G(x) = +1 for the label that sorts last",
    ),
    Cause(
        "not-best-stump",
        "the stump is not the best one by the declared criterion",
        "try every feature, threshold and direction under the current weights",
    ),
    Cause(
        "stall",
        "the weak learner keeps returning classifiers at chance, though a better stump exists",
        "try every feature, threshold and direction, and label each side by its weighted majority",
    ),
    Cause(
        "early-stop",
        "the run stops while training errors are left and a stump still beats chance",
        "stop only at e = 0, at chance or with no training error; search every stump",
    ),
    Cause(
        "extra-rounds",
        "there are more rounds than were asked for",
        "check the loop's bounds, and clear the learners when fit begins",
    ),
    # Seen only by the conformance suite.
    Cause(
        "state-leak",
        "a fit depends on the fit before it",
        "clear the learners and weights when fit begins; keep none in class or global variables",
    ),
    Cause(
        "new-rows",
        "a classifier that is a stump on the training rows is none on new rows",
        "predict by comparing x with the stored threshold, for any x",
    ),
    Cause(
        "crash",
        "the implementation raised an exception, exited, or sent a malformed reply",
        "run it on the input shown; guard e = 0, e = ½ and columns that hold one value",
    ),
    Cause(
        "time-out",
        "the implementation did not answer in time",
        "end the loop at e = 0 and at e = ½; if it is only slow, raise --timeout",
    ),
    Cause(
        "other-labels",
        "no textbook run, however it breaks ties, gives these labels",
        "return `rounds` too, to learn the first bad number and its cause",
    ),
    Cause(
        "known-failure-passes",
        "a case that is listed as a known failure no longer fails",
        "take it off the list",
    ),
]

CAUSES = {cause.id: cause for cause in _TABLE}
