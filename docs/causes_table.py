"""Rewrite the tables at the end of causes.md: `python docs/causes_table.py`."""

import importlib
import pkgutil
from pathlib import Path

from adaboost_reference.oracle import report
from adaboost_reference.oracle.report.statements import Cause

PAGE = Path(__file__).with_name("causes.md")
HEADING = "## Every cause\n"


def all_causes() -> list[Cause]:
    causes: set[Cause] = set()
    for found in pkgutil.iter_modules(report.__path__):
        module = importlib.import_module(f"{report.__name__}.{found.name}")
        causes |= {value for value in vars(module).values() if isinstance(value, Cause)}
    return sorted(causes, key=lambda cause: cause.id)


def row(cause: Cause) -> str:
    name = f"`{cause.id}` (a symptom)" if cause.symptom else f"`{cause.id}`"
    cells = [text.replace("*", "\\*").replace("|", "\\|") for text in (cause.what, cause.fix)]
    return f"| {name} | {' | '.join(cells)} |\n"


def page() -> str:
    introduction = PAGE.read_text(encoding="utf-8").partition(HEADING)[0]
    table = "\n| Id | What is wrong | Fix |\n|---|---|---|\n" + "".join(map(row, all_causes()))
    return introduction + HEADING + table


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
