"""Judging a selection: each case, and then each check that spans cases."""

from collections.abc import Callable, Iterator

from ..declarations import Criterion
from ..report import suite as words
from ..report.learner import NOT_BEST_STUMP
from ..report.model import Finding
from ..report.statements import Step
from ..report.suite import Because, Reason
from ..rules.facts import RunReport
from .case import group_of
from .examiner import Examiner
from .floor import judge_floor, lengthened
from .known import KnownFailures
from .outcome import Family, Judged, Outcome
from .selection import FLOOR, Selection, Span

MAX_TIME_OUTS = 12  # then the rest is skipped, so that a run ends

Announce = Callable[[str], object]


def judge_all(
    examiner: Examiner, selection: Selection, known: KnownFailures, announce: Announce
) -> Iterator[Judged]:
    outcomes: list[Outcome] = []
    time_outs = 0
    for i, case in enumerate(selection.cases, 1):
        announce(f"{i}/{len(selection.cases)} {case.id}")
        if time_outs < MAX_TIME_OUTS:
            outcome = examiner.examine(lengthened(case, examiner.habits.learning_rate))
        else:
            reason = Because(Reason.TOO_MANY_TIME_OUTS)
            report = RunReport(noted=[words.Skipped(reason)])
            outcome = Outcome(id=case.id, case=case, report=report, skipped=reason)
        if outcome.hung and case.id not in known and not case.advisory:
            time_outs += 1
        outcomes.append(outcome)
        yield outcome
    for span in selection.spans:
        yield _judge_span(span, examiner, [o for o in outcomes if o.group == group_of(span.id)])


def counts(judged: Judged, strict: bool) -> bool:
    """Do its findings fail the run? In a matter of precision they are notes."""
    return strict or not (isinstance(judged, Outcome) and judged.case.advisory)


def _judge_span(span: Span, examiner: Examiner, outcomes: list[Outcome]) -> Judged:
    if not outcomes:
        return Judged(id=span.id, skipped=Because(Reason.NOT_SELECTED))
    if span is FLOOR:
        result = judge_floor(outcomes, examiner.habits.learning_rate)
    else:
        result = _one_criterion(examiner, outcomes)
    if isinstance(result, Reason):
        return Judged(id=span.id, skipped=Because(result))
    return Judged(id=span.id, report=RunReport(findings=[result] if result else []))


def _one_criterion(examiner: Examiner, outcomes: list[Outcome]) -> Finding | None:
    """Each case may follow some criterion, and yet no criterion hold for all of them."""
    if any(outcome.has(Family.NUMBERS, Family.CHOICE) for outcome in outcomes):
        return None  # those cases say more
    ruled_out_by: dict[Criterion, str] = {}
    for outcome in reversed(outcomes):
        if outcome.case.has_few_levels:
            ruled_out_by |= dict.fromkeys(outcome.report.facts.missed, outcome.id)
    criteria = examiner.habits.criteria
    if not ruled_out_by.keys() >= set(criteria):
        return None
    problem = words.MixedCriteria(tuple((name, ruled_out_by[name]) for name in criteria))
    return Finding(None, Step.LEARNER, problem, {NOT_BEST_STUMP: None})
