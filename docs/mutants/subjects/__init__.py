"""The right implementations that are mutated, each with its true declarations."""

import ast
import re
from pathlib import Path

from ..terms import STEPS, Declarations, Step, Subject
from . import installed

WRITTEN = {
    "vectorised": Declarations(),
    "loops": Declarations(labels=(0, 1)),
    "beta": Declarations(labels=(0, 1)),
    "samme": Declarations(many_classes=True, sample_weights=True, learning_rate=0.5),
}
NAMES = (*WRITTEN, installed.NAME)


def load(name: str) -> Subject:
    if name == installed.NAME:
        return installed.load()
    source = Path(__file__).with_name(f"{name}.py").read_text(encoding="utf-8")
    return Subject(name, source, WRITTEN[name], _marked_steps(source))


def _marked_steps(source: str) -> dict[int, Step]:
    """A comment `# Step: alpha` holds until the next one, and `# Step: none` protects the glue."""
    starts = {node.lineno for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)}
    known: dict[str, Step | None] = {"none": None, **{step: step for step in STEPS}}
    steps: dict[int, Step] = {}
    current = None
    for number, line in enumerate(source.splitlines(), 1):
        marker = re.fullmatch(r"\s*# Step: (\w+)", line)
        if marker:
            current = known[marker[1]]
        elif current and number in starts:
            steps[number] = current
    return steps
