"""The first place at which two runs' voters are not the same."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..rules.leaves import distinct_rows
from ..trace.run import Run
from .voters import Size, Voter, Voters


class Scale(NamedTuple):
    """The factors by which the first run's sizes may exceed the second's."""

    low: float = 0.0
    high: float = math.inf


ANY_SCALE = Scale()


@dataclass(frozen=True)
class Parting:
    first: Voter | None  # None if that run has ended
    second: Voter | None
    shared: list[tuple[Voter, Voter]]  # the earlier ones, which are the same in both
    scale: Scale  # as those have shown it


def first_parting(first: Voters, second: Voters) -> Parting | None:
    ours, theirs = iter(first.listed), iter(second.listed)
    a, b = next(ours, None), next(theirs, None)
    scale = ANY_SCALE
    shared: list[tuple[Voter, Voter]] = []
    if first.run.real_valued != second.run.real_valued and (a or b):
        return Parting(a, b, shared, scale)
    while a is not None or b is not None:
        # Under any scale at all, an alpha of 0 would be like every other.
        if a and b and (scale != ANY_SCALE or not (a.silent or b.silent)):
            narrower = common_scale(first.run, a, b, scale)
            if narrower is not None:
                shared.append((a, b))
                a, b, scale = next(ours, None), next(theirs, None), narrower
                continue
        if a and a.silent:
            a = next(ours, None)
        elif b and b.silent:
            b = next(theirs, None)
        else:
            return Parting(a, b, shared, scale)
    return None


def common_scale(
    run: Run, a: Voter, b: Voter, scale: Scale, n_rows: int | None = None
) -> Scale | None:
    """The part of `scale` on which two voters cast the same votes on the first rows, if any."""
    pairs = paired_sizes(run, a, b, n_rows)
    if pairs is None:
        return None
    if a.perfect and b.perfect:
        return scale if all(_direction(u) == _direction(v) for u, v in pairs) else None
    return _narrowed(scale, pairs)


def paired_sizes(
    run: Run, a: Voter, b: Voter, n_rows: int | None = None
) -> list[tuple[Size, Size]] | None:
    """The sizes that two voters give to the same rows, or None if they name different classes."""
    ours, theirs = a.answers[: len(b.answers)][:n_rows], b.answers[: len(a.answers)][:n_rows]
    if run.real_valued:
        rows, _ = distinct_rows(ours * float(len(b.sizes)) + theirs)
        leaves = ((a.sizes[ours[row]], b.sizes[theirs[row]]) for row in rows)
        return [pair for both in leaves for pair in zip(*both, strict=True)]
    [[alpha_a]], [[alpha_b]] = a.sizes, b.sizes
    if np.array_equal(ours, theirs):
        return [(alpha_a, alpha_b)]
    if len(run.classes) == 2 and np.array_equal(ours, 1 - theirs):
        return [(alpha_a, Size(-alpha_b.value, alpha_b.slack))]
    return None


def _direction(size: Size) -> int:
    """NaN casts no vote, like 0."""
    return (size.value > 0) - (size.value < 0)


def _narrowed(scale: Scale, pairs: Iterable[tuple[Size, Size]]) -> Scale | None:
    low, high = scale
    for (u, u_slack), (v, v_slack) in pairs:
        if not (math.isfinite(u) and math.isfinite(v)):
            if u != v and not (math.isnan(u) and math.isnan(v)):
                return None
            continue
        if v < 0:
            u, v = -u, -v
        # For a factor c, u ± its slack must meet c · (v ± its slack).
        low = max(low, (u - u_slack) / (v + v_slack))
        if v > v_slack:
            high = min(high, (u + u_slack) / (v - v_slack))
        elif v < v_slack:
            low = max(low, (u + u_slack) / (v - v_slack))
    return Scale(low, high) if low <= high and high > 0 else None
