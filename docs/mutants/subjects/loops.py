"""Plain Python: a grid of thresholds, alpha = ln, only the wrong rows rescaled, labels 0 and 1."""

import math

import numpy as np
from numpy.typing import NDArray

Row = list[float]
Stump = tuple[int, float, int]
Ensemble = list[tuple[float, Stump]]


# Step: learner
def classify(stump: Stump, row: Row) -> int:
    feature, threshold, above = stump
    if row[feature] > threshold:
        return above
    return 1 - above


def grid(column: list[float]) -> list[float]:
    low, high = min(column), max(column)
    width = (high - low) / 10
    return [low + k * width for k in range(-1, 10)]


def train_stump(rows: list[Row], labels: list[int], weights: list[float]) -> Stump:
    best, least = (0, 0.0, 1), math.inf
    total = sum(weights)
    for feature in range(len(rows[0])):
        column = [row[feature] for row in rows]
        for threshold in grid(column):
            missed = 0.0
            for x, label, weight in zip(column, labels, weights, strict=False):
                if (x > threshold) != label:
                    missed += weight
            if missed < least:
                best, least = (feature, threshold, 1), missed
            if total - missed < least:
                best, least = (feature, threshold, 0), total - missed
    return best


# Step: none
def train(rows: list[Row], labels: list[int], n_rounds: int) -> Ensemble:
    ensemble: Ensemble = []
    n = len(rows)
    # Step: update
    weights = [1 / n] * n
    # Step: stop
    while len(ensemble) < n_rounds:
        # Step: learner
        stump = train_stump(rows, labels, weights)
        # Step: error
        wrong = [i for i in range(n) if classify(stump, rows[i]) != labels[i]]
        error = 0.0
        for i in wrong:
            error += weights[i]
        error /= sum(weights)
        # Step: stop
        if error > 0.5 - 1e-12:
            break
        # Step: alpha
        alpha = math.log((1 - error + 1e-12) / (error + 1e-12))
        ensemble.append((alpha, stump))
        # Step: stop
        if not wrong:
            break
        # Step: update
        for i in wrong:
            weights[i] *= math.exp(alpha)
        total = sum(weights)
        weights = [weight / total for weight in weights]
    # Step: none
    return ensemble


# Step: vote
def predict(ensemble: Ensemble, row: Row) -> int:
    votes = [0.0, 0.0]
    for alpha, stump in ensemble:
        votes[classify(stump, row)] += alpha
    return 1 if votes[1] > votes[0] else 0


# Step: none
def glue(
    X: NDArray[np.float64], y: NDArray[np.int64], n_rounds: int, X_eval: NDArray[np.float64]
) -> object:
    ensemble = train(X.tolist(), y.tolist(), n_rounds)
    rows = X_eval.tolist()
    rounds = [
        {"alpha": alpha, "predictions": [classify(stump, row) for row in rows]}
        for alpha, stump in ensemble
    ]
    return {"rounds": rounds, "predictions": [predict(ensemble, row) for row in rows]}
