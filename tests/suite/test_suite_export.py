"""`adaboost-ref cases`: the answers are right, and they stay as they were released."""

import hashlib
import json
import math
from decimal import Decimal, localcontext
from functools import cache
from pathlib import Path

import pytest

from adaboost_reference.first_core.stumps import CRITERIA
from adaboost_reference.oracle import check
from adaboost_reference.oracle.suite.cases import all_cases
from adaboost_reference.oracle.suite.export import export

PINS = Path(__file__).with_name("released_cases.txt")


@cache
def exported(criterion):
    return {case["id"]: case for case in export(all_cases(), criterion)["cases"]}


def pins():
    def digest(id):
        answers = [{**exported(criterion)[id], "catches": None} for criterion in CRITERIA]
        return hashlib.sha256(json.dumps(answers, sort_keys=True).encode()).hexdigest()[:12]

    return [f"{id} {digest(id)}" for id in exported("error")]


def test_no_case_changes_unnoticed():
    """After adding a case, write the pins anew by running this file."""
    assert pins() == PINS.read_text().splitlines()


def said(r, X):
    if "predictions" in r:
        return r["predictions"][: len(X)]
    s = r["stump"]
    return [s["left"] if row[s["feature"]] <= s["threshold"] else s["right"] for row in X]


def test_every_number_is_that_of_decimal_arithmetic():
    """The expected numbers come from the closed forms of the update, in 800 digits."""
    compared = 0
    with localcontext(prec=800):
        for case in exported("error").values():
            X, y, rounds = (case["trace"][key] for key in ("X", "y", "rounds"))
            w, k = [Decimal(1) / len(y)] * len(y), len(set(y))
            for r in rounds:
                wrong = [g != label for g, label in zip(said(r, X), y, strict=True)]
                e = sum(wi for wi, bad in zip(w, wrong, strict=True) if bad)
                assert r["error"] == pytest.approx(float(e), rel=3e-16, abs=0), case["id"]
                if e == 0:
                    break
                odds = (1 - e) / e * (k - 1)
                w = [
                    wi * (k - 1) / (k * e) if bad else wi / (k * (1 - e))
                    for wi, bad in zip(w, wrong, strict=True)
                ]
                expected = [math.log1p(odds - 1) / 2, k * float(1 - e) / math.sqrt(odds), *w]
                numbers = [r["alpha"], r["normalizer"], *r["weights"]]
                assert numbers == pytest.approx([*map(float, expected)], rel=1e-15, abs=1e-300)
                compared += 1
    assert compared > 3000


def test_every_trace_passes_the_oracle():
    assert [id for id, c in exported("gini").items() if check(c["trace"]).verdict != "pass"] == []


@pytest.mark.parametrize(
    ("id", "unique", "first_tie"),
    [
        ("published/lihang-8.1", False, 1),  # the cuts at 2.5 and 8.5 both miss three rows
        ("edges/separable-up", True, None),  # one stump is perfect
        ("edges/twin-columns", False, 1),
    ],
)
def test_ties_are_marked(id, unique, first_tie):
    case = exported("error")[id]
    assert (case["unique"], case["first_tie"]) == (unique, first_tie)


def test_a_tied_vote_is_marked():
    case = exported("error")["edges/xor"]  # no round is run, so every score is 0
    assert (case["unique"], case["stop"]) == (False, "chance")
    assert case["tied_votes"] == list(range(len(case["trace"]["X_eval"])))


def test_the_command(command, tmp_path):
    flags = "cases", "--cases", "published/lihang-8.1", "--labels", 0, 1
    code, out, _ = command(*flags)
    document = json.loads(out)
    [case] = document["cases"]
    assert (code, document["version"], set(case["trace"]["y"])) == (0, 1, {0, 1})
    assert case["trace"]["rounds"][2]["error"] == 2 / 11  # 李航, example 8.1
    assert command(*flags, "-o", tmp_path / "cases.json") == (0, "", "")
    assert (tmp_path / "cases.json").read_text() == out


def test_the_list_has_one_id_a_line(command):
    _, out, _ = command("cases", "--list", "--many-classes")
    ids = [line.split()[0] for line in out.splitlines()]
    assert ids == [line.split()[0] for line in PINS.read_text().splitlines()]
    assert len(set(ids)) == len(ids)


if __name__ == "__main__":
    PINS.write_text("\n".join(pins()) + "\n")
