"""One AdaBoost with many switches, right and wrong. It shares no code with the product.

Beside its own numbers it carries the textbook's weights for the same classifiers, in the form
w/(2e) and w/(2(1 − e)) where it can. These say in which round a fault first shows.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from types import SimpleNamespace

import numpy as np

LIHANG = [[x] for x in range(10)], [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
PLUS_MINUS_PLUS = [[0], [1], [2]], [1, -1, 1]
XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]


def data(seed, n=40, classes=(-1, 1), levels=6, text=False, noise=0.2):
    """Three columns of few levels, and labels that follow the first two, with noise."""
    rng, k = np.random.default_rng(seed), len(classes)
    X = rng.integers(levels, size=(n, 3))
    y = np.minimum((X[:, 0] + X[:, 1]) * k // (2 * levels - 2), k - 1)
    y = np.where(rng.random(n) < noise, rng.integers(k, size=n), y)
    y[:k] = range(k)
    rows = [[a, f"kind {b}" if text else b, c / 4 - 1] for a, b, c in X.tolist()]
    return rows, [classes[i] for i in y]


# Weak learners: (columns, class indices, weights, number of classes) → a class for each row.
# Rows beyond those of y are new ones.


def _cuts(columns, n):
    for x in columns:
        values = np.unique(x[:n])
        yield from (
            (x == v for v in values) if x.dtype.kind == "U" else (x <= v for v in values[:-1])
        )


def _impurity(mass, criterion):
    p = mass[mass > 0] / mass.sum()
    if criterion == "error":
        return mass.sum() - mass.max()
    return mass.sum() * (1 - p @ p if criterion == "gini" else -p @ np.log2(p))


def tree(criterion="error", depth=1, weighted_leaves=True):
    def grow(columns, y, w, k, depth=depth, here=True):
        n = len(y)
        here = np.broadcast_to(here, len(columns[0]))

        def cost(left):
            sides = (np.bincount(y, w * (side & here)[:n], k) for side in (left, ~left))
            return sum(_impurity(mass, criterion) for mass in sides)

        live = here[:n] & (w > 0)
        cuts = [c for c in _cuts(columns, n) if 0 < c[:n][live].sum() < live.sum()] if depth else []
        if not cuts:
            votes = np.bincount(y, (w if weighted_leaves else 1.0) * here[:n], k)
            return np.full(len(here), votes.argmax())
        left = min(cuts, key=cost)
        return np.where(left, *(grow(columns, y, w, k, depth - 1, here & s) for s in (left, ~left)))

    return grow


def two_sided(directions=((0, 1), (1, 0)), rank=0, features=slice(None)):
    """The two-class stump of least error, or a runner-up. It is never constant."""

    def choose(columns, y, w, k):
        stumps = [np.where(c, *d) for c in _cuts(columns[features], len(y)) for d in directions]
        return sorted(stumps, key=lambda said: w @ (said[: len(y)] != y))[rank]

    return choose


def one_direction_signed(columns, y, w, k):
    """The stump furthest from chance, on either side: a negative alpha turns it round."""
    stumps = (np.where(cut, 1, 0) for cut in _cuts(columns, len(y)))
    return max(stumps, key=lambda said: abs(w @ (said[: len(y)] != y) / w.sum() - 0.5))


# The parts of a round. Each takes the state `s`: w, start, wrong, g (+1 right, −1 wrong), e, a
# (on the scale of ½ ln), f (y·f(x), this round included), y and said (as numbers), k, rate, m.


def unit(w):
    return w / w.sum()


def half_log(s, e):
    return s.rate * (np.log((1 - e) / e) + np.log(s.k - 1.0, dtype=s.w.dtype)) / 2


def both_sides(s):
    return unit(s.w * np.exp(-s.a * s.g))


@dataclass
class Boost:
    learner: Callable = field(default_factory=tree)
    error: Callable = lambda s: s.w[s.wrong].sum() / s.w.sum()
    alpha: Callable = lambda s: half_log(s, s.e)
    update: Callable = both_sides
    scored: Callable = lambda columns, said: said  # the classifier that e and the update see
    draw: Callable | None = None  # (rng, weights) → places; the drawn rows become the data
    train_on_draw: bool = False
    scale: float = 1.0
    rate: float = 1.0
    variant: str = "samme"
    perfect: float | None = None  # the alpha at e = 0; by default, enough to decide alone
    stop_at_perfect: bool = True
    stop_when_right: bool = False
    tie: object = None  # the answer to a tied vote
    dtype: type = np.float64
    written: str = "{!r}"
    shows: tuple = ("error", "weights", "scores")

    def __call__(self, X, y, n_rounds=10, sample_weight=None, new_rows=(), seed=0):
        """The trace, and the first round whose alpha is clearly wrong, or None."""
        with np.errstate(all="ignore"):
            return self._fit(X, y, n_rounds, sample_weight, list(new_rows), seed)

    def _fit(self, X, labels, n_rounds, sample_weight, new_rows, seed):
        rng, n, classes = np.random.default_rng(seed), len(X), sorted(set(labels))
        columns = [np.array(x) for x in zip(*X, *new_rows, strict=True)]
        y, rows = np.array([classes.index(label) for label in labels]), np.arange(n)
        values = np.array(classes)
        true = unit(np.array(sample_weight or [1] * n, dtype=float))
        s = SimpleNamespace(w=true.astype(self.dtype), start=true, f=0, rate=self.rate)
        s.k = len(classes) if self.variant == "samme" else 2
        sums, rounds, gaps = np.zeros((len(columns[0]), len(classes))), [], []
        for s.m in range(n_rounds):
            if self.draw and s.m:
                rows = rows[self.draw(rng, s.w)]
                s.w = true = np.full(n, 1 / n)
            seen = np.bincount(rows, np.nan_to_num(s.w), n)
            if self.train_on_draw:
                seen = rng.multinomial(n, unit(seen)) / n
            said = self.learner(columns, y, seen, len(classes))
            s.wrong = (self.scored(columns, said)[:n] != y)[rows]
            s.g, s.y, s.said = 1 - 2 * s.wrong.astype(np.int8), values[y], values[said[rows]]
            s.e = self.error(s)
            if len(classes) > 2 and s.e >= 1 - 1 / s.k - 1e-12:
                break
            s.a = self.alpha(s)
            if (perfect := s.e in (0, 1)) and not np.isfinite(s.a):
                s.a = (self.perfect or 1 + abs(sums).sum(axis=1).max()) * (-1 if s.e else 1)
            s.f = s.f + s.a * s.g
            s.w = s.w if perfect else self.update(s)
            sums[np.arange(len(said)), said] += s.a * self.scale

            wrong = (said[:n] != y)[rows]
            e = true[wrong].sum()
            growth = ((1 - e) / e * (s.k - 1)) ** self.rate
            gaps.append(abs(np.log(growth) / 2 - s.a) if e else 0)
            true = unit(np.where(wrong, true * growth, true)) if e else true

            entry = {"alpha": self._write(s.a * self.scale), "predictions": values[said].tolist()}
            extras = {"error": s.e, "weights": s.w}
            entry |= {key: self._write(v) for key, v in extras.items() if key in self.shows}
            rounds.append(entry | ({"rows": rows.tolist()} if self.draw and s.m else {}))
            right = (sums.argmax(axis=1)[:n] == y)[s.start > 0].all()
            if (perfect and self.stop_at_perfect) or (right and self.stop_when_right):
                break

        trace = {"X": X, "y": labels, "n_rounds": n_rounds, "rounds": rounds}
        trace["predictions"] = [
            self.tie if self.tie is not None and np.ptp(row) < 1e-12 else classes[row.argmax()]
            for row in sums
        ]
        optional = {
            "scores": "scores" in self.shows
            and self._write(sums if len(classes) > 2 else sums[:, 1] - sums[:, 0]),
            "X_eval": new_rows and X + new_rows,
            "sample_weight": sample_weight,
            "learning_rate": self.rate != 1 and self.rate,
            "variant": self.variant != "samme" and self.variant,
            "learner": self.train_on_draw and "other",
        }
        bad = next((m for m, gap in enumerate(gaps, 1) if not gap < 1e-4), None)
        return trace | {key: value for key, value in optional.items() if value}, bad

    def _write(self, value):
        if np.ndim(value):
            return [self._write(part) for part in value]
        return float(self.written.format(float(value)))


def random_draw(rng, w):
    return rng.choice(len(w), len(w), p=unit(w))


def copies(rng, w):
    """The heart-disease tutorial's rule: ⌊n·w⌋ + 1 copies of each row, heaviest first."""
    order = np.argsort(-w, kind="stable")
    return order.repeat((len(w) * w[order]).astype(int) + 1)[: len(w)]


def _threshold_row_changes_side(columns, said):
    for x in columns:
        low = said == said[x.argmin()]
        if not low.all() and x[low].max() < x[~low].min():
            return np.where(x == x[low].max(), said[~low][0], said)
    return said


# Switches that leave the algorithm right, for any number of classes.
CONVENTIONS = {
    "textbook": {},
    "gini": {"learner": tree("gini")},
    "entropy": {"learner": tree("entropy")},
    "trees": {"learner": tree("gini", 3)},
    "full ln": {"scale": 2},
    "log10 in the vote only": {"scale": 2 / np.log(10)},
    "tiny factor": {"scale": 1e-7},
    "wrong rows grow": {"scale": 2, "update": lambda s: unit(s.w * np.exp(2 * s.a * s.wrong))},
    "right rows shrink": {"update": lambda s: unit(s.w * np.exp(-2 * s.a * ~s.wrong))},
    "weights sum to n": {"update": lambda s: both_sides(s) * len(s.w)},
    "only e is normalised": {"update": lambda s: s.w * np.exp(-s.a * s.g)},
    "weights from the margin": {"update": lambda s: unit(s.start * np.exp(-s.f))},
    "e + 1e-10": {"alpha": lambda s: half_log(s, (s.e + 1e-10) / (1 + 1e-10))},
    "max(e, 1e-16)": {"alpha": lambda s: half_log(s, max(s.e, 1e-16)), "stop_at_perfect": False},
    "clipped at 1e-12": {"alpha": lambda s: half_log(s, np.clip(s.e, 1e-12, 1 - 1e-12))},
    "floored weights": {"update": lambda s: np.maximum(both_sides(s), 2.0**-52) * (s.start > 0)},
    "perfect gets 100": {"perfect": 100},
    "perfect gets infinity": {"perfect": np.inf},
    "stops with no error left": {"stop_when_right": True},
    "a tie gives 0.5": {"tie": 0.5},
    "float32": {"dtype": np.float32},
    "two decimals": {"written": "{:.2f}"},
    "four decimals": {"written": "{:.4f}"},
    "three digits": {"written": "{:.3g}"},
    "six digits": {"written": "{:g}"},
    "alphas only": {"shows": ()},
    "learning rate 0.1": {"rate": 0.1},
    "learning rate 1.5": {"rate": 1.5, "scale": 2},
    "M1": {"variant": "m1", "learner": tree("gini", 2)},
    "M1 with stumps": {"variant": "m1", "learner": tree("gini")},
    "trained on a draw": {"train_on_draw": True},
    "random draws": {"draw": random_draw},
    "copies": {"draw": copies},
}

TWO_CLASS_CONVENTIONS = {
    "no constant stump": {"learner": two_sided()},
    "the runner-up": {"learner": two_sided(rank=1)},
    "negative alphas": {"learner": one_direction_signed},
}


def _update(way, **more):
    return {"update": way, **more}


def _plain_sum(s):
    return s.w[s.wrong].sum()


# Name → the cause that must be named, and the switches.
FAULTS = {
    "wrong rows by ½ ln": ("half-step", _update(lambda s: unit(s.w * np.exp(s.a * s.wrong)))),
    "y == G": ("half-step", _update(lambda s: unit(s.w * np.exp(-s.a * ~s.wrong)))),
    "ln on both sides": (
        "double-step",
        _update(lambda s: unit(s.w * np.exp(-2 * s.a * s.g)), scale=2),
    ),
    "sign reversed": ("update-reversed", _update(lambda s: unit(s.w * np.exp(s.a * s.g)))),
    "α²": ("alpha-squared", _update(lambda s: unit(s.w * np.exp(-s.a * s.a * s.g)))),
    "ensemble's sign": (
        "ensemble-sign",
        _update(lambda s: unit(s.w * np.exp(-s.a * np.sign(s.f)))),
    ),
    "ensemble's score": ("ensemble-score", _update(lambda s: unit(s.w * np.exp(-s.f)))),
    "old total": (
        "not-normalized",
        _update(lambda s: s.w * np.exp(-s.a * s.g) / s.w.sum(), error=_plain_sum),
    ),
    "never normalised": (
        "not-normalized",
        _update(lambda s: s.w * np.exp(-s.a * s.g), error=_plain_sum),
    ),
    "added": ("added-not-multiplied", _update(lambda s: unit(s.w + np.exp(-s.a * s.g)))),
    "reset": ("weights-reset", _update(lambda s: unit(s.start * np.exp(-s.a * s.g)))),
    "rows counted": ("error-unweighted", {"error": lambda s: s.wrong.mean()}),
    "no update": ("error-unweighted", _update(lambda s: s.w)),
    "mean of weights": ("error-averaged", {"error": lambda s: (s.w * s.wrong).mean()}),
    "edge formula": (
        "alpha-grows-with-error",
        {"alpha": lambda s: np.log((1 + s.e) / (1 - s.e)) / 2},
    ),
    "alpha is 1": ("alpha-constant", {"alpha": lambda s: 1.0}),
    "log10": ("log-base", {"alpha": lambda s: np.log10((1 - s.e) / s.e) / 2}),
    "log2": ("log-base", {"alpha": lambda s: np.log2((1 - s.e) / s.e) / 2}),
    "doubling": ("fixed-factor", _update(lambda s: unit(s.w * (1 + s.wrong)))),
    "times 1.7": ("fixed-factor", _update(lambda s: unit(s.w * (1 + 0.7 * s.wrong)))),
    "rounded weights": ("weights-rounded", _update(lambda s: both_sides(s).round(3))),
    "e + 0.01": ("guard-too-wide", {"alpha": lambda s: np.log((1 - s.e) / (s.e + 0.01)) / 2}),
    "second pass": (
        "weights-restart",
        _update(lambda s: s.start if s.m % 3 == 2 else both_sides(s)),
    ),
    "direction lost": (
        "flipped-classifier",
        {
            "learner": one_direction_signed,
            "alpha": lambda s: abs(half_log(s, s.e)),
        },
    ),
    "≥ against >": ("threshold-side", {"scored": _threshold_row_changes_side}),
    "labels as signs": (
        "labels-not-signs",
        _update(lambda s: unit(s.w * np.exp(-s.a * s.y * s.said))),
    ),
}
