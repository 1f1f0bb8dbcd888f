"""The leaves of real-valued rounds, and whether their outputs follow from the weights."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ...stopping import MAX_ALPHA
from ...typedefs import Floats, Indices
from ...variants import Rule
from ..report.real import Guard, GuardKind, NotCentred, NotFinite, WrongOutput
from ..trace.answers import Answers
from ..trace.numerals import Written
from ..trace.run import Run
from .written import ALL_DIGITS, half_units

SAME_OUTPUT = 1e-9  # outputs this close are one, as when they are differences of staged scores
# In a learner without leaves, a few groups of unlike rows have equal outputs by chance.
LEAST_LEAVES = 0.25  # of all the groups in a run
MOST_MERGED = 4  # so many leaves of a tree may share an output, each with its own smoothing
WIDEST_SHARE_GUARD = 1e-3  # the widest in ordinary use; OpenCV's is 1e-5

ON_SHARES = (GuardKind.CLIP_SHARE, GuardKind.PAD_SHARE)
CLIPS = (GuardKind.CLIP_SHARE, GuardKind.CLIP_WEIGHT)


@dataclass(frozen=True)
class Leaves:
    """One round's groups of training rows with equal outputs."""

    of_row: Indices
    first_rows: Indices
    outputs: Floats  # for each leaf, one number or one for each class
    rounding: float  # how far an output may be off through being written short
    drift: float  # the same for the sum of all the earlier rounds' outputs


def leaf_weights(run: Run, of_row: Indices, w: Floats) -> Floats:
    """Each class's weight in each leaf."""
    k = len(run.classes)
    return np.bincount(of_row * k + run.y, w, (of_row.max() + 1) * k).reshape(-1, k).astype(float)


def distinct_rows(values: Floats | Indices) -> tuple[Indices, Indices]:
    """The first row that has each distinct value, and for each row which of those it is like."""
    axis = 0 if values.ndim > 1 else None
    _, first_rows, like = np.unique(values, return_index=True, return_inverse=True, axis=axis)
    return first_rows, like.ravel()


def groups(run: Run, m: int) -> tuple[Indices, Indices]:
    """The first row of each group with equal outputs, and each training row's group."""
    n_rows = len(run.y)
    like: Indices = np.zeros(n_rows, dtype=np.intp)
    for column in run.written.outputs[m].values[:n_rows].reshape(n_rows, -1).T:
        values, rank = np.unique(column, return_inverse=True)
        merged = np.cumsum([False, *(values[1:] > values[:-1] + SAME_OUTPUT)])
        first_rows, like = distinct_rows(like * n_rows + merged[rank])
    return first_rows, like


def parts(run: Run, m: int) -> Answers:
    """A number for each training row, which is equal for the rows that round m treats alike."""
    return np.asarray(groups(run, m)[1] if run.real_valued else run.answers[m][: len(run.y)])


def form_leaves(runs: Iterable[Run]) -> bool:
    """Rows with equal outputs form a leaf if at least two of them differ in X."""
    n_groups = n_leaves = 0
    for run in runs:
        if run.trace.leaves is False:
            return False
        numbered: dict[tuple[object, ...], int] = {}
        x = np.array([numbered.setdefault(tuple(row), len(numbered)) for row in run.X.tolist()])
        for m in range(len(run.written.outputs)):
            first_rows, like = groups(run, m)
            n_groups += len(first_rows)
            n_leaves += len(np.unique(like[x != x[first_rows][like]]))
    return n_leaves >= LEAST_LEAVES * n_groups


def read_leaves(run: Run) -> list[Leaves]:
    grouped = [groups(run, m) for m in range(len(run.answers))]
    written = [
        Written(np.array(outputs.numbers, dtype=object)[first_rows].tolist())
        for outputs, (first_rows, _) in zip(run.written.outputs, grouped, strict=True)
    ]
    leaves, drift = [], 0.0
    for (first_rows, like), outputs, rounding in zip(
        grouped, written, _roundings(written), strict=True
    ):
        leaves.append(Leaves(like, first_rows, outputs.values, rounding, drift))
        drift += rounding
    return leaves


def _roundings(rounds: list[Written]) -> Iterator[float]:
    """An output such as 0.5 or 1 is often exact, so it counts as written like the longest one."""
    places = digits = 0.0
    for outputs in rounds:
        shown = np.isfinite(outputs.digits)
        places = outputs.places.max(where=shown, initial=places)
        digits = outputs.digits.max(where=shown, initial=digits)
        if digits >= ALL_DIGITS:
            yield from [0.0] * len(rounds)
            return
    for outputs in rounds:
        by_digits = 10.0 ** (np.floor(np.log10(abs(outputs.values))) + 1 - digits)
        like_longest = np.fmax(10.0**-places, by_digits) / 2
        yield float(np.minimum(like_longest, half_units(outputs)).max())


def unusable_output(run: Run, m: int, leaves: Leaves) -> NotFinite | NotCentred | None:
    """What is wrong with a round's outputs whatever the weights are."""
    h = run.written.outputs[m].values
    if not np.isfinite(h).all():
        place = tuple(np.argwhere(~np.isfinite(h))[0])
        return NotFinite(int(place[0]), h[place])
    if h.ndim == 1:
        return None
    allowed = h.shape[1] * (leaves.rounding + run.tolerance * (1 + abs(h).max(axis=1)))
    off = np.flatnonzero(abs(h.sum(axis=1)) > allowed)
    return NotCentred(int(off[0]), h[off[0]].sum()) if len(off) else None


def by_row(weights: Floats) -> Floats:
    """Each class's share of its leaf."""
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def implied_shares(outputs: Floats, gentle: bool) -> Floats:
    """The shares at which the variant's formula gives these outputs."""
    if gentle:
        return np.column_stack([1 - outputs, 1 + outputs]) / 2
    logs = np.column_stack([-outputs, outputs])
    if outputs.ndim > 1:
        logs = outputs / (outputs.shape[1] - 1)
    return by_row(np.exp(logs - logs.max(axis=1, keepdims=True)))


def guarded_shares(weights: Floats, guard: Guard | None) -> Floats:
    if guard is None:
        return by_row(weights)
    if guard.kind in ON_SHARES:
        weights = by_row(weights)
    return by_row(np.maximum(weights, guard.size) if guard.kind in CLIPS else weights + guard.size)


def guard_size(kind: GuardKind, weights: Floats, implied: Floats) -> float:
    """The size at which a guard of this kind gives one leaf its implied least share."""
    if kind in ON_SHARES:
        weights = weights / weights.sum()
    ratio = implied.min() / implied.max()
    if kind in CLIPS:
        return float(ratio * weights.max())
    return float((ratio * weights.max() - weights.min()) / (1 - ratio))


def widest_guard(kind: GuardKind, run: Run) -> float:
    """Schapire and Singer smooth with about 1/n, which is the first weight of one row."""
    return WIDEST_SHARE_GUARD if kind in ON_SHARES else 1 / np.count_nonzero(run.start)


def z_play(run: Run, guard: Guard | None) -> float:
    """A learner may take the least Z of its guarded leaves, which a guard ε raises by under 3√ε."""
    if not run.real_valued:
        return 0.0
    return 3 * math.sqrt(max(run.tolerance, 0 if guard is None else guard.size))


def share_gaps(
    rule: Rule, leaves: Leaves, weights: Floats, implied: Floats, guard: Guard | None, tree: bool
) -> Floats:
    """For each leaf and class, the weight by which the implied share is off beyond all rounding."""
    slope = 1 / 2 if rule.variant == "gentle" else 2 * implied * (1 - implied)
    odds_drift = np.expm1(min(2 * rule.learning_rate * leaves.drift, MAX_ALPHA))
    may_be_merged = guard is not None and (tree or len(weights) == 1)
    gaps = []
    for merged in range(1, 1 + (MOST_MERGED if may_be_merged else 1)):
        true = guarded_shares(weights / merged, guard)
        slack = slope * leaves.rounding + odds_drift * true * (1 - true)
        gaps.append(abs(implied - true) - slack)
    totals = weights.sum(axis=1, keepdims=True)
    return np.where(totals > 0, np.min(gaps, axis=0) * totals, 0)


def wrong_output(
    run: Run, leaves: Leaves, weights: Floats, implied: Floats, gaps: Floats
) -> WrongOutput:
    """The leaf that is furthest off."""
    leaf, k = map(int, np.unravel_index(gaps.argmax(), gaps.shape))
    output = leaves.outputs[leaf]
    if output.ndim == 0:
        k = 1  # one number speaks of the positive class
    return WrongOutput(
        row=int(leaves.first_rows[leaf]),
        n_rows=int(np.count_nonzero(leaves.of_row == leaf)),
        output=output[k] if output.ndim else output,
        label=run.classes[k],
        implied=implied[leaf, k],
        share=by_row(weights)[leaf, k],
    )
