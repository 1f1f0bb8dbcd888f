"""What other languages write by default is read as the clean trace is.

The texts follow each library's documented output; those marked R were written by jsonlite.
"""

import json
import math
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from pathlib import Path
from types import MappingProxyType

import jsonschema
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_matrix

from adaboost_reference.cli import main
from adaboost_reference.oracle import check
from adaboost_reference.oracle.trace.fields import Refusal
from adaboost_reference.oracle.trace.format import parse
from adaboost_reference.oracle.trace.run import read_run
from adaboost_reference.oracle.trace.schema import schema
from adaboost_reference.oracle.trace.text import load

SCHEMA = jsonschema.Draft202012Validator(schema())

# The stump x <= 0.5 gets the last of three rows wrong, so e = 1/3 and α = ½ ln 2.
ALPHA = math.log(2) / 2
STUMP = {"feature": 0, "threshold": 0.5, "left": 1, "right": -1}
ROUND = {"alpha": ALPHA, "predictions": [1, -1, -1]}
CLEAN = {"X": [[0], [1], [2]], "y": [1, -1, 1], "rounds": [ROUND], "predictions": [1, -1, -1]}


def run_of(document):
    return read_run(parse(load(document.encode()) if isinstance(document, str) else document))


def with_round(**fields):
    return CLEAN | {"rounds": [ROUND | fields]}


def with_alpha(text):
    return json.dumps(CLEAN).replace(repr(ALPHA), text)


def assert_is_clean(document):
    run = run_of(document)
    assert run.X.tolist() == [[0], [1], [2]]
    assert run.y.tolist() == [1, 0, 1]
    assert run.alphas.tolist() == pytest.approx([ALPHA], abs=1e-4)
    assert [answers.tolist() for answers in run.answers] == [[1, 0, 0]]
    assert run.predictions.tolist() == [1, 0, 0]


TEXTS = {
    "R lists": """{"X":[[0],[1],[2]],"y":[1,-1,1],"n_rounds":[1],"variant":["samme"],"scores":{},
        "version":[1],"rounds":[{"alpha":[0.3466],"error":[null],"stump":{"feature":[0],
        "threshold":[0.5],"left":[1],"right":[-1],"category":{}}}],"predictions":[1,-1,-1]}""",
    "R data frames": """{"X":[{"x":0,"_row":"a"},{"x":1,"_row":"b"},{"x":2,"_row":"c"}],
        "y":["1","-1","1"],"rounds":[{"alpha":0.3466,"predictions":[1,-1,-1]}],
        "predictions":["1","-1","-1"]}""",
    "R factors": """{"X":[0,1,2],"y":[1,-1,1],"predictions":[["1"],["-1"],["-1"]],
        "rounds":[{"alpha":[0.3466],"predictions":["1","-1","-1"]}]}""",
    "R nested lists": """{"X":[[[0]],[[1]],[[2]]],"y":[[1],[-1],[1]],"predictions":[[1,-1,-1]],
        "rounds":[{"alpha":[[0.3466]],"predictions":[[1],[-1],[-1]]}]}""",
    "MATLAB": """{"X":[0,1,2],"y":[1,-1,1],"n_rounds":1.0,"sample_weight":[],"rounds":
        {"alpha":0.34657359027997264,"error":[],"predictions":[1,-1,-1]},"predictions":[1,-1,-1]}""",
    "Go": """{"X":[[0],[1],[2]],"y":[1,-1,1],"X_eval":null,"scores":null,"predictions":[1,-1,-1],
        "rounds":[{"alpha":0.34657359027997264,"predictions":[1,-1,-1],"weights":null,"stump":null}]}""",
    "printf": """{"X":[[0.000000],[1.000000],[2.000000]],"y":[1.000000,-1.000000,1.000000],
        "rounds":[{"alpha":3.465736e-01,"predictions":[1,-1,-1]}],"predictions":[1.0,-1.0,-1.0]}""",
    "by hand": json.dumps(with_round(alpha="0.3466", error="1/3", weights=["1/4", "1/4", "1/2"])),
}


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_each_language_gives_the_clean_run(text):
    assert_is_clean(text)
    assert check(load(text.encode())).verdict == "pass"
    SCHEMA.validate(json.loads(text))


@pytest.mark.parametrize("empty", [None, "", False, {}, [], [""]])
def test_an_empty_exception_is_read_as_in_a_reply(empty):
    assert_is_clean(CLEAN | {"exception": empty})
    SCHEMA.validate(CLEAN | {"exception": empty})


def test_a_trace_with_an_exception_is_refused():
    failed = CLEAN | {"exception": "no stump"}
    with pytest.raises(Refusal, match="ended in an exception, 'no stump'"):
        run_of(failed)
    assert not SCHEMA.is_valid(failed)


class Sign(IntEnum):
    MINUS = -1
    PLUS = 1


@dataclass
class OwnRound:
    alpha: Decimal
    predictions: tuple


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
@pytest.mark.parametrize(
    "make",
    [
        lambda: with_round(alpha=np.array([[ALPHA]]), predictions=np.array([[1], [-1], [-1]])),
        lambda: with_round(alpha=np.matrix(ALPHA), predictions=np.matrix([1, -1, -1])),
        lambda: with_round(alpha=np.longdouble(ALPHA), predictions=np.longdouble([1, -1, -1])),
        lambda: with_round(predictions=np.ma.array([1, -1, -1])),
        lambda: with_round(predictions=[Sign.PLUS, Fraction(-1), np.int8(-1)]),
        lambda: CLEAN | {"X": pd.DataFrame({"x": range(3)}), "y": pd.Series([1, -1, 1])},
        lambda: CLEAN | {"X": csr_matrix(CLEAN["X"])},
        lambda: CLEAN | {"X": range(3), "rounds": (MappingProxyType(ROUND),)},
        lambda: CLEAN | {"rounds": [OwnRound(Decimal("0.3466"), (1, -1, -1))]},
    ],
)
def test_pythons_own_containers_give_the_clean_run(make):
    assert_is_clean(make())


def test_masked_cells_are_missing():
    masked = np.ma.array([1, -1, -1], mask=[False, True, False])
    assert run_of(with_round(predictions=masked)).answers[0].tolist() == [1, -1, 0]
    for name in ("X", "y"):
        with pytest.raises(Refusal, match=rf"missing.*\$\.{name}\[1\]"):
            run_of(CLEAN | {name: masked})
    with pytest.raises(Refusal, match="row 1"):
        run_of(CLEAN | {"sample_weight": abs(masked)})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(word, math.inf) for word in ("inf", "Infinity", "+Inf", "INF", '["Inf"]', "null")],
        *[(word, -math.inf) for word in ("-inf", "-Infinity", '"-Inf"', "-1" + "0" * 400)],
        *[(word, math.nan) for word in ("nan", "-nan", "-nan(ind)", "NaN", '["NA"]', "NA")],
    ],
)
def test_each_spelling_of_infinity_and_nan(text, value):
    np.testing.assert_equal(run_of(with_alpha(text)).alphas, [value])


def test_words_within_strings_are_left_alone():
    assert load(rb'["inf", "a\" nan", -inf]') == ["inf", 'a" nan', -math.inf]


def test_a_null_alpha_is_negative_for_a_classifier_that_is_always_wrong():
    assert run_of(with_round(alpha=None, predictions=[-1, 1, -1])).alphas.tolist() == [-math.inf]


@pytest.mark.parametrize(
    ("text", "value", "places", "digits"),
    [
        ("0.5", 0.5, 1, 1),
        ("0.50", 0.5, 2, 2),
        ("-0.0420", -0.042, 4, 3),
        ("1.5e-07", 1.5e-7, 8, 2),
        ("1.0E-3", 1e-3, 4, 2),
        ("5.000e-01", 0.5, 4, 4),
        ("3", 3, 0, 1),
        ('"−0.50"', -0.5, 2, 2),
        ('"3/10"', 0.3, math.inf, math.inf),
        ("inf", math.inf, math.inf, math.inf),
    ],
)
def test_a_number_keeps_its_written_digits(text, value, places, digits):
    alphas = run_of(with_alpha(text)).written.alphas
    assert (alphas.values[0], alphas.places[0], alphas.digits[0]) == (value, places, digits)


def test_pythons_numbers_have_their_shortest_digits_and_absent_ones_none():
    written = run_of(with_round(weights=[0.25, Decimal("0.250"), Fraction(1, 2)])).written
    assert written.weights[0].places.tolist() == [2, 3, math.inf]
    assert (written.errors.given.tolist(), written.alphas.given.tolist()) == ([False], [True])


@pytest.mark.parametrize("labels", [(0, 1), (1, 2), ("no", "yes"), (False, True), (-2, -1)])
def test_weak_classifiers_may_answer_in_signs(labels):
    low, high = labels
    rounds = [ROUND, {"alpha": 0, "stump": STUMP}, {"alpha": 0, "predictions": [1, 1, 1]}]
    run = run_of(
        CLEAN | {"y": [high, low, high], "rounds": rounds, "predictions": [high, low, low]}
    )
    assert run.signs
    assert [answers.tolist() for answers in run.answers] == [[1, 0, 0], [1, 0, 0], [1, 1, 1]]
    assert run.predictions.tolist() == [1, 0, 0]


def test_signs_are_decided_once_and_only_for_weak_classifiers_of_two_classes():
    mixed = [{"alpha": ALPHA, "predictions": said} for said in ([1, 0, 0], [1, 1, -1])]
    run = run_of(CLEAN | {"y": [1, 0, 1], "rounds": mixed})
    assert not run.signs
    assert [answers.tolist() for answers in run.answers] == [[1, 0, 0], [1, 1, -1]]
    assert run_of(CLEAN | {"y": [1, 0, 1]}).predictions.tolist() == [1, -1, -1]
    assert not run_of(CLEAN | {"y": [2, 3, 4]}).signs


def test_large_integers_are_kept_apart_or_refused():
    big = [2**60 + 1, 2**60, 2**60 + 1]
    labelled = with_round(predictions=[big[0], big[1], big[1]]) | {"y": big, "predictions": None}
    assert check(labelled).verdict == "pass"
    for X in ([[x] for x in big], [[x, 0.5] for x in big], [[x + 2**70] for x in big]):
        with pytest.raises(Refusal, match="one number in float64"):
            run_of(CLEAN | {"X": X})


def test_a_stump_may_be_constant_or_categorical():
    constant = {"feature": 0, "left": 1, "right": 1}
    stumps = [constant, constant | {"category": "b", "right": -1}]
    run = run_of(
        CLEAN | {"X": ["a", "b", "c"], "rounds": [{"alpha": 1, "stump": s} for s in stumps]}
    )
    assert [answers.tolist() for answers in run.answers] == [[1, 1, 1], [0, 1, 0]]
    assert run.stump_answers(run.trace.rounds[1].stump).tolist() == [0, 1, 0]


def test_stumps_counted_from_one():
    wide = CLEAN | {"X": [[0, 9], [1, 9], [2, 9]]}
    run = run_of(wide | {"rounds": [{"alpha": ALPHA, "stump": STUMP | {"feature": 1}}]})
    assert run.answers[0].tolist() == [0, 0, 0]
    assert run.counted_from_one().answers[0].tolist() == [1, 0, 0]
    assert run.counted_from_one().counted_from_one() is None
    words = run.trace.__dict__ | {"X": [["a", 0], ["b", 1], ["c", 2]]}
    assert run_of(words).counted_from_one() is None


REAL = CLEAN | {"variant": "real", "rounds": [{"outputs": [2.5, -0.5, 0]}]}
THREE = REAL | {"y": [0, 1, 2], "rounds": [{"outputs": [[2, -1, -1], [-1, -1, 2], [-1, 2, -1]]}]}


def test_real_valued_rounds():
    for document, favoured in [(REAL, [1, 0, 1]), (THREE, [0, 2, 1])]:
        run = run_of(document)
        assert run.written.outputs[0].values.tolist() == document["rounds"][0]["outputs"]
        assert (run.alphas.tolist(), run.answers[0].tolist()) == ([1], favoured)


@pytest.mark.parametrize(
    ("document", "advice"),
    [
        (CLEAN | {"rounds": [{"predictions": [1, -1, 1]}]}, 'na = "string"'),
        (CLEAN | {"rounds": [ALPHA]}, "an object with keys such as alpha"),
        (with_round(stump=STUMP | {"threshold": None}), '"Inf" or "-Inf"'),
        (with_round(stump=STUMP | {"feature": 1}), "count from 0, not from 1"),
        (with_round(stump=STUMP | {"category": 1}), "expected a string"),
        (with_round(rows=[1, 2, 3]), "count from 0, not from 1"),
        (with_round(alpha=[1, 2]), "got a list of 2"),
        (with_round(alpha="0,35"), "such as 0.3"),
        (with_round(outputs=[1, 1, 1]) | {"variant": "m1"}, 'the variant "real" or "gentle"'),
        (CLEAN | {"X": [["NA"], [1], [2]]}, "row 0: 'NA' is not a finite number"),
        (CLEAN | {"X": [[0], ["NA"], [2]]}, "row 1: 'NA' is not a finite number"),
        (CLEAN | {"X": {"x": [0, 1, 2]}}, "a list of rows"),
        (CLEAN | {"X": [{"x": 0}, {}, {"x": 2}]}, "is a value missing"),
        (CLEAN | {"y": [[1, 0], [0, 1], [1, 0]]}, "a number or a string"),
        (CLEAN | {"predictions": []}, "expected 3 values"),
        (CLEAN | {"probabilities": [0.7, 0.3, 0.3]}, "a probability for each class"),
        (REAL | {"rounds": [{"outputs": [[-1, 1]] * 3}]}, "one number, h"),
        (THREE | {"rounds": REAL["rounds"]}, "an output for each class"),
        (THREE | {"variant": "gentle"}, "two classes"),
    ],
)
def test_what_has_no_one_meaning_gets_advice(document, advice):
    with pytest.raises(Refusal, match=advice):
        run_of(document)


def test_the_shipped_schema_is_not_stale(capsys):
    jsonschema.Draft202012Validator.check_schema(schema())
    assert main(["check", "--schema"]) == 0
    shipped = (Path(__file__).parents[2] / "docs/trace.schema.json").read_text(encoding="utf-8")
    advice = "run: adaboost-ref check --schema > docs/trace.schema.json"
    assert json.loads(capsys.readouterr().out) == json.loads(shipped), advice


TRACE_KEYS = [*schema()["properties"], "other"]
ROUND_KEYS = ["alpha", "predictions", "stump", "outputs", "error", "weights", "rows", "other"]
ATOMS = [None, True, 0, 1, 1.0, -1, 0.5, "1/3", "Inf", "a", "real", "other", {}, [], STUMP, ROUND]
VALUES = st.recursive(st.sampled_from(ATOMS), lambda v: st.lists(v, max_size=2), max_leaves=3)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([CLEAN, REAL]), st.sampled_from(TRACE_KEYS + ROUND_KEYS * 2), st.data())
def test_the_schema_takes_just_what_the_reader_takes(clean, key, data):
    document = json.loads(json.dumps(clean))
    holder = document["rounds"][0] if key in ROUND_KEYS else document
    holder[key] = data.draw(VALUES)
    if data.draw(st.integers(0, 9)) == 0:
        del holder[key]
    try:
        parse(document)
    except Refusal:
        assert not SCHEMA.is_valid(document)
    else:
        SCHEMA.validate(document)


def test_the_schema_refuses_a_round_with_only_an_alpha():
    assert not SCHEMA.is_valid(CLEAN | {"rounds": [{"alpha": 1}]})
