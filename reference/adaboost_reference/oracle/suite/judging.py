"""Judging a selection: each case, and then each check that spans cases."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import zip_longest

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
from .outcome import Family, Judged, Outcome, family
from .selection import FLOOR, Selection, Span

MAX_TIME_OUTS = 12  # then the rest is skipped, so that a run ends
# A cause is chosen by the ordinary cases. Once so many show it, it is not sought in each of the
# many small cases too, unless a list of known failures may name it for them.
ENOUGH_WITNESSES = 10
SMALL_GROUPS = ("edges", "learner")

Announce = Callable[[str], object]


def judge_all(
    examiner: Examiner, selection: Selection, known: KnownFailures, announce: Announce
) -> Iterator[Judged]:
    outcomes: list[Outcome] = []
    time_outs = 0
    cases = [lengthened(case, examiner.learning_rate) for case in selection.cases]
    for i, (case, then) in enumerate(zip_longest(cases, cases[1:]), 1):
        announce(f"{i}/{len(cases)} {case.id}")
        if time_outs < MAX_TIME_OUTS:
            needs_cause = case.group not in SMALL_GROUPS or "known_failures" in examiner.options
            outcome = examiner.examine(case, then, () if needs_cause else _diagnosed(outcomes))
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


def _diagnosed(outcomes: list[Outcome]) -> set[int]:
    """The rounds whose wrong numbers so many ordinary cases show that small ones add nothing."""
    findings = (
        found for outcome in outcomes if outcome.case.ordinary for found in outcome.findings
    )
    rounds = Counter(found.round for found in findings if family(found) is Family.NUMBERS)
    return {m for m, count in rounds.items() if m is not None and count >= ENOUGH_WITNESSES}


def counts(judged: Judged, strict: bool) -> bool:
    """Do its findings fail the run? In a matter of precision they are notes."""
    return strict or not (isinstance(judged, Outcome) and judged.case.advisory)


def _judge_span(span: Span, examiner: Examiner, outcomes: list[Outcome]) -> Judged:
    if not outcomes:
        return Judged(id=span.id, skipped=Because(Reason.NOT_SELECTED))
    if span is FLOOR:
        result = judge_floor(outcomes, examiner.learning_rate)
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
