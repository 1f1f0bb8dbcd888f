"""Other ways to write the algorithm, which the oracle has to tell from faults."""

from ..proof import Induction, Step, Suppose, Take
from .bound import FIRST_SCORE, NEXT_SCORE
from .weights import UPDATE

FLIP = Step(
    "Flipping a classifier only negates α",
    "李航 example 8.1, round 3, which is the G3 discrepancy",
    "A program whose stumps point only one way may use $H = −G$ where the book has $G$, and print "
    "$9/11$ and a negative $α$ where the book has $2/11$. Its vote, normaliser and new weights "
    "are the same.",
    (
        "H(x_i) := −G(x_i)",
        "e_H := weighted_error(w_{m,i}, y_i, H(x_i)) = 1 − e_m",
        "α_H := alpha(e_H) = −α_m",
        "α_H H(x_i) = α_m G(x_i)",
        "Z_H := normalizer(w_{m,i}, α_H, y_i, H(x_i)) = Z_m",
        "next_weights(w_{m,i}, α_H, Z_H, y_i, H(x_i)) = w_{m+1,i}",
    ),
    continues=UPDATE,
    example=("e_H", "α_H"),
)

FULL_LOGARITHM = Step(
    "The full logarithm, rescaling only the wrong rows",
    "李航 (8.2), (8.4), (8.7)",
    "Many libraries drop the $½$ and leave the right rows alone. After normalising they have the "
    "same weights. Their score $F_m$ is twice the book's, so it has the same sign.",
    (
        "β_m := ln((1 − e_m) / e_m) = 2 α_m",
        "v_i := w_{m,i} exp(β_m I(G(x_i) ≠ y_i)) = exp(α_m) w_{m,i} exp(−α_m y_i G(x_i))",
        "v_i / (Σ v_i) = w_{m+1,i}",
        Induction(
            sequences=("f_m(x_i)", "F_m(x_i)"),
            statements=("F_m(x_i) = 2 f_m(x_i)",),
            start=(FIRST_SCORE, "F_0(x_i) := 0"),
            advance=(NEXT_SCORE, "F_m(x_i) := F_{m−1}(x_i) + β_m G(x_i)"),
        ),
        "sign(2 f_m(x_i)) = sign(f_m(x_i))",
    ),
    continues=UPDATE,
    example=("β_m",),
)

EQUALITY = Step(
    "(y == G) in the exponent is not the same",
    "李航 (8.4), which the G3 notebook's text miswrites in this way",
    "A test for equality gives 1 or 0 where $y_i G(x_i)$ gives $1$ or $−1$, so the weights no "
    "longer sum to 1. Normalised again, they are the update with half the step, which leaves the "
    "wrong rows less than their half. Any error below $½$ can be written as it is here, where "
    "$r$ turns out to be $exp(α_m)$.",
    (
        Take("y_i = ±1", "G(x_i) = ±1", "w_{m,i} > 0", "r > 1"),
        Suppose("Σ w_{m,i} = 1", "weighted_error(w_{m,i}, y_i, G(x_i)) = 1 / (1 + r²)"),
        "e_m := weighted_error(w_{m,i}, y_i, G(x_i)) < ½",
        "α_m := alpha(e_m)",
        "Z(α) := normalizer(w_{m,i}, α, y_i, G(x_i))",
        "v_i := (w_{m,i} / Z(α_m)) exp(−α_m I(G(x_i) = y_i))",
        "Σ v_i = ½ + e_m / Z(α_m) < 1",
        "v_i / (Σ v_i) = next_weights(w_{m,i}, α_m / 2, Z(α_m / 2), y_i, G(x_i))",
        "weighted_error(v_i / (Σ v_i), y_i, G(x_i)) < ½",
    ),
)
