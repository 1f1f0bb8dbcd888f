"""Deciding whether a relation holds for all values of its symbols.

Each rewriting here is an identity, and True is returned only once sympy has reached 0 or a
known sign. False means "not proved".
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypeVar

import sympy
from sympy import Expr, Symbol

from .sums import SIGNS, Sign

T = TypeVar("T", bound=Expr)
Point = dict[Symbol, Expr]


@dataclass(frozen=True)
class Link:
    """low = high, low ≤ high or low < high."""

    low: Expr
    relation: str
    high: Expr

    def at(self, point: Point) -> "Link":
        return Link(self.low.xreplace(point), self.relation, self.high.xreplace(point))

    def atoms(self, kind: type[T]) -> set[T]:
        return {*self.low.atoms(kind), *self.high.atoms(kind)}


def link(left: Expr, relation: str, right: Expr) -> Link:
    if relation in ("=", "≤", "<"):
        return Link(left, relation, right)
    if relation in ("≥", ">"):
        return Link(right, "≤" if relation == "≥" else "<", left)
    raise ValueError(f"unknown relation {relation}")


def proves(goal: Link, facts: Sequence[Link] = ()) -> bool:
    """In each case, the goal is a matter of algebra or a positive multiple of one of the facts."""
    return all(
        _holds(goal.at(case)) or any(_follows(goal.at(case), fact.at(case)) for fact in facts)
        for case in _cases(goal)
    )


def _cases(goal: Link) -> Iterator[Point]:
    """Both values of each sign, and all three signs of each real number inside an I(…)."""
    values: dict[Symbol, tuple[Expr, ...]] = dict.fromkeys(goal.atoms(Sign), SIGNS)
    for x in {x for condition in goal.atoms(sympy.Piecewise) for x in condition.atoms(Symbol)}:
        size = Symbol(f"|{x}|", positive=True)
        values.setdefault(x, (size, sympy.S.Zero, -size))
    return (dict(zip(values, case, strict=True)) for case in product(*values.values()))


def _holds(goal: Link) -> bool:
    if goal.relation == "=":
        return bool(_factored(goal.high - goal.low) == 0)
    strict = goal.relation == "<"
    return any(gap.is_positive if strict else gap.is_nonnegative for gap in _gaps(goal))


def _follows(goal: Link, fact: Link) -> bool:
    if goal.relation not in (fact.relation, "≤"):
        return False
    known = _factored(fact.high - fact.low)
    if goal.relation == "=":
        return bool(sympy.factor(_factored(goal.high - goal.low) / known).is_nonzero)
    return any(sympy.factor(gap / known).is_positive for gap in _gaps(goal))


def _gaps(goal: Link) -> Iterator[Expr]:
    """Expressions that are positive, or at least 0, only if high − low is."""
    low, high = goal.low, goal.high
    yield _factored(high - low)
    if _factored(low).is_positive and _factored(high).is_positive:
        yield _factored(sympy.log(high) - sympy.log(low))
        yield _factored(high**2 - low**2)
    if goal.atoms(sympy.log):
        yield _factored(sympy.exp(2 * high) - sympy.exp(2 * low))
    symbols = goal.atoms(Symbol)
    if len(symbols) == 1 and goal.atoms(sympy.exp):
        yield sympy.minimum(high - low, symbols.pop(), sympy.Reals)


def _factored(x: Expr) -> Expr:
    """x with equal roots, logarithms and exponentials spelt alike, and its sign laid bare."""
    logs = x.replace(sympy.log, lambda a: sympy.expand_log(sympy.log(sympy.factor(a))))
    powers = logs.replace(sympy.exp, _product_of_powers)
    roots = powers.replace(
        lambda a: a.is_Pow and not a.exp.is_integer, lambda a: sympy.factor(a.base) ** a.exp
    )
    above, below = sympy.together(roots).as_numer_denom()
    quotient: Expr = sympy.factor(sympy.expand(above)) / sympy.factor(below)
    return quotient


def _product_of_powers(exponent: Expr) -> Expr:
    """Divide out, so that exp((K − 1) α / K) becomes exp(α) exp(−α / K)."""
    above, below = sympy.cancel(exponent).as_numer_denom()
    whole, rest = (above / below).expand(), sympy.S.Zero
    if above != 0 and not below.is_number:
        (whole,), rest = sympy.reduced(above, [below])
    parts = [*sympy.Add.make_args(whole), *(part / below for part in sympy.Add.make_args(rest))]
    return sympy.Mul(*map(_power, parts))


def _power(exponent: Expr) -> Expr:
    """exp(c a) as A^c, where A stands for exp(a): it is positive, and above 1 if a is positive."""
    c, a = sympy.factor(exponent).as_coeff_Mul()
    base: Expr = Symbol(f"exp({a})", positive=True)
    if isinstance(a, sympy.log) or not a.is_real:
        base = sympy.exp(a)
    elif a.is_positive:
        base = 1 + Symbol(f"exp({a}) − 1", positive=True)
    power: Expr = base**c
    return power
