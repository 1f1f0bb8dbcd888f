"""Boosting by drawing rows in proportion to their weights."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Generic, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .algorithm import Round, equal_weights
from .arithmetic import TIE, Arithmetic, N, Vector, floats
from .stopping import Stop, Stopped
from .typedefs import Floats, Indices, Signs

MAX_DRAWS = 50  # in one round; data on which so many fail has hardly a usable draw

Draws = Literal["copies"] | Sequence[Sequence[float]] | int
Form = Literal["replace", "train"]


class Sample(NamedTuple, Generic[N]):
    """What one round works on."""

    weights: Vector[N]  # one for each of `rows`
    rows: Indices | None = None  # the rows of X that it is scored on; None for all
    drawn: Indices | None = None  # if not None, it is trained on these rows, unweighted


class Step(NamedTuple, Generic[N]):
    """A round together with its numbers for each row of `sample`."""

    round: Round[N]
    sample: Sample[N]  # its weights are D_m
    y: Signs  # as `variants.coded` gives them
    g: Signs
    weights: Vector[N]  # D_{m+1}

    @property
    def agreement(self) -> Signs:
        """y_i G_m(x_i): +1 on the rows that are right, and −1 on those that are wrong."""
        return self.y * self.g


def pick(weights: Floats, points: ArrayLike) -> Indices:
    """Lay the weights along (0, 1], closed on the right, and find the row under each point."""
    ends = weights.cumsum()
    places = np.asarray(points, dtype=float) * ends[-1] * (1 - TIE)
    return np.asarray(ends.searchsorted(places))


def copies(weights: Floats) -> Indices:
    """The tutorial's rule: ⌊n·w⌋ + 1 copies of each row, heaviest first, until there are n."""
    shares = (len(weights) * weights).round(9)  # so that 3.999… counts as 4
    if (shares == 1).all():  # the rule would drop half of the rows, though none is lighter
        return np.arange(len(weights))
    order = np.argsort(-shares, kind="stable")
    return order.repeat(shares[order].astype(int) + 1)[: len(weights)]


def resampled(
    play: Callable[[Sample[N]], Step[N]],
    first: Sample[N],
    form: Form,
    draws: Draws,
    numbers: Arithmetic[N],
) -> Iterator[Step[N]]:
    """Play each round on the first draw that gives a usable classifier."""
    picks = _picker(draws)

    def samples(last: Sample[N]) -> Iterator[Sample[N]]:
        for picked in islice(picks(floats(last.weights)), MAX_DRAWS):
            if form == "train":
                yield Sample(last.weights, None, picked)
            else:
                rows = picked if last.rows is None else last.rows[picked]
                yield Sample(equal_weights(len(rows), numbers), rows, rows)

    def first_usable(last: Sample[N]) -> Step[N]:
        for sample in samples(last):
            try:
                return play(sample)
            except Stopped as stop:
                if stop.reason is Stop.NO_CLASSIFIER:
                    raise
        raise Stopped(Stop.NO_DRAW)

    step = play(first) if form == "replace" else first_usable(first)
    while True:
        yield step
        step = first_usable(Sample(step.weights, step.sample.rows))


def _picker(draws: Draws) -> Callable[[Floats], Iterator[Indices]]:
    """A function from weights to the draws that a round may try."""
    if isinstance(draws, str):
        return lambda w: iter([copies(w)])
    if isinstance(draws, int):
        generator = np.random.default_rng(draws)
        return lambda w: (pick(w, 1 - generator.random(len(w))) for _ in range(MAX_DRAWS))
    remaining = iter(draws)
    return lambda w: (pick(w, points) for points in remaining)
