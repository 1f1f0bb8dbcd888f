"""`adaboost-ref reproduce`: published examples beside their printed numbers."""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from ..books import EXAMPLES
from ..books.parts import (
    FLOAT_NOISE,
    Claim,
    Comparison,
    Figure,
    Grid,
    NotReproduced,
    Part,
    Section,
    Solution,
    holds,
)
from ..page import render
from ..page.blocks import Block, Check, Heading, Table, Text
from ..page.numerals import both, closed_form, minus
from ..worked.round import worked_round
from ..worked.solution import compact_rounds, worked
from ..worked.stages import stages
from ..worked.words import Words, counted

IN_FULL, ONLY_BY_NAME = ("lihang", "g3", "heart"), ("esl",)
GRADES = {
    "right": "the exact value, correctly rounded",
    "carried": "off, and explained by calculating on with rounded numbers",
    "wrong": "off, and explained by re-running a fault",
    "UNEXPLAINED": "not what the exact value or the stated cause gives",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    names = f"show one example in full: {', '.join(EXAMPLES)}"
    add("name", nargs="?", choices=list(EXAMPLES), metavar="NAME", help=names)
    add("--markdown", action="store_true", help="write Markdown with mathematics")


def run(args: argparse.Namespace) -> int:
    names = [args.name] if args.name else [name for name in EXAMPLES if name not in ONLY_BY_NAME]
    results = {name: EXAMPLES[name].parts() for name in names}
    failed = [name for name, parts in results.items() if not all(map(holds, parts))]
    blocks: list[Block] = []
    for name, parts in results.items():
        if name in (args.name, *IN_FULL, *failed):
            blocks.append(Heading(EXAMPLES[name].title, 1))
            # A solution computes its rounds again, which a faulty formula may not survive.
            shown = [p for p in parts if name not in failed or not isinstance(p, Solution)]
            blocks += [block for part in shown for block in _blocks(part)]
    blocks += _summary(results, failed, [args.name] if args.name else list(EXAMPLES))
    print(render.markdown(blocks) if args.markdown else render.terminal(blocks), end="")
    return 1 if failed else 0


def _blocks(part: Part) -> Iterator[Block]:
    match part:
        case str(text):
            yield Text(text)
        case Section(title):
            yield Heading(title)
        case Claim(text, true):
            yield Check(f"{text}.", true)
        case NotReproduced(text):
            yield Text(f"NOT REPRODUCED. {text}.")
        case Grid(header, rows):
            yield Table(header, [[c if isinstance(c, str) else both(c) for c in r] for r in rows])
        case Comparison(figures):
            yield from _comparison(figures)
        case Solution(model, columns, label, criterion, form, first):
            words = Words(model, columns, [str(first + i) for i in range(len(model.task.y))])
            if form == "full":
                yield from worked(model, columns, label, criterion, words.row_names, form)
            elif form == "compact":
                yield from compact_rounds(words)
            else:
                yield from (b for s in stages(model) for b in worked_round(s, words, criterion))


def _comparison(figures: Sequence[Figure]) -> Iterator[Block]:
    yield Table(["", "printed", "exact", "decimal", "verdict"], [_figure(f) for f in figures])
    reruns = [
        [f.item, f.cause.how, minus(f"{f.cause.value:.{f.places + 2}f}")]
        for f in figures
        if f.cause and f.grade != "right"
    ]
    if reruns:
        yield Table(["", "the printed digits come from", "re-run"], reruns)
    if any(10**-f.places < FLOAT_NOISE for f in figures):
        yield Text(f"A program printed the 16-place floats, so they may be {FLOAT_NOISE} off.")


def _figure(figure: Figure) -> list[str]:
    from sympy import N

    digits = f"{Decimal(str(N(figure.exact, 30))):.{max(6, figure.places + 2)}f}"
    exact = closed_form(figure.exact) or minus(str(figure.exact)).replace("log", "ln")
    return [figure.item, minus(figure.printed), exact, minus(digits), figure.grade]


def _summary(
    results: dict[str, list[Part]], failed: list[str], names: list[str]
) -> Iterator[Block]:
    seen: Counter[str] = Counter()
    lines = []
    for name in names:
        parts = results.get(name, [])
        figures = [f for part in parts if isinstance(part, Comparison) for f in part.figures]
        grades = Counter[str](figure.grade for figure in figures)
        seen.update(grades)
        if name not in results:
            outcome = "run only by name"
        elif name in failed:
            outcome = "FAILED"
        elif any(isinstance(part, NotReproduced) for part in parts):
            outcome = "not reproduced"
        else:
            outcome = ", ".join(f"{grades[grade]} {grade}" for grade in GRADES if grade in grades)
        lines.append([name, EXAMPLES[name].title, outcome])
    yield Heading("Summary", 1)
    yield Table(["name", "example", "printed numbers"], lines)
    if seen:
        yield Table(
            ["verdict", "the printed number is"], [[g, GRADES[g]] for g in GRADES if g in seen]
        )
    if failed:
        yield Text(f"FAILED: {counted(len(failed), 'example')}. Look for UNEXPLAINED and ✗ above.")
    elif seen:
        yield Text("Every difference is explained.")
    if len(names) > 1:
        yield Text("To see one in full: adaboost-ref reproduce NAME")
