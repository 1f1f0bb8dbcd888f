"""The number systems that the formulas run in: float, exact and certified."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import cast

import numpy as np

from .typedefs import Exp, Log, Number, Vector

# An exact run is refused once it passes one of these, which takes a few seconds at most.
MAX_DIGITS, MAX_ROUNDS, MAX_WEIGHTS = 500, 300, 10_000


class PrecisionLost(ArithmeticError):
    """The balls have grown too wide: the run must start again with more bits."""


@dataclass(frozen=True)
class Arithmetic:
    number: Callable[[float], Number]  # reads 0.1 as one tenth
    exp: Exp
    log: Log
    check: Callable[[int, Vector], None] = lambda m, weights: None  # may round m start?
    context: Callable[[], AbstractContextManager[object]] = lambda: np.errstate(under="ignore")

    def normalized(self, shares: Vector) -> Vector:
        """Turn floats or fractions into weights that sum to 1."""
        with self.context():
            if self is FLOAT:
                shares = (shares / shares.max()).astype(float)  # or the sum may overflow
                return np.asarray(shares / shares.sum())
            distinct, places, counts = np.unique(shares, return_inverse=True, return_counts=True)
            values = np.array([self.number(share) for share in distinct.tolist()])
            return np.asarray(values / (values * counts).sum())[places]

    def __reduce__(self) -> str | tuple[object, ...]:
        """A pickled or copied model refers to FLOAT itself."""
        return "FLOAT" if self is FLOAT else super().__reduce__()


FLOAT = Arithmetic(float, np.exp, math.log)


def exact() -> Arithmetic:
    """sympy's numbers. The weights stay rational, but their digits may double each round."""
    import sympy

    def number(x: float) -> Number:
        return cast(Number, sympy.oo if x == math.inf else sympy.Rational(str(x)))

    def check(m: int, weights: Vector) -> None:
        too_many = m > MAX_ROUNDS or m * len(weights) > MAX_WEIGHTS
        if too_many or max(w.q for w in weights) >= 10**MAX_DIGITS:
            raise ValueError(
                f"round {m} outgrows exact arithmetic (fractions of {MAX_DIGITS} digits, "
                f'{MAX_ROUNDS} rounds, rows × rounds ≤ {MAX_WEIGHTS:,}): use "certified"'
            )

    class Root(sympy.UnevaluatedExpr):
        """Left as it is: sympy's search for square factors is slow on large numbers, or fails."""

        def _eval_evalf(self, prec: int) -> sympy.Expr | None:
            return cast(sympy.Expr, self.args[0])._eval_evalf(prec)

    def exp(x: Number) -> object:
        """x = ½ ln(p/q) gives √(pq)/q, and −x gives √(pq)/p: the root cancels from the weights."""
        p, q = sympy.exp(2 * x).as_numer_denom()
        if p * q < 2**30:
            return sympy.sqrt(p * q) / q
        return Root(sympy.sqrt(p * q, evaluate=False)) / q  # type: ignore[no-untyped-call]

    quiet = partial(np.errstate, all="ignore")  # numpy would report sympy's inner overflows
    return Arithmetic(number, _once_per_value(exp, lambda x: x), cast(Log, sympy.log), check, quiet)


def certified(bits: int) -> Arithmetic:
    """Balls, midpoint ± radius, that are proved to contain the true value."""
    from flint import arb, ctx

    def check(m: int, weights: Vector) -> None:
        if min(w.rel_accuracy_bits() for w in weights) < 128:
            raise PrecisionLost

    return Arithmetic(
        lambda x: cast(Number, arb(str(x))),
        _once_per_value(arb.exp, lambda x: (x.mid().man_exp(), x.rad().man_exp())),
        cast(Log, arb.log),
        check,
        lambda: ctx.workprec(bits),
    )


def _once_per_value(exp: Callable[..., object], key: Callable[..., object]) -> Exp:
    """Spare a slow exp: a round's exponents take only two values."""

    def cached(exponents: Vector) -> Vector:
        keys = [key(x) for x in exponents]
        values = {k: exp(x) for k, x in dict(zip(keys, exponents, strict=True)).items()}
        return np.array([values[k] for k in keys])

    return cached
