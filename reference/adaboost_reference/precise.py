"""The two number systems that do not round: sympy's exact numbers, and certified balls."""

import math
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from .arithmetic import Arithmetic, N, Vector

if TYPE_CHECKING:
    from flint import arb
    from sympy import Expr

SMALL_RADICAND = 2**30  # above this, sympy's search for square factors is slow, or fails
SIGN_DIGITS = 1_200  # a sum of logarithms that is 0 to so many digits is taken for 0

_FLINT_PRECISION = threading.RLock()  # flint has one precision for the whole process


@cache
def exact() -> "Arithmetic[Expr]":
    """sympy's numbers. The weights stay rational, but their digits may double each round."""
    import sympy

    def number(x: float) -> sympy.Expr:
        return sympy.oo if x == math.inf else sympy.Rational(str(x))

    class Root(sympy.UnevaluatedExpr):
        """A square root that is left as it is."""

        def _eval_evalf(self, prec: int) -> sympy.Expr | None:
            (root,) = self.args
            assert isinstance(root, sympy.Expr)
            return root._eval_evalf(prec)

    def exp(x: sympy.Expr) -> sympy.Expr:
        """x = ½ ln(p/q) gives √(pq)/q, and −x gives √(pq)/p: the root cancels from the weights."""
        p, q = sympy.exp(2 * x).as_numer_denom()
        if not (p.is_Integer and q.is_Integer):  # under a faulty α, sympy would labour for hours
            raise ValueError("exact arithmetic needs exp(2α) to be a fraction")
        root: sympy.Expr
        if p * q < SMALL_RADICAND:
            root = sympy.sqrt(p * q)
        else:
            root = Root(sympy.sqrt(p * q, evaluate=False))  # type: ignore[no-untyped-call]
        return sympy.Mul(root, 1 / q)

    def exceeds(a: sympy.Expr, b: sympy.Expr) -> bool:
        gap = a - b
        if not gap.is_Rational:  # entropies, which sympy cannot always compare
            gap = gap.evalf(maxn=SIGN_DIGITS)
        return bool(gap.is_comparable and gap > 0)

    quiet = partial(np.errstate, all="ignore")  # numpy would report sympy's inner overflows
    return _of_objects(number, exp, sympy.log, sympy.sqrt, exceeds, lambda x: x, quiet)


def certified(bits: int) -> "Arithmetic[arb]":
    """Balls, midpoint ± radius, that are proved to contain the true value."""
    try:
        from flint import arb, ctx
    except ImportError:
        raise ValueError(
            "certified arithmetic needs python-flint, which is not installed: run "
            "`pip install python-flint`; docs/install.md lists the systems that have it"
        ) from None

    @contextmanager
    def precision() -> Iterator[None]:
        with _FLINT_PRECISION, ctx.workprec(bits), np.errstate(under="ignore"):
            yield

    def number(x: float) -> arb:
        return arb(str(x))

    def digits(ball: arb) -> Hashable:
        return ball.mid().man_exp(), ball.rad().man_exp()

    def exceeds(a: arb, b: arb) -> bool:
        return a > b  # of balls that overlap, neither is the greater

    return _of_objects(number, arb.exp, arb.log, arb.sqrt, exceeds, digits, precision)


def _of_objects(
    number: Callable[[float], N],
    exp: Callable[[N], N],
    log: Callable[[N], N],
    sqrt: Callable[[N], N],
    exceeds: Callable[[N, N], bool],
    identity: Callable[[N], Hashable],
    context: Callable[[], AbstractContextManager[object]],
) -> Arithmetic[N]:
    """Vectors are arrays of objects. Their rows repeat a few values, each worked out once."""

    def vector(cells: ArrayLike) -> Vector[N]:
        values = np.ravel(cells).tolist()
        numbers = {value: number(value * 1) for value in set(values)}  # True becomes 1
        return np.fromiter(map(numbers.get, values), object).reshape(np.shape(cells))

    def each_exp(exponents: Vector[N]) -> Vector[N]:
        keys = [identity(x) for x in exponents]
        powers = {key: exp(x) for key, x in dict(zip(keys, exponents, strict=True)).items()}
        return np.fromiter(map(powers.get, keys), object)

    def x_log_x(x: N) -> N:
        return x * log(x) if exceeds(x, number(0)) else x

    def larger(a: N, b: N) -> N:
        return b if exceeds(b, a) else a

    return Arithmetic(number, vector, each_exp, log, sqrt, x_log_x, larger, exceeds, context)
