"""Calling an implementation, and reading what it returns into plain arrays."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NotRequired, Protocol, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from ..terms import Declarations
from .problems import Floats, Integers, Problem

LAST_STAGED_ROUND = 100  # the staged methods are slow, and longer runs show nothing new in them


class Round(TypedDict):
    alpha: float
    predictions: ArrayLike
    error: NotRequired[float]


class Reply(TypedDict):
    rounds: list[Round]
    predictions: ArrayLike
    scores: NotRequired[ArrayLike]


class Tree(Protocol):
    def predict(self, X: Floats) -> ArrayLike: ...


class Model(Tree, Protocol):
    """What is read of scikit-learn's classifier."""

    estimators_: Sequence[Tree]
    estimator_weights_: Floats
    estimator_errors_: Floats

    def decision_function(self, X: Floats) -> ArrayLike: ...
    def predict_proba(self, X: Floats) -> ArrayLike: ...
    def staged_predict(self, X: Floats) -> Iterable[ArrayLike]: ...
    def staged_decision_function(self, X: Floats) -> Iterable[ArrayLike]: ...
    def staged_predict_proba(self, X: Floats) -> Iterable[ArrayLike]: ...
    def staged_score(self, X: Floats, y: Integers, sample_weight: Floats) -> Iterable[float]: ...


Glue = Callable[..., Reply | Model]


@dataclass(frozen=True)
class Vote:
    """An ensemble's outputs. Labels are class codes, with −1 for anything else."""

    labels: Integers
    scores: Floats | None = None
    probabilities: Floats | None = None
    accuracy: float | None = None  # on the training rows, under the first weights


@dataclass
class Fit:
    alphas: Floats
    answers: Integers  # class codes: a row for each round, a column for each row of data
    errors: list[float | None]
    vote: Vote
    stages: list[Vote] | None = None
    changed: list[str] = field(default_factory=list)  # the caller's arrays that were written to


def fit(glue: Glue, problem: Problem, declared: Declarations) -> Fit:
    two = problem.n_classes == 2
    classes = np.array(declared.labels) if two else np.arange(problem.n_classes)
    y, rows = classes[problem.codes], problem.all_rows()
    given: dict[str, Floats | Integers] = {"X": problem.X, "y": y, "X_eval": rows}
    if problem.sample_weight is not None:
        given["sample_weight"] = problem.sample_weight
    lent = {name: array.copy() for name, array in given.items()}
    result = glue(n_rounds=problem.n_rounds, **lent)
    if isinstance(result, Mapping):
        found = _from_reply(result, classes, len(rows))
    else:
        found = _from_model(result, classes, problem)
    found.changed = [name for name in given if not np.array_equal(given[name], lent[name])]
    return found


def _from_reply(reply: Reply, classes: Integers, n_rows: int) -> Fit:
    rounds = reply["rounds"]
    answers = [_codes(round["predictions"], classes, n_rows) for round in rounds]
    scores = _floats(reply["scores"]) if "scores" in reply else None
    return Fit(
        alphas=np.array([float(round["alpha"]) for round in rounds]),
        answers=np.array(answers, dtype=np.int64).reshape(len(rounds), n_rows),
        errors=[float(round["error"]) if "error" in round else None for round in rounds],
        vote=Vote(_codes(reply["predictions"], classes, n_rows), scores),
    )


def _from_model(model: Model, classes: Integers, problem: Problem) -> Fit:
    rows = problem.all_rows()

    def vote(
        labels: ArrayLike, scores: ArrayLike, shares: ArrayLike, accuracy: float | None = None
    ) -> Vote:
        return Vote(_codes(labels, classes, len(rows)), _floats(scores), _floats(shares), accuracy)

    rounds: list[Round] = [
        {
            "alpha": model.estimator_weights_[m],
            "error": model.estimator_errors_[m],
            "predictions": tree.predict(rows),
        }
        for m, tree in enumerate(model.estimators_)
    ]
    labels = model.predict(rows)
    found = _from_reply({"rounds": rounds, "predictions": labels}, classes, len(rows))
    found.vote = vote(labels, model.decision_function(rows), model.predict_proba(rows))
    if len(rounds) <= LAST_STAGED_ROUND:
        stages = zip(
            model.staged_predict(rows),
            model.staged_decision_function(rows),
            model.staged_predict_proba(rows),
            model.staged_score(problem.X, classes[problem.codes], problem.first_weights()),
            strict=True,
        )
        found.stages = [vote(*stage) for stage in stages]
    return found


def _floats(values: ArrayLike) -> Floats:
    return np.array(values, dtype=float)


def _codes(labels: ArrayLike, classes: Integers, n_rows: int) -> Integers:
    values = _floats(labels)
    if values.shape != (n_rows,):
        raise ValueError(f"labels of shape {values.shape} for {n_rows} rows")
    matches = values[:, None] == classes
    return np.where(matches.any(axis=1), matches.argmax(axis=1), -1)
