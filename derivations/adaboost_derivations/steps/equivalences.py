"""Other ways to write the algorithm, which the oracle has to tell from faults."""

from collections.abc import Iterator

from ..proof import Claim, Step, claim
from ..rounds import Round, next_weights, round_better_than_chance
from ..terms import HALF, Term, exp, ln, total
from .bound import INDUCTION


def flipped(r: Round) -> Round:
    return r.answered("H(x_i)", -r.g.value)


def flip(r: Round) -> Iterator[Claim]:
    h = flipped(r)
    a = h.alpha.named("α_H")
    yield claim(h.g, ":=", -r.g)
    yield claim(h.e.named("e_H"), "=", 1 - r.e)
    yield claim(a, "=", -r.alpha)
    yield claim(a * h.g, "=", r.alpha * r.g)
    yield claim(h.z.named("Z_H"), "=", r.z)
    yield claim(h.new_w.named("w′_{H,i}"), "=", r.new_w)


def full_log(r: Round) -> Term:
    return ln((1 - r.e) / r.e).named("β_m")


def wrong_rows_only(r: Round) -> Iterator[Claim]:
    b = full_log(r)
    v = (r.w * exp(b * r.missed)).named("v_i")
    yield claim(b, ":=", ln((1 - r.e) / r.e), "=", 2 * r.alpha)
    yield claim(
        *(v, ":=", r.w * exp(b * r.missed)),
        *("=", exp(r.alpha) * r.w * exp(-r.alpha * r.y * r.g)),
    )
    yield claim(v / total(v), "=", r.new_w)
    yield claim(2 * r.score + b * r.g, "=", 2 * (r.score + r.alpha * r.g))


def by_equality(r: Round) -> Term:
    return r.w * exp(-r.alpha * (1 - r.missed).named("I(G(x_i) = y_i)")) / r.z


def equality_in_exponent(r: Round) -> Iterator[Claim]:
    v = by_equality(r).named("v_i")
    yield claim(v, ":=", by_equality(r))
    yield claim(total(v), "=", HALF + r.e / r.z, "<", 1)
    half_step = next_weights(r.w, r.alpha / 2, r.y, r.g).named("w′_i(α_m / 2)")
    yield claim(v / total(v), "=", half_step)
    yield claim(total(v, r.wrong) / total(v), "<", HALF)


STEPS = [
    Step(
        "Flipping a classifier only negates α",
        "李航 example 8.1, round 3: the G3 discrepancy",
        "A program whose stumps point only one way may use `H = −G` where the book has `G`, and "
        "print `9/11` and a negative `α` where the book has `2/11`. Its vote, normaliser and "
        "new weights are the same.",
        flip,
        example=lambda r: [flipped(r).e.named("e_H"), flipped(r).alpha.named("α_H")],
    ),
    Step(
        "The full logarithm, rescaling only the wrong rows",
        "李航 (8.2), (8.4), (8.7)",
        "Many libraries drop the `½` and leave the right rows alone. After normalising they "
        "have the same weights, and a doubled score stays doubled, so it has the same sign.",
        wrong_rows_only,
        unchecked=(INDUCTION,),
        example=lambda r: [full_log(r)],
    ),
    Step(
        "(y == G) in the exponent is not the same",
        "李航 (8.4), as the G3 notebook's text miswrites it",
        "A test for equality gives 1 or 0 where `y_i G(x_i)` gives `1` or `−1`, so the weights "
        "no longer sum to 1. Normalised again, they are `w′_i(α_m / 2)`, the update with half the "
        "step, which leaves the wrong rows less than their half.",
        equality_in_exponent,
        example=lambda r: [v := by_equality(r).named("v_i"), total(v)],
        round=round_better_than_chance,
    ),
]
