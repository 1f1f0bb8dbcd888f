"""Hastie, Tibshirani and Friedman, "The Elements of Statistical Learning", figure 10.2."""

from collections.abc import Iterator

import numpy as np

from ..first_core import formulas
from ..first_core.arithmetic import FLOAT
from ..first_core.boosting import boost
from ..first_core.stumps import StumpSearch
from ..first_core.typedefs import Indices, Table, Vector
from .parts import Claim, Grid, NotReproduced, Part
from .runs import rounded, updated

PRINTED = {"one stump": "45.8", "400 rounds": "5.8"}  # test errors, in per cent
SEEDS, N_ROUNDS, N_TRAINING, N_TEST = range(5), 400, 2_000, 10_000
MARGIN = 0.5  # per cent: an error rate on N_TEST rows has at most this standard error


def compute() -> Iterator[Part]:
    yield (
        f"Ten standard Gaussian features, y = +1 when Σx² > 9.34, {N_TRAINING:,} training and "
        f"{N_TEST:,} test rows. We do not have the book's sample, so each seed draws one. The "
        f"table gives test errors in per cent; the boosted ones are after {N_ROUNDS} rounds."
    )
    errors = np.array([_test_errors(seed) for seed in SEEDS])
    yield Grid(
        ["seed", "one stump", "Gini stumps", "least-error stumps", "Real AdaBoost"],
        [[str(seed), *rounded(row, 1)] for seed, row in zip(SEEDS, errors, strict=True)],
    )
    one, boosted = PRINTED["one stump"], PRINTED["400 rounds"]
    stump, discrete, real = errors[:, 0], errors[:, 1:3], errors[:, 3]
    near = f"is within {MARGIN} points of"
    yield Claim(f"The book's {one}% for one stump {near} our {_span(stump)}", _fits(one, stump))
    text = f"The book prints {boosted}%, and discrete AdaBoost gives {_span(discrete)}"
    yield Claim(text, holds=True) if _fits(boosted, discrete) else NotReproduced(text)
    yield "Real AdaBoost is another algorithm, in which each side of a stump has its own vote."
    yield Claim(f"The book's {boosted}% {near} its {_span(real)}", _fits(boosted, real))


def _span(errors: Vector) -> str:
    return f"{errors.min():.1f}–{errors.max():.1f}%"


def _fits(printed: str, errors: Vector) -> bool:
    return bool(errors.min() - MARGIN <= float(printed) <= errors.max() + MARGIN)


def _test_errors(seed: int) -> list[float]:
    rows = np.random.default_rng(seed).standard_normal((N_TRAINING + N_TEST, 10))
    X, X_test = np.split(rows, [N_TRAINING])
    y, y_test = np.split(np.where((rows**2).sum(axis=1) > 9.34, 1, -1), [N_TRAINING])
    gini, least = boost(X, y, N_ROUNDS, criterion="gini"), boost(X, y, N_ROUNDS)
    said = [gini.predict(X_test, 1), gini.predict(X_test), least.predict(X_test)]
    return [100 * (s != y_test).mean() for s in (*said, np.sign(_real_scores(X, y, X_test)))]


def _real_scores(X: Table, y: Indices, X_test: Table) -> Vector:
    """Real AdaBoost: each side of a Gini stump votes half its log-odds of +1."""
    search, w = StumpSearch(X, y.clip(0), [-1, 1]), np.full(len(X), 1 / len(X))
    f = np.zeros(len(X_test))
    for _ in range(N_ROUNDS):
        stump = search.best(w, "gini")
        side = stump.goes_left(X).astype(int)
        negative = np.bincount(side, w * (y < 0)) / np.bincount(side, w)
        votes = np.array([formulas.alpha(p, FLOAT.log) for p in negative.clip(1e-12, 1 - 1e-12)])
        f += votes[stump.goes_left(X_test).astype(int)]
        w = updated(w, 1, y * votes[side])
    return f
