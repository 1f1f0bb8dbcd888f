"""What the examples ask of a run, and the steps of a calculation by hand."""

from collections.abc import Iterable, Sequence
from typing import cast

from ..first_core import formulas
from ..first_core.algorithm import Step, Y
from ..first_core.arithmetic import FLOAT
from ..first_core.model import Model
from ..first_core.stumps import Stump
from ..first_core.typedefs import Number, Signs, Vector


def stumps(model: Model) -> list[Stump]:
    return [cast(Stump, r.classifier) for r in model.rounds]


def misclassified(model: Model) -> list[int]:
    """How many rows the ensemble gets wrong after each round."""
    X, y = model.task.X, model.classes[model.task.y]
    return [int((model.predict(X, m + 1) != y).sum()) for m in range(len(model.rounds))]


def rounded(values: Iterable[Number], places: int) -> list[str]:
    return [f"{float(value):.{places}f}" for value in values]


def products(w: Vector, a: Number, g: Signs) -> Vector:
    """w·exp(−α y G), before any division by Z. `g` holds y G."""
    return formulas.next_weights(w.astype(float), a, 1, Y, g, FLOAT.exp)


def by_hand(step: Step, a: Number, places: int) -> Vector:
    """The products for a rounded α, as they are written down."""
    return products(step.sample.weights, a, step.agreement).round(places)


def updated(w: Vector, a: Number, g: Signs) -> Vector:
    """(8.4) and (8.5) in floats, for whatever α and y G a procedure puts into them."""
    return formulas.next_weights(w, a, formulas.normalizer(w, a, Y, g, FLOAT.exp), Y, g, FLOAT.exp)


def signed(labels: Sequence[int]) -> list[str]:
    return ["+1" if label > 0 else "−1" for label in labels]
