"""Sums over any number of rows.

A value that differs from row to row is an expression in symbols whose names have the index i.
Its sum is known only by linearity: Σ (a u_i + b v_i) = a Σ u_i + b Σ v_i, where Σ u_i and Σ v_i
become symbols in their own right.
"""

import re
from itertools import product

import sympy
from sympy import Add, Basic, Expr, Mul, Symbol

SIGNS = (sympy.S.One, sympy.S.NegativeOne)


class Sign(Symbol):
    """A symbol that is +1 or −1."""


class Total(Symbol):
    """A sum that linearity cannot take apart."""


def indicator(condition: Basic) -> Expr:
    """I(condition)"""
    value: Expr = sympy.Piecewise((1, condition), (0, True))
    return value


def total(x: Expr) -> Expr:
    """Σ_i x"""
    sums = []
    for coefficient, varying in _terms(x):
        if varying.has(sympy.Dummy):
            raise ValueError("a function's argument cannot be taken out of this sum")
        for constant, signs in _by_signs(coefficient):
            summand = varying * signs
            name = f"Σ {summand}"
            its_sum = Total(name, real=True, positive=summand.is_positive)  # type: ignore[no-untyped-call]
            sums.append(constant * its_sum)
    return Add(*sums)


def _terms(x: Expr) -> list[tuple[Expr, Expr]]:
    """x as a sum of products. In the first factor of each, only signs differ between rows."""
    symbols = x.atoms(Symbol) - x.atoms(Sign, Total)
    if not any(re.search(r"[_,]i\b", symbol.name) for symbol in symbols):
        return [(x, sympy.S.One)]
    if isinstance(x, sympy.exp):
        x = Mul(*map(sympy.exp, Add.make_args(sympy.expand_mul(x.exp))))
    if isinstance(x, Add):
        return [term for part in x.args for term in _terms(part)]
    if isinstance(x, Mul):
        choices = product(*map(_terms, x.args))
        return [(Mul(*(a for a, _ in terms)), Mul(*(b for _, b in terms))) for terms in choices]
    return [(sympy.S.One, x)]


def _by_signs(x: Expr) -> list[tuple[Expr, Expr]]:
    """Any x(s) with s = ±1 is (x(1) + x(−1)) / 2 + s (x(1) − x(−1)) / 2, for each sign s."""
    if not x.has(Sign):
        return [(x, sympy.S.One)]
    sign = min(x.atoms(Sign), key=str)
    plus, minus = (x.xreplace({sign: value}) for value in SIGNS)
    odd = [(constant, signs * sign) for constant, signs in _by_signs((plus - minus) / 2)]
    return _by_signs((plus + minus) / 2) + odd
