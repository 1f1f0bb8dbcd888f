"""Findings and reports, as typed values, as JSON and as text."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self, TypeVar

from ...page.text import printable
from .statements import Cause, Convention, Detail, Note, Statement, Step
from .waivers import Offer

WIDTH = 80
MARGIN = 6  # for the headings

C = TypeVar("C", bound=Convention)


@dataclass(frozen=True)
class Finding:
    round: int | None  # from 1; None when no one round is at fault
    step: Step
    problem: Statement
    shown: Mapping[Cause, Statement | None] = field(default_factory=dict)  # with the evidence
    extras: tuple[Detail, ...] = ()

    def adding(self, *extras: Detail) -> Self:
        return replace(self, extras=self.extras + extras)

    @property
    def causes(self) -> dict[str, str]:
        """The id of each cause that fits, with the evidence for it."""
        return {cause.id: str(evidence or "") for cause, evidence in self.shown.items()}

    @property
    def cause(self) -> str | None:
        return next((cause.id for cause in self.shown), None)

    @property
    def headline(self) -> str:
        if self.round is None:
            return str(self.problem)
        return f"round {self.round}: {self.problem}"

    @property
    def details(self) -> dict[str, str]:
        return {extra.heading: str(extra) for extra in self.extras}

    @property
    def message(self) -> str:
        paragraphs = self._explanation() + [(extra.heading, str(extra)) for extra in self.extras]
        lines = [f"{heading}: {text}" if heading else text for heading, text in paragraphs]
        return "\n".join([self.headline, *lines])

    def _explanation(self) -> list[tuple[str, str]]:
        if isinstance(self.problem, Note):
            return [("cause", "this is only a note, but --strict makes notes fail")]
        if not self.shown and self.problem.needs_cause:
            return [("cause", "not found: no known fault was shown to give this result")]
        paragraphs: list[tuple[str, str]] = []
        for cause, evidence in self.shown.items():
            what = f"{cause.what} (a symptom, not yet its reason)" if cause.symptom else cause.what
            paragraphs.append(("or" if paragraphs else "cause", f"{cause.id}: {what}"))
            if evidence is not None:
                paragraphs.append(("", str(evidence)))
            paragraphs.append(("fix", cause.fix))
        return paragraphs

    def as_dict(self) -> dict[str, object]:
        found: dict[str, object] = {
            "round": self.round,
            "step": self.step.value,
            "cause": self.cause,
            "message": self.message,
            "causes": list(self.causes),
        }
        for extra in self.extras:
            found |= extra.as_dict()
        return found

    def __str__(self) -> str:
        lines = [paragraph("FAIL", self.headline)]
        lines += [paragraph(heading, text) for heading, text in self._explanation()]
        for extra in self.extras:
            layout = command if extra.is_command else paragraph
            lines.append(layout(extra.heading, str(extra)))
        return printable("\n".join(lines))


@dataclass(repr=False)
class Report:
    """A verdict and its reasons. It is true if it passes, and displays as it prints.

    A subclass that is a dataclass needs `repr=False` to keep that display.
    """

    findings: list[Finding] = field(default_factory=list)
    noted: list[Note] = field(default_factory=list)
    seen: list[Convention] = field(default_factory=list)
    offer: Offer | None = None

    @property
    def verdict(self) -> Literal["pass", "fail"]:
        return "fail" if self.findings else "pass"

    @property
    def notes(self) -> list[str]:
        return [str(note) for note in self.noted]

    @property
    def conventions(self) -> dict[str, str]:
        return {convention.name: str(convention) for convention in self.seen}

    @property
    def passes_with(self) -> list[str] | None:
        return None if self.offer is None else self.offer.arguments

    def convention(self, kind: type[C]) -> C | None:
        return next((seen for seen in self.seen if isinstance(seen, kind)), None)

    def fail_on_notes(self) -> None:
        """Turn each note on something unusual into a finding."""
        for note in self.noted:
            if note.step is not None:
                self.findings.append(Finding(None, note.step, note))
        self.noted = [note for note in self.noted if note.step is None]

    def as_dict(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "findings": [finding.as_dict() for finding in self.findings],
            "notes": self.notes,
            "conventions": self.conventions,
            "passes_with": self.passes_with,
        }

    def __bool__(self) -> bool:
        return not self.findings

    def __str__(self) -> str:
        blocks = [str(finding) for finding in self.findings] or ["PASS"]
        remarks = [paragraph("seen", f"{name}: {text}") for name, text in self.conventions.items()]
        remarks += [paragraph("note", note) for note in self.notes]
        if remarks:
            blocks.append("\n".join(remarks))
        if self.offer is not None:
            blocks.append(_offer(self.offer))
        return printable("\n\n".join(blocks))

    def __repr__(self) -> str:
        return str(self)


def _offer(offer: Offer) -> str:
    lines = [paragraph("if", "this is meant, declare it. The command below was tried, and passes.")]
    lines += [paragraph("", str(flag)) for flag in offer.flags]
    lines.append(command("run", offer.command))
    return "\n".join(lines)


def command(heading: str, text: str) -> str:
    return heading.ljust(MARGIN) + text


def paragraph(heading: str, text: str) -> str:
    """A short heading, with its text wrapped beside it."""
    lines: list[str] = []
    for line in text.split("\n"):
        lines += textwrap.wrap(line, WIDTH - MARGIN, break_long_words=False, break_on_hyphens=False)
    return heading.ljust(MARGIN) + ("\n" + " " * MARGIN).join(lines)
