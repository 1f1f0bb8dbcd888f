"""The numbers on the page, against brute force in fractions that shares no code with the package.

Only the chosen stump is taken from the page, and it must be one of the best.
"""

import math
import random
import re
from fractions import Fraction
from itertools import pairwise, permutations

import pytest

from adaboost_reference import boost
from adaboost_reference.page.blocks import Formula, Grid, Heading, Text
from adaboost_reference.worked.solution import worked
from adaboost_reference.worked.words import Words

STUMP = re.compile(r"(?:([uvc]) ([≤>=]) (\S+) (?:or not )?→ |always )(\w)(?:, else (\w))?")


def random_table(seed, classes):
    rng = random.Random(seed)
    X = [[rng.randrange(9), rng.randrange(4), rng.choice("pqr")] for _ in range(11)]
    return X, [*classes, *rng.choices(classes, k=11 - len(classes))]


def parse(text, X):
    """Which rows meet the stump's condition, and what it says of each."""
    name, sign, value, then, otherwise = STUMP.match(text).groups()
    x = [row["uvc".index(name or "u")] for row in X]
    meets = [
        not name or (v == value if sign == "=" else (v > float(value)) == (sign == ">")) for v in x
    ]
    return meets, [then if m else otherwise or then for m in meets]


def cuts(X):
    for j in (0, 1):
        for low, _ in pairwise(sorted({row[j] for row in X})):
            yield [row[j] <= low for row in X]
    kinds = sorted({row[2] for row in X})
    for kind in kinds if len(kinds) > 2 else kinds[:-1]:
        yield [row[2] == kind for row in X]


def error(said, y, w):
    return sum(weight for a, b, weight in zip(said, y, w, strict=True) if a != b)


def impurity(criterion, meets, y, w):
    total = 0
    for side in (True, False):
        mass = [sum(w[i] for i, m in enumerate(meets) if (m, y[i]) == (side, c)) for c in set(y)]
        for m in filter(None, mass):
            total += m * (1 - m / sum(mass) if criterion == "gini" else math.log2(sum(mass) / m))
    return total


def all_costs(criterion, X, y, w):
    if criterion != "error":
        return [impurity(criterion, meets, y, w) for meets in cuts(X)]
    pairs = list(permutations(set(y), 2))
    best = [min(error([pair[m] for m in meets], y, w) for pair in pairs) for meets in cuts(X)]
    return [*best, min(error([c] * len(y), y, w) for c in set(y))]


def shows(text, value):
    """Whether the text ends in the value, rounded, and any fraction before that is the value."""
    if fraction := re.search(r"(?:^|= )(\d+/\d+) [=≈] \S+$", text):
        assert Fraction(fraction[1]) == pytest.approx(value, rel=1e-14)
    digits = text.split()[-1].replace("−", "-")
    return abs(float(digits) - value) <= 0.501 * 10 ** -max(4, len(digits.partition(".")[2]))


def listed(rows):
    spans = [[*map(int, span.split("–"))] for span in re.findall(r"[\d–]+", rows)]
    return [i - 1 for span in spans for i in range(span[0], span[-1] + 1)]


def sections(blocks):
    starts = [i for i, block in enumerate(blocks) if isinstance(block, Heading)]
    return [blocks[a:b] for a, b in pairwise([*starts, None])]


def leader(votes):
    return max(c for c in votes if votes[c] > max(votes.values()) - 1e-9)


@pytest.mark.parametrize("criterion", ["error", "gini", "entropy"])
@pytest.mark.parametrize("classes", ["ab", "abc"])
@pytest.mark.parametrize(("arithmetic", "rate"), [("exact", 1), ("float", 0.5), ("certified", 1)])
@pytest.mark.parametrize("seed", range(3))
def test_every_number_on_the_page(criterion, classes, arithmetic, rate, seed):
    X, y = random_table(seed, classes)
    model = boost(X, y, 4, criterion=criterion, arithmetic=arithmetic, learning_rate=rate)
    *rounds, final = sections(list(worked(Words(model, "uvc"))))
    n, bound = len(y), 1
    w, votes = [Fraction(1, n)] * n, [dict.fromkeys(classes, 0) for _ in y]
    assert len(rounds) == 4
    for section in rounds:
        rivals, weights = (b.rows for b in section if isinstance(b, Grid))
        text = " ".join(b.text for b in section if isinstance(b, Text))
        formulas = [b.text for b in section if isinstance(b, Formula)]

        costs = sorted(all_costs(criterion, X, y, w))
        for place, (stump, printed, _) in enumerate(rivals):
            meets, said = parse(stump, X)
            cost = error(said, y, w) if criterion == "error" else impurity(criterion, meets, y, w)
            assert shows(printed, cost)
            assert place >= 4 or cost == pytest.approx(costs[place])
        n_best = sum(cost < costs[0] + 1e-12 for cost in costs)
        assert re.findall(r"(\d+) stumps tie", text) == [str(n_best)] * (n_best > 1)

        _, said = parse(rivals[0][0], X)
        wrong = [i for i in range(n) if said[i] != y[i]]
        assert listed(re.search("It gets (.*?) wrong", text)[1]) == wrong
        e = error(said, y, w)
        growth = ((1 - e) / e * (len(classes) - 1)) ** rate
        alpha = math.log(growth) / 2
        z = (1 - e) * math.exp(-alpha) + e * math.exp(alpha)
        assert [*map(shows, formulas, (e, alpha, z))] == [True] * 3

        w = [w[i] * (growth if i in wrong else 1) / (1 - e + e * growth) for i in range(n)]
        assert sorted(i for rows, *_ in weights for i in listed(rows)) == [*range(n)]
        assert all(shows(line[-1], w[i]) for line in weights for i in listed(line[0]))

        for i in range(n):
            votes[i][said[i]] += alpha
        share, bound = sum(leader(votes[i]) != y[i] for i in range(n)) / n, bound * z
        assert [*map(shows, formulas[3].split(" ≤ "), (share, bound))] == [True] * 2

    for rows, score, said, truth, _ in final[-1].rows:
        for i in listed(rows):
            v = votes[i]
            assert shows(score, v["b"] - v["a"] if classes == "ab" else max(v.values()))
            assert (said, truth) == (leader(v), y[i])


def leaf_outputs(variant, mass):
    """Friedman, Hastie and Tibshirani's h; with three classes, SAMME.R's. One for each class."""
    shares = {c: m / sum(mass.values()) for c, m in mass.items()}
    if variant == "gentle":
        return {"a": shares["a"] - shares["b"], "b": shares["b"] - shares["a"]}
    logs = {c: math.log(max(p, 1e-10)) for c, p in shares.items()}
    return {c: (len(logs) - 1) * (logs[c] - sum(logs.values()) / len(logs)) for c in logs}


def masses(meets, y, w):
    return {
        side: {c: sum(w[i] for i, m in enumerate(meets) if (m, y[i]) == (side, c)) for c in set(y)}
        for side in (True, False)
    }


def real_cost(variant, meets, y, w):
    sides = masses(meets, y, w)
    if variant == "gentle":
        h = {side: leaf_outputs(variant, mass)["b"] for side, mass in sides.items()}
        return sum(w[i] * ((1 if y[i] == "b" else -1) - h[m]) ** 2 for i, m in enumerate(meets))
    pairs = [(m, sum(mass.values()) - m) for mass in sides.values() for m in mass.values()]
    return sum(2 * math.sqrt(m * rest) for m, rest in pairs) / len(set(y))


@pytest.mark.parametrize(
    ("variant", "classes"), [("real", "ab"), ("gentle", "ab"), ("real", "abc")]
)
@pytest.mark.parametrize(("seed", "rate"), [(0, 1), (1, 0.5), (2, 0.1)])
def test_every_number_of_a_real_valued_round(variant, classes, seed, rate):
    X, y = random_table(seed, classes)
    model = boost(X, y, 3, variant=variant, learning_rate=rate)
    *rounds, _ = sections(list(worked(Words(model, "uvc"))))
    n, w = len(y), [1 / len(y)] * len(y)
    assert len(rounds) == 3
    for section in rounds:
        stumps, leaves, weights = (b.rows for b in section if isinstance(b, Grid))
        z_text, error_text = (b.text for b in section if isinstance(b, Formula))
        costs = sorted(real_cost(variant, meets, y, w) for meets in cuts(X))
        assert all(shows(line[1], cost) for line, cost in zip(stumps[:4], costs, strict=False))

        meets, _ = parse(leaves[0][0] + " → a", X)
        assert real_cost(variant, meets, y, w) == pytest.approx(costs[0])
        h = {side: leaf_outputs(variant, mass) for side, mass in masses(meets, y, w).items()}
        outputs = [
            h[side][c] for side in (True, False) for c in ("b" if classes == "ab" else classes)
        ]
        assert all(shows(line[-1], output) for line, output in zip(leaves, outputs, strict=True))

        u = [rate * h[meets[i]][y[i]] / (len(classes) - 1) for i in range(n)]
        z = sum(w[i] * math.exp(-u[i]) for i in range(n))
        w = [w[i] * math.exp(-u[i]) / z for i in range(n)]
        assert shows(z_text, z)
        assert sorted(i for rows, *_ in weights for i in listed(rows)) == [*range(n)]
        for rows, margin, _, weight in weights:
            assert all(shows(margin, u[i]) and shows(weight, w[i]) for i in listed(rows))
        assert ("≤" in error_text) == (classes == "ab")  # ΠZ is no bound for SAMME.R


def test_an_exact_run_calls_only_true_ties_ties():
    """x ≤ 0.5 misses row 3 alone, and x ≤ 2.5 row 2 alone, which is heavier by 1 in 10¹⁴."""
    weights = [10**14, 10**14 + 1, 10**14, 10**14]
    for arithmetic, tied in [("float", True), ("exact", False)]:
        model = boost(range(4), list("abab"), 1, sample_weight=weights, arithmetic=arithmetic)
        text = " ".join(b.text for b in worked(Words(model, "x")) if isinstance(b, Text))
        assert ("2 stumps tie" in text) == tied
