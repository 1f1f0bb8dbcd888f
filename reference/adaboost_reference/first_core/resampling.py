"""Boosting by drawing rows in proportion to their weights."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal, cast

import numpy as np
from numpy.typing import ArrayLike

from .arithmetic import Arithmetic
from .stumps import TIE
from .typedefs import Indices, Vector

MAX_DRAWS = 50  # in one round

Given = Sequence[Sequence[float]]
Draws = Literal["copies"] | Given | int
Form = Literal["replace", "train"]


@dataclass(frozen=True)
class Sample:
    """What one round works on."""

    weights: Vector  # one for each of `rows`
    rows: Indices | None = None  # the rows of X that it is scored on; None for all
    drawn: Indices | None = None  # if not None, it is trained on these rows, unweighted


def read_draws(draws: Draws, form: Form | None) -> Draws:
    """Check the draws, and copy given ones: the model reads them again to find its weights."""
    if isinstance(draws, int | np.integer) and draws >= 0:
        return draws
    if form is None:
        raise ValueError("draws must be a seed of 0 or more, unless resample is given")
    if isinstance(draws, str) and draws == "copies":
        return draws
    try:
        given = [[float(point) for point in draw] for draw in cast(Given, draws)]
        if all(draw and all(0 < point <= 1 for point in draw) for draw in given):
            return given
    except (TypeError, ValueError):
        pass
    raise ValueError('draws must be a seed of 0 or more, "copies" or lists of numbers in (0, 1]')


def pick(weights: Vector, draws: ArrayLike) -> Indices:
    """Lay the weights along (0, 1], closed on the right, and find the row under each draw."""
    points = np.asarray(draws, dtype=float)
    ends = weights.astype(float).cumsum()
    return np.asarray(ends.searchsorted(points * ends[-1] * (1 - TIE)))


def copies(weights: Vector) -> Indices:
    """The tutorial's rule: ⌊n·w⌋ + 1 copies of each row, heaviest first, until there are n."""
    shares = (len(weights) * weights.astype(float)).round(9)  # so that 3.999… counts as 4
    if (shares == 1).all():  # the rule would drop half of the rows, though none is lighter
        return np.arange(len(weights))
    order = np.argsort(-shares, kind="stable")
    return order.repeat(shares[order].astype(int) + 1)[: len(weights)]


def sampler(
    form: Form | None, draws: Draws, numbers: Arithmetic
) -> Callable[[int, Sample], Iterator[Sample]]:
    """Return a function that gives the samples which round m may try, in order."""
    rng = np.random.default_rng(draws) if isinstance(draws, int | np.integer) else None
    given = iter(() if isinstance(draws, int | np.integer | str) else draws)

    def picks(w: Vector) -> Iterator[Indices]:
        while rng:
            yield pick(w, 1 - rng.random(len(w)))
        yield from [copies(w)] if isinstance(draws, str) else (pick(w, d) for d in given)

    def samples(m: int, last: Sample) -> Iterator[Sample]:
        if form is None or (form == "replace" and m == 1):
            yield last
            return
        for picked in islice(picks(last.weights), MAX_DRAWS):
            if form == "train":
                yield Sample(last.weights, None, picked)
            else:
                rows = picked if last.rows is None else last.rows[picked]
                yield Sample(numbers.normalized(np.ones(len(rows))), rows, rows)

    return samples
