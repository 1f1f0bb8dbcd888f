"""How far a number may be off through having been written short."""

import numpy as np

from ...typedefs import Floats, Mask
from ..trace.numerals import Written

ALL_DIGITS = 12  # so many significant digits come from a program that prints all that it has
LEAST_PLACES = 2  # 0.4 says too little about an alpha, so it is read as 0.40
LEAST_DIGITS = 3  # and 12 is read as 12.0
BINARY_FRACTION = 2**10  # halving gives short numbers such as 0.125, down to 1/1024


def half_units(written: Written, n_rows: int | None = None) -> Floats:
    """Half a unit of each number's own last place, or 0 for a number that was not rounded.

    Give `n_rows` for shares of the rows' weight, which are often short without any rounding.
    """
    with np.errstate(all="ignore"):
        values = written.values
        size = 10.0 ** np.floor(np.log10(abs(values)))
        whole = _is_whole(values) & (written.places < LEAST_PLACES)
        digits = np.where(whole, _digits_needed(values / size), written.digits)
        units = np.where(whole, size * 10.0 ** (1 - digits), 10.0**-written.places)

        # Most writers drop trailing zeros, so 0.5 and 2.0 do not show their own precision.
        terse = whole | (digits == 1)
        short = ~terse & (digits < ALL_DIGITS)
        least_digits = LEAST_DIGITS
        if short.any() and (digits[np.isfinite(digits)] <= 2).all():
            least_digits = 2  # as all the others have
        widest = np.maximum(10.0**-LEAST_PLACES, size * 10.0 ** (1 - least_digits))
        units = np.where(terse, np.minimum(units, widest), units)
        others = units[(values != 0) & (digits < ALL_DIGITS)]
        coarsest = others.max() if others.size else np.inf
        units[whole & (values == 0)] = min(10.0**-LEAST_PLACES, coarsest)

        long = np.isfinite(digits) & (digits >= ALL_DIGITS)
        exact = long | np.isinf(written.places)
        if long.any() and (exact | _is_simple(written, terse, n_rows)).all():
            return np.zeros(values.shape)  # nothing was rounded, though some numbers look short
        return np.where(exact, 0.0, units / 2)


def _is_simple(written: Written, terse: Mask, n_rows: int | None) -> Mask:
    """The short numbers that a program could have computed just as they stand."""
    values, places = written.values, written.places
    ends_in_zero = (places >= LEAST_PLACES) & _is_whole(values * 10.0 ** (places - 1))
    simple = terse  # a constant, such as a guard or a fallback
    if n_rows is not None:
        simple = _is_whole(values * n_rows) | _is_whole(values * BINARY_FRACTION)
    return simple & ~ends_in_zero


def _digits_needed(mantissas: Floats) -> Floats:
    digits = np.full(mantissas.shape, float(ALL_DIGITS))
    for count in range(ALL_DIGITS - 1, 0, -1):
        digits[_is_whole(mantissas * 10.0 ** (count - 1))] = count
    return np.where(np.isnan(mantissas), 1.0, digits)  # 0 has no mantissa


def _is_whole(values: Floats) -> Mask:
    return abs(values - values.round()) <= 4 * np.finfo(float).eps * abs(values)


def fitting_factor(given: Floats, slack: Floats, least: Floats, most: Floats) -> float | None:
    """A factor c > 0 that brings each given value within its slack of [c·least, c·most]."""
    low = max(((given - slack) / most).max(), 0)
    high = ((given + slack) / least)[least > 0].min(initial=np.inf)
    if low <= high and 0 < high < np.inf:
        return float(low + high) / 2
    return None
