"""李航's algorithm 8.1: the project's one boosting loop, and the final classifier.

The marks (1), (2), (a) to (d) and (3) are the book's steps.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic

import numpy as np

from .arithmetic import Arithmetic, N, Vector
from .formulas import alpha, next_weights, normalizer, weighted_error
from .typedefs import Classifier, Floats, Signs, Table


@dataclass(frozen=True)
class Round(Generic[N]):
    classifier: Classifier  # G_m
    error: N  # e_m
    alpha: N  # α_m
    normalizer: N  # Z_m


@dataclass(frozen=True)
class Formulas(Generic[N]):
    """The book's four formulas. A variant, a stopping rule or a fault replaces one of them."""

    weighted_error: Callable[[Vector[N], Vector[N], Vector[N], Arithmetic[N]], N] = weighted_error
    alpha: Callable[[N, Arithmetic[N]], N] = alpha
    normalizer: Callable[[Vector[N], N, Vector[N], Vector[N], Arithmetic[N]], N] = normalizer
    next_weights: Callable[[Vector[N], N, N, Vector[N], Vector[N], Arithmetic[N]], Vector[N]] = (
        next_weights
    )


def adaboost(
    X: Table,
    y: Vector[N],
    learn: Callable[[Vector[N]], Classifier],
    numbers: Arithmetic[N],
    w: Vector[N] | None = None,
    formulas: Formulas[N] | None = None,
) -> Iterator[tuple[Round[N], Vector[N]]]:
    """Yield round m with the next weights D_{m+1}, for m = 1, 2, … as long as asked.

    Like the book, this takes 0 < e_m < 1 for granted.
    """
    formulas = formulas or Formulas()
    if w is None:
        w = equal_weights(len(y), numbers)  # (1)
    while True:  # (2)
        G = learn(w)  # (a)
        g = numbers.vector(G.predict(X))
        e = formulas.weighted_error(w, y, g, numbers)  # (b), (8.1)
        a = formulas.alpha(e, numbers)  # (c), (8.2)
        z = formulas.normalizer(w, a, y, g, numbers)  # (d), (8.5)
        w = formulas.next_weights(w, a, z, y, g, numbers)  # (d), (8.3) and (8.4)
        yield Round(G, e, a, z), w


def equal_weights(n_rows: int, numbers: Arithmetic[N]) -> Vector[N]:
    """(1)  w_{1,i} = 1/N, where the book's N is the number of rows."""
    return numbers.vector(np.ones(n_rows)) / numbers.number(n_rows)


def score(votes: Iterable[tuple[N, Vector[N]]], f: Vector[N]) -> Vector[N]:
    """(3), (8.6)  f(x) = Σ α_m G_m(x). Each vote is an α_m with its G_m(x), and f starts at 0."""
    for a, g in votes:
        f = f + a * g
    return f


def sign(f: Floats) -> Signs:
    """(3), (8.7)  G(x) = sign f(x). The book is silent on f(x) = 0, which we give to +1."""
    return np.where(f >= 0, np.int8(+1), np.int8(-1))
