"""The classifiers that a round chose among, each with its cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, SupportsFloat, TypeVar

import numpy as np

from .. import formulas, real, stumps
from ..algorithm import equal_weights
from ..arithmetic import FLOAT, TIE, Arithmetic, N, Real, Vector, floats
from ..fitting.classifiers import answers
from ..fitting.model import Model
from ..fitting.search import StumpSearch
from ..real import RealStump
from ..resampling import Step
from ..stumps import Cost, Cut, Split, Stump
from ..typedefs import Classifier, Floats, Indices, Label, Table
from ..variants import coded

BEST = 4  # so many of the best stumps are listed
MOST = 8  # and then other columns' best, until there are so many
LEAST_WEIGHT = 1e-300  # criteria divide by a side's weight, which may have underflowed to 0

M = TypeVar("M", bound=Real)  # the numbers that costs are shown in: the run's, or floats


@dataclass(frozen=True)
class Candidate:
    classifier: Classifier
    cost: SupportsFloat
    tied: bool  # it is as good as the chosen one


@dataclass(frozen=True)
class Ranking:
    candidates: list[Candidate]  # the chosen stump first; none if the rows allow no choice
    n_best: int = 1  # stumps as good as the chosen one, listed or not
    even_side: bool = False  # on one side of the chosen cut, two classes weigh the same


@dataclass(frozen=True)
class _Rows(Generic[M]):
    """The rows on which a round chose its classifier, with their weights."""

    X: Table
    y: Indices
    w: Vector[M]
    classes: list[Label]
    numbers: Arithmetic[M]

    def split(self, cut: Cut) -> Split[M]:
        k = len(self.classes)
        sides = np.asarray(self.numbers.vector(np.zeros((2, k))))
        np.add.at(sides.ravel(), cut.goes_left(self.X) * k + self.y, np.asarray(self.w))
        right, left = sides.tolist()
        return Split(cut, left, right)

    def error(self, classifier: Classifier) -> M:
        k, vector = len(self.classes), self.numbers.vector
        said = answers(classifier, self.X, self.classes)
        y, g = vector(coded(self.y, self.y, k)), vector(coded(said, self.y, k))
        return formulas.weighted_error(self.w, y, g, self.numbers)

    def two_labels(self, split: Split[M]) -> Stump:
        """The cut's best stump with two different labels, as the book's stumps have."""
        stump = stumps.labelled(split, self.classes, self.numbers)
        if stump.left != stump.right:
            return stump

        def without_it(side: Sequence[M]) -> list[M]:
            barred = -self.numbers.number(1)
            return [
                barred if c == stump.left else w for c, w in zip(self.classes, side, strict=True)
            ]

        cut, left, right = split
        splits = Split(cut, without_it(left), right), Split(cut, left, without_it(right))
        pair = [stumps.labelled(split, self.classes, self.numbers) for split in splits]
        return pair[stumps.cheapest([self.error(stump) for stump in pair], self.numbers)]


class Ranker(Generic[N]):
    def __init__(self, model: Model[N]):
        self.model = model
        self.classes: list[Label] = model.classes.tolist()
        settings, weights = model.settings, model.sample_weight
        self.present = np.arange(len(model.X)) if weights is None else np.flatnonzero(weights)
        self.exact = settings.arithmetic == "exact" and settings.criterion != "entropy"
        self.cost: Cost = stumps.CRITERIA[settings.criterion or "error"]
        if settings.rule.real_valued:
            self.cost = stumps.gini if settings.rule.variant == "gentle" else real.least_z

    def of_given(self, step: Step[N]) -> list[Candidate]:
        """Every classifier of the user's list, in its order."""
        rows = self._rows(step, self.model.numbers, step.sample.weights)
        with rows.numbers.context():
            errors = [rows.error(classifier) for classifier in self.model.given]
            best = stumps.leaders([-e for e in errors], rows.numbers)
        return [Candidate(c, errors[i], i in best) for i, c in enumerate(self.model.given)]

    def of_stumps(self, step: Step[N], chosen: Stump | RealStump) -> Ranking:
        """Costs are fractions if the run's are. Otherwise floats do for the four places shown."""
        drawn, weights = step.sample.drawn, step.sample.weights
        search = self._search_of_all if drawn is None else self._search(drawn)
        if self.exact:
            return self._rank(self._rows(step, self.model.numbers, weights), search, chosen)
        return self._rank(self._rows(step, FLOAT, FLOAT.vector(floats(weights))), search, chosen)

    @cached_property
    def _search_of_all(self) -> StumpSearch:
        return self._search(self.present)

    def _search(self, rows: Indices) -> StumpSearch:
        X, y = self.model.X[rows], self.model.y_indices[rows]
        return StumpSearch(X, y, self.classes, every_cut=True)

    def _rows(self, step: Step[N], numbers: Arithmetic[M], weights: Vector[M]) -> _Rows[M]:
        rows = step.sample.drawn
        if rows is None:
            rows, w = self.present, weights[self.present]
        else:
            with numbers.context():
                w = equal_weights(len(rows), numbers)
        return _Rows(self.model.X[rows], self.model.y_indices[rows], w, self.classes, numbers)

    def _rank(self, rows: _Rows[M], search: StumpSearch, chosen: Stump | RealStump) -> Ranking:
        if not np.ptp(rows.y) or not search.blocks:
            return Ranking([])
        by_error = self.cost is stumps.error
        cuts = _Cuts(search, floats(rows.w), self.cost)
        cut = Cut(chosen.feature, chosen.threshold, chosen.category)
        if by_error:  # a constant competes as one more stump
            cuts.add_constant(float(self._costed(rows, _NO_CUT)[1]))
            cut = _NO_CUT if chosen.left == chosen.right else cut

        listed = [self._costed(rows, other) for other in cuts.listed(cut)]
        least = listed[0][1]

        def ties(cost: M) -> bool:
            return not rows.numbers.exceeds(cost, least)

        best = cuts.best()
        if self.exact:
            best = best[[ties(self._costed(rows, cuts.cut(i))[1]) for i in best]]
        sides = rows.split(cut)[1:] if isinstance(chosen, Stump) and cut != _NO_CUT else ()
        even_side = any(len(stumps.leaders(side, rows.numbers)) > 1 for side in sides)
        return Ranking([Candidate(s, cost, ties(cost)) for s, cost in listed], len(best), even_side)

    def _costed(self, rows: _Rows[M], cut: Cut) -> tuple[Classifier, M]:
        split, numbers, rule = rows.split(cut), rows.numbers, self.model.settings.rule
        if self.cost is stumps.error:
            if cut == _NO_CUT:
                stump = stumps.constant(split.right, self.classes, numbers)
            else:
                stump = rows.two_labels(split)
            return stump, rows.error(stump)
        least = numbers.number(0 if self.exact else LEAST_WEIGHT)
        left, right = ([w + least for w in side] for side in (split.left, split.right))
        cost = self.cost(left, right, numbers)
        if not rule.real_valued:
            return stumps.labelled(split, self.classes, numbers), cost
        gentle = rule.variant == "gentle"
        leaves = Split(cut, [float(w) for w in split.left], [float(w) for w in split.right])
        if gentle:
            cost = cost + cost  # with labels of ±1, the squared error is twice the Gini impurity
        return real.real_stump(leaves, gentle), cost


_NO_CUT = Cut(0, None)


class _Cuts:
    """Every cut's column and cost, in the order that settles ties."""

    def __init__(self, search: StumpSearch, w: Floats, cost: Cost):
        scans = [(scan.features(), scan.costs) for scan in search.scan(w, cost)]
        self.features = np.concatenate([features for features, _ in scans])
        self.costs = np.concatenate([costs for _, costs in scans])
        self.blocks = search.blocks
        self.starts = np.cumsum([0, *(len(block.cuts) for block in search.blocks)])

    def add_constant(self, cost: float) -> None:
        self.costs = np.append(self.costs, cost)

    def cut(self, i: int) -> Cut:
        if i == len(self.features):
            return _NO_CUT
        block = int(self.starts.searchsorted(i, "right")) - 1
        return self.blocks[block].cuts[int(i - self.starts[block])]

    def best(self) -> Indices:
        return np.flatnonzero(self.costs <= self.costs.min() + TIE)

    def listed(self, chosen: Cut) -> list[Cut]:
        """The chosen cut, the next best few, and the best of each further column."""
        rounded = (self.costs / TIE).round()
        few = min(BEST, len(rounded))
        near = np.flatnonzero(rounded <= np.partition(rounded, few - 1)[few - 1])
        runners_up = [self.cut(i) for i in near[rounded[near].argsort(kind="stable")][:BEST]]
        listed = [chosen, *(cut for cut in runners_up if cut != chosen)][:BEST]

        starts = np.flatnonzero(np.diff(self.features, prepend=-1))
        columns = np.split(rounded[: len(self.features)], starts[1:])
        bests = starts + np.array([column.argmin() for column in columns], dtype=np.intp)
        seen = [cut.feature for cut in listed if cut != _NO_CUT]
        bests = bests[~np.isin(self.features[bests], seen)]
        further = bests[rounded[bests].argsort(kind="stable")][: MOST - len(listed)]
        return listed + [self.cut(i) for i in further]
