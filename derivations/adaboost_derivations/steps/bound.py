"""Theorems 8.1 and 8.2, and corollary 8.1."""

from collections.abc import Iterator

import numpy as np
import sympy

from ..proof import Claim, Step, claim
from ..rounds import ALPHA, Round, next_weights, normalizer
from ..terms import HALF, Curve, Term, exp, lift, ln, real, sqrt, square, total, variable
from .loss import T

INDUCTION = "the induction on `m` (its step is checked)"
MEAN_VALUE = "that a function falls where its derivative is negative and rises where it is positive"


def mean(x: Term) -> Term:
    return total(x) / size(x)


def size(x: Term) -> Term:
    return lift(len(x.value)).named("N")


def product_so_far(r: Round) -> Term:
    """By the hypothesis, since the weights sum to 1."""
    return mean(r.u).named("P_{m−1}")


def unroll(r: Round) -> Iterator[Claim]:
    n, before = size(r.y), product_so_far(r)
    start, empty = lift(0).named("f_0(x_i)"), lift(1).named("P_0")
    score = (r.score + ALPHA * r.g).named("f_m(x_i)")
    z = normalizer(r.w, ALPHA, r.y, r.g).named("Z(α)")
    after = (before * z).named("P_m")
    yield claim(1 / n, "=", exp(-r.y * start) / (n * empty), remark="in round 1")
    yield claim(r.w, "=", exp(-r.y * r.score) / (n * before), remark="assumed for round `m`")
    yield claim(score, ":=", r.score + ALPHA * r.g)
    yield claim(after, ":=", before * z)
    yield claim(
        next_weights(r.w, ALPHA, r.y, r.g).named("w′_i"),
        *("=", exp(-r.y * r.score) * exp(-ALPHA * r.y * r.g) / (n * before * z)),
        *("=", exp(-r.y * score) / (n * after)),
    )
    yield claim(mean(exp(-r.y * score)), "=", after)


def training_error(r: Round) -> Iterator[Claim]:
    """Here `r.g` is the ensemble's answer, and a score of 0 answers +1."""
    scores = [
        sympy.log(1 + sympy.Symbol(f"s_{i}", nonnegative=True))
        if answer > 0
        else -sympy.log(1 + sympy.Symbol(f"s_{i}", positive=True))
        for i, answer in enumerate(r.g.value)
    ]
    rows = (note for note in r.u.notes if note.kind == "unchecked")
    f = variable("f_m(x_i)", np.array(scores), "real `f_m(x_i)`").noting(*rows)
    missed = r.missed.named("I(sign f_m(x_i) ≠ y_i)")
    yield claim(missed, "≤", exp(-r.y * f))
    yield claim(mean(missed), "≤", mean(exp(-r.y * f)))


def tangent(_: Round) -> Iterator[Claim]:
    x = real("x")
    h = Curve("h", x, exp(x) - (1 + x))
    yield claim(h(x), ":=", h.body)
    yield claim(h(0), "=", 0)
    yield claim(h.derivative(-T), "<", 0, "<", h.derivative(T))


def exponential_bound(r: Round) -> Iterator[Claim]:
    edges, slack = sympy.symbols("edges slack", nonnegative=True)
    earlier = variable("S_{m−1}", edges, "`S_{m−1} ≥ 0`")
    hypothesis = "`0 < P_{m−1} ≤ exp(−2 S_{m−1})`"
    before = variable("P_{m−1}", sympy.exp(-2 * edges) / (1 + slack), hypothesis)
    yield claim(-HALF, "<", r.edge, "<", HALF)
    yield claim(r.z, "=", sqrt(1 - 4 * square(r.edge)))
    # From here on any edge in that range will do, and one symbol is quicker than four weights.
    odds = sympy.Symbol("odds", positive=True)
    edge = variable("γ_m", HALF.value - 1 / (1 + odds), "`−½ < γ_m < ½`")
    root, factor = sqrt(1 - 4 * square(edge)), exp(-2 * square(edge))
    z, so_far = root.named("Z_m"), (earlier + square(edge)).named("S_m")
    yield claim(root, "≤", factor, tangent=True)
    yield claim(so_far, ":=", earlier + square(edge))
    yield claim(
        *((before * z).named("P_m"), ":=", before * z),
        *("≤", exp(-2 * earlier) * z),
        *("≤", exp(-2 * earlier) * factor),
        *("=", exp(-2 * so_far)),
        tangent=True,
    )


def steady_edge(_: Round) -> Iterator[Claim]:
    least = variable("γ", sympy.Symbol("γ", positive=True), "`γ > 0`")
    rounds, more, slack = sympy.symbols("rounds more slack", nonnegative=True)
    m = variable("m", 1 + rounds, "`m ≥ 1`")
    edge = variable("γ_m", least.value + more, "`γ_m ≥ γ`")
    earlier = variable("S_{m−1}", rounds * least.value**2 + slack, "`S_{m−1} ≥ (m − 1) γ²`")
    so_far = (earlier + square(edge)).named("S_m")
    yield claim(so_far, ":=", earlier + square(edge), "≥", m * square(least))
    yield claim(exp(-2 * so_far), "≤", exp(-2 * m * square(least)))
    n = variable("N", 1 + sympy.Symbol("rows", nonnegative=True), "`N ≥ 1`")
    enough = ln(n) / (2 * square(least))
    yield claim(enough.named("m_0"), ":=", enough)
    yield claim(exp(-2 * (enough.named("m_0") + T) * square(least)), "<", 1 / n)


def error_and_loss(r: Round) -> list[Term]:
    f = (r.score + r.alpha * r.g).named("f_1(x_i)")
    return [mean(r.missed.named("I(sign f_1(x_i) ≠ y_i)")), mean(exp(-r.y * f))]


STEPS = [
    Step(
        "The weights unroll",
        "李航 (8.4), (8.6), theorem 8.1",
        "With `P_m` for the product `Π_{k≤m} Z_k`, weights that are the rows' losses over "
        "`N P_{m−1}` before a round are the losses over `N P_m` after it, whatever its `α`. "
        "As they sum to 1, the mean loss of the `N` rows is `P_m`.",
        unroll,
        unchecked=("the induction on `m` (its base and its step are checked)",),
        example=lambda r: [(product_so_far(r) * r.z).named("P_1")],
    ),
    Step(
        "The training error is at most the product of the normalisers",
        "李航 (8.7), theorem 8.1",
        "A row that the ensemble gets wrong has `y_i f_m(x_i) ≤ 0`, so its loss is at least 1. "
        "The training error is therefore at most the mean loss, which the previous step showed "
        "to be `P_m`.",
        training_error,
        unchecked=("that the mean loss is `P_m`, which is taken from the previous step",),
        example=error_and_loss,
    ),
    Step(
        "The exponential lies above its tangent",
        "",
        "The next step needs `1 + x ≤ exp(x)`. The gap `h` between the two is 0 at `x = 0`, "
        "falls until there and rises afterwards, so it is never negative.",
        tangent,
        unchecked=(MEAN_VALUE,),
    ),
    Step(
        "The product falls exponentially",
        "李航 theorem 8.2",
        "Take `x = −4 γ_m²` in the previous step, and square roots, to bound the normaliser. With "
        "`S_m` for `Σ_{k≤m} γ_k²`, each round then keeps `P_m ≤ exp(−2 S_m)`, which starts as "
        "`1 ≤ 1`, so the training error is at most `Π_{k≤m} Z_k ≤ exp(−2 Σ_{k≤m} γ_k²)`.",
        exponential_bound,
        unchecked=(INDUCTION, "`1 + x ≤ exp(x)`, which is taken from the previous step"),
        example=lambda r: [r.z, exp(-2 * square(r.edge))],
    ),
    Step(
        "A steady edge drives the training error to zero",
        "李航 corollary 8.1",
        "If every classifier has an edge of at least `γ`, then `S_m` grows by at least `γ²` a "
        "round from `S_0 = 0`. So the training error after `m` rounds is at most "
        "`exp(−2 m γ²)`, which after more than `m_0` rounds is less than one row in `N`.",
        steady_edge,
        unchecked=(
            INDUCTION,
            "that the training error is at most `exp(−2 S_m)`, which is taken from the steps above",
        ),
    ),
]
