"""The causes of wrong errors, alphas and weights: their ids and their words."""

from .statements import Cause

ALPHA = "alpha = ½ ln((1 - e)/e)"
UPDATE = "w *= exp(-alpha * y * G(x)) with alpha = ½ ln((1 - e)/e), then w /= sum(w)"

HALF_STEP = Cause(
    "half-step",
    "only one side is rescaled, by exp(alpha), or (y == G) stands in the exponent",
    UPDATE,
)
DOUBLE_STEP = Cause(
    "double-step",
    "alpha is the full ln((1 - e)/e), and both sides are rescaled by it",
    "halve alpha, or rescale only the misclassified rows",
)
UPDATE_REVERSED = Cause(
    "update-reversed",
    "the update has the wrong sign: misclassified rows lose weight",
    UPDATE,
)
ALPHA_SQUARED = Cause(
    "alpha-squared",
    "alpha stands twice in the exponent",
    "use the bare G(x) = ±1 in the update, not alpha * G(x)",
)
ENSEMBLE_SIGN = Cause(
    "ensemble-sign",
    "rows are reweighted by the ensemble's sign, not by the new classifier",
    "use this round's G(x) in the update",
)
ENSEMBLE_SCORE = Cause(
    "ensemble-score",
    "the old weights are multiplied by exp(-y f(x)), so earlier rounds count again",
    "use only this round's alpha * G(x) in the update",
)
NOT_NORMALIZED = Cause(
    "not-normalized",
    "e is summed from weights that do not total 1: they are divided by the old total, or never",
    "divide the updated weights by their own sum",
)
ADDED_NOT_MULTIPLIED = Cause(
    "added-not-multiplied",
    "the exponential is added to the weight",
    UPDATE,
)
WEIGHTS_RESET = Cause(
    "weights-reset",
    "each update starts from the first weights, not from the last round's",
    "multiply the current weights, and set them to 1/n only once",
)
ERROR_UNWEIGHTED = Cause(
    "error-unweighted",
    "the error counts rows, or the weights never change",
    "e = the sum of the current weights of the misclassified rows",
)
ERROR_AVERAGED = Cause(
    "error-averaged",
    "the weighted error is divided by the number of rows",
    "sum the weights of the misclassified rows; do not take their mean",
)
RESAMPLE_LABELS = Cause(
    "resample-labels",
    "predictions on the drawn rows are scored against the original labels",
    "draw y together with X, and score against the drawn y",
)
ALPHA_GROWS_WITH_ERROR = Cause(
    "alpha-grows-with-error",
    "alpha is ½ ln((1 + e)/(1 - e)), the formula for the edge, applied to the error",
    ALPHA,
)
ALPHA_CONSTANT = Cause(
    "alpha-constant",
    "every classifier gets the same alpha, whatever its error",
    "alpha = ½ ln((1 - e)/e); if this is Real or Gentle AdaBoost, give `outputs` and "
    "declare the variant",
)
LOG_BASE = Cause(
    "log-base",
    "alpha is taken with log10 or log2, but the update with exp",
    "use the natural logarithm",
)
FIXED_FACTOR = Cause(
    "fixed-factor",
    "misclassified rows grow by a fixed factor, whatever alpha is",
    UPDATE,
)
LABELS_NOT_SIGNS = Cause(
    "labels-not-signs",
    "labels such as 0/1 or 1/2 are multiplied as if they were -1/+1",
    "map the labels to -1 and +1 before the update",
)
RATE_MISSES_CLASS_TERM = Cause(
    "rate-misses-class-term",
    "the learning rate is not applied to SAMME's ln(K - 1)",
    "alpha = rate * (ln((1 - e)/e) + ln(K - 1))",
)
RATE_MISSES_UPDATE = Cause(
    "rate-misses-update",
    "the learning rate shrinks alpha in the vote, but not in the update",
    "use the same shrunken alpha in both",
)
SAMPLE_WEIGHT_IGNORED = Cause(
    "sample-weight-ignored",
    "the run starts from equal weights, though sample_weight is declared",
    "start from sample_weight / sum(sample_weight)",
)
WEIGHTS_ROUNDED = Cause(
    "weights-rounded",
    "the weights are rounded to a few decimals after each update",
    "keep full precision, and round only for printing",
)
GUARD_TOO_WIDE = Cause(
    "guard-too-wide",
    "e is clipped, padded or smoothed, against e = 0, by so much that ordinary alphas change",
    "treat e = 0 on its own, or use a guard of 1e-10 or less",
)
WEIGHTS_RESTART = Cause(
    "weights-restart",
    "the weights start from equal again: a second pass, or a second fit on top of the first",
    "set the weights to 1/n once, and clear the learners when fit begins",
)
FLIPPED_CLASSIFIER = Cause(
    "flipped-classifier",
    "alpha belongs to the opposite of the classifier that predicts",
    "store the direction together with the best threshold, and keep alpha's sign",
)
THRESHOLD_SIDE = Cause(
    "threshold-side",
    "alpha belongs to a stump that puts the rows at the threshold on the other side",
    "use one comparison, < or <=, for scoring and for predicting, in both directions",
)
UNDECLARED_LEARNING_RATE = Cause(
    "undeclared-learning-rate",
    "every alpha is scaled, in the update too: a learning rate other than the declared one",
    "if that is meant, declare it",
)
UNDECLARED_VARIANT = Cause(
    "undeclared-variant",
    "the numbers are those of another variant than the declared one",
    "if that is meant, declare it; SAMME adds ln(K - 1) to alpha and M1 does not",
)
CARRIED_ROUNDING = Cause(
    "carried-rounding",
    "rounded numbers were carried from step to step",
    "keep full precision and round only for printing, or loosen --tolerance",
)
WEIGHTS_OVERFLOW = Cause(
    "weights-overflow",
    "the weights are never normalised, and underflow or overflow floating point",
    "divide the weights by their sum in every round",
)
DRAWS_IGNORE_WEIGHTS = Cause(
    "draws-ignore-weights",
    "the drawn rows do not follow the weights",
    "draw each row with probability equal to its updated weight",
)
ERROR_OF_RIGHT_ROWS = Cause(
    "error-of-right-rows",
    "the error sums the weights of the rows that are right",
    "sum the weights of the rows where G(x) != y",
)
WRONG_ERROR = Cause(
    "wrong-error",
    "the error is another sum than that of the misclassified rows' weights",
    "e = sum(w[G(x) != y]) / sum(w)",
)
WRONG_ALPHA = Cause(
    "wrong-alpha",
    "alpha is another function of the error",
    ALPHA,
)
WRONG_UPDATE = Cause(
    "wrong-update",
    "the weights are updated by another formula",
    UPDATE,
)
FIRST_WEIGHTS = Cause(
    "first-weights",
    "the first weights do not total 1, and the error is summed from them",
    "start each of the n rows at 1/n",
)
UNDECLARED_BALANCED = Cause(
    "undeclared-balanced",
    "each class starts with an equal share of the weight",
    "if that is meant, declare it; otherwise start each of the n rows at 1/n",
)
UNDECLARED_RESTARTS = Cause(
    "undeclared-restarts",
    "the weights start again after a classifier at or above chance",
    "if that is meant, declare it; otherwise stop there",
)
NOT_TEXTBOOK = Cause(
    "not-textbook",
    "the run is right, but by other conventions than 李航's",
    "use alpha = ½ ln((1 - e)/e), rescale both sides and keep the weights' total at 1; or "
    "leave out --textbook",
)
ROUNDS_MERGED = Cause(
    "rounds-merged",
    "a classifier that is chosen again is stored once, with its alphas summed",
    "give the rounds unmerged, in their order, each with its own alpha",
)
OTHER_ALGORITHM = Cause(
    "other-algorithm",
    "this is another boosting algorithm than discrete AdaBoost",
    "declare its variant, or run discrete AdaBoost",
)
