"""What a stump is, and which stumps are best, by trying them all."""

import numpy as np

from .problems import Floats, Integers, Problem

CRITERIA = frozenset({"error", "gini", "entropy", "root"})
TIE = 1e-6  # stumps this close are equally good: it allows for float32 sums


def is_stump(rows: Floats, answers: Integers) -> bool:
    """Whether one threshold on one column gives these answers."""
    kinds = np.unique(answers)
    if len(kinds) != 2:
        return len(kinds) == 1
    one, other = rows[answers == kinds[0]], rows[answers == kinds[1]]
    apart = (one.max(axis=0) < other.min(axis=0)) | (other.max(axis=0) < one.min(axis=0))
    return bool(apart.any())


class Cuts:
    """Every way to cut a problem's rows of positive weight in two."""

    def __init__(self, problem: Problem) -> None:
        counted = problem.first_weights() > 0
        lefts = [x <= value for x in problem.X.T for value in np.unique(x[counted])[:-1]]
        self.lefts = np.array(lefts, dtype=float).reshape(len(lefts), len(problem.X))
        self.members = np.eye(problem.n_classes)[problem.codes]

    def sides(self, weights: Floats) -> Floats:
        """Each class's weight, indexed by side, cut and class."""
        masses = self.members * weights[:, None]
        return np.stack([self.lefts @ masses, (1 - self.lefts) @ masses])

    def least_error(self, weights: Floats) -> float:
        """Of stumps whose sides differ, since a learner need not try the constants."""
        left, right = self.sides(weights)
        correct = left[:, :, None] + right[:, None, :]
        differ = ~np.eye(left.shape[1], dtype=bool)
        return 1 - float(correct[:, differ].max(initial=0))

    def criteria_met(self, weights: Floats, error: float) -> set[str]:
        """The criteria whose best stump, or one tied with it, has this error."""
        if len(self.lefts) == 0:
            return set(CRITERIA)
        sides = np.maximum(self.sides(weights), 1e-300)
        shares = sides / sides.sum(axis=2, keepdims=True)
        impurities = {
            "gini": (sides * (1 - shares)).sum(axis=(0, 2)),
            "entropy": -(sides * np.log(shares)).sum(axis=(0, 2)),
            "root": np.sqrt(sides.prod(axis=2)).sum(axis=0),
        }
        has_error = np.abs(1 - sides.max(axis=2).sum(axis=0) - error) <= TIE
        met = {
            name
            for name, impurity in impurities.items()
            if (has_error & (impurity <= impurity.min() + TIE)).any()
        }
        if error <= self.least_error(weights) + TIE:
            met.add("error")
        return met
