"""The list of known failures: on each line an id, then any causes that it covers."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ...outputs import write_file
from ..report.model import Finding
from .cases import all_cases
from .options import Options
from .outcome import Judged
from .selection import SPANS

UNEXPLAINED = "unexplained"  # stands for the cause of a finding that has none
QUOTED = 80  # characters of a line that is no id


@dataclass(frozen=True)
class KnownFailures:
    causes: Mapping[str, tuple[str, ...]]  # by id; with none, any failure is covered

    def __contains__(self, id: str) -> bool:
        return id in self.causes

    def covers(self, id: str, *findings: Finding) -> bool:
        """Is this id listed for the cause of any of these findings?"""
        if id not in self.causes:
            return False
        named = {cause for finding in findings for cause in finding.causes or [UNEXPLAINED]}
        return not self.causes[id] or not named.isdisjoint(self.causes[id])


def read_known_failures(options: Options) -> KnownFailures:
    path = options.get("known_failures")
    if path is None or (options.get("update_known_failures") and not Path(path).exists()):
        return KnownFailures({})
    ids = {case.id for case in all_cases()} | {span.id for span in SPANS}
    causes: dict[str, tuple[str, ...]] = {}
    for words in filter(None, map(_words, _lines(Path(path)))):
        id, *given = words
        if id not in ids:
            raise ValueError(f"{path} lists {id[:QUOTED]!r}, which is no case")
        causes[id] = (*causes.get(id, ()), *given)
    return KnownFailures(causes)


def update_known_failures(path: Path, results: Iterable[Judged]) -> None:
    """List what fails now. Comments, and the lines of cases that were not judged, stay."""
    entries = {judged.id: _entry(judged) for judged in results if not judged.skipped}
    judged_ids = set(entries)
    lines = []
    for line in _lines(path) if path.exists() else []:
        id = next(iter(_words(line)), None)
        if id not in judged_ids:
            lines.append(line)
        elif entries.get(id):
            _, mark, comment = line.partition("#")
            lines.append(f"{entries.pop(id)}  {mark}{comment}".rstrip())
    lines += filter(None, entries.values())
    write_file(path, "".join(f"{line}\n" for line in lines).encode())


def _entry(judged: Judged) -> str | None:
    causes = dict.fromkeys(finding.cause or UNEXPLAINED for finding in judged.findings)
    return " ".join([judged.id, *causes]) if causes else None


def _lines(path: Path) -> list[str]:
    data = path.read_bytes()
    return data.decode(json.detect_encoding(data), errors="replace").splitlines()


def _words(line: str) -> list[str]:
    return line.partition("#")[0].split()
