"""The report on a run of the suite, with the notes and conventions of its cases summed up."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace

from ..report import suite as words
from ..report.account import Agreement
from ..report.learner import BestBy, Excused, NoCriterionFits, NotHeldToStumps
from ..report.model import Report
from ..report.statements import Convention, Note
from .known import KnownFailures
from .outcome import Family, Judged, Outcome, Status, family

Results = list[tuple[Judged, Status]]


@dataclass(repr=False)
class SuiteReport(Report):
    results: Results = field(default_factory=list)  # the cases, then the checks that span them

    @property
    def outcomes(self) -> list[Outcome]:
        return [judged for judged, _ in self.results if isinstance(judged, Outcome)]

    def groups(self) -> dict[str, Counter[str]]:
        groups: dict[str, Counter[str]] = {}
        for judged, status in self.results:
            groups.setdefault(judged.group, Counter())[status] += 1
        return groups

    def as_dict(self) -> dict[str, object]:
        return super().as_dict() | {
            "groups": {group: _verdict(tally) for group, tally in self.groups().items()},
            "cases": {judged.id: status for judged, status in self.results},
        }

    def __str__(self) -> str:
        rows = []
        for group, tally in self.groups().items():
            counts = ", ".join(f"{n} {status}" for status, n in sorted(tally.items()))
            rows.append(f"{group:10} {_verdict(tally):8}{counts}")
        return "\n".join([*rows, "", super().__str__()])


def _verdict(tally: Counter[str]) -> str:
    if tally["fail"]:
        return "fail"
    return "skipped" if set(tally) == {"skipped"} else "pass"


def summed_notes(results: Results, known: KnownFailures) -> list[Note]:
    """Notes of one kind are one note, which names the cases unless all of them earned it."""
    outcomes = [(judged, status) for judged, status in results if isinstance(judged, Outcome)]
    failing = {family(f) for o, status in outcomes if status != "note" for f in o.findings}
    alike: dict[Hashable, dict[str, Note]] = {}
    for outcome, status in outcomes:
        for note in _notes(outcome, status, failing, known):
            alike.setdefault(_kind(note), {}).setdefault(outcome.id, note)
    summed = []
    for notes in alike.values():
        first = next(iter(notes.values()))
        everywhere = len(notes) == len(outcomes) or isinstance(first, words.ByLabelsAlone)
        summed.append(first if everywhere else words.InCases(first, tuple(notes)))
    return summed


def _notes(
    outcome: Outcome, status: Status, failing: set[Family], known: KnownFailures
) -> Iterator[Note]:
    if status in ("pass", "skipped") or outcome.by_labels:
        told = (Excused, NoCriterionFits) if Family.CHOICE in failing else ()
        yield from (note for note in outcome.report.noted if not isinstance(note, told))
    for finding in outcome.findings:
        if status == "note" and family(finding) not in failing:
            yield words.PrecisionOnly(finding.headline)
        without_cause = status == "known" and not known.causes[outcome.id]
        if without_cause and family(finding) is Family.NO_REPLY:
            yield words.KnownFailureCrashes(str(finding.problem))


def _kind(note: Note) -> Hashable:
    if isinstance(note, words.Skipped):
        return type(note.reason) if isinstance(note.reason, words.IntegersRefused) else note.reason
    if isinstance(note, Excused):
        return type(note.problem)
    return type(note)


def summed_conventions(results: Results) -> list[Convention]:
    """What the passing cases show most often; of agreement the worst, of stumps what all share."""
    seen: dict[str, list[Convention]] = {}
    for judged, status in results:
        for convention in judged.report.seen if status == "pass" else []:
            seen.setdefault(convention.name, []).append(convention)
    seen.pop(NotHeldToStumps.name, None)
    if any(judged.report.facts.missed and not judged.report.facts.fitting for judged, _ in results):
        seen.pop(BestBy.name, None)
    return [summed for alike in seen.values() for summed in _summed(alike)]


def _summed(alike: list[Convention]) -> list[Convention]:
    agreements = [seen for seen in alike if isinstance(seen, Agreement)]
    if agreements:
        return [replace(max(agreements, key=lambda seen: seen.worst_gap), rounds=None)]
    choices = [seen.criteria for seen in alike if isinstance(seen, BestBy)]
    if choices:
        shared = tuple(name for name in choices[0] if all(name in fit for fit in choices))
        return [BestBy(shared)] if shared else []
    return [Counter(alike).most_common(1)[0][0]]
