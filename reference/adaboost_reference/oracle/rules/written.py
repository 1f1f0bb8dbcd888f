"""How precisely numbers were written down, and how to write them so that they differ."""

import numpy as np

from ...first_core.typedefs import Vector

PLACES = range(2, 10)  # with more, the rounding is far below any tolerance


def half_units(values: Vector) -> Vector:
    """For each value, half a unit of the last place to which all of them were written.

    The place is a number of decimals (%.4f) or of significant digits (%.4g).
    """
    usable = np.isfinite(values) & (abs(values) > 1e-300)
    slack, size = np.zeros(values.shape), 10.0 ** np.floor(np.log10(abs(values[usable])))
    if digits := _places(values[usable] / size):
        slack[usable] = size * 0.5 * 10.0**-digits
    if decimals := _places(values[usable]):
        slack = np.maximum(slack, 0.5 * 10.0**-decimals)
    return slack * (1 + 1e-9)


def _places(values: Vector) -> int | None:
    def written_to(part: Vector, places: int) -> bool:
        return bool((abs(part.round(places) - part) <= 1e-15 * abs(part)).all())

    fits = (d for d in PLACES if written_to(values[:64], d) and written_to(values, d))
    return next(fits, None) if len(values) else None


def fitting_factor(given: Vector, slack: Vector, least: Vector, most: Vector) -> float | None:
    """A factor c > 0 that brings each given value within its slack of [c·least, c·most]."""
    low = max(((given - slack) / most).max(), 0)
    high = ((given + slack) / least)[least > 0].min(initial=np.inf)
    return float(low + high) / 2 if low <= high and 0 < high < np.inf else None


def apart(a: float, b: float) -> tuple[str, str]:
    """Both numbers, with four significant digits or as many as it takes to tell them apart."""
    digits = next((d for d in range(4, 17) if f"{a:.{d}g}" != f"{b:.{d}g}"), 4)
    return f"{a:.{digits}g}", f"{b:.{digits}g}"


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"
