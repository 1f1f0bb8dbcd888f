"""The suite's verdict on a module, from the JSON of the command that users run."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from .limits import limit
from .terms import Declarations

SECONDS = 600  # of CPU time: a last resort, since the suite has its own time-outs
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
BARE = ("--json", "--no-shrink", "--no-search")  # what these leave out changes no finding


@dataclass(frozen=True)
class Finding:
    step: str | None
    causes: list[str]
    message: str


@dataclass(frozen=True)
class Verdict:
    """`refused` is exit code 2; `broken` means that the suite itself died without a verdict."""

    outcome: Literal["pass", "fail", "refused", "broken"]
    findings: list[Finding]
    complaint: str = ""


def flags(declared: Declarations) -> list[str]:
    words = []
    if declared.labels != Declarations().labels:
        words += ["--labels", *map(str, declared.labels)]
    if declared.many_classes:
        words.append("--many-classes")
    if declared.sample_weights:
        words.append("--sample-weights")
    if declared.learning_rate != 1:
        words += ["--learning-rate", str(declared.learning_rate)]
    return words


def verdict_on(source: str, declared: Declarations, seed: int) -> Verdict:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mutant.py")
        path.write_text(source, encoding="utf-8")
        command = [sys.executable, "-m", "adaboost_reference.cli", "test", f"{path}:glue"]
        done = subprocess.run(
            [*command, *BARE, "--seed", str(seed), *flags(declared)],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | ONE_THREAD,
            preexec_fn=lambda: limit(SECONDS),
        )
    if done.returncode == 2:
        return Verdict("refused", [], done.stderr.strip())
    try:
        report = json.loads(done.stdout)
    except ValueError:
        return Verdict("broken", [], f"exit code {done.returncode}\n{done.stderr.strip()}")
    findings = [
        Finding(found.get("step"), found["causes"], found["message"])
        for found in report["findings"]
    ]
    return Verdict("pass" if done.returncode == 0 else "fail", findings)
