"""How an implementation is at fault, as told by the cases that it fails and those it passes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from ...fitting.boosting import boost
from ...stopping import Stop
from ..report import patterns as words
from ..report.learner import StopsEarly
from ..report.patterns import Pattern, Spot, Trait
from ..report.statements import Step
from ..rules.best import USEFUL_EDGE
from ..rules.splits import is_constant
from ..trace.run import Run
from .case import Case, Needle
from .faults import LEAST_WITNESSES, MOST, NEARLY_ALL
from .outcome import Family, Outcome, family

T = TypeVar("T")

FEW_ROWS = 4
ROUNDS_TO_SEE = 20  # in which a reference run shows whether it meets e = 0 or chance
TELLING_SHARE = 0.5  # of the cases with a trait must fail, or it says little about the failure


@dataclass(frozen=True)
class Place:
    """Where the only useful stump of a case lies."""

    column: int
    n_columns: int
    cut: int  # from 1
    n_cuts: int
    up: bool
    integers: bool
    low: float  # the values on either side of the cut
    high: float


SPOTS: dict[Spot, Callable[[Place], bool]] = {
    Spot.UP: lambda place: place.up,
    Spot.DOWN: lambda place: not place.up,
    Spot.FIRST_COLUMN: lambda place: place.column == 0 and place.n_columns > 1,
    Spot.LAST_COLUMN: lambda place: place.column == place.n_columns - 1 > 0,
    Spot.NOT_FIRST_COLUMN: lambda place: place.column > 0,
    Spot.NOT_LAST_COLUMN: lambda place: place.column < place.n_columns - 1,
    Spot.INTEGERS: lambda place: place.integers,
    Spot.LATER_INTEGERS: lambda place: place.integers and place.column > 0,
    Spot.FIRST_CUT: lambda place: place.cut == 1,
    Spot.LAST_CUT: lambda place: place.cut == place.n_cuts,
    Spot.FIRST_OF_SEVERAL_CUTS: lambda place: place.cut == 1 < place.n_cuts,
    Spot.LAST_OF_SEVERAL_CUTS: lambda place: place.cut == place.n_cuts > 1,
    Spot.NOT_FIRST_CUT: lambda place: place.cut > 1,
    Spot.NOT_LAST_CUT: lambda place: place.cut < place.n_cuts,
    Spot.ABOVE_A_NEGATIVE: lambda place: place.low < 0,
    Spot.BELOW_ZERO: lambda place: place.high <= 0,
    Spot.NARROW: lambda place: place.high - place.low < 1,
    Spot.NOT_AT_A_HALF: lambda place: not place.low <= 0.5 < place.high,
}


def learner_pattern(outcomes: list[Outcome]) -> Pattern | None:
    runs = [o.run for o in outcomes if o.case.ordinary and o.run is not None and o.run.answers]
    longer = [run for run in runs if len(run.answers) > 1 and _begins_with_errors(run)]
    if len(runs) >= LEAST_WITNESSES and all(map(_is_all_constant, runs)):
        return words.IgnoresFeatures(len(runs))
    repeating = sum(map(_repeats_itself, longer))
    if len(longer) >= LEAST_WITNESSES and repeating >= NEARLY_ALL * len(longer):
        return words.IgnoresWeights(repeating)
    if len(longer) >= LEAST_WITNESSES and all(map(_counts_rows, longer)):
        return words.CountsRows(len(longer))
    return _blind_spot(outcomes)


def is_one_round_short(outcomes: list[Outcome]) -> bool:
    problems = [finding.problem for outcome in outcomes for finding in outcome.findings]
    stops = {(stop.ran, stop.asked) for stop in problems if isinstance(stop, StopsEarly)}
    return len(stops) >= LEAST_WITNESSES and all(ran == asked - 1 for ran, asked in stops)


def _begins_with_errors(run: Run) -> bool:
    """After a perfect classifier the weights stay as they are, and a right learner repeats it."""
    return bool((run.answers[0][: len(run.y)] != run.y).any())


def _is_all_constant(run: Run) -> bool:
    return all(is_constant(answers[: len(run.y)]) for answers in run.answers)


def _repeats_itself(run: Run) -> bool:
    return all(np.array_equal(answers, run.answers[0]) for answers in run.answers)


def _counts_rows(run: Run) -> bool:
    """Does every classifier give each of its sides the class that is most frequent there?"""
    n_classes = len(run.classes)
    for answers in run.answers:
        table = np.zeros((n_classes, n_classes))
        np.add.at(table, (answers[: len(run.y)], run.y), 1)
        if (table.diagonal() < table.max(axis=1)).any():
            return False
    return True


def _blind_spot(outcomes: list[Outcome]) -> Pattern | None:
    missed: list[Place] = []
    found: list[Place] = []
    for outcome in outcomes:
        needle = outcome.case.needle
        if needle is None or outcome.run is None or outcome.skipped:
            continue
        at_once = [family(finding) for finding in outcome.findings if finding.round == 1]
        if at_once == [Family.CHOICE]:
            missed.append(_place(outcome.case, needle))
        elif not at_once:
            found.append(_place(outcome.case, needle))
    if not missed or len(found) < LEAST_WITNESSES:
        return None
    spot = _spot(missed, found)
    return None if spot is None else words.BlindSpot(spot, len(missed), len(found))


def _place(case: Case, needle: Needle) -> Place:
    levels = case.levels[needle.column]
    low, high = levels[needle.cut - 1 : needle.cut + 1]
    n_cuts = len(levels) - 1
    return Place(
        needle.column, case.n_columns, needle.cut, n_cuts, needle.up, case.integers, low, high
    )


def _spot(
    missed: list[Place], found: list[Place]
) -> Spot | words.Columns | words.Cuts | words.Ranges | None:
    """A description that is true of every stump that was missed, and of none that was found."""
    for spot, describes in SPOTS.items():
        if all(map(describes, missed)) and not any(map(describes, found)):
            return spot

    def only_missed(aspect: Callable[[Place], T]) -> set[T]:
        values = set(map(aspect, missed))
        return values if values.isdisjoint(map(aspect, found)) else set()

    if columns := only_missed(lambda place: place.column):
        return words.Columns(tuple(sorted(columns)))
    if cuts := only_missed(lambda place: place.cut):
        return words.Cuts(tuple(sorted(cuts)))
    if ranges := only_missed(lambda place: (place.low, place.high)):
        return words.Ranges(tuple(sorted(ranges)))
    return None


def why_no_round(outcomes: list[Outcome]) -> Step:
    """The step at fault if easy data gets no round, as told by the first rounds of other cases."""
    runs = [outcome.run for outcome in outcomes if outcome.run and outcome.run.answers]
    if not runs:
        return Step.ERROR
    errors = [run.start @ (run.answers[0][: len(run.y)] != run.y) for run in runs]
    kept = [e for e, run in zip(errors, runs, strict=True) if e < run.rule.chance - USEFUL_EDGE]
    missed = [
        finding.problem.better.error
        for outcome in outcomes
        for finding in outcome.findings
        if finding.round == 1 and isinstance(finding.problem, StopsEarly)
    ]
    # A stop that lets an error pass would let a smaller one pass too, had the learner found it.
    never_found = kept and missed and min(missed) < max(kept)
    return Step.LEARNER if never_found else Step.STOP


def starts_evenly(outcomes: list[Outcome]) -> bool:
    """Is the first alpha the same wherever the same share of the rows is wrong?

    With unequal first weights, it would depend on which rows those are, and seldom be right.
    """
    answered = [o for o in outcomes if o.case.ordinary and o.run is not None and o.run.answers]
    right = sum(all(finding.round != 1 for finding in o.findings) for o in answered)
    if right >= max(LEAST_WITNESSES, MOST * len(answered)):
        return True
    alphas: dict[float, dict[bytes, float]] = {}
    for outcome in outcomes:
        run = outcome.run
        if (
            run is not None
            and any(finding.round == 1 for finding in outcome.findings)
            and run.answers
        ):
            wrong = run.answers[0][: len(run.y)] != run.y
            alphas.setdefault(float(wrong.mean()), {})[wrong.tobytes()] = run.alphas[0]
    compared = [list(by_rows.values()) for by_rows in alphas.values() if len(by_rows) > 1]
    return bool(compared) and all(np.allclose(alike, alike[0]) for alike in compared)


def _ends_in(case: Case, stop: Stop) -> bool:
    n_rounds = min(case.n_rounds, ROUNDS_TO_SEE)
    return boost(case.X, case.y, n_rounds, sample_weight=case.sample_weight).stop_reason is stop


TRAITS: dict[Trait, Callable[[Case], bool]] = {
    Trait.PERFECT: lambda case: _ends_in(case, Stop.PERFECT),
    Trait.CONSTANT_COLUMN: lambda case: any(len(levels) == 1 for levels in case.levels),
    Trait.CHANCE: lambda case: _ends_in(case, Stop.CHANCE),
    Trait.ONE_COLUMN: lambda case: case.n_columns == 1,
    Trait.SEVERAL_COLUMNS: lambda case: case.n_columns > 1,
    Trait.MORE_COLUMNS_THAN_ROWS: lambda case: case.n_columns > len(case.X),
    Trait.FEW_ROWS: lambda case: len(case.X) <= FEW_ROWS,
    Trait.NEGATIVE_VALUES: lambda case: any(levels[0] < 0 for levels in case.levels),
    Trait.MANY_CLASSES: lambda case: len(set(case.y)) > 2,
    Trait.FIRST_WEIGHTS: lambda case: case.sample_weight is not None,
    Trait.ZERO_WEIGHTS: lambda case: 0 in (case.sample_weight or []),
    Trait.ONE_ROUND: lambda case: case.n_rounds == 1,
}


def crash_pattern(crashed: list[Case], outcomes: list[Outcome]) -> Pattern | None:
    """The trait of all the crashing cases that the fewest answered cases have."""
    answered = [outcome.case for outcome in outcomes if outcome.run is not None]
    shared = [trait for trait, holds in TRAITS.items() if all(map(holds, crashed))]
    exceptions = {trait: sum(map(TRAITS[trait], answered)) for trait in shared}
    if not shared or not answered:
        return None
    trait = min(shared, key=exceptions.__getitem__)
    if len(crashed) < TELLING_SHARE * (len(crashed) + exceptions[trait]):
        return None
    return words.SharedTrait(trait)
