"""Traces from fitted models."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..data import Rows
from ..typedefs import Vector
from .trace import VERSION


class SklearnTree(Protocol):
    def predict(self, X: Rows, /) -> ArrayLike: ...
    def get_params(self) -> dict[str, object]: ...


class SklearnBoost(Protocol):
    """What is read of scikit-learn's AdaBoostClassifier, which need not be installed."""

    n_estimators: int
    learning_rate: float
    estimators_: Sequence[SklearnTree]
    estimator_weights_: Vector
    estimator_errors_: Vector

    def predict(self, X: Rows, /) -> ArrayLike: ...
    def decision_function(self, X: Rows, /) -> ArrayLike: ...


# With any other value of these, a tree may have good reason to miss a stump.
_PLAIN_STUMP = {
    "max_depth": 1,
    "splitter": "best",
    "max_features": None,
    "min_samples_split": 2,
    "min_samples_leaf": 1,
    "min_weight_fraction_leaf": 0,
    "min_impurity_decrease": 0,
    "class_weight": None,
    "ccp_alpha": 0,
    "monotonic_cst": None,
}


def from_sklearn(
    model: SklearnBoost,
    X: Rows,
    y: ArrayLike,
    sample_weight: ArrayLike | None = None,
    X_eval: Rows | None = None,
) -> dict[str, object]:
    """The trace of a fitted AdaBoostClassifier, given what it was fitted on."""
    if not is_sklearn_boost(model):
        raise ValueError("from_sklearn needs a fitted AdaBoostClassifier")
    if getattr(model, "algorithm", None) == "SAMME.R":
        raise ValueError('SAMME.R is Real AdaBoost, another algorithm: fit with algorithm="SAMME"')
    rows = X if X_eval is None else X_eval
    table = _dense(rows)
    settings = model.estimators_[0].get_params()
    plain = all(np.array_equal(settings.get(k), v) for k, v in _PLAIN_STUMP.items())  # type: ignore[arg-type]
    trace = {
        "version": VERSION,
        "X": _dense(X).tolist(),
        "y": np.ravel(y).tolist(),
        "n_rounds": int(model.n_estimators),
        "learning_rate": float(model.learning_rate),
        "variant": "samme",
        "learner": "stump" if plain else "other",
        "rounds": [
            {
                "alpha": float(model.estimator_weights_[m]),
                "error": float(model.estimator_errors_[m]),
                "predictions": np.asarray(learner.predict(table)).tolist(),
            }
            for m, learner in enumerate(model.estimators_)
        ],
        "predictions": np.asarray(model.predict(rows)).tolist(),
        "scores": np.asarray(model.decision_function(rows)).tolist(),
    }
    if X_eval is not None:
        trace["X_eval"] = table.tolist()
    if sample_weight is not None:
        trace["sample_weight"] = np.broadcast_to(sample_weight, len(np.ravel(y))).tolist()
    return trace


def is_sklearn_boost(model: object) -> bool:
    return hasattr(model, "estimator_errors_") and hasattr(model, "classes_")


def _dense(X: Rows) -> Vector:
    return np.asarray(X.toarray() if hasattr(X, "toarray") else X, dtype=float)
