"""Looking for the smallest input that still fails in the same way."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

from .case import Case, make

MAX_TRIALS = 400


def shrink(case: Case, fails: Callable[[Case], bool], seconds: float, binary: bool) -> Case:
    """Take any smaller case that still fails, until none does or the effort is spent."""
    deadline, tried = time.monotonic() + seconds, set[str]()

    def still_fails(smaller: Case) -> bool:
        if len(set(smaller.y)) < 2 or (key := repr(smaller.request())) in tried:
            return False
        tried.add(key)
        return fails(smaller)

    def first(candidates: Iterator[Case]) -> Case | None:
        for candidate in candidates:
            if len(tried) >= MAX_TRIALS or time.monotonic() > deadline:
                break
            if still_fails(candidate):
                return candidate
        return None

    case = (None if binary else first(_tiny(case))) or case
    while smaller := first(_smaller(case)):
        case = smaller
    return case


def _tiny(case: Case) -> Iterator[Case]:
    labels = list(dict.fromkeys(sorted(case.y, reverse=True)))[:3]
    for n in range(2, min(len(case.y), 5)):
        for y in product(labels, repeat=n):
            yield make(case.id, "", [range(n)], y, min(case.n_rounds, 10))


def _smaller(case: Case) -> Iterator[Case]:
    for keep in _subsets(len(case.X[0]), 1):
        X, new = ([[row[j] for j in keep] for row in rows] for rows in (case.X, case.new_rows))
        yield replace(case, X=X, new_rows=new)
    for keep in _subsets(len(case.new_rows), 0):
        yield replace(case, new_rows=[case.new_rows[i] for i in keep])
    for keep in _subsets(len(case.X), 2):
        yield replace(case, X=[case.X[i] for i in keep], y=[case.y[i] for i in keep])
    for n_rounds in sorted({1, 2, 3, case.n_rounds // 2, case.n_rounds - 1}):
        if 0 < n_rounds < case.n_rounds:
            yield replace(case, n_rounds=n_rounds)
    order = sorted(range(len(case.X)), key=case.X.__getitem__)
    if order != sorted(order):
        yield replace(case, X=sorted(case.X), y=[case.y[i] for i in order])


def _subsets(n: int, least: int) -> Iterator[list[int]]:
    """range(n) without a stretch of it: first all, then a half, a quarter, and so on."""
    size = n
    while size:
        for start in range(0, n, size):
            if len(keep := [*range(start), *range(start + size, n)]) >= least:
                yield keep
        size //= 2
