"""Rewrite the tables at the end of causes.md: `python docs/causes_table.py`."""

from pathlib import Path

from adaboost_reference.oracle.report.causes import CAUSES

PAGE = Path(__file__).with_name("causes.md")
HEADING = "## All causes\n"
TITLES = {
    "learner": "In the weak learner",
    "error": "In the weighted error",
    "alpha": "In alpha",
    "update": "In the weights and their update",
    "stop": "In the stopping rule",
    "vote": "In the vote",
    None: "In no single step",
}


def tables() -> str:
    lines = []
    for step, title in TITLES.items():
        lines += ["", f"### {title}", "", "| Id | What is wrong | Fix |", "|---|---|---|"]
        for cause in CAUSES.values():
            if cause.step == step:
                cells = [f"`{cause.id}`", cause.what, cause.fix]
                escaped = [cell.replace("*", "\\*").replace("|", "\\|") for cell in cells]
                lines.append(f"| {' | '.join(escaped)} |")
    return "\n".join(lines) + "\n"


def page() -> str:
    introduction = PAGE.read_text(encoding="utf-8").partition(HEADING)[0]
    return introduction + HEADING + tables()


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
