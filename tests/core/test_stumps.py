"""The stump search against a brute force that tries every stump in fractions."""

from collections import Counter
from contextlib import ExitStack
from fractions import Fraction
from itertools import pairwise, product
from math import log2, prod
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adaboost_reference import Stump, boost, stumps
from adaboost_reference.arithmetic import FLOAT
from adaboost_reference.data import read_table
from adaboost_reference.fitting import blocks, columns, costing
from adaboost_reference.fitting import search as tuned
from adaboost_reference.fitting.search import StumpSearch
from adaboost_reference.precise import certified, exact
from adaboost_reference.real import least_z

CRITERIA = ["error", "gini", "entropy"]


@st.composite
def problems(draw, least_weight):
    """Few distinct values and small whole weights, so that ties abound."""
    n, k = draw(st.integers(2, 12)), draw(st.integers(2, 4))

    def column(cells):
        return st.lists(cells, min_size=n, max_size=n)

    kinds = [st.integers(0, 2), st.integers(-9, 9), st.sampled_from("ab"), st.sampled_from("abcd")]
    columns = draw(st.lists(st.one_of(*map(column, kinds)), min_size=1, max_size=4))
    y = draw(column(st.integers(0, k - 1)))
    w = draw(column(st.integers(least_weight, 3)).filter(any))
    return [list(row) for row in zip(*columns, strict=True)], y, w, k


def cuts(X):
    """Each (feature, threshold, category), in the order that breaks ties."""
    for j, x in enumerate(zip(*X, strict=True)):
        values = sorted(set(x))
        if not isinstance(x[0], str):
            yield from ((j, (a + b) / 2, None) for a, b in pairwise(values))
        elif len(values) > 1:
            yield from ((j, None, value) for value in values)


def split(X, y, w, cut):
    """The weight of each class on the left and on the right."""
    j, threshold, category = cut
    left, right = Counter(), Counter()
    for row, label, weight in zip(X, y, w, strict=True):
        goes_left = row[j] == category if threshold is None else row[j] <= threshold
        (left if goes_left else right)[label] += weight
    return +left, +right


def wrong(sides, a, b):
    return sides[0].total() - sides[0][a] + sides[1].total() - sides[1][b]


def impurity(sides, criterion):
    masses = [(mass, side.total()) for side in sides for mass in side.values()]
    if criterion == "gini":
        return sum(mass * (1 - Fraction(mass, total)) for mass, total in masses)
    return prod(Fraction(total, mass) ** mass for mass, total in masses)  # 2 ** entropy


def brute_force(X, y, w, k, criterion):
    """The best stump, or None if no column can be cut."""
    ranked = []
    for place, cut in enumerate(cuts(X)):
        sides = split(X, y, w, cut)
        purity = 0 if criterion == "error" else impurity(sides, criterion)
        for a, b in product(range(k), repeat=2):
            e = wrong(sides, a, b)
            rank = (e, a == b, place) if criterion == "error" else (purity, place, e, a == b)
            ranked.append(((*rank, a, b), Stump(cut[0], cut[1], a, b, cut[2])))
    return min(ranked, default=(None, None))[1]


def search(X, y, w, k, criterion, every_cut, tuning):
    with ExitStack() as patches:
        for module, constants in zip((blocks, costing, columns, tuned), tuning, strict=True):
            patches.enter_context(patch.multiple(module, **constants))
        found = StumpSearch(read_table(X), np.array(y), list(range(k)), every_cut)
        return found.best(np.array(w) / sum(w), stumps.CRITERIA[criterion], FLOAT)


def sides_of(stump, X, y, w):
    return split(X, y, w, (stump.feature, stump.threshold, stump.category))


def assert_same(found, expected, X, y, w):
    if expected is None or expected.left == expected.right:  # a constant may sit on any cut
        totals = sum(sides_of(found, X, y, w), Counter())
        assert found.left == found.right
        assert totals[found.left] == max(totals.values())
    else:
        assert found == expected


def either(module, **small):
    """Each tuning constant as it is, or so small that these tables lie on its other side."""
    choices = {k: st.sampled_from([getattr(module, k), *values]) for k, values in small.items()}
    return st.fixed_dictionaries(choices)


options = {
    "every_cut": st.booleans(),
    "tuning": st.tuples(
        either(blocks, CELLS=[1, 20], SHORT=[0], ROWS_TO_A_BIN=[0, 0], MANY_CUTS=[0, 0], LARGE=[0]),
        either(costing, AT_ONCE=[1, 5], MIN_AT_ONCE=[1], STRETCH=[1, 2, 3]),
        either(columns, ROWS_TO_A_VALUE=[0]),
        either(tuned, ONE_THREAD=[0]),
    ),
}


@pytest.mark.parametrize("criterion", CRITERIA)
@settings(derandomize=True, deadline=None, max_examples=150)
@given(problem=problems(least_weight=1), **options)
def test_the_search_finds_the_very_stump_of_brute_force(criterion, problem, every_cut, tuning):
    found = search(*problem, criterion, every_cut, tuning)
    assert_same(found, brute_force(*problem, criterion), *problem[:3])


@pytest.mark.parametrize("criterion", CRITERIA)
@settings(derandomize=True, deadline=None, max_examples=100)
@given(problem=problems(least_weight=0), **options)
def test_with_zero_weights_it_finds_one_as_good(criterion, problem, every_cut, tuning):
    def cost(stump):
        sides = sides_of(stump, *problem[:3])
        if criterion == "error":
            return wrong(sides, stump.left, stump.right)
        return impurity(sides, criterion)

    found = search(*problem, criterion, every_cut, tuning)
    if (expected := brute_force(*problem, criterion)) is None:
        assert_same(found, None, *problem[:3])
    else:
        assert cost(found) == cost(expected)


@pytest.mark.parametrize("criterion", ["error", "gini"])
@pytest.mark.parametrize("seed", range(8))
def test_each_round_picks_the_best_stump_under_its_exact_weights(criterion, seed):
    rng, k = np.random.default_rng(seed), 2 + seed % 2
    X, y = rng.integers(0, 4, (12, 3)).tolist(), rng.permutation(np.arange(12) % k).tolist()
    steps = list(boost(X, y, 5, criterion=criterion, arithmetic="exact").steps())
    assert len(steps) == 5
    for step in steps:
        w = [Fraction(int(weight.p), int(weight.q)) for weight in step.sample.weights]
        assert_same(step.round.classifier, brute_force(X, y, w, k, criterion), X, y, w)


@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_tie_up_to_rounding_goes_to_the_first_feature(criterion):
    X = [[1, 0], [1, 0], [0, 1], [0, 0], [1, 1]]
    w = [0.1, 0.2, 0.3, 1, 1]  # feature 0 misses 0.1 + 0.2, and feature 1 misses 0.3
    for rows in (X, [row[::-1] for row in X]):
        model = boost(rows, [0, 0, 0, 0, 1], 1, sample_weight=w, criterion=criterion)
        assert model.rounds[0].classifier == Stump(0, 0.5, 0, 1)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("numbers", [FLOAT, exact(), certified(99)], ids=["float", "exact", "ball"])
@settings(derandomize=True, deadline=None, max_examples=25)
@given(problem=problems(least_weight=1))
def test_the_definition_and_the_search_agree_in_any_arithmetic(criterion, numbers, problem):
    X, y, w, _ = problem
    y, cost = np.unique(y, return_inverse=True)[1].tolist(), stumps.CRITERIA[criterion]
    if (k := max(y) + 1) == 1:
        return
    with numbers.context():
        weights = numbers.vector(w) / numbers.number(sum(w))
        plain = stumps.best_stump(read_table(X), y, weights, numbers, cost)
        found = StumpSearch(read_table(X), np.array(y), range(k)).best(weights, cost, numbers)
    assert_same(plain, brute_force(X, y, w, k, criterion), X, y, w)
    assert_same(found, plain, X, y, w)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("arithmetic", ["exact", "certified"])
@pytest.mark.parametrize("light", [1e-13, 1e-30])
def test_a_light_row_does_not_hide_a_perfect_stump(criterion, arithmetic, light):
    X, y = [[0, 0], [0, 1], [1, 1]], [0, 1, 1]  # column 0 misses the light row
    options = {"criterion": criterion, "arithmetic": arithmetic, "sample_weight": [1, light, 1]}
    assert [r.classifier for r in boost(X, y, **options).rounds] == [Stump(1, 0.5, 0, 1)]


@pytest.mark.parametrize(("light", "feature"), [(0.9e-12, 0), (1.1e-12, 1)])
def test_float_costs_tie_within_1e_12(light, feature):
    model = boost([[0, 0], [0, 1], [1, 1]], [0, 1, 1], 1, sample_weight=[0.5, light, 0.5])
    assert model.rounds[0].classifier.feature == feature


def test_the_constant_wins_only_when_strictly_better():
    assert boost([0, 1, 2], [1, 0, 1], 1).rounds[0].classifier == Stump(0, 0.5, 1, 0)
    stump = boost(range(5), [1, 1, 0, 1, 1], 1).rounds[0].classifier
    assert stump.predict([-9, 2, 9]).tolist() == [1, 1, 1]


@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_planted_cut_is_found_in_a_table_of_many_blocks(criterion):
    X = np.random.default_rng(0).integers(0, 10**6, (70_000, 3))
    y = X[:, 2] > 700_000
    middle = (X[~y, 2].max() + X[y, 2].min()) / 2
    assert boost(X, y, criterion=criterion).rounds[0].classifier == Stump(2, middle, False, True)


@pytest.mark.parametrize("cost", [*stumps.CRITERIA.values(), least_z])
@pytest.mark.parametrize("stretch", [2, 7, 32])
def test_ruling_out_stretches_loses_no_cut_that_is_nearly_the_best(cost, stretch):
    rng = np.random.default_rng(stretch)
    X = np.column_stack([rng.normal(size=(400, 3)), rng.integers(0, 3, 400), np.ones(400)])
    y = ((X[:, :3] ** 2).sum(axis=1) + rng.normal(size=400) > 2.5) * 1
    with patch.object(blocks, "MANY_CUTS", 0), patch.object(costing, "STRETCH", stretch):
        found = StumpSearch(X, y, [0, 1])
        for step in boost(X, y, 30).steps():
            [every] = found.scan(step.weights, cost)
            expected = np.flatnonzero(every.costs <= every.costs.min() + 1e-3)
            near = [split for split, _ in found.near_best(step.weights, cost, 1e-3)]
            assert near == [every.split(i) for i in expected]


def test_a_scan_gives_each_cuts_column_and_both_sides():
    found = StumpSearch(read_table([[0, 5, 0], [1, 5, 0], [2, 5, 1]]), np.array([0, 1, 0]), "ab")
    [scan] = found.scan(np.array([0.5, 0.3, 0.2]), stumps.error)
    assert scan.features().tolist() == [0, 0, 2]
    assert scan.right == pytest.approx(np.array([[0.2, 0.2, 0.2], [0.3, 0, 0]]))


def test_a_category_goes_left_and_any_other_right():
    stump = Stump(0, None, "yes", "no", "b")
    assert stump.predict(["a", "b", "unseen"]).tolist() == ["no", "yes", "no"]


@pytest.mark.parametrize(
    ("criterion", "cost"), [("error", 1 / 8), ("gini", 3 / 16), ("entropy", 1 - 3 / 8 * log2(3))]
)
@pytest.mark.parametrize("classes", [[0, 1], [0, 1, "absent"]])
def test_a_cuts_cost_is_the_criterions_own_value(criterion, cost, classes):
    """By hand: the left half is pure, and the right half holds its classes 1 to 3."""
    found = StumpSearch(read_table([0, 1, 1]), np.array([0, 0, 1]), classes)
    [scan] = found.scan(np.array([4, 1, 3]) / 8, stumps.CRITERIA[criterion])
    assert scan.costs == pytest.approx([cost], rel=1e-12)


@pytest.mark.parametrize(
    ("settings", "cuts"), [({}, [1.5]), ({"every_cut": True}, [0.5, 1.5, 2.5])]
)
def test_cuts_inside_a_run_of_one_class_are_skipped_unless_asked_for(settings, cuts):
    [block] = StumpSearch(read_table(range(4)), np.array([0, 0, 1, 1]), [0, 1], **settings).blocks
    assert block.cuts.values.tolist() == cuts


def test_two_categories_make_one_cut():
    [block] = StumpSearch(read_table(["a", "b"]), np.array([0, 1]), [0, 1]).blocks
    assert block.cuts.values.tolist() == ["a"]


def test_the_last_of_many_columns_is_searched():
    assert boost([[0] * 299 + [x] for x in (0, 1)], [1, -1]).predict([[0] * 299 + [1]]) == [-1]
