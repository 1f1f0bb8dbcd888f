"""The stumps that a round's choice had to beat."""

from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from ..first_core.algorithm import Step, Task
from ..first_core.stumps import TIE, Criterion, Stump, StumpSearch
from ..first_core.typedefs import Indices, Number, Table, Vector
from ..page.numerals import is_exact

BEST, MOST = 4, 8  # list the best few, and then each other column's best


@dataclass(frozen=True)
class Rival:
    stump: Stump
    cost: Number
    tied: bool


@dataclass(frozen=True)
class Contest:
    rivals: list[Rival]  # the chosen stump first; none if the rows allow no choice
    n_tied: int  # other stumps as good as the chosen one, listed or not
    even_side: bool  # on one side of the chosen cut, two classes weigh the same


def contest(task: Task, step: Step, criterion: Criterion) -> Contest:
    """Rank the stumps on what the round was trained on."""
    chosen, classes, rows = cast(Stump, step.round.classifier), task.classes, step.sample.drawn
    if rows is None:
        rows = np.flatnonzero(task.shares > 0)
        w = step.sample.weights[rows]
    else:
        w = task.numbers.normalized(np.ones(len(rows)))
    w = w if is_exact(w[0]) else w.astype(float)
    X, y = task.X[rows], task.y[rows]
    if not np.ptp(y):
        return Contest([], 0, False)

    def sides(stump: Stump) -> Vector:
        """The weight of each class, left and right."""
        mass = np.full((2, len(classes)), task.numbers.number(0) if is_exact(w[0]) else 0.0)
        np.add.at(mass, (1 - stump.goes_left(X), y), w)
        return mass

    def cost(stump: Stump, rough: float) -> Number:
        """The search's cost again, as a fraction in an exact run."""
        if criterion == "entropy" or not is_exact(w[0]):
            return round(rough, 14)
        if criterion == "gini":
            return cast(Number, sum(s @ (s.sum() - s) / s.sum() for s in sides(stump)))
        left, right = sides(stump)
        return cast(Number, 1 - left[classes.index(stump.left)] - right[classes.index(stump.right)])

    costs, found = _search(X, y, task, w.astype(float), criterion)
    if criterion == "error":
        totals = np.bincount(y, w.astype(float))
        label = classes[int((totals >= totals.max() - TIE).argmax())]
        found[Stump(0, None, label, label)] = float(1 - totals.max())
        costs = np.append(costs, 1 - totals.max())
        if chosen.left == chosen.right:
            chosen = Stump(0, None, chosen.left, chosen.left)
    if not found:
        return Contest([], 0, False)
    least = float(costs.min())
    found.pop(chosen, None)
    ranked = [chosen, *sorted(found, key=lambda stump: round(found[stump], 12))]
    firsts = {stump.feature: stump for stump in reversed(ranked) if _is_cut(stump)}.values()
    listed = [stump for i, stump in enumerate(ranked) if i < BEST or stump in firsts][:MOST]
    rough = [found.get(stump, least) for stump in listed]
    heaviest = np.sort(sides(chosen).astype(float))[:, -2:]
    return Contest(
        [Rival(s, cost(s, c), c <= least + TIE) for s, c in zip(listed, rough, strict=True)],
        int((costs <= least + TIE).sum()) - 1,
        _is_cut(chosen) and bool((np.diff(heaviest) <= TIE).any()),
    )


def _is_cut(stump: Stump) -> bool:
    return stump.threshold is not None or stump.category is not None


def _search(
    X: Table, y: Indices, task: Task, w: Vector, criterion: Criterion
) -> tuple[Vector, dict[Stump, float]]:
    """Every cut's cost, and each column's best stumps. Only this knows how the search works."""
    costs, found = [np.empty(0)], {}
    for part in StumpSearch(X, y, task.classes, every_cut=True).candidates(w, criterion):
        costs.append(part.costs)
        columns = part.block.starts.searchsorted(part.first + np.arange(len(part.costs)), "right")
        for column in np.unique(columns):
            cuts = np.flatnonzero(columns == column)
            for i in cuts[costs[-1][cuts].round(12).argsort(kind="stable")[:BEST]]:
                stump = part.stump(i, task.classes)
                if criterion == "error" and stump.left == stump.right:  # its cost is for two labels
                    right = np.add.outer(*part.sides[:, :, i])
                    np.fill_diagonal(right, 0)
                    a, b = divmod(int(right.argmax()), len(right))
                    stump = replace(stump, left=task.classes[a], right=task.classes[b])
                found[stump] = float(costs[-1][i])
    return np.concatenate(costs), found
