"""From what callers pass to checked arrays. Messages count rows and columns from 0."""

import math
from collections.abc import Sequence
from decimal import Decimal
from numbers import Rational, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .typedefs import Indices, Label, Labels, Table, Vector

Rows = ArrayLike | Sequence[Sequence[object]]


def read_table(X: Rows) -> Table:
    """Copy X into rows × columns, stored by column. A flat X is one column."""
    cells = _cells(X)
    if cells.ndim == 1 and cells.size and np.ndim(cells[0]):
        for i, row in enumerate(cells):
            if np.shape(row) != np.shape(cells[0]):
                raise ValueError(f"X is ragged: row {i} is not as long as row 0")
    if cells.ndim not in (1, 2) or not cells.size:
        found = f"{type(X).__name__} of shape {cells.shape}"
        raise ValueError(f"X must be a dense table that is not empty, not a {found}")
    cells = cells.reshape(len(cells), -1)
    if cells.dtype != object and np.isfinite(cells).all():
        return np.array(cells, dtype=float, order="F")
    columns = [_column(column, f"X, column {j}") for j, column in enumerate(cells.T)]
    return np.array([c if isinstance(c[0], str) else c.astype(float) for c in columns]).T


def read_labels(y: ArrayLike, n_rows: int) -> tuple[Labels, Indices]:
    """Return the classes in sorted order, and each row's index among them."""
    _per_row(y, "y", n_rows)
    classes = sorted(set(np.asarray(y, dtype=object)))
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {classes[0]!r}")
    return label_array(classes), class_indices(y, classes)


def label_array(labels: list[Label]) -> Labels:
    """An array of objects if numpy's own types would change a label, such as 2⁶³ + 1."""
    array = np.array(labels)
    return array if array.tolist() == labels else np.array(labels, dtype=object)


def read_weights(sample_weight: ArrayLike | None, n_rows: int) -> Vector:
    if sample_weight is None:
        return np.ones(n_rows)
    weights = _per_row(sample_weight, "sample_weight", n_rows)
    if isinstance(weights[0], str) or not weights.any():
        raise ValueError("sample_weight must be numbers, and not all 0")
    if weights[row := int(weights.argmin())] < 0:
        raise ValueError(f"sample_weight, row {row}: {weights[row]} is negative")
    fractions = weights.dtype.kind in "iu" or all(isinstance(w, Rational) for w in weights)
    return weights * 1 if fractions else weights.astype(float)  # 1/3 stays exact; True becomes 1


def class_indices(answers: ArrayLike, classes: Sequence[Label]) -> Indices:
    """Give each answer's index in `classes`, or −1 where it is no label."""
    index = {label: k for k, label in enumerate(classes)}
    said = np.asarray(answers, dtype=object).ravel().tolist()
    return np.array([index.get(a, -1) for a in said], dtype=np.intp)


def _cells(values: Rows) -> NDArray[np.float64]:
    """An array of numbers if that is all there is; otherwise of the objects as they came."""
    cells = np.asarray(values, dtype=None if hasattr(values, "__array__") else object)
    if cells.dtype == object and set(map(type, cells.flat)) <= {float, int, bool}:
        cells = np.array(cells.tolist())
    return cells if cells.dtype.kind in "biuf" else cells.astype(object, copy=False)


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
        good = np.array([isinstance(c, str) if text else is_finite(c) for c in cells])
    if not good.all():
        row = int(good.argmin())
        kind = "a string" if text else "a finite number"
        wanted = f"{kind}, as row 0 is" if row else "a finite number or a string"
        raise ValueError(f"{name}, row {row}: {cells.tolist()[row]!r} is not {wanted}")
    return cells


def is_finite(cell: object) -> bool:
    try:
        return isinstance(cell, (float, int, Real, Decimal, np.bool_)) and math.isfinite(cell)
    except OverflowError:
        return False
