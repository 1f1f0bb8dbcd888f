"""The plain implementation of docs/examples, with a fault or a convention edited into its text."""

from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
PLAIN = EXAMPLES / "adaboost.py"

# The lines that are edited.
FRESH = "self.rounds: list[tuple[float, Stump]] = []"
START = "w = np.full(len(y), 1 / len(y))"
SEARCH = "stump = best_stump(X, y, w)"
FEATURES = "range(X.shape[1])"
CUTS = "thresholds = np.unique(x)"
DIRECTIONS = "in (1, -1)"
ANSWER = "X[:, feature] <= threshold"
ERROR = "e = w[g != y].sum()"
CHANCE = "if e >= 0.5:\n                break"
ALPHA = "alpha = np.log((1 - e) / max(e, 1e-16)) / 2"
KEEP = "self.rounds.append((alpha, stump))"
PERFECT = "if e == 0:\n                break"
UPDATE = "w = w * np.exp(-alpha * y * g)"
NORMALIZE = "w = w / w.sum()"
VOTE = "alpha * answer(stump, X) for alpha, stump in self.rounds"
SIGN = "np.where(f >= 0, 1, -1)"
FIT = "model.fit(X, y, n_rounds)"
REPLY = 'return {"rounds": rounds, "predictions": model.predict(X_eval)}'

FULL_LOG = {ALPHA: "alpha = np.log((1 - e) / max(e, 1e-16))"}
LABELS_ONLY = {REPLY: "return model.predict(X_eval)"}


def few_or_all(*patterns):
    """Values for `cases`: these in the quick tests, and the whole suite in the sweep."""
    return [pytest.param(patterns, id="few"), pytest.param((), id="all", marks=pytest.mark.sweep)]


def source(edits):
    text = PLAIN.read_text()
    for old, new in edits.items():
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def function(edits):
    names = {}
    exec(source(edits), names)
    return names["glue"]


def target(folder, edits):
    path = folder / "mine.py"
    path.write_text(source(edits))
    return f"{path}:glue"
