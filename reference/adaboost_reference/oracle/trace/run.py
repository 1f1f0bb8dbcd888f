"""A trace as checked arrays, ready to be judged."""

from collections.abc import Callable, Sized
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from ...arithmetic import FLOAT, floats
from ...data import WHOLE, read_labels, read_table, read_weights
from ...typedefs import Floats, Indices, Label, Table
from ...variants import Rule, Variant, normalized
from .answers import SIGNS, Answers, encode, read_answers, stump_answers
from .fields import (
    Numbers,
    Refusal,
    Trace,
    TraceLearner,
    TraceRound,
    TraceStump,
    Value,
    check_size,
)
from .format import NULL_ALPHA
from .numerals import Written

T = TypeVar("T")

# A weighted error may be off by the first of these. On many rows it may be off by what a sum
# in float32 loses, but never by so much that a row in a thousand could go unnoticed.
LEAST_TOLERANCE = 1e-5
FLOAT32_LOSS_PER_ROW = 2.0**-24
MOST_TOLERANCE = 1e-3


@dataclass(frozen=True)
class WrittenNumbers:
    """A run's numbers, with the digits that they were written to."""

    alphas: Written  # this and the next two have a value for each round
    errors: Written
    normalizers: Written
    weights: list[Written | None]  # after each round's update
    outputs: list[Written]  # each round's h(x); empty unless the run is real-valued
    scores: Written | None
    probabilities: Written | None
    sample_weight: Written | None


@dataclass(frozen=True)
class Run:
    trace: Trace  # for quoting what was written
    X: Table
    X_eval: Table
    y: Indices
    classes: list[Label]
    start: Floats  # D_1
    rule: Rule
    alphas: Floats  # all 1 in a real-valued run
    answers: list[Answers]  # each round's G, or the class that h favours, on X or on X_eval
    signs: bool  # the weak classifiers answer ±1, though those are not the labels
    rows: list[Indices | None]  # each round's draw
    predictions: Answers | None  # the ensemble's
    written: WrittenNumbers
    n_rounds: int | None
    variant: Variant
    learner: TraceLearner
    learner_declared: bool
    tolerance: float

    @property
    def resampled(self) -> bool:
        return any(rows is not None for rows in self.rows)

    @property
    def real_valued(self) -> bool:
        return self.rule.real_valued

    def stump_answers(self, stump: TraceStump) -> Answers:
        return stump_answers(stump, self.X_eval, SIGNS if self.signs else self.classes)

    def counted_from_one(self) -> "Run | None":
        """The run that was meant, if its stumps count the columns from 1, as R and MATLAB do."""
        features = [r.stump.feature for r in self.trace.rounds if r.stump]
        if min(features, default=0) == 0:
            return None
        rounds = [
            replace(r, stump=replace(r.stump, feature=r.stump.feature - 1)) if r.stump else r
            for r in self.trace.rounds
        ]
        try:
            return read_run(replace(self.trace, rounds=rounds), self.tolerance, self.signs)
        except Refusal:  # a threshold would fall on a column of strings
            return None


@dataclass(frozen=True)
class _Shape:
    """What the fields of a trace must fit."""

    n_rows: int
    X_eval: Table
    n_classes: int


def read_run(trace: Trace, tolerance: float | None = None, signs: bool | None = None) -> Run:
    """Check that the fields of a trace fit together. Unless `signs` says whether the weak
    classifiers answer ±1 in place of the labels, their answers decide it."""
    X, X_eval = _tables(trace)
    labels, y = _at(".y", lambda: read_labels(np.array(trace.y, dtype=object), len(X)))
    classes = labels.tolist()
    has_outputs = any(given.outputs is not None for given in trace.rounds)
    variant: Variant = trace.variant or ("real" if has_outputs else "samme")
    rule = _at(".variant", lambda: Rule(len(classes), variant, trace.learning_rate))
    check_size(len(X_eval), len(trace.rounds), len(classes))
    _check_shapes(trace, _Shape(len(X), X_eval, len(classes)))

    shares = _at(".sample_weight", lambda: read_weights(trace.sample_weight, len(X)))
    written = _written(trace)
    if rule.real_valued:
        answers, signs = [_favoured(outputs.values) for outputs in written.outputs], False
    else:
        answers, signs = read_answers(trace.rounds, X_eval, classes, signs)
    alphas = written.alphas.values.copy()
    for m, given in enumerate(trace.rounds):
        if given.alpha is NULL_ALPHA and (answers[m][: len(y)] != y)[shares > 0].all():
            alphas[m] = -np.inf

    return Run(
        trace=trace,
        X=X,
        X_eval=X_eval,
        y=y,
        classes=classes,
        start=floats(normalized(shares, FLOAT)),
        rule=rule,
        alphas=alphas,
        answers=answers,
        signs=signs,
        rows=[None if r.rows is None else np.array(r.rows, dtype=np.intp) for r in trace.rounds],
        predictions=None if trace.predictions is None else encode(trace.predictions, classes),
        written=written,
        n_rounds=trace.n_rounds,
        variant=variant,
        learner=trace.learner or "stump",
        learner_declared=trace.learner is not None,
        tolerance=_tolerance(tolerance, len(X)),
    )


def _tolerance(declared: float | None, n_rows: int) -> float:
    if declared is None:
        return min(max(LEAST_TOLERANCE, n_rows * FLOAT32_LOSS_PER_ROW), MOST_TOLERANCE)
    return declared


def _tables(trace: Trace) -> tuple[Table, Table]:
    X = _at(".X", lambda: _table(trace.X))
    if len(X) != len(trace.y) == X.shape[1]:
        raise Refusal("X has a list for each column; write a list for each row", ".X")
    rows = trace.X_eval
    if rows is None:
        return X, X
    X_eval = _at(".X_eval", lambda: _table(rows))
    if not np.array_equal(X_eval[: len(X)], X):
        raise Refusal("X_eval must begin with the rows of X", ".X_eval")
    return X, X_eval


def _table(rows: list[list[Value]]) -> Table:
    """`read_table` is far quicker on an array, so it gets one wherever that loses nothing."""
    if not any(isinstance(cell, str) for cell in rows[0]):
        with suppress(ValueError):  # rows of unequal length
            array = np.array(rows)
            if array.dtype.kind in "bif" and (abs(array * 1.0) < WHOLE).all():
                return read_table(array)
    for j, first in enumerate(rows[0]):  # R writes these words among numbers too
        if first in ("NA", "NaN", "Inf", "-Inf") and _has_numbers(rows, j):
            raise ValueError(f"X, column {j}, row 0: {first!r} is not a finite number")
    return read_table(rows)


def _has_numbers(rows: list[list[Value]], column: int) -> bool:
    return any(not isinstance(row[column], str) for row in rows if column < len(row))


def _written(trace: Trace) -> WrittenNumbers:
    def optional(numbers: Numbers | None) -> Written | None:
        return None if numbers is None else Written(numbers)

    return WrittenNumbers(
        alphas=Written([r.alpha for r in trace.rounds]),
        errors=Written([r.error for r in trace.rounds]),
        normalizers=Written([r.normalizer for r in trace.rounds]),
        weights=[optional(r.weights) for r in trace.rounds],
        outputs=[Written(r.outputs) for r in trace.rounds if r.outputs is not None],
        scores=optional(trace.scores),
        probabilities=optional(trace.probabilities),
        sample_weight=optional(trace.sample_weight),
    )


def _favoured(outputs: Floats) -> Answers:
    return np.asarray(outputs >= 0 if outputs.ndim == 1 else outputs.argmax(axis=1), np.int16)


def _check_shapes(trace: Trace, shape: _Shape) -> None:
    lengths, k = (shape.n_rows, len(shape.X_eval)), shape.n_classes
    _check_length(".predictions", trace.predictions, *lengths)
    _check_length(".scores", trace.scores, *lengths)
    _check_length(".probabilities", trace.probabilities, *lengths)
    if not (_has_width(trace.scores, k) or (k == 2 and _has_width(trace.scores, None))):
        raise Refusal("each row needs a score for each class or, with two, one number", ".scores")
    if not _has_width(trace.probabilities, k):
        problem = "each row needs a probability for each class, in sorted order"
        raise Refusal(problem, ".probabilities")
    for m, given in enumerate(trace.rounds):
        try:
            _check_round(given, shape)
        except Refusal as refusal:
            raise refusal.under(f".rounds[{m}]") from None


def _check_round(given: TraceRound, shape: _Shape) -> None:
    n, k = shape.n_rows, shape.n_classes
    _check_length(".predictions", given.predictions, n, len(shape.X_eval))
    _check_length(".outputs", given.outputs, n, len(shape.X_eval))
    _check_length(".weights", given.weights, n, len(given.rows) if given.rows else n)
    if not _has_width(given.outputs, None if k == 2 else k):
        wanted = "one number, h(x)" if k == 2 else "an output for each class, in sorted order"
        raise Refusal(f"each row needs {wanted}", ".outputs")
    if given.rows and max(given.rows) >= n:
        raise Refusal(f"X has no row {max(given.rows)}; count from 0, not from 1", ".rows")
    if given.stump:
        _check_stump(given.stump, shape.X_eval)


def _check_stump(stump: TraceStump, X: Table) -> None:
    if stump.feature >= X.shape[1]:
        problem = f"X has no column {stump.feature}; count from 0, not from 1"
        raise Refusal(problem, ".stump.feature")
    has_threshold, has_category = stump.threshold is not None, stump.category is not None
    if stump.left == stump.right and not has_threshold and not has_category:
        return  # a constant classifier
    if isinstance(X[0, stump.feature], str):
        if has_threshold or not has_category:
            raise Refusal("a stump on this column needs a `category` and no `threshold`", ".stump")
    elif has_category or not has_threshold:
        raise Refusal(
            "a stump on this column needs a `threshold` and no `category`. "
            'Write an infinite threshold as "Inf" or "-Inf"',
            ".stump",
        )


def _has_width(rows: Numbers | None, width: int | None) -> bool:
    """Whether each row has so many numbers. The width of a lone number is None."""
    return all((len(row) if isinstance(row, list) else None) == width for row in rows or [])


def _check_length(path: str, values: Sized | None, *allowed: int) -> None:
    if values is not None and len(values) not in allowed:
        wanted = " or ".join(map(str, sorted(set(allowed))))
        raise Refusal(f"expected {wanted} values, one for each row, got {len(values)}", path)


def _at(path: str, read: Callable[[], T]) -> T:
    try:
        return read()
    except ValueError as error:
        raise Refusal(str(error), path) from None
