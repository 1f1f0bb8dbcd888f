"""Step (a) of algorithm 8.1: what the best decision stump is, found by trying them all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import permutations, product
from typing import Generic, Literal, NamedTuple, Protocol

import numpy as np

from .arithmetic import Arithmetic, N, Vector, total
from .data import Rows, label_array, read_table
from .typedefs import Floats, Label, Labels, Mask, Table


class Cut(NamedTuple):
    """Rows with `x <= threshold` go left or, in a column of words, those with `x == category`."""

    feature: int
    threshold: float | None
    category: str | None = None

    def goes_left(self, X: Table) -> Mask:
        x = X[:, self.feature]
        return np.asarray(x == self.category if self.threshold is None else x <= self.threshold)


@dataclass(frozen=True)
class Stump:
    """A cut, with a label for each side."""

    feature: int
    threshold: float | None
    left: Label
    right: Label
    category: str | None = None

    def goes_left(self, X: Table) -> Mask:
        return Cut(self.feature, self.threshold, self.category).goes_left(X)

    def predict(self, X: Rows) -> Labels:
        labels = label_array([self.right, self.left])
        return np.asarray(labels.take(self.goes_left(read_table(X))))


class Split(NamedTuple, Generic[N]):
    """A cut, with the weight of each class on either side."""

    cut: Cut
    left: Sequence[N]
    right: Sequence[N]


class Cost(Protocol):
    def __call__(self, left: Sequence[N], right: Sequence[N], numbers: Arithmetic[N]) -> N: ...


def error(left: Sequence[N], right: Sequence[N], numbers: Arithmetic[N]) -> N:
    """The book's criterion: the least weighted error when the sides name different classes."""
    correct = (left[a] + right[b] for a, b in permutations(range(len(left)), 2))
    return 1 - reduce(numbers.larger, correct)


def best_stump(
    X: Table, y: Sequence[Label], w: Vector[N], numbers: Arithmetic[N], cost: Cost = error
) -> Stump:
    """The stump of least cost under the weights w, which are positive and total 1."""
    classes = sorted(set(y))
    members = [np.array([label == name for label in y]) for name in classes]

    def class_weights(side: Mask) -> list[N]:
        return [(w * numbers.vector(side & rows)).sum() for rows in members]

    splits = [
        Split(cut, class_weights(cut.goes_left(X)), class_weights(~cut.goes_left(X)))
        for cut in all_cuts(X)
    ]
    if not splits:
        return constant(class_weights(np.full(len(y), True)), classes, numbers)
    costs = [cost(split.left, split.right, numbers) for split in splits]
    return labelled(splits[cheapest(costs, numbers)], classes, numbers)


def all_cuts(X: Table) -> Iterator[Cut]:
    """In the order that settles ties: by column, then by threshold or category."""
    for feature, x in enumerate(X.T):
        values = np.unique(x)
        if not isinstance(values[0], str):
            yield from (Cut(feature, t) for t in midpoints(values[:-1], values[1:]).tolist())
        elif len(values) > 1:
            yield from (Cut(feature, None, category) for category in values)


def midpoints(low: Floats, high: Floats) -> Floats:
    """Thresholds between values. Neighbouring floats have no middle, so the lower one serves."""
    middle = low / 2 + high / 2
    return np.where(middle < high, middle, low)


def leaders(values: Sequence[N], numbers: Arithmetic[N]) -> list[int]:
    """The tie rule: the places of the largest value, and of all that it does not surely exceed."""
    largest = reduce(numbers.larger, values)
    return [i for i, value in enumerate(values) if not numbers.exceeds(largest, value)]


def cheapest(costs: Sequence[N], numbers: Arithmetic[N]) -> int:
    """Of equally cheap cuts, the first wins."""
    return leaders([-cost for cost in costs], numbers)[0]


def labelled(split: Split[N], classes: Sequence[Label], numbers: Arithmetic[N]) -> Stump:
    """Each side names its heaviest class. Both name the same one only if that is better."""
    lefts, rights = leaders(split.left, numbers), leaders(split.right, numbers)
    different = ((a, b) for a, b in product(lefts, rights) if a != b)
    a, b = next(different, (lefts[0], rights[0]))
    feature, threshold, category = split.cut
    return Stump(feature, threshold, classes[a], classes[b], category)


def constant(weights: Sequence[N], classes: Sequence[Label], numbers: Arithmetic[N]) -> Stump:
    """Where no column can be cut, every row gets the heaviest class."""
    label = classes[leaders(weights, numbers)[0]]
    return Stump(0, None, label, label)


# Many libraries choose the cut by one of these two, in place of the error.


def gini(left: Sequence[N], right: Sequence[N], numbers: Arithmetic[N]) -> N:
    """Over both sides, weight × (1 − Σ p²), where p is a class's share of the side."""

    def impurity(side: Sequence[N]) -> N:  # 1 − Σ p² is 2 Σ p_j p_k, over all pairs of classes
        pairs, weight = side[0] * side[1], side[0] + side[1]
        for w in side[2:]:
            pairs = pairs + weight * w
            weight = weight + w
        return pairs / weight

    return numbers.number(2) * (impurity(left) + impurity(right))


def entropy(left: Sequence[N], right: Sequence[N], numbers: Arithmetic[N]) -> N:
    """Over both sides, weight × −Σ p log₂ p."""

    def nats(side: Sequence[N]) -> N:
        return numbers.x_log_x(total(side)) - total(map(numbers.x_log_x, side))

    return (nats(left) + nats(right)) / numbers.log(numbers.number(2))


Criterion = Literal["error", "gini", "entropy"]
CRITERIA: dict[Criterion, Cost] = {"error": error, "gini": gini, "entropy": entropy}
