"""The page that `reproduce` shows: each example beside its printed numbers, and a summary."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from ..page.blocks import Block, Grid, Heading, Text
from ..page.english import counted
from ..page.numerals import closed_form, minus
from . import EXAMPLES
from .parts import FLOAT_NOISE, Comparison, Figure, Grade, NotReproduced, Part, Working, holds

GRADES: dict[Grade, str] = {
    "right": "the exact value, correctly rounded",
    "carried": "off, and explained by calculating on with rounded numbers",
    "wrong": "off, and explained by re-running a fault",
    "UNEXPLAINED": "not what the exact value or the stated cause gives",
}
LEAST_PLACES = 6  # an exact value is shown to at least so many places
MORE_PLACES = 2  # and to so many more than the printed number has


@dataclass(frozen=True)
class Reproduction:
    blocks: list[Block]
    failed: list[str]  # the names of the examples that do not hold


def reproduce(only: str | None = None) -> Reproduction:
    """One example in full; or the main ones in full, and a line for each of the rest."""
    listed = [only] if only else list(EXAMPLES)
    run = [name for name in listed if only or EXAMPLES[name].shown != "by name"]
    results = {name: EXAMPLES[name].parts() for name in run}
    failed = [name for name in run if not all(map(holds, results[name]))]
    blocks: list[Block] = []
    for name, parts in results.items():
        if name in failed:  # a faulty formula may not survive being worked through
            parts = [part for part in parts if not isinstance(part, Working)]
        if only or name in failed or EXAMPLES[name].shown == "in full":
            blocks.append(Heading(EXAMPLES[name].title, 1))
            blocks += [block for part in parts for block in _blocks(part)]
    blocks += _summary(listed, results, failed)
    return Reproduction(blocks, failed)


def _blocks(part: Part) -> Iterator[Block]:
    match part:
        case NotReproduced(text):
            yield Text(f"NOT REPRODUCED. {text}")
        case Comparison(figures):
            yield from _comparison(figures)
        case Working(blocks):
            yield from blocks
        case _:
            yield part


def _comparison(figures: Sequence[Figure]) -> Iterator[Block]:
    yield Grid(["", "printed", "exact", "decimal", "verdict"], [_figure(f) for f in figures])
    reruns = [
        [f.item, f.cause.how, minus(f"{f.cause.value:.{f.places + MORE_PLACES}f}")]
        for f in figures
        if f.cause and f.grade != "right"
    ]
    if reruns:
        yield Grid(["", "the printed digits come from", "re-run"], reruns)
    if any(10**-f.places < FLOAT_NOISE for f in figures):
        yield Text(f"A program printed the 16-place floats, so they may be {FLOAT_NOISE} off.")


def _figure(figure: Figure) -> list[str]:
    import sympy

    places = max(LEAST_PLACES, figure.places + MORE_PLACES)
    digits = Decimal(str(sympy.N(figure.exact, 2 * places)))
    exact = closed_form(figure.exact) or minus(str(figure.exact)).replace("log", "ln")
    return [figure.item, minus(figure.printed), exact, minus(f"{digits:.{places}f}"), figure.grade]


def _summary(
    listed: list[str], results: dict[str, list[Part]], failed: list[str]
) -> Iterator[Block]:
    lines = [[name, EXAMPLES[name].title, _outcome(results.get(name))] for name in listed]
    seen = _grades([part for parts in results.values() for part in parts])
    yield Heading("Summary", 1)
    yield Grid(["name", "example", "printed numbers"], lines)
    if seen:
        meanings = [[grade, meaning] for grade, meaning in GRADES.items() if grade in seen]
        yield Grid(["verdict", "the printed number is"], meanings)
    if failed:
        yield Text(f"FAILED: {counted(len(failed), 'example')}. Look for UNEXPLAINED and ✗ above.")
    elif seen:
        yield Text("Every difference is explained.")
    if len(listed) > 1:
        yield Text("To see one in full: adaboost-ref reproduce NAME")


def _outcome(parts: list[Part] | None) -> str:
    if parts is None:
        return "run only by name"
    if not all(map(holds, parts)):
        return "FAILED"
    if any(isinstance(part, NotReproduced) for part in parts):
        return "not reproduced"
    grades = _grades(parts)
    return ", ".join(f"{grades[grade]} {grade}" for grade in GRADES if grade in grades)


def _grades(parts: list[Part]) -> Counter[Grade]:
    comparisons = [part for part in parts if isinstance(part, Comparison)]
    return Counter(figure.grade for part in comparisons for figure in part.figures)
