"""Reading a formula as it is shown, so that what is shown is what is checked."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import sympy
from sympy import Expr, Symbol

from adaboost_reference.page.notation import links

from .algebra import Link, Point, link, proves
from .sums import Sign, Total, indicator, total
from .symbolic import CODE, run

_FUNCTIONS: dict[str, Callable[..., Expr]] = {name: partial(run, name) for name in CODE}
_FUNCTIONS |= {"exp": sympy.exp, "ln": sympy.log, "√": sympy.sqrt}
_CONDITIONS = {"=": "==", "≠": "!=", "≤": "<="}
_AFTER_A_PRODUCT = ("+", "−", ")", ",", "", *_CONDITIONS)


@dataclass
class Scope:
    """What the names mean at some point in a proof."""

    names: dict[str, Expr] = field(default_factory=dict)
    sums: Point = field(default_factory=dict)  # those that have been supposed to have a value
    facts: list[Link] = field(default_factory=list)  # what a line may use, besides algebra
    conclusion: list[Link] = field(default_factory=list)  # what the last line showed

    def copy(self) -> "Scope":
        return Scope(dict(self.names), dict(self.sums))

    def value(self, text: str) -> Expr:
        reader = _Reader(text, self)
        value = reader.sum()
        reader.expect("")
        return value

    def summand(self, text: str) -> Expr | None:
        """The x, if the text is just Σ x."""
        reader = _Reader(text, self)
        value = reader.product() if reader.takes("Σ") else None
        return value if reader.takes("") else None

    def link(self, text: str) -> Link:
        left, rest = links(text)
        relation, right = rest.split(" ", 1)
        return link(self.value(left), relation, self.value(right))

    def define(self, name: str, body: str) -> None:
        """A value, or a function such as E(α) along with its derivatives E′ and E″."""
        function = re.fullmatch(r"(\w+)\((\w)\)", name)
        if not function:
            self.names[name] = self.value(body)
            return
        x = sympy.Dummy(real=True)
        value = Scope(self.names | {function[2]: x}, self.sums).value(body)
        for order, primes in enumerate(("", "′", "″")):
            self.names[function[1] + primes] = sympy.Lambda(x, value.diff(x, order))

    def introduce(self, text: str) -> None:
        """Write a new name in fresh symbols, so that it takes every value that the text allows."""
        match re.split(r" ([=<≤>≥∈]) ", text):
            case [name, "∈", "ℝ"]:
                value: Expr = Symbol(name, real=True)
            case [name, "=", "±1"]:
                value = Sign(name, real=True)  # type: ignore[no-untyped-call]
            case [name, "=", other]:
                value = self.value(other)
            case [name, ">", low]:
                value = self.value(low) + Symbol(name, positive=True)
            case [name, "≥", low]:
                value = self.value(low) + Symbol(name, nonnegative=True)
            case [name, "≤", high]:
                value = self.value(high) - Symbol(name, nonnegative=True)
            case [low, "<", name, "<", high] if proves(self.link(f"{low} < {high}")):
                share = 1 / (1 + Symbol(name, positive=True))
                value = self.value(low) + share * (self.value(high) - self.value(low))
            case _:
                raise ValueError(f"cannot introduce {text}")
        self.names[name] = value

    def suppose(self, equation: str) -> None:
        """Solve the equation for one of its sums, which is then replaced wherever it appears."""
        supposed = self.link(equation)
        if supposed.relation != "=" or not supposed.atoms(Total):
            raise ValueError(f"cannot suppose {equation}")
        unknown = max(supposed.atoms(Total), key=lambda x: (len(x.name), x.name))
        solved = dict([sympy.solve_linear(supposed.high - supposed.low, symbols=[unknown])])
        self.sums = {x: value.xreplace(solved) for x, value in self.sums.items()} | solved

    def resolved(self, x: Expr) -> Expr:
        """With the sums that are known put in. Lowest terms keep later algebra short."""
        x = x.xreplace(self.sums)
        return sympy.factor(x) if x.is_rational_function() else x


class _Reader:
    """A recursive descent through one expression. Factors are multiplied by standing together."""

    def __init__(self, text: str, scope: Scope) -> None:
        names = sorted([*scope.names, *_FUNCTIONS], key=len, reverse=True)
        pattern = "|".join([*map(re.escape, names), r"Σ_|\d+|\S"])
        self.tokens: list[str] = [*re.findall(pattern, text), ""]
        self.scope = scope

    def takes(self, token: str) -> bool:
        found = self.tokens[0] == token
        if found:
            del self.tokens[0]
        return found

    def expect(self, token: str) -> None:
        if not self.takes(token):
            raise ValueError(f"unexpected {self.tokens[0] or 'end'}")

    def sum(self) -> Expr:
        value = -self.product() if self.takes("−") else self.product()
        while self.tokens[0] in ("+", "−"):
            value += self.product() if self.tokens.pop(0) == "+" else -self.product()
        return value

    def product(self) -> Expr:
        value = self.power()
        while self.tokens[0] not in _AFTER_A_PRODUCT:
            value *= 1 / self.power() if self.takes("/") else self.power()
        return value

    def power(self) -> Expr:
        value = self.atom()
        return value * value if self.takes("²") else value

    def atom(self) -> Expr:
        if self.takes("I") or self.tokens[0] == "(":
            (value,) = self.arguments()
            return value
        token = self.tokens.pop(0)
        if token in self.scope.names:
            value = self.scope.names[token]
            if isinstance(value, sympy.Lambda):
                value = value(*self.arguments())
        elif token in _FUNCTIONS:
            value = _FUNCTIONS[token](*self.arguments())
        elif token in ("Σ", "Σ_"):
            rows = self.atom() if token == "Σ_" else 1
            value = total(rows * self.product())
        elif token == "½" or token.isdecimal():
            value = sympy.Rational("1/2" if token == "½" else token)
        else:
            raise ValueError(f"unknown name or relation {token}")
        return self.scope.resolved(value)

    def arguments(self) -> list[Expr]:
        self.expect("(")
        values = [self.sum()]
        if self.tokens[0] in _CONDITIONS:
            relation = _CONDITIONS[self.tokens.pop(0)]
            values = [indicator(sympy.Rel(values[0], self.sum(), relation))]
        while self.takes(","):
            values.append(self.sum())
        self.expect(")")
        return values
