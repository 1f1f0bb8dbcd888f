"""A baseline on disk: JSON with one line for each case."""

import json
from collections.abc import Mapping
from pathlib import Path

import msgspec

from ...outputs import write_file
from .stored import Stored

FORMAT = "adaboost-reference baseline"
VERSION = 1


class _Heading(msgspec.Struct):
    format: str
    version: int


class _Cases(msgspec.Struct):
    cases: dict[str, Stored]


def read_baseline(path: Path) -> dict[str, Stored]:
    try:
        document = json.loads(path.read_bytes())
        heading = msgspec.convert(document, _Heading)
        if heading.format != FORMAT:
            raise ValueError(f"its format is not {FORMAT!r}")
        if heading.version == VERSION:
            return _intact(msgspec.convert(document, _Cases).cases)
    except FileNotFoundError:
        raise ValueError(f"there is no baseline {path}: write it with --update-baseline") from None
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise ValueError(
            f"{path} is damaged, or is no baseline ({error}): restore it from version control, "
            "or delete it and write it again with --update-baseline"
        ) from None
    raise ValueError(
        f"{path} has version {heading.version}, and this release reads version {VERSION}: "
        "upgrade adaboost-reference"
    )


def _intact(cases: dict[str, Stored]) -> dict[str, Stored]:
    for id, stored in cases.items():
        if stored.sealed() != stored:
            raise ValueError(f"the case {id[:80]!r} does not match its checksum")
    return cases


def write_baseline(path: Path, cases: Mapping[str, Stored]) -> None:
    lines = [
        f"{json.dumps(id)}: {json.dumps(msgspec.to_builtins(cases[id]), separators=(',', ':'))}"
        for id in sorted(cases)
    ]
    heading = f'{{"format": "{FORMAT}", "version": {VERSION}, "cases": {{\n'
    write_file(path, (heading + ",\n".join(lines) + "\n}}\n").encode())
