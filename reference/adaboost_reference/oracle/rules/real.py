"""Replaying a run of Real or Gentle AdaBoost, up to the first number that departs.

The weights follow from the outputs as reported. So each round tests both its own leaves and the
update before it, and no rounding is amplified.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import numpy as np

from ...typedefs import Floats
from ..report.numbers import Place, Quantity
from ..report.real import Guard, GuardKind, WrongOutput
from ..report.statements import Statement
from ..trace.run import Run
from .compare import BOOK, EPSILON, Departure, Replay, Reported, departures
from .leaves import (
    Leaves,
    guard_size,
    implied_shares,
    leaf_weights,
    share_gaps,
    unusable_output,
    widest_guard,
    wrong_output,
)
from .replay import Hypothesis, ReplayedRound, Replayer, shares

CLOSE_SHARE = 1e-3  # of itself; float32 moves a share by less, and chance by more
GUARD_DIGITS = (1, 2, 8)  # a guard is most likely a round number, or a round number over n


@dataclass(frozen=True)
class RealHypothesis:
    loop: Hypothesis
    guard: Guard | None = None
    factor: float = 1.0  # the reported outputs over h
    unweighted: bool = False  # a leaf's shares count its rows
    any_guard: bool = False  # however wide


class Fit(NamedTuple):
    hypothesis: RealHypothesis
    replay: Replay


@dataclass(frozen=True)
class RealRun:
    run: Run
    leaves: list[Leaves]
    has_leaves: bool  # or else only errors, normalizers and weights can depart
    may_be_trees: bool
    reported: Reported

    def best_fit(self, plain: RealHypothesis, end: int | None = None) -> Fit:
        """The replay that holds longest, with or without a floor on weights and a guard."""
        best = self.fit(plain, end)
        if best.replay.departure is not None and best.replay.lightest < EPSILON:
            floored = self.fit(replace(plain, loop=replace(plain.loop, floor=EPSILON)), end)
            best = max(best, floored, key=reach)
        for guarded in self._mending_guards(best):
            best = max(best, self.fit(guarded, end), key=reach)
            if best.replay.departure is None:
                break
        return best

    def fit(self, hypothesis: RealHypothesis, end: int | None = None) -> Fit:
        """Replay up to the first departure, or to the round before `end`."""
        ways = [way for way in self.reported.ways_to_rescale() if way.side is BOOK.side]
        replay = Replay(self.reported, hypothesis.loop, ways)
        replayer = Replayer(self.run, hypothesis.loop)
        for played in replayer.rounds():
            replay.lightest = played.w.min(where=replayer.counted, initial=replay.lightest)
            problem = self.problem(hypothesis, played)
            if problem is None:
                replay.departure = next(departures(replay, played), None)
            else:
                replay.departure = Departure(Place(played.m, Quantity.ALPHA), problem, played, 1)
            if replay.departure is not None:
                break
            replay.last = played
            replay.errors.append(played.error)
            replay.normalizers.append(played.normalizer)
            if played.m + 1 == end:
                break
        return Fit(hypothesis, replay)

    def problem(self, hypothesis: RealHypothesis, played: ReplayedRound) -> Statement | None:
        """What is wrong with the round's outputs."""
        run, leaves = self.run, self.leaves[played.m]
        unusable = unusable_output(run, played.m, leaves)
        if unusable is not None or not self.has_leaves:
            return unusable
        weights, implied, gaps = self.compared(hypothesis, played.m, played.w)
        if gaps.max() <= run.tolerance and np.isfinite(weights).all():
            return None
        return wrong_output(run, leaves, weights, implied, gaps)

    def compared(
        self, hypothesis: RealHypothesis, m: int, w: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """For each leaf and class: its weight, the share that the output implies, and the gap."""
        leaves, rule = self.leaves[m], hypothesis.loop.rule
        if hypothesis.unweighted:
            w = shares(np.ones(len(w)))
        weights = leaf_weights(self.run, leaves.of_row, w)
        implied = implied_shares(leaves.outputs / hypothesis.factor, rule.variant == "gentle")
        gaps = share_gaps(rule, leaves, weights, implied, hypothesis.guard, self.may_be_trees)
        return weights, implied, gaps

    def telling_rounds(self, fit: Fit) -> int:
        """How many of the rounds that hold give a mixed leaf's output closely.

        Leaves that are nearly pure are within the tolerance under nearly any hypothesis.
        """
        if not self.has_leaves:
            return len(fit.replay.errors)
        count, guard = 0, fit.hypothesis.guard
        least = 0 if guard is None else guard.size  # a smaller weight shows only the guard
        for played in fit.replay.held_rounds():
            weights, implied, gaps = self.compared(fit.hypothesis, played.m, played.w)
            minorities = (weights > least) & (implied <= 1 / 2)
            close = gaps <= CLOSE_SHARE * implied * weights.sum(axis=1, keepdims=True)
            count += bool((minorities & close).any())
        return count

    def _mending_guards(self, failed: Fit) -> Iterator[RealHypothesis]:
        """Those that are read off the leaf that departs, and that fit its whole round."""
        hypothesis, departure = failed.hypothesis, failed.replay.departure
        if departure is None or not isinstance(departure.problem, WrongOutput):
            return
        weights, implied, gaps = self.compared(hypothesis, departure.m, departure.played.w)
        leaf, n_rows = gaps.max(axis=1).argmax(), len(self.run.y)
        sizes = {kind: guard_size(kind, weights[leaf], implied[leaf]) for kind in GuardKind}
        guards = [
            Guard(kind, float(f"{sizes[kind] / merged * n:.{digits}g}"), n)
            for merged, digits, kind, n in product((1, 2, 3), GUARD_DIGITS, GuardKind, (1, n_rows))
        ]
        for guard in dict.fromkeys(guards):
            widest = 1 if hypothesis.any_guard else widest_guard(guard.kind, self.run)
            guarded = replace(hypothesis, guard=guard)
            if 0 < guard.size <= widest:
                gaps = self.compared(guarded, departure.m, departure.played.w)[2]
                if gaps.max() <= self.run.tolerance:
                    yield guarded


def reach(fit: Fit) -> tuple[float, int]:
    return fit.replay.reach
