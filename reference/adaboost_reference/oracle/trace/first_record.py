"""A model as a trace of version 1, which `check` reads."""

import math
from dataclasses import asdict

import numpy as np

from ...first_core.model import Model
from ...first_core.stumps import Stump
from ...first_core.typedefs import Classifier, Table

MAX_WEIGHTS = 100_000  # rows × rounds; a larger run's trace leaves the weights out


def first_record(model: Model, X_eval: Table) -> dict[str, object]:
    """`X_eval` is the training rows, followed by any new ones."""
    task, shares = model.task, model.task.shares.astype(float)
    decisive = 1 + sum(abs(a) for r in model.rounds if math.isfinite(a := float(r.alpha)))
    rounds: list[dict[str, object]] = []
    for step in model.steps():
        r, alpha = step.round, float(step.round.alpha)
        entry = _classifier(r.classifier, X_eval) | {"error": float(r.error), "alpha": alpha}
        if math.isinf(alpha):  # JSON has no infinity
            entry["alpha"] = math.copysign(decisive, alpha)
        else:
            entry["normalizer"] = float(r.normalizer)
            if len(task.X) * len(model.rounds) <= MAX_WEIGHTS:
                entry["weights"] = step.weights.astype(float).tolist()
        if step.sample.rows is not None:
            entry["rows"] = step.sample.rows.tolist()
        rounds.append(entry)
    return {
        "version": 1,
        "X": task.X.tolist(),
        "y": model.classes[task.y].tolist(),
        **({"X_eval": X_eval.tolist()} if len(X_eval) > len(task.X) else {}),
        **({"sample_weight": shares.tolist()} if np.ptp(shares) else {}),
        "n_rounds": task.n_rounds,
        "learning_rate": task.rule.learning_rate,
        "variant": task.rule.variant,
        "learner": "other" if task.resample else "stump",
        "rounds": rounds,
        "predictions": model.predict(X_eval).tolist(),
    }


def _classifier(classifier: Classifier, X: Table) -> dict[str, object]:
    if isinstance(classifier, Stump) and {classifier.threshold, classifier.category} != {None}:
        return {"stump": {k: v for k, v in asdict(classifier).items() if v is not None}}
    return {"predictions": np.asarray(classifier.predict(X)).tolist()}
