"""Real and Gentle AdaBoost: (8.4) and (8.5) with α = 1 and a real-valued G."""

from ..proof import Step, Suppose, Take

LEAF = Step(
    "Half the log-odds minimises Z on a leaf",
    "李航 (8.5)",
    "In Real AdaBoost a classifier answers a real number $h$ on each leaf, and $α$ is 1. Take the "
    "rows of one leaf, where the two classes weigh $W_+$ and $W_−$. Their part of the normaliser "
    "is least at half the log-odds.",
    (
        Take("y_i = ±1", "w_i > 0", "W_+ > 0", "W_− > 0", "h ∈ ℝ", "t > 0"),
        Suppose("Σ w_i I(y_i = 1) = W_+", "Σ w_i I(y_i = −1) = W_−"),
        "Z(h) := normalizer(w_i, 1, y_i, h) = W_+ exp(−h) + W_− exp(h)",
        "h_{min} := half_log_odds(W_+, W_−) = ½ ln(W_+ / W_−)",
        "Z(h_{min} − t) > Z(h_{min})",
        "Z(h_{min} + t) > Z(h_{min})",
        "Z(h_{min}) = 2 √(W_+ W_−)",
    ),
)

STUMP = Step(
    "The best real stump has the least Z",
    "李航 (8.4) and (8.5)",
    "A stump sends each row to the leaf $s_i = ±1$. The classes weigh $A_+$ and $A_−$ on one "
    "leaf, and $B_+$ and $B_−$ on the other. With half the log-odds on both, the normaliser is "
    "the sum of $2 √(W_+ W_−)$ over the leaves, which is the cost that the stump search "
    "minimises. The book's update then gives weights that sum to 1, and balances each leaf.",
    (
        Take("y_i = ±1", "s_i = ±1", "w_i > 0", "A_+ > 0", "A_− > 0", "B_+ > 0", "B_− > 0"),
        "left := I(s_i = 1)",
        "right := I(s_i = −1)",
        Suppose("Σ_left w_i I(y_i = 1) = A_+", "Σ_left w_i I(y_i = −1) = A_−"),
        Suppose("Σ_right w_i I(y_i = 1) = B_+", "Σ_right w_i I(y_i = −1) = B_−"),
        "G(x_i) := I(s_i = 1) half_log_odds(A_+, A_−) + I(s_i = −1) half_log_odds(B_+, B_−)",
        "Z_m := normalizer(w_i, 1, y_i, G(x_i)) = 2 √(A_+ A_−) + 2 √(B_+ B_−)"
        " = least_z(A_−, A_+, B_−, B_+)",
        "v_i := next_weights(w_i, 1, Z_m, y_i, G(x_i)) = (w_i / Z_m) exp(−y_i G(x_i))",
        "Σ v_i = 1",
        "Σ_left v_i y_i = Σ_right v_i y_i = 0",
    ),
)

NEWTON = Step(
    "Gentle AdaBoost takes one Newton step",
    "",
    "Gentle AdaBoost does not go all the way to the minimum on a leaf. It takes one step of "
    "Newton's method from $h = 0$. That step is the weighted mean of the labels, so it lies "
    "between $−1$ and $1$ and is the least-squares fit to them.",
    (
        "h_1 := gentle_output(W_+, W_−) = −Z′(0) / Z″(0) = (Σ w_i y_i) / (Σ w_i)",
        "−1 < h_1 < 1",
        "Σ w_i (y_i − h)² = Σ w_i (y_i − h_1)² + (h − h_1)² Σ w_i",
    ),
    continues=LEAF,
)
