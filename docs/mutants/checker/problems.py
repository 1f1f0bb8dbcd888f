"""The checker's own data sets."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..terms import Declarations

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

# The first value and the spacing of a column's levels: negative, tiny, huge and far from 0.
SPACINGS = ((0, 1), (-7, 2), (0.001, 0.001), (-3000, 1000), (500, 0.25), (-1.5, 1))
FINEST = 8  # even levels: a grid of ten steps, as is usual, sees each of their cuts with ease


@dataclass(frozen=True)
class Problem:
    name: str
    X: Floats
    codes: Integers  # each row's class, counted from 0
    n_rounds: int
    sample_weight: Floats | None = None
    coarse: bool = True  # few even levels, so that any sensible grid sees every cut

    @property
    def n_classes(self) -> int:
        return int(self.codes.max()) + 1

    def first_weights(self) -> Floats:
        weights = np.ones(len(self.X)) if self.sample_weight is None else self.sample_weight
        return weights / float(weights.sum())

    def all_rows(self) -> Floats:
        """The training rows, then new ones between and beyond them."""
        some = self.X[:20].astype(float)
        others = np.roll(some, 1, axis=0)
        return np.vstack([self.X, (some + others) / 2, 3 * some - 2.1 * others])


def problems(declared: Declarations, seed: int) -> Iterator[Problem]:
    rng = np.random.default_rng(seed)
    yield from _edges()
    for i in range(36):
        k = 2 + i % 4 if declared.many_classes and i % 3 == 0 else 2
        n = int(rng.integers(8, 60))
        X, codes = _levels(rng, n, 1 + i % 5, k)
        weights = _weights(rng, n, k) if declared.sample_weights and i % 5 < 2 else None
        yield Problem(f"levels {i}", X, codes, int(rng.integers(1, 16)), weights)
    for i in range(4):
        X = rng.normal(size=(40, 1 + i))
        codes = (X.sum(axis=1) + rng.normal(size=40) > 0).astype(np.int64)
        yield Problem(f"continuous {i}", X, codes, 10, coarse=False)
    yield Problem("many rows", *_levels(rng, 2500, 2, 2), n_rounds=5)
    yield Problem("many columns", *_levels(rng, 24, 150, 2), n_rounds=4)
    yield Problem("many rounds", *_levels(rng, 30, 3, 2), n_rounds=80)


def marathon() -> Problem:
    """Each column is wrong on one row of five, so weights that are not normalised leave float64.

    The rows stand four times, lest a divisor that counts rows be near the true total by chance.
    """
    codes = np.array([0, 1, 0, 1, 1])
    X = np.abs(codes[:, None] - np.eye(5))
    return Problem("marathon", np.tile(X, (4, 1)), np.tile(codes, 4), 1200)


def _edges() -> Iterator[Problem]:
    def edge(name: str, columns: ArrayLike, codes: list[int]) -> Problem:
        return Problem(name, np.array(columns, dtype=float).T, np.array(codes), 8)

    yield edge("two rows", [[0, 1]], [0, 1])
    yield edge("separable, rising", [[0, 1, 2, 3]], [0, 1, 1, 1])
    yield edge("separable, falling", [[0, 1, 2, 3]], [1, 1, 1, 0])
    yield edge("separable by the last column", [[0, 1, 0, 1], [5, 5, 6, 6]], [1, 1, 0, 0])
    yield edge("middle", [[0, 1, 2]], [1, 0, 1])
    yield edge("middle, mirrored", [[0, 1, 2]], [0, 1, 0])
    yield edge("XOR", [[0, 0, 1, 1], [0, 1, 0, 1]], [0, 1, 1, 0])
    yield edge("a constant column first", [[1, 1, 1, 1], [0, 1, 2, 3]], [1, 0, 1, 1])
    yield edge("a constant column last", [[0, 1, 2, 3], [0, 0, 0, 0]], [0, 1, 0, 0])
    yield edge("only a constant column", [[2, 2, 2]], [0, 1, 1])
    yield edge("only a constant column, below 0", [[-2, -2, -2]], [1, 0, 0])
    yield edge("centred columns", [[-1, 0, 1], [1, 0, -1]], [1, 0, 1])
    yield edge("chance after one round", [[0, 0, 0, 1, 1, 1]], [0, 0, 1, 1, 1, 0])
    yield edge("a slight edge", [[0] * 25 + [1] * 25], [0] * 13 + [1] * 25 + [0] * 12)
    yield edge("one error in 400", [[0] * 200 + [1] * 200, [0, 1] * 200], [0] * 199 + [1] * 201)
    for cut in range(1, FINEST):
        rising = [0] * cut + [1] * (FINEST - cut)
        yield edge(f"rising at {cut}", [np.arange(FINEST)], rising)
        yield edge(f"falling at {cut}", [np.arange(FINEST)], [1 - code for code in rising])


def _levels(rng: np.random.Generator, n: int, width: int, k: int) -> tuple[Floats, Integers]:
    """Columns of two to four levels, and classes that follow a noisy sum of their effects."""
    columns, signal = [], rng.normal(scale=0.7, size=n)
    for _ in range(width):
        levels = rng.integers(rng.integers(2, 5), size=n)
        first, spacing = SPACINGS[rng.integers(len(SPACINGS))]
        columns.append(first + spacing * levels)
        signal += rng.normal(size=4)[levels]
    codes = np.digitize(signal, np.quantile(signal, np.sort(rng.uniform(0.2, 0.8, k - 1))))
    codes[:k] = np.arange(k)
    return np.array(columns, dtype=float).T, codes


def _weights(rng: np.random.Generator, n: int, k: int) -> Floats:
    """Uneven weights on any scale, some of them 0, but none for a whole class."""
    weights = 10 ** (rng.uniform(-3, 3) + rng.uniform(0, 3) * rng.uniform(-1, 1, n))
    weights[k:][rng.random(n - k) < 0.2] = 0
    return np.asarray(weights)
