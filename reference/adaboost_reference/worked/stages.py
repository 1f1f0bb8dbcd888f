"""The ensemble after each round, in one pass over the rounds."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal

import numpy as np

from ..first_core.algorithm import Step
from ..first_core.arithmetic import FLOAT
from ..first_core.learners import answers
from ..first_core.model import Model
from ..first_core.stumps import TIE
from ..first_core.typedefs import Indices

WIDE = Context(Emin=MIN_EMIN, Emax=MAX_EMAX)  # a long run's ΠZ leaves the range of floats


@dataclass(frozen=True)
class Stage:
    m: int
    step: Step
    wrong: Indices  # the rows of X that the first m rounds misclassify
    error: float  # their weight under D_1
    bound: Decimal | None  # Z_1 … Z_m, which is no bound once drawn rows replace the data


def stages(model: Model) -> Iterator[Stage]:
    """Each round with the ensemble's training error and its bound.

    The bound holds for any learning rate and any number of classes: a misclassified row has
    at least as much α against it as for it, so exp(−Σ α y G) ≥ 1. It may exceed 1.
    """
    task, (n, k) = model.task, (len(model.task.y), len(model.classes))
    first_weights = FLOAT.normalized(task.shares)
    votes, places = np.zeros(k * n), np.arange(n)
    leader, most, bound = np.full(n, k - 1, dtype=np.int16), np.zeros(n), Decimal(1)
    for m, step in enumerate(model.steps(), 1):
        said, a = answers(step.round.classifier, task.X, task.classes), float(step.round.alpha)
        said = 1 - said if a < 0 else said  # only with two classes: a vote for the other one
        cells = said * np.intp(n) + places
        votes[cells] = total = votes[cells] + abs(a)
        wins = (total * (1 - TIE) > most) | ((total >= most * (1 - TIE)) & (said > leader))
        leader, most = leader + wins * (said - leader), np.maximum(most, total)
        wrong = np.flatnonzero(leader != task.y)
        bound = WIDE.multiply(bound, Decimal(float(step.round.normalizer)))
        error = float(first_weights[wrong].sum())
        yield Stage(m, step, wrong, error, None if task.resample == "replace" else bound)
