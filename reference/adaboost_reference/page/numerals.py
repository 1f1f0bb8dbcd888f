"""Writing a number of any arithmetic: as a decimal and, while that is short, exactly."""

import math
import re
from decimal import Decimal

from ..first_core.typedefs import Number

SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
MAX_DIGITS = 12  # in a fraction or closed form that is still worth reading


def subscript(m: int) -> str:
    return "".join(SUBSCRIPTS[int(digit)] for digit in str(m))


def minus(text: str) -> str:
    return text.replace("-", "−")


def is_exact(x: Number) -> bool:
    return hasattr(x, "is_Rational")


def decimal(x: Number | Decimal, places: int = 4) -> str:
    """So many places, or significant digits below 0.1. A decimal that ends by then is whole."""
    if isinstance(x, Decimal) and x and abs(x.adjusted()) > 300:
        return minus(f"{x:.{places - 1}e}")
    x = float(x) + 0.0  # no −0
    if math.isinf(x):
        return "∞" if x > 0 else "−∞"
    rounded = f"{x:.{places}f}" if 0.1 <= abs(x) < 1e6 else f"{x:#.{places}g}"
    whole = f"{x:.13g}"
    return minus(whole if len(whole) <= len(rounded) + 1 else rounded)


def closed_form(x: Number | Decimal) -> str | None:
    """`3/10`, `√21/5` or `½ ln(7/3)`; None if x is not exact, or has no such short form."""
    if isinstance(x, Decimal) or not is_exact(x):
        return None
    import sympy

    value = sympy.sympify(x)
    template, value = ("½ ln({})", sympy.exp(2 * value)) if value.has(sympy.log) else ("{}", value)
    text = re.sub(r"\*?sqrt\((\d+)\)", r"√\1", str(value))
    if re.fullmatch(r"-?\d*(√\d+)?(/\d+)?", text) and sum(map(str.isdigit, text)) <= MAX_DIGITS:
        return template.format(minus(text))
    return None


def short(x: Number) -> str:
    """What to put into a formula: `3/14`, or else `0.2143`."""
    return closed_form(x) or decimal(x)


def both(x: Number) -> str:
    """`3/14 ≈ 0.2143`, `3/10 = 0.3`, or the decimal alone."""
    return equals(x)[2:]


def equals(x: Number | Decimal) -> str:
    """The end of a formula: `= 3/14 ≈ 0.2143`, `= 0.3` or `≈ 0.2143`."""
    form, digits = closed_form(x), decimal(x)
    end = f"{'=' if digits == decimal(x, 13) else '≈'} {digits}"
    return end if form in (None, digits) else f"= {form} {end}"
