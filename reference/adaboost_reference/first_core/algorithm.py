"""Algorithm 8.1: the boosting loop."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from . import formulas
from .arithmetic import Arithmetic
from .learners import Learn, answers
from .resampling import Draws, Form, Sample, sampler
from .stumps import TIE
from .typedefs import Classifier, Indices, Label, Number, Signs, Table, Vector
from .variants import Rule

MAX_ALPHA = 350.0  # exp(2α) must fit a float

# The formulas only ask whether y and G agree. So every y_i is taken as +1, and G(x_i) as
# +1 where it is right and −1 where it is wrong, whatever the labels and however many.
Y: Signs = np.array(1, dtype=np.int8)


class Stop(StrEnum):
    DONE = "all the rounds asked for were run"
    PERFECT = "a classifier decides every row alone"
    CHANCE = "the next classifier is no better than chance"
    NO_CLASSIFIER = "the list of classifiers ran out"
    NO_DRAW = "no further draw gave a usable classifier"
    RANGE = "the weights left the range of floating point"


@dataclass(frozen=True)
class Round:
    classifier: Classifier  # G_m
    error: Number  # e_m
    alpha: Number  # α_m
    normalizer: Number  # Z_m


@dataclass(frozen=True)
class Step:
    """A round together with its numbers for each row of `sample`."""

    round: Round
    sample: Sample  # its weights are D_m
    agreement: Signs  # y_i G_m(x_i)
    weights: Vector  # D_{m+1}


@dataclass(frozen=True)
class Task:
    X: Table
    y: Indices  # into `classes`
    classes: list[Label]
    shares: Vector  # D_1, before normalising
    n_rounds: int
    rule: Rule
    numbers: Arithmetic
    resample: Form | None
    draws: Draws


def run(task: Task, learn: Learn) -> Iterator[Step | Stop]:
    """Yield each round, and last the reason for stopping."""
    samples = sampler(task.resample, task.draws, task.numbers)
    last = Sample(task.numbers.normalized(task.shares))
    for m in range(1, task.n_rounds + 1):
        task.numbers.check(m, last.weights)
        step: Step | Stop = Stop.NO_DRAW
        for sample in samples(m, last):  # just one, unless resampling
            classifier = learn(sample)
            with task.numbers.context():
                step = Stop.NO_CLASSIFIER if classifier is None else play(task, classifier, sample)
            if isinstance(step, Step):
                break
        yield step
        if isinstance(step, Stop):
            return
        if math.isinf(step.round.alpha):
            yield Stop.PERFECT
            return
        last = Sample(step.weights, step.sample.rows)
    yield Stop.DONE


def play(task: Task, classifier: Classifier, sample: Sample) -> Step | Stop:
    """One round: e_m, α_m, Z_m and D_{m+1}."""
    numbers, rule, w = task.numbers, task.rule, sample.weights
    on_all_rows = agreement(answers(classifier, task.X, task.classes) == task.y)
    g = on_all_rows if sample.rows is None else on_all_rows[sample.rows]

    e = formulas.weighted_error(w, Y, g)
    if abs(float(e) - rule.chance) <= TIE or (rule.n_classes > 2 and float(e) > rule.chance):
        return Stop.CHANCE if sample.drawn is None else Stop.NO_DRAW
    if not TIE < float(e) < 1 - TIE and np.ptp(signs := on_all_rows[task.shares > 0]) == 0:
        a = int(signs[0]) * numbers.number(math.inf)  # right on every row, or wrong on every row
        return Step(Round(classifier, e, a, numbers.number(0)), sample, g, w)
    if not 0 < float(e) < 1 or abs(float(a := rule.alpha(e, numbers))) > MAX_ALPHA:
        return Stop.RANGE if sample.drawn is None else Stop.NO_DRAW

    z = formulas.normalizer(w, a, Y, g, numbers.exp)
    new_weights = formulas.next_weights(w, a, z, Y, g, numbers.exp)
    return Step(Round(classifier, e, a, z), sample, g, new_weights)


def agreement(right: np.typing.NDArray[np.bool_]) -> Signs:
    """y_i G(x_i): +1 on the right rows and −1 on the wrong ones."""
    return right * np.int8(2) - np.int8(1)
