"""The derivation, in reading order."""

from collections.abc import Iterator

from ..proof import Result, check
from . import bound, equivalences, loss, samme, weights

PARTS = {
    "The exponential loss": loss.LOSS,
    "Where α comes from": loss.MINIMUM,
    "The new weights": weights.STEPS,
    "The training error bound": bound.STEPS,
    "What the score estimates": loss.POPULATION,
    "The same algorithm, and one that is not": equivalences.STEPS,
    "Many classes: SAMME": samme.STEPS,
}
STEPS = [step for steps in PARTS.values() for step in steps]


def derive() -> Iterator[tuple[str, int, Result]]:
    """Each step's part, number and result, up to the first failure: later steps build on it."""
    steps = ((part, step) for part, steps in PARTS.items() for step in steps)
    for number, (part, step) in enumerate(steps, 1):
        result = check(step)
        yield part, number, result
        if result.failure:
            return
