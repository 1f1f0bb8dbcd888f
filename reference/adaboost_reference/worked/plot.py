"""The weights and the decision boundary round by round, and the training error under its bound."""

import io
import logging
from collections.abc import Sequence
from dataclasses import dataclass

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike
from rich.cells import cell_len

from ..first_core.algorithm import Step
from ..first_core.model import Model
from ..first_core.stumps import Stump
from ..first_core.typedefs import Table, Vector
from ..page.text import printable
from .fonts import fonts_for
from .stages import stages
from .words import Words

MAX_PANELS, MAX_POINTS, MAX_TICKS = 7, 2_000, 12
COLOURS = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00"]
COLOURS += ["#56b4e9", "#6a3d9a", "#8c564b", "#999933", "#666666"]
MARKERS = "so^DvP<X>*"
LAST = len(COLOURS) - 1  # further classes share the last colour and marker


@dataclass(frozen=True)
class Axis:
    """One feature laid along a line. Categories spread around 0, 1, 2, ..."""

    name: str
    places: Vector  # of the rows
    edges: Vector  # of the stretches on which every stump is constant
    probes: Vector  # a value of the feature in each stretch
    ticks: list[str]


def plot(model: Model, features: Sequence[str], label: str, form: str) -> tuple[bytes, list[str]]:
    """Return the picture, and notes on any words that no installed font can draw."""
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    X = model.task.X
    drawn = range(len(features) if len(features) <= 2 else 0)
    categories = {c for j in drawn if isinstance(X[0, j], str) for c in X[:, j]}
    kinds = {
        "feature": [features[j] for j in drawn],
        "label": [label],
        "class": [Words(model, features).label(c) for c in model.task.classes[: LAST + 1]],
        "category": sorted(categories) if len(categories) <= 2 * MAX_TICKS else [],
    }
    families, missing = fonts_for(printable("".join(w for ws in kinds.values() for w in ws)))
    words, swaps = {}, []
    for kind, group in kinds.items():
        for number, word in enumerate(group, 1):
            words[word] = printable(word if len(word) <= 30 else word[:29] + "…")
            if missing & set(word):
                words[word] = f"{kind} {number}"
                swaps.append(f"{words[word]} is {word}")
    with matplotlib.rc_context(), io.BytesIO() as file:
        matplotlib.rc("font", family=families, size=9)
        matplotlib.rc("text", parse_math=False, usetex=False)
        axes = [_axis(model, j, words[features[j]], words) for j in drawn]
        figure = _figure(model, axes)
        classes = [f"{words[label]} = {words[c]}" for c in kinds["class"]]
        if len(model.classes) > len(classes):
            classes[LAST] = f"{len(model.classes) - LAST:,} other classes"
        _legend(figure, classes, areas=len(axes) == 2)
        figure.savefig(file, format=form, dpi=120)
        note = "No installed font has all the table's characters (try Noto Sans CJK). In the plot, "
        return file.getvalue(), [note + ", ".join(swaps) + "."] * bool(swaps)


def _axis(model: Model, j: int, name: str, words: dict[str, str]) -> Axis:
    x = model.task.X[:, j]
    if isinstance(x[0], str):
        values, kinds, counts = np.unique(x, return_inverse=True, return_counts=True)
        rank = kinds.argsort(kind="stable").argsort() - (counts.cumsum() - counts)[kinds]
        places = kinds + 0.8 * ((rank + 0.5) / counts[kinds] - 0.5)  # or rows hide each other
        ticks = [words.get(v, "") for v in values] if len(values) <= MAX_TICKS else []
        return Axis(name, places, np.arange(-0.5, len(values), dtype=float), values, ticks)
    x = x.astype(float)
    if abs(x).max() > 1e300:
        raise ValueError(f"the values of {name} are too large to plot")
    margin = max(0.07 * np.ptp(x), 1e-9 * abs(x).max()) if np.ptp(x) else 1 + abs(x[0]) / 10
    cuts = {s.threshold for s in _stumps(model) if s.feature == j and s.threshold is not None}
    edges = np.array([x.min() - margin, *sorted(cuts), x.max() + margin])
    if len(edges) > 200:  # finer than a panel can show
        edges = np.linspace(edges[0], edges[-1], 200)
    return Axis(name, x, edges, edges[1:], [])


def _stumps(model: Model) -> list[Stump]:
    return [r.classifier for r in model.rounds if isinstance(r.classifier, Stump)]


def _figure(model: Model, axes: list[Axis]) -> Figure:
    n = len(model.rounds)
    shown = [*range(1, n + 1)]
    if n > MAX_PANELS:  # the first rounds, then ever further apart
        shown = [1, 2, 3, *np.geomspace(4, n, MAX_PANELS - 3).round().astype(int).tolist()]
    across = len(shown) + 1 if n < 3 else (len(shown) + 2) // 2
    down = 1 if n < 3 else 2
    errors, bounds, steps = [], [], {}
    for stage in stages(model):
        errors.append(stage.error)
        bounds += [] if stage.bound is None else [min(float(stage.bound), 1e6)]
        if stage.m in shown:
            steps[stage.m] = stage.step
    n_rows = len(model.task.y)
    top = max(
        [2 / n_rows] + [1.2 * _by_row(s, s.sample.weights, n_rows).max() for s in steps.values()]
    )
    figure = Figure(figsize=(max(3.6 * across, 6), 2.8 * down + 0.5), layout="constrained")
    for place, (m, step) in enumerate(steps.items(), 1):
        panel = figure.add_subplot(down, across, place)
        _weights(panel, model, step, axes, top)
        if axes:
            _boundary(panel, model, m, axes)
        e, alpha = float(step.round.error), float(step.round.alpha)
        panel.set_title(f"Round {m}:  e = {e:.4f},  α = {alpha:.4f}".replace("inf", "∞"))
    _curves(figure.add_subplot(down, across, len(steps) + 1), errors, bounds)
    return figure


def _by_row(step: Step, values: ArrayLike, n_rows: int) -> Vector:
    """Add up the values of a row's copies in the round's sample."""
    rows = np.arange(n_rows) if step.sample.rows is None else step.sample.rows
    return np.bincount(rows, np.asarray(values, dtype=float), n_rows).astype(float)


def _weights(panel: Axes, model: Model, step: Step, axes: list[Axis], top: float) -> None:
    """D_m: as heights over one feature or over the rows, and as areas over two features."""
    y, n = np.minimum(model.task.y, LAST), len(model.task.y)
    w, wrong = _by_row(step, step.sample.weights, n), _by_row(step, step.agreement < 0, n) > 0
    some = np.random.default_rng(0).permutation(n)[:MAX_POINTS]
    across = axes[0].places if axes else np.arange(1, n + 1)
    size = min(36, 2 + 1500 / len(some))
    up, area = (axes[1].places, 1.5 * size * n * w) if len(axes) == 2 else (w, np.full(n, size))
    area = area.clip(max=900)
    for k in np.unique(y[some]):
        i = some[y[some] == k]
        panel.scatter(across[i], up[i], area[i], COLOURS[k], marker=MARKERS[k], lw=0, alpha=0.85)
        if len(axes) < 2 and n <= 100:
            panel.vlines(across[i], 0, w[i], COLOURS[k], lw=1)
    i = some[wrong[some]]
    rings = 2 * area[i] + 2 * size
    panel.scatter(across[i], up[i], rings, facecolors="none", edgecolors="black", lw=size / 40)
    if len(axes) < 2:
        panel.set(xlabel="row", ylabel="weight", ylim=(0, top))
        if (across % 1 == 0).all():
            panel.xaxis.set_major_locator(
                MaxNLocator(11 if abs(across).max() < 100 else 5, integer=True)
            )


def _boundary(panel: Axes, model: Model, m: int, axes: list[Axis]) -> None:
    """Shade what the first m stumps predict together, and dash the cut of the last."""
    grid = np.meshgrid(*(axis.probes.astype(object) for axis in axes))
    probes: Table = np.column_stack([values.ravel() for values in grid])
    said = np.minimum(model.classes.searchsorted(model.predict(probes, m)), LAST)
    up = axes[1].edges if len(axes) == 2 else np.array(panel.get_ylim())
    shades = said.reshape(len(up) - 1, -1)
    colours = ListedColormap(COLOURS)
    panel.pcolormesh(
        axes[0].edges,
        up,
        shades,
        cmap=colours,
        vmin=-0.5,
        vmax=LAST + 0.5,
        alpha=0.14,
        zorder=0,
        rasterized=True,
    )
    panel.set(xlim=axes[0].edges[[0, -1]], ylim=up[[0, -1]])
    for axis, side in zip(axes, (panel.xaxis, panel.yaxis), strict=False):
        side.set_label_text(axis.name)
        if axis.probes.dtype == object:
            side.set_ticks(range(len(axis.ticks)), axis.ticks)
    if len(axes[0].ticks) * max((cell_len(tick) + 1 for tick in axes[0].ticks), default=0) > 36:
        panel.set_xticklabels(axes[0].ticks, rotation=35, ha="right", rotation_mode="anchor")
    stump = _stumps(model)[m - 1]
    if stump.left != stump.right:
        axis, cuts = axes[stump.feature], [stump.threshold or 0.0]
        if stump.threshold is None:
            place = axis.probes.tolist().index(stump.category)
            cuts = axis.edges[place : place + 2].tolist()
        for cut in cuts:
            (panel.axhline if stump.feature else panel.axvline)(cut, color="black", ls="--", lw=1)


def _curves(panel: Axes, errors: list[float], bounds: list[float]) -> None:
    rounds, marker = range(1, len(errors) + 1), "o" if len(errors) <= 30 else ""
    if bounds:
        name = "bound ΠZ" + " (off the top where above 1)" * (max(bounds) > 1)
        panel.plot(rounds, bounds, "--", color="grey", marker=marker, ms=4, label=name)
    panel.plot(
        rounds, errors, color="black", marker=marker, ms=4, label="training error", clip_on=False
    )
    panel.set(title="Training error", xlabel="round", ylim=(0, 1.05))
    panel.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    panel.legend(frameon=False)


def _legend(figure: Figure, classes: list[str], areas: bool) -> None:
    keys: list[Artist] = [
        Line2D([], [], ls="", color=colour, marker=marker, label=name)
        for name, colour, marker in zip(classes, COLOURS, MARKERS, strict=False)
    ]
    ring = Line2D(
        [], [], ls="", marker="o", ms=9, color="black", mfc="none", label="stump is wrong"
    )
    keys.append(ring)
    if any(panel.lines for panel in figure.axes[:-1]):
        keys.append(Line2D([], [], ls="--", lw=1, color="black", label="stump"))
        keys.append(Patch(color="grey", alpha=0.25, lw=0, label="shade: the vote so far"))
    if areas:
        keys.append(Line2D([], [], ls="", marker="o", color="grey", label="area: the weight"))
    for ncols in range(min(len(keys), 6), 0, -1):  # as many as fit
        legend = figure.legend(handles=keys, loc="outside lower center", ncols=ncols, frameon=False)
        if ncols == 1 or legend.get_window_extent().width < figure.bbox.width:
            break
        legend.remove()
