"""The measure's results as text."""

import ast
import textwrap
from collections.abc import Mapping

from .mutation import Mutant
from .score import Score
from .trial import Trial


def change(mutant: Mutant) -> str:
    line = mutant.subject.source.splitlines()[mutant.node.lineno - 1].strip()
    return "\n".join(
        [
            _entry("line", f"{mutant.node.lineno} ({mutant.step}): {line}"),
            _entry("change", f"{ast.unparse(mutant.node)}  ->  {mutant.replacement}"),
        ]
    )


def evidence(trial: Trial, whole: bool = False) -> str:
    """The truth and the verdict; unless `whole`, with only the first line of each message."""

    def shown(message: str) -> str:
        return message if whole else message.partition("\n")[0]

    entries = [_entry("truth", f"{part}: {fault}") for part, fault in trial.faults.items()]
    if not trial.faults:
        entries.append(_entry("truth", "sound"))
    entries.append(_entry("verdict", f"{trial.verdict.outcome} {trial.verdict.complaint}".strip()))
    for finding in trial.verdict.findings:
        causes = " or ".join(finding.causes) or "no cause"
        entries.append(_entry("finding", f"{finding.step}, {causes}: {shown(finding.message)}"))
    if trial.passes_own_tests is not None:
        entries.append(_entry("own tests", "pass" if trial.passes_own_tests else "fail"))
    return "\n".join(entries)


def table(scores: Mapping[str, Score]) -> str:
    rows = [["", "faulty, fail", "sound, fail", "right step", "false cause"]]
    for name, score in scores.items():
        shares = (score.caught, score.false_alarms, score.pointed, score.false_causes)
        rows.append([name, *map(str, shares)])
    return "\n".join("".join(f"{cell:16}" for cell in row).rstrip() for row in rows)


def own_tests(score: Score) -> str:
    return (
        f"Of scikit-learn's mutants, its own tests fail {score.own_caught} of the faulty ones "
        f"and {score.own_false_alarms} of the sound ones."
    )


def _entry(heading: str, text: str) -> str:
    return f"  {heading:10}" + textwrap.indent(text, " " * 12).lstrip()
