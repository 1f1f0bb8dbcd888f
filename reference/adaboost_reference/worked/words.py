"""Stumps, labels and rows in the words of the user's table."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ..first_core.arithmetic import FLOAT
from ..first_core.model import Model
from ..first_core.stumps import Stump
from ..first_core.typedefs import Indices, Label, Table, Vector
from ..page.numerals import decimal, minus

MAX_LISTED = 200  # rows in a list or a table


@dataclass(frozen=True)
class Words:
    model: Model
    columns: Sequence[str]
    row_names: Sequence[str] | None = None  # or they count from 1
    _sorted: dict[int, Vector] = field(default_factory=dict)

    def label(self, label: Label) -> str:
        if self.model.task.classes == [-1, 1]:
            return "+1" if label == 1 else "−1"
        return label if isinstance(label, str) else minus(str(label).removesuffix(".0"))

    def stump(self, stump: Stump, brief: bool = False) -> str:
        """`Weight > 176 → Yes, else No`, which `brief` ends at the comma; or `always No`."""
        if stump.left == stump.right:
            return f"always {self.label(stump.left)}"
        name, then, otherwise = self.columns[stump.feature], stump.left, stump.right
        flipped = stump.threshold is not None and self.model.task.classes == [then, otherwise]
        then, otherwise = (otherwise, then) if flipped else (then, otherwise)
        rest = "" if brief else f", else {self.label(otherwise)}"
        return f"{name} {self.condition(stump, flipped)} → {self.label(then)}{rest}"

    def condition(self, stump: Stump, flipped: bool = False) -> str:
        """What sends a row left, as `≤ 176`; or right, if a threshold is `flipped`."""
        if stump.threshold is None:
            return f"= {stump.category}"
        tidy = self._tidy(stump.feature, stump.threshold)
        signs = "≤>" if tidy <= stump.threshold else "<≥"  # a row at `tidy` goes where it says
        return f"{signs[flipped]} {minus(repr(tidy).removesuffix('.0'))}"

    def candidate(self, stump: Stump) -> str:
        """As `stump`, but naming the cut even when both sides get one label."""
        if stump.left != stump.right or (stump.threshold is None and stump.category is None):
            return self.stump(stump)
        cut = f"{self.columns[stump.feature]} {self.condition(stump)}"
        return f"{cut} or not → {self.label(stump.left)}"

    def votes(self, X: Table) -> tuple[list[str], list[tuple[str, str]]]:
        """A header, and under it each row's score and label. Floats do for four places."""
        model = replace(self.model, task=replace(self.model.task, numbers=FLOAT))
        scores = model.decision_function(X)
        title, top = ("f(x)", scores) if scores.ndim == 1 else ("most votes", scores.max(axis=1))
        said = map(self.label, model.predict(X).tolist())
        return [title, "G(x)"], list(zip(map(decimal, top.tolist()), said, strict=True))

    def row(self, i: int) -> str:
        return str(i + 1 if self.row_names is None else self.row_names[i])

    def rows(self, rows: Indices) -> str:
        """`1–3, 7, 9 (×2)`"""
        counts = Counter(np.sort(rows).tolist())
        runs: list[list[str]] = []
        for i, count in list(counts.items())[:MAX_LISTED]:
            name = self.row(i) if count == 1 else f"{self.row(i)} (×{count})"
            if runs and runs[-1][-1].isdecimal() and name == str(int(runs[-1][-1][:20]) + 1):
                runs[-1].append(name)
            else:
                runs.append([name])
        text = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)
        more = len(counts) - MAX_LISTED
        return f"{text} and {more:,} more" if more > 0 else text

    def _tidy(self, feature: int, threshold: float) -> float:
        """The threshold without float noise, yet between the same two rows."""
        if feature not in self._sorted:
            x = np.sort(self.model.task.X[:, feature].astype(float))
            self._sorted[feature] = np.concatenate([[-math.inf], x, [math.inf]])
        i = self._sorted[feature].searchsorted(threshold, "right")
        low, high = self._sorted[feature][i - 1 : i + 1].tolist()
        for digits in range(10, 17):
            tidy = float(f"{threshold:.{digits}g}") + 0.0
            if low <= tidy <= high and abs(tidy - threshold) <= high / 1000 - low / 1000:
                return tidy
        return threshold


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"
