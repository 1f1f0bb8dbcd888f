"""Rules 5 and 6: the weak learner's choices, stalls and the number of rounds."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from ...first_core.algorithm import MAX_ALPHA
from ...first_core.learners import answers
from ...first_core.stumps import CRITERIA, TIE, Candidates, Criterion, Stump, StumpSearch, error
from ...first_core.typedefs import Vector
from ..report.findings import Finding, Report
from ..trace.run import Run, encode
from .compare import Replay, held_turns
from .replay import Turn
from .splits import is_stump, splits
from .vote import Vote
from .written import count

AT_CHANCE = 1e-5
USEFUL = 0.01  # a stump this far below chance should have been found
SURVEY = 20_000_000  # cells searched to learn which criterion an undeclared learner follows
NAMES: dict[Criterion, str] = {"error": "least error", "gini": "Gini", "entropy": "entropy"}


class Stumps:
    """All stumps on the rows that count, to hold a learner's choice against."""

    def __init__(self, run: Run, w: Vector):
        self.run, self.rows = run, w > 0

    @cached_property
    def search(self) -> StumpSearch:
        run = self.run
        return StumpSearch(run.X[self.rows], run.y[self.rows], run.classes, every_cut=True)

    def cheapest(
        self, w: Vector, criterion: Criterion, within: float = 0
    ) -> Iterator[tuple[Candidates, int]]:
        """The cuts whose cost is the least, or within so much of it."""
        near: list[Candidates] = []
        least = np.inf
        for found in self.search.candidates(w[self.rows] / w.sum(), criterion):
            least = min(least, found.costs.min())
            near = [c for c in [*near, found] if c.costs.min() <= least + within]
        return ((c, int(i)) for c in near for i in np.flatnonzero(c.costs <= least + within))

    def useful(self, w: Vector) -> tuple[Stump, float] | None:
        """A non-constant stump that clearly beats chance, with its error."""
        rule = self.run.rule
        best = next(self.cheapest(w, "error"), None)
        if best is None or best[0].costs[best[1]] >= rule.chance - USEFUL:
            return None
        if rule.k < rule.n_classes:  # under M1, a right learner's purest stump may fail ½
            for criterion in NAMES:
                found, i = next(self.cheapest(w, criterion))
                if majority_error(found, i) >= rule.chance - USEFUL:
                    return None
        stump = best[0].stump(best[1], self.run.classes)
        return stump, w[self.misses(stump)].sum() / w.sum()

    def misses(self, stump: Stump) -> NDArray[np.bool_]:
        return np.asarray(self.rows & (answers(stump, self.run.X, self.run.classes) != self.run.y))

    def is_best(self, t: Turn, criterion: Criterion) -> bool:
        """Learners may allow the constant classifier or not, and flip a stump through alpha."""
        run, tolerance = self.run, self.run.tolerance
        e = min(t.e, 1 - t.e) if len(run.classes) == 2 else t.e
        near = self.cheapest(t.w, criterion, tolerance)
        said, k = run.answers[t.m][: len(run.y)][self.rows], len(run.classes)
        cells = (said == said[0]) * k + run.y[self.rows]
        sides = np.bincount(cells, t.w[self.rows], 2 * k).reshape(2, k, 1).astype(float) + 1e-100
        if (first := next(near, None)) is None:
            return not np.ptp(said)
        as_cheap = CRITERIA[criterion](sides)[0] <= first[0].costs.min() + tolerance
        if as_cheap and e <= error(sides)[0] + tolerance:
            return True
        # Both sides of a best cut may have the same majority.
        bounds = (majority_error(*cut) for cut in chain([first], islice(near, 10_000)))
        return not np.ptp(said) and e <= max(bounds) + tolerance


def majority_error(found: Candidates, i: int) -> float:
    return float(1 - found.sides[:, :, i].max(axis=1).sum())


def other_learner(run: Run) -> str | None:
    """Why the weak learner is not held to finding stumps, if it is not."""
    if run.trace.learner == "other":
        return run.excuse or 'the learner is declared "other"'
    if run.resampled:
        return "the rows are resampled"
    known = set()
    for m, said in enumerate(run.answers, 1):
        if (key := said[: len(run.y)].tobytes()) not in known:
            if not is_stump(run.X, said[: len(run.y)]):
                return f"the classifier of round {m} is no stump on X"
            known.add(key)
    return None


def judge_learner(
    run: Run, replay: Replay, vote: Vote, criterion: Criterion | None, report: Report
) -> None:
    stumps, other = Stumps(run, run.start), other_learner(run)
    if criterion:
        report.findings += islice(_not_best(run, replay, stumps, criterion), 1)
    elif not other:
        _survey(run, replay, stumps, report)
    if other:
        report.conventions["learner"] = f"not held to stumps, since {other}"
    for finding in _stall(run, replay, stumps) or _early_stop(run, replay, stumps, vote):
        if other:
            where = f"Round {finding.round}: {finding.summary}."
            report.notes.append(f"{where} That is only a note, since {other}.")
        else:
            report.findings.append(finding)
    asked, ran = run.trace.n_rounds, len(run.alphas)
    if asked and ran > asked:
        summary = f"{count(ran, 'round')} were run, but {asked:,} asked for"
        report.findings.append(Finding(asked + 1, "rounds", summary, {"extra-rounds": ""}))


def _not_best(run: Run, replay: Replay, stumps: Stumps, criterion: Criterion) -> Iterator[Finding]:
    for t in held_turns(run, replay):
        among = Stumps(run, t.w) if run.trace.rounds[t.m].rows else stumps
        if not is_stump(run.X, run.answers[t.m][: len(run.y)]):
            yield Finding(t.m + 1, "choice", "the classifier is no stump", {"not-best-stump": ""})
        elif not among.is_best(t, criterion):
            best = describe(among.search.best(t.w[among.rows], criterion))
            summary = f"the stump (e = {t.e:.4g}) is not the best by {NAMES[criterion]}: {best} is"
            yield Finding(t.m + 1, "choice", summary, {"not-best-stump": ""})


def _survey(run: Run, replay: Replay, stumps: Stumps, report: Report) -> None:
    limit = min(50, SURVEY // (run.X.size * len(run.classes)))
    fitting, seen = list(NAMES), 0
    for seen, t in enumerate(islice(held_turns(run, replay), limit), 1):
        if not (fitting := [criterion for criterion in fitting if stumps.is_best(t, criterion)]):
            report.notes.append(
                f"By round {seen} the stumps are not the best by least error, Gini or entropy. "
                "AdaBoost allows that; --criterion demands the best."
            )
            return
    if seen:
        scope = f" (judged on {count(seen, 'round')})" if seen < len(replay.errors) else ""
        report.conventions["stumps"] = (
            f"the best by {' or '.join(map(NAMES.__getitem__, fitting))}{scope}"
        )


_DECLARE = {
    "note": "for a coarse grid, a minimum leaf size or resampling, declare the "
    'learner "other" (--learner other), and this is only a note'
}


def _stall(run: Run, replay: Replay, stumps: Stumps) -> list[Finding]:
    idle = [abs(e - run.rule.chance) <= AT_CHANCE for e in replay.errors]
    starts = {
        m for m in range(len(idle)) if idle[m : m + 3] == [True] * 3 and not (m and idle[m - 1])
    }
    for t in islice(held_turns(run, replay), max(starts, default=-1) + 1):
        if t.m in starts and (better := stumps.useful(t.w)):
            summary = (
                f"three rounds running have e = {run.rule.chance:.4g} and learn nothing, "
                f"while {describe(better[0])} has e = {better[1]:.4g}"
            )
            return [
                Finding(t.m + 1, "learner", summary, {"stall": _habits(run, better[0])}, _DECLARE)
            ]
    return []


def _early_stop(run: Run, replay: Replay, stumps: Stumps, vote: Vote) -> list[Finding]:
    ran, asked = len(run.alphas), run.trace.n_rounds or 0
    if ran >= asked or replay.perfect or replay.departure:
        return []
    y, given = run.y.astype(np.int16), run.trace.predictions
    right = vote.allows(y) & bool(ran)
    if given is not None:  # they settle the tied rows
        right &= encode(given, run.classes)[: len(y)] == y
    w = run.start
    for t in held_turns(run, replay):
        w = t.w if t.after is None else t.after
    if right[run.start > 0].all() or not (better := stumps.useful(w)):
        return []
    too_large = run.rule.alpha(max(better[1], 1e-300)) > MAX_ALPHA or better[1] < TIE
    if run.rule.learning_rate > 1 and too_large and stumps.misses(better[0]).any():
        return []  # the weights are leaving the range of floating point
    summary = (
        f"the run stops after {ran:,} of {count(asked, 'round')} with training errors left, "
        f"while {describe(better[0])} has e = {better[1]:.4g}"
    )
    last = [*replay.errors[-2:], better[1]]
    if better[1] < 1e-9:
        evidence = "that stump is perfect: it may be dropped at e = 0"
    elif (abs(np.diff(last)) < 1e-9).any():
        evidence = "it stops where two errors in a row are equal, which is no reason to stop"
    else:
        evidence = _habits(run, better[0])
    return [Finding(ran + 1, "learner", summary, {"early-stop": evidence}, _DECLARE)]


def _habits(run: Run, missed: Stump) -> str:
    """What all the run's classifiers have in common, and the missed stump does not."""
    if len(run.answers) < 3:
        return ""
    n, used, lefts, by_count = len(run.y), set(), set(), True
    for said in (a[:n] for a in run.answers[:200]):
        for feature, left in splits(run.X, said):
            used.add(feature)
            lefts.add(run.classes[said[left][0]])
        for label in np.unique(said):
            votes = np.bincount(run.y[said == label], minlength=len(run.classes))
            by_count &= votes[label] == votes.max()
    habits = {
        f"no stump uses column {missed.feature}": used and missed.feature not in used,
        "all stumps point in one direction, and that one the other way": lefts
        and missed.left not in lefts,
        "every side takes its unweighted majority": used and by_count,
    }
    seen = "; ".join(habit for habit, holds in habits.items() if holds)
    return seen and f"a clue, not a proof: {seen}"


def describe(stump: Stump) -> str:
    test = f"== {stump.category!r}" if stump.threshold is None else f"<= {stump.threshold!r}"
    return f"(x[{stump.feature}] {test} → {stump.left!r}, else {stump.right!r})"
