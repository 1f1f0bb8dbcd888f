"""`boost`: check the arguments, run algorithm 8.1 and keep its rounds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, cast

import numpy as np
from numpy.typing import ArrayLike

from . import learners
from .algorithm import Round, Step, Task, run
from .arithmetic import FLOAT, MAX_WEIGHTS, PrecisionLost, certified, exact
from .data import Rows, read_labels, read_table, read_weights
from .model import Model
from .resampling import Draws, Form, Sample, read_draws
from .stumps import CRITERIA, Criterion
from .typedefs import Classifier, Learner
from .variants import Rule, Variant

MAX_CLASSES = 1_000


def boost(
    X: Rows,
    y: ArrayLike,
    n_rounds: int = 50,
    *,
    criterion: Criterion = "error",
    learner: Learner | Sequence[Classifier] | None = None,
    arithmetic: Literal["float", "exact", "certified"] = "float",
    sample_weight: ArrayLike | None = None,
    learning_rate: float = 1.0,
    variant: Variant = "samme",
    resample: Form | None = None,
    draws: Draws = 0,
    on_round: Callable[[int], object] = lambda m: None,
) -> Model:
    """Boost stumps chosen by `criterion`, or `learner`: one to fit, or a list to take in order.

    With `resample="replace"` the drawn rows become the data; with `"train"` they train the
    classifier while the weights carry on. `draws` is a seed, a list of numbers in (0, 1] for
    each resample, or "copies". `on_round` is told the number of each finished round.
    """
    _choose("criterion", criterion, *CRITERIA)
    _choose("arithmetic", arithmetic, "float", "exact", "certified")
    _choose("resample", resample, None, "replace", "train")
    if not isinstance(n_rounds, int | np.integer) or n_rounds < 1:
        raise ValueError(f"n_rounds must be a whole number above 0, not {n_rounds!r}")
    table, n_rounds, draws = read_table(X), int(n_rounds), read_draws(draws, resample)
    classes, indices = read_labels(y, len(table))
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"y has {len(classes):,} classes; the limit is {MAX_CLASSES:,}")
    shares = read_weights(sample_weight, len(table))
    rule = Rule(len(classes), variant, learning_rate)
    if arithmetic == "exact" and learning_rate != 1:
        raise ValueError('a learning_rate makes the weights irrational: use "certified"')
    if arithmetic == "exact" and len(table) > MAX_WEIGHTS:
        raise ValueError(f'exact arithmetic takes {MAX_WEIGHTS:,} rows at most: use "certified"')
    task = Task(table, indices, classes.tolist(), shares, n_rounds, rule, FLOAT, resample, draws)

    def fit(task: Task) -> Model:
        if learner is None:
            learn = learners.stumps(table, indices, classes, shares, criterion)
        elif isinstance(learner, list | tuple) and all(_has(c, "predict") for c in learner):
            learn = learners.listed(learner)
        elif _has(learner, "fit") and _has(learner, "predict"):
            learn = learners.fitted(table, classes[indices], cast(Learner, learner))
        else:
            raise ValueError(
                "learner must be an instance with fit and predict, or a list of classifiers"
            )
        rounds: list[Round] = []
        tried: list[Classifier] = []

        def remember(sample: Sample) -> Classifier | None:
            if (classifier := learn(sample)) is not None:
                tried.append(classifier)
            return classifier

        steps = run(task, remember)
        while isinstance(step := next(steps), Step):
            rounds.append(step.round)
            on_round(len(rounds))
        return Model(tuple(rounds), step, classes, list(getattr(X, "columns", [])), task, tried)

    if arithmetic != "certified":
        return fit(replace(task, numbers=exact()) if arithmetic == "exact" else task)
    bits = 256 + 2 * min(n_rounds, 10_000)  # as a rule, a round loses under two bits
    while True:
        try:
            return fit(replace(task, numbers=certified(bits)))
        except PrecisionLost:
            bits *= 2


def _has(instance: object, method: str) -> bool:
    return hasattr(instance, method) and not isinstance(instance, type)


def _choose(name: str, value: object, *choices: object) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
