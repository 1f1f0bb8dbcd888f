"""SAMME's α, update and bound for K classes, on the ½ ln scale."""

from ..proof import Induction, Recall, Step, Suppose, Take
from . import bound, weights

CODES = Step(
    "Classes as codes",
    "",
    "Code a class as $K$ numbers, with $1$ in its own place and $−1 / (K − 1)$ elsewhere. In this "
    "step $i$ runs over the $K$ places, and $a_i$ and $b_i$ are $1$ in the places of two classes. "
    "The dot product $c$ of their codes depends only on $δ$, which is 1 if they are the same "
    "class and 0 if not.",
    (
        Take("K ≥ 2", "a_i ∈ ℝ", "b_i ∈ ℝ", "δ ∈ ℝ"),
        Suppose("Σ 1 = K", "Σ a_i = 1", "Σ b_i = 1", "Σ a_i b_i = δ"),
        "c(δ) := (K (K δ − 1)) / (K − 1)²",
        "Σ ((K a_i − 1) / (K − 1)) ((K b_i − 1) / (K − 1)) = c(δ)",
    ),
)

LOSS = Step(
    "The multi-class exponential loss",
    "",
    "Adding $β$ times the code of the classifier's answer to the score multiplies a row's loss by "
    "$exp(−β c / K)$. We measure $β$ by an $α$ on the $½ ln$ scale. The formulas only ask whether "
    "$G(x_i)$ and $y_i$ agree, so with many classes the loop passes $y_i = 1$, and $G(x_i) = ±1$ "
    "for right and wrong. That is a case of the steps above.",
    (
        Recall(CODES),
        "c_i := c(I(G(x_i) = y_i))",
        "β(α) := (2 (K − 1)² α) / K",
        "L(α) := Σ w_{m,i} exp(−β(α) c_i / K) = (1 − e_m) exp(−2 (K − 1) α / K) + e_m exp(2 α / K)",
    ),
    continues=weights.UPDATE,
)

MINIMUM = Step(
    "SAMME's α is its minimum",
    "",
    "The derivative is zero at $α_K$. A move by any $t$ from there multiplies the loss by $q(t)$, "
    "and two tangents show that this factor is at least 1.",
    (
        "α_K := samme_alpha(e_m, K) = ½ ln((1 − e_m) / e_m) + ½ ln(K − 1)",
        "L′(α_K) = 0 < L(α_K)",
        Take("t ∈ ℝ"),
        "q(t) := (exp(−2 (K − 1) t / K) + (K − 1) exp(2 t / K)) / K",
        "L(α_K + t) = L(α_K) q(t)",
        Recall(bound.TANGENT, x="−2 (K − 1) t / K"),
        Recall(bound.TANGENT, x="2 t / K"),
        "q(t) ≥ (1 − 2 (K − 1) t / K + (K − 1) exp(2 t / K)) / K"
        " ≥ (1 − 2 (K − 1) t / K + (K − 1) (1 + 2 t / K)) / K = 1",
    ),
    continues=LOSS,
)

GUESSING = Step(
    "Beating a guess is enough",
    "",
    "Guessing among $K$ classes has the error $1 − 1 / K$. Thanks to the new term $½ ln(K − 1)$, "
    "any classifier that does better gets a positive vote, even with an error above $½$.",
    (
        Take("K ≥ 2", "0 < e < 1 − 1 / K"),
        "samme_alpha(1 − 1 / K, K) = 0",
        "samme_alpha(e, K) > 0",
    ),
)

UPDATE = Step(
    "Wrong rows grow by exp(2α)",
    "",
    "The two-class update, told only which rows are right, grows the wrong ones by $exp(2 α)$ "
    "against the rest. That is again each row's share of the loss, and at $α_K$ it again leaves "
    "the last classifier at chance.",
    (
        "v_i := w_{m,i} exp(2 α I(G(x_i) ≠ y_i))",
        "next_weights(w_{m,i}, α, Z(α), y_i, G(x_i)) = v_i / (Σ v_i)"
        " = w_{m,i} exp(−β(α) c_i / K) / L(α)",
        "w_{K,i} := next_weights(w_{m,i}, α_K, Z(α_K), y_i, G(x_i))",
        "weighted_error(w_{K,i}, y_i, G(x_i)) = 1 − 1 / K",
    ),
    continues=MINIMUM,
)

TWO_CLASSES = Step(
    "Two classes give AdaBoost back",
    "李航 (8.2), (8.4), (8.5)",
    "With $K = 2$, SAMME's $α$ is the book's. Coding the rows as right and wrong changes none of "
    "the formulas' values either, so one loop serves both.",
    (
        "samme_alpha(e_m, 2) = α_m",
        "weighted_error(w_{m,i}, 1, y_i G(x_i)) = e_m",
        "normalizer(w_{m,i}, α_m, 1, y_i G(x_i)) = Z_m",
        "next_weights(w_{m,i}, α_m, Z_m, 1, y_i G(x_i)) = w_{m+1,i}",
    ),
    continues=weights.UPDATE,
)

BOUND = Step(
    "The product of the normalisers bounds the error with many classes too",
    "",
    "For each row, fix the wrong class that ends with the most votes, and call it the rival. Let "
    "$D_m$ be the lead of the true class over the rival, and let $H(x_i)$ be $1$ if a wrong "
    "answer names the rival. Every wrong answer lowers $y_i f_m$, but only some lower $D_m$. A "
    "misclassified row has $D_m ≤ 0$, so it has at least as much $α$ against it as for it. The "
    "last line therefore bounds the training error, even if every tie is lost. It holds for any "
    "votes $α_m ≥ 0$, and so for SAMME and AdaBoost.M1 at any learning rate, although $P_m$ may "
    "exceed 1.",
    (
        Induction(
            sequences=("f_m(x_i)", "D_m(x_i)"),
            statements=("D_m(x_i) ≥ y_i f_m(x_i)",),
            start=(bound.FIRST_SCORE, "D_0(x_i) := 0"),
            advance=(
                Take("α_m ≥ 0", "G(x_i) = ±1", "H(x_i) = ±1"),
                bound.NEXT_SCORE,
                "D_m(x_i) := D_{m−1}(x_i) + α_m (I(G(x_i) = y_i) − I(G(x_i) ≠ y_i) I(H(x_i) = 1))",
            ),
        ),
        Recall(bound.UNROLL),
        "Σ w_{1,i} I(D_m(x_i) ≤ 0) ≤ Σ w_{1,i} exp(−D_m(x_i)) ≤ Σ w_{1,i} exp(−y_i f_m(x_i)) = P_m",
    ),
    continues=bound.UNROLL,
)
