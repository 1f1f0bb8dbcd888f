"""The normaliser and the update, at the best α."""

from ..proof import Step
from .loss import ROOT

NORMALIZER = Step(
    "The normaliser",
    "李航 (8.5), theorem 8.2",
    "Put $α_m$ back into the loss, to see what the round has gained. The edge $γ_m$ is by how "
    "much $G$ beats guessing.",
    (
        "exp(α_m) = √((1 − e_m) / e_m)",
        "γ_m := ½ − e_m",
        "Z_m := normalizer(w_{m,i}, α_m, y_i, G(x_i)) = (1 − e_m) exp(−α_m) + e_m exp(α_m)"
        " = 2 √(e_m (1 − e_m)) = √(1 − 4 γ_m²)",
    ),
    continues=ROOT,
    example=("γ_m", "Z_m"),
)

UPDATE = Step(
    "The update, and why weights stay rational",
    "李航 (8.3), (8.4)",
    "A row's next weight is its share of the loss that is left. The square roots in $exp(α_m)$ "
    "and $Z_m$ cancel, so fractions stay fractions. The last line runs one round of the boosting "
    "loop itself, which must give the same weights.",
    (
        "w_{m+1,i} := next_weights(w_{m,i}, α_m, Z_m, y_i, G(x_i))"
        " = (w_{m,i} / Z_m) exp(−α_m y_i G(x_i))"
        " = w_{m,i} (I(G(x_i) = y_i) / (2 (1 − e_m)) + I(G(x_i) ≠ y_i) / (2 e_m))",
        "Σ w_{m+1,i} = 1",
        "one_round(w_{m,i}, y_i, G(x_i)) = w_{m+1,i}",
    ),
    continues=NORMALIZER,
    example=("w_{m+1,i}",),
)

SPENT = Step(
    "The last classifier is left at chance",
    "李航 (8.1), (8.4)",
    "Under the new weights the same $G$ has an error of exactly one half. It would get $α = 0$, "
    "so the next round has to find something new.",
    (
        "weighted_error(w_{m+1,i}, y_i, G(x_i)) = Σ_wrong w_{m+1,i}"
        " = (Σ_wrong w_{m,i}) / (2 e_m) = ½",
    ),
    continues=UPDATE,
)
