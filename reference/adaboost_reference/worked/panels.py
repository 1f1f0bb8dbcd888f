"""The parts of a plot: a round's weights, its decision boundary, and the error curves."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.ticker import MaxNLocator
from rich.cells import cell_len

from ..arithmetic import N, floats
from ..data import class_indices
from ..fitting.model import Model
from ..real import RealStump
from ..resampling import Step
from ..stumps import Cut, Stump, midpoints
from ..typedefs import Classifier, Floats, Table
from .conditions import Condition
from .round import scored_rows
from .words import has_cut

COLOURS = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00"]
COLOURS += ["#56b4e9", "#6a3d9a", "#8c564b", "#999933", "#666666"]
MARKERS = "so^DvP<X>*"
LAST = len(COLOURS) - 1  # further classes share the last colour and marker

# What a panel has room for.
MAX_POINTS = 2_000  # rows that are drawn
MAX_STEMS = 100  # rows that each get a line down to the axis
MAX_DOTS = 30  # rounds that each get a dot on the error curves
MAX_TICKS = 12  # categories that are named along an axis
MAX_TICK_LETTERS = 36  # in those names together, before they are slanted
MAX_EDGES = 200  # between the shaded stretches of an axis
MAX_VALUE = 1e300  # matplotlib overflows when it scales larger ones
MAX_BOUND = 1e6  # far off the top of the panel; ΠZ itself may be infinite as a float


@dataclass(frozen=True)
class Axis:
    """One feature laid along a line. Categories spread around 0, 1, 2, ..."""

    name: str
    places: Floats  # of the rows
    edges: Floats  # of the stretches that are shaded alike
    probes: Table  # a value of the feature in each stretch
    ticks: list[str] | None = None  # the categories' names; None for numbers


def axis(model: Model[N], j: int, name: str, drawn: dict[str, str]) -> Axis:
    if isinstance(model.X[0, j], str):
        return _category_axis(model.X[:, j], name, drawn)
    x = model.X[:, j].astype(float)
    size = abs(x).max()
    if size > MAX_VALUE:
        raise ValueError(f"the values of {name} are too large to plot")
    margin = max(0.07 * np.ptp(x), 1e-9 * size) if np.ptp(x) else 1 + size / 10
    low, high = x.min() - margin, x.max() + margin

    cuts = [_cut(r.classifier) for r in model.rounds]
    thresholds = {cut.threshold for cut in cuts if cut and cut.feature == j}
    inside = sorted(t for t in thresholds if t is not None and low < t < high)
    edges = np.array([low, *inside, high])
    known = all(isinstance(r.classifier, Stump | RealStump | Condition) for r in model.rounds)
    if not known or len(edges) > MAX_EDGES:
        edges = np.linspace(low, high, MAX_EDGES)
    return Axis(name, x, edges, midpoints(edges[:-1], edges[1:]))


def _category_axis(x: Table, name: str, drawn: dict[str, str]) -> Axis:
    values, kinds, counts = np.unique(x, return_inverse=True, return_counts=True)
    earlier = counts.cumsum() - counts
    rank = kinds.argsort(kind="stable").argsort() - earlier[kinds]  # within its category
    places = kinds + 0.8 * ((rank + 0.5) / counts[kinds] - 0.5)  # or rows hide each other
    ticks = [drawn[value] for value in values] if len(values) <= MAX_TICKS else []
    return Axis(name, places, np.arange(-0.5, len(values), dtype=float), values, ticks)


def _cut(classifier: Classifier) -> Cut | None:
    """Where its answer changes, if it has one such place that can be known."""
    match classifier:
        case Stump() | RealStump() if has_cut(classifier) and classifier.left != classifier.right:
            return Cut(classifier.feature, classifier.threshold, classifier.category)
        case Condition(feature=feature, value=value):
            return Cut(feature, None, value) if isinstance(value, str) else Cut(feature, value)
    return None


def _row_weights(step: Step[N], n_rows: int) -> Floats:
    """D_m, with the weights of a row's copies added up."""
    return np.bincount(scored_rows(step), floats(step.sample.weights), n_rows).astype(float)


def top_weight(steps: list[Step[N]], n_rows: int) -> float:
    """The height of the weight axis, which all the rounds share."""
    heaviest = max((_row_weights(step, n_rows).max() for step in steps), default=0.0)
    return float(max(2 / n_rows, 1.2 * heaviest))


def weights(panel: Axes, model: Model[N], step: Step[N], axes: list[Axis], top: float) -> None:
    """D_m: as heights over one feature or over the rows, and as areas over two features."""
    y, n = np.minimum(model.y_indices, LAST), len(model.X)
    w = _row_weights(step, n)
    some = np.random.default_rng(0).permutation(n)[:MAX_POINTS]
    size = min(36, 2 + 1500 / len(some))  # in square points
    across = axes[0].places if axes else np.arange(1.0, n + 1)
    if len(axes) == 2:
        up, area = axes[1].places, np.minimum(1.5 * size * n * w, 900)
    else:
        up, area = w, np.full(n, size)
        _weight_scale(panel, across, top)

    for k in np.unique(y[some]):
        i = some[y[some] == k]
        panel.scatter(across[i], up[i], area[i], COLOURS[k], marker=MARKERS[k], lw=0, alpha=0.85)
        if len(axes) < 2 and n <= MAX_STEMS:
            panel.vlines(across[i], 0, w[i], COLOURS[k], lw=1)
    i = some[np.isin(some, scored_rows(step)[step.agreement < 0])]
    rings = 2 * area[i] + 2 * size
    panel.scatter(across[i], up[i], rings, facecolors="none", edgecolors="black", lw=size / 40)


def _weight_scale(panel: Axes, across: Floats, top: float) -> None:
    panel.set(xlabel="row", ylabel="weight", ylim=(0, top))
    if (across % 1 == 0).all():
        most_ticks = 11 if abs(across).max() < 100 else 5
        panel.xaxis.set_major_locator(MaxNLocator(most_ticks, integer=True))


def boundary(panel: Axes, model: Model[N], m: int, axes: list[Axis]) -> None:
    """Shade what the first m classifiers predict together, and dash the cut of the last."""
    grid = np.meshgrid(*(axis.probes.astype(object) for axis in axes))
    probes = np.column_stack([values.ravel() for values in grid])
    said = np.minimum(class_indices(model.predict(probes, m), model.classes.tolist()), LAST)
    up = axes[1].edges if len(axes) == 2 else np.array(panel.get_ylim())
    panel.pcolormesh(
        axes[0].edges,
        up,
        said.reshape(len(up) - 1, -1),
        cmap=ListedColormap(COLOURS),
        vmin=-0.5,
        vmax=LAST + 0.5,
        alpha=0.14,
        zorder=0,
        rasterized=True,
    )
    panel.set(xlim=axes[0].edges[[0, -1]], ylim=up[[0, -1]])
    _name_axes(panel, axes)
    cut = _cut(model.rounds[m - 1].classifier)
    if cut:
        line = panel.axhline if cut.feature else panel.axvline
        for place in _places(cut, axes[cut.feature]):
            line(place, color="black", ls="--", lw=1)


def _name_axes(panel: Axes, axes: list[Axis]) -> None:
    for axis, side in zip(axes, (panel.xaxis, panel.yaxis), strict=False):
        side.set_label_text(axis.name)
        if axis.ticks is not None:
            side.set_ticks(range(len(axis.ticks)), axis.ticks)
    ticks = axes[0].ticks
    if ticks and len(ticks) * max(cell_len(tick) + 1 for tick in ticks) > MAX_TICK_LETTERS:
        panel.set_xticklabels(ticks, rotation=35, ha="right", rotation_mode="anchor")


def _places(cut: Cut, axis: Axis) -> list[float]:
    """A threshold, or both edges of a category."""
    if cut.threshold is not None:
        return [cut.threshold]
    centres = np.flatnonzero(axis.probes == cut.category)
    return [*(centres - 0.5), *(centres + 0.5)]


def curves(panel: Axes, errors: list[float], bounds: list[float]) -> None:
    rounds = range(1, len(errors) + 1)
    marker = "o" if len(errors) <= MAX_DOTS else ""
    if bounds:
        name = "bound ΠZ (off the top where above 1)" if max(bounds) > 1 else "bound ΠZ"
        heights = np.minimum(bounds, MAX_BOUND)
        panel.plot(rounds, heights, "--", color="grey", marker=marker, ms=4, label=name)
    panel.plot(
        rounds, errors, color="black", marker=marker, ms=4, label="training error", clip_on=False
    )
    panel.set(title="Training error", xlabel="round", ylim=(0, 1.05))
    panel.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    panel.legend(frameon=False)
