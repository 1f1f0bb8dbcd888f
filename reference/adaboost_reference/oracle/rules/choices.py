"""Whether the weak classifiers are stumps, and by which criteria they are the best ones."""

from collections.abc import Container
from itertools import islice

from ..declarations import Criterion, Declarations
from ..report.learner import (
    NOT_BEST_STUMP,
    BestBy,
    DeclaredOther,
    NoCriterionFits,
    NoStump,
    NotBest,
    Resampled,
    SeenToBeNoStump,
)
from ..report.model import Finding
from ..report.statements import Statement, Step
from ..trace.run import Run
from .best import Stumps, criteria_for
from .compare import Replay
from .facts import Missed, RunReport
from .leaves import parts
from .splits import is_stump

# Without a declared criterion the survey cannot fail one run, so its work is bounded.
SURVEYED_ROUNDS = 50
SURVEYED_CELLS = 20_000_000  # rows × columns × classes × rounds


def why_not_stumps(run: Run, declared: Declarations) -> Statement | None:
    """Why the weak learner is not held to finding stumps, if it is not."""
    if declared.learner == "other" or run.learner == "other":
        return DeclaredOther()
    if declared.learner == "stump" or run.learner_declared:
        return None
    if run.resampled:
        return Resampled()
    m = _first_that_is_no_stump(run)
    return None if m is None else SeenToBeNoStump(m + 1)


def _first_that_is_no_stump(run: Run) -> int | None:
    known = set()
    for m in range(len(run.answers)):
        on_training_rows = parts(run, m)
        key = on_training_rows.tobytes()
        if key not in known and not is_stump(run.X, on_training_rows):
            return m
        known.add(key)
    return None


def judge_choices(
    run: Run,
    replay: Replay,
    stumps: Stumps,
    declared: Declarations,
    possible: Container[Criterion],
    report: RunReport,
) -> None:
    if report.facts.excuse is not None and declared.criterion is None:
        return
    if declared.criterion is not None or declared.learner == "stump" or run.learner_declared:
        m = _first_that_is_no_stump(run)
        if m is not None and m < len(replay.errors):
            report.findings.append(Finding(m + 1, Step.LEARNER, NoStump(), {NOT_BEST_STUMP: None}))
            return
    if declared.criterion is None:
        _observe(run, replay, stumps, possible, report)
    else:
        _demand(run, replay, stumps, declared.criterion, report)


def _demand(
    run: Run, replay: Replay, stumps: Stumps, criterion: Criterion, report: RunReport
) -> None:
    _survey(run, replay, stumps, [criterion], len(replay.errors), report)
    missed = report.facts.missed.get(criterion)
    if missed is not None:
        problem = NotBest(missed.error, criterion, missed.better)
        report.findings.append(Finding(missed.round, Step.LEARNER, problem, {NOT_BEST_STUMP: None}))


def _observe(
    run: Run, replay: Replay, stumps: Stumps, possible: Container[Criterion], report: RunReport
) -> None:
    affordable = SURVEYED_CELLS // (run.X.size * len(run.classes))
    criteria = [criterion for criterion in criteria_for(run) if criterion in possible]
    _survey(
        run, replay, stumps, criteria or criteria_for(run), min(SURVEYED_ROUNDS, affordable), report
    )
    facts = report.facts
    if not facts.fitting:
        report.noted.append(NoCriterionFits(facts.surveyed))
    elif facts.surveyed:
        first_rounds = facts.surveyed if facts.surveyed < len(replay.errors) else None
        report.seen.append(BestBy(tuple(facts.fitting), first_rounds))


def _survey(
    run: Run,
    replay: Replay,
    stumps: Stumps,
    criteria: list[Criterion],
    n_rounds: int,
    report: RunReport,
) -> None:
    """Follow each criterion up to the first round whose stump is not the best by it."""
    facts = report.facts
    facts.fitting = criteria
    for held in islice(replay.held_rounds(), n_rounds):
        among = stumps if run.rows[held.m] is None else Stumps(run, held.w, stumps.z_play)
        answers = parts(run, held.m)
        for criterion in facts.fitting:
            if not among.is_best(answers, held.w, criterion):
                best = among.best(held.w, criterion).stump
                facts.missed[criterion] = Missed(held.m + 1, held.error, best)
        facts.fitting = [criterion for criterion in criteria if criterion not in facts.missed]
        facts.surveyed += 1
        if not facts.fitting:
            return
