"""What the examples ask of a run, and the steps of a calculation by hand."""

from collections.abc import Iterable, Sequence
from typing import SupportsFloat

from numpy.typing import ArrayLike

from .. import formulas
from ..algorithm import Formulas
from ..arithmetic import FLOAT, N, floats
from ..fitting.model import Model
from ..resampling import Step
from ..typedefs import Classifier, Floats
from ..variants import one_round


def classifiers(model: Model[N]) -> list[Classifier]:
    return [r.classifier for r in model.rounds]


def misclassified(model: Model[N]) -> list[int]:
    """How many rows the ensemble gets wrong after each round."""
    return [len(stage.wrong) for stage in model.stages()]


def rounded(values: Iterable[SupportsFloat], places: int) -> list[str]:
    return [f"{float(value):.{places}f}" for value in values]


def products(w: Floats, a: float, y: ArrayLike, g: ArrayLike) -> Floats:
    """w·exp(−α y G), before any division by Z."""
    vector = FLOAT.vector
    return floats(formulas.next_weights(vector(w), a, 1.0, vector(y), vector(g), FLOAT))


def by_hand(step: Step[N], a: float, places: int) -> Floats:
    """The products for a rounded α, as they are written down."""
    return products(floats(step.sample.weights), a, step.y, step.g).round(places)


def updated(w: Floats, a: float, y: ArrayLike, g: ArrayLike) -> Floats:
    """The next weights, after a round that takes its α from the page."""
    printed = Formulas[float](alpha=lambda e, numbers: a)
    _, weights = one_round(FLOAT.vector(w), FLOAT.vector(y), g, FLOAT, printed)
    return floats(weights)


def signed(labels: Sequence[int]) -> list[str]:
    return ["+1" if label > 0 else "−1" for label in labels]


def from_zero(n_rows: int) -> list[str]:
    """Row names for a source that counts from 0."""
    return [str(i) for i in range(n_rows)]
