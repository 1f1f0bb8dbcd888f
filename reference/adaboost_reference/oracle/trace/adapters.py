"""Traces from scikit-learn's fitted models. scikit-learn itself need not be installed."""

from collections.abc import Sequence
from typing import Literal, Protocol, TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from ...data import Rows, read_weights
from ...typedefs import Floats, Labels
from .fields import VERSION, cannot_be_judged

# Why a learner may miss a stump: it is another learner, or a tree with other settings; it sees
# only a draw of the rows; or it cannot tell the values of X apart.
NotStump = Literal["settings", "resamples", "float32"]

# With any other value of these, a tree may have good reason to miss a stump.
PLAIN_STUMP = {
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
LEAST_GAP = 2e-7  # a tree works in float32 and ignores gaps of 1e-7; twice that is surely seen

OTHER_MODELS = {  # by the name of the model's class
    "AdaBoostRegressor": "AdaBoost.R2, which AdaBoostRegressor fits,",
    "LogitBoost": "LogitBoost",
    "BaseGradientBoosting": "Gradient boosting",
    "BaseHistGradientBoosting": "Gradient boosting",
    "XGBModel": "Gradient boosting",
    "LGBMModel": "Gradient boosting",
    "CatBoost": "Gradient boosting",
}


class SklearnLearner(Protocol):
    def predict(self, X: Rows, /) -> ArrayLike: ...
    def predict_proba(self, X: Rows, /) -> ArrayLike: ...
    def get_params(self) -> dict[str, object]: ...


class SklearnBoost(Protocol):
    """What is read of scikit-learn's AdaBoostClassifier."""

    classes_: Labels
    n_estimators: int
    learning_rate: float
    estimators_: Sequence[SklearnLearner]
    estimator_weights_: Floats
    estimator_errors_: Floats

    def predict(self, X: Rows, /) -> ArrayLike: ...
    def decision_function(self, X: Rows, /) -> ArrayLike: ...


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
    if name := other_algorithm(model):
        raise ValueError(cannot_be_judged(name))
    if not is_sklearn_boost(model):
        raise ValueError(
            f"from_sklearn needs a fitted AdaBoostClassifier, and this {type(model).__name__} is "
            "none: fit it first, or take it out of its pipeline or search"
        )
    training, labels = _dense(X, "X"), np.ravel(y).tolist()
    if len(labels) != len(training) or set(labels) != set(model.classes_.tolist()):
        raise ValueError("y must be the labels that the model was fitted on, one for each row of X")
    trace: dict[str, object] = {
        "version": VERSION,
        "X": training.tolist(),
        "y": labels,
        "n_rounds": int(model.n_estimators),
    }
    if X_eval is not None:
        table = _dense(X_eval, "X_eval")
        if not np.array_equal(table[: len(training)], training):
            raise ValueError("X_eval must begin with the rows of X")
        trace["X_eval"] = table.tolist()
    if sample_weight is not None:
        if np.isscalar(sample_weight):
            sample_weight = np.full(len(labels), sample_weight)
        trace["sample_weight"] = read_weights(sample_weight, len(labels)).astype(float).tolist()
    return trace | fitted_fields(model, training, X if X_eval is None else X_eval)


def fitted_fields(model: SklearnBoost, X: Floats, X_eval: Rows) -> dict[str, object]:
    """The fields of a trace that come from the model, which are those of a reply."""
    table = _dense(X_eval, "X_eval")
    fields: dict[str, object] = {
        "learning_rate": float(model.learning_rate),
        "variant": "real" if is_real_valued(model) else "samme",
        "learner": "other" if why_not_stump(model, X) else "stump",
        "rounds": [_round(model, m, table) for m in range(len(model.estimators_))],
        "predictions": np.asarray(model.predict(X_eval)).tolist(),
        "scores": np.asarray(model.decision_function(X_eval)).tolist(),
    }
    if is_real_valued(model) and not all(map(_gives_leaf_shares, model.estimators_)):
        fields["leaves"] = False
    if hasattr(model, "predict_proba"):
        fields["probabilities"] = np.asarray(model.predict_proba(X_eval)).tolist()
    return fields


def _gives_leaf_shares(learner: SklearnLearner) -> bool:
    """Only in a single tree, with the weights as they are, is a probability a share of a leaf."""
    settings = learner.get_params()
    unaltered = all(settings.get(name) is None for name in ("class_weight", "monotonic_cst"))
    return hasattr(learner, "tree_") and unaltered


def _round(model: SklearnBoost, m: int, X: Floats) -> dict[str, object]:
    learner = model.estimators_[m]
    if is_real_valued(model):
        outputs = real_outputs(learner, X)
        return {"outputs": (outputs[:, 1] if outputs.shape[1] == 2 else outputs).tolist()}
    return {
        "alpha": float(model.estimator_weights_[m]),
        "error": float(model.estimator_errors_[m]),
        "predictions": np.asarray(learner.predict(X)).tolist(),
    }


def real_outputs(learner: SklearnLearner, X: Floats) -> Floats:
    """SAMME.R's h_k = (K − 1)(ln p_k − the mean of ln p), with p clipped as scikit-learn does."""
    p = np.asarray(learner.predict_proba(X))
    logs = np.log(np.maximum(p, np.finfo(p.dtype).eps))
    return np.asarray((p.shape[1] - 1) * (logs - logs.mean(axis=1, keepdims=True)), dtype=float)


def is_sklearn_boost(model: object) -> TypeGuard[SklearnBoost]:
    return hasattr(model, "estimator_errors_") and hasattr(model, "classes_")


def is_real_valued(model: SklearnBoost) -> bool:
    return getattr(model, "algorithm", None) == "SAMME.R"


def other_algorithm(model: object) -> str | None:
    """The name of the boosting algorithm that a model is of, if it is known not to be ours."""
    names = (kind.__name__ for kind in type(model).__mro__)
    return next((OTHER_MODELS[name] for name in names if name in OTHER_MODELS), None)


def why_not_stump(model: SklearnBoost, X: Floats) -> NotStump | None:
    if not model.estimators_:
        return None
    learner = model.estimators_[0]
    if hasattr(model, "samplers_"):  # imbalanced-learn's RUSBoostClassifier
        return "resamples"
    settings = learner.get_params()
    if not all(np.all(settings.get(name) == value) for name, value in PLAIN_STUMP.items()):
        return "settings"
    ordered = np.sort(X, axis=0)
    gaps = np.diff(ordered.astype(np.float32), axis=0)
    return None if (gaps[ordered[1:] > ordered[:-1]] > LEAST_GAP).all() else "float32"


def _dense(X: Rows, name: str) -> Floats:
    """float32 stays as it is, since a learner may answer otherwise in float64."""
    if isinstance(X, np.ma.MaskedArray) and np.ma.is_masked(X):
        raise ValueError(f"{name} has masked cells, and a trace can hold no missing values")
    try:
        table = np.asarray(X.toarray() if hasattr(X, "toarray") else X)
        if table.ndim == 2:
            return table if table.dtype in (np.float32, np.float64) else table.astype(float)
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{name} must be a table of numbers, as the model was given it")
