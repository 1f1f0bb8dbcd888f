"""The weights and the decision boundary round by round, and the training error under its bound."""

import math
from collections.abc import Iterable

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

from ..arithmetic import N
from ..fitting.model import Model, Stage
from ..page.numerals import minus
from ..page.text import printable
from . import panels
from .fonts import fonts_for
from .panels import COLOURS, MARKERS, MAX_TICKS, Axis
from .pictures import picture
from .words import Words

FIRST_PANELS = 3  # the first rounds are all drawn
LATER_PANELS = 4  # and then so many more, ever further apart
MAX_FEATURES = 2  # that a panel can lay out; with more, it shows the rows by number
MAX_LETTERS = 30  # of a user's word
MAX_KEYS = 6  # in a line of the legend
FONT_SIZE = 9
DPI = 120

# Sizes in inches.
PANEL_WIDTH = 3.6
PANEL_HEIGHT = 2.8
LEGEND_HEIGHT = 0.5
LEAST_WIDTH = 6


class Plot(Figure):
    """A figure that a notebook displays though pyplot was never loaded."""

    note = ""  # the key to any words that no installed font can draw

    def _repr_png_(self) -> bytes:
        return picture(self, "png")


def draw(words: Words[N]) -> Plot:
    model = words.model
    features = range(len(words.columns) if len(words.columns) <= MAX_FEATURES else 0)
    classes = [words.label(label) for label in words.classes[: len(COLOURS)]]
    kinds = {
        "feature": [words.columns[j] for j in features],
        "label": [words.label_name],
        "class": classes,
        "category": _categories(model, features),
    }
    families, drawn, note = _drawable(kinds)
    axes = [panels.axis(model, j, drawn[words.columns[j]], drawn) for j in features]
    figure = _figure(model, axes)
    figure.note = note
    _style(figure, families)

    keys = [f"{drawn[words.label_name]} = {drawn[label]}" for label in classes]
    if len(words.classes) > len(keys):
        keys[-1] = f"{len(words.classes) - len(keys) + 1:,} other classes"
    _legend(figure, _keys(figure, keys, len(axes), words.noun), families)
    return figure


def _categories(model: Model[N], features: Iterable[int]) -> list[str]:
    """Those that get a tick."""
    columns = [set(model.X[:, j]) for j in features if isinstance(model.X[0, j], str)]
    return sorted({word for column in columns if len(column) <= MAX_TICKS for word in column})


def _drawable(kinds: dict[str, list[str]]) -> tuple[list[str], dict[str, str], str]:
    """The fonts, each word as it is drawn, and the key to the words that had to be numbered."""
    letters = "".join(word for group in kinds.values() for word in group)
    families, missing = fonts_for(printable(letters))
    drawn, key = {}, []
    for kind, group in kinds.items():
        for number, word in enumerate(group, 1):
            if missing & set(word):
                drawn[word] = f"{kind} {number}"
                key.append(f"{drawn[word]} is {word}")
            elif len(word) > MAX_LETTERS:
                drawn[word] = printable(word[: MAX_LETTERS - 1] + "…")
            else:
                drawn[word] = printable(word)
    if not key:
        return families, drawn, ""
    lack = "No installed font has all the table's characters (try Noto Sans CJK)."
    return families, drawn, f"{lack} In the plot, {', '.join(key)}."


def _drawn_rounds(n_rounds: int) -> list[int]:
    if n_rounds <= FIRST_PANELS + LATER_PANELS:
        return list(range(1, n_rounds + 1))
    later = np.geomspace(FIRST_PANELS + 1, n_rounds, LATER_PANELS).round()
    return [*range(1, FIRST_PANELS + 1), *map(int, later)]


def _figure(model: Model[N], axes: list[Axis]) -> Plot:
    shown = _drawn_rounds(len(model.rounds))
    errors, bounds, stages = [], [], []
    for stage in model.stages():
        errors.append(stage.error)
        if stage.bound is not None:
            bounds.append(float(stage.bound))
        if stage.m in shown:
            stages.append(stage)

    n_panels = len(stages) + 1
    down = 1 if n_panels <= 3 else 2
    across = math.ceil(n_panels / down)
    size = max(PANEL_WIDTH * across, LEAST_WIDTH), PANEL_HEIGHT * down + LEGEND_HEIGHT
    figure = Plot(figsize=size, dpi=DPI, layout="constrained")
    top = panels.top_weight([stage.step for stage in stages], len(model.X))
    for place, stage in enumerate(stages, 1):
        panel = figure.add_subplot(down, across, place)
        panels.weights(panel, model, stage.step, axes, top)
        if axes:
            panels.boundary(panel, model, stage.m, axes)
        panel.set_title(_title(model, stage))
    panels.curves(figure.add_subplot(down, across, n_panels), errors, bounds)
    return figure


def _title(model: Model[N], stage: Stage[N]) -> str:
    r = stage.step.round
    if model.settings.rule.real_valued:
        return f"Round {stage.m}:  Z = {float(r.normalizer):.4f}"
    numbers = f"e = {float(r.error):.4f},  α = {float(r.alpha):.4f}"
    return f"Round {stage.m}:  {minus(numbers).replace('inf', '∞')}"


def _style(artist: Artist, families: list[str]) -> None:
    """Each text is styled itself, since matplotlib's settings belong to the whole process."""
    for text in artist.findobj(Text):
        text.set(fontfamily=families, fontsize=FONT_SIZE, parse_math=False, usetex=False)


def _keys(figure: Figure, classes: list[str], n_axes: int, noun: str) -> list[Artist]:
    keys: list[Artist] = [
        Line2D([], [], ls="", color=colour, marker=marker, label=name)
        for name, colour, marker in zip(classes, COLOURS, MARKERS, strict=False)
    ]
    wrong = f"{noun} is wrong"
    keys.append(Line2D([], [], ls="", marker="o", ms=9, color="black", mfc="none", label=wrong))
    rounds = figure.axes[:-1]
    if any(panel.lines for panel in rounds):
        keys.append(Line2D([], [], ls="--", lw=1, color="black", label=noun))
    if rounds and n_axes:
        keys.append(Patch(color="grey", alpha=0.25, lw=0, label="shade: the vote so far"))
    if n_axes == 2:
        keys.append(Line2D([], [], ls="", marker="o", color="grey", label="area: the weight"))
    return keys


def _legend(figure: Figure, keys: list[Artist], families: list[str]) -> None:
    """With as many keys in a line as fit."""
    for ncols in range(min(len(keys), MAX_KEYS), 0, -1):
        legend = figure.legend(
            handles=keys, loc="outside lower center", ncols=ncols, frameon=False, fontsize=FONT_SIZE
        )
        _style(legend, families)
        if ncols == 1 or legend.get_window_extent().width < figure.bbox.width:
            return
        legend.remove()
