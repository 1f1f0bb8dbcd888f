"""Freund and Schapire's β, with Gini stumps from a sweep. It gives its errors and weights."""

import math

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Stump = tuple[int, float, int, int]
Round = tuple[float, float, Stump, Array]


# Step: learner
def apply(stump: Stump, X: Array) -> Array:
    feature, threshold, below, above = stump
    h = np.ones(len(X)) * above
    h[X[:, feature] < threshold] = below
    return h


def gini(ones: float, mass: float) -> float:
    return ones * (mass - ones) / max(mass, 1e-300)


def sweep(X: Array, y: Array, p: Array) -> Stump:
    all_ones = p @ y
    majority = int(all_ones > 0.5)
    best, least = (0, 0.0, majority, majority), math.inf
    for feature in range(X.shape[1]):
        order = np.argsort(X[:, feature])
        x = X[order, feature]
        ones, mass = 0.0, 0.0
        for i in range(len(x) - 1):
            mass += p[order[i]]
            ones += p[order[i]] * y[order[i]]
            if x[i] == x[i + 1]:
                continue
            cost = gini(ones, mass) + gini(all_ones - ones, 1 - mass)
            if cost < least:
                least = cost
                below, above = 2 * ones > mass, 2 * (all_ones - ones) > 1 - mass
                best = (feature, (x[i] + x[i + 1]) / 2, int(below), int(above))
    return best


# Step: none
def train(X: Array, y: Array, n_rounds: int) -> list[Round]:
    rounds: list[Round] = []
    # Step: update
    p = np.full(len(y), 1 / len(y))
    # Step: stop
    for _ in range(n_rounds):
        # Step: learner
        stump = sweep(X, y, p)
        # Step: error
        loss = np.abs(apply(stump, X) - y)
        error = np.dot(p, loss)
        # Step: stop
        if error > 0.5:
            break
        # Step: alpha
        beta = max(error, 1e-15) / (1 - error)
        alpha = np.log(1 / beta)
        # Step: update
        w = p * beta ** (1 - loss)
        p = w / np.sum(w)
        # Step: none
        rounds.append((error, alpha, stump, p))
        # Step: stop
        if loss.sum() == 0:
            break
    # Step: none
    return rounds


# Step: vote
def predict(rounds: list[Round], X: Array) -> NDArray[np.int64]:
    support, total = np.zeros(len(X)), 0.0
    for _, alpha, stump, _ in rounds:
        support = support + alpha * apply(stump, X)
        total += alpha
    return np.where(support >= 0.5 * total, 1, 0)


# Step: none
def glue(X: Array, y: Array, n_rounds: int, X_eval: Array) -> object:
    rounds = train(X, y, n_rounds)
    entries = [
        {"error": error, "alpha": alpha, "predictions": apply(stump, X_eval), "weights": p}
        for error, alpha, stump, p in rounds
    ]
    return {"rounds": entries, "predictions": predict(rounds, X_eval)}
