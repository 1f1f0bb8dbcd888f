"""Stalls, early stops and the number of rounds."""

from itertools import islice, pairwise

import numpy as np

from ...arithmetic import FLOAT, TIE
from ...stopping import MAX_ALPHA
from ...vote import rounding
from ..declarations import Declarations
from ..faults.float_range import out_of_range
from ..report.learner import (
    EARLY_STOP,
    EXTRA_ROUNDS,
    STALL,
    Better,
    EqualErrors,
    Excused,
    NoRoundKept,
    OneRoundKept,
    PerfectDropped,
    Stalls,
    StopsEarly,
    StopsOnPurpose,
    TooManyRounds,
)
from ..report.model import Finding
from ..report.statements import Cause, Statement, Step
from ..trace.run import Run
from .best import Stumps
from .clues import clues
from .compare import Replay
from .facts import RunReport
from .replay import AT_CHANCE
from .vote import Vote

STALLED_ROUNDS = 3  # one or two such rounds may be a tie that rounding then breaks
STALLED_FOR_GOOD = 100  # a random learner finds something within so many rounds
SAME_ERROR = 1e-9  # errors this close are equal to a program that compares them


def judge_rounds(
    run: Run, replay: Replay, stumps: Stumps, vote: Vote, declared: Declarations, report: RunReport
) -> None:
    ran, asked = len(run.alphas), run.n_rounds
    if not _judge_stall(run, replay, stumps, report) and asked is not None and ran < asked:
        _judge_stop(run, replay, stumps, vote, asked, declared, report)
    if asked is not None and ran > asked:
        problem = TooManyRounds(ran, asked)
        report.findings.append(Finding(asked + 1, Step.STOP, problem, {EXTRA_ROUNDS: None}))


def _judge_stall(run: Run, replay: Replay, stumps: Stumps, report: RunReport) -> bool:
    starts = _idle_stretches(replay.errors, run.rule.chance)
    for held in islice(replay.held_rounds(), max(starts, default=-1) + 1):
        better = stumps.useful(held.w) if held.m in starts else None
        if better is not None:
            problem = Stalls(run.rule.chance, better)
            evidence = clues(run, replay, stumps, held.w, better.stump)
            _blame(run, replay, held.m, Step.LEARNER, problem, {STALL: evidence}, report)
            return True
    return False


def _idle_stretches(errors: list[float], chance: float) -> set[int]:
    """The first round, from 0, of each stretch at chance that is long enough to be a stall."""
    starts, length = set(), 0
    for m, error in enumerate(errors):
        length = length + 1 if abs(error - chance) <= AT_CHANCE else 0
        if length == STALLED_ROUNDS:
            starts.add(m + 1 - length)
    return starts


def _judge_stop(
    run: Run,
    replay: Replay,
    stumps: Stumps,
    vote: Vote,
    asked: int,
    declared: Declarations,
    report: RunReport,
) -> None:
    if replay.perfect or replay.departure or not _errors_are_left(run, vote):
        return
    if replay.hypothesis.restarts:
        return  # classifiers that were dropped may have used up the rounds
    better = stumps.useful(replay.next_weights)
    if better is None or _leaves_the_range(run, stumps, better):
        return
    if declared.stops_early:
        report.seen.append(StopsOnPurpose())
        return
    ran = len(run.alphas)
    step, evidence = _why_it_stopped(run, replay, stumps, better)
    _blame(run, replay, ran, step, StopsEarly(ran, asked, better), {EARLY_STOP: evidence}, report)


def _errors_are_left(run: Run, vote: Vote) -> bool:
    if not run.answers:
        return True
    n_rows, counted = len(run.y), run.start > 0
    if not vote.allows(run.y)[counted].all():
        return True
    if run.predictions is not None:  # they settle the tied rows
        return bool((run.predictions[:n_rows] != run.y)[counted].any())
    # Of two classes one gets all exact ties, so there are errors if both have such rows.
    tied = Vote(vote.scores[:n_rows], rounding(run.alphas)).tied() & counted
    return len(run.classes) == 2 and len(np.unique(run.y[tied])) == 2


def _leaves_the_range(run: Run, stumps: Stumps, better: Better) -> bool:
    """A learning rate above 1 drives the errors toward 0, until floats cannot follow."""
    if run.rule.learning_rate <= 1 or not stumps.misses(better.stump).any():
        return False
    return better.error < TIE or run.rule.alpha(better.error, FLOAT) > MAX_ALPHA


def _why_it_stopped(
    run: Run, replay: Replay, stumps: Stumps, better: Better
) -> tuple[Step, Statement | None]:
    """A learner that finds nothing stops the loop too, so the step may be either's."""
    if not stumps.misses(better.stump).any():
        return Step.STOP, PerfectDropped()
    last_errors = [*replay.errors[-2:], better.error]
    if any(abs(a - b) < SAME_ERROR for a, b in pairwise(last_errors)):
        return Step.STOP, EqualErrors()
    if len(run.answers) <= 1:
        return Step.STOP, OneRoundKept() if run.answers else NoRoundKept()
    found = clues(run, replay, stumps, replay.next_weights, better.stump)
    return Step.STOP if found is None else Step.LEARNER, found


def _blame(
    run: Run,
    replay: Replay,
    m: int,
    step: Step,
    problem: Stalls | StopsEarly,
    symptom: dict[Cause, Statement | None],
    report: RunReport,
) -> None:
    """Another learner may give out at any round, but not for good where the floats do."""
    excuse, overflow = report.facts.excuse, out_of_range(run, replay, m)
    if overflow and (excuse is None or _never_recovers(replay.errors[m:], run.rule.chance)):
        report.findings.append(Finding(m + 1, Step.UPDATE, problem, overflow))
    elif excuse is not None:
        report.noted.append(Excused(m + 1, problem, excuse))
    else:
        report.findings.append(Finding(m + 1, step, problem, symptom))


def _never_recovers(errors: list[float], chance: float) -> bool:
    return len(errors) >= STALLED_FOR_GOOD and all(abs(e - chance) <= AT_CHANCE for e in errors)
