"""Run on release 0.1.0 (commit c987426), this wrote the two files beside it."""

import json
import pickle
from pathlib import Path

from adaboost_reference import Stump, boost

X = list(range(10))
Y = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
MIXED = [[x, "abc"[x % 3]] for x in X]

if __name__ == "__main__":
    models = {
        "lihang": boost(X, Y, 3),
        "weighted": boost(X, Y, 6, sample_weight=X, learning_rate=0.5, criterion="gini"),
        "categories": boost(MIXED, list("ppqrrqpqrr"), 6),
        "m1": boost(MIXED, list("ppppqqqrrp"), 6, variant="m1"),
        "perfect": boost(X, [x > 4 for x in X]),
        "listed": boost(X, Y, learner=[Stump(0, cut, 1, -1) for cut in (2.5, 8.5, 5.5)]),
        "train": boost(X, Y, 8, resample="train", draws=3),
        "replace": boost(X, Y, 8, resample="replace", draws=3),
    }
    facts = {
        name: {
            "X": model.task.X.tolist(),
            "classes": model.classes.tolist(),
            "stop": model.stop_reason.name,
            "rounds": [[r.error, r.alpha, r.normalizer] for r in model.rounds],
            "weights": [step.weights.tolist() for step in model.steps()],
            "scores": model.decision_function(model.task.X).tolist(),
            "labels": model.predict(model.task.X).tolist(),
        }
        for name, model in models.items()
    }
    here = Path(__file__).parent
    (here / "models.pickle").write_bytes(pickle.dumps(models))
    (here / "models.json").write_text(json.dumps(facts) + "\n")
