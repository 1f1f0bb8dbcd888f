"""Replaying a fit's classifiers, to judge its numbers, its stumps and its length."""

from dataclasses import dataclass

import numpy as np

from .fits import Fit
from .problems import Floats, Problem
from .stumps import Cuts, is_stump
from .votes import wrong_vote

TOLERANCE = 1e-5  # how far a guard against e = 0 may move an error
EDGE = 0.01  # a run may end once no stump beats chance by this much
CLEAR = 0.001  # an error this far from 0 and from chance shows the scale of alpha


@dataclass(frozen=True)
class Replay:
    """What textbook AdaBoost makes of the same classifiers, up to the first perfect one."""

    weights: list[Floats]  # before each round, and after the last
    errors: list[float]
    perfect: float | None  # the alpha that a perfect classifier got, negated if it is all wrong


def replay(problem: Problem, fit: Fit, rate: float) -> Replay:
    k = problem.n_classes
    weights, errors = [problem.first_weights()], list[float]()
    for alpha, answers in zip(fit.alphas, fit.answers, strict=True):
        wrong = answers[: len(problem.X)] != problem.codes
        missed, hit = float(weights[-1][wrong].sum()), float(weights[-1][~wrong].sum())
        if missed == 0 or hit == 0:
            return Replay(weights, errors, alpha if missed == 0 else -alpha)
        errors.append(missed)
        grown = weights[-1] * np.where(wrong, ((k - 1) * hit / missed) ** rate, 1)
        weights.append(grown / grown.sum())
    return Replay(weights, errors, None)


def wrong_numbers(problem: Problem, fit: Fit, true: Replay) -> str | None:
    """Alphas may have any one positive scale."""
    k, errors = problem.n_classes, np.array(true.errors)
    alphas = fit.alphas[: len(errors)]
    log_odds = np.log((k - 1) * (1 - errors) / errors)
    clear = np.flatnonzero((errors > CLEAR) & (np.abs(errors - (1 - 1 / k)) > CLEAR))
    scale = alphas[clear[0]] / log_odds[clear[0]] if len(clear) else 1.0
    if not 0 < scale < np.inf:
        return f"round {clear[0] + 1} has alpha {alphas[clear[0]]:g}"
    implied = (k - 1) / (k - 1 + np.exp(alphas / scale))
    for m, error in enumerate(errors):
        if np.isnan(alphas[m]) or (len(clear) and abs(implied[m] - error) > TOLERANCE):
            return f"round {m + 1} has alpha {alphas[m]:g}, not {scale * log_odds[m]:g}"
        reported = fit.errors[m]
        if reported is not None and not abs(reported - error) <= TOLERANCE:
            return f"round {m + 1} reports the error {reported:g}, not {error:g}"
    return None if true.perfect is None else _wrong_perfect(problem, fit, true)


def _wrong_perfect(problem: Problem, fit: Fit, true: Replay) -> str | None:
    if true.perfect is None or not true.perfect > 0:
        return f"a perfect classifier has alpha {true.perfect}"
    reported = fit.errors[len(true.errors)]
    if reported is not None and not min(abs(reported), abs(1 - reported)) <= TOLERANCE:
        return f"a perfect classifier reports the error {reported:g}"
    if has_training_errors(problem, fit) and not wrong_vote(problem, fit):
        return "a classifier is perfect, and the ensemble is not"
    return None


def wrong_classifier(problem: Problem, fit: Fit) -> str | None:
    rows = problem.all_rows()
    for answers in np.unique(fit.answers, axis=0):
        if (answers < 0).any():
            return "a classifier answers with something that is no label"
        if not is_stump(rows, answers):
            return "a classifier is no stump"
    return None


def criteria_met(problem: Problem, true: Replay) -> list[set[str]]:
    """For each round. Of two classes, the worst stump with a negative alpha is the best one."""
    if not problem.coarse:
        return []
    cuts = Cuts(problem)
    return [
        cuts.criteria_met(weights, min(error, 1 - error) if problem.n_classes == 2 else error)
        for weights, error in zip(true.weights, true.errors, strict=False)
    ]


def wrong_length(problem: Problem, fit: Fit, true: Replay) -> str | None:
    length = len(fit.alphas)
    if length > problem.n_rounds:
        return f"it has {length} rounds of {problem.n_rounds}"
    if length == problem.n_rounds or true.perfect is not None or not problem.coarse:
        return None
    if has_training_errors(problem, fit) and can_go_on(problem, true.weights[-1]):
        return f"it ends after {length} rounds of {problem.n_rounds}, with more to learn"
    return None


def has_training_errors(problem: Problem, fit: Fit) -> bool:
    wrong = fit.vote.labels[: len(problem.X)] != problem.codes
    return bool(problem.first_weights()[wrong].any())


def can_go_on(problem: Problem, weights: Floats) -> bool:
    return Cuts(problem).least_error(weights) < 1 - 1 / problem.n_classes - EDGE
