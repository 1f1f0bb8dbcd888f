"""Where three libraries part on the breast-cancer data: `cd docs && python -m peers.parting`."""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations

import numpy as np
from sklearn.datasets import load_breast_cancer

from adaboost_reference.oracle import Difference, diff, from_sklearn

from . import glue

N_ROUNDS = 300
HELD_OUT = 4  # every fourth row is a new row


def traces() -> dict[str, Mapping[str, object]]:
    table, labels = load_breast_cancer(return_X_y=True)
    table = table.astype(np.float32).astype(float)  # as two of the three libraries see it
    new = np.arange(len(table)) % HELD_OUT == 0
    X, y = table[~new], 2 * labels[~new] - 1
    X_eval = np.vstack([X, table[new]])

    def trace(fit: Callable[..., object]) -> Mapping[str, object]:
        reply = fit(X, y, N_ROUNDS, X_eval)
        if isinstance(reply, dict):
            return {"X": X, "y": y, "X_eval": X_eval, **reply}
        return from_sklearn(reply, X, y, X_eval=X_eval)

    fits = {"scikit-learn": glue.scikit_learn, "OpenCV": glue.opencv, "mlpack": glue.mlpack}
    return {name: trace(fit) for name, fit in fits.items()}


def differences(
    by_library: Mapping[str, Mapping[str, object]],
) -> Iterator[tuple[str, str, Difference]]:
    for (a, first), (b, second) in combinations(by_library.items(), 2):
        yield a, b, diff(first, second)


if __name__ == "__main__":
    for a, b, difference in differences(traces()):
        print(f"A is {a}, and B is {b}\n{difference}\n")
