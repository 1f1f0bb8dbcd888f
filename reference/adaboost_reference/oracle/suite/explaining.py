"""Each fault as a finding: how it shows, in which cases, and on how small an input."""

from dataclasses import dataclass, replace

from ..report import suite as words
from ..report.learner import NotBest
from ..report.model import Finding
from ..report.numbers import UnequalFirstWeights
from ..report.patterns import OneRoundShort, Pattern
from ..report.statements import Step
from .case import Case
from .commands import Target, rerun
from .examiner import Examiner
from .faults import Failure, Fault, find_faults
from .known import KnownFailures
from .leak import find_leak
from .outcome import Family, Outcome, family
from .patterns import (
    crash_pattern,
    is_one_round_short,
    learner_pattern,
    starts_evenly,
    why_no_round,
)
from .probes import Introduction
from .selection import FLOOR
from .shrink import shrink

# For all faults together, shrinking may take as long as the cases did, within these bounds.
LEAST_SHRINKING = 1.0  # seconds
MOST_SHRINKING = 7.0
CELLS_SHOWN = 200  # a larger input is no help to a reader


@dataclass(frozen=True)
class Explainer:
    target: Target
    examiner: Examiner
    known: KnownFailures
    outcomes: list[Outcome]  # of all the cases, passing or not

    def explain(self, failures: list[Failure], introduction: Introduction) -> list[Finding]:
        faults = find_faults(failures, self.outcomes)
        if not faults:
            return []
        leak = find_leak(self.examiner, introduction, faults[0])
        if leak is None:
            seconds = self._seconds_to_shrink() / len(faults)
            return [self._present(self._with_pattern(fault), seconds) for fault in faults]
        leaked = Fault(leak.finding, [f for fault in faults for f in fault.all_failures])
        fresh = [Failure(outcome, found) for outcome in leak.fresh for found in outcome.findings]
        hidden = find_faults(fresh, leak.fresh)
        return [self._present(fault, seconds=0) for fault in [leaked, *hidden]]

    def _seconds_to_shrink(self) -> float:
        if not self.examiner.options.get("shrink", True):
            return 0
        taken = sum(outcome.seconds for outcome in self.outcomes)
        return min(max(LEAST_SHRINKING, taken), MOST_SHRINKING)

    def _with_pattern(self, fault: Fault) -> Fault:
        pattern: Pattern | None = None
        finding = fault.finding
        if fault.family is Family.NO_REPLY:
            crashed = [f.judged.case for f in fault.failures if isinstance(f.judged, Outcome)]
            pattern = crash_pattern(crashed, self.outcomes)
        elif fault.family is Family.NUMBERS and starts_evenly(self.outcomes):
            extras = (extra for extra in finding.extras if extra != UnequalFirstWeights())
            finding = replace(finding, extras=tuple(extras))
        elif fault.family is Family.CHOICE and is_one_round_short(self.outcomes):
            pattern = OneRoundShort()
        elif fault.family is Family.CHOICE or fault.ids[0] == FLOOR.id:
            pattern = learner_pattern(self.outcomes)
            if pattern is not None or any(
                isinstance(f.finding.problem, NotBest) for f in fault.following
            ):
                finding = replace(finding, step=Step.LEARNER, shown=dict.fromkeys(finding.shown))
            elif finding.step is Step.ERROR:
                finding = replace(finding, step=why_no_round(self.outcomes))
        return replace(fault, finding=finding if pattern is None else finding.adding(pattern))

    def _present(self, fault: Fault, seconds: float) -> Finding:
        finding, first = fault.finding, fault.failures[0].judged
        if fault.following:
            finding = finding.adding(words.Folded(len({f.judged.id for f in fault.following})))
        listed = next((id for id in fault.ids if id in self.known), None)
        if listed is not None:
            finding = finding.adding(words.ListedOtherwise(listed, self.known.causes[listed]))
        finding = finding.adding(words.Cases(fault.ids))
        request = None
        if isinstance(first, Outcome):
            smallest = self._smallest(fault, first.case, 0 if first.hung else seconds)
            if smallest is not None:
                finding, request = finding.adding(smallest), smallest.request
        command = rerun(self.target, self.examiner.options, first.id, request)
        return finding.adding(words.Rerun(command))

    def _smallest(self, fault: Fault, case: Case, seconds: float) -> words.SmallestInput | None:
        headlines: dict[str, str] = {}

        def fails(smaller: Case) -> bool:
            if fault.family is Family.CHOICE and case.has_few_levels and not smaller.has_few_levels:
                return False  # a right learner with a coarse grid might fail on it too
            for found in self.examiner.examine(smaller).findings:
                if _is_the_same(found, fault.finding):
                    headlines[repr(smaller)] = found.headline
                    return True
            return False

        smallest = case
        if seconds:
            binary = self.examiner.options.get("binary_features", False)
            smallest = shrink(case, fails, seconds, binary)
        if len(smallest.X) * smallest.n_columns > CELLS_SHOWN:
            return None
        request = smallest.request()
        if not smallest.new_rows:
            del request["X_eval"]
        return words.SmallestInput(
            smallest.X,
            smallest.y,
            smallest.n_rounds,
            smallest.new_rows,
            smallest.sample_weight,
            request,
            headlines.get(repr(smallest)),
        )


def _is_the_same(found: Finding, fault: Finding) -> bool:
    if family(found) is not family(fault):
        return False
    if isinstance(fault.problem, words.Unanswered) and isinstance(found.problem, words.Unanswered):
        return (found.problem.kind, found.problem.place) == (
            fault.problem.kind,
            fault.problem.place,
        )
    cause = next(iter(fault.shown), None)
    if cause is not None and not cause.symptom:
        return cause in found.shown
    if family(fault) is Family.NUMBERS:
        return found.step is fault.step
    return type(found.problem) is type(fault.problem)
