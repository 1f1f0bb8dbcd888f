"""Terms that are written once, and then both shown and checked.

Each operator builds the sympy value, the terminal's text and the page's TeX together. It also
hands on the notes, so a claim knows its own assumptions and which code it ran.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, Literal, TypeAlias, cast

import numpy as np
import sympy

Value: TypeAlias = Any  # a sympy expression, or an array with one for each row
Operand: TypeAlias = "Term | int"
Kind: TypeAlias = Literal["given", "runs", "unchecked"]

Level = IntEnum("Level", "SUM SIGMA QUOTIENT PRODUCT ATOM")  # how tightly a term binds

_TEX = str.maketrans(
    {
        "α": r"\alpha ",
        "β": r"\beta ",
        "γ": r"\gamma ",
        "Σ": r"\sum",
        "Π": r"\prod",
        "½": r"\tfrac{1}{2}",
        "−": "-",
        "·": r"\cdot ",
        "′": "'",
        "″": "''",
        "²": "^2",
        "≤": r"\le ",
        "≥": r"\ge ",
        "≠": r"\ne ",
        "±": r"\pm ",
        "<": r"\lt ",  # GitHub would take a bare < for HTML
        ">": r"\gt ",
    }
)


def to_tex(text: str) -> str:
    text = re.sub(r"\b(exp|ln)\b", r"\\\1", text)
    text = re.sub(r"_([a-z]{2,})", r"_{\\text{\1}}", text).replace("sign ", r"\mathrm{sign}\ ")
    return re.sub(r" +(?=[ _^)}]|$)", "", text.translate(_TEX))


@dataclass(frozen=True)
class Note:
    kind: Kind
    text: str
    variable: "Term | None" = field(default=None, compare=False)


@dataclass(frozen=True, eq=False)
class Term:
    value: Value
    text: str
    tex: str
    level: Level = Level.ATOM
    notes: tuple[Note, ...] = ()

    def named(self, text: str, level: Level = Level.ATOM) -> "Term":
        return Term(self.value, text, to_tex(text), level, self.notes)

    def noting(self, *notes: Note) -> "Term":
        return replace(self, notes=(*self.notes, *notes))

    def __add__(self, other: Operand) -> "Term":
        b = lift(other)
        return _build(self.value + b.value, "{} + {}", "{} + {}", Level.SUM, self, b)

    def __sub__(self, other: Operand) -> "Term":
        b = _operand(other, Level.SIGMA)
        return _build(self.value - b.value, "{} − {}", "{} - {}", Level.SUM, self, b)

    def __neg__(self) -> "Term":
        a = _operand(self, Level.SIGMA)
        return _build(-a.value, "−{}", "-{}", min(a.level, Level.PRODUCT), a)

    def __mul__(self, other: Operand) -> "Term":
        a, b = _bracket(self, Level.PRODUCT), _operand(other, Level.SIGMA)
        level = min(b.level, Level.PRODUCT)
        return _build(a.value * b.value, "{} {}", r"{} \, {}", level, a, b)

    def __truediv__(self, other: Operand) -> "Term":
        b = lift(other)
        text = f"{_bracket(self, Level.SIGMA).text} / {_operand(b, Level.ATOM).text}"
        tex = rf"\frac{{{self.tex}}}{{{b.tex}}}"
        return Term(self.value / b.value, text, tex, Level.QUOTIENT, self.notes + b.notes)

    def __radd__(self, other: int) -> "Term":
        return lift(other) + self

    def __rsub__(self, other: int) -> "Term":
        return lift(other) - self

    def __rmul__(self, other: int) -> "Term":
        return lift(other) * self

    def __rtruediv__(self, other: int) -> "Term":
        return lift(other) / self


def lift(x: Operand) -> Term:
    if isinstance(x, Term):
        return x
    return Term(sympy.Integer(x), str(x), str(x)) if x >= 0 else -lift(-x)


def name(text: str, value: Value, level: Level = Level.ATOM) -> Term:
    return Term(value, text, to_tex(text), level)


def variable(text: str, value: Value, given: str) -> Term:
    """`value` is written in fresh symbols so that it takes all the values that `given` allows."""
    term = name(text, value)
    return term.noting(Note("given", given, term))


def real(text: str) -> Term:
    return variable(text, sympy.Symbol(text, real=True), f"real `{text}`")


def positive(text: str) -> Term:
    """ln(1 + s) with s > 0 is any positive number, and has a polynomial for its exp."""
    return variable(text, sympy.log(1 + sympy.Symbol(f"s_{text}", positive=True)), f"`{text} > 0`")


def each(function: Callable[..., Value]) -> np.ufunc:
    return cast(np.ufunc, np.frompyfunc(function, 1, 1))


def exp(x: Term) -> Term:
    return _build(each(sympy.exp)(x.value), "exp({})", r"\exp" + _round(x), Level.ATOM, x)


def ln(x: Term) -> Term:
    return _build(each(sympy.log)(x.value), "ln({})", r"\ln" + _round(x), Level.ATOM, x)


def sqrt(x: Term) -> Term:
    return _build(each(sympy.sqrt)(x.value), "√({})", r"\sqrt{{{}}}", Level.ATOM, x)


def square(x: Term) -> Term:
    return _build(x.value**2, "{}²", "{}^2", Level.ATOM, _operand(x, Level.ATOM))


def total(x: Term, rows: Term | None = None) -> Term:
    """The sum over all rows, or over those that `rows` picks."""
    x = _operand(x, Level.SIGMA)
    values = x.value if rows is None else x.value[rows.value]
    text, tex = ("Σ", r"\sum_i") if rows is None else (f"Σ_{rows.text}", to_tex(f"Σ_{rows.text}"))
    return Term(sympy.Add(*values), f"{text} {x.text}", f"{tex} {x.tex}", Level.SIGMA, x.notes)


@dataclass(frozen=True)
class Curve:
    """A function of one real variable, shown by its letter."""

    letter: str
    x: Term
    body: Term
    order: int = 0

    def __call__(self, at: Operand) -> Term:
        at = lift(at)
        value = sympy.diff(self.body.value, self.x.value, self.order).subs(self.x.value, at.value)
        notes = (note for note in self.body.notes if note not in self.x.notes)
        primes = ("", "′", "″")[self.order]
        return name(f"{self.letter}{primes}({at.text})", value).noting(*notes, *at.notes)

    @property
    def derivative(self) -> "Curve":
        return replace(self, order=self.order + 1)


def _build(value: Value, text: str, tex: str, level: Level, *parts: Term) -> Term:
    notes = tuple(dict.fromkeys(note for part in parts for note in part.notes))
    texts, texs = (part.text for part in parts), (part.tex for part in parts)
    return Term(value, text.format(*texts), tex.format(*texs), level, notes)


def _round(x: Term) -> str:
    return r"\left({}\right)" if re.search(r"\\(frac|sum|prod)", x.tex) else "({})"


def _bracket(x: Term, level: int) -> Term:
    return x if x.level >= level else _build(x.value, "({})", _round(x), Level.ATOM, x)


def _operand(x: Operand, level: int) -> Term:
    """After an operator, a leading minus needs brackets too."""
    x = lift(x)
    return _bracket(x, Level.ATOM + 1 if x.text.startswith("−") else level)


HALF = name("½", sympy.Rational(1, 2))
