"""Recognising a tree that was grown by the best cut at each node, with majorities as leaves."""

from itertools import islice

import numpy as np

from ...arithmetic import TIE
from ...typedefs import Floats
from ..declarations import Criterion
from ..trace.answers import Answers
from ..trace.run import Run
from .best import COSTS, Stumps, criteria_for
from .splits import is_constant, is_stump

DEEPEST = 5  # deeper trees would fit the answers of other kinds of classifier by accident
TIED_CUTS = 3  # are followed at each node, to bound the work


def is_greedy_tree(run: Run, answers: Answers, w: Floats) -> bool:
    """Do the answers on X come from such a tree under the weights w, by any criterion?"""
    criteria = criteria_for(run)
    if is_stump(run.X, answers):
        stumps = Stumps(run, w)
        return any(stumps.is_best(answers, w, criterion) for criterion in criteria)
    return any(_grows(run, answers, w, criterion, DEEPEST) for criterion in criteria)


def _grows(run: Run, answers: Answers, w: Floats, criterion: Criterion, depth: int) -> bool:
    """The node holds the rows of positive weight."""
    node = Stumps(run, w)
    if is_constant(answers[node.rows]):
        class_weights = np.bincount(run.y, w, len(run.classes))
        return bool(class_weights[answers[node.rows][0]] >= class_weights.max() - TIE)
    if depth == 0 or np.ptp(run.y[node.rows]) == 0:
        return False
    best = node.search.near_best(w[node.rows] / w.sum(), COSTS[criterion], TIE)
    for split, _ in islice(best, TIED_CUTS):
        left = split.cut.goes_left(run.X)
        if all(_grows(run, answers, w * side, criterion, depth - 1) for side in (left, ~left)):
            return True
    return False
