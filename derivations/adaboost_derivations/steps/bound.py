"""Theorems 8.1 and 8.2, and corollary 8.1.

In every step f_m, P_m and S_m are the same three sequences, each defined by one recursion.
"""

from ..proof import Induction, Recall, Step, Suppose, Take
from .weights import NORMALIZER

FIRST_SCORE = "f_0(x_i) := 0"
NEXT_SCORE = "f_m(x_i) := score(f_{m−1}(x_i), α_m, G(x_i)) = f_{m−1}(x_i) + α_m G(x_i)"
FIRST_PRODUCT, NEXT_PRODUCT = "P_0 := 1", "P_m := P_{m−1} Z_m"
FIRST_SQUARES, NEXT_SQUARES = "S_0 := 0", "S_m := S_{m−1} + γ_m²"

UNROLL = Step(
    "The weights unroll",
    "李航 (8.4), (8.6), theorem 8.1",
    "Let $P_m$ be the product of the first $m$ normalisers. It equals the mean loss of the score "
    "$f_m$, and each row's weight is its share of that loss. The first weights $w_{1,i}$ need only "
    "sum to 1; the book's are $1 / N$. Here $α_m$ and $G(x_i)$ are any real numbers, so this holds "
    "at any learning rate, and for Real and Gentle AdaBoost too.",
    (
        Take("y_i = ±1", "w_{1,i} > 0"),
        Suppose("Σ w_{1,i} = 1"),
        Induction(
            sequences=("f_m(x_i)", "P_m", "w_{m+1,i}"),
            statements=(
                "P_m = Σ w_{1,i} exp(−y_i f_m(x_i))",
                "w_{m+1,i} = w_{1,i} exp(−y_i f_m(x_i)) / P_m",
            ),
            start=(FIRST_SCORE, FIRST_PRODUCT),
            advance=(
                Take("α_m ∈ ℝ", "G(x_i) ∈ ℝ"),
                NEXT_SCORE,
                "Z_m := normalizer(w_{m,i}, α_m, y_i, G(x_i)) = Σ w_{m,i} exp(−α_m y_i G(x_i)) > 0",
                NEXT_PRODUCT,
                "w_{m+1,i} := next_weights(w_{m,i}, α_m, Z_m, y_i, G(x_i))"
                " = (w_{m,i} / Z_m) exp(−α_m y_i G(x_i))",
            ),
        ),
    ),
)

TRAINING_ERROR = Step(
    "The training error is at most the product of the normalisers",
    "李航 (8.7), theorem 8.1",
    "A row that the ensemble gets wrong has $y_i f_m(x_i) ≤ 0$, so its loss is at least 1. The "
    "training error is the first weight of those rows, which with equal weights is their share "
    "of the table.",
    (
        "I(sign(f_m(x_i)) ≠ y_i) ≤ exp(−y_i f_m(x_i))",
        "training error := Σ w_{1,i} I(sign(f_m(x_i)) ≠ y_i)",
        Recall(UNROLL),
        "training error = Σ w_{1,i} I(sign(f_m(x_i)) ≠ y_i) ≤ Σ w_{1,i} exp(−y_i f_m(x_i)) = P_m",
    ),
    continues=UNROLL,
)

TANGENT = Step(
    "The exponential lies above its tangent",
    "",
    "The next step needs this inequality. sympy finds that the least difference between its two "
    "sides, over all real numbers, is 0.",
    (Take("x ∈ ℝ"), "1 + x ≤ exp(x)"),
)

ONE_FACTOR = Step(
    "An edge makes the normaliser small",
    "李航 theorem 8.2",
    "Both sides are positive, so compare their squares, which are the two sides of the previous "
    "step.",
    (Recall(TANGENT, x="−4 γ_m²"), "Z_m = √(1 − 4 γ_m²)", "Z_m ≤ exp(−2 γ_m²)"),
    continues=NORMALIZER,
    example=("Z_m", "exp(−2 γ_m²)"),
)

PRODUCT = Step(
    "The product falls exponentially",
    "李航 theorem 8.2",
    "Let $S_m$ be the sum of the squares of the first $m$ edges. When every round takes "
    "AdaBoost's own $α_m$, each factor of $P_m$ has the bound of the previous step.",
    (
        Induction(
            sequences=("S_m", "P_m"),
            statements=("P_m ≤ exp(−2 S_m)",),
            start=(FIRST_PRODUCT, FIRST_SQUARES),
            advance=(
                NEXT_SQUARES,
                Recall(ONE_FACTOR),
                f"{NEXT_PRODUCT} ≤ exp(−2 S_{{m−1}}) Z_m ≤ exp(−2 S_{{m−1}}) exp(−2 γ_m²)"
                " = exp(−2 S_m)",
            ),
        ),
    ),
    continues=NORMALIZER,
)

CHAIN = Step(
    "The whole chain",
    "李航 theorems 8.1 and 8.2",
    "Write out the product $P_m$ and the sum $S_m$, and join the two bounds.",
    (
        Recall(TRAINING_ERROR),
        Recall(PRODUCT),
        "Π_{k≤m} Z_k := P_m",
        "Σ_{k≤m} γ_k² := S_m",
        "training error ≤ Π_{k≤m} Z_k ≤ exp(−2 Σ_{k≤m} γ_k²)",
    ),
    continues=TRAINING_ERROR,
)

STEADY_EDGE = Step(
    "A steady edge drives the training error to zero",
    "李航 corollary 8.1",
    "If every classifier has an edge of at least $γ$, then $S_m$ grows by at least $γ²$ in each "
    "round. After more than $m_0$ rounds the bound is less than one row in $N$, so with equal "
    "first weights no row is wrong.",
    (
        Take("γ > 0", "m ≥ 1"),
        Induction(
            sequences=("S_m",),
            statements=("S_m ≥ m γ²",),
            start=(FIRST_SQUARES,),
            advance=(Take("γ_m ≥ γ"), NEXT_SQUARES),
        ),
        Recall(CHAIN),
        "training error ≤ P_m ≤ exp(−2 S_m) ≤ exp(−2 m γ²)",
        Take("N ≥ 1", "t > 0"),
        "m_0 := ln(N) / (2 γ²)",
        "exp(−2 (m_0 + t) γ²) < 1 / N",
    ),
    continues=CHAIN,
)
