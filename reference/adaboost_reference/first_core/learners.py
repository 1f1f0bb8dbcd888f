"""The three kinds of weak learner, each as a function from a sample to a classifier."""

import copy
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from .data import class_indices
from .resampling import Sample
from .stumps import Criterion, Stump, StumpSearch
from .typedefs import Classifier, Indices, Label, Labels, Learner, Table, Vector

Learn = Callable[[Sample], Classifier | None]  # None when there are no more


def stumps(X: Table, y: Indices, classes: Labels, shares: Vector, criterion: Criterion) -> Learn:
    present = slice(None) if shares.all() else shares > 0  # a row of weight 0 places no cut
    search = StumpSearch(X[present], y[present], classes.tolist())

    def learn(sample: Sample) -> Stump:
        if (rows := sample.drawn) is None:
            return search.best(np.asarray(sample.weights[present], dtype=float), criterion)
        equal = np.full(len(rows), 1 / len(rows))
        return StumpSearch(X[rows], y[rows], search.classes).best(equal, criterion)

    return learn


def fitted(X: Table, labels: Labels, learner: Learner) -> Learn:
    def learn(sample: Sample) -> Classifier:
        fresh = copy.deepcopy(learner)
        if (rows := sample.drawn) is None:
            try:
                fresh.fit(X.copy(), labels.copy(), sample_weight=sample.weights.astype(float))
            except TypeError as error:
                if "sample_weight" not in str(error):
                    raise
                raise ValueError('learner takes no sample_weight: use resample="train"') from error
        elif len(set(drawn := labels[rows].tolist())) > 1:
            fresh.fit(X[rows], labels[rows])
        else:  # many learners refuse a draw that holds one class
            return Stump(0, None, drawn[0], drawn[0])
        return fresh

    return learn


def listed(classifiers: Iterable[Classifier]) -> Learn:
    remaining = iter(classifiers)
    return lambda sample: next(remaining, None)


def answers(classifier: Classifier, X: Table, classes: list[Label]) -> NDArray[np.integer]:
    """G(x) for each row, as an index into `classes`."""
    if isinstance(s := classifier, Stump) and s.left in classes and s.right in classes:
        left, right = classes.index(s.left), classes.index(s.right)
        return s.goes_left(X) * np.int16(left - right) + right
    said = np.asarray(classifier.predict(X.copy()), dtype=object).ravel()
    if len(said) != len(X):
        raise ValueError(f"the learner made {len(said)} predictions for {len(X)} rows")
    indices = class_indices(said, classes)
    if indices[row := int(indices.argmin())] < 0:
        answer = said[row]
        raise ValueError(f"the learner predicted {answer!r} for row {row}, which is no label of y")
    return indices
