"""AdaBoost with stumps in plain numpy. Try `adaboost-ref test docs/examples/adaboost.py:glue`."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Stump = tuple[int, float, int, int]


def answer(stump: Stump, X: Array) -> Array:
    feature, threshold, left, right = stump
    return np.where(X[:, feature] <= threshold, left, right)


def best_stump(X: Array, y: Array, w: Array) -> Stump:
    best, least = (0, 0.0, 1, 1), np.inf
    for feature in range(X.shape[1]):
        x = X[:, feature]
        thresholds = np.unique(x)
        for left in (1, -1):
            errors = (np.where(x <= thresholds[:, None], left, -left) != y) @ w
            errors = (errors / w.sum()).round(12)  # so that rounding noise settles no tie
            if errors.min() < least:
                best, least = (feature, thresholds[errors.argmin()], left, -left), errors.min()
    return best


class AdaBoost:
    def fit(self, X: Array, y: Array, n_rounds: int) -> None:
        self.rounds: list[tuple[float, Stump]] = []
        w = np.full(len(y), 1 / len(y))
        for _ in range(n_rounds):
            stump = best_stump(X, y, w)
            g = answer(stump, X)
            e = w[g != y].sum()
            if e >= 0.5:
                break
            alpha = np.log((1 - e) / max(e, 1e-16)) / 2
            self.rounds.append((alpha, stump))
            if e == 0:
                break
            w = w * np.exp(-alpha * y * g)
            w = w / w.sum()

    def predict(self, X: Array) -> Array:
        f = sum((alpha * answer(stump, X) for alpha, stump in self.rounds), np.zeros(len(X)))
        return np.where(f >= 0, 1, -1)


model = AdaBoost()  # one for all cases, so that what a fit leaves behind shows in the next


def glue(X: Array, y: Array, n_rounds: int, X_eval: Array) -> object:
    model.fit(X, y, n_rounds)
    rounds = [{"alpha": a, "predictions": answer(stump, X_eval)} for a, stump in model.rounds]
    return {"rounds": rounds, "predictions": model.predict(X_eval)}
