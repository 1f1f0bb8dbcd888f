"""Running the suite, from the first request to the report."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from ..regression.baseline import Baseline, Result, open_baseline
from ..report import suite as words
from ..report.faults import LOG_BASE, WEIGHTS_OVERFLOW
from ..report.model import Finding
from ..report.patterns import OneRoundShort
from ..report.statements import Step
from ..report.suite import Because, Reason
from ..report.waivers import Offer, Waiver
from ..rules.facts import RunReport
from ..trace.run import Run
from .case import Case
from .commands import Target, command, rerun
from .examiner import Examiner, no_reply
from .explaining import Explainer
from .faults import Failure, find_faults
from .function import Function
from .judging import Announce, counts, judge_all
from .known import KnownFailures, read_known_failures, update_known_failures
from .options import Options, check_options, declarations, with_flags
from .outcome import Judged, Outcome, Status
from .patience import Patience
from .probes import NoProbeAnswered, introduce
from .program import Program
from .protocol import GlueError, Implementation, NoReply, TimedOut
from .search import OutOfRequests, Search
from .selection import FLOOR, Selection, select
from .summary import SuiteReport, summed_conventions, summed_notes


def assert_conforms(implementation: Target, **options: Unpack[Options]) -> SuiteReport:
    """Run the suite, and raise AssertionError with the report if it fails.

    Broken glue raises GlueError, a ValueError, in its place.
    """
    __tracebackhide__ = True
    report = run_suite(implementation, options)
    if report.findings:
        raise AssertionError(f"the implementation does not conform\n\n{report}")
    return report


def case_ids(**options: Unpack[Options]) -> list[str]:
    """The cases and checks that a run with these options takes, to make one test of each."""
    return select(options).ids


def run_suite(
    target: Target, options: Options, announce: Announce = lambda text: None
) -> SuiteReport:
    check_options(options)
    selection, known = select(options), read_known_failures(options)
    update = options.get("update_baseline", False)
    baseline = open_baseline(options.get("baseline"), update, declarations(options))
    implementation = _connect(target)
    examiner = Examiner(implementation, options, Patience(options.get("timeout")))
    runner = _Runner(target, options, examiner, selection, known, baseline, announce)
    try:
        report = runner.verdict()
    except NoProbeAnswered as silence:
        report = runner.undeclared_data(silence)
    finally:
        implementation.stop()
    report.noted += implementation.notes()
    return report


def _connect(target: Target) -> Implementation:
    if isinstance(target, str):
        return Program.for_function(target)
    if callable(target):
        return Function(target)
    if not isinstance(target, Sequence):
        raise GlueError(
            f"a {type(target).__name__} cannot be tested as it is: give a function "
            "glue(X, y, n_rounds, X_eval) that fits it, or a command as a list of words"
        )
    return Program([str(word) for word in target])


@dataclass
class _Runner:
    target: Target
    options: Options
    examiner: Examiner
    selection: Selection
    known: KnownFailures
    baseline: Baseline | None
    announce: Announce

    def verdict(self) -> SuiteReport:
        self.announce("starting")
        introduction = introduce(self.examiner)
        results = list(judge_all(self.examiner, self.selection, self.known, self.announce))
        if self.options.get("update_known_failures"):
            self._update_known_failures(results)
        failures = self._new_failures(results)
        failing = {failure.judged.id for failure in failures}
        report = SuiteReport(results=[(j, self._status(j, j.id in failing)) for j in results])

        self.announce("looking for the smallest failing inputs")
        explainer = Explainer(self.target, self.examiner, self.known, report.outcomes)
        report.findings = explainer.explain(failures, introduction)
        report.noted = summed_notes(report.results, self.known)
        report.seen = summed_conventions(report.results)
        self._note_what_was_waived(report)
        if failures and not any(finding.step is Step.STATE for finding in report.findings):
            self._search(report)
        _fail_mended_cases(report)
        if self.baseline is not None:
            self._compare(self.baseline, report)
        return report

    def undeclared_data(self, silence: NoProbeAnswered) -> SuiteReport:
        """If it answers no probe, either it takes other data or the glue is broken."""
        if isinstance(silence.failure, TimedOut):
            raise silence
        case, finding = silence.case, no_reply(silence.failure)
        outcome = Outcome(id=case.id, case=case, report=RunReport(findings=[finding]))
        again = words.Rerun(rerun(self.target, self.options, case.id))
        report = SuiteReport([finding.adding(words.Cases((case.id,)), again)])
        report.results.append((outcome, "fail"))
        self._search(report)
        if report.offer is None:
            raise silence
        return report

    def _counts(self, judged: Judged) -> bool:
        return counts(judged, self.examiner.declared.strict)

    def _update_known_failures(self, results: list[Judged]) -> None:
        counted = [judged for judged in results if self._counts(judged) or judged.id in self.known]
        update_known_failures(Path(self.options["known_failures"]), counted)
        self.known = read_known_failures(self.options)

    def _new_failures(self, results: list[Judged]) -> list[Failure]:
        """A listed cause covers a case's own finding, and the fault to which that belongs."""
        counted = filter(self._counts, results)
        failures = [Failure(judged, finding) for judged in counted for finding in judged.findings]
        outcomes = [judged for judged in results if isinstance(judged, Outcome)]
        covered = {
            failure
            for fault in find_faults(failures, outcomes)
            for failure in fault.all_failures
            if self.known.covers(failure.judged.id, failure.finding, fault.finding)
        }
        return [failure for failure in failures if failure not in covered]

    def _status(self, judged: Judged, fails: bool) -> Status:
        if fails:
            return "fail"
        if judged.skipped:
            return "skipped"
        if judged.id in self.known:
            return "known" if judged.findings else "fail"
        return "note" if judged.findings else "pass"

    def _note_what_was_waived(self, report: SuiteReport) -> None:
        if self.examiner.habits.excuse is not None:
            report.noted.append(words.LearnerExcused(self.examiner.habits.excuse))
        floor = next((judged for judged, _ in report.results if judged.id == FLOOR.id), None)
        reason = Because(Reason.NOT_SELECTED) if floor is None else floor.skipped
        is_plain_to_see = report.findings and reason == Because(Reason.CASES_FAIL)
        if reason is not None and not is_plain_to_see:
            report.noted.append(words.BoostingUnchecked(reason))

    def _search(self, report: SuiteReport) -> None:
        """Nothing is offered under which the floor is not checked."""
        if FLOOR not in self.selection.spans or not self.options.get("search", True):
            return
        extras = [extra for finding in report.findings for extra in finding.extras]
        causes = {cause for finding in report.findings for cause in finding.shown}
        if OneRoundShort() in extras or causes & {LOG_BASE, WEIGHTS_OVERFLOW}:
            return  # nobody means these, so a flag would only hide them
        results = [judged for judged, _ in report.results]
        suspects = [extra.ids[0] for extra in extras if isinstance(extra, words.Cases)]
        try:
            flags = Search(self.examiner, self.known, results, suspects, self.announce).run()
        except OutOfRequests as bound:
            report.noted.append(words.SearchCutShort(bound.requests))
            return
        if flags is not None:
            tried = with_flags(self.options, flags)
            tried.pop("baseline", None)
            tried.pop("update_baseline", None)
            report.offer = Offer(flags, command(self.target, tried))
            if any(flag.waiver is Waiver.LABELS for flag in flags):
                report.findings = [_blame_the_labels(report)]

    def _compare(self, baseline: Baseline, report: SuiteReport) -> None:
        self.announce("comparing with the baseline")
        never_asked = Because(Reason.TOO_MANY_TIME_OUTS)
        results = [
            Result(outcome.case, outcome.run, not outcome.by_labels, outcome.findings)
            for outcome in report.outcomes
            if outcome.id not in self.known and outcome.skipped != never_asked
        ]
        for finding, ids in baseline.judge(results, self._ask_again, report):
            again = rerun(self.target, self.options, ids[0], with_baseline=True)
            report.findings.append(finding.adding(words.Cases(tuple(ids)), words.Rerun(again)))
            report.results = [(j, "fail" if j.id in ids else was) for j, was in report.results]

    def _ask_again(self, case: Case) -> Run | None:
        try:
            return self.examiner.ask(case).run
        except NoReply:
            return None


def _blame_the_labels(report: SuiteReport) -> Finding:
    """The causes that fit a run on the wrong labels are not the implementation's."""
    first = report.findings[0]
    failing = tuple(j.id for j, status in report.results if status == "fail" and j.findings)
    said = [extra for extra in first.extras if isinstance(extra, words.Said)]
    again = [extra for extra in first.extras if isinstance(extra, words.Rerun)]
    extras = (*said, words.Cases(failing), *again)
    return Finding(
        first.round, Step.UNKNOWN, first.problem, {words.UNDECLARED_LABELS: None}, extras
    )


def _fail_mended_cases(report: SuiteReport) -> None:
    mended = tuple(j.id for j, status in report.results if status == "fail" and not j.findings)
    if mended:
        shown = {words.KNOWN_FAILURE_PASSES: None}
        finding = Finding(None, Step.UNKNOWN, words.NoLongerFails(mended), shown)
        report.findings.append(finding.adding(words.Cases(mended)))
