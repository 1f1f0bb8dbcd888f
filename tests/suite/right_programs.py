"""Right AdaBoosts with unusual learners, starts and stops.

Each is right by construction: it is the textbook's loop, or a library's, around another learner.
"""

import numpy as np

from suite.field_programs import best, boost, classifier, glue, reply, stumps


def on_a_grid(thresholds):
    def learn(X, y, w):
        found = []
        for j, x in enumerate(X.T):
            cuts = thresholds(x)
            errors = (np.where(x <= cuts[:, None], 1, -1) != y) @ w
            found += [(errors.min(), (j, cuts[errors.argmin()], 1))]
            found += [(1 - errors.max(), (j, cuts[errors.argmax()], -1))]
        return classifier(*min(found)[1])

    return learn


def by_impurity(impurity):
    """Each side takes its weighted majority."""

    def learn(X, y, w):
        found = [(np.inf, 0, np.inf, *[1 if w @ y > 0 else -1] * 2)]
        for j, x in enumerate(X.T):
            for cut in np.unique(x)[:-1]:
                sides = [(w[s & (y > 0)].sum(), w[s & (y < 0)].sum()) for s in (x <= cut, x > cut)]
                cost = sum(impurity(p, n) for p, n in sides)
                found.append((cost, j, cut, *(1 if p > n else -1 for p, n in sides)))
        _, j, cut, left, right = min(found)
        return lambda X: np.where(X[:, j] <= cut, left, right)

    return learn


def seeded(learner, **how):
    def fit(X, y, n_rounds, X_eval):
        return reply(boost(X, y, n_rounds, learner(np.random.default_rng(1)), **how), X_eval)

    return fit


def one_random_column(rng):
    return lambda X, y, w: best(X, y, w, [rng.integers(X.shape[1])])


def best_of_random_stumps(rng):
    def learn(X, y, w):
        found = list(stumps(X, y, w))
        return classifier(*min(found[i] for i in rng.integers(len(found), size=5))[1])

    return learn


def half_of_the_rows(rng):
    def learn(X, y, w):
        rows = rng.permutation(len(y))[: len(y) // 2 + 1]
        return best(X[rows], y[rows], w[rows])

    return learn


def nearest_mean(X, y, w):
    positive, negative = (
        np.average(X[y == k], axis=0, weights=w[y == k] + 1e-300) for k in (1, -1)
    )
    return lambda X: np.where(((X - positive) ** 2 - (X - negative) ** 2).sum(axis=1) < 0, 1, -1)


def one_rule(X, y, w):
    """Each value of one column gets its own label."""

    def rule(j):
        values, places = np.unique(X[:, j], return_inverse=True)
        labels = np.where(np.bincount(places, w * y) > 0, 1, -1)
        return lambda X: labels[np.searchsorted(values, X[:, j]).clip(max=len(values) - 1)]

    return min(map(rule, range(X.shape[1])), key=lambda G: w[G(X) != y].sum())


def least_edge(X, y, n_rounds, X_eval):
    model = boost(X, y, n_rounds)
    weak = [m for m, (alpha, _) in enumerate(model) if alpha < 0.1]
    return reply(model[: min(weak, default=n_rounds)], X_eval)


def stops_on_validation(X, y, n_rounds, X_eval):
    """Every fifth row is held out. It stops after five rounds without a gain there."""
    held = np.arange(len(y)) % 5 == 4
    model = boost(X[~held], y[~held], n_rounds)
    wrong = (np.cumsum([a * G(X[held]) for a, G in model], axis=0) * y[held] <= 0).sum(axis=1)
    end = next((m for m in range(len(model)) if m - wrong[: m + 1].argmin() >= 5), len(model))
    return reply(model[: end + 1], X_eval) | {"sample_weight": ~held * 1.0}


def shrunk(rate):
    def fit(X, y, n_rounds, X_eval):
        model = []
        w = np.full(len(y), 1 / len(y))
        for _ in range(n_rounds):
            G = best(X, y, w)
            e = w[G(X) != y].sum()
            model.append((rate * np.log((1 - e) / e) / 2 if e > 0 else np.inf, G))
            if e == 0:
                break
            w = w * np.exp(-model[-1][0] * y * G(X))
            w /= w.sum()
        return reply(model, X_eval)

    return fit


def labels_12(X, y, n_rounds, X_eval):
    assert set(y) == {1, 2}
    result = glue()(X, 2 * y - 3, n_rounds, X_eval)
    return result | {"predictions": (result["predictions"] + 3) // 2}


def labels_01_of_one_feature(X, y, n_rounds, X_eval):
    [x] = X.T
    result = glue()(x[:, None], np.array([{0: -1, 1: 1}[label] for label in y]), n_rounds, X_eval)
    return result | {"predictions": (result["predictions"] + 1) // 2}


def keeps_a_bad_round(X, y, n_rounds, X_eval):
    """At or above chance it restarts, and keeps the classifier with the alpha of e = 0.499."""
    rng, model = np.random.default_rng(2), []
    w = first = np.full(len(y), 1 / len(y))
    for _ in range(n_rounds):
        rows = rng.choice(len(y), len(y), p=w)
        G = best(X[rows], y[rows], np.ones(len(y)))
        wrong = G(X) != y
        e = w[wrong].sum()
        if e == 0:
            model.append((np.inf, G))
            break
        alpha = np.log((1 - e) / e) if e < 0.5 else np.log(0.501 / 0.499)
        model.append((alpha, G))
        w = w * np.exp(alpha * wrong) if e < 0.5 else first
        w = w / w.sum()
    return reply(model, X_eval)


def takes_weights(X, y, n_rounds, X_eval, sample_weight=None):
    w = np.ones(len(y)) if sample_weight is None else sample_weight
    return reply(boost(X[w > 0], y[w > 0], n_rounds, w=w[w > 0]), X_eval)


def scikit_learn(estimator=None, learning_rate=1.0, **tree):
    def fit(X, y, n_rounds, X_eval, sample_weight=None):
        from sklearn.ensemble import AdaBoostClassifier
        from sklearn.tree import DecisionTreeClassifier

        learner = estimator() if estimator else DecisionTreeClassifier(**{"max_depth": 1, **tree})
        settings = {"n_estimators": n_rounds, "learning_rate": learning_rate, "random_state": 0}
        return AdaBoostClassifier(learner, **settings).fit(X, y, sample_weight)

    return fit


def naive_bayes():
    from sklearn.naive_bayes import GaussianNB

    return GaussianNB()


def logistic_regression():
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(C=1e3)


def undersamples(X, y, n_rounds, X_eval):
    from imblearn.ensemble import RUSBoostClassifier

    return RUSBoostClassifier(n_estimators=n_rounds, random_state=0).fit(X, y)


def least_squares(X, y, w):
    root = np.sqrt(w)
    *slopes, offset = np.linalg.lstsq(np.c_[X * root[:, None], root], y * root, rcond=None)[0]
    return lambda rows: np.where(rows @ slopes + offset > 0, 1, -1)


def of_one_feature(program):
    def fit(X, y, n_rounds, X_eval):
        return program(X.reshape(len(y), 1), y, n_rounds, X_eval)

    return fit


three_points = glue(learn=on_a_grid(lambda x: np.linspace(x.min(), x.max(), 3)))
coarse_grid_of_one_feature = of_one_feature(three_points)
least_squares_of_one_feature = of_one_feature(glue(learn=least_squares, at_chance="stop"))
ten_steps = glue(learn=on_a_grid(lambda x: x.min() + np.ptp(x) / 10 * np.arange(-1, 11)))
quartiles = glue(learn=on_a_grid(lambda x: np.quantile(x, [0.25, 0.5, 0.75])))
at_the_mean = glue(learn=on_a_grid(lambda x: x.mean(keepdims=True)), at_chance="stop")
steps_of_one = glue(learn=on_a_grid(lambda x: np.arange(x.min() - 0.5, x.max() + 1)))
gini = glue(learn=by_impurity(lambda p, n: p * n / (p + n + 1e-300)), at_chance="stop")
least_z = glue(learn=by_impurity(lambda p, n: np.sqrt(p * n)), at_chance="stop")
random_column = seeded(one_random_column)
random_column_that_stops = seeded(one_random_column, at_chance="stop")
random_stumps = seeded(best_of_random_stumps)
subsamples = seeded(half_of_the_rows, at_chance="stop")
linear = glue(learn=nearest_mean, at_chance="stop")
lookup = glue(learn=one_rule)
rate_of_a_half, rate_of_a_hundredth = shrunk(0.5), shrunk(0.01)
library_stumps = scikit_learn()
library_rate = scikit_learn(learning_rate=0.1)
large_leaves = scikit_learn(min_samples_leaf=30)
one_feature_a_tree = scikit_learn(max_features=1)
entropy_stumps = scikit_learn(criterion="entropy")
whole_trees = scikit_learn(max_depth=None)
bayes = scikit_learn(naive_bayes)
logistic = scikit_learn(logistic_regression)

PASS = ["ten_steps", "gini", "least_z", "linear", "lookup", "takes_weights"]
PASS_WITH = {
    "quartiles": "--learner other",
    "at_the_mean": "--learner other",
    "coarse_grid_of_one_feature": "--one-feature --learner other",
    "least_squares_of_one_feature": "--one-feature --learner other",
    "steps_of_one": "--learner other",
    "random_column": "--learner other",
    "random_column_that_stops": "--learner other",
    "random_stumps": "--learner other",
    "subsamples": "--learner other",
    "least_edge": "--stops-early",
    "stops_on_validation": "--stops-early",
    "rate_of_a_half": "--learning-rate 0.5",
    "rate_of_a_hundredth": "--learning-rate 0.01",
    "labels_12": "--labels 1 2",
    "labels_01_of_one_feature": "--labels 0 1 --one-feature",
    "keeps_a_bad_round": "--learner other --restarts",
}
LIBRARIES = [
    "library_stumps",
    "library_rate",
    "large_leaves",
    "one_feature_a_tree",
    "entropy_stumps",
    "whole_trees",
    "bayes",
    "logistic",
    "undersamples",
]
DECLARED = {
    "takes_weights": {"sample_weights": True},
    "library_stumps": {"sample_weights": True, "many_classes": True},
    "library_rate": {"sample_weights": True, "many_classes": True},
}
