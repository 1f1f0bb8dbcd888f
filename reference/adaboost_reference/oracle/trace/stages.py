"""The methods of a scikit-learn model that a trace cannot hold, against its rounds and each other.

`predict`, `decision_function` and `predict_proba` are in the trace, and are judged there.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...typedefs import Floats
from .adapters import SklearnBoost, is_real_valued, real_outputs

MAX_STAGES = 20  # each method takes a pass over the rounds, and a longer run shows nothing more
NOISE = 1e-6  # of the largest vote; well above what float32 loses over so many rounds

Result = NDArray[np.generic]


@dataclass(frozen=True)
class Mismatch:
    method: str
    against: str  # "rounds", or another method
    round: int | None = None  # the stage, from 1


def find_mismatches(model: SklearnBoost, X_eval: Floats, y: ArrayLike) -> tuple[Mismatch, ...]:
    """At most one for each method. `y` has the labels of the first rows of X_eval."""
    n_stages = len(model.estimators_)
    if not 0 < n_stages <= MAX_STAGES or not np.isfinite(model.estimator_weights_).all():
        return ()
    votes = _staged_votes(model, X_eval)
    classes = model.classes_
    fits_vote: dict[str, Callable[[Result, Floats], bool]] = {
        "decision_function": _are_scores,
        "predict_proba": _are_probabilities,
        "predict": lambda said, vote: _are_winners(said, vote, classes),
    }
    found: list[Mismatch] = []
    with np.errstate(all="ignore"):
        for method, fits in fits_vote.items():
            if hasattr(model, method) and hasattr(model, f"staged_{method}"):
                found += _staged(model, method, X_eval, votes, fits)
        at_fault = {mismatch.method for mismatch in found}
        derived = _derived(model, X_eval, np.asarray(y))
        found += [mismatch for mismatch in derived if mismatch.against not in at_fault]
    return tuple(found)


def _staged_votes(model: SklearnBoost, X: Floats) -> Floats:
    """Each class's vote less their mean, by stage, row and class."""
    if is_real_valued(model):
        terms = [real_outputs(learner, X) for learner in model.estimators_]
    else:
        terms = [
            alpha * (np.asarray(learner.predict(X))[:, None] == model.classes_)
            for learner, alpha in zip(model.estimators_, model.estimator_weights_, strict=False)
        ]
    return centred(np.cumsum(terms, axis=0))


def _staged(
    model: SklearnBoost,
    method: str,
    X: Floats,
    votes: Floats,
    fits: Callable[[Result, Floats], bool],
) -> Iterator[Mismatch]:
    name = f"staged_{method}"
    stages = [np.asarray(stage) for stage in getattr(model, name)(X)]
    for m, vote in enumerate(votes):
        if m >= len(stages) or not fits(stages[m], vote):
            yield Mismatch(name, "rounds", m + 1)
            return
    if len(stages) > len(votes):
        yield Mismatch(name, "rounds", len(votes) + 1)
    elif method != "predict":  # labels that both fit the vote can differ only on a tie
        final = np.asarray(getattr(model, method)(X))
        if fits(final, votes[-1]) and not _same(stages[-1], final):
            yield Mismatch(name, method, len(votes))


def _derived(model: SklearnBoost, X_eval: Floats, y: Result) -> Iterator[Mismatch]:
    """The methods that only restate another one."""
    if hasattr(model, "predict_log_proba") and hasattr(model, "predict_proba"):
        logs = model.predict_log_proba(X_eval)
        if not _same(np.exp(logs), model.predict_proba(X_eval)):
            yield Mismatch("predict_log_proba", "predict_proba")
    if hasattr(model, "staged_score") and hasattr(model, "staged_predict"):
        X, weights = X_eval[: len(y)], np.arange(1.0, len(y) + 1)
        right = [np.equal(said, y) for said in model.staged_predict(X) if np.shape(said) == y.shape]
        accuracies = [np.average(rows, weights=weights) for rows in right]
        if not _same(list(model.staged_score(X, y, sample_weight=weights)), accuracies):
            yield Mismatch("staged_score", "staged_predict")


def _are_scores(scores: Result, vote: Floats) -> bool:
    """One positive multiple of the vote. With two classes a row may have a single score."""
    columns = scores.astype(float)
    if columns.ndim == 1:
        columns = np.column_stack([-columns, columns])
    if columns.shape != vote.shape or not np.isfinite(columns).all():
        return False
    if abs(vote).max() <= NOISE:  # every row is tied, so any factor is possible
        return True
    columns = centred(columns)
    return bool(abs(columns / abs(columns).max() - vote / abs(vote).max()).max() <= NOISE)


def _are_probabilities(p: Result, vote: Floats) -> bool:
    """The softmax of one positive multiple of the vote."""
    shares = p.astype(float)
    if shares.shape != vote.shape or not (abs(shares.sum(axis=1) - 1) <= NOISE).all():
        return False
    logs_exist = ~(shares == 0).any(axis=1)
    return not logs_exist.any() or _are_scores(np.log(shares[logs_exist]), vote[logs_exist])


def _are_winners(said: Result, vote: Floats, classes: Result) -> bool:
    if said.shape != (len(vote),):
        return False
    winners = vote >= vote.max(axis=1, keepdims=True) - NOISE * max(abs(vote).max(), 1)
    return bool((winners & (said[:, None] == classes)).any(axis=1).all())


def centred(scores: Floats) -> Floats:
    return np.asarray(scores - scores.mean(axis=-1, keepdims=True))


def _same(a: ArrayLike, b: ArrayLike) -> bool:
    return np.shape(a) == np.shape(b) and np.allclose(a, b, rtol=NOISE, atol=NOISE)
