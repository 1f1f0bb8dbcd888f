"""Published examples, recomputed beside their printed numbers. Each is one module and one entry."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from ..page.blocks import Check
from . import esl, exercise, g3, harrington, heart, lihang, raschka
from .parts import Part


@dataclass(frozen=True)
class Example:
    title: str
    compute: Callable[[], Iterable[Part]]
    shown: Literal["in full", "in a line", "by name"]  # when no example is named

    def parts(self) -> list[Part]:
        """A computation that breaks down, as under a faulty formula, is a claim that fails."""
        parts: list[Part] = []
        try:
            parts.extend(self.compute())
        except Exception as error:
            parts.append(Check(f"The computation broke down: {error!r}.", holds=False))
        return parts


EXAMPLES = {
    "lihang": Example("李航, 《统计学习方法》, example 8.1", lihang.compute, "in full"),
    "g3": Example("The G3 discrepancy", g3.compute, "in full"),
    "heart": Example("Heart disease (StatQuest)", heart.compute, "in full"),
    "exercise": Example("李航, exercise 8.1", exercise.compute, "in a line"),
    "harrington": Example("Harrington, chapter 7", harrington.compute, "in a line"),
    "raschka": Example("Raschka et al., chapter 7", raschka.compute, "in a line"),
    "esl": Example("Hastie et al., figure 10.2", esl.compute, "by name"),
}
