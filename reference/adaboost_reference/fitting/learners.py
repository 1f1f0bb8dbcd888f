"""The kinds of weak learner, each as a function from a sample to a classifier."""

import copy
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from .. import formulas, real, stumps
from ..algorithm import equal_weights
from ..arithmetic import Arithmetic, N, floats
from ..resampling import Sample
from ..stopping import Stop, Stopped
from ..stumps import Cost, Split, Stump
from ..typedefs import Classifier, Learner
from ..variants import coded
from .classifiers import answers
from .search import StumpSearch
from .task import TrainingSet

Learn = Callable[[Sample[N]], Classifier]


def best_stumps(data: TrainingSet, cost: Cost, numbers: Arithmetic[N]) -> Learn[N]:
    X, y, present = data.X, data.y, data.present
    search = StumpSearch(X[present], y[present], data.classes)

    def learn(sample: Sample[N]) -> Stump:
        rows = sample.drawn
        if rows is None:
            return search.best(sample.weights[present], cost, numbers)
        on_draw = StumpSearch(X[rows], y[rows], data.classes)
        return on_draw.best(equal_weights(len(rows), numbers), cost, numbers)

    return learn


def real_stumps(data: TrainingSet, gentle: bool) -> Learn[N]:
    """Real AdaBoost takes the cut of least Z. Gentle's least squares are twice Gini's cost."""
    X, y, k = data.X[data.present], data.y[data.present], len(data.classes)
    search = StumpSearch(X, y, data.classes)

    def learn(sample: Sample[N]) -> real.RealStump:
        w = floats(sample.weights)[data.present]
        cut = search.best_split(w, stumps.gini if gentle else real.least_z).cut
        # The search's sums are good to 1e-15 of all the weight, but a light leaf needs its own.
        right, left = np.bincount(cut.goes_left(X) * k + y, w, 2 * k).reshape(2, k).tolist()
        return real.real_stump(Split(cut, left, right), gentle)

    return learn


def fitted(data: TrainingSet, learner: Learner) -> Learn[N]:
    X, labels = data.X, data.labels[data.y]

    def learn(sample: Sample[N]) -> Classifier:
        fresh, rows = copy.deepcopy(learner), sample.drawn
        if rows is None:
            try:
                fresh.fit(X.copy(), labels.copy(), sample_weight=floats(sample.weights).copy())
            except TypeError as error:
                if "sample_weight" not in str(error):
                    raise
                raise ValueError('learner takes no sample_weight: use resample="train"') from error
        elif np.ptp(data.y[rows]):
            fresh.fit(X[rows], labels[rows])
        else:  # many learners refuse a draw that holds one class
            only = data.classes[data.y[rows[0]]]
            return Stump(0, None, only, only)
        return fresh

    return learn


def in_order(classifiers: Iterable[Classifier]) -> Learn[N]:
    remaining = iter(classifiers)

    def learn(sample: Sample[N]) -> Classifier:
        classifier = next(remaining, None)
        if classifier is None:
            raise Stopped(Stop.NO_CLASSIFIER)
        return classifier

    return learn


def least_error(
    data: TrainingSet, classifiers: Sequence[Classifier], numbers: Arithmetic[N]
) -> Learn[N]:
    """Of equally good classifiers, the first wins."""
    k = len(data.classes)
    y = numbers.vector(coded(data.y, data.y, k))
    said = [numbers.vector(coded(answers(c, data.X, data.classes), data.y, k)) for c in classifiers]

    def learn(sample: Sample[N]) -> Classifier:
        drawn = sample.drawn
        rows = slice(None) if drawn is None else drawn
        w = sample.weights if drawn is None else equal_weights(len(drawn), numbers)
        errors = [formulas.weighted_error(w, y[rows], g[rows], numbers) for g in said]
        return classifiers[stumps.cheapest(errors, numbers)]

    return learn
