"""Vectorised numpy: least-error stumps at midpoints, alpha = ½ ln, and labels of ±1."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Stump = tuple[int, float, int]


# Step: learner
def answer(stump: Stump, X: Array) -> Array:
    feature, threshold, sign = stump
    return np.where(X[:, feature] <= threshold, sign, -sign)


def best_stump(X: Array, y: Array, w: Array) -> Stump:
    best, least = (0, np.inf, 1), np.inf
    for feature in range(X.shape[1]):
        values, places = np.unique(X[:, feature], return_inverse=True)
        thresholds = np.append((values[:-1] + values[1:]) / 2, np.inf)
        left = np.cumsum(np.bincount(places, weights=w * y))
        for sign in (1, -1):
            errors = w[y == sign].sum() - sign * left
            cut = np.argmin(errors)
            if errors[cut] < least:
                least = errors[cut]
                best = (feature, thresholds[cut], sign)
    return best


# Step: none
class AdaBoost:
    def __init__(self) -> None:
        self.rounds: list[tuple[float, Stump]] = []

    def fit(self, X: Array, y: Array, n_rounds: int) -> None:
        # Step: learner
        self.rounds = []
        # Step: update
        w = np.ones(len(y)) / len(y)
        # Step: stop
        for _ in range(n_rounds):
            # Step: learner
            stump = best_stump(X, y, w)
            # Step: error
            g = answer(stump, X)
            e = np.sum(w * (g != y))
            # Step: stop
            if e >= 0.5:
                break
            # Step: alpha
            alpha = 0.5 * np.log((1 - e) / max(e, 1e-16))
            self.rounds.append((alpha, stump))
            # Step: stop
            if e == 0:
                break
            # Step: update
            w = w * np.exp(-alpha * y * g)
            w /= w.sum()

    # Step: vote
    def predict(self, X: Array) -> Array:
        f = np.zeros(len(X))
        for alpha, stump in self.rounds:
            f += alpha * answer(stump, X)
        return np.where(f >= 0, 1, -1)


# Step: none
model = AdaBoost()


def glue(X: Array, y: Array, n_rounds: int, X_eval: Array) -> object:
    model.fit(X, y, n_rounds)
    rounds = [{"alpha": a, "predictions": answer(stump, X_eval)} for a, stump in model.rounds]
    return {"rounds": rounds, "predictions": model.predict(X_eval)}
