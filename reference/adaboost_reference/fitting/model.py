"""A boosted classifier: its rounds, its weights and its vote."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from itertools import islice
from os import PathLike
from typing import TYPE_CHECKING, Any, Generic

import numpy as np

from .. import vote
from ..algorithm import Round
from ..arithmetic import FLOAT, Arithmetic, N, Vector, floats
from ..data import Rows, Shares, column_names, read_table
from ..real import RealStump
from ..resampling import Step
from ..stopping import Stop
from ..typedefs import Classifier, Floats, Indices, Labels, Table
from . import state
from .classifiers import ballot
from .learners import in_order
from .run import Run, first_weights
from .task import Settings, TrainingSet, read_count

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from ..worked.notebook import Solution
    from ..worked.solution import Detail

UNBOUNDED = Context(Emin=MIN_EMIN, Emax=MAX_EMAX)  # a long run's ΠZ leaves the range of floats


@dataclass(frozen=True)
class Stage(Generic[N]):
    """The ensemble after round m."""

    m: int
    step: Step[N]
    wrong: Indices  # the rows of X that it misclassifies
    error: float  # their weight under D_1
    bound: Decimal | None  # Z_1 … Z_m; no bound under SAMME.R, or where draws replace the data


@dataclass(frozen=True, eq=False, repr=False)
class Model(Generic[N]):
    __module__ = "adaboost_reference"  # where pickles look for it, whichever file it is in

    rounds: tuple[Round[N], ...]
    stop_reason: Stop
    settings: Settings
    numbers: Arithmetic[N]
    given: tuple[Classifier, ...]  # the classifiers to choose from, if there was such a list
    _data: TrainingSet
    _tried: tuple[Classifier, ...]  # the rounds' classifiers, and discarded ones

    @property
    def classes(self) -> Labels:
        """The labels, sorted. Of two, the last is the positive one, even if it sorts first."""
        return self._data.labels

    @property
    def columns(self) -> list[object]:
        """The names of the data frame's columns; none if X had no names."""
        return list(self._data.columns)

    @property
    def X(self) -> Table:
        """The training rows."""
        return self._data.X

    @property
    def y(self) -> Labels:
        """The training labels."""
        return self.classes[self._data.y]

    @property
    def y_indices(self) -> Indices:
        """Each training label's place in `classes`."""
        return self._data.y

    @property
    def sample_weight(self) -> Shares | None:
        return self._data.shares

    def steps(self) -> Iterator[Step[N]]:
        """Each round with its weights, which are computed again so that none need be kept."""
        return iter(Run(self._data, self.settings, self.numbers, in_order(self._tried)))

    def stages(self) -> Iterator[Stage[N]]:
        """Each round with the ensemble's training error and its bound, in one pass."""
        data, w = self._data, first_weights(self._data, FLOAT)
        scores = vote.no_votes(len(data.y), len(data.classes), FLOAT)
        is_samme_r = self.settings.rule.real_valued and len(data.classes) > 2
        bounded = self.settings.resample != "replace" and not is_samme_r
        tie, product = 0.0, Decimal(1)
        for m, step in enumerate(self.steps(), 1):
            r = step.round
            said = ballot(r.classifier, data.X, data.classes)
            scores = vote.add_vote(scores, float(r.alpha), said, FLOAT)
            tie += _rounding([r])
            wrong = np.flatnonzero(vote.elected(floats(scores), tie) != data.y)
            product = UNBOUNDED.multiply(product, Decimal(float(r.normalizer)))
            yield Stage(m, step, wrong, float(w[wrong].sum()), product if bounded else None)

    def weights(self, n_rounds: int | None = None) -> Vector[N]:
        """The weights after so many rounds: D_1 after none."""
        weights = first_weights(self._data, self.numbers)
        for step in islice(self.steps(), len(self._first(n_rounds))):
            weights = step.weights
        return weights

    def decision_function(self, X: Rows, n_rounds: int | None = None) -> Vector[N]:
        """(8.6)  f(x) = Σ α_m G_m(x). With many classes, each class's score in a column."""
        table, rounds = self._read(X), self._first(n_rounds)
        if self.numbers is FLOAT:
            return self.numbers.vector(self.float_scores(table, n_rounds))
        votes = ((r.alpha, ballot(r.classifier, table, self._data.classes)) for r in rounds)
        with self.numbers.context():
            return vote.tally(votes, len(table), len(self.classes), self.numbers)

    def float_scores(self, X: Rows, n_rounds: int | None = None) -> Floats:
        """`decision_function` in floats, whatever the arithmetic. Votes that cancel give 0."""
        rounds = self._first(n_rounds)
        scores = self._tally(self._read(X), rounds)
        scores[abs(scores) <= _rounding(rounds)] = 0
        return scores

    def predict(self, X: Rows, n_rounds: int | None = None) -> Labels:
        """(8.7)  G(x) = sign f(x). A tie goes to the last of the classes."""
        rounds = self._first(n_rounds)
        scores = self._tally(self._read(X), rounds)
        return np.asarray(self.classes.take(vote.elected(scores, _rounding(rounds))))

    # The worked solution builds on this class, and is slow to import, so these import it late.

    def solution(
        self,
        detail: "Detail" = "auto",
        *,
        columns: Sequence[str] | None = None,
        label: str | None = None,
    ) -> "Solution":
        """The worked solution, to print or display. `columns` and `label` give the data names."""
        from ..worked import notebook

        return notebook.solution(self, detail, columns=columns, label=label)

    def plot(
        self,
        path: str | PathLike[str] | None = None,
        *,
        columns: Sequence[str] | None = None,
        label: str | None = None,
    ) -> "Figure":
        """The rounds and the training error as a figure. With a `path` it is saved too."""
        from ..worked import notebook

        return notebook.plot(self, path, columns=columns, label=label)

    def __repr__(self) -> str:
        from ..worked import notebook

        return notebook.summary(self)

    def _repr_markdown_(self) -> str:
        return self.solution().markdown()

    def __getstate__(self) -> dict[str, Any]:
        return state.saved(**vars(self))

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(state.restored(saved))

    def _tally(self, X: Table, rounds: Sequence[Round[N]]) -> Floats:
        votes = ((float(r.alpha), ballot(r.classifier, X, self._data.classes)) for r in rounds)
        return floats(vote.tally(votes, len(X), len(self.classes), FLOAT))

    def _first(self, n_rounds: int | None) -> tuple[Round[N], ...]:
        if n_rounds is None:
            return self.rounds
        return self.rounds[: read_count("n_rounds", n_rounds, least=0)]

    def _read(self, X: Rows) -> Table:
        table, known = read_table(X), self._data.X
        if table.shape[1] != known.shape[1]:
            raise ValueError(f"X has {table.shape[1]} columns, but the model has {known.shape[1]}")
        names = column_names(X)
        if names and self.columns and names != self.columns:
            raise ValueError(f"X has the columns {names}, but the model has {self.columns}")
        for j, (cell, fitted) in enumerate(zip(table[0], known[0], strict=True)):
            if isinstance(cell, str) != isinstance(fitted, str):
                kind = "strings" if isinstance(fitted, str) else "numbers"
                raise ValueError(f"X, column {j}: the model was fitted on {kind}")
        return table


def _rounding(rounds: Sequence[Round[N]]) -> float:
    def size(r: Round[N]) -> float:
        if isinstance(r.classifier, RealStump):
            return float(r.alpha) * float(np.abs([r.classifier.left, r.classifier.right]).max())
        return float(r.alpha)

    return vote.rounding(map(size, rounds))
