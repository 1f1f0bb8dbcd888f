"""From the exponential loss to α, the choice of classifier and the log-odds."""

from ..proof import Recall, Step, Suppose, Take

FACTORS = Step(
    "The loss factors",
    "李航 theorem 8.3 and (8.19)–(8.23), and the tutorial's (1.3)–(1.7)",
    "Round $m$ adds $α G$ to the score so far, and seeks the $α$ and $G$ with the least "
    "exponential loss $E$. The earlier rounds are fixed, so all that is left of them is one "
    "positive number $u_i$ for each row.",
    (
        Take("y_i = ±1", "G(x_i) = ±1", "f_{m−1}(x_i) ∈ ℝ", "α ∈ ℝ"),
        "u_i := exp(−y_i f_{m−1}(x_i)) > 0",
        "E(α) := Σ exp(−y_i (f_{m−1}(x_i) + α G(x_i))) = Σ u_i exp(−α y_i G(x_i))",
    ),
)

SPLIT = Step(
    "Right rows and wrong rows",
    "李航 theorem 8.3, and the tutorial's (1.8)",
    "The product $y_i G(x_i)$ is $1$ where $G$ is right and $−1$ where it is wrong, so the "
    "exponential takes only two values. Wrong means wrong by the new classifier $G$, not by the "
    "ensemble. We write $R$ and $W$ for the totals of the $u_i$ on the two kinds of row.",
    (
        Take("y_i = ±1", "G(x_i) = ±1", "u_i > 0", "α ∈ ℝ", "R > 0", "W > 0"),
        "right := I(G(x_i) = y_i)",
        "wrong := I(G(x_i) ≠ y_i)",
        Suppose("Σ_right u_i = R", "Σ_wrong u_i = W"),
        "E(α) := Σ u_i exp(−α y_i G(x_i)) = exp(−α) R + exp(α) W"
        " = exp(−α) Σ u_i + (exp(α) − exp(−α)) W",
    ),
    example=("R", "W"),
)

WEIGHTS = Step(
    "Weights and the weighted error",
    "李航 (8.1), (8.5), and the tutorial's (1.12)",
    "Dividing by a positive constant moves no minimum, so scale the $u_i$ to weights that sum "
    "to 1. The loss becomes the algorithm's normaliser, and depends on $G$ only through its "
    "weighted error $e_m$.",
    (
        "w_{m,i} := u_i / (Σ u_i)",
        "e_m := weighted_error(w_{m,i}, y_i, G(x_i)) = Σ w_{m,i} I(G(x_i) ≠ y_i) = W / (R + W)",
        "Z(α) := normalizer(w_{m,i}, α, y_i, G(x_i)) = Σ w_{m,i} exp(−α y_i G(x_i))"
        " = E(α) / (Σ u_i) = (1 − e_m) exp(−α) + e_m exp(α)",
    ),
    continues=SPLIT,
    example=("w_{m,i}", "e_m"),
)

DERIVATIVE = Step(
    "The derivative of the exponential loss",
    "李航 theorem 8.3, and the tutorial's (1.9)",
    "For a given $G$, the totals $R$ and $W$ of the right and the wrong rows are constants. So "
    "differentiate the loss $E$ to find the best $α$.",
    (
        "E(α) = exp(−α) R + exp(α) W",
        "E′(α) = exp(α) W − exp(−α) R = −exp(−α) Σ u_i + (exp(α) + exp(−α)) W",
    ),
    continues=WEIGHTS,
)

ROOT = Step(
    "Its only real root",
    "李航 (8.2), and the tutorial's (1.10)–(1.12)",
    "The derivative is zero where its two terms balance, and taking logarithms gives $α_m$. It "
    "is negative everywhere to the left and positive everywhere to the right, so there is no "
    "other root.",
    (
        "α_m := alpha(e_m) = ½ ln((1 − e_m) / e_m) = ½ ln(R / W)",
        "exp(−α_m) R = exp(α_m) W",
        "E′(α_m) = 0",
        Take("t > 0"),
        "E′(α_m − t) < 0 < E′(α_m + t)",
    ),
    continues=DERIVATIVE,
    example=("α_m",),
)

MINIMUM = Step(
    "The root is the minimum",
    "李航 theorem 8.3",
    "A root could be a maximum, but the second derivative is the loss itself, which is positive. "
    "Indeed every other $α$, on either side, has a larger loss.",
    ("E″(α) = E(α) > 0", "E(α_m − t) > E(α_m)", "E(α_m + t) > E(α_m)"),
    continues=ROOT,
    example=("E(0)", "E(α_m)"),
)

POSITIVE = Step(
    "A classifier that beats chance gets a positive vote",
    "李航 (8.2)",
    "Guessing has the error $½$ and gets no vote. Any smaller error gives a positive $α$.",
    ("alpha(½) = 0", Take("0 < e < ½"), "alpha(e) > 0"),
)

BEST = Step(
    "The best classifier has the least weighted error",
    "李航 theorem 8.3, and the tutorial's (1.8)",
    "By the previous step, any error $e$ below $½$ gives a positive $α$. At every such $α$, a "
    "classifier $H$ whose error is larger than that of $G$ has the larger loss. So $G$ can be "
    "chosen before $α$.",
    (
        Recall(POSITIVE),
        "α := alpha(e) > 0",
        Take("H(x_i) = ±1", "t > 0"),
        Suppose("weighted_error(w_{m,i}, y_i, H(x_i)) = e_m + t"),
        "normalizer(w_{m,i}, α, y_i, H(x_i)) = Z(α) + (exp(α) − exp(−α)) t > Z(α)",
    ),
    continues=WEIGHTS,
)

LOG_ODDS = Step(
    "Half the log-odds",
    "",
    "At a point where $y = 1$ has probability $p$, the score $f$ has the expected loss $L(f)$. "
    "That is $Z(α)$ with $1 − p$ for the error, so the formula for $α_m$ minimises it, and a "
    "score can be read as a probability.",
    (
        Take("0 < p < 1", "t > 0"),
        "L(f) := p exp(−f) + (1 − p) exp(f)",
        "f_{min} := alpha(1 − p) = ½ ln(p / (1 − p))",
        "L(f_{min} − t) > L(f_{min})",
        "L(f_{min} + t) > L(f_{min})",
        "p = 1 / (1 + exp(−2 f_{min}))",
    ),
)
