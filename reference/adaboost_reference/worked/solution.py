"""A fitted model as the worked solution that a textbook would print."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, cast

import numpy as np

from ..first_core.algorithm import Stop
from ..first_core.model import Model
from ..first_core.stumps import Criterion, Stump
from ..page.blocks import Block, Formula, Heading, Table, Text
from ..page.numerals import both, decimal, subscript
from .round import COSTS, worked_round
from .stages import stages
from .words import MAX_LISTED, Words, counted

if TYPE_CHECKING:
    from flint import arb

Detail = Literal["auto", "full", "compact"]

FULL_ROWS, FULL_ROUNDS = 30, 10  # "auto" is full up to these


def worked(
    model: Model,
    columns: Sequence[str],
    label: str,
    criterion: Criterion | None,
    row_names: Sequence[str] | None = None,
    detail: Detail = "auto",
) -> list[Block]:
    """The solution for a model of stumps, to be drawn by `render.terminal` or `render.markdown`.

    `columns` and `label` are the table's names, as they are: the renderers escape them.
    `criterion` is the one given to `boost`, or None if the stumps came as a list.
    Rows count from 1 unless `row_names` are given. The "full" form works through every round,
    and "compact" gives each one line. The headings are of level 2, so a title can go above.
    """
    words = Words(model, columns, row_names)
    small = len(model.task.y) <= FULL_ROWS and len(model.rounds) <= FULL_ROUNDS
    full = small if detail == "auto" else detail == "full"
    blocks: list[Block] = [Text(" ".join(_setting(words, label, criterion)))]
    if full:
        blocks += [block for s in stages(model) for block in worked_round(s, words, criterion)]
    elif model.rounds:
        blocks += [Heading("Rounds"), *compact_rounds(words)]
    blocks += _final(words, label, full)
    if full and model.rounds:
        blocks += _votes(words, label)
    return blocks


def _setting(words: Words, label: str, criterion: Criterion | None) -> Iterator[str]:
    task, rounds = words.model.task, words.model.rounds
    rule, names = task.rule, [words.label(name) for name in task.classes]
    yield f"{counted(len(task.y), 'row')}, {counted(task.X.shape[1], 'feature')}."
    if rule.n_classes > 2:
        variant = "SAMME" if rule.variant == "samme" else "AdaBoost.M1"
        yield f"{label} has {rule.n_classes:,} classes, boosted by {variant}."
    elif task.classes != [-1, 1]:
        yield f"{label}: {names[1]} counts as +1, and {names[0]} as −1."
    if criterion:
        yield f"Each round takes the stump of least {COSTS[criterion]}."
    if np.ptp(task.shares):
        yield "D₁ is the sample weights, scaled to total 1; the training error is weighted by D₁."
    else:
        yield f"D₁ gives each row the weight 1/{len(task.y)}."
    if rule.learning_rate != 1:
        yield f"Each α is multiplied by the learning rate, {decimal(rule.learning_rate, 10)}."
    if task.resample == "train":
        yield "Each stump is chosen on rows drawn by weight, and scored on the whole table."
    if task.resample == "replace":
        yield "After each round, rows drawn by weight become the data, so ΠZ is no bound."
    elif rule.k > 2:
        yield "ΠZ bounds the training error here too, but under SAMME it can exceed 1."
    yield "Decimals are rounded only for display."
    if rounds and hasattr(rounds[0].error, "rad"):
        balls = [cast("arb", x) for r in rounds for x in (r.error, r.alpha, r.normalizer)]
        radius = max(1e-300, *(float(ball.rad()) for ball in balls))
        yield f"Each e, α and Z is certified to {int(-math.log10(2 * radius))} decimal places."


def compact_rounds(words: Words) -> Iterator[Block]:
    """A table with one line for each round."""
    brief, bounded = len(words.model.classes) == 2, words.model.task.resample != "replace"
    lines = []
    for stage in stages(words.model):
        r = stage.step.round
        numbers = r.error, r.alpha, r.normalizer, stage.error, stage.bound
        stump = words.stump(cast(Stump, r.classifier), brief)
        lines.append([str(stage.m), stump, *(decimal(x) for x in numbers if x is not None)])
    yield Text(
        "A stump gives the other label to the other rows. " * brief
        + "“error” is the ensemble's training error"
        + (", and ΠZ its bound." if bounded else ".")
    )
    yield Table(["m", "stump", "e", "α", "Z", "error"] + ["ΠZ"] * bounded, lines)


def _final(words: Words, label: str, full: bool) -> Iterator[Block]:
    model, task = words.model, words.model.task
    first, last = words.label(task.classes[0]), words.label(task.classes[-1])
    yield Heading("The final classifier")
    if model.stop_reason is not Stop.DONE:
        yield Text(f"Stopped after {counted(len(model.rounds), 'round')}: {model.stop_reason}.")
    if not model.rounds:
        yield Text(f"Every vote is tied, so every row gets the label that sorts last: {last}.")
        return
    if len(task.classes) > 2:
        yield Text(
            f"Each stump casts α votes for the class that it names. {label} is the class with the "
            "most votes; a tie goes to the one that sorts last."
        )
    else:
        terms = [f"{decimal(r.alpha)} G{subscript(m)}(x)" for m, r in enumerate(model.rounds, 1)]
        terms = terms if len(terms) <= FULL_ROUNDS else [*terms[:2], "…", terms[-1]]
        yield Formula("f(x) = " + " + ".join(terms).replace("+ −", "− "), "8.6")
        yield Formula("G(x) = sign f(x)", "8.7")
        yield Text(f"So {label} is {last} where f(x) ≥ 0, and {first} elsewhere.")
    if full:
        yield Table(
            ["", "stump", "α"],
            [
                [f"G{subscript(m)}", words.stump(cast(Stump, r.classifier)), both(r.alpha)]
                for m, r in enumerate(model.rounds, 1)
            ],
        )


def _votes(words: Words, label: str) -> Iterator[Block]:
    """The rows, gathered where they get the same vote and have the same label."""
    task = words.model.task
    header, votes = words.votes(task.X)
    lines: dict[tuple[str, ...], list[int]] = {}
    for i, (score, said) in enumerate(votes):
        truth = words.label(task.classes[task.y[i]])
        lines.setdefault((score, said, truth, "right" if said == truth else "wrong"), []).append(i)
    yield Table(
        ["rows", *header, label, ""],
        [[words.rows(np.array(rows)), *line] for line, rows in list(lines.items())[:MAX_LISTED]],
    )
    if len(lines) > MAX_LISTED:
        yield Text(f"The table leaves out {counted(len(lines) - MAX_LISTED, 'more vote')}.")
