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
from .outcome import Family, Outcome, family
from .probes import PROBES, Introduction
from .program import Program
from .selection import adapt

CONFIRMATIONS = 3  # a random implementation may fail by luck once or twice
# Each of these gets a process of its own, to show the faults that the leak hides.
FRESH_CASES = (*PROBES[:2], "edges/separable-up", "edges/constant-first")


@dataclass(frozen=True)
class Leak:
    finding: Finding
    fresh: list[Outcome]  # of cases that no earlier fit can have touched


def find_leak(examiner: Examiner, introduction: Introduction, fault: Fault) -> Leak | None:
    evidence: Statement | None = _keeps_rounds(introduction)
    if evidence is None and (
        _only_the_first_fit_starts_well(examiner, introduction)
        or _a_new_process_mends_it(examiner, introduction, fault)
    ):
        evidence = words.DependsOnEarlierFits()
    if evidence is None:
        return None
    shown = {words.STATE_LEAK: evidence}
    finding = replace(fault.finding, step=Step.STATE, shown=shown, extras=())
    return Leak(finding, _fresh_outcomes(examiner, introduction))


def _keeps_rounds(introduction: Introduction) -> words.KeepsRounds | None:
    first = introduction.first.run.alphas
    second = first if introduction.second is None else introduction.second.run.alphas
    too_long = len(second) > max(len(first), introduction.case.n_rounds)
    if len(first) and too_long and np.array_equal(first, second[: len(first)], equal_nan=True):
        return words.KeepsRounds(len(first), len(second))
    return None


def _only_the_first_fit_starts_well(examiner: Examiner, introduction: Introduction) -> bool:
    if not introduction.first.has_rounds:
        return False
    if _starts_badly(examiner.judge(introduction.case, introduction.first)):
        return False
    return all(_starts_badly(examiner.examine(introduction.case)) for _ in range(CONFIRMATIONS))


def _starts_badly(outcome: Outcome) -> bool:
    """What is left over shows from the start. A random learner's luck shows in its choices."""
    in_round_1 = [family(finding) for finding in outcome.findings if finding.round == 1]
    return Family.NUMBERS in in_round_1 or outcome.has(Family.NO_REPLY, Family.VOTE)


def _a_new_process_mends_it(examiner: Examiner, introduction: Introduction, fault: Fault) -> bool:
    """A leak may show only on other data than the first fit's, as a stale cache does."""
    failed, second = fault.failures[0].judged, introduction.second
    can_restart = isinstance(examiner.implementation, Program)
    if not can_restart or not isinstance(failed, Outcome) or failed.hung:
        return False
    if second is None or not np.array_equal(introduction.first.run.alphas, second.run.alphas):
        return False  # it is random, and any new process may be luckier
    for _ in range(CONFIRMATIONS):
        if _in_a_new_process(examiner, failed.case).findings:
            return False
        _in_a_new_process(examiner, introduction.case)
        if not examiner.examine(failed.case).findings:
            return False
    return True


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
