"""One case's model in little room, and back again as a run."""

import base64
import hashlib
import json
import math
from collections.abc import Sequence

import msgspec
import numpy as np

from ...stumps import Cut
from ...typedefs import Floats, Indices, Table
from ...variants import Variant
from ..rules.leaves import distinct_rows
from ..rules.splits import splits
from ..rules.written import half_units
from ..suite.case import Case
from ..trace.format import parse
from ..trace.numerals import Written
from ..trace.run import Run, read_run
from .voters import distinct_outputs

DIGITS = 7  # rounding an alpha to so many moves its error by a hundredth of the tolerance, at most


class Column(msgspec.Struct, array_like=True, frozen=True):
    """A value for each of the first rows of X_eval, of which few are different."""

    n_rows: int
    values: tuple[str, ...]  # the different ones; a space parts the outputs of one leaf
    # Which row has which: a stump's feature and threshold, or each row's index as base64 of bits.
    rows: tuple[int, float] | str


class Stored(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True, frozen=True):
    """Without `order` and `predictions`, it says that the data were refused."""

    data: str  # the digest of the request
    learning_rate: float = 1.0
    variant: Variant = "samme"
    sample_weight: Column | None = None  # unless it is the request's
    order: list[int] | None = None  # each round's classifier; None if only labels were given
    alphas: list[str] = []
    classifiers: list[Column] = []  # of class indices, or of real-valued outputs
    draws: list[Column | None] = []  # how often each row was drawn in each round
    predictions: Column | None = None
    checksum: str = ""  # the digest of all the above

    @property
    def has_rounds(self) -> bool:
        return self.order is not None

    def sealed(self) -> "Stored":
        content = msgspec.to_builtins(msgspec.structs.replace(self, checksum=""))
        return msgspec.structs.replace(self, checksum=_digest(content))


def data_digest(case: Case) -> str:
    return _digest(case.request())


def _digest(content: object) -> str:
    text = json.dumps(content, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def store(case: Case, run: Run | None, has_rounds: bool) -> Stored:
    if run is None:
        return Stored(data_digest(case)).sealed()
    classifiers = _classifiers(run)
    places = {classifier: place for place, classifier in enumerate(dict.fromkeys(classifiers))}
    own_weights = run.trace.sample_weight not in (None, case.sample_weight)
    return Stored(
        data=data_digest(case),
        learning_rate=float(run.rule.learning_rate),
        variant=run.variant,
        sample_weight=_column(run.start, run.X) if own_weights else None,
        order=[places[classifier] for classifier in classifiers] if has_rounds else None,
        alphas=[] if run.real_valued else _texts(run.written.alphas, run.alphas),
        classifiers=list(places),
        draws=[_draw(run, rows) for rows in run.rows] if run.resampled else [],
        predictions=None if run.predictions is None else _column(run.predictions, run.X_eval),
    ).sealed()


def _classifiers(run: Run) -> list[Column]:
    if not run.real_valued:
        return [_column(answers, run.X_eval) for answers in run.answers]
    columns = []
    for written in run.written.outputs:
        outputs, leaves = distinct_outputs(written)
        texts = np.reshape(_texts(outputs, outputs.values), (len(outputs.values), -1))
        columns.append(_packed([" ".join(leaf) for leaf in texts], leaves, run.X_eval))
    return columns


def _draw(run: Run, rows: Indices | None) -> Column | None:
    return None if rows is None else _column(np.bincount(rows, minlength=len(run.y)), run.X)


def _texts(written: Written, values: Floats) -> list[str]:
    """A number that was written short stays so, since its digits say how far it may be off."""
    digits = np.where(half_units(written) > 0, np.minimum(written.digits, DIGITS), DIGITS)
    return [f"{value:#.{int(n)}g}" for value, n in zip(values.flat, digits.flat, strict=True)]


def _column(numbers: Indices | Floats, X: Table) -> Column:
    first_rows, like = distinct_rows(numbers)
    return _packed([repr(number) for number in numbers[first_rows].tolist()], like, X)


def _packed(values: Sequence[str], like: Indices, X: Table) -> Column:
    n_rows = len(like)
    for feature, left in splits(X[:n_rows], like.astype(np.int16)) if len(values) == 2 else ():
        sides = values[like[left][0]], values[like[~left][0]]
        return Column(n_rows, sides, (feature, float(X[:n_rows, feature][left].max())))
    bits = (like[:, None] >> np.arange(_width(values))) & 1
    return Column(n_rows, tuple(values), base64.b64encode(np.packbits(bits).tobytes()).decode())


def _width(values: Sequence[str]) -> int:
    """How many bits it takes to name one of them."""
    return (len(values) - 1).bit_length()


def restore(stored: Stored, case: Case, tolerance: float | None) -> Run | None:
    if not stored.has_rounds and stored.predictions is None:
        return None
    X_eval = np.array(case.X + case.new_rows, dtype=float)
    labels = [*sorted(set(case.y)), math.nan]  # the index −1 stands for no label

    def as_labels(column: Column) -> list[object]:
        return [labels[int(index)] for index in _unpacked(column, X_eval)]

    def as_round(column: Column) -> dict[str, object]:
        if not stored.alphas:
            leaves = _unpacked(column, X_eval)
            return {"outputs": [leaf.split() if " " in leaf else leaf for leaf in leaves]}
        return {"predictions": as_labels(column)}

    classifiers = [as_round(column) for column in stored.classifiers]
    rounds = [dict(classifiers[place]) for place in stored.order or []]
    for round_, alpha in zip(rounds, stored.alphas, strict=False):
        round_["alpha"] = alpha
    for round_, draw in zip(rounds, stored.draws, strict=False):
        if draw is not None:
            copies = list(map(int, _unpacked(draw, X_eval)))
            round_["rows"] = np.arange(len(copies)).repeat(copies).tolist()

    trace = case.request()
    trace |= {"learning_rate": stored.learning_rate, "variant": stored.variant, "rounds": rounds}
    if stored.sample_weight is not None:
        trace["sample_weight"] = _unpacked(stored.sample_weight, X_eval)
    if stored.predictions is not None:
        trace["predictions"] = as_labels(stored.predictions)
    return read_run(parse(trace), tolerance, signs=False)


def _unpacked(column: Column, X: Table) -> list[str]:
    if isinstance(column.rows, str):
        width = _width(column.values)
        packed = np.frombuffer(base64.b64decode(column.rows), dtype=np.uint8)
        bits = np.unpackbits(packed, count=column.n_rows * width).reshape(column.n_rows, width)
        like = bits @ (1 << np.arange(width))
    else:
        like = np.where(Cut(*column.rows).goes_left(X[: column.n_rows]), 0, 1)
    return [column.values[index] for index in like.tolist()]
