"""Asking any kind of classifier for its answers, in the caller's labels or as class indices."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from ..data import Rows, class_indices, label_array, read_table
from ..real import RealStump
from ..stumps import Stump
from ..typedefs import Classifier, Indices, Label, Learner, Mask, Table
from ..vote import Answers, elected
from .task import TrainingSet

Given = Classifier | Callable[[Any], object]


@dataclass(frozen=True)
class Function:
    """A plain function as a classifier. It takes the whole table or, if `by_row`, one row."""

    function: Callable[[Any], object]
    by_row: bool
    classes: list[Label]

    def predict(self, X: Rows) -> ArrayLike:
        table = read_table(X)
        if self.by_row:
            said = np.array([self.function(row) for row in table], dtype=object).ravel()
        else:
            said = np.asarray(self.function(table), dtype=object).ravel()
        if len(self.classes) == 2 and all(isinstance(a, bool | np.bool_) for a in said):
            return label_array(self.classes).take(said.astype(int))  # True is the positive label
        return said


def read_classifiers(
    given: Sequence[Given], data: TrainingSet, name: str
) -> tuple[Classifier, ...]:
    def read(classifier: Given) -> Classifier:
        if _is_classifier(classifier):
            return classifier
        if callable(classifier) and not isinstance(classifier, type):
            return _function(classifier, data.X, data.classes)
        raise ValueError(f"{name} must hold functions or instances with predict: {classifier!r}")

    return tuple(map(read, given))


def is_learner(thing: object) -> TypeGuard[Learner]:
    return _is_classifier(thing) and hasattr(thing, "fit")


def _is_classifier(thing: object) -> TypeGuard[Classifier]:
    return hasattr(thing, "predict") and not isinstance(thing, type)


def _function(function: Callable[[Any], object], X: Table, classes: list[Label]) -> Function:
    """It takes the whole table if, given one, it answers once for each row."""
    # Were the table square, a function of one row could give that many answers too.
    trial = X if len(X) != X.shape[1] else np.concatenate([X, X[:1]])
    by_row = True
    with suppress(ValueError, TypeError, IndexError):  # a real fault shows again, row by row
        by_row = np.size(np.asarray(function(trial.copy()), dtype=object)) != len(trial)
    return Function(function, by_row, classes)


def answers(classifier: Classifier, X: Table, classes: Sequence[Label]) -> Indices:
    """G(x) for each row, as an index into `classes`."""
    if isinstance(classifier, Stump) and classifier.left in classes and classifier.right in classes:
        left, right = classes.index(classifier.left), classes.index(classifier.right)
        return _by_side(classifier.goes_left(X), left, right)
    if isinstance(classifier, RealStump):
        left, right = elected(np.array([classifier.left, classifier.right]), 0).tolist()
        return _by_side(classifier.goes_left(X), left, right)
    said = np.asarray(classifier.predict(X.copy()), dtype=object).ravel()
    if len(said) != len(X):
        raise ValueError(f"the learner made {len(said)} predictions for {len(X)} rows")
    indices = class_indices(said, classes)
    row = int(indices.argmin())
    if indices[row] < 0:
        answer = said[row]
        raise ValueError(f"the learner predicted {answer!r} for row {row}, which is no label of y")
    return indices


def _by_side(goes_left: Mask, left: int, right: int) -> Indices:
    """`np.where`, which is many times slower."""
    if (left, right) == (1, 0):
        return goes_left.view(np.int8)
    if (left, right) == (0, 1):
        return (~goes_left).view(np.int8)
    return goes_left * np.int16(left - right) + np.int16(right)


def ballot(classifier: Classifier, X: Table, classes: Sequence[Label]) -> Answers:
    """What the classifier puts into the vote: a class for each row, or its real outputs."""
    if isinstance(classifier, RealStump):
        return classifier.outputs(X)
    return answers(classifier, X, classes)
