"""One of our own models as a trace."""

import math
from dataclasses import asdict

import numpy as np

from ...arithmetic import N, floats
from ...data import Rows, is_finite, read_table
from ...fitting.classifiers import answers
from ...fitting.model import Model
from ...real import RealStump
from ...resampling import Step
from ...stumps import Stump
from ...typedefs import Classifier, Table
from .fields import VERSION
from .values import plain

MAX_WEIGHTS = 100_000  # rows × rounds; a larger run's weights would be most of its trace


def from_model(model: Model[N], X_eval: Rows | None = None) -> dict[str, object]:
    """The trace of a model that `boost` made. `X_eval` is the rows of X, followed by new ones."""
    if not isinstance(model, Model):
        raise ValueError(f"from_model needs what boost returns, not a {type(model).__name__}")
    X, settings = model.X, model.settings
    rows = X if X_eval is None else X_eval
    predictions = model.predict(rows).tolist()  # which refuses other columns than the model's
    table = read_table(rows)
    if not np.array_equal(table[: len(X)], X):
        raise ValueError("X_eval must begin with the rows of X")

    trace: dict[str, object] = {"version": VERSION, "X": X.tolist(), "y": model.y.tolist()}
    if len(table) > len(X):
        trace["X_eval"] = table.tolist()
    if model.sample_weight is not None:
        trace["sample_weight"] = model.sample_weight.astype(float).tolist()
    if not model.given:  # a list of classifiers may rightly have nothing more to add
        trace["n_rounds"] = settings.n_rounds
    finds_best_stump = settings.choice == "stumps" and not settings.resample
    # JSON has no infinity. A finite alpha above all the others together decides as that does.
    alphas = [float(r.alpha) for r in model.rounds]
    decisive = 1 + sum(abs(alpha) for alpha in alphas if math.isfinite(alpha))
    return trace | {
        "learning_rate": float(settings.rule.learning_rate),
        "variant": settings.rule.variant,
        "learner": "stump" if finds_best_stump else "other",
        "rounds": [_round(model, step, table, decisive) for step in model.steps()],
        "predictions": predictions,
    }


def _round(model: Model[N], step: Step[N], X: Table, decisive: float) -> dict[str, object]:
    alpha = float(step.round.alpha)
    fields = _classifier(step.round.classifier, model, X)
    fields["error"] = float(step.round.error)
    if not model.settings.rule.real_valued:
        fields["alpha"] = alpha if math.isfinite(alpha) else math.copysign(decisive, alpha)
    if math.isfinite(alpha):
        fields["normalizer"] = float(step.round.normalizer)
        if len(model.X) * len(model.rounds) <= MAX_WEIGHTS:
            fields["weights"] = floats(step.weights).tolist()
    if step.sample.rows is not None:
        fields["rows"] = step.sample.rows.tolist()
    return fields


def _classifier(classifier: Classifier, model: Model[N], X: Table) -> dict[str, object]:
    classes = model.classes.tolist()
    if isinstance(classifier, RealStump):
        # In a trace the positive label is the one that sorts last, whichever the model's is.
        sign = 1 if classes == sorted(classes) else -1
        return {"outputs": (sign * classifier.outputs(X)).tolist()}
    if isinstance(classifier, Stump) and _fits_its_column(classifier, X):
        stump = {key: plain(value) for key, value in asdict(classifier).items()}
        return {"stump": {key: value for key, value in stump.items() if value is not None}}
    return {"predictions": model.classes[answers(classifier, X, classes)].tolist()}


def _fits_its_column(stump: Stump, X: Table) -> bool:
    """Whether JSON can hold the stump: a constant one has no cut, or one at infinity."""
    if stump.feature < 0:
        return False
    if isinstance(X[0, stump.feature], str):
        return stump.category is not None and stump.threshold is None
    return stump.category is None and is_finite(stump.threshold)
