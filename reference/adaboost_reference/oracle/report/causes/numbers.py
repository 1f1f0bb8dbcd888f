"""The causes of wrong errors, alphas and weights."""

from .cause import Cause

UPDATE = "w *= exp(-alpha * y * G(x)) with alpha = ½ ln((1 - e)/e), then w /= sum(w)"

TABLE = [
    Cause(
        "half-step",
        "update",
        "only one side is rescaled, by exp(alpha), or (y == G) stands in the exponent",
        UPDATE,
    ),
    Cause(
        "double-step",
        "update",
        "alpha is the full ln((1 - e)/e), and both sides are rescaled by it",
        "halve alpha, or rescale only the misclassified rows",
    ),
    Cause(
        "update-reversed",
        "update",
        "the update has the wrong sign: misclassified rows lose weight",
        UPDATE,
    ),
    Cause(
        "alpha-squared",
        "update",
        "alpha stands twice in the exponent",
        "use the bare G(x) = ±1 in the update, not alpha * G(x)",
    ),
    Cause(
        "ensemble-sign",
        "update",
        "rows are reweighted by the ensemble's sign, not by the new classifier",
        "use this round's G(x) in the update",
    ),
    Cause(
        "ensemble-score",
        "update",
        "the old weights are multiplied by exp(-y f(x)), so earlier rounds count again",
        "use only this round's alpha * G(x) in the update",
    ),
    Cause(
        "not-normalized",
        "update",
        "e is summed from weights that do not total 1: they are divided by the old total, or never",
        "divide the updated weights by their own sum",
    ),
    Cause(
        "added-not-multiplied",
        "update",
        "the exponential is added to the weight",
        UPDATE,
    ),
    Cause(
        "weights-reset",
        "update",
        "each update starts from the first weights, not from the last round's",
        "multiply the current weights, and set them to 1/n only once",
    ),
    Cause(
        "error-unweighted",
        "error",
        "the error counts rows, or the weights never change",
        "e = the sum of the current weights of the misclassified rows",
    ),
    Cause(
        "error-averaged",
        "error",
        "the weighted error is divided by the number of rows",
        "sum the weights of the misclassified rows; do not take their mean",
    ),
    Cause(
        "resample-labels",
        "error",
        "predictions on the drawn rows are scored against the original labels",
        "draw y together with X, and score against the drawn y",
    ),
    Cause(
        "alpha-grows-with-error",
        "alpha",
        "alpha is ½ ln((1 + e)/(1 - e)), the formula for the edge, applied to the error",
        "alpha = ½ ln((1 - e)/e)",
    ),
    Cause(
        "alpha-constant",
        "alpha",
        "every classifier gets the same alpha, whatever its error",
        "alpha = ½ ln((1 - e)/e)",
    ),
    Cause(
        "log-base",
        "alpha",
        "alpha is taken with log10 or log2, but the update with exp",
        "use the natural logarithm",
    ),
    Cause(
        "fixed-factor",
        "update",
        "misclassified rows grow by a fixed factor, whatever alpha is",
        UPDATE,
    ),
    Cause(
        "labels-not-signs",
        "update",
        "labels such as 0/1 or 1/2 are multiplied as if they were -1/+1",
        "map the labels to -1 and +1 before the update",
    ),
    Cause(
        "rate-misses-class-term",
        "alpha",
        "the learning rate is not applied to SAMME's ln(K - 1)",
        "alpha = rate * (ln((1 - e)/e) + ln(K - 1))",
    ),
    Cause(
        "rate-misses-update",
        "update",
        "the learning rate shrinks alpha in the vote, but not in the update",
        "use the same shrunken alpha in both",
    ),
    Cause(
        "sample-weight-ignored",
        "update",
        "the run starts from equal weights, though sample_weight is declared",
        "start from sample_weight / sum(sample_weight)",
    ),
    Cause(
        "weights-rounded",
        "update",
        "the weights are rounded to a few decimals after each update",
        "keep full precision, and round only for printing",
    ),
    Cause(
        "guard-too-wide",
        "alpha",
        "e is clipped or padded, against e = 0, by so much that ordinary alphas change",
        "treat e = 0 on its own, or use a guard of 1e-10 or less",
    ),
    Cause(
        "weights-restart",
        "update",
        "the weights start from equal again: a second pass, or a second fit on top of the first",
        "set the weights to 1/n once, and clear the learners when fit begins",
    ),
    Cause(
        "flipped-classifier",
        "learner",
        "alpha belongs to the opposite of the classifier that predicts",
        "store the direction together with the best threshold, and keep alpha's sign",
    ),
    Cause(
        "threshold-side",
        "learner",
        "alpha belongs to a stump that puts the rows at the threshold on the other side",
        "use one comparison, < or <=, for scoring and for predicting, in both directions",
    ),
    Cause(
        "undeclared-learning-rate",
        "alpha",
        "every alpha is scaled, in the update too: a learning rate other than the declared one",
        "if that is meant, declare it",
    ),
    Cause(
        "undeclared-variant",
        "alpha",
        "the alphas are those of the other rule for many classes",
        "if that is meant, declare it; SAMME adds ln(K - 1) to alpha and M1 does not",
    ),
    Cause(
        "carried-rounding",
        None,
        "rounded numbers were carried from step to step",
        "keep full precision and round only for printing, or loosen --tolerance",
    ),
    Cause(
        "weights-overflow",
        "update",
        "the weights are never normalised, and have left the range of floating point",
        "divide the weights by their sum in every round",
    ),
    Cause(
        "draws-ignore-weights",
        "update",
        "the drawn rows do not follow the weights",
        "draw each row with probability equal to its updated weight",
    ),
]
