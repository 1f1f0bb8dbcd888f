"""Claims, the steps that they make up, and the checking of both."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import sympy

from .algebra import proves
from .rounds import Round, any_round
from .terms import Kind, Note, Term, Value, lift

DIGITS = 50  # of the search for a counterexample
TRIES = 4


@dataclass(frozen=True)
class Claim:
    """A chain such as a = b ≤ c, of which every link is checked, on every row."""

    terms: tuple[Term, ...]
    relations: tuple[str, ...]  # = < ≤ > ≥, or := where a name is introduced
    remark: str = ""
    tangent: bool = False  # may use exp(x) ≥ 1 + x

    @property
    def text(self) -> str:
        links = zip(self.relations, self.terms[1:], strict=True)
        return self.terms[0].text + "".join(f" {relation} {term.text}" for relation, term in links)

    def on(self, rows: Term) -> "Claim":
        picked = (np.broadcast_to(t.value, rows.value.shape)[rows.value] for t in self.terms)
        terms = tuple(replace(t, value=v) for t, v in zip(self.terms, picked, strict=True))
        return replace(self, terms=terms, remark=f"on {rows.text} rows")

    def links(self) -> Iterator["Claim"]:
        for pair, relation in zip(pairwise(self.terms), self.relations, strict=True):
            yield replace(self, terms=pair, relations=(relation,))


def claim(*chain: Term | int | str, remark: str = "", tangent: bool = False) -> Claim:
    terms = tuple(lift(part) for part in chain if not isinstance(part, str))
    return Claim(terms, tuple(part for part in chain if isinstance(part, str)), remark, tangent)


@dataclass(frozen=True)
class Step:
    """In the prose, backticks enclose mathematics."""

    title: str
    source: str
    why: str
    claims: Callable[[Round], Iterable[Claim]]
    unchecked: tuple[str, ...] = ()  # what the step takes on trust, besides the number of rows
    example: Callable[[Round], Iterable[Term]] = lambda r: ()  # to evaluate on 李航's round 1
    round: Callable[[], Round] = any_round


@dataclass(frozen=True)
class Failure:
    reason: str
    link: Claim | None = None


@dataclass(frozen=True)
class Result:
    step: Step
    claims: tuple[Claim, ...]
    failure: Failure | None

    def notes(self, kind: Kind) -> list[str]:
        own = [Note("unchecked", text) for text in self.step.unchecked]
        return [note.text for note in (*_notes(self.claims), *own) if note.kind == kind]

    def scope(self) -> list[tuple[str, str]]:
        """What a step that holds has shown, and what it has not."""
        lines = {
            "Proved for": ", ".join(self.notes("given")),
            "By running": ", ".join(self.notes("runs")),
            "Not checked:": "; ".join(self.notes("unchecked")),
        }
        return [(label, text) for label, text in lines.items() if text]


def check(step: Step) -> Result:
    try:
        claims = tuple(step.claims(step.round()))
        failures = (failure for claim in claims if (failure := fault(claim)))
        return Result(step, claims, next(failures, None))
    except Exception as error:  # a broken formula may raise anything, or return it
        where = "".join(f" {note}" for note in getattr(error, "__notes__", ()))
        return Result(step, (), Failure(f"{type(error).__name__}{where}: {error}"))


def fault(claim: Claim) -> Failure | None:
    """Numbers only ever refute a link, which spares sympy a hopeless search. Algebra proves it."""
    for link in claim.links():
        if reason := _counterexample(link):
            return Failure(reason, link)
        if not proved(link):
            return Failure("sympy cannot prove this.", link)
    return None


def proved(link: Claim) -> bool:
    relation = link.relations[0].lstrip(":")
    return all(proves(a, relation, b, tangent=link.tangent) for a, b in _rows(link))


def _counterexample(link: Claim) -> str | None:
    variables = [note.variable for note in _notes([link]) if note.variable]
    values = [x for term in (*link.terms, *variables) for x in _cells(term)]
    symbols = sorted(sympy.Tuple(*values).free_symbols, key=str)
    draw = random.Random(0)
    for _ in range(TRIES):
        point = {
            x: sympy.Float(draw.randint(1 if x.is_nonnegative else -20, 20), DIGITS) / 10
            for x in symbols
        }
        for i, row in enumerate(rows := _rows(link), 1):
            a, b = (x.xreplace(point).evalf(DIGITS) for x in row)
            if not _possible(a, link.relations[0], b):
                at = "; ".join(
                    f"`{v.text}` = {', '.join(_short(x.xreplace(point)) for x in _cells(v))}"
                    for v in variables
                )
                where = f" at {at}" * bool(at) + f", in row {i}" * (len(rows) > 1)
                gap = f" (they differ by {_short(abs(a - b))})" * (_short(a) == _short(b))
                return f"False{where}: the left side is {_short(a)}, the right {_short(b)}{gap}."
    return None


def _possible(a: Value, relation: str, b: Value) -> bool:
    if not (a.is_real and b.is_real):
        return False
    close = abs(a - b) <= (1 + abs(a)) / 10 ** (DIGITS - 15)
    return bool(close or (relation in "<≤" and a < b) or (relation in ">≥" and a > b))


def _short(x: Value) -> str:
    return f"{float(x):.5g}" if x.is_real else "no real number"


def _cells(term: Term) -> list[Value]:
    return [sympy.sympify(x, strict=True) for x in np.ravel(term.value).tolist()]


def _rows(link: Claim) -> list[tuple[Value, Value]]:
    left, right = np.broadcast_arrays(*(np.array(_cells(term)) for term in link.terms))
    if not left.size:
        raise ValueError("a claim about no rows proves nothing")
    return list(zip(left, right, strict=True))


def _notes(claims: Iterable[Claim]) -> list[Note]:
    return list(dict.fromkeys(n for claim in claims for term in claim.terms for n in term.notes))
