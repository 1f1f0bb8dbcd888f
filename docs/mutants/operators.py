"""The mechanical changes: each operator gives the replacements for one node of a syntax tree."""

import ast
import copy
from collections.abc import Callable, Iterator, Sequence

Operator = Callable[[ast.AST, Sequence[str]], Iterator[ast.AST]]  # a node, and the names in scope

ARITHMETIC: dict[type[ast.operator], list[ast.operator]] = {
    ast.Add: [ast.Sub(), ast.Mult()],
    ast.Sub: [ast.Add(), ast.Mult()],
    ast.Mult: [ast.Div(), ast.Add()],
    ast.Div: [ast.Mult(), ast.Sub(), ast.FloorDiv()],
}
COMPARISONS: dict[type[ast.cmpop], list[ast.cmpop]] = {
    ast.Lt: [ast.LtE(), ast.Gt(), ast.NotEq()],
    ast.LtE: [ast.Lt(), ast.GtE(), ast.Eq()],
    ast.Gt: [ast.GtE(), ast.Lt(), ast.NotEq()],
    ast.GtE: [ast.Gt(), ast.LtE(), ast.Eq()],
    ast.Eq: [ast.NotEq(), ast.LtE(), ast.GtE()],
    ast.NotEq: [ast.Eq(), ast.Lt(), ast.Gt()],
    ast.Is: [ast.IsNot()],
    ast.IsNot: [ast.Is()],
}
FUNCTIONS = {
    "sum": ["mean", "max"],
    "min": ["max"],
    "max": ["min"],
    "maximum": ["minimum"],
    "argmin": ["argmax"],
    "argmax": ["argmin"],
    "log": ["log2", "log10", "log1p", "sqrt"],
    "exp": ["exp2", "expm1"],
    "ones": ["zeros"],
    "zeros": ["ones"],
}


def swap_operator(node: ast.AST, names: Sequence[str]) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(left, op, right):
            for other in ARITHMETIC.get(type(op), []):
                yield ast.BinOp(left, other, right)
        case ast.AugAssign(target, op, value):
            for other in ARITHMETIC.get(type(op), []):
                yield ast.AugAssign(target, other, value)
            yield ast.Assign([target], value, lineno=node.lineno)


def swap_comparison(node: ast.AST, names: Sequence[str]) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(left, [op], right):
            for other in COMPARISONS.get(type(op), []):
                yield ast.Compare(left, [other], right)


def swap_function(node: ast.AST, names: Sequence[str]) -> Iterator[ast.AST]:
    match node:
        case ast.Call(ast.Attribute(owner, name), args, keywords):
            for other in FUNCTIONS.get(name, []):
                yield ast.Call(ast.Attribute(owner, other), args, keywords)
        case ast.Call(ast.Name(name), args, keywords):
            for other in FUNCTIONS.get(name, []):
                if other in ("min", "max"):  # the others are not built in
                    yield ast.Call(ast.Name(other), args, keywords)


def change_constant(node: ast.AST, names: Sequence[str]) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from map(ast.Constant, (value + 1, value - 1))
        case ast.Constant(float(value)):
            yield from map(ast.Constant, (value * 2, value / 2, value + 0.1, value - 0.1, 0.0))


def shift_bound(node: ast.AST, names: Sequence[str]) -> Iterator[ast.AST]:
    match node:
        case ast.Call(ast.Name("range") as function, [end]):
            yield ast.Call(function, [ast.Constant(1), end], [])
            for op in (ast.Add(), ast.Sub()):
                yield ast.Call(function, [ast.BinOp(end, op, ast.Constant(1))], [])


def drop_operand(node: ast.AST, names: Sequence[str]) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.UnaryOp(_, operand):
            yield operand


def drop_statement(node: ast.AST, names: Sequence[str]) -> Iterator[ast.AST]:
    match node:
        case ast.Assign() | ast.AugAssign() | ast.Expr():
            yield ast.Pass()
        case ast.Break() | ast.Continue() | ast.Return(value=None):
            yield ast.Pass()


def drop_keyword(node: ast.AST, names: Sequence[str]) -> Iterator[ast.AST]:
    if isinstance(node, ast.Call):
        for dropped in node.keywords:
            call = copy.copy(node)
            call.keywords = [keyword for keyword in node.keywords if keyword is not dropped]
            yield call


def drop_call(node: ast.AST, names: Sequence[str]) -> Iterator[ast.AST]:
    """f(x, ...) becomes x, and so does x.f()."""
    match node:
        case ast.Call(args=[first, *_]) | ast.Call(func=ast.Attribute(value=first)):
            yield first


def replace_name(node: ast.AST, names: Sequence[str]) -> Iterator[ast.AST]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in names:
        yield from map(ast.Name, names)


OPERATORS: tuple[Operator, ...] = (
    swap_operator,
    swap_comparison,
    swap_function,
    change_constant,
    shift_bound,
    drop_operand,
    drop_statement,
    drop_keyword,
    drop_call,
    replace_name,
)
