"""One run: the loop of algorithm 8.1, with the variant, stopping rules and draws plugged in."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray

from .. import formulas
from ..algorithm import Formulas, Round, adaboost, equal_weights
from ..arithmetic import FLOAT, TIE, Arithmetic, N, Vector, floats
from ..real import RealStump
from ..resampling import Sample, Step, resampled
from ..stopping import MAX_ALPHA, Stop, Stopped, is_perfect, with_stops
from ..typedefs import Classifier, Floats, Mask
from ..variants import Recorded, coded, normalized
from .classifiers import answers
from .learners import Learn
from .task import Settings, TrainingSet

MANY_ROWS = 1_000  # above so many, it pays to work out each of a round's two exponentials once
STEEP = 1e300  # times any α that counts, this lies beyond both exponentials, and is still finite


def first_weights(data: TrainingSet, numbers: Arithmetic[N]) -> Vector[N]:
    with numbers.context():
        if data.shares is None:
            return equal_weights(len(data.y), numbers)
        return normalized(data.shares, numbers)


class Run(Generic[N]):
    """Iterating gives the steps. After the last, `stop_reason` says why there are no more."""

    def __init__(
        self, data: TrainingSet, settings: Settings, numbers: Arithmetic[N], learn: Learn[N]
    ):
        self.data, self.settings, self.numbers, self.learn = data, settings, numbers, learn
        self.tried: list[Classifier] = []  # the rounds' classifiers, and discarded ones
        self.stop_reason = Stop.DONE

    def __iter__(self) -> Iterator[Step[N]]:
        settings, numbers = self.settings, self.numbers
        first = Sample(first_weights(self.data, numbers))
        if settings.resample:
            steps = resampled(self._play, first, settings.resample, settings.draws, numbers)
        else:
            steps = self._steps(first)
        for _ in range(settings.n_rounds):
            try:
                with numbers.context():
                    step = next(steps)
            except Stopped as stop:
                self.stop_reason = stop.reason
                return
            yield step
            if self.stop_reason is Stop.PERFECT:
                return

    def _play(self, sample: Sample[N]) -> Step[N]:
        return next(self._steps(sample))

    def _steps(self, sample: Sample[N]) -> Iterator[Step[N]]:
        """Boost the sample's rows, from the sample's weights."""
        data, numbers, rule = self.data, self.numbers, self.settings.rule
        rows = slice(None) if sample.rows is None else sample.rows
        every_y = coded(data.y, data.y, rule.n_classes)
        every_g = every_y  # the latest classifier's answers
        y = every_y[rows]

        def learn(w: Vector[N]) -> Recorded:
            nonlocal sample, every_g
            sample = Sample(w, sample.rows, sample.drawn)
            classifier = self.learn(sample)
            self.tried.append(classifier)
            every_g = coded(answers(classifier, data.X, data.classes), data.y, rule.n_classes)
            if isinstance(classifier, RealStump):
                return Recorded(self._real_answers(classifier))
            return Recorded(every_g[rows])

        def error_of_labels(w: Vector[N], y: Vector[N], h: Vector[N], numbers: Arithmetic[N]) -> N:
            """A real-valued round has no use for its error, but reports that of its labels."""
            return formulas.weighted_error(w, y, numbers.vector(every_g), numbers)

        if rule.real_valued:
            plugged = Formulas[N](weighted_error=error_of_labels, alpha=rule.alpha)
        else:
            plugged = with_stops(Formulas[N](alpha=rule.alpha), rule)
            if numbers is FLOAT and len(y) > MANY_ROWS:
                numbers = replace(numbers, exp=_exp_of_either_sign)

        for r, w in adaboost(data.X, numbers.vector(y), learn, numbers, sample.weights, plugged):
            if not TIE < float(r.error) < 1 - TIE:
                self._check_perfect(r, every_g == every_y)
            kept = Round(self.tried[-1], r.error, r.alpha, r.normalizer)
            yield Step(kept, sample, y, every_g[rows], w)

    def _check_perfect(self, played: Round[N], right: Mask) -> None:
        if is_perfect(right[self.data.present], len(self.data.classes)):
            self.stop_reason = Stop.PERFECT
        elif math.isinf(played.alpha):  # perfect only on a draw, or on weights that underflowed
            raise Stopped(Stop.RANGE)

    def _real_answers(self, stump: RealStump) -> Floats:
        """G(x_i) for (8.4). With K classes every y_i is +1, and G(x_i) is h_y(x_i) / (K − 1)."""
        data, rule = self.data, self.settings.rule
        leaves = np.array([stump.right, stump.left]) / (rule.n_classes - 1)
        size = max(map(abs, leaves.ravel().tolist()))
        if size <= TIE:
            raise Stopped(Stop.CHANCE)
        if rule.learning_rate * size > MAX_ALPHA:
            raise Stopped(Stop.RANGE)
        side = stump.goes_left(data.X).view(np.int8)
        return np.asarray(leaves.take(side) if leaves.ndim == 1 else leaves[side, data.y])


def _exp_of_either_sign(exponents: Vector[N]) -> Vector[N]:
    """`np.exp` to the last bit, where each exponent is α or −α, as in a discrete round."""
    x = floats(exponents)
    low, high = np.exp([-abs(x[0]), abs(x[0])])
    powers: NDArray[Any] = x * STEEP
    return powers.clip(low, high, out=powers)
