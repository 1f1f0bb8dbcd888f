"""Judging an ensemble's labels, scores, probabilities and stages by its own rounds."""

import numpy as np

from .fits import Fit, Vote
from .problems import Floats, Problem

CLOSE = 1e-6  # as a share of the largest value: nearer than this is rounding, or a tie


def wrong_vote(problem: Problem, fit: Fit) -> str | None:
    if len(fit.alphas) == 0 or np.isnan(fit.alphas).any():
        return None
    infinite = np.isinf(fit.alphas)
    alphas = np.sign(fit.alphas) * infinite if infinite.any() else fit.alphas
    chosen = fit.answers[:, :, None] == np.arange(problem.n_classes)
    tallies = np.cumsum(alphas[:, None, None] * chosen, axis=0)  # by round, row and class
    if infinite.any():
        return _wrong_outputs(problem, Vote(fit.vote.labels), tallies[-1])
    return _wrong_outputs(problem, fit.vote, tallies[-1]) or _wrong_stages(problem, fit, tallies)


def _wrong_stages(problem: Problem, fit: Fit, tallies: Floats) -> str | None:
    if fit.stages is None:
        return None
    if len(fit.stages) != len(tallies):
        return f"{len(tallies)} rounds have {len(fit.stages)} stages"
    for m, (stage, tally) in enumerate(zip(fit.stages, tallies, strict=True), 1):
        fault = _wrong_outputs(problem, stage, tally)
        if fault:
            return f"at stage {m}, {fault}"
    last, whole = fit.stages[-1], fit.vote
    for staged, final in ((last.scores, whole.scores), (last.probabilities, whole.probabilities)):
        if staged is not None and final is not None and not _close(staged, final):
            return "the last stage differs from the whole ensemble"
    return None


def _wrong_outputs(problem: Problem, vote: Vote, tally: Floats) -> str | None:
    leaders = tally >= tally.max(axis=1, keepdims=True) - CLOSE * np.abs(tally).max()
    elected = leaders[np.arange(len(tally)), vote.labels]
    tied = leaders.sum(axis=1) > 1  # where an answer that is no label, such as 0, is a convention
    if not np.where(vote.labels < 0, tied, elected).all():
        return "the labels are not the weighted vote"
    if vote.scores is not None and not _are_scores(vote.scores, tally):
        return "the scores are no positive multiple of the vote"
    if vote.probabilities is not None and not _are_probabilities(vote.probabilities, tally):
        return "the probabilities are no softmax of the vote"
    correct = vote.labels[: len(problem.X)] == problem.codes
    accuracy = problem.first_weights()[correct].sum()
    if vote.accuracy is not None and not abs(vote.accuracy - accuracy) <= CLOSE:
        return "the accuracy is not that of the labels"
    return None


def _are_scores(scores: Floats, tally: Floats) -> bool:
    """One score for each class, with any offset for a row; or, of two classes, their difference."""
    if scores.ndim == 1:
        scores = np.column_stack([-scores, scores])
    if scores.shape != tally.shape:
        return False
    factor = _factor(_centred(scores), _centred(tally))
    return factor > 0 and _close(_centred(scores), factor * _centred(tally))


def _are_probabilities(shares: Floats, tally: Floats) -> bool:
    if shares.shape != tally.shape or not np.allclose(shares.sum(axis=1), 1):
        return False
    if _close(shares, tally / tally.sum(axis=1, keepdims=True)):
        return True
    usable = (shares > 1e-300).all(axis=1)  # rows that have a logarithm
    factor = _factor(_centred(np.log(shares[usable])), _centred(tally[usable]))
    powers = np.exp(factor * (tally - tally.max(axis=1, keepdims=True)))
    return factor > 0 and _close(shares, powers / powers.sum(axis=1, keepdims=True))


def _centred(values: Floats) -> Floats:
    return np.asarray(values - values.mean(axis=1, keepdims=True))


def _factor(values: Floats, base: Floats) -> float:
    """The multiple of `base` that is nearest to `values`."""
    size = float((base * base).sum())
    return float((values * base).sum()) / size if size else 1.0


def _close(one: Floats, other: Floats) -> bool:
    allowed = CLOSE * np.abs(other).max()
    return one.shape == other.shape and bool((np.abs(one - other) <= allowed).all())
