"""The normaliser and the update, at the best α."""

from collections.abc import Iterator

from ..proof import Claim, Step, claim
from ..rounds import Round, weighted_error
from ..terms import HALF, Term, exp, sqrt, square, total


def normaliser(r: Round) -> Iterator[Claim]:
    yield claim(exp(r.alpha), "=", sqrt((1 - r.e) / r.e))
    yield claim(r.edge, ":=", HALF - r.e)
    yield claim(
        *(r.z, "=", (1 - r.e) * exp(-r.alpha) + r.e * exp(r.alpha)),
        *("=", 2 * sqrt(r.e * (1 - r.e))),
        *("=", sqrt(1 - 4 * square(r.edge))),
    )


def update(r: Round) -> Iterator[Claim]:
    yield claim(r.new_w, "=", r.w * exp(-r.alpha * r.y * r.g) / r.z)
    yield claim(total(r.new_w), "=", 1)
    yield claim(r.new_w, "=", r.w / (2 * r.e)).on(r.wrong)
    yield claim(r.new_w, "=", r.w / (2 * (1 - r.e))).on(r.right)


def new_error(r: Round) -> Term:
    return weighted_error(r.new_w, r.y, r.g).named("e′")


def spent(r: Round) -> Iterator[Claim]:
    yield claim(
        *(new_error(r), "=", total(r.new_w, r.wrong)),
        *("=", total(r.w, r.wrong) / (2 * r.e), "=", HALF),
    )


STEPS = [
    Step(
        "The normaliser",
        "李航 (8.5), theorem 8.2",
        "Put `α_m` back into the loss, to see what the round has gained. The edge `γ_m` is by "
        "how much `G` beats guessing.",
        normaliser,
        example=lambda r: [r.edge, r.z],
    ),
    Step(
        "The update, and why weights stay rational",
        "李航 (8.3), (8.4)",
        "The next round's weight `w′_i` is the row's share of the loss that is left. The square "
        "roots in `exp(α_m)` and `Z_m` cancel, so fractions stay fractions.",
        update,
        example=lambda r: [r.new_w],
    ),
    Step(
        "The last classifier is left at chance",
        "李航 (8.1), (8.4)",
        "Under the new weights the same `G` has the error `e′`, exactly one half. It would get "
        "`α = 0`, so the next round has to find something new.",
        spent,
        example=lambda r: [total(r.new_w, r.wrong), total(r.new_w, r.right)],
    ),
]
