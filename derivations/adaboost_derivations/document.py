"""The derivation as a page: each step is checked, and then shown as it was written."""

from collections.abc import Iterable, Iterator

from adaboost_reference.page.blocks import Block, Check, Formula, Heading, Prose, Text
from adaboost_reference.page.numerals import equals

from .proof import Failure, Induction, Line, Recall, Step, Suppose, Take, check
from .scope import Scope
from .steps import PARTS, STEPS
from .steps.introduction import INTRODUCTION


def derivation(number: int | None = None) -> Iterator[list[Block]]:
    """Every step, or just one, each as soon as it is checked. Raises a `Failure` if one fails."""
    if number is not None:
        if not 1 <= number <= len(STEPS):
            raise ValueError(f"there is no step {number}: the steps are 1 to {len(STEPS)}")
        yield list(_step(STEPS[number - 1], {}))
        return
    yield INTRODUCTION
    done: dict[Step, Scope] = {}
    for part, steps in PARTS.items():
        yield [Heading(part)]
        for step in steps:
            yield list(_step(step, done))
    yield [Prose(f"All {len(STEPS)} steps hold, for any number of rows.")]


def explained(failure: Failure) -> Iterator[Block]:
    yield _heading(failure.step)
    yield Check(failure.reason, holds=False)
    yield Text(f"FAIL  step {_number(failure.step)} of {len(STEPS)}. The rest were not checked.")


def _step(step: Step, done: dict[Step, Scope]) -> Iterator[Block]:
    scope = check(step, done)
    yield _heading(step)
    yield Prose(f"{step.why} See {step.source}." if step.source else step.why)
    if step.continues:
        yield Prose(f"Continue from step {_number(step.continues)}.")
    yield from _lines(step.lines)
    yield Check("Proved.", holds=True)
    if step.example:
        values = (_in_the_example(text, scope) for text in step.example)
        yield Prose(f"In 李航's first round, {', and '.join(values)}.")


def _lines(lines: Iterable[Line]) -> Iterator[Block]:
    for line in lines:
        match line:
            case str():
                yield Formula(line)
            case Take():
                yield Prose(f"Take any {_listed(line.conditions)}.")
            case Suppose():
                yield Prose(f"Suppose that {_listed(line.conditions)}.")
            case Recall(step, x):
                where = f", with $x = {x}$" if x else ""
                yield Prose(f"Use the result of step {_number(step)}{where}.")
            case Induction():
                yield Prose("The induction starts at $m = 0$.")
                yield from _lines(line.base)
                yield Prose(f"For round $m$, assume that {_listed(line.hypothesis)}.")
                yield from _lines([*line.advance, *line.statements])
                yield Prose(f"So {_listed(line.statements)} for every $m$.")


def _in_the_example(text: str, scope: Scope) -> str:
    """The first round has ten equal weights, and its classifier is wrong on three rows."""
    known = {"R": 7, "W": 3, "u_i": 1, "y_i": 1}
    value = scope.value(text).subs({scope.names[name]: x for name, x in known.items()})
    right, wrong = (equals(value.subs(scope.names["G(x_i)"], answer)) for answer in (1, -1))
    if right == wrong:
        return f"${text} {right}$"
    return f"${text} {right}$ on the right rows and ${text} {wrong}$ on the wrong ones"


def _heading(step: Step) -> Heading:
    return Heading(f"{_number(step)}. {step.title}", level=3)


def _number(step: Step) -> int:
    return STEPS.index(step) + 1


def _listed(formulas: Iterable[str]) -> str:
    *others, last = (f"${formula}$" for formula in formulas)
    return f"{', '.join(others)} and {last}" if others else last
