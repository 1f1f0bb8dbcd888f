"""Writing a number of any arithmetic: as a decimal and, while that is short, exactly."""

import math
import re
from decimal import Decimal
from typing import SupportsFloat

SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
MAX_DIGITS = 12  # in a fraction or closed form that is still worth reading
FULL_PLACES = 13  # the digits of a float that rounding errors leave alone
MAX_FLOAT_EXPONENT = 300  # a Decimal beyond 10 to this power may not fit a float


def subscript(m: int) -> str:
    return "".join(SUBSCRIPTS[int(digit)] for digit in str(m))


def minus(text: str) -> str:
    return text.replace("-", "−")


def _is_exact(x: SupportsFloat) -> bool:
    return hasattr(x, "is_Rational")


def decimal(x: SupportsFloat, places: int = 4) -> str:
    """So many places, or significant digits below 0.1. A decimal that ends by then is whole."""
    if isinstance(x, Decimal) and x and abs(x.adjusted()) > MAX_FLOAT_EXPONENT:
        return minus(f"{x:.{places - 1}e}")
    value = float(x) + 0.0  # no −0
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    rounded = f"{value:.{places}f}" if 0.1 <= abs(value) < 1e6 else f"{value:#.{places}g}"
    whole = f"{value:.{FULL_PLACES}g}"
    return minus(whole if len(whole) <= len(rounded) + 1 else rounded)


def closed_form(x: SupportsFloat) -> str | None:
    """`3/10`, `√21/5` or `½ ln(7/3)`; None if x is not exact, or has no such short form."""
    if not _is_exact(x):
        return None
    import sympy

    value = sympy.sympify(x)
    is_logarithm = value.has(sympy.log)
    if is_logarithm:
        value = sympy.exp(value) ** 2
    text = re.sub(r"\*?sqrt\((\d+)\)", r"√\1", str(value))
    if not re.fullmatch(r"-?\d*(√\d+)?(/\d+)?", text) or sum(map(str.isdigit, text)) > MAX_DIGITS:
        return None
    return f"½ ln({minus(text)})" if is_logarithm else minus(text)


def short(x: SupportsFloat) -> str:
    """What to put into a formula: `3/14`, or else `0.2143`."""
    return closed_form(x) or decimal(x)


def both(x: SupportsFloat) -> str:
    """`3/14 ≈ 0.2143`, `3/10 = 0.3`, or the decimal alone."""
    form, digits = closed_form(x), decimal(x)
    if form in (None, digits):
        return digits
    return f"{form} {_relation(x)} {digits}"


def equals(x: SupportsFloat) -> str:
    """The end of a formula: `= 3/14 ≈ 0.2143`, `= 0.3` or `≈ 0.2143`."""
    relation = "=" if closed_form(x) else _relation(x)
    return f"{relation} {both(x)}"


def _relation(x: SupportsFloat) -> str:
    """The sign between x and its decimal."""
    return "=" if decimal(x) == decimal(x, FULL_PLACES) else "≈"
