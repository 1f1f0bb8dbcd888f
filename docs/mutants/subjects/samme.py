"""SAMME at a rate of ½, with sample weights: entropy stumps, and only the right rows rescaled."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Integers = NDArray[np.int64]
RATE = 0.5


@dataclass
class Stump:
    feature: int
    threshold: float
    left: int
    right: int

    # Step: learner
    def predict(self, X: Array) -> Integers:
        return np.where(X[:, self.feature] < self.threshold, self.left, self.right)


def entropy(masses: Array) -> Array:
    masses = np.maximum(masses, 1e-300)
    shares = masses / masses.sum(axis=1, keepdims=True)
    return np.asarray(-np.sum(masses * np.log(shares), axis=1))


def grow(X: Array, codes: Integers, w: Array, k: int) -> Stump:
    masses = np.eye(k)[codes] * w[:, None]
    majority = int(masses.sum(axis=0).argmax())
    best, least = Stump(0, 0.0, majority, majority), np.inf
    for feature, column in enumerate(X.T):
        order = np.argsort(column)
        x = column[order]
        cuts = np.flatnonzero(x[:-1] < x[1:])
        if len(cuts) == 0:
            continue
        left = np.cumsum(masses[order], axis=0)[cuts]
        right = masses.sum(axis=0) - left
        impurity = entropy(left) + entropy(right)
        i = impurity.argmin()
        if impurity[i] < least:
            least = impurity[i]
            best = Stump(feature, x[cuts[i] + 1], left[i].argmax(), right[i].argmax())
    return best


# Step: none
class Samme:
    def fit(self, X: Array, y: Integers, n_rounds: int, sample_weight: Array | None) -> None:
        self.classes, codes = np.unique(y, return_inverse=True)
        n, k = len(y), len(self.classes)
        self.stumps: list[Stump] = []
        self.alphas: list[float] = []
        self.errors: list[float] = []
        # Step: update
        w = np.ones(n)
        if sample_weight is not None:
            w = w * sample_weight
        # Step: stop
        for _ in range(n_rounds):
            # Step: update
            w = n * w / w.sum()
            # Step: learner
            stump = grow(X, codes, w, k)
            # Step: error
            correct = stump.predict(X) == codes
            error = float(np.average(~correct, weights=w))
            # Step: stop
            if error >= 1 - 1 / k:
                return
            # Step: alpha
            odds = (1 - error) / np.clip(error, 1e-15, None)
            alpha = RATE * (np.log(odds) + np.log(k - 1))
            # Step: none
            self.stumps.append(stump)
            self.alphas.append(alpha)
            self.errors.append(error)
            # Step: stop
            if error <= 0:
                return
            # Step: update
            w = np.where(correct, w * np.exp(-alpha), w)

    # Step: vote
    def scores(self, X: Array) -> Array:
        votes = np.zeros((len(X), len(self.classes)))
        for m in range(len(self.stumps)):
            votes[np.arange(len(X)), self.stumps[m].predict(X)] += self.alphas[m]
        return votes

    def predict(self, X: Array) -> Integers:
        winners = np.argmax(self.scores(X), axis=1)
        return np.asarray(self.classes[winners])


# Step: none
def glue(
    X: Array, y: Integers, n_rounds: int, X_eval: Array, sample_weight: Array | None = None
) -> object:
    model = Samme()
    model.fit(X, y, n_rounds, sample_weight)
    rounds = [
        {"alpha": alpha, "error": error, "predictions": model.classes[stump.predict(X_eval)]}
        for alpha, error, stump in zip(model.alphas, model.errors, model.stumps, strict=True)
    ]
    return {"rounds": rounds, "predictions": model.predict(X_eval), "scores": model.scores(X_eval)}
