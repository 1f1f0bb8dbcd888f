"""Hastie, Tibshirani and Friedman, "The Elements of Statistical Learning", figure 10.2."""

from collections.abc import Iterator

import numpy as np

from ..fitting.boosting import boost
from ..page.blocks import Check, Grid, Text
from ..typedefs import Floats
from .parts import NotReproduced, Part
from .runs import rounded

PRINTED = {"one stump": "45.8", "400 rounds": "5.8"}  # test errors, in per cent
SEEDS = range(5)
N_ROUNDS = 400
N_TRAINING = 2_000
N_TEST = 10_000
MARGIN = 0.5  # per cent: an error rate on N_TEST rows has at most this standard error


def compute() -> Iterator[Part]:
    yield Text(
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
    yield Check(f"The book's {one}% for one stump {near} our {_span(stump)}.", _fits(one, stump))
    text = f"The book prints {boosted}%, and discrete AdaBoost gives {_span(discrete)}."
    yield Check(text, holds=True) if _fits(boosted, discrete) else NotReproduced(text)
    yield Text(
        "Real AdaBoost is another algorithm, in which each side of a stump has its own vote."
    )
    yield Check(f"The book's {boosted}% {near} its {_span(real)}.", _fits(boosted, real))


def _span(errors: Floats) -> str:
    return f"{errors.min():.1f}–{errors.max():.1f}%"


def _fits(printed: str, errors: Floats) -> bool:
    return bool(errors.min() - MARGIN <= float(printed) <= errors.max() + MARGIN)


def _test_errors(seed: int) -> list[float]:
    rows = np.random.default_rng(seed).standard_normal((N_TRAINING + N_TEST, 10))
    X, X_test = np.split(rows, [N_TRAINING])
    y, y_test = np.split(np.where((rows**2).sum(axis=1) > 9.34, 1, -1), [N_TRAINING])
    gini = boost(X, y, N_ROUNDS, criterion="gini")
    models = gini, boost(X, y, N_ROUNDS), boost(X, y, N_ROUNDS, variant="real")
    said = [gini.predict(X_test, 1), *(model.predict(X_test) for model in models)]
    return [100 * (labels != y_test).mean() for labels in said]
