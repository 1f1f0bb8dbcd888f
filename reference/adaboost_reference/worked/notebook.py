"""What a model shows of itself in Python: a short table, its worked solution and its plot."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from ..arithmetic import N
from ..fitting.model import Model
from ..fitting.task import check_choice
from ..page.blocks import Block, Grid, Text
from ..page.english import counted
from ..page.markdown import markdown
from ..page.terminal import MAX_WIDTH, terminal
from .pictures import check_plot, save_plot
from .setting import algorithm_name
from .solution import Detail, round_header, round_line, shown_rounds, stop_note, with_gap, worked
from .words import Words

if TYPE_CHECKING:
    from .plot import Plot

PRINTED_LINES = 10  # rounds in a model's repr
DISPLAYED_LINES = 50  # rounds in a solution that nobody asked to be complete: boost's default


@dataclass(frozen=True, repr=False)
class Solution:
    """A worked solution. It prints as text, and a notebook displays it with its mathematics."""

    blocks: Sequence[Block]

    def markdown(self) -> str:
        return markdown(self.blocks)

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def __repr__(self) -> str:
        return terminal(self.blocks, MAX_WIDTH, styled=False).rstrip("\n")


def summary(model: Model[N]) -> str:
    """A short table of the rounds. Nothing is computed again, so it is quick for any model."""
    words, n_rounds = _words(model), len(model.rounds)
    n_rows, n_features = model.X.shape
    title = (
        f"{algorithm_name(model.settings.rule)}: {counted(n_rounds, 'round')} on "
        f"{counted(n_rows, 'row')} with {counted(n_features, 'feature')}, "
        f"in {model.settings.arithmetic} arithmetic."
    )
    blocks: list[Block] = [Text(title)]
    if model.rounds:
        shown = sorted(shown_rounds(n_rounds, PRINTED_LINES))
        lines = [round_line(m, model.rounds[m - 1], words) for m in shown]
        blocks.append(Grid(round_header(words), with_gap(lines, n_rounds)))
    return repr(Solution([*blocks, *stop_note(words)]))


def solution(
    model: Model[N],
    detail: Detail = "auto",
    *,
    columns: Sequence[str] | None = None,
    label: str | None = None,
) -> Solution:
    """Every step of a short run, or a line for each round. `columns` and `label` give names."""
    check_choice("detail", detail, get_args(Detail))
    most_lines = DISPLAYED_LINES if detail == "auto" else None
    return Solution(list(worked(_words(model, columns, label), detail, most_lines)))


def plot(
    model: Model[N],
    path: str | os.PathLike[str] | None = None,
    *,
    columns: Sequence[str] | None = None,
    label: str | None = None,
) -> "Plot":
    """The rounds and the training error as a matplotlib figure. With a `path` it is saved too."""
    file = None if path is None else Path(path)
    check_plot(file)
    from .plot import draw

    figure = draw(_words(model, columns, label))
    if file:
        save_plot(figure, file)
    if figure.note:
        warnings.warn(figure.note, stacklevel=3)
    return figure


def _words(
    model: Model[N], columns: Sequence[str] | None = None, label: str | None = None
) -> Words[N]:
    n_features = model.X.shape[1]
    if columns is None:
        names = model.columns or (["x"] if n_features == 1 else list(range(n_features)))
        columns = [f"x[{name}]" if isinstance(name, int) else str(name) for name in names]
    if isinstance(columns, str) or len(columns) != n_features:
        raise ValueError(f"columns must be a list of {counted(n_features, 'name')}")
    return Words(model, [str(name) for name in columns], label or "y")
