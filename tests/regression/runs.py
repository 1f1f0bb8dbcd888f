"""Right traces of chosen classifiers, worked out here in plain Python."""

from math import exp, log

LIHANG_X = [[x] for x in range(10)]
LIHANG_Y = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
LIHANG_STUMPS = [(2.5, 1), (8.5, 1), (5.5, -1)]  # example 8.1: the threshold and the left label
NEW_ROWS = [[2.2], [2.7], [5.2], [8.7]]


def signs(text):
    return [1 if sign == "+" else -1 for sign in text]


def right_trace(X, y, classifiers, **fields):
    """SAMME's alphas, on the scale of ½ ln, for classifiers that are given by their answers."""
    w = fields.get("sample_weight", [1] * len(y))
    k = 2 if fields.get("variant") == "m1" else len(set(y))
    rounds = []
    for answers in classifiers:
        wrong = [said != label for said, label in zip(answers, y, strict=False)]
        e = sum(weight for weight, miss in zip(w, wrong, strict=True) if miss) / sum(w)
        alpha = fields.get("learning_rate", 1) * log((1 - e) / e * (k - 1)) / 2 if e else 50
        rounds.append({"alpha": alpha, "predictions": list(answers)})
        w = [weight * exp(2 * alpha * miss) for weight, miss in zip(w, wrong, strict=True)]
    return {"X": X, "y": y, "rounds": rounds, **fields}


def lihang(stumps=LIHANG_STUMPS, new_rows=NEW_ROWS, **fields):
    rows = LIHANG_X + new_rows
    answers = [[left if x <= threshold else -left for [x] in rows] for threshold, left in stumps]
    if new_rows:
        fields["X_eval"] = rows
    return right_trace(LIHANG_X, LIHANG_Y, answers, **fields)


def with_alphas(trace, alphas):
    rounds = [r | {"alpha": alpha} for r, alpha in zip(trace["rounds"], alphas, strict=True)]
    return trace | {"rounds": rounds}


def alphas(trace):
    return [r["alpha"] for r in trace["rounds"]]


def votes(trace):
    """sign(f(x)) for the labels ±1."""
    terms = [[r["alpha"] * said for said in r["predictions"]] for r in trace["rounds"]]
    return [1 if sum(row) >= 0 else -1 for row in zip(*terms, strict=True)]


def grouped(*groups):
    """X and y from triples of a row, its number of positive copies and of negative ones."""
    X = [list(row) for row, positive, negative in groups for _ in range(positive + negative)]
    y = [label for _, positive, negative in groups for label in [1] * positive + [-1] * negative]
    return X, y


def column(X, feature):
    """The stump that answers +1 where a 0/1 feature is 1."""
    return [1 if row[feature] else -1 for row in X]


def words(thing):
    return " ".join(str(thing).split())
