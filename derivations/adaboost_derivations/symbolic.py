"""The product's own code, run on symbols and on vectors of any length."""

import operator
from collections.abc import Callable
from inspect import signature
from typing import NoReturn

import numpy as np
import sympy
from numpy.lib.mixins import NDArrayOperatorsMixin
from sympy import Basic, Expr
from sympy.core.relational import Relational

from adaboost_reference import algorithm, formulas, real, variants
from adaboost_reference.arithmetic import Arithmetic

from .algebra import link, proves
from .sums import indicator, total

_ALL = sympy.S.One
_OF_NUMBERS: dict[object, Callable[..., Basic]] = {
    np.add: operator.add,
    np.subtract: operator.sub,
    np.negative: operator.neg,
    np.multiply: operator.mul,
    np.divide: operator.truediv,
    np.power: operator.pow,
    np.exp: sympy.exp,
    np.log: sympy.log,
    np.sqrt: sympy.sqrt,
    np.where: lambda mask, a, b: b + indicator(sympy.Ne(mask, 0)) * (a - b),
    np.equal: sympy.Eq,
    np.not_equal: sympy.Ne,
    np.less: sympy.Lt,
    np.less_equal: sympy.Le,
    np.greater: sympy.Gt,
    np.greater_equal: sympy.Ge,
}
_OF_VECTORS: dict[object, Callable[..., "Symbolic"]] = {
    np.sum: lambda x: x.sum(),
    np.dot: lambda a, b: a.dot(b),
    np.matmul: lambda a, b: a.dot(b),
    np.average: lambda x, weights: weights.dot(x) / weights.sum(),
    np.invert: lambda mask: Symbolic(~mask.value, mask.rows),
}


def _refuse(*_: object, **__: object) -> NoReturn:
    raise TypeError("it asks for a length, a single row or a float, and symbols have none")


class Symbolic(NDArrayOperatorsMixin):
    """A number, or a vector that tells neither its length nor any one of its rows.

    So code that runs on it treats all tables and all rows alike. `rows` is None for a number.
    For a vector it is 1 on the rows that the vector has, and 0 on those that a mask left out.
    """

    def __init__(self, value: Basic, rows: Expr | None = None) -> None:
        self.value, self.rows = value, rows

    def __array_ufunc__(self, ufunc: object, how: str, *args: object, **more: object) -> "Symbolic":
        return _applied(ufunc if how == "__call__" else how, *args, **more)

    def __array_function__(
        self, function: object, _: object, args: tuple[object, ...], more: dict[str, object]
    ) -> "Symbolic":
        return _applied(function, *args, **more)

    def __getitem__(self, mask: object) -> "Symbolic":
        if not (isinstance(mask, Symbolic) and mask.is_mask and mask.rows == self.rows == _ALL):
            _refuse()
        return Symbolic(self.value, expression(mask))

    def __bool__(self) -> bool:
        """Code may branch only on what is certain, as a guard against e ≤ 0 does."""
        if self.rows is None and self.value in (sympy.true, sympy.false):
            return bool(self.value)
        if self.rows is None and isinstance(self.value, Relational):
            for relation, sample in (("<", -1), (">", 1)):
                if proves(link(self.value.lhs, relation, self.value.rhs)):
                    return bool(self.value.func(sample, 0))
        raise TypeError("it takes different paths for different values")

    __len__ = __iter__ = __float__ = __array__ = tolist = _refuse

    @property
    def is_mask(self) -> bool:
        return not isinstance(self.value, Expr)

    def astype(self, _: object) -> "Symbolic":
        return _vector(self) if self.is_mask else _refuse()  # other numbers might be rounded

    def sum(self) -> "Symbolic":
        return self if self.rows is None else Symbolic(total(self.rows * expression(self)))

    def dot(self, other: "Symbolic") -> "Symbolic":
        return _applied(np.multiply, self, other).sum()


def expression(x: object) -> Expr:
    """A mask counts as 0 or 1, and a float as the very fraction that it is."""
    if isinstance(x, Symbolic):
        return x.value if isinstance(x.value, Expr) else indicator(x.value)
    if isinstance(x, int | float | np.integer) and np.isfinite(x):
        fraction: Expr = sympy.Rational(x)
        return fraction
    raise TypeError(f"it gives {x!r} where a number is needed")


def _applied(function: object, *args: object, **options: object) -> Symbolic:
    match options.pop("out", None):
        case (Symbolic(rows=Expr()) as vector,):  # `v /= z` changes a vector, but not a number
            vector.value = _applied(function, *args, **options).value
            return vector
    if function in _OF_VECTORS:
        return _OF_VECTORS[function](*args, **options)
    symbolic = [x for x in args if isinstance(x, Symbolic)]
    rows = {x.rows for x in symbolic if x.rows is not None}
    adds_masks = function is np.add and len(symbolic) == 2 and all(x.is_mask for x in symbolic)
    if function not in _OF_NUMBERS or options or len(rows) > 1 or adds_masks:
        raise TypeError(f"the proofs cannot follow this use of {function}")
    return Symbolic(_OF_NUMBERS[function](*map(expression, args)), rows.pop() if rows else None)


def _vector(x: object) -> Symbolic:
    return Symbolic(expression(x), x.rows if isinstance(x, Symbolic) else _ALL)


SYMBOLS: Arithmetic[Symbolic] = Arithmetic(
    number=lambda x: Symbolic(expression(x)),
    vector=_vector,
    exp=lambda x: _applied(np.exp, x),
    log=lambda x: _applied(np.log, x),
    sqrt=lambda x: _applied(np.sqrt, x),
    x_log_x=_refuse,
    larger=_refuse,
    exceeds=_refuse,
)


# What a step may call, by the names that it shows. The arguments w, y, g and f are vectors.
CODE: dict[str, Callable[..., object]] = {
    "weighted_error": lambda w, y, g: formulas.weighted_error(w, y, g, SYMBOLS),
    "alpha": lambda e: formulas.alpha(e, SYMBOLS),
    "normalizer": lambda w, a, y, g: formulas.normalizer(w, a, y, g, SYMBOLS),
    "next_weights": lambda w, a, z, y, g: formulas.next_weights(w, a, z, y, g, SYMBOLS),
    "one_round": lambda w, y, g: variants.one_round(w, y, g, SYMBOLS)[1],
    "score": lambda f, a, g: algorithm.score([(a, g)], f),
    "sign": lambda f: algorithm.sign(f),
    "samme_alpha": lambda e, k: variants.samme_alpha(e, k, SYMBOLS),
    "half_log_odds": lambda plus, minus: real.half_log_odds(plus, minus, SYMBOLS),
    "gentle_output": lambda plus, minus: real.gentle_output(plus, minus),
    "least_z": lambda a, b, c, d: real.least_z([a, b], [c, d], SYMBOLS),
}


def run(name: str, *arguments: Expr) -> Expr:
    rows = (_ALL if x in ("w", "y", "g", "f") else None for x in signature(CODE[name]).parameters)
    given = list(map(Symbolic, arguments, rows))
    try:
        result = CODE[name](*given)
        if tuple(x.value for x in given) != arguments:
            raise TypeError("it changes its arguments")
        if isinstance(result, Symbolic) and result.rows not in (None, _ALL):
            raise TypeError("it leaves out rows")
        return expression(result)
    except Exception as error:  # a broken formula may raise anything
        raise ValueError(f"{name} does not run on symbols: {error}") from error
