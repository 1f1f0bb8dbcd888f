"""`diff`: are two traces of the same data the same model?"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ...typedefs import Table
from ..declarations import Declarations
from ..report import regression as words
from ..report.regression import Difference
from ..report.statements import Note
from ..trace.format import parse
from ..trace.run import Run, read_run
from .comparison import compare
from .reasons import Side


def diff(
    a: Mapping[str, object],
    b: Mapping[str, object],
    *,
    tolerance: float | None = None,
    stops_early: bool = False,
    restarts: bool = False,
    balanced: bool = False,
) -> Difference:
    """Compare two traces. The keywords are the flags of `adaboost-ref diff`, and hold for both.

    The result is true if they are the same model. Raises ValueError if a trace is malformed, or
    if X, y or X_eval differ.
    """
    declared = Declarations(
        tolerance=tolerance, stops_early=stops_early, restarts=restarts, balanced=balanced
    )
    for trace in (a, b):
        if not isinstance(trace, Mapping):
            raise ValueError(
                f"diff takes two traces, which are dicts with X, y and rounds, not a "
                f"{type(trace).__name__}: make each with json.load, from_model or from_sklearn"
            )
    return diff_runs(_read("A", a, declared), _read("B", b, declared), declared)


def _read(name: str, document: object, declared: Declarations) -> Run:
    try:
        return read_run(parse(document), declared.tolerance)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def diff_runs(a: Run, b: Run, declared: Declarations) -> Difference:
    _refuse_other_data(a, b)
    difference = compare(Side("A", a, declared), Side("B", b, declared))
    return replace(difference, notes=_limits(a, b)) if difference.same else difference


def _refuse_other_data(a: Run, b: Run) -> None:
    problem = _table_problem("X", a.X, b.X)
    if problem is None and (a.classes != b.classes or not np.array_equal(a.y, b.y)):
        pairs = enumerate(zip(a.trace.y, b.trace.y, strict=True))
        row, (ours, theirs) = next((row, pair) for row, pair in pairs if pair[0] != pair[1])
        problem = f"y[{row}] is {ours!r} in A and {theirs!r} in B"
    problem = problem or _table_problem("X_eval", a.X_eval, b.X_eval)
    if problem is not None:
        raise ValueError(f"the traces are not of the same data: {problem}")


def _table_problem(name: str, a: Table, b: Table) -> str | None:
    if a.shape != b.shape:
        sizes = [f"{rows:,} × {columns:,}" for rows, columns in (a.shape, b.shape)]
        default = " (a trace without X_eval has X in its place)" if name == "X_eval" else ""
        return f"{name} is {sizes[0]} in A and {sizes[1]} in B{default}"
    unequal = a != b
    if not unequal.any():
        return None
    row, column = divmod(int(unequal.argmax()), a.shape[1])
    ours, theirs = a[row].tolist()[column], b[row].tolist()[column]
    return f"{name}[{row}][{column}] is {ours!r} in A and {theirs!r} in B"


def _limits(a: Run, b: Run) -> tuple[Note, ...]:
    """What "the same" does not cover."""
    if min(map(len, a.answers + b.answers), default=len(a.X_eval)) == len(a.X):
        return (words.NoNewRows(),)
    return ()
