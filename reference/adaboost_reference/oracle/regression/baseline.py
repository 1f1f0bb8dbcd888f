"""Holding a run of the suite against the models that an earlier run stored."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from ...outputs import check_outputs
from ..declarations import Declarations
from ..report import baseline as words
from ..report.model import Finding, Report
from ..report.regression import Difference, Faulty, Predictions, Reason, Refuses
from ..report.statements import Step
from ..suite.case import Case
from ..trace.run import Run
from .baseline_file import read_baseline, write_baseline
from .comparison import compare, compare_labels
from .reasons import Side, other_settings
from .stored import Stored, data_digest, restore, store

# Changed cases are asked again so many times. A coin that settles one tie escapes once in 1,024.
REPEATS = 10

OLD_AND_NEW = ("old", "new")

AskAgain = Callable[[Case], Run | None]


@dataclass(frozen=True)
class Result:
    """What an implementation made of one case."""

    case: Case
    run: Run | None  # None if it raised
    has_rounds: bool
    findings: Sequence[Finding]


class Failure(NamedTuple):
    finding: Finding
    ids: list[str]  # of its cases; the finding shows the first


@dataclass(frozen=True)
class Baseline:
    path: Path
    stored: dict[str, Stored]
    update: bool
    declared: Declarations

    def judge(
        self, results: Sequence[Result], ask_again: AskAgain, report: Report
    ) -> list[Failure]:
        """Add the notes to the report, and return the failures. An update needs it to pass."""
        if self.update:
            return self._update(results, ask_again, report)
        return self._check(results, ask_again, report)

    def _check(
        self, results: Sequence[Result], ask_again: AskAgain, report: Report
    ) -> list[Failure]:
        lacking = [r.case.id for r in results if r.case.id not in self.stored and not r.findings]
        listed = [result for result in results if result.case.id in self.stored]
        other_data = [result.case.id for result in listed if not self._has(result.case)]
        if listed and len(other_data) == len(listed):
            raise ValueError(f"{self.path} cannot be used: {words.OtherData(other_data)}")
        if lacking:
            report.noted.append(words.Lacking(lacking))
        if other_data:
            report.noted.append(words.OtherData(other_data))

        compared = [(r, self._against_stored(r)) for r in listed if r.case.id not in other_data]
        changes = [(result, difference) for result, difference in compared if not difference.same]
        if compared and not changes:
            report.noted.append(words.Unchanged(len(compared)))
        if not changes:
            return []
        again = islice(cycle(result for result, _ in changes if not result.findings), REPEATS)
        return [*self._unrepeatable(again, ask_again), _changed(changes, compared)]

    def _update(
        self, results: Sequence[Result], ask_again: AskAgain, report: Report
    ) -> list[Failure]:
        passing = [result for result in results if not result.findings]
        failures = [] if report.findings else self._unrepeatable(passing, ask_again)
        if report.findings or failures:
            report.noted.append(words.NotWritten(str(self.path)))
            return failures
        renewed = {
            result.case.id: store(result.case, result.run, result.has_rounds)
            for result in passing
            if not self._still_holds(result)
        }
        # A case that fails on a matter of precision is not stored, so its old model must go.
        dropped = {result.case.id for result in results if result.findings}
        kept = {id: stored for id, stored in self.stored.items() if id not in dropped}
        write_baseline(self.path, kept | renewed)
        replaced = len(renewed.keys() & kept.keys())
        added = len(renewed) - replaced
        report.noted.append(words.Written(str(self.path), added, replaced, len(kept) - replaced))
        return []

    def _has(self, case: Case) -> bool:
        return case.id in self.stored and self.stored[case.id].data == data_digest(case)

    def _restored(self, case: Case) -> Result:
        stored = self.stored[case.id]
        return Result(case, restore(stored, case, self.declared.tolerance), stored.has_rounds, [])

    def _against_stored(self, result: Result) -> Difference:
        return self._compare(self._restored(result.case), result, OLD_AND_NEW)

    def _still_holds(self, result: Result) -> bool:
        """A stored model that is the same, and as complete, keeps its line, last digits and all."""
        if not self._has(result.case):
            return False
        old = self._restored(result.case)
        if not self._compare(old, result, OLD_AND_NEW).same:
            return False
        if old.run is None or result.run is None:
            return True
        same_settings = other_settings(old.run, result.run, OLD_AND_NEW) is None
        return same_settings and _extent(old.run) == _extent(result.run)

    def _unrepeatable(self, results: Iterable[Result], ask_again: AskAgain) -> list[Failure]:
        """The first case on which the implementation does not give the same model twice."""
        for result in results:
            second = replace(result, run=ask_again(result.case))
            difference = self._compare(result, second, ("1st", "2nd"))
            if not difference.same:
                id = result.case.id
                shown = {words.NOT_REPEATABLE: None}
                problem = words.TwoModels(id, difference.round)
                return [Failure(Finding(None, Step.STATE, problem, shown), [id])]
        return []

    def _compare(self, first: Result, second: Result, names: tuple[str, str]) -> Difference:
        if first.run is None or second.run is None:
            return _without_a_model(first, second, names)
        a = Side(names[0], first.run, self.declared, first.findings)
        b = Side(names[1], second.run, self.declared, second.findings)
        return compare(a, b) if first.has_rounds and second.has_rounds else compare_labels(a, b)


def open_baseline(
    path: str | PathLike[str] | None, update: bool, declared: Declarations
) -> Baseline | None:
    """Read the file, and refuse at once what would fail after the run."""
    if path is None:
        if update:
            raise ValueError("--update-baseline needs --baseline FILE, which names what to write")
        return None
    file = Path(path)
    if update:
        check_outputs([file])
        if not file.exists() or file.stat().st_size == 0:
            return Baseline(file, {}, update, declared)
    return Baseline(file, read_baseline(file), update, declared)


def _extent(run: Run) -> tuple[int, int]:
    """How many rows its rounds cover, and its predictions."""
    predicted = 0 if run.predictions is None else len(run.predictions)
    return min(map(len, run.answers), default=0), predicted


def _without_a_model(first: Result, second: Result, names: tuple[str, str]) -> Difference:
    n_rows, n_new = len(first.case.X), len(first.case.new_rows)
    if first.run is None and second.run is None and not second.findings:
        return Difference(Predictions(0, 0, 0, 0))
    all_rows = Predictions(n_rows, n_rows, n_new, n_new)
    if second.findings:
        return Difference(all_rows, Faulty([(names[1], second.findings[0])]))
    return Difference(all_rows, Refuses(names[0] if first.run is None else names[1]))


def _changed(
    changes: list[tuple[Result, Difference]], compared: list[tuple[Result, Difference]]
) -> Failure:
    """One finding for all changes. It shows the smallest case of the commonest reason."""
    counts = Counter(
        difference.why.reason for _, difference in changes if difference.why is not None
    )
    commonest = max(Reason, key=counts.__getitem__)
    example, difference = min(
        changes, key=lambda change: (change[1].reason != commonest, len(change[0].case.X))
    )
    differences = {result.case.id: difference for result, difference in changes}
    n_predictions = sum(difference.n_predictions for _, difference in compared)
    problem = words.Changed(len(changes), len(compared))
    extras = (
        words.ByReason(differences, n_predictions),
        words.Example(example.case.id, difference),
    )
    finding = Finding(None, Step.UNKNOWN, problem, {words.CHANGED: None}, extras)
    return Failure(finding, sorted(differences, key=lambda id: id != example.case.id))
