"""One round of boosting as terms. The core's formulas are called here, and only here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import sympy

from adaboost_reference.first_core import formulas, variants

from .terms import HALF, Curve, Note, Term, Value, each, exp, name, real, total, variable

ALPHA = real("α")


def weighted_error(w: Term, y: Term, g: Term) -> Term:
    return _run(formulas.weighted_error, w, y, g)


def alpha(e: Term) -> Term:
    return _run(formulas.alpha, e, sympy.log)


def normalizer(w: Term, a: Term, y: Term, g: Term) -> Term:
    return _run(formulas.normalizer, w, a, y, g, each(sympy.exp))


def next_weights(w: Term, a: Term, y: Term, g: Term) -> Term:
    return _run(formulas.next_weights, w, a, normalizer(w, a, y, g), y, g, each(sympy.exp))


def samme_alpha(e: Term, k: Term) -> Term:
    return _run(variants.samme_alpha, e, k, sympy.log)


def _run(formula: Callable[..., Value], *arguments: object) -> Term:
    label = getattr(formula, "__name__", repr(formula)) + "()"
    values = [_read_only(a.value) if isinstance(a, Term) else a for a in arguments]
    try:
        value = each(_exact)(formula(*values))
    except Exception as error:
        error.add_note(f"in {label}")
        raise
    notes = (note for a in arguments if isinstance(a, Term) for note in a.notes)
    return name(label, value).noting(*notes, Note("runs", label))


def _read_only(value: Value) -> Value:
    return np.broadcast_to(value, value.shape) if isinstance(value, np.ndarray) else value


def _exact(result: object) -> Value:
    """A float counts as the very fraction that it is. Lowest terms keep later algebra short."""
    x = sympy.sympify(result, strict=True)
    x = x.xreplace({number: sympy.Rational(number) for number in x.atoms(sympy.Float)})
    return sympy.factor(x) if x.is_rational_function() else x


@dataclass(frozen=True)
class Round:
    """Labels and answers are the integers ±1, since `!=` between symbols is simply true."""

    y: Term
    g: Term
    u: Term  # the weights, before they are normalised

    @property
    def right(self) -> Term:
        return name("right", self.g.value == self.y.value)

    @property
    def wrong(self) -> Term:
        return name("wrong", self.g.value != self.y.value)

    @property
    def missed(self) -> Term:
        return name("I(G(x_i) ≠ y_i)", self.wrong.value.astype(int))

    @property
    def score(self) -> Term:
        """The score so far, which is any real number because u is any positive one."""
        value = -self.y.value * each(sympy.log)(self.u.value)
        return name("f_{m−1}(x_i)", value).noting(*self.u.notes)

    @property
    def loss(self) -> Curve:
        return Curve("E", ALPHA, total(exp(-self.y * (self.score + ALPHA * self.g))))

    @property
    def w(self) -> Term:
        return (self.u / total(self.u)).named("w_i")

    @cached_property
    def e(self) -> Term:
        return weighted_error(self.w, self.y, self.g).named("e_m")

    @property
    def edge(self) -> Term:
        return (HALF - self.e).named("γ_m")

    @cached_property
    def alpha(self) -> Term:
        return alpha(self.e).named("α_m")

    @cached_property
    def z(self) -> Term:
        return normalizer(self.w, self.alpha, self.y, self.g).named("Z_m")

    @cached_property
    def new_w(self) -> Term:
        return next_weights(self.w, self.alpha, self.y, self.g).named("w′_i")

    def answered(self, text: str, answers: Value) -> "Round":
        """The same rows under another classifier."""
        return replace(self, g=name(text, answers))


def table(y: Sequence[int], g: Sequence[int], u: Sequence[Value], given: str) -> Round:
    weights = variable("u_i", np.array(u), given)
    size = Note("unchecked", f"going from {len(y)} rows to any number")
    labels, answers = np.array([y, g], dtype=np.int8)
    return Round(name("y_i", labels), name("G(x_i)", answers), weights.noting(size))


Y, G = (1, -1, 1, -1), (1, -1, -1, 1)  # two right rows, then two wrong ones


def any_round(copies: int = 1) -> Round:
    u = sympy.symbols(f"u:{4 * copies}", positive=True)
    return table(Y * copies, G * copies, u, "`u_i > 0`")


def round_better_than_chance() -> Round:
    """The right rows weigh (1 + s)² times as much as the wrong ones, for any s > 0."""
    a, b, s = sympy.symbols("a b s", positive=True)
    right = (1 + s) ** 2 * (1 + b) / (1 + a)
    return table(Y, G, [right, right * a, sympy.S.One, b], "`w_i > 0` with `e_m < ½`")


def li_hang() -> Round:
    """Round 1 of example 8.1: x = 0..9, and G says +1 for x < 2.5."""
    y = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
    return table(y, [1 if x < 2.5 else -1 for x in range(10)], [sympy.S.One] * 10, "")
