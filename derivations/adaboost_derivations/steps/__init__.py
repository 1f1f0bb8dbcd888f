"""The derivation, in reading order."""

from . import bound, equivalences, loss, real, samme, weights

PARTS = {
    "The exponential loss": [loss.FACTORS, loss.SPLIT, loss.WEIGHTS],
    "Where α comes from": [loss.DERIVATIVE, loss.ROOT, loss.MINIMUM, loss.POSITIVE, loss.BEST],
    "The new weights": [weights.NORMALIZER, weights.UPDATE, weights.SPENT],
    "The training error bound": [
        bound.UNROLL,
        bound.TRAINING_ERROR,
        bound.TANGENT,
        bound.ONE_FACTOR,
        bound.PRODUCT,
        bound.CHAIN,
        bound.STEADY_EDGE,
    ],
    "What the score estimates": [loss.LOG_ODDS],
    "The same algorithm, and one that is not": [
        equivalences.FLIP,
        equivalences.FULL_LOGARITHM,
        equivalences.EQUALITY,
    ],
    "Many classes, with SAMME": [
        samme.CODES,
        samme.LOSS,
        samme.MINIMUM,
        samme.GUESSING,
        samme.UPDATE,
        samme.TWO_CLASSES,
        samme.BOUND,
    ],
    "Real and Gentle AdaBoost": [real.LEAF, real.STUMP, real.NEWTON],
}
STEPS = [step for steps in PARTS.values() for step in steps]
