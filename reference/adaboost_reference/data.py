"""From what callers pass to checked arrays. Messages count rows and columns from 0."""

import math
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .typedefs import Indices, Label, Labels, Table, Vector

Rows = ArrayLike | Sequence[Sequence[object]]


def read_table(X: Rows) -> Table:
    """Copy X into rows × columns, stored by column. A flat X is one column."""
    cells = _cells(X)
    if cells.ndim == 1 and cells.size and np.ndim(cells[0]):
        row = next(i for i, row in enumerate(cells) if np.shape(row) != np.shape(cells[0]))
        raise ValueError(f"X is ragged: row {row} is not as long as row 0")
    if cells.ndim not in (1, 2) or not cells.size:
        raise ValueError(f"X must be a table that is not empty, but has shape {cells.shape}")
    cells = cells.reshape(len(cells), -1)
    if cells.dtype != object and np.isfinite(cells).all():
        return np.array(cells, dtype=float, order="F")
    columns = [_column(column, f"X, column {j}") for j, column in enumerate(cells.T)]
    categorical = any(isinstance(column[0], str) for column in columns)
    return np.array(columns, dtype=object if categorical else float).T


def read_labels(y: ArrayLike, n_rows: int) -> tuple[Labels, Indices]:
    """Return the classes in sorted order, and each row's index among them."""
    labels = _per_row(y, "y", n_rows)
    classes, indices = np.unique(np.array(labels.tolist()), return_inverse=True)
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {classes.tolist()[0]!r}")
    return classes, indices


def read_weights(sample_weight: ArrayLike | None, n_rows: int) -> Vector:
    if sample_weight is None:
        return np.ones(n_rows)
    weights = _per_row(sample_weight, "sample_weight", n_rows)
    if isinstance(weights[0], str) or weights.min() < 0 or weights.max() == 0:
        raise ValueError("sample_weight must be numbers, none negative and not all 0")
    return weights.astype(float)


def class_indices(answers: ArrayLike, classes: Sequence[Label]) -> Indices:
    """Give each answer's index in `classes`, or −1 where it is no label."""
    index = {label: k for k, label in enumerate(classes)}
    return np.array([index.get(a, -1) for a in np.ravel(answers).tolist()], dtype=np.intp)


def _cells(values: Rows) -> NDArray[np.float64]:
    """An array of numbers if that is all there is; otherwise of the objects as they came."""
    try:
        if (array := np.asarray(values)).dtype.kind in "biuf":
            return array
    except ValueError:  # ragged, which the caller reports
        pass
    return np.asarray(values, dtype=object)


def _per_row(values: ArrayLike, name: str, n_rows: int) -> NDArray[np.float64]:
    cells = _cells(values)
    if cells.shape != (n_rows,):
        raise ValueError(f"X has {n_rows} rows, but {name} has shape {cells.shape}")
    return _column(cells, name)


def _column(cells: NDArray[np.float64], name: str) -> NDArray[np.float64]:
    """Check that the cells are all strings, or all finite numbers."""
    text = isinstance(cells[0], str)
    if cells.dtype != object:
        good = np.isfinite(cells)
    else:
        good = np.array([isinstance(c, str) if text else _is_finite(c) for c in cells])
    if not good.all():
        row = int(good.argmin())
        wanted = "a string, as row 0 is" if text else "a finite number"
        raise ValueError(f"{name}, row {row}: {cells.tolist()[row]!r} is not {wanted}")
    return cells


def _is_finite(cell: object) -> bool:
    try:
        return isinstance(cell, (float, int, Real, Decimal, np.bool_)) and math.isfinite(cell)
    except OverflowError:
        return False
