"""Whether a fit depends on the fits before it, and what else is wrong if it does."""

from dataclasses import dataclass, replace

import numpy as np

from ..report import suite as words
from ..report.model import Finding
from ..report.statements import Statement, Step
from .case import Case
from .cases import all_cases
from .examiner import Examiner
from .faults import Fault
from .outcome import Family, Outcome
from .probes import PROBES, Introduction
from .program import Program
from .reply import Answer
from .selection import adapt

CONFIRMATIONS = 3  # a random implementation may fail by luck once or twice
# Each of these gets a process of its own, to show the faults that the leak hides.
FRESH_CASES = (*PROBES[:2], "edges/separable-up", "edges/constant-first")


@dataclass(frozen=True)
class Leak:
    finding: Finding
    fresh: list[Outcome]  # of cases that no earlier fit can have touched


def find_leak(examiner: Examiner, introduction: Introduction, fault: Fault) -> Leak | None:
    evidence = _keeps_rounds(introduction) or _shown_by_restarts(examiner, introduction, fault)
    if evidence is None:
        return None
    shown = {words.STATE_LEAK: evidence}
    finding = replace(fault.finding, step=Step.STATE, shown=shown, extras=())
    return Leak(finding, _fresh_outcomes(examiner, introduction))


def _keeps_rounds(introduction: Introduction) -> Statement | None:
    if introduction.second is None:
        return None
    first, second = introduction.first.run, introduction.second.run
    kept = len(first.alphas)
    if not 0 < kept < len(second.alphas) or len(second.alphas) <= introduction.case.n_rounds:
        return None
    if not np.array_equal(first.alphas, second.alphas[:kept], equal_nan=True):
        return None
    return words.KeepsRounds(kept, len(second.alphas))


def _shown_by_restarts(
    examiner: Examiner, introduction: Introduction, fault: Fault
) -> Statement | None:
    failed = fault.failures[0].judged
    if not isinstance(failed, Outcome) or failed.hung:
        return None
    if not isinstance(examiner.implementation, Program):
        return _shown_by_the_first_call(examiner, introduction)
    if fault.family is Family.CHOICE and _differs(introduction.first, introduction.second):
        return None  # a random learner's choices differ from fit to fit
    other = _another(failed.case, examiner)
    for _ in range(CONFIRMATIONS):
        fresh = _in_a_new_process(examiner, failed.case)
        if not _goes_better(fresh, failed):
            return None
        examiner.implementation.stop()
        examiner.examine(other)
        if not _goes_better(fresh, examiner.examine(failed.case)):
            return None
    return words.DependsOnEarlierFits()


def _shown_by_the_first_call(examiner: Examiner, introduction: Introduction) -> Statement | None:
    """A function in this process cannot be started again, so only its first call was fresh."""
    if not introduction.first.has_rounds:
        return None
    fresh = examiner.judge(introduction.case, introduction.first)
    for _ in range(CONFIRMATIONS):
        later = examiner.examine(introduction.case)
        if not _goes_better(fresh, later) or not later.has(*_UNLIKE_LUCK):
            return None
    return words.DependsOnEarlierFits()


_UNLIKE_LUCK = (Family.NUMBERS, Family.EXTRA_ROUNDS, Family.NO_REPLY, Family.VOTE)


def _another(case: Case, examiner: Examiner) -> Case:
    """What the first of all fits leaves behind may be what spoils the others."""
    return next(iter(adapt((c for c in all_cases() if c.id in PROBES), examiner.options)), case)


def _differs(first: Answer, second: Answer | None) -> bool:
    return second is None or not np.array_equal(first.run.alphas, second.run.alphas)


def _goes_better(fresh: Outcome, used: Outcome) -> bool:
    """Does the fresh run pass where the other fails, or at least get through its first round?"""
    if not fresh.findings:
        return bool(used.findings)
    return _fails_at_once(used) and not _fails_at_once(fresh)


def _fails_at_once(outcome: Outcome) -> bool:
    return outcome.has(Family.NO_REPLY) or any(found.round == 1 for found in outcome.findings)


def _in_a_new_process(examiner: Examiner, case: Case) -> Outcome:
    examiner.implementation.stop()
    return examiner.examine(case)


def _fresh_outcomes(examiner: Examiner, introduction: Introduction) -> list[Outcome]:
    if not introduction.first.has_rounds:
        return []  # judging by labels takes several fits
    if isinstance(examiner.implementation, Program):
        cases = adapt((case for case in all_cases() if case.id in FRESH_CASES), examiner.options)
        return [_in_a_new_process(examiner, case) for case in cases]
    first = examiner.judge(introduction.case, introduction.first)
    return [] if first.has(Family.EXTRA_ROUNDS) else [first]
