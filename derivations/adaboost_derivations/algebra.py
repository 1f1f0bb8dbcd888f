"""Deciding whether two expressions stand in a relation for all values of their symbols.

Each rewriting here is an identity, and True is returned only once sympy has reached 0 or a
known sign. False means "not proved".
"""

from collections.abc import Iterator

import sympy

from .terms import Value


def proves(left: Value, relation: str, right: Value, *, tangent: bool = False) -> bool:
    """`relation` is one of = < ≤ > ≥. With `tangent`, exp(x) ≥ 1 + x may be used."""
    if relation == "=":
        return bool(_fraction(right - left)[0] == 0)
    low, high = (left, right) if relation in "<≤" else (right, left)
    signs = (_sign(gap) for gap in _gaps(low, high, tangent))
    return any(sign.is_positive if relation in "<>" else sign.is_nonnegative for sign in signs)


def _gaps(low: Value, high: Value, tangent: bool) -> Iterator[Value]:
    """Expressions with the sign of high − low: ln and squaring keep positive numbers in order."""
    yield high - low
    if _sign(low).is_positive and _sign(high).is_positive:
        yield sympy.log(high) - sympy.log(low)
        squares = high**2 - low**2
        for power in sympy.ordered(squares.atoms(sympy.exp)) if tangent else ():
            if power.exp.is_real:
                yield squares.xreplace({power: 1 + power.exp + sympy.Dummy(nonnegative=True)})


def _sign(x: Value) -> Value:
    """x in a form from which sympy can read its sign."""
    above, below = _fraction(x)
    return sympy.factor(above) / sympy.factor(below)


def _fraction(x: Value) -> tuple[Value, Value]:
    """Numerator and denominator, with equal roots, logarithms and exponentials spelt alike."""
    powers: dict[Value, Value] = {}

    def power(exponent: Value) -> Value:
        """exp(c·a) as A^c, where a positive symbol A stands for exp(a)."""
        c, a = sympy.factor(exponent).as_coeff_Mul()
        if isinstance(a, sympy.log) or not a.is_real:
            return sympy.exp(exponent)
        return powers.setdefault(a, sympy.Dummy(positive=True)) ** c

    def exp(exponent: Value) -> Value:
        """Divide out, so that exp((K − 1) α / K) becomes exp(α) exp(−α / K)."""
        above, below = sympy.cancel(exponent).as_numer_denom()
        whole, rest = (above / below).expand(), sympy.S.Zero
        if not below.is_number:
            (whole,), rest = sympy.reduced(above, [below])
        parts = [*sympy.Add.make_args(whole), *(p / below for p in sympy.Add.make_args(rest))]
        return sympy.Mul(*map(power, parts))

    x = x.replace(sympy.log, lambda a: sympy.expand_log(sympy.log(sympy.factor(a))))
    x = x.replace(sympy.exp, exp)
    x = x.replace(
        lambda a: a.is_Pow and not a.exp.is_integer, lambda a: sympy.factor(a.base) ** a.exp
    )
    above, below = sympy.together(x).as_numer_denom()
    return sympy.expand(above), below
