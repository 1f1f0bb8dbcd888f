"""The lines that a step is made of, and their checking.

A line that is a plain string is a chain such as `a := b = c ≤ d`. Its `:=` gives a name, and
every other link is proved.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from sympy import Symbol

from adaboost_reference.page.notation import links

from .algebra import Link, link, proves
from .scope import Scope


class _Conditions:
    def __init__(self, *conditions: str) -> None:
        self.conditions = conditions


class Take(_Conditions):
    """New names, for all the values that the conditions allow: `t > 0`, `y_i = ±1`, `x ∈ ℝ`."""


class Suppose(_Conditions):
    """Equations that some sums over the rows satisfy."""


@dataclass(frozen=True)
class Recall:
    """The last line of an earlier step, with `x` in place of its real variable x if given."""

    step: "Step"
    x: str = ""


@dataclass(frozen=True)
class Induction:
    """Statements about round m, for every m. Each has one of the `sequences` as its left side."""

    sequences: tuple[str, ...]
    statements: tuple[str, ...]
    start: tuple["Line", ...]  # defines the sequences at 0
    advance: tuple["Line", ...]  # defines them at m, from m − 1

    @property
    def base(self) -> tuple["Line", ...]:
        return *self.start, *(_at(text, "0", "1") for text in self.statements)

    @property
    def hypothesis(self) -> tuple[str, ...]:
        return tuple(_at(text, "m−1", "m") for text in self.statements)


Line = str | Take | Suppose | Recall | Induction


@dataclass(frozen=True, eq=False)
class Step:
    title: str
    source: str
    why: str  # prose, with formulas between dollar signs
    lines: tuple[Line, ...]
    continues: "Step | None" = None  # the step whose names and suppositions it keeps
    example: tuple[str, ...] = ()  # to evaluate on 李航's first round


@dataclass
class Failure(Exception):
    step: Step
    reason: str


def check(step: Step, done: dict[Step, Scope] | None = None) -> Scope:
    """Check the step and those that it uses, unless they are `done`. Raises a `Failure`."""
    done = {} if done is None else done
    if step not in done:
        scope = check(step.continues, done).copy() if step.continues else Scope()
        try:
            _follow(step.lines, scope, done)
        except Failure:
            raise
        except Exception as error:  # sympy may raise anything on a broken formula's value
            raise Failure(step, str(error)) from error
        done[step] = scope
    return done[step]


def _follow(lines: Iterable[Line], scope: Scope, done: dict[Step, Scope]) -> None:
    for line in lines:
        match line:
            case str():
                _chain(line, scope)
            case Take():
                for condition in line.conditions:
                    scope.introduce(condition)
            case Suppose():
                for equation in line.conditions:
                    scope.suppose(equation)
            case Recall(step, x):
                earlier = check(step, done)
                scope.names = earlier.names | scope.names
                point = {Symbol("x", real=True): scope.value(x)} if x else {}
                scope.facts += [fact.at(point) for fact in earlier.conclusion]
            case Induction(sequences, statements):
                _follow(line.base, scope.copy(), done)
                before = (f"{_at(name, 'm−1', 'm')} ∈ ℝ" for name in sequences)
                assumed = Take(*before, *line.hypothesis)
                _follow([assumed, *line.advance, *statements], scope.copy(), done)
                scope.names |= {name: Symbol(name, real=True) for name in sequences}
                scope.conclusion = [scope.link(text) for text in statements]
                scope.facts += scope.conclusion


def _chain(text: str, scope: Scope) -> None:
    first, *rest = links(text)
    if not rest:
        raise ValueError(f"there is no known relation in {text}")
    sides = [["", first], *(piece.split(" ", 1) for piece in rest)]
    if sides[1][0] == ":=":
        scope.define(first, sides[1][1])
        del sides[0]
    proved = [
        _proved(left, relation, right, scope) for (_, left), (relation, right) in pairwise(sides)
    ]
    relations = {relation for relation, _ in sides[1:]}
    if relations == {"=", "≤"}:  # so the first side is at most the last
        proved.append(Link(proved[0].low, "≤", proved[-1].high))
        scope.facts.append(proved[-1])
    scope.conclusion = proved


def _proved(left: str, relation: str, right: str, scope: Scope) -> Link:
    a, b = scope.value(left), scope.value(right)
    goal = link(a, relation, b)
    u, v = scope.summand(left), scope.summand(right)
    if relation == "≤" and u is not None and v is not None and proves(link(u, "≤", v), scope.facts):
        return goal  # as a sum is monotone
    if proves(goal, scope.facts):
        return goal
    raise ValueError(f"cannot prove {left} {relation} {right}, whose sides come to {a} and {b}")


def _at(text: str, m: str, next_m: str) -> str:
    """The text with other values in place of m and m + 1."""
    index = m if len(m) == 1 else f"{{{m}}}"
    factor = m if len(m) == 1 else f"({m.replace('−', ' − ')})"
    new = {"_{m+1,": f"_{{{next_m},", "_m": f"_{index}", " m ": f" {factor} "}
    return re.sub(r"_\{m\+1,|_m| m ", lambda old: new[old[0]], text)
