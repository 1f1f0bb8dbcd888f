"""From the exponential loss to α, the choice of classifier and the log-odds."""

from collections.abc import Iterator

import numpy as np
import sympy

from ..proof import Claim, Step, claim
from ..rounds import ALPHA, Round, alpha, any_round, normalizer
from ..terms import HALF, Curve, Term, exp, ln, positive, real, total, variable

T = positive("t")


def only_root(slope: Curve, root: Term) -> Iterator[Claim]:
    yield claim(slope(root), "=", 0)
    yield claim(slope(root - T), "<", 0, "<", slope(root + T))


def least(curve: Curve, at: Term) -> Iterator[Claim]:
    yield claim(curve(at), "<", curve(at - T))
    yield claim(curve(at), "<", curve(at + T))


def factor(r: Round) -> Iterator[Claim]:
    yield claim(r.u, ":=", exp(-r.y * r.score))
    yield claim(
        *(r.loss(ALPHA), ":=", r.loss.body),
        *("=", total(exp(-r.y * r.score) * exp(-ALPHA * r.y * r.g))),
        *("=", total(r.u * exp(-ALPHA * r.y * r.g))),
    )


def split(r: Round) -> Iterator[Claim]:
    right, wrong = total(r.u, r.right), total(r.u, r.wrong)
    yield claim(
        *(r.loss(ALPHA), "=", exp(-ALPHA) * right + exp(ALPHA) * wrong),
        *("=", exp(-ALPHA) * total(r.u) + (exp(ALPHA) - exp(-ALPHA)) * wrong),
    )


def scaled_loss(r: Round) -> Term:
    return normalizer(r.w, ALPHA, r.y, r.g).named("Z(α)")


def normalise(r: Round) -> Iterator[Claim]:
    yield claim(r.w, ":=", r.u / total(r.u))
    yield claim(r.e, "=", total(r.w * r.missed), "=", total(r.u, r.wrong) / total(r.u))
    yield claim(
        *(scaled_loss(r), "=", total(r.w * exp(-ALPHA * r.y * r.g))),
        *("=", r.loss(ALPHA) / total(r.u)),
        *("=", (1 - r.e) * exp(-ALPHA) + r.e * exp(ALPHA)),
    )


def derivative(r: Round) -> Iterator[Claim]:
    right, wrong = total(r.u, r.right), total(r.u, r.wrong)
    yield claim(
        r.loss.derivative(ALPHA),
        *("=", -exp(-ALPHA) * total(r.u) + (exp(ALPHA) + exp(-ALPHA)) * wrong),
        *("=", exp(ALPHA) * wrong - exp(-ALPHA) * right),
    )


def root(r: Round) -> Iterator[Claim]:
    right, wrong = total(r.u, r.right), total(r.u, r.wrong)
    yield claim(exp(-r.alpha) * right, "=", exp(r.alpha) * wrong)
    yield claim(r.alpha, "=", HALF * ln(right / wrong), "=", HALF * ln((1 - r.e) / r.e))
    yield from only_root(r.loss.derivative, r.alpha)


def minimum(r: Round) -> Iterator[Claim]:
    yield claim(r.loss.derivative.derivative(ALPHA), "=", r.loss(ALPHA), ">", 0)
    yield from least(r.loss, r.alpha)


def best_classifier(r: Round) -> Iterator[Claim]:
    """On two copies of the rows, H agrees with G on the first and opposes it on the second."""
    a = positive("α")
    other = r.answered("H(x_i)", r.g.value * np.repeat([1, -1], len(r.g.value) // 2))
    z_g = normalizer(r.w, a, r.y, r.g).named("Z_G(α)")
    z_h = normalizer(r.w, a, r.y, other.g).named("Z_H(α)")
    yield claim(z_h - z_g, "=", (exp(a) - exp(-a)) * (other.e.named("e_H") - r.e.named("e_G")))
    yield claim(exp(a) - exp(-a), ">", 0)


def log_odds(_: Round) -> Iterator[Claim]:
    odds, f = sympy.Symbol("odds", positive=True), real("f")
    p = variable("p", odds / (1 + odds), "`0 < p < 1`")
    loss = Curve("L", f, p * exp(-f) + (1 - p) * exp(f))
    best = alpha(1 - p).named("f_min")
    yield claim(loss(f), ":=", loss.body)
    yield claim(best, "=", HALF * ln(p / (1 - p)))
    yield claim(loss.derivative(best), "=", 0)
    yield from least(loss, best)
    yield claim(p, "=", 1 / (1 + exp(-2 * best)))


LOSS = [
    Step(
        "The loss factors",
        "李航 theorem 8.3, (8.19)–(8.23); tutorial (1.3)–(1.7)",
        "Round `m` adds `α G` to the score so far, and seeks the `α` and `G` with the least "
        "exponential loss `E`. The earlier rounds are fixed, so all that is left of them is "
        "one number `u_i` for each row.",
        factor,
        example=lambda r: [r.score, r.u],
    ),
    Step(
        "Right rows and wrong rows",
        "李航 theorem 8.3; tutorial (1.8)",
        "The product `y_i G(x_i)` is `1` where `G` is right and `−1` where it is wrong, so the "
        "exponential takes only two values. Wrong means wrong by the new classifier `G`, not "
        "by the ensemble.",
        split,
        example=lambda r: [total(r.u, r.right), total(r.u, r.wrong), r.loss(ALPHA)],
    ),
    Step(
        "Weights and the weighted error",
        "李航 (8.1), (8.5); tutorial (1.12)",
        "Dividing by a positive constant moves no minimum, so scale the `u_i` to weights that "
        "sum to 1. The loss becomes the algorithm's normaliser, and depends on `G` only "
        "through its weighted error `e_m`.",
        normalise,
        example=lambda r: [r.w, r.e],
    ),
]

MINIMUM = [
    Step(
        "The derivative of the exponential loss",
        "李航 theorem 8.3; tutorial (1.9)",
        "For a given `G` the sums are constants, so differentiate to find the best `α`.",
        derivative,
        example=lambda r: [r.loss.derivative(ALPHA)],
    ),
    Step(
        "Its only real root",
        "李航 (8.2); tutorial (1.10)–(1.12)",
        "The derivative is zero where its two terms balance, and taking logarithms gives "
        "`α_m`. It is negative everywhere to the left and positive everywhere to the right, so "
        "there is no other root.",
        root,
        example=lambda r: [r.alpha],
    ),
    Step(
        "The root is the minimum",
        "李航 theorem 8.3; the tutorial omits this",
        "A root could be a maximum, but the second derivative is the loss itself, which is "
        "positive. Indeed every other `α`, on either side, has a larger loss.",
        minimum,
        example=lambda r: [r.loss(0), r.loss(r.alpha)],
    ),
    Step(
        "The best classifier has the least weighted error",
        "李航 theorem 8.3; tutorial (1.8)",
        "Compare any two classifiers `G` and `H` at the same `α > 0`. Their losses `Z_G` and "
        "`Z_H` differ by a positive multiple of the difference of their errors, so `G` can be "
        "chosen before `α`.",
        best_classifier,
        round=lambda: any_round(copies=2),
    ),
]

POPULATION = [
    Step(
        "Half the log-odds",
        "",
        "At a point where `y = 1` has probability `p`, the score `f` has the expected loss "
        "`L(f)`. That is `Z(α)` with `1 − p` for the error, so the formula for `α_m` minimises "
        "it, and a score can be read as a probability.",
        log_odds,
    )
]
