"""The floor: whatever is declared, an implementation must boost on easy data."""

import math
from dataclasses import replace

from ..report import suite as words
from ..report.learner import EARLY_STOP, NO_BOOSTING, NoRoundKept
from ..report.model import Finding
from ..report.statements import Statement, Step
from ..report.suite import Reason
from ..rules.boosting import HIGHEST_RATE
from ..rules.facts import Progress
from .case import Case, group_of
from .outcome import Family, Outcome
from .selection import FLOOR

GROUP = group_of(FLOOR.id)
FULL_STEPS = 10  # the learning rate times the rounds; so many outvote a first classifier
MOST_ROUNDS = 2_000
LEAST_CASES = 2  # on a single case, a right learner may be unlucky
SOON = 10  # a right run does not end by this round on every case, with errors left


def lengthened(case: Case, learning_rate: float) -> Case:
    """A case of the floor with enough rounds for a small learning rate."""
    if case.group != GROUP:
        return case
    needed = math.ceil(min(FULL_STEPS / learning_rate, MOST_ROUNDS))
    return replace(case, n_rounds=max(case.n_rounds, needed))


def judge_floor(outcomes: list[Outcome], learning_rate: float) -> Finding | Reason | None:
    """What is wrong with these outcomes of the floor's cases, or why they cannot tell."""
    if learning_rate > HIGHEST_RATE:
        return Reason.HIGH_RATE
    sound = [outcome for outcome in outcomes if not _is_spoilt(outcome)]
    runs = [_progress(outcome) for outcome in sound]
    restarts = sum(outcome.report.facts.restarts for outcome in sound)
    rounds = sum(run.rounds for run in runs)
    if restarts > rounds / 2:
        return Finding(
            None, Step.UPDATE, words.MostlyRestarts(restarts, rounds), {NO_BOOSTING: None}
        )
    if any(run.improved for run in runs):
        return _ends_soon(runs, outcomes[0].case.n_rounds)
    if len(sound) < len(outcomes):
        return Reason.CASES_FAIL
    if learning_rate * MOST_ROUNDS < FULL_STEPS and rounds > SOON * len(runs):
        return Reason.LOW_RATE
    with_errors = [run for run in runs if run.first > 0]
    if len(with_errors) < LEAST_CASES:
        return Reason.FIRST_IS_PERFECT
    step, evidence = _why_no_better(outcomes, with_errors)
    return Finding(None, step, words.NeverBetter(len(with_errors)), {NO_BOOSTING: evidence})


def _why_no_better(outcomes: list[Outcome], runs: list[Progress]) -> tuple[Step, Statement | None]:
    if any(outcome.by_labels for outcome in outcomes):
        return Step.UNKNOWN, None
    longest = max(run.rounds for run in runs)
    if longest == 0:
        return Step.ERROR, NoRoundKept()
    if longest == 1:
        return Step.STOP, words.NoSecondRound()
    return Step.STOP if _ends_soon(runs, outcomes[0].case.n_rounds) else Step.LEARNER, None


def _is_spoilt(outcome: Outcome) -> bool:
    """Wrong numbers or a crash are reason enough not to improve, and are reported as such."""
    if outcome.run is None and outcome.skipped:
        return True
    return outcome.has(Family.NUMBERS, Family.ANSWERS, Family.NO_REPLY, Family.LABELS)


def _progress(outcome: Outcome) -> Progress:
    """A run without rounds leaves every row wrong."""
    n_rows = len(outcome.case.y)
    return outcome.report.facts.progress or Progress(0, n_rows, n_rows, improved=False)


def _ends_soon(runs: list[Progress], asked: int) -> Finding | None:
    ends = [run.rounds for run in runs if run.last > 0]
    longest = max(run.rounds for run in runs)
    if len(ends) < LEAST_CASES or set(ends) != {longest} or not 0 < longest <= SOON:
        return None
    problem = words.EndsAtOneRound(longest, asked, len(ends))
    return Finding(longest + 1, Step.STOP, problem, {EARLY_STOP: None})
