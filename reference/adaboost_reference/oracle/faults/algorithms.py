"""Recognising other boosting algorithms by their numbers."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from ... import formulas, real
from ...typedefs import Floats
from ..report.faults import OTHER_ALGORITHM
from ..report.numbers import Algorithm, Recognised
from ..report.statements import Cause, Statement
from ..rules.compare import Reported, compare
from ..rules.leaves import leaf_weights
from ..rules.replay import LENIENT, SCALES, Hypothesis, shares
from ..trace.run import Run
from .changes import update_by, with_first_alpha

CLOSE = 1e-3  # clipping and short digits move these numbers by less, and chance by more
SHOWING = 3  # rounds that must agree before an algorithm is named
ROUNDS_REVOTED = 10_000  # of a vote that is worked out again, to bound the time
VOTE_AGREES = 0.98  # of the rows; how pure leaves are clipped may turn the others


def _real_valued(run: Run) -> list[Algorithm]:
    return [Algorithm.REAL, Algorithm.GENTLE] if len(run.classes) == 2 else [Algorithm.REAL]


def _scores(weights: Floats, algorithm: Algorithm) -> Floats:
    """Each leaf's score for each class, on the scale on which the update is exp(−score of y)."""
    gentle = algorithm is Algorithm.GENTLE
    h = np.array([real.output(leaf, gentle) for leaf in weights.tolist()])
    return np.column_stack([-h, h]) if h.ndim == 1 else h / (h.shape[1] - 1)


def other_algorithm(run: Run) -> dict[Cause, Statement]:
    """The cause, for a first classifier that answers with real numbers in place of labels."""
    said = run.trace.rounds[0].predictions if run.trace.rounds else None
    if said is None or any(isinstance(answer, str) for answer in said):
        return {}
    h = np.array(said[: len(run.y)], dtype=float)
    with np.errstate(all="ignore"):
        algorithm = _by_outputs(run, h) or _by_loss(run, h)
    return {} if algorithm is None else {OTHER_ALGORITHM: Recognised(algorithm)}


def _by_outputs(run: Run, h: Floats) -> Algorithm | None:
    if len(run.classes) != 2:
        return None
    leaves = np.unique(h, return_inverse=True)[1]
    weights = leaf_weights(run, leaves, run.start)
    mixed = (weights.min(axis=1) > 0)[leaves] & (abs(h) > CLOSE)  # pure leaves are clipped at will
    for algorithm in _real_valued(run):
        true = _scores(weights, algorithm)[leaves[mixed], 1]
        for factor in (1, 2, run.rule.learning_rate):
            if mixed.any() and np.allclose(h[mixed], factor * true, rtol=CLOSE, atol=0):
                return algorithm
    return None


def _by_loss(run: Run, h: Floats) -> Algorithm | None:
    if isinstance(run.classes[0], str):
        return None
    miss = abs(h - np.array(run.classes, dtype=float)[run.y])
    miss /= miss.max()
    if np.isin(miss, (0, 1)).all():
        return None  # every loss is then the error of a classifier
    for loss in (miss, miss**2, 1 - np.exp(-miss)):
        true = run.rule.learning_rate * formulas.alpha(run.start @ loss, LENIENT)
        if any(abs(run.alphas[0] / scale / true - 1) < CLOSE for scale in SCALES):
            return Algorithm.R2
    return None


class Lookalike(NamedTuple):
    algorithm: Algorithm
    alone: bool = True  # a constant alpha would not give the same


def discrete_lookalike(reported: Reported, right: Hypothesis) -> Lookalike | None:
    """Another algorithm, whose rounds were given as an alpha and a classifier's labels."""
    run = reported.run
    if len(run.alphas) < SHOWING or any(
        answers.min() < 0 for answers in run.answers[:ROUNDS_REVOTED]
    ):
        return None
    if np.ptp(run.alphas):
        return Lookalike(Algorithm.M2) if _is_m2(reported, right) else None
    constant = with_first_alpha(run, right)
    for tolerance, algorithm in product((run.tolerance, CLOSE), _real_valued(run)):
        loose = replace(reported, run=replace(run, tolerance=tolerance))
        if _shown_by_rounds(loose, constant, algorithm):
            return Lookalike(algorithm)
    by_votes = (_by_vote(run, right, algorithm) for algorithm in _real_valued(run))
    return next(filter(None, by_votes), None)


def _step(run: Run, m: int, w: Floats, algorithm: Algorithm) -> tuple[Floats, Floats]:
    """Each row's scores and the new weights, if the rows with one answer form a leaf."""
    leaves = run.answers[m][: len(run.y)].astype(np.intp)
    scores = run.rule.learning_rate * _scores(leaf_weights(run, leaves, w), algorithm)[leaves]
    return scores, shares(w * np.exp(-scores[np.arange(len(w)), run.y]))


def _shown_by_rounds(reported: Reported, constant: Hypothesis, algorithm: Algorithm) -> bool:
    """By errors or weights that a discrete update with the same alphas would not give."""
    by_leaves = constant.changed(update_by(lambda u: _step(u.now.run, u.now.m, u.w, algorithm)[1]))
    if compare(reported, by_leaves, end=SHOWING).departure is not None:
        return False
    return compare(reported, constant, end=SHOWING).departure is not None


def _by_vote(run: Run, right: Hypothesis, algorithm: Algorithm) -> Lookalike | None:
    """If the ensemble's predictions are those of the leaves' outputs."""
    if run.predictions is None or len(run.alphas) > ROUNDS_REVOTED:
        return None
    n, k = len(run.y), len(run.classes)
    w, sums, plain = right.start, np.zeros((n, k)), np.zeros((n, k))
    for m, answers in enumerate(run.answers):
        scores, w = _step(run, m, w, algorithm)
        sums += scores
        plain[np.arange(n), answers[:n]] += 1
    said = run.predictions[:n]
    by_real = np.mean(sums.argmax(axis=1) == said)
    by_plain = np.mean(plain[np.arange(n), said] == plain.max(axis=1))
    return Lookalike(algorithm, alone=bool(by_real > by_plain)) if by_real >= VOTE_AGREES else None


def _is_m2(reported: Reported, right: Hypothesis) -> bool:
    """AdaBoost.M2 weighs pairs of a row and a wrong label, by Freund and Schapire's pseudo-loss."""
    run = reported.run
    if len(run.classes) == 2:
        return False  # it is then AdaBoost
    ballots = np.eye(len(run.classes))
    w = shares(right.start[:, None] * (1 - ballots[run.y]))
    alphas = []
    for answers in run.answers[:SHOWING]:
        said = answers[: len(run.y)]
        edge = (said == run.y)[:, None] - ballots[said]
        alphas.append(formulas.alpha((w * (1 - edge)).sum() / 2, LENIENT))
        w = shares(w * np.exp(-alphas[-1] * edge))
    given = run.alphas[:SHOWING]
    return any(np.allclose(given / scale, alphas, rtol=CLOSE, atol=0) for scale in SCALES)
