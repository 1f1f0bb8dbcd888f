"""What the oracle says: findings, notes and conventions, as JSON and as text."""

import textwrap
from dataclasses import dataclass, field
from typing import Literal

from ..faults.causes import CAUSES

WIDTH = 80


@dataclass(frozen=True)
class Finding:
    round: int | None  # from 1; None when no one round is at fault
    kind: str  # which rule is broken: "numbers", "vote", "learner", ...
    summary: str
    causes: dict[str, str] = field(default_factory=dict)  # id → how it was shown
    details: dict[str, str] = field(default_factory=dict)  # heading → text
    data: dict[str, object] = field(default_factory=dict)  # further keys for JSON

    @property
    def cause(self) -> str | None:
        return next(iter(self.causes), None)

    def parts(self) -> list[tuple[str, str]]:
        where = f"round {self.round}: " if self.round else ""
        parts = [("FAIL", where + self.summary)]
        for i, (id, evidence) in enumerate(self.causes.items()):
            parts.append(("or" if i else "cause", f"{id}: {CAUSES[id].what}"))
            parts += [("", evidence)] if evidence else []
            parts.append(("fix", CAUSES[id].fix))
        if not self.causes:
            parts.append(("cause", "not found: no known fault was shown to give this result"))
        return parts + list(self.details.items())

    @property
    def message(self) -> str:
        first, *rest = self.parts()
        return "\n".join([first[1], *(f"{head}: {text}" if head else text for head, text in rest)])

    def as_dict(self) -> dict[str, object]:
        found = {"round": self.round, "cause": self.cause, "message": self.message}
        return {**found, "causes": list(self.causes), **self.data}

    def __str__(self) -> str:
        return "\n".join(line(head, text) for head, text in self.parts())


@dataclass
class Report:
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    conventions: dict[str, str] = field(default_factory=dict)

    @property
    def verdict(self) -> Literal["pass", "fail"]:
        return "fail" if self.findings else "pass"

    def as_dict(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "findings": [finding.as_dict() for finding in self.findings],
            "notes": self.notes,
            "conventions": self.conventions,
        }

    def __str__(self) -> str:
        seen = [line("seen", f"{name}: {value}") for name, value in self.conventions.items()]
        rest = "\n".join(seen + [line("note", note) for note in self.notes])
        return "\n\n".join(
            [*(map(str, self.findings) if self.findings else ["PASS"]), rest]
        ).strip()


def line(head: str, text: str) -> str:
    """A short heading with its text beside it. Commands stay on one line, to be copied."""
    if head == "rerun":
        return f"{head:6}{text}"
    lines = [part for row in text.split("\n") for part in _wrap(row)]
    return f"{head:6}" + "\n      ".join(lines)


def _wrap(text: str) -> list[str]:
    return textwrap.wrap(text, WIDTH - 6, break_long_words=False, break_on_hyphens=False)
