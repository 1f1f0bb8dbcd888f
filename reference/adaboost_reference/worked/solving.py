"""Boosting a user's table as `fit` is asked to, with the defaults that suit a hand calculation."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Any

import numpy as np

from ..fitting.boosting import Options, boost
from ..fitting.model import Model
from ..fitting.task import ArithmeticName
from ..page.blocks import Block, Heading, Text
from ..page.english import counted
from ..resampling import Draws, Form
from ..stumps import Criterion
from ..tables import Training, Unseen
from ..typedefs import Label
from ..variants import Variant
from .conditions import Condition
from .parsing import read_condition
from .solution import FULL_ROUNDS, FULL_ROWS, Detail, is_full, worked
from .votes import predictions
from .words import Words

ROUNDS = 50  # by default, on a table too large to work by hand


@dataclass(frozen=True)
class Request:
    """Each field is the option of `fit` that has its name."""

    rounds: int | None
    criterion: Criterion | None
    classifier: Sequence[str]
    in_order: bool
    positive: str | None
    arithmetic: ArithmeticName | None
    learning_rate: float
    variant: Variant
    resample: Form | None
    seed: Draws | None
    detail: Detail


def solve(table: Training, request: Request) -> tuple[Words[Any], list[str]]:
    """The model in the table's words, with notes. Its type of number is known only at run time."""
    positive = _positive(table, request.positive)
    conditions = _conditions(table, request.classifier, positive)
    np.empty((len(table.y), len(set(table.y))))  # if the vote will not fit in memory, fail at once

    def fit(n_rounds: int, arithmetic: ArithmeticName) -> Model[Any]:
        options = _options(table, request, positive)
        if request.in_order:
            options["learner"] = list(islice(cycle(conditions), n_rounds))
        elif conditions:
            options["classifiers"] = conditions
        with _progress(n_rounds) as on_round:
            options["on_round"] = on_round
            return boost(table.X, table.y, n_rounds, arithmetic=arithmetic, **options)

    small = len(table.y) <= FULL_ROWS
    notes = []
    if request.rounds:
        n_rounds = request.rounds
    elif request.in_order:
        n_rounds = len(conditions)
    elif small:
        stages = fit(FULL_ROUNDS, "float").stages()
        n_rounds = next((stage.m for stage in stages if stage.error == 0), FULL_ROUNDS)
        notes.append(f"Without --rounds, boosting ends at no error or round {FULL_ROUNDS}.")
    else:
        n_rounds = ROUNDS

    model = None
    if small and not request.arithmetic and is_full(request.detail, len(table.y), n_rounds):
        with suppress(ValueError):  # the weights are irrational, or their fractions too long
            model = fit(n_rounds, "exact")
    model = model or fit(n_rounds, request.arithmetic or "float")
    names = [column.name for column in table.features]
    return Words(model, names, table.label.name, table.row_names), notes


def page(
    title: str, notes: list[str], words: Words[Any], detail: Detail, unseen: Unseen | None
) -> Iterator[Block]:
    yield Heading(title, 1)
    yield Text(" ".join(notes))
    yield from worked(words, detail)
    if unseen:
        yield from predictions(replace(words, row_names=unseen.row_names), unseen.X, unseen.y)


def _options(table: Training, request: Request, positive: Label | None) -> Options:
    return Options(
        criterion=request.criterion or "error",
        sample_weight=None if table.weights is None else np.array(table.weights),
        positive=positive,
        learning_rate=request.learning_rate,
        variant=request.variant,
        resample=request.resample,
        draws=request.seed or 0,
    )


def _positive(table: Training, text: str | None) -> Label | None:
    if text is None:
        return None
    _two_classes(table, "--positive")
    try:
        return table.read_label(text)
    except ValueError as error:
        raise ValueError(f"--positive: {error}") from None


def _conditions(table: Training, texts: Sequence[str], positive: Label | None) -> list[Condition]:
    if not texts:
        return []
    classes = _two_classes(table, "--classifier")
    otherwise, then = classes[::-1] if positive == classes[0] else classes
    return [read_condition(text, table, then, otherwise) for text in texts]


def _two_classes(table: Training, option: str) -> list[Label]:
    classes = sorted(set(table.y))
    if len(classes) > 2:
        raise ValueError(f"{option} needs two classes, and {table.label.name} has {len(classes):,}")
    return classes


@contextmanager
def _progress(rounds: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield lambda m: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(counted(rounds, "round"), total=rounds)
        yield lambda m: progress.update(task, completed=m)
