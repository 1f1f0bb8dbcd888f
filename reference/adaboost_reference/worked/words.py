"""Classifiers, labels and rows in the words of the user's table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic

import numpy as np

from ..arithmetic import N
from ..fitting.classifiers import Function
from ..fitting.model import Model
from ..page.numerals import decimal, minus
from ..real import Output, RealStump
from ..stumps import Stump
from ..typedefs import Classifier, Floats, Indices, Label
from ..vote import elected
from .conditions import Condition

WHOLE_TABLE = 200  # up to so many rows, every list is complete
EXCERPT = 20  # a larger table's lists end after so many entries, since nobody reads them through
COUNT_DIGITS = 19  # a longer row name is a code, and may be too long for int()
TIDY_DIGITS = range(10, 17)  # a float has 17, of which the last few are the noise of halving
TIDY_SHIFT = 1e-3  # tidying moves a threshold by at most this share of the gap that it is in


@dataclass(frozen=True)
class Words(Generic[N]):
    model: Model[N]
    columns: Sequence[str]
    label_name: str = "y"
    row_names: Sequence[str] | None = None  # or they count from 1
    _sorted: dict[int, Floats] = field(default_factory=dict)

    @cached_property
    def classes(self) -> list[Label]:
        return list(self.model.classes.tolist())

    @property
    def most_listed(self) -> int:
        return WHOLE_TABLE if len(self.model.X) <= WHOLE_TABLE else EXCERPT

    @property
    def noun(self) -> str:
        """What the weak classifiers are called."""
        return "stump" if self.model.settings.choice == "stumps" else "classifier"

    def label(self, label: Label) -> str:
        if isinstance(label, str):
            return label
        if self.classes in ([-1, 1], [1, -1]):
            return "+1" if label == 1 else "−1"
        return _number(label)

    def classifier(self, classifier: Classifier, brief: bool = False) -> str:
        """`Weight > 176 → Yes, else No`, which `brief` ends at the comma; or `always No`."""
        match classifier:
            case Stump():
                return self._stump(classifier, brief)
            case RealStump(left=left, right=right):
                if not has_cut(classifier):
                    return f"always {self._output(right)}"
                return f"{self.side(classifier)} → {self._output(left)}, else {self._output(right)}"
            case Condition(feature, sign, value, then, otherwise):
                written = value if isinstance(value, str) else _number(value)
                test = f"{self.columns[feature]} {sign} {written}"
                return self._either(test, then, otherwise, brief)
        return self._name(classifier)

    def candidate(self, classifier: Classifier) -> str:
        """As `classifier`, but naming a stump's cut even when both sides get one label."""
        match classifier:
            case Stump(left=left, right=right) if left == right and has_cut(classifier):
                return f"{self.side(classifier)} or not → {self.label(left)}"
        return self.classifier(classifier)

    def side(self, stump: Stump | RealStump, right: bool = False) -> str:
        """What sends a row left, as `Weight ≤ 176`; or what sends it right."""
        if stump.threshold is None:
            signs, value = "=≠", str(stump.category)
        else:
            tidy = self._tidy(stump.feature, stump.threshold)
            signs = "≤>" if tidy <= stump.threshold else "<≥"  # a row at `tidy` goes where it says
            value = _number(tidy)
        return f"{self.columns[stump.feature]} {signs[1] if right else signs[0]} {value}"

    def row(self, i: int) -> str:
        return str(i + 1 if self.row_names is None else self.row_names[i])

    def rows(self, rows: Indices) -> str:
        """`1–3, 7, 9 (×2)`"""
        places, counts = np.unique(rows, return_counts=True)
        runs: list[list[str]] = []
        for i, count in zip(places[: self.most_listed], counts, strict=False):
            name = self.row(i) if count == 1 else f"{self.row(i)} (×{count})"
            if runs and _follows(name, runs[-1][-1]):
                runs[-1].append(name)
            else:
                runs.append([name])
        text = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)
        more = len(places) - self.most_listed
        return f"{text} and {more:,} more" if more > 0 else text

    def _stump(self, stump: Stump, brief: bool) -> str:
        if stump.left == stump.right or not has_cut(stump):
            return f"always {self.label(stump.right)}"
        if stump.threshold is not None and self.classes == [stump.left, stump.right]:
            return self._either(self.side(stump, right=True), stump.right, stump.left, brief)
        return self._either(self.side(stump), stump.left, stump.right, brief)

    def _either(self, test: str, then: Label, otherwise: Label, brief: bool) -> str:
        text = f"{test} → {self.label(then)}"
        return text if brief else f"{text}, else {self.label(otherwise)}"

    def _output(self, output: Output) -> str:
        """A leaf's number or, of one for each class, the class that gets the largest."""
        if isinstance(output, tuple):
            [winner] = elected(np.array([output]), tie=0)
            return self.label(self.classes[int(winner)])
        return decimal(output)

    def _name(self, classifier: Classifier) -> str:
        """A classifier that cannot be looked into goes by its place in the list, and its name."""
        name = type(classifier).__name__
        if isinstance(classifier, Function):
            name = getattr(classifier.function, "__name__", "<lambda>")
        for place, given in enumerate(self.model.given, 1):
            if given is classifier:
                return f"no. {place}" if name == "<lambda>" else f"no. {place} ({name})"
        return name

    def _tidy(self, feature: int, threshold: float) -> float:
        """The threshold without float noise, yet between the same two rows."""
        if feature not in self._sorted:
            self._sorted[feature] = np.sort(self.model.X[:, feature].astype(float))
        x = self._sorted[feature]
        i = int(x.searchsorted(threshold, "right"))
        low = float(x[i - 1]) if i else -math.inf
        high = float(x[i]) if i < len(x) else math.inf
        leeway = high * TIDY_SHIFT - low * TIDY_SHIFT  # high − low might overflow
        for digits in TIDY_DIGITS:
            tidy = float(f"{threshold:.{digits}g}") + 0.0  # no −0
            if low <= tidy <= high and abs(tidy - threshold) <= leeway:
                return tidy
        return threshold


def has_cut(stump: Stump | RealStump) -> bool:
    return stump.threshold is not None or stump.category is not None


def _number(x: float) -> str:
    return minus(str(x).removesuffix(".0"))


def _follows(name: str, last: str) -> bool:
    """Are they whole numbers, one after the other?"""
    return last.isdecimal() and len(last) <= COUNT_DIGITS and name == str(int(last) + 1)
