"""A boosted classifier: its rounds, its weights and its vote."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from .algorithm import Round, Step, Stop, Task, run
from .arithmetic import FLOAT, Arithmetic
from .data import Rows, read_table
from .learners import answers, listed
from .stumps import TIE
from .typedefs import Classifier, Labels, Table, Vector


@dataclass(frozen=True, eq=False)
class Model:
    rounds: tuple[Round, ...]
    stop_reason: Stop
    classes: Labels  # sorted; of two, the last is the positive one
    columns: list[object] | None = field(repr=False)  # a data frame's names
    task: Task = field(repr=False)
    tried: list[Classifier] = field(repr=False)  # the rounds' classifiers, and discarded ones

    def steps(self) -> Iterator[Step]:
        """Each round with its weights, which are computed again so that none need be kept."""
        return (step for step in run(self.task, listed(self.tried)) if isinstance(step, Step))

    def weights(self, n_rounds: int | None = None) -> Vector:
        """The weights after so many rounds: D_1 after none."""
        weights = self.task.numbers.normalized(self.task.shares)
        for step in islice(self.steps(), len(self._first(n_rounds))):
            weights = step.weights
        return weights

    def decision_function(self, X: Rows, n_rounds: int | None = None) -> Vector:
        """(8.6)  f(x) = Σ α_m G_m(x). With many classes, each class's sum of α in a column."""
        with self.task.numbers.context():
            return self._scores(self._read(X), self._first(n_rounds), self.task.numbers)

    def predict(self, X: Rows, n_rounds: int | None = None) -> Labels:
        """(8.7)  G(x) = sign f(x). A tie goes to the label that sorts last."""
        scores = self._scores(self._read(X), self._first(n_rounds), FLOAT)
        if scores.ndim == 1:
            return np.asarray(self.classes.take(scores >= 0))
        winners = scores >= scores.max(axis=1, keepdims=True) * (1 - TIE)
        return np.asarray(self.classes[::-1].take(winners[:, ::-1].argmax(axis=1)))

    def _scores(self, X: Table, rounds: tuple[Round, ...], numbers: Arithmetic) -> Vector:
        k, zero = len(self.classes), numbers.number(0)
        alphas = [float(r.alpha) if numbers is FLOAT else r.alpha for r in rounds]
        scores = np.full(len(X) if k == 2 else (len(X), k), zero)
        for r, a in zip(rounds, alphas, strict=True):
            said = answers(r.classifier, X, self.task.classes)
            if k == 2:
                scores += np.array([-a, a]).take(said)
            else:
                scores[np.arange(len(X)), said] += a
        if numbers is FLOAT:  # votes that cancel leave only rounding
            noise = 1e-14 * sum(abs(a) for a in alphas if math.isfinite(a))
            scores[abs(scores) <= noise] = 0
        return scores

    def _first(self, n_rounds: int | None) -> tuple[Round, ...]:
        if n_rounds is not None and (not isinstance(n_rounds, int | np.integer) or n_rounds < 0):
            raise ValueError(f"n_rounds must be a whole number, 0 or more, not {n_rounds!r}")
        return self.rounds[:n_rounds]

    def _read(self, X: Rows) -> Table:
        table, known = read_table(X), self.task.X
        if table.shape[1] != known.shape[1]:
            raise ValueError(f"X has {table.shape[1]} columns, but the model has {known.shape[1]}")
        if self.columns and (names := list(getattr(X, "columns", self.columns))) != self.columns:
            raise ValueError(f"X has the columns {names}, but the model has {self.columns}")
        for j, (cell, fitted) in enumerate(zip(table[0], known[0], strict=True)):
            if isinstance(cell, str) != isinstance(fitted, str):
                kind = "strings" if isinstance(fitted, str) else "numbers"
                raise ValueError(f"X, column {j}: the model was fitted on {kind}")
        return table
