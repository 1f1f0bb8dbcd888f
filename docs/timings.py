"""Time each command as a whole process: `cd docs && python timings.py`."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from peers.benchmark import data, show

from adaboost_reference import boost
from adaboost_reference.oracle import from_model
from adaboost_reference.stumps import Criterion

EXAMPLES = Path(__file__).parent / "examples"
RUNS = 3
LONG = 5  # seconds; a command that takes longer is run once

Job = tuple[str, list[object], int]  # what it runs on, its arguments, and its exit code


def table(folder: Path, n_rows: int, n_columns: int, n_classes: int = 2) -> Path:
    path = folder / f"{n_rows}-{n_columns}-{n_classes}.csv"
    X, y = data(n_rows, n_columns, n_classes=n_classes)
    np.savetxt(path, np.column_stack([X, y]), ["%.4f"] * n_columns + ["%d"], ",")
    return path


def trace(
    folder: Path, n_rows: int, n_rounds: int, criterion: Criterion = "error", factor: float = 1
) -> Path:
    """A run of ours whose last alpha is multiplied by `factor`. Ten rows are 李航's."""
    X, y = data(n_rows, 10)
    if n_rows == 10:
        X, y = np.loadtxt(EXAMPLES / "lihang.csv", delimiter=",", skiprows=1, unpack=True)
    document = json.loads(json.dumps(from_model(boost(X, y, n_rounds, criterion=criterion))))
    document["rounds"][-1]["alpha"] *= factor
    path = folder / f"{n_rows}-{n_rounds}-{criterion}-{factor}.json"
    path.write_text(json.dumps(document))
    return path


def faulty_example(folder: Path) -> str:
    source = (EXAMPLES / "adaboost.py").read_text()
    (folder / "faulty.py").write_text(source.replace("-alpha * y * g", "alpha * (y != g)"))
    return f"{folder / 'faulty.py'}:glue"


def jobs(folder: Path) -> Iterator[Job]:
    yield "The published examples", ["reproduce"], 0
    yield "All steps", ["derive"], 0
    for n_rows, n_rounds in [(10, 3), (100_000, 100), (10, 100_000)]:
        size, right = f"{n_rows:,} rows, {n_rounds:,} rounds", trace(folder, n_rows, n_rounds)
        yield size, ["check", right], 0
        wrong = trace(folder, n_rows, n_rounds, factor=2)
        yield "The same, with a wrong last alpha", ["check", wrong], 1
    small = trace(folder, 10, 3)
    yield "10 rows, 3 rounds", ["diff", small, small], 0
    pair = [trace(folder, 100_000, 100, criterion) for criterion in ("error", "gini")]
    yield "100,000 rows, 100 rounds, by two criteria", ["diff", *pair], 1
    glue, baseline = f"{EXAMPLES / 'adaboost.py'}:glue", folder / "baseline.json"
    yield "[adaboost.py](examples/adaboost.py)", ["test", glue], 0
    with_baseline = ["test", glue, "--baseline", baseline]
    yield "The same, writing a baseline", [*with_baseline, "--update-baseline"], 0
    yield "The same, against that baseline", with_baseline, 0
    yield "The same with a half step, shrunk and searched", ["test", faulty_example(folder)], 1
    yield "All cases", ["cases"], 0
    yield "[lihang.csv](examples/lihang.csv)", ["fit", EXAMPLES / "lihang.csv"], 0
    yield "30 × 2,000", ["fit", table(folder, 30, 2_000)], 0
    yield "10,000 × 20, 30 classes", ["fit", table(folder, 10_000, 20, 30)], 0
    yield "100,000 × 20", ["fit", table(folder, 100_000, 20)], 0
    yield "1,000,000 × 20", ["fit", table(folder, 1_000_000, 20)], 0


def seconds(arguments: list[object], exit_code: int) -> float:
    command = [sys.executable, "-m", "adaboost_reference.cli", *map(str, arguments)]
    times: list[float] = []
    while len(times) < RUNS and max(times, default=0) < LONG:
        began = time.perf_counter()
        done = subprocess.run(command, capture_output=True, text=True)
        times.append(time.perf_counter() - began)
        if done.returncode != exit_code:
            sys.exit(f"{command} exits with {done.returncode}: {done.stderr}")
    return statistics.median(times)


if __name__ == "__main__":
    show("`adaboost-ref`", "On", "Seconds")
    show("---", "---", "--:")
    with tempfile.TemporaryDirectory() as name:
        for what, arguments, exit_code in jobs(Path(name)):
            show(f"`{arguments[0]}`", what, f"{seconds(arguments, exit_code):.2f}")
