"""Runs of public implementations, named by kind. A separate script computed the verdicts."""

import json
from pathlib import Path

import pytest

from adaboost_reference.oracle import check

LINES = Path(__file__).with_name("recorded_runs.jsonl").read_text().splitlines()


@pytest.mark.parametrize("run", [*map(json.loads, LINES)], ids=lambda run: run["name"])
def test_a_recorded_run_gets_its_verdict_and_round(run):
    report, expected = check(run["trace"]), run["expect"]
    assert report.verdict == expected["verdict"]
    assert next((finding.round for finding in report.findings), None) == expected.get("round")
