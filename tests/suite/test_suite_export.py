"""`adaboost-ref cases`: the answers are right, and they stay as they were released."""

import hashlib
import json
import math
from decimal import Decimal, localcontext
from functools import cache
from pathlib import Path

import pytest

from adaboost_reference.oracle import check
from adaboost_reference.oracle.suite.cases import all_cases
from adaboost_reference.oracle.suite.export import export
from adaboost_reference.oracle.suite.selection import select
from adaboost_reference.stumps import CRITERIA

PINS = Path(__file__).with_name("released_cases.txt")

DATA_PINS = PINS.with_name("released_data.txt")
SOME = ("published", "edges", "classes/3-by-1", "weights/zeros-by-1", "weights/uneven-by-1")


@cache
def exported(criterion, patterns=SOME):
    cases = select({"cases": patterns, "many_classes": True, "sample_weights": True}).cases
    return {case["id"]: case for case in export(cases, criterion)["cases"]}


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def pins(patterns=()):
    def answers(id):
        return [{**exported(criterion, patterns)[id], "catches": None} for criterion in CRITERIA]

    return [f"{id} {digest(answers(id))}" for id in exported("error", patterns)]


def data_pin(case):
    return f"{case.id} {digest(case.request())}"


@pytest.mark.sweep
def test_no_case_changes_unnoticed():
    """The pins of release 0.1.0's cases were written by it. Running this file adds new ones."""
    assert sorted(pins()) == sorted(PINS.read_text().splitlines())


def test_the_data_of_every_case_is_as_released():
    """`released_data.txt` begins with the digests that release 0.1.0 gives for its cases."""
    assert sorted(map(data_pin, all_cases())) == sorted(DATA_PINS.read_text().splitlines())


def test_some_answers_are_as_released():
    assert set(pins(SOME)) <= set(PINS.read_text().splitlines())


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
            shares = list(map(Decimal, case["trace"].get("sample_weight", [1] * len(y))))
            w, k = [share / sum(shares) for share in shares], len(set(y))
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
    assert compared > 200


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
    _, out, _ = command("cases", "--list", "--many-classes", "--sample-weights")
    ids = [line.split()[0] for line in out.splitlines()]
    pinned = [line.split()[0] for line in PINS.read_text().splitlines()]
    assert sorted(ids) == sorted([*pinned, "boosting/floor", "random/one-criterion"])


if __name__ == "__main__":
    for file, lines in ((PINS, pins()), (DATA_PINS, map(data_pin, all_cases()))):
        old = file.read_text().splitlines()
        ids = {line.split()[0] for line in old}
        new = [line for line in lines if line.split()[0] not in ids]
        file.write_text("\n".join(old + new) + "\n")
