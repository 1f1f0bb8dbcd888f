"""Real and Gentle AdaBoost as users write them, with switches for conventions and for faults.

The formulas are those of Friedman, Hastie and Tibshirani (2000), algorithms 2 and 4, and of Zhu,
Rosset, Zou and Hastie's SAMME.R. Nothing here comes from the package.
"""

import numpy as np


def shares(W):
    total = W.sum(axis=-1, keepdims=True)
    return np.where(total > 0, W / np.where(total > 0, total, 1), 1 / W.shape[-1])


def log_odds(p):
    logs, k = np.log(p), p.shape[-1]
    if k == 2:
        return (logs[..., 1] - logs[..., 0]) / 2
    return (k - 1) * (logs - logs.mean(axis=-1, keepdims=True))


# A leaf's output, from the weights W of its classes and the number n of rows.


def clipped(least=1e-10):
    return lambda W, n: log_odds(np.maximum(shares(W), least))


def smoothed(rows=1.0):
    return lambda W, n: log_odds(W + rows / n)


def gentle(W, n):
    return shares(W)[..., 1] - shares(W)[..., 0]


# A leaf's cost, from the same and its output.


def gini(W, h):
    return (W * (1 - shares(W))).sum(axis=-1)


def least_z(W, h):
    return 2 * np.sqrt(W[..., 0] * W[..., 1])


def own_z(W, h):
    return W[..., 0] * np.exp(h) + W[..., 1] * np.exp(-h)


def least_error(W, h):
    return W.sum(axis=-1) - W.max(axis=-1)


def grow(X, W, rows, leaf, cost, depth, columns):
    """Each leaf of a tree as a mask on `rows`. X and W hold the node's training rows."""
    best, least = None, np.inf
    for j in range(X.shape[1])[columns] if depth else []:
        order = np.argsort(X[:, j], kind="stable")
        x, sorted_W = X[order, j], W[order]
        cuts = np.flatnonzero(x[:-1] < x[1:])
        left, right = sorted_W.cumsum(axis=0)[cuts], sorted_W[::-1].cumsum(axis=0)[::-1][cuts + 1]
        costs = cost(left, leaf(left)) + cost(right, leaf(right))
        if len(cuts) and costs.min() < least:
            best, least = (j, x[cuts[costs.argmin()]]), costs.min()
    if best is None:
        return [np.ones(len(rows), dtype=bool)]
    j, threshold = best
    masks = []
    for side in (True, False):
        own = (X[:, j] <= threshold) == side
        below = grow(X[own], W[own], rows, leaf, cost, depth - 1, columns)
        masks += [mask & ((rows[:, j] <= threshold) == side) for mask in below]
    return masks


def program(
    leaf=None,
    cost=gini,
    depth=1,
    rate=1.0,
    exponent=lambda margin, f: margin,
    leaf_weights=lambda w: w,
    report=lambda h: h,
    dtype=float,
    columns=slice(None),
    most_rounds=10**6,
    with_weights=False,
    least_weight=0.0,
):
    leaf = leaf or clipped()

    def fit(X, y, n_rounds, X_eval, sample_weight=None):
        classes, y = np.unique(y, return_inverse=True)
        n, k, own = len(y), len(classes), np.arange(len(y))
        w = np.ones(n, dtype) if sample_weight is None else np.asarray(sample_weight, dtype)
        w = w / w.sum()
        scores, f, rounds = 0, 0, []
        for _ in range(min(n_rounds, most_rounds)):
            w = np.maximum(w, least_weight) if least_weight else w
            W = np.eye(k, dtype=dtype)[y] * w[:, None]
            in_leaves = np.eye(k, dtype=dtype)[y] * leaf_weights(w)[:, None]
            h = np.zeros((len(X_eval), k) if k > 2 else len(X_eval), dtype)
            with np.errstate(all="ignore"):
                for mask in grow(X, W, X_eval, lambda W: leaf(W, n), cost, depth, columns):
                    h[mask] = leaf(in_leaves[mask[:n]].sum(axis=0), n)
                margin = h[own, y] / (k - 1) if k > 2 else h[:n] * (2 * y - 1).astype(dtype)
                scores, f = scores + rate * h, f + margin
                w = w * np.exp(-rate * exponent(margin, f))
                z, w = w.sum(), w / w.sum()
            rounds.append({"outputs": report(h.astype(float))})
            if with_weights:
                rounds[-1] |= {"normalizer": z, "weights": w}
        winners = scores.argmax(axis=1) if k > 2 else (scores > 0).astype(int)
        return {"rounds": rounds, "predictions": classes[winners], "scores": scores}

    return fit


def naive_bayes(X, y, n_rounds, X_eval, heeds_weights=True):
    """Real AdaBoost on naive Bayes for 0/1 features, with Laplace's smoothing."""
    n, w, rounds = len(y), np.ones(len(y)), []
    for _ in range(n_rounds):
        logs = []
        for label in (-1, 1):
            weights = (w if heeds_weights else 1) * (y == label)
            p = (weights @ X + 1) / (weights.sum() + 2)
            prior = np.log(weights.sum() + 1)
            logs.append(prior + X_eval @ np.log(p) + (1 - X_eval) @ np.log1p(-p))
        h = (logs[1] - logs[0]) / 2
        w = w * np.exp(-y * h[:n])
        w *= n / w.sum()
        rounds.append({"outputs": h})
    f = sum(r["outputs"] for r in rounds)
    return {"rounds": rounds, "predictions": np.where(f > 0, 1, -1)}


REAL, GENTLE = {"variant": "real"}, {"variant": "gentle"}

RIGHT = {
    "clipped, least Z": (program(cost=least_z), REAL),
    "clipped at 1e-4, its own Z": (program(clipped(1e-4), own_z), REAL),
    "smoothed by 1/n, its own Z": (program(smoothed(), own_z), REAL),
    "smoothed by 0.37/n, a tree": (program(smoothed(0.37), depth=2), REAL),
    "smoothed by 1e-10": (program(lambda W, n: log_odds(W + 1e-10), least_error), REAL),
    "padded shares": (program(lambda W, n: log_odds(shares(W) + 1e-4)), REAL),
    "clipped weights": (program(lambda W, n: log_odds(np.maximum(W, 0.5 / n))), REAL),
    "float32": (program(clipped(1e-7), dtype=np.float32), REAL),
    "four decimals": (program(smoothed(0.5), report=lambda h: h.round(4)), REAL),
    "a rate, with weights": (program(rate=0.3, with_weights=True), REAL | {"learning_rate": 0.3}),
    "SAMME.R": (program(), REAL | {"many_classes": True, "sample_weights": True}),
    "SAMME.R, smoothed": (program(smoothed()), REAL | {"many_classes": True}),
    "gentle": (program(gentle), GENTLE | {"sample_weights": True}),
    "gentle, six decimals": (program(gentle, report=lambda h: h.round(6)), GENTLE),
    "gentle, a tree": (program(gentle, depth=3), GENTLE),
}

FAULTY = {
    "no-half": (program(lambda W, n: 2 * clipped()(W, n)), REAL, 1),
    "no-half, smoothed": (program(lambda W, n: 2 * smoothed()(W, n)), REAL, 1),
    "no-half, in the report": (program(report=lambda h: 2 * h), REAL, 1),
    "leaves-unweighted": (program(leaf_weights=np.ones_like), REAL, 2),
    "leaves-unweighted, gentle": (program(gentle, leaf_weights=np.ones_like), GENTLE, 2),
    "outputs-twice": (program(exponent=lambda margin, f: 2 * margin), REAL, 2),
    "outputs-twice, gentle": (program(gentle, exponent=lambda margin, f: 2 * margin), GENTLE, 2),
    "outputs-twice, in the weights": (
        program(exponent=lambda margin, f: 2 * margin, with_weights=True),
        REAL,
        1,
    ),
    "ensemble-score": (program(gentle, exponent=lambda margin, f: f), GENTLE, 3),
    "update-reversed": (program(gentle, exponent=lambda margin, f: -margin), GENTLE, 2),
    "wrong-update": (program(exponent=lambda margin, f: np.sign(margin)), REAL, 2),
    "outputs-scaled": (program(rate=0.3, report=lambda h: 0.3 * h), REAL, 1),
    "outputs-scaled, declared": (
        program(rate=0.5, report=lambda h: 0.5 * h),
        REAL | {"learning_rate": 0.5},
        1,
    ),
    "rate-misses-update": (program(), REAL | {"learning_rate": 0.4}, 2),
    "smoothing-too-wide": (program(smoothed(3)), REAL, 1),
    "undeclared-learning-rate": (program(smoothed(), rate=0.25), REAL, 2),
    "undeclared-variant": (program(gentle), REAL, 1),
    "undeclared-variant, real": (program(), GENTLE, 1),
    "wrong-outputs": (program(lambda W, n: W[..., 1] - W[..., 0]), GENTLE, 1),
}
