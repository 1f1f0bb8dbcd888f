"""Running the suite, and summing it up."""

import inspect
import re
import shlex
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, Unpack

from ..report.findings import Finding, Report
from ..rules.written import count
from .examiner import Examiner, Outcome
from .faults import explain
from .function import Fit, Function
from .options import Options, as_flags
from .program import Program
from .protocol import GlueError, Implementation
from .selection import known_failures, select

MAX_TIME_OUTS = 12

Target = Fit | str | Sequence[str]  # a function, "FILE.py:FUNCTION" or a command
Status = Literal["pass", "fail", "note", "known", "skipped"]


@dataclass
class SuiteReport(Report):
    results: list[tuple[Outcome, Status]] = field(default_factory=list)

    def groups(self) -> dict[str, Counter[str]]:
        groups: dict[str, Counter[str]] = {}
        for outcome, status in self.results:
            groups.setdefault(outcome.case.group, Counter())[status] += 1
        return groups

    def as_dict(self) -> dict[str, object]:
        return super().as_dict() | {
            "groups": {group: _verdict(tally) for group, tally in self.groups().items()},
            "cases": {outcome.case.id: status for outcome, status in self.results},
        }

    def __str__(self) -> str:
        rows = [
            f"{group:10} {_verdict(tally):8}"
            + ", ".join(f"{n} {status}" for status, n in sorted(tally.items()))
            for group, tally in self.groups().items()
        ]
        return "\n".join([*rows, "", super().__str__()])


def _verdict(tally: Counter[str]) -> str:
    return "fail" if tally["fail"] else "skipped" if set(tally) == {"skipped"} else "pass"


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
    """The cases that a run with these options takes, to make one test of each."""
    return [case.id for case in select(options)]


def run_suite(
    target: Target, options: Options, progress: Callable[[str], object] = lambda text: None
) -> SuiteReport:
    if unknown := options.keys() - Options.__annotations__:
        raise TypeError(f"unknown option {min(unknown)!r}")
    if not 0 < options.get("timeout", 1) < 1e6:
        raise ValueError("the timeout must be a number of seconds above 0 and below a million")
    cases, known = select(options), known_failures(options)
    implementation = _connect(target)
    examiner, report, time_outs = Examiner(implementation, options), SuiteReport(), 0
    try:
        progress("starting")
        examiner.introduce()
        for i, case in enumerate(cases, 1):
            progress(f"{i}/{len(cases)} {case.id}")
            if time_outs >= MAX_TIME_OUTS:
                outcome = Outcome(case, Report(), f"{time_outs} cases had timed out")
            else:
                outcome = examiner.examine(case)
            report.results.append((outcome, status := _status(outcome, case.id in known)))
            time_outs += status == "fail" and outcome.hung
        progress("looking for the smallest failing inputs")
        failed = [outcome for outcome, status in report.results if status == "fail"]
        report.findings = explain(failed, examiner, lambda again: _rerun(target, options, again))
    finally:
        implementation.stop()
    if all(status == "skipped" for _, status in report.results):
        raise GlueError(f"no selected case could be judged: {report.results[0][0].skipped}")
    if mended := [outcome.case.id for outcome in failed if not outcome.finding]:
        summary = f"listed as known failures, but passing: {', '.join(mended)}"
        report.findings.append(Finding(None, "known", summary, {"known-failure-passes": ""}))
    report.notes = _notes(report.results, examiner.other) + implementation.notes()
    report.conventions = _conventions(report.results)
    return report


def _connect(target: Target) -> Implementation:
    if isinstance(target, str):
        return Program.for_function(target)
    return Function(target) if callable(target) else Program([str(word) for word in target])


def _status(outcome: Outcome, known: bool) -> Status:
    if outcome.skipped:
        return "skipped"
    if outcome.finding:
        return "known" if known else "note" if outcome.case.advisory else "fail"
    return "fail" if known else "pass"


def _rerun(target: Target, options: Options, again: Options) -> str:
    unneeded = {"cases", "input", "known_failures", "shrink"}
    kept = {name: value for name, value in options.items() if name not in unneeded} | {**again}
    if isinstance(target, str):
        return f"adaboost-ref test {shlex.quote(target)} {as_flags(kept)}"
    if not callable(target):
        return f"adaboost-ref test {as_flags(kept)} -- {shlex.join(map(str, target))}"
    name = target.__name__ if inspect.isfunction(target) else "..."
    return f"assert_conforms({name}, {', '.join(f'{k}={v!r}' for k, v in kept.items())})"


def _notes(results: list[tuple[Outcome, Status]], other: str | None) -> list[str]:
    """Notes that begin with the same words are one note."""
    alike: dict[str, list[tuple[str, str]]] = {}
    faults = {o.finding.kind for o, status in results if o.finding and status != "note"}
    for outcome, status in results:
        notes = outcome.report.notes if status in ("pass", "skipped") or outcome.by_labels else []
        if outcome.skipped:
            notes = [*notes, f"Skipped, since {outcome.skipped}."]
        if outcome.finding and outcome.finding.kind not in faults:
            notes = [*notes, f"A matter of precision only: {outcome.finding.parts()[0][1]}"]
        for note in notes:
            alike.setdefault(re.sub("[^a-z]", "", note)[:20], []).append((note, outcome.case.id))
    summed = []
    for (note, id), *rest in alike.values():
        more = f" and {count(len(rest), 'more case')}" if rest else ""
        summed.append(note if len(rest) + 1 == len(results) else f"{note} ({id}{more})")
    if other:
        summed.append(f"The learner was not held to finding every stump, since {other}.")
    return summed


def _conventions(results: list[tuple[Outcome, Status]]) -> dict[str, str]:
    """What the passing cases show most often; of agreement the worst, of stumps the narrowest."""
    seen: dict[str, Counter[str]] = {}
    for outcome, status in results:
        for name, value in outcome.report.conventions.items() if status == "pass" else ():
            seen.setdefault(name, Counter())[re.sub(r" (over \d|\(judged).*", "", value)] += 1
    seen.pop("learner", None)
    if any(note.startswith("By round") for o, _ in results for note in o.report.notes):
        seen.pop("stumps", None)
    rank: dict[str, Callable[[str], float]] = {
        "agreement": lambda value: int(value.split()[0]),
        "stumps": lambda value: value.count(" or "),
    }
    return {
        name: min(values, key=rank[name]) if name in rank else values.most_common(1)[0][0]
        for name, values in seen.items()
    }
