"""The table of cases."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

from ...typedefs import Label
from .case import Case, Needle, Rows, choice, make, shuffled, signs

LIHANG = signs("+++---+++-")
FLOOR_ROUNDS = 60  # enough for a poor learner to improve on its first classifier


def all_cases(seed: int = 0) -> list[Case]:
    """Only the groups "random", "classes" and "weights" depend on the seed."""
    published, others = _fixed()
    random, declared = _seeded(seed)
    return [*published, *random, *others, *declared]


@cache
def _fixed() -> tuple[list[Case], list[Case]]:
    return [*_published()], [*_boosting(), *_edges(), *_needles(), *_scale()]


@cache
def _seeded(seed: int) -> tuple[list[Case], list[Case]]:
    return [*_random(seed)], [*_classes(seed), *_weights(seed)]


def _line(id: str, catches: str, labels: str, n_rounds: int) -> Case:
    return make(id, catches, [range(len(labels))], signs(labels), n_rounds)


def _published() -> Iterator[Case]:
    yield make("published/lihang-8.1", "faults in alpha and the update", [range(10)], LIHANG, 3)
    yield make("published/lihang-8.1-on", "faults that three rounds hide", [range(10)], LIHANG, 9)
    columns = [map(int, digits) for digits in ("0011101110", "1321211132", "3123322111")]
    y = signs("------++--")
    yield make("published/lihang-exercise-8.1", "faults with several features", columns, y, 6)
    weight = [205, 180, 210, 167, 156, 125, 168, 172]
    heart = [[1, 0, 1, 1, 0, 0, 1, 1], [1, 1, 0, 1, 1, 1, 0, 1], weight]
    yield make("published/heart-disease", "mixed features", heart, signs("++++----"), 3, True)
    points = [[1, 2, 1.3, 1, 2], [2.1, 1.1, 1, 1, 1]]
    yield make("published/harrington", "uneven values", points, signs("++--+"), 3, True)


def _noisy(
    id: str,
    catches: str,
    seed: int,
    shape: tuple[int, int],
    n_levels: int,
    n_rounds: int,
    shares: Sequence[tuple[Label, int]] = ((-1, 1), (1, 1)),
) -> Case:
    """Labels that follow the features loosely, and a few rows repeated with another label."""
    rng, (n, d) = Random(f"{id}/{seed}"), shape
    columns = [shuffled(rng, (i % n_levels for i in range(n))) for _ in range(d)]
    effects = [[rng.random() for _ in range(n_levels)] for _ in range(d)]
    score = [
        math.fsum(effect[x[i]] for effect, x in zip(effects, columns, strict=True)) + rng.random()
        for i in range(n)
    ]
    ladder = [label for label, share in shares for _ in range(share)]
    ranked = sorted(score)
    y = [ladder[bisect_left(ranked, s) * len(ladder) // n] for s in score]
    for i in range(3):
        columns = [[*x, x[i]] for x in columns]
        y.append(choice(rng, [label for label, _ in shares if label != y[i]]))
    if n_levels <= 10:
        return make(id, catches, columns, y, n_rounds)
    values = sorted(round(8 * rng.random() - 4, 3) for _ in range(n_levels))
    return make(id, catches, [[values[k] for k in x] for x in columns], y, n_rounds, True)


def _random(seed: int) -> Iterator[Case]:
    catches = "faults in the weights and the vote, and stalls"
    for i in range(1, 13):
        yield _noisy(f"random/levels-{i}", catches, seed, (24 + i, 2 + i % 3), 4, 10)
    for i in range(1, 9):
        yield _noisy(f"random/one-feature-{i}", catches, seed, (20 + 3 * i, 1), 4 + i // 2, 12)
    for i, d in enumerate((4, 6, 1), 1):
        yield _noisy(f"random/long-{i}", "late faults, close votes", seed, (80, d), 5, 40 * i)
    for i, d in enumerate((1, 3, 5), 1):
        yield _noisy(f"random/continuous-{i}", "faults at thresholds", seed, (40, d), 40, 12)
    for name, shares in (("positive", [(-1, 7), (1, 1)]), ("negative", [(-1, 1), (1, 7)])):
        yield _noisy(
            f"random/rare-{name}", "faults with uneven classes", seed, (48, 2), 4, 12, shares
        )


def _boosting() -> Iterator[Case]:
    """Data without noise that any sensible learner can learn, but not in one round."""
    catches = "a loop that does not boost"
    for d in (5, 7, 12, 14):  # on the last two, even a deep tree makes errors
        yield _additive(f"boosting/{d}-switches", catches, d, 2)
    yield _additive("boosting/four-levels", catches, 3, 4)
    for name, labels, sizes in (
        # Even a linear model gains on the first. It is never perfect there, which is for `edges`.
        ("uneven-bands", "---+-+++++", (80, 20, 10, 20, 40, 20, 20, 80, 10, 20)),
        ("three-bands", "--+++++-", (50, 40, 25, 20, 20, 25, 30, 25)),
        ("four-bands", "-+-+", (60, 80, 70, 40)),  # for the coarsest grids
        ("five-bands", "++--++--+", (25, 30, 20, 25, 30, 20, 15, 25, 20)),
        ("ten-bands", "+-+-+-+-+-", (35, 15, 30, 20, 25, 25, 20, 30, 15, 35)),
    ):
        id = f"boosting/{name}"
        x = shuffled(Random(id), (level for level, n in enumerate(sizes) for _ in range(n)))
        yield make(id, catches, [x], signs("".join(labels[level] for level in x)), FLOOR_ROUNDS)


def _additive(id: str, catches: str, d: int, n_levels: int) -> Case:
    """A row is positive if the effects of its levels sum to more than the median row's."""
    rng, n = Random(id), 400
    columns, effects = [], []
    for _ in range(d):
        ladder = [level for level in range(n_levels) for _ in range(choice(rng, range(3, 8)))]
        columns.append([choice(rng, ladder) for _ in range(n)])
        step = choice(rng, (-1, 1)) * (1 + rng.random())
        effects.append([step * (level + rng.random() / 4) for level in range(n_levels)])
    scores = [
        math.fsum(effect[x[i]] for effect, x in zip(effects, columns, strict=True))
        for i in range(n)
    ]
    median = sorted(scores)[n // 2]
    return make(id, catches, columns, [1 if s > median else -1 for s in scores], FLOOR_ROUNDS)


def _weights(seed: int) -> Iterator[Case]:
    for name, catches, values in (
        ("counts", "first weights that are ignored", (1, 2, 3, 5)),
        ("fractions", "first weights that are truncated or not normalised", (0.03, 0.2, 0.45)),
        ("zeros", "rows of weight 0 that count", (0, 1, 2)),
        ("uneven", "first weights that are clipped", (1e-3, 1, 30, 1e3)),
    ):
        for d in (1, 3):
            case = _noisy(f"weights/{name}-by-{d}", catches, seed, (48, d), 5, 10)
            rng = Random(f"{case.id}/{seed}/weights")
            weights = shuffled(rng, (float(values[i % len(values)]) for i in range(len(case.y))))
            yield replace(case, sample_weight=weights)
    case = _line("weights/perfect-but-for-zeros", "e = 0 on the rows that count", "--+-++-+", 4)
    yield replace(case, sample_weight=[1.0, 2.0, 0.0, 1.0, 3.0, 1.0, 0.0, 1.0])
    case = make(
        "weights/all-equal", "first weights that are not normalised", [range(10)], LIHANG, 4
    )
    yield replace(case, sample_weight=[7.0] * 10)


def _classes(seed: int) -> Iterator[Case]:
    catches = "faults in alpha, chance and the vote with many classes"
    yield make("classes/three-steps", catches, [range(6)], [0, 0, 1, 1, 2, 2], 6)
    yield make("classes/one-each", catches, [range(4)], [2, 0, 3, 1], 6)
    for k, d in product((3, 4, 6), (1, 3)):
        shares = [(label, 4 if label in (0, k - 1) else 1) for label in range(k)]
        yield _noisy(f"classes/{k}-by-{d}", catches, seed, (60, d), 5, 10, shares)
    even = [(label, 1) for label in range(5)]
    yield _noisy("classes/even", "a stop at e = ½ under SAMME", seed, (60, 3), 5, 10, even)


def _edges() -> Iterator[Case]:
    perfect, chance = "a crash or NaN at e = 0", "a crash or an endless loop at e = ½"
    yield _line("edges/two-rows-down", perfect, "+-", 3)
    yield _line("edges/two-rows-up", perfect, "-+", 3)
    yield _line("edges/separable-down", perfect, "+++---", 5)
    yield _line("edges/separable-up", perfect, "---+++", 5)
    columns = [[0, 1] * 12, [0] * 12 + [1] * 12]
    yield make("edges/separable-second", perfect, columns, signs("-" * 12 + "+" * 12), 60)
    yield _line("edges/late-perfect", "an outvoted perfect tree", "+---+-", 10)
    yield make("edges/xor", chance, [[0, 0, 1, 1], [0, 1, 0, 1]], signs("-++-"), 5)
    yield make("edges/all-conflicting", chance, [[0, 0, 1, 1]], signs("+-+-"), 5)
    yield make("edges/chance-in-round-2", chance, [[0] * 4 + [1] * 4], signs("+++-+---"), 5)
    constant = "a crash on a constant feature"
    yield make("edges/constant-first", constant, [[1] * 10, range(10)], LIHANG, 4)
    yield make("edges/constant-last", constant, [range(10), [0] * 10], LIHANG, 4)
    yield make("edges/constant-only", constant, [[1] * 4], signs("++-+"), 3)
    yield make("edges/twin-columns", "faults at tied features", [range(10)] * 2, LIHANG, 4)
    wide = [[(i * j + j // 3) % 3 for i in range(3)] for j in range(1, 9)]
    yield make("edges/wide", "rows and columns mixed up", wide, signs("+-+"), 3)
    x = [0, 0, 1, 1, 2, 2, 3, 3]
    yield make("edges/conflicting-twins", "cuts between equal values", [x], signs("++---++-"), 8)
    yield _line("edges/one-round", "a loop that is off by one", "++-+", 1)
    yield _line("edges/odd-one-inside", "faults in the update", "+-+", 8)
    yield _line("edges/odd-one-third", "faults in alpha", "++-+", 8)
    yield _line("edges/odd-one-first", "a learner that skips the first cut", "+-----", 4)
    yield _line("edges/odd-one-last", "a learner that skips the last cut", "+++++-", 4)
    equal = "a stop at two equal errors"
    x, y = [0, 0, 0, 1, 1, 2, 2, 2] * 12, signs("+++--+++" * 12)
    yield make("edges/equal-errors", equal, [x], y, 10)
    yield _line("edges/equal-errors-no-constant", equal, "++++-+++", 10)
    # Here e₁ = e₂ = ¼ by any criterion, with constants or without, however ties are broken.
    yield make(
        "edges/equal-errors-always", equal, [[0, 0, 0, 1, 1, 1, 2, 2]], signs("+++---++"), 10
    )
    yield _line("edges/cut-off-by-one", "a cut that is one row off", "-" * 11 + "+" * 10, 10)
    columns = [[1, 3, 2, 4, 0], [4, 1, 0, 3, 2]]
    yield make("edges/late-stall", "a stall once weights get tiny", columns, signs("--+-+"), 100)
    for name, values in {
        "neighbours": [1 + 2**-52, 1 + 2**-51],
        "float32": [2.0**24, 2.0**24 + 1],
        "tiny": [1e-12, 2e-12],
        "huge": [1.6e308, 1.7e308],
    }.items():
        catches = "values that are merged, or a midpoint that does not part them"
        yield make(f"edges/precision-{name}", catches, [values * 12], signs("-+" * 12), 4)


def _needle(
    name: str, catches: str, values: Sequence[float], cut: int, up: bool, place: int = 0, d: int = 1
) -> Case:
    """Data on which one stump alone beats chance, so a learner that misses it stalls at once.

    Each level has 12 rows, half of either class, but for the two levels next to the cut.
    Every other column halves each class on each level.
    """
    id = f"learner/{name}-{'up' if up else 'down'}"
    rng, rows = Random(id), []
    for (k, value), label in product(enumerate(values), (-1, 1)):
        lean = {cut - 1: -4, cut: 4}.get(k, 0) * (1 if up else -1)
        size = 6 + label * lean
        columns: list[list[float]] = [shuffled(rng, [0.0, 1.0] * (size // 2)) for _ in range(d)]
        columns[place] = [value] * size
        rows += [(*row, label) for row in zip(*columns, strict=True)]
    *columns, y = map(list, zip(*shuffled(rng, rows), strict=True))
    case = make(id, catches, columns, [int(label) for label in y], 4)
    return replace(case, needle=Needle(place, cut, up))


def _needles() -> Iterator[Case]:
    for n, up in product((2, 3, 4, 5, 8), (True, False)):
        for cut in range(1, n):
            catches = "a learner blind to one cut or direction"
            yield _needle(f"cut-{cut}-of-{n}", catches, range(n), cut, up)
    for d, places in {
        2: range(2),
        3: range(3),
        6: range(6),
        12: range(6, 12),
        40: (20, 39),
        300: (150, 299),
    }.items():
        for j, up in product(places, (True, False) if d < 6 else (d == 12,)):
            catches = "a learner blind to one feature"
            yield _needle(f"feature-{j}-of-{d}", catches, range(3), 1 + j % 2, up, j, d)
    for name, (first, step) in {
        "negative": (-9, 2),
        "around-zero": (-3, 2),
        "up-to-zero": (-3, 1),
        "fractional": (0.125, 0.0625),
        "negative-fractional": (-0.875, 0.125),
        "small": (2**-16, 2**-16),
        "years": (2001, 1),
        "thousands": (70_000, 1_000),
        "large": (2**40, 2**38),
        "large-negative": (-(2**41), 2**38),
    }.items():
        for cut in (1, 2, 3):
            values = [first + k * step for k in range(4)]
            yield _needle(f"{name}-{cut}", "a learner blind to a range", values, cut, cut != 2)
    for name, first in (("positive", 1), ("negative", -4)):
        case = _needle(f"integers-{name}", "truncated thresholds", range(first, first + 4), 2, True)
        yield replace(case, X=_integers(case.X), new_rows=[[first - 1], [first + 4]])
    for j in range(3):
        catches = "a learner blind to one column of integers"
        case = _needle(f"integers-{j}-of-3", catches, range(3), 1 + j % 2, j != 1, j, 3)
        X, new_rows = _integers(case.X), _integers(case.new_rows)
        yield replace(case, X=X, new_rows=new_rows)


def _integers(rows: Rows) -> Rows:
    return [[math.floor(x) for x in row] for row in rows]


def _scale() -> Iterator[Case]:
    x = [*range(10)] * 300
    yield make("scale/3000-rows", "rounded or floored weights", [x], LIHANG * 300, 4)
    yield _noisy("scale/1500-rows", "subsampling, and batches", 0, (1500, 3), 6, 6)
    yield make("scale/2000-rounds", "weights that overflow", [range(10)], LIHANG, 2000)
    x, y = [0] * 600 + [1] * 601, signs("-" * 600 + "+" * 600 + "-")
    yield make("scale/small-error", "a guard for e = 0 that is too wide", [x], y, 3)
    # The three stumps that each miss one row take turns, and all are right on the other rows.
    columns = [[int(i % 3 != j) for i in range(30)] + [1, 0] * 100 for j in range(3)]
    y = signs("+" * 30 + "+-" * 100)
    yield make("scale/light-rows", "a floor under the weights", columns, y, 40)
    # In one half of the range every cut is at chance.
    y = signs("+-" * 300 + "++" * 150 + "--" * 150)
    for end, sign in (("high", 1), ("low", -1)):
        x = [sign * (i // 2) for i in range(1200)]
        yield make(f"scale/{end}-end", "a learner that tries only some cuts", [x], y, 3)
    # Six stumps that each miss one row take turns: every margin grows by about 1.4 a round.
    columns = [[int(i != j) for i in range(6)] + [0] * 2 for j in range(6)]
    catches = "exp(-y f) that underflows, and a clipped e"
    yield make("scale/precision-margins", catches, columns, signs("++++++--"), 600)
