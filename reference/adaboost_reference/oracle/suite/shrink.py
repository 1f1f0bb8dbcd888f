"""Looking for the smallest input that still fails in the same way."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

from .case import Case, make

MAX_TRIALS = 400
# Most faults show on x = 0, 1, 2, 3 with some labels, so those inputs are tried first.
TINY_ROWS = 4
TINY_CLASSES = 3  # enough for the faults that need more than two
TINY_ROUNDS = 10  # later steps cut these down


def shrink(case: Case, fails: Callable[[Case], bool], seconds: float, binary: bool) -> Case:
    """Take any smaller case that still fails, until none does or the effort is spent."""
    deadline = time.monotonic() + seconds
    tried: set[str] = set()

    def first_failing(candidates: Iterator[Case]) -> Case | None:
        for candidate in filter(_has_two_classes, candidates):
            if len(tried) >= MAX_TRIALS or time.monotonic() > deadline:
                break
            key = repr(candidate.request())
            if key not in tried:
                tried.add(key)
                if fails(candidate):
                    return candidate
        return None

    if not binary:
        case = first_failing(_tiny(case)) or case
    while smaller := first_failing(_smaller(case)):
        case = smaller
    return case


def _has_two_classes(case: Case) -> bool:
    weights = case.sample_weight or [1.0] * len(case.y)
    return len({label for label, weight in zip(case.y, weights, strict=True) if weight}) > 1


def _tiny(case: Case) -> Iterator[Case]:
    labels = sorted(set(case.y), reverse=True)[:TINY_CLASSES]
    for n in range(2, min(len(case.y), TINY_ROWS + 1)):
        for y in product(labels, repeat=n):
            yield make(case.id, "", [range(n)], y, min(case.n_rounds, TINY_ROUNDS))


def _smaller(case: Case) -> Iterator[Case]:
    for n_rounds in sorted({1, 2, 3, case.n_rounds // 2, case.n_rounds - 1}):
        if 0 < n_rounds < case.n_rounds:
            yield replace(case, n_rounds=n_rounds)
    for keep in _subsets(len(case.new_rows), 0):
        yield replace(case, new_rows=[case.new_rows[i] for i in keep])
    for keep in _subsets(case.n_columns, 1):
        X = [[row[j] for j in keep] for row in case.X]
        yield replace(case, X=X, new_rows=[[row[j] for j in keep] for row in case.new_rows])
    for keep in _subsets(len(case.X), 2):
        yield case.with_rows(keep)
    order = sorted(range(len(case.X)), key=case.X.__getitem__)
    if order != sorted(order):
        yield case.with_rows(order)


def _subsets(n: int, least: int) -> Iterator[list[int]]:
    """range(n) without a stretch of it: first all, then a half, a quarter, and so on."""
    size = n
    while size:
        for start in range(0, n, size):
            keep = [*range(start), *range(start + size, n)]
            if len(keep) >= least:
                yield keep
        size //= 2
