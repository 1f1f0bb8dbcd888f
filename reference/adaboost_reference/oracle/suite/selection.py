"""Which cases a run takes, and their form for what the implementation is declared to accept."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

import msgspec

from ...first_core.data import is_finite
from ...first_core.typedefs import Label
from ..trace.format import parse
from ..trace.run import read_run
from .case import Case, Rows
from .cases import all_cases
from .labels import has_few_levels
from .options import Options


class Input(msgspec.Struct, forbid_unknown_fields=True):
    X: list[list[int | float]]
    y: list[int | float | str]
    n_rounds: int
    X_eval: list[list[int | float]] | None = None


def select(options: Options) -> list[Case]:
    if "input" in options:
        return [_given(options["input"])]
    cases = all_cases(options.get("seed", 0))
    if not options.get("many_classes") and "variant" not in options:
        cases = [case for case in cases if case.group != "classes"]
    if patterns := options.get("cases"):
        patterns = [patterns] if isinstance(patterns, str) else patterns
        wanted = {case.id for pattern in patterns for case in _matching(pattern, cases)}
        cases = [case for case in cases if case.id in wanted]
    if not (chosen := adapt(cases, options)):
        raise ValueError("none of the selected cases fits what is declared")
    return chosen


def adapt(cases: Iterable[Case], options: Options) -> list[Case]:
    labels = options.get("labels", (-1, 1))
    alike = all(map(is_finite, labels)) or all(isinstance(label, str) for label in labels)
    if len(labels) != 2 or labels[0] == labels[1] or not alike:
        raise ValueError("labels must be two different numbers or strings: negative, then positive")
    if options.get("binary_features"):
        cases = (_binary(case) for case in cases if has_few_levels(case) and not case.advisory)
    if options.get("one_feature"):
        cases = (case for case in cases if len(case.X[0]) == 1)
    names: dict[Label, Label] = dict(zip((-1, 1), labels, strict=True))
    return [c if c.group == "classes" else replace(c, y=[names[y] for y in c.y]) for c in cases]


def known_failures(options: Options) -> set[str]:
    """The file has one case id a line, and # starts a comment."""
    if (path := options.get("known_failures")) is None:
        return set()
    data = Path(path).read_bytes()
    lines = data.decode(json.detect_encoding(data), errors="replace").splitlines()
    listed = {line.partition("#")[0].strip() for line in lines} - {""}
    if unknown := listed - {case.id for case in all_cases()}:
        raise ValueError(f"{path} lists {min(unknown)[:80]!r}, which is no case")
    return listed


def _matching(pattern: str, cases: list[Case]) -> list[Case]:
    found = [case for case in cases if pattern == case.group or fnmatchcase(case.id, pattern)]
    if not found:
        raise ValueError(
            f"no case matches {pattern!r}: see `adaboost-ref cases --list` "
            '(the group "classes" needs --many-classes)'
        )
    return found


def _binary(case: Case) -> Case:
    """One 0/1 column for each cut, which leaves the same stumps to choose from."""
    cuts = [(j, level) for j, levels in enumerate(case.levels) for level in levels[1:] or levels]

    def code(rows: Rows) -> Rows:
        return [[float(row[j] >= level) for j, level in cuts] for row in rows]

    return replace(case, X=code(case.X), new_rows=code(case.new_rows))


def _given(document: Mapping[str, object]) -> Case:
    try:
        given = msgspec.convert(document, Input)
        read_run(parse({**document, "rounds": []}))
    except (msgspec.ValidationError, ValueError) as error:
        raise ValueError(f"the input is unusable: {error}") from None
    new_rows = (given.X_eval or [])[len(given.X) :]
    return Case("input/given", "", given.X, list(given.y), given.n_rounds, new_rows)
