"""Listing a subject's mutants, and drawing a sample of them."""

import ast
import random
from collections.abc import Iterator
from dataclasses import dataclass

from .operators import OPERATORS
from .terms import Step, Subject


@dataclass(frozen=True)
class Mutant:
    subject: Subject
    number: int  # its place among all of the subject's mutants, whatever the seed
    step: Step
    operator: str
    node: ast.stmt | ast.expr
    replacement: str

    @property
    def id(self) -> str:
        return f"{self.subject.name}:{self.number}"

    def source(self) -> str:
        lines = self.subject.source.encode().splitlines(keepends=True)  # columns count bytes
        first, last = self.node.lineno - 1, (self.node.end_lineno or self.node.lineno) - 1
        text = f"({self.replacement})" if isinstance(self.node, ast.expr) else self.replacement
        before = lines[first][: self.node.col_offset]
        after = lines[last][self.node.end_col_offset :]
        lines[first : last + 1] = [before + text.encode() + after]
        return b"".join(lines).decode()


def all_mutants(subject: Subject) -> list[Mutant]:
    mutants: list[Mutant] = []
    for statement, names in _statements(subject):
        step = subject.steps[statement.lineno]
        for node in _parts(statement):
            seen = {ast.unparse(node)}
            for operator in OPERATORS:
                for text in map(ast.unparse, operator(node, names)):
                    if text not in seen:
                        seen.add(text)
                        number = len(mutants)
                        mutants.append(Mutant(subject, number, step, operator.__name__, node, text))
    return mutants


def sample(subject: Subject, count: int, seed: int) -> list[Mutant]:
    """Each draw picks an operator first, since replaced names would crowd out all the rest."""
    rng = random.Random(f"{subject.name} {seed}")
    pools: dict[str, list[Mutant]] = {}
    for mutant in all_mutants(subject):
        pools.setdefault(mutant.operator, []).append(mutant)
    drawn: list[Mutant] = []
    while len(drawn) < count and any(pools.values()):
        pool = rng.choice([pool for pool in pools.values() if pool])
        drawn.append(pool.pop(rng.randrange(len(pool))))
    return drawn


def _statements(subject: Subject) -> Iterator[tuple[ast.stmt, list[str]]]:
    """Each statement that has a step, with the names that its function has bound above it."""
    for function in ast.walk(ast.parse(subject.source)):
        if not isinstance(function, ast.FunctionDef):
            continue
        bound = {argument.arg: 0 for argument in function.args.args if argument.arg != "self"}
        for node in ast.walk(function):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                bound[node.id] = min(node.lineno, bound.get(node.id, node.lineno))
        for node in ast.walk(function):
            if isinstance(node, ast.stmt) and node.lineno in subject.steps and _computes(node):
                yield node, [name for name, line in bound.items() if line < node.lineno]


def _computes(statement: ast.stmt) -> bool:
    """Signatures, docstrings and the wording of errors and warnings are left alone."""
    match statement:
        case ast.FunctionDef() | ast.Raise() | ast.Expr(ast.Constant()):
            return False
        case ast.Expr(ast.Call(ast.Attribute(attr="warn"))):
            return False
    return True


def _parts(node: ast.AST) -> Iterator[ast.stmt | ast.expr]:
    """A statement and its expressions, without the statements nested in it."""
    if isinstance(node, ast.stmt | ast.expr):
        yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            yield from _parts(child)
