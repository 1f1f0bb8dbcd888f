"""Traces from fitted models."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from ...first_core.data import Rows, read_weights
from ...first_core.typedefs import Labels, Vector
from .fields import VERSION


class SklearnTree(Protocol):
    def predict(self, X: Rows, /) -> ArrayLike: ...
    def get_params(self) -> dict[str, object]: ...


class SklearnBoost(Protocol):
    """What is read of scikit-learn's AdaBoostClassifier, which need not be installed."""

    classes_: Labels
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
    """The trace of a fitted AdaBoostClassifier, given what it was fitted on.

    `X_eval` is the rows of X, followed by new ones.
    """
    if not is_sklearn_boost(model):
        raise ValueError(
            f"from_sklearn needs a fitted AdaBoostClassifier, and this {type(model).__name__} is "
            "none: fit it first, or take it out of its pipeline or search"
        )
    if getattr(model, "algorithm", None) == "SAMME.R":
        raise ValueError('SAMME.R is Real AdaBoost, another algorithm: fit with algorithm="SAMME"')
    rows = X if X_eval is None else X_eval
    training, table, labels = _dense(X, "X"), _dense(rows, "X_eval"), np.ravel(y).tolist()
    if len(labels) != len(training) or set(labels) != set(model.classes_.tolist()):
        raise ValueError("y must be the labels that the model was fitted on, one for each row of X")
    if not np.array_equal(table[: len(training)], training):
        raise ValueError("X_eval must begin with the rows of X")
    trace = {
        "version": VERSION,
        "X": training.tolist(),
        "y": labels,
        "n_rounds": int(model.n_estimators),
        "learning_rate": float(model.learning_rate),
        "variant": "samme",
        "learner": "stump" if _finds_every_stump(model.estimators_[0], training) else "other",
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
        weights = (
            np.full(len(labels), sample_weight) if np.isscalar(sample_weight) else sample_weight
        )
        trace["sample_weight"] = read_weights(weights, len(labels)).tolist()
    return trace


def is_sklearn_boost(model: object) -> bool:
    return hasattr(model, "estimator_errors_") and hasattr(model, "classes_")


def _finds_every_stump(learner: SklearnTree, X: Vector) -> bool:
    settings = learner.get_params()
    if not all(np.all(settings.get(name) == value) for name, value in _PLAIN_STUMP.items()):
        return False
    ordered = np.sort(X, axis=0)  # a tree works in float32, and ignores gaps of 1e-7
    gaps = np.diff(ordered.astype(np.float32), axis=0)
    return bool((gaps[ordered[1:] > ordered[:-1]] > 2e-7).all())


def _dense(X: Rows, name: str) -> Vector:
    """float32 stays as it is, since a learner may answer otherwise in float64."""
    try:
        table = np.asarray(X.toarray() if hasattr(X, "toarray") else X)
        if table.ndim == 2:
            return table if table.dtype.kind == "f" else table.astype(float)
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{name} must be a table of numbers, as the model was given it")
