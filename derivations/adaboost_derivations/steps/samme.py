"""SAMME's α and update for K classes, on the ½ ln scale."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import sympy

from ..proof import Claim, Step, claim
from ..rounds import ALPHA, Round, any_round, next_weights, samme_alpha, weighted_error
from ..terms import HALF, Curve, Term, exp, lift, ln, name, real, square, total, variable
from .bound import MEAN_VALUE
from .loss import only_root, scaled_loss

K = variable("K", 2 + sympy.Symbol("k", nonnegative=True), "`K ≥ 2`")


def as_the_loop_calls(r: Round) -> Round:
    """With any number of classes, the loop passes y = 1, and G = ±1 for right and wrong."""
    return replace(r, y=name("y_i", np.array(1, np.int8)), g=name("G(x_i)", r.y.value * r.g.value))


def code_products(k: Term) -> tuple[Term, Term]:
    """Right: the codes agree in all places. Wrong: each has its 1 where the other has not."""
    off = -1 / (k - 1)
    return 1 + (k - 1) * square(off), 2 * off + (k - 2) * square(off)


def dot(r: Round, k: Term) -> Term:
    right, wrong = code_products(k)
    return name("c_i", np.where(r.right.value, right.value, wrong.value)).noting(*k.notes)


def step_length(k: Term) -> Term:
    return 2 * square(k - 1) * ALPHA / k


def row_losses(r: Round, k: Term) -> Term:
    return r.w * exp(-step_length(k).named("β") * dot(r, k) / k)


def loss(r: Round, k: Term = K) -> Curve:
    return Curve("L", ALPHA, total(row_losses(r, k)))


def multi_class_loss(r: Round) -> Iterator[Claim]:
    right, wrong = code_products(K)
    yield claim(dot(r, K), ":=", right, "=", K / (K - 1)).on(r.right)
    yield claim(dot(r, K), ":=", wrong, "=", -K / square(K - 1)).on(r.wrong)
    yield claim(step_length(K).named("β"), ":=", step_length(K))
    yield claim(
        *(loss(r)(ALPHA), ":=", loss(r).body),
        *("=", (1 - r.e) * exp(-2 * (K - 1) * ALPHA / K) + r.e * exp(2 * ALPHA / K)),
    )


def minimiser(r: Round) -> Iterator[Claim]:
    a, slope = samme_alpha(r.e, K).named("α_K"), loss(r).derivative
    balance = r.e - (K - 1) * (1 - r.e) * exp(-2 * ALPHA)
    yield claim(slope(ALPHA), "=", 2 * exp(2 * ALPHA / K) * balance / K)
    yield claim(a, "=", HALF * ln((1 - r.e) / r.e) + HALF * ln(K - 1))
    yield from only_root(slope, a)
    yield claim(slope.derivative(ALPHA), ">", 0)


def better_than_guessing(_: Round) -> Iterator[Claim]:
    guessing = 1 - 1 / K
    share = 1 / (1 + sympy.Symbol("s", positive=True))
    e = variable("e_m", guessing.value * share, "`0 < e_m < 1 − 1/K`")
    yield claim(samme_alpha(guessing, K).named("α_K"), "=", 0, remark="at the error `1 − 1/K`")
    yield claim(samme_alpha(e, K).named("α_K"), ">", 0, remark="at any smaller error `e_m`")


def update(r: Round) -> Iterator[Claim]:
    v = (r.w * exp(2 * ALPHA * r.missed)).named("v_i")
    yield claim(v, ":=", r.w * exp(2 * ALPHA * r.missed))
    yield claim(
        next_weights(r.w, ALPHA, r.y, r.g).named("w′_i"),
        *("=", v / total(v)),
        *("=", row_losses(r, K) / loss(r)(ALPHA)),
    )
    new_w = next_weights(r.w, samme_alpha(r.e, K), r.y, r.g)
    yield claim(weighted_error(new_w, r.y, r.g).named("e′"), "=", 1 - 1 / K, remark="at `α = α_K`")


def two_classes(r: Round) -> Iterator[Claim]:
    two, loop = lift(2), as_the_loop_calls(r)
    a = samme_alpha(loop.e, two).named("α_K")
    yield claim(step_length(two).named("β"), "=", ALPHA)
    yield claim(loss(r, two)(ALPHA), "=", scaled_loss(r))
    yield claim(a, "=", r.alpha)
    yield claim(next_weights(r.w, a, loop.y, loop.g).named("w′_{K,i}"), "=", r.new_w)


def many_class_round() -> Round:
    return as_the_loop_calls(any_round())


STEPS = [
    Step(
        "The multi-class exponential loss",
        "",
        "Code a class as `K` numbers, `1` in its own place and `−1/(K − 1)` elsewhere, and let "
        "`c_i` be the dot product of the codes of `y_i` and `G(x_i)`. Adding `β` times the "
        "classifier's code to the score multiplies a row's loss by `exp(−β c_i / K)`; we "
        "measure `β` by an `α` on the `½ ln` scale.",
        multi_class_loss,
        unchecked=("the count of the `K` places in each dot product",),
        round=many_class_round,
    ),
    Step(
        "SAMME's α is its minimum",
        "",
        "As with two classes, the derivative has one root, `α_K`, and the second derivative is "
        "positive. So the loss is least there.",
        minimiser,
        unchecked=(MEAN_VALUE,),
        example=lambda r: [samme_alpha(r.e, real("K")).named("α_K")],
        round=many_class_round,
    ),
    Step(
        "Beating a guess is enough",
        "",
        "Guessing among `K` classes has the error `1 − 1/K`. Thanks to the new term "
        "`½ ln(K − 1)`, any classifier that does better gets a positive vote, even with an "
        "error above `½`.",
        better_than_guessing,
    ),
    Step(
        "Wrong rows grow by exp(2α)",
        "",
        "The two-class update, told only which rows are right, grows the wrong ones by "
        "`exp(2 α)` against the rest. That is again each row's share of the loss, and at `α_K` "
        "it again leaves the last classifier at chance.",
        update,
        round=many_class_round,
    ),
    Step(
        "Two classes give AdaBoost back",
        "李航 (8.2), (8.4), (8.5)",
        "Put `K = 2`. SAMME's loss, its `α_K` and its new weights `w′_{K,i}` become the "
        "two-class ones, so one loop serves both.",
        two_classes,
        example=lambda r: [samme_alpha(r.e, lift(2)).named("α_K")],
    ),
]
