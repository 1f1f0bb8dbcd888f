"""Which cases a run takes, and their form for what the implementation is declared to accept."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

import msgspec

from ...data import is_finite
from ...typedefs import Label
from ..trace.format import parse
from ..trace.run import read_run
from .case import Case, Rows, group_of
from .cases import all_cases
from .options import Options


@dataclass(frozen=True)
class Span:
    """A check that draws on all the cases of its group."""

    id: str
    catches: str


FLOOR = Span("boosting/floor", "a loop that does not boost, whatever is declared")
ONE_CRITERION = Span("random/one-criterion", "stumps that follow no one criterion")
SPANS = (ONE_CRITERION, FLOOR)


@dataclass(frozen=True)
class Selection:
    cases: list[Case]
    spans: list[Span]

    @property
    def ids(self) -> list[str]:
        return [case.id for case in self.cases] + [span.id for span in self.spans]


class Input(msgspec.Struct, forbid_unknown_fields=True):
    X: list[list[int | float]]
    y: list[int | float | str]
    n_rounds: int
    X_eval: list[list[int | float]] | None = None
    sample_weight: list[float] | None = None


def select(options: Options) -> Selection:
    if options.get("variant") == "gentle" and options.get("many_classes"):
        raise ValueError("Gentle AdaBoost takes two classes: leave out --many-classes")
    if "input" in options:
        return Selection([_given(options["input"])], [])
    cases = [case for case in all_cases(options.get("seed", 0)) if _is_taken(case.group, options)]
    spans = list(SPANS)
    patterns = options.get("cases")
    if patterns:
        ids = [case.id for case in cases] + [span.id for span in spans]
        wanted = _matching([patterns] if isinstance(patterns, str) else patterns, ids)
        spans = [span for span in spans if span.id in wanted]
        spanned = {group_of(span.id) for span in spans}
        cases = [case for case in cases if case.id in wanted or case.group in spanned]
    cases = adapt(cases, options)
    if not cases:
        raise ValueError("none of the selected cases fits what is declared")
    return Selection(cases, spans)


def _is_taken(group: str, options: Options) -> bool:
    if group == "classes":
        return options.get("many_classes") or options.get("variant") in ("samme", "m1")
    return group != "weights" or options.get("sample_weights", False)


def _matching(patterns: Iterable[str], ids: list[str]) -> set[str]:
    wanted = set()
    for pattern in patterns:
        found = {id for id in ids if pattern == group_of(id) or fnmatchcase(id, pattern)}
        if not found:
            raise ValueError(
                f"no case matches {pattern!r}: see `adaboost-ref cases --list` (the group "
                '"classes" needs --many-classes, and "weights" needs --sample-weights)'
            )
        wanted |= found
    return wanted


def adapt(cases: Iterable[Case], options: Options) -> list[Case]:
    labels = options.get("labels", (-1, 1))
    alike = all(map(is_finite, labels)) or all(isinstance(label, str) for label in labels)
    if len(labels) != 2 or labels[0] == labels[1] or not alike:
        raise ValueError("labels must be two different numbers or strings: negative, then positive")
    if options.get("binary_features"):
        cases = (_binary(case) for case in cases if case.has_few_levels and not case.advisory)
    if options.get("one_feature"):
        cases = (case for case in cases if case.n_columns == 1)
    names: dict[Label, Label] = dict(zip((-1, 1), labels, strict=True))
    return [case if case.group == "classes" else _renamed(case, names) for case in cases]


def _renamed(case: Case, names: dict[Label, Label]) -> Case:
    return replace(case, y=[names[label] for label in case.y])


def _binary(case: Case) -> Case:
    """One 0/1 column for each cut, which leaves the same stumps to choose from."""
    cuts = [(j, level) for j, levels in enumerate(case.levels) for level in levels[1:] or levels]

    number = int if case.integers else float

    def code(rows: Rows) -> Rows:
        return [[number(row[j] >= level) for j, level in cuts] for row in rows]

    return replace(case, X=code(case.X), new_rows=code(case.new_rows), needle=None)


def _given(document: Mapping[str, object]) -> Case:
    try:
        given = msgspec.convert(document, Input)
        read_run(parse({**document, "rounds": []}))
    except (msgspec.ValidationError, ValueError) as error:
        raise ValueError(f"the input is unusable: {error}") from None
    new_rows = (given.X_eval or [])[len(given.X) :]
    case = Case("input/given", "", given.X, list(given.y), given.n_rounds, new_rows)
    return replace(case, sample_weight=given.sample_weight)
