"""A trace as checked arrays, ready to be judged."""

from collections.abc import Callable, Sized
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ...first_core.arithmetic import FLOAT
from ...first_core.boosting import MAX_CLASSES
from ...first_core.data import class_indices, read_labels, read_table, read_weights
from ...first_core.stumps import Stump
from ...first_core.typedefs import Indices, Label, Table, Vector
from ...first_core.variants import Rule
from ..rules.written import half_units
from .format import Trace, TraceRound, TraceStump, Value

MAX_ANSWERS = 200_000_000  # rows × rounds
MAX_SUMS = 50_000_000  # rows × classes

Answers = NDArray[np.int16]  # indices into the classes; −1 is no label
T = TypeVar("T")


@dataclass(frozen=True)
class Run:
    trace: Trace
    X: Table
    X_eval: Table
    y: Indices
    classes: list[Label]
    start: Vector  # D_1
    rule: Rule
    alphas: Vector
    answers: list[Answers]  # each round's G, on X or on X_eval
    tolerance: float
    excuse: str | None = None  # the suite's reason for declaring the learner "other"

    @property
    def resampled(self) -> bool:
        return any(r.rows for r in self.trace.rounds)

    @cached_property
    def slack(self) -> dict[str, Vector]:
        """For each round, how far its numbers may be off through being written short."""
        rounds = self.trace.rounds
        return {
            name: half_units(np.array([getattr(r, name) for r in rounds], dtype=float))
            for name in ("alpha", "error", "normalizer")
        }

    @cached_property
    def weights(self) -> list[Vector | None]:
        return [None if r.weights is None else np.array(r.weights) for r in self.trace.rounds]

    @cached_property
    def weights_are_short(self) -> bool:
        """Weights like 0.125 may be exact: they count as rounded only if all rounds' are."""
        return all(half_units(w).any() for w in self.weights if w is not None and w.any())


def read_run(trace: Trace, tolerance: float | None = None) -> Run:
    """Check what the types cannot: that the fields of a trace fit together."""
    X = _at("X", lambda: read_table(trace.X))
    X_eval = _at("X_eval", lambda: read_table(trace.X_eval or [])) if trace.X_eval else X
    n = len(X)
    if not np.array_equal(X_eval[:n], X):
        raise _bad("X_eval", "X_eval must begin with the rows of X")
    labels, y = _at("y", lambda: read_labels(np.array(trace.y, dtype=object), n))
    classes = labels.tolist()
    if len(classes) > MAX_CLASSES:
        raise _bad("y", f"there are more than {MAX_CLASSES:,} classes")
    if len(X_eval) * len(classes) > MAX_SUMS:
        raise _bad("y", f"rows × classes is above the limit of {MAX_SUMS:,}")
    if len(X_eval) * len(trace.rounds) > MAX_ANSWERS:
        raise _bad("rounds", f"rows × rounds is above the limit of {MAX_ANSWERS:,}")
    shares = _at("sample_weight", lambda: read_weights(trace.sample_weight, n))
    m1 = trace.variant.lower() == "m1"
    rate = trace.learning_rate
    rule = _at("learning_rate", lambda: Rule(len(classes), "m1" if m1 else "samme", rate))

    _length("predictions", trace.predictions, n, len(X_eval))
    _length("scores", trace.scores, n, len(X_eval))
    shapes = {len(s) if isinstance(s, list) else None for s in trace.scores or []}
    if shapes and shapes != {len(classes)} and (shapes != {None} or len(classes) > 2):
        raise _bad("scores", "each row needs a score for each class or, with two, one number")
    answers = [_answers(r, f"rounds[{m}]", n, X_eval, classes) for m, r in enumerate(trace.rounds)]

    if tolerance is None:  # float32 sums lose 2⁻²⁴ a row
        tolerance = min(max(1e-5, n * 2.0**-24), 1e-3)
    elif not 0 < tolerance < 0.5:
        raise ValueError(f"the tolerance must lie between 0 and 0.5, not {tolerance}")
    alphas = np.array([r.alpha for r in trace.rounds], dtype=float)
    start = FLOAT.normalized(shares)
    return Run(trace, X, X_eval, y, classes, start, rule, alphas, answers, tolerance)


def encode(said: list[Value], classes: list[Label]) -> Answers:
    return class_indices(np.array(said, dtype=object), classes).astype(np.int16)


def stump_answers(stump: TraceStump, X: Table, classes: list[Label]) -> Answers:
    split = Stump(stump.feature, stump.threshold, stump.left, stump.right, stump.category)
    return encode([stump.right, stump.left], classes).take(split.goes_left(X))


def _answers(r: TraceRound, path: str, n: int, X_eval: Table, classes: list[Label]) -> Answers:
    _length(f"{path}.predictions", r.predictions, n, len(X_eval))
    _length(f"{path}.weights", r.weights, n, len(r.rows or range(n)))
    if r.rows and max(r.rows) >= n:
        raise _bad(f"{path}.rows", f"X has no row {max(r.rows)}; rows count from 0")
    if stump := r.stump:
        if stump.feature >= X_eval.shape[1]:
            raise _bad(f"{path}.stump.feature", f"X has no column {stump.feature}; count from 0")
        text = isinstance(X_eval[0, stump.feature], str)
        has = stump.category is not None, stump.threshold is not None
        if has != (text, not text) and (any(has) or stump.left != stump.right):
            wanted = "`category` and no `threshold`" if text else "`threshold` and no `category`"
            raise _bad(f"{path}.stump", f"a stump on this column needs a {wanted}")
    if r.predictions is not None:
        return encode(r.predictions, classes)
    if stump is None:
        raise _bad(path, "a round needs `predictions` or `stump`")
    return stump_answers(stump, X_eval, classes)


def _length(path: str, values: Sized | None, *allowed: int) -> None:
    if values is not None and len(values) not in allowed:
        wanted = " or ".join(map(str, sorted(set(allowed))))
        raise _bad(path, f"expected {wanted} values, one for each row, got {len(values)}")


def _at(path: str, read: Callable[[], T]) -> T:
    try:
        return read()
    except ValueError as error:
        raise _bad(path, str(error)) from None


def _bad(path: str, problem: str) -> ValueError:
    return ValueError(f"{problem} - at `$.{path}`")
