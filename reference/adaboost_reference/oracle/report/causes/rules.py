"""The causes that one run shows in its classifiers, its length and its vote."""

from .cause import Cause

TABLE = [
    Cause(
        "no-label",
        "learner",
        "a classifier answers with something that is no label of y",
        "return one of y's labels for every row, also for an x equal to the threshold",
    ),
    Cause(
        "stump-mismatch",
        "learner",
        "a round's `stump` does not give its `predictions`",
        "report the classifier that predicts; x <= threshold goes left",
    ),
    Cause(
        "perfect-lost",
        "alpha",
        "a classifier with e = 0 is lost, usually to a division by 0 or a NaN",
        "at e = 0, let that classifier decide alone and stop",
    ),
    Cause(
        "perfect-outvoted",
        "alpha",
        "a classifier with e = 0 gets a small alpha, and the others outvote it",
        "give it more than all other alphas together, or drop the others",
    ),
    Cause(
        "vote-unweighted",
        "vote",
        "every classifier gets one vote, whatever its alpha",
        "predict sign(sum(alpha * G(x)))",
    ),
    Cause(
        "vote-incomplete",
        "vote",
        "the vote leaves out some of the rounds",
        "sum alpha * G(x) over all rounds",
    ),
    Cause(
        "vote-labels-not-signs",
        "vote",
        "labels such as 0/1 or 1/2 are summed as if they were -1/+1",
        "map the labels to -1 and +1 before the vote",
    ),
    Cause(
        "wrong-vote",
        "vote",
        "the final answer is not the weighted vote of the reported classifiers",
        "predict sign(sum(alpha * G(x))), or with many classes the largest sum of alphas",
    ),
    Cause(
        "wrong-scores",
        "vote",
        "the scores are no positive multiple of sum(alpha * G(x))",
        "sum alpha * G(x), with G(x) = +1 for the label that sorts last",
    ),
    Cause(
        "not-best-stump",
        "learner",
        "the stump is not the best one by the declared criterion",
        "try every feature, threshold and direction under the current weights",
    ),
    Cause(
        "stall",
        "learner",
        "the weak learner keeps returning classifiers at chance, though a better stump exists",
        "try every feature, threshold and direction, and label each side by its weighted majority",
    ),
    Cause(
        "early-stop",
        "stop",
        "the run stops while training errors are left and a stump still beats chance",
        "stop only at e = 0, at chance or with no training error; search every stump",
    ),
    Cause(
        "extra-rounds",
        "stop",
        "there are more rounds than were asked for",
        "check the loop's bounds, and clear the learners when fit begins",
    ),
]
