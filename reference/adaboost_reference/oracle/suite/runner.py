"""Running the suite, from the first request to the report."""

from pathlib import Path
from typing import Unpack

from ..report import suite as words
from ..report.model import Finding
from ..report.statements import Step
from ..report.suite import Because, Reason
from ..report.waivers import Offer
from ..rules.facts import RunReport
from .commands import Target, command, rerun
from .examiner import Examiner, no_reply
from .explaining import Explainer
from .faults import Failure, find_faults
from .function import Function
from .judging import Announce, counts, judge_all
from .known import KnownFailures, read_known_failures, update_known_failures
from .options import Options, check_options, with_flags
from .outcome import Judged, Outcome, Status
from .patience import Patience
from .probes import NoProbeAnswered, introduce
from .program import Program
from .protocol import Implementation, TimedOut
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
    implementation = _connect(target)
    examiner = Examiner(implementation, options, Patience(options.get("timeout")))
    try:
        report = _verdict(target, examiner, selection, known, announce)
    except NoProbeAnswered as silence:
        report = _undeclared_data(target, examiner, selection, known, silence, announce)
    finally:
        implementation.stop()
    report.noted += map(words.FromTheProgram, implementation.notes())
    return report


def _connect(target: Target) -> Implementation:
    if isinstance(target, str):
        return Program.for_function(target)
    return Function(target) if callable(target) else Program([str(word) for word in target])


def _verdict(
    target: Target,
    examiner: Examiner,
    selection: Selection,
    known: KnownFailures,
    announce: Announce,
) -> SuiteReport:
    options, strict = examiner.options, examiner.declared.strict
    announce("starting")
    introduction = introduce(examiner)
    results = list(judge_all(examiner, selection, known, announce))
    if options.get("update_known_failures"):
        counted = [judged for judged in results if counts(judged, strict) or judged.id in known]
        update_known_failures(Path(options["known_failures"]), counted)
        known = read_known_failures(options)

    failures = _new_failures(results, known, strict)
    failing = {failure.judged.id for failure in failures}
    report = SuiteReport(results=[(j, _status(j, j.id in failing, known)) for j in results])
    announce("looking for the smallest failing inputs")
    explainer = Explainer(target, examiner, known, report.outcomes)
    report.findings = explainer.explain(failures, introduction)
    report.noted = summed_notes(report.results, known)
    report.seen = summed_conventions(report.results)
    _note_what_was_waived(report, examiner)
    if failures and not any(finding.step is Step.STATE for finding in report.findings):
        _search(target, examiner, selection, known, report, announce)

    mended = tuple(j.id for j, status in report.results if status == "fail" and not j.findings)
    if mended:
        shown = {words.KNOWN_FAILURE_PASSES: None}
        finding = Finding(None, Step.UNKNOWN, words.NoLongerFails(mended), shown)
        report.findings.append(finding.adding(words.Cases(mended)))
    return report


def _new_failures(results: list[Judged], known: KnownFailures, strict: bool) -> list[Failure]:
    """A listed cause covers a case's own finding, and the fault to which that belongs."""
    failures = [
        Failure(judged, finding)
        for judged in results
        if counts(judged, strict)
        for finding in judged.findings
    ]
    covered = {
        failure
        for fault in find_faults(failures, [j for j in results if isinstance(j, Outcome)])
        for failure in fault.all_failures
        if known.covers(failure.judged.id, failure.finding, fault.finding)
    }
    return [failure for failure in failures if failure not in covered]


def _status(judged: Judged, fails: bool, known: KnownFailures) -> Status:
    if fails:
        return "fail"
    if judged.skipped:
        return "skipped"
    if judged.id in known:
        return "known" if judged.findings else "fail"
    return "note" if judged.findings else "pass"


def _note_what_was_waived(report: SuiteReport, examiner: Examiner) -> None:
    if examiner.habits.excuse is not None:
        report.noted.append(words.LearnerExcused(examiner.habits.excuse))
    floor = next((judged for judged, _ in report.results if judged.id == FLOOR.id), None)
    reason = Because(Reason.NOT_SELECTED) if floor is None else floor.skipped
    if reason is not None and not (report.findings and reason == Because(Reason.CASES_FAIL)):
        report.noted.append(words.BoostingUnchecked(reason))


def _search(
    target: Target,
    examiner: Examiner,
    selection: Selection,
    known: KnownFailures,
    report: SuiteReport,
    announce: Announce,
) -> None:
    """Nothing is offered under which the floor is not checked."""
    if FLOOR not in selection.spans or not examiner.options.get("search", True):
        return
    results = [judged for judged, _ in report.results]
    extras = (extra for finding in report.findings for extra in finding.extras)
    suspects = [extra.ids[0] for extra in extras if isinstance(extra, words.Cases)]
    try:
        flags = Search(examiner, known, results, suspects, announce).run()
    except OutOfRequests as bound:
        report.noted.append(words.SearchCutShort(bound.requests))
        return
    if flags is not None:
        report.offer = Offer(flags, command(target, with_flags(examiner.options, flags)))


def _undeclared_data(
    target: Target,
    examiner: Examiner,
    selection: Selection,
    known: KnownFailures,
    silence: NoProbeAnswered,
    announce: Announce,
) -> SuiteReport:
    """If it answers no probe, either it takes other data or the glue is broken."""
    if isinstance(silence.failure, TimedOut):
        raise silence
    case, finding = silence.case, no_reply(silence.failure)
    outcome = Outcome(id=case.id, case=case, report=RunReport(findings=[finding]))
    again = words.Rerun(rerun(target, examiner.options, case.id, None))
    report = SuiteReport([finding.adding(words.Cases((case.id,)), again)])
    report.results.append((outcome, "fail"))
    _search(target, examiner, selection, known, report, announce)
    if report.offer is None:
        raise silence
    return report
