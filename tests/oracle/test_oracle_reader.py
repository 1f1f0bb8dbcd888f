"""A trace that cannot be judged is refused, with the path of the bad field."""

import copy
import io
import json
import sys
from math import inf, nan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adaboost_reference.cli import main
from adaboost_reference.oracle import check
from adaboost_reference.oracle.trace import fields
from adaboost_reference.oracle.trace import text as json_text
from adaboost_reference.oracle.trace.format import parse
from adaboost_reference.oracle.trace.run import read_run
from oracle.trace_samples import ALPHAS, ERRORS, NORMALIZERS, found, lihang, stump
from oracle.trace_zoo import LIHANG, Boost, data, random_draw


def with_round(**given):
    return lihang() | {"rounds": [lihang()["rounds"][0], {"alpha": 1.0} | given]}


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, *options):
        path = tmp_path / "trace.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return main(["check", str(path), *options]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("document", "path", "problem"),
    [
        ([], "", "an object with keys such as X, y, rounds"),
        ({"X": [[0]], "y": [1]}, "", "`rounds`"),
        (lihang(prediction=[]), "", "unknown key 'prediction': did you mean 'predictions'?"),
        (lihang(Y=[]), "", "did you mean 'y'?"),
        (lihang(zzz=1), "", "the keys are X, y, rounds"),
        (with_round(eror=0.1), ".rounds[1]", "did you mean 'error'?"),
        (with_round(stump=stump(1, 1) | {"treshold": 1}), ".rounds[1].stump", "'threshold'?"),
        (lihang(version=0), ".version", "0"),
        (lihang(X=[]), ".X", "expected a list of rows"),
        (lihang(X=[[]] * 10), ".X", "not empty"),
        (lihang(X=[list(range(10))]), ".X", "write a list for each row"),
        (lihang(X=[[0, 1], *LIHANG[0][1:]]), ".X", "ragged"),
        (lihang(X=[*LIHANG[0][1:], [nan]]), ".X", "row 9"),
        (lihang(X=[*LIHANG[0][1:], ["9"]]), ".X", "row 9"),
        (lihang(X=[*LIHANG[0][1:], [10**400]]), ".X", "row 9"),
        (lihang(X=[*LIHANG[0][1:], [None]]), ".X[9]", "missing"),
        (lihang(X_eval=LIHANG[0][1:]), ".X_eval", "must begin with the rows of X"),
        (lihang(y=[1] * 10), ".y", "only one class"),
        (lihang(y=[1, -1]), ".y", "10 rows"),
        (lihang(y=["a", *LIHANG[1][1:]]), ".y", "row 1"),
        (lihang(X=[[0]] * 1001, y=list(range(1001))), ".y", "the limit is 1,000"),
        (lihang(n_rounds=0), ".n_rounds", ">= 1"),
        (lihang(predictions=[1]), ".predictions", "expected 10 values"),
        (lihang(scores=[1]), ".scores", "expected 10 values"),
        (lihang(scores=[[1, 2, 3]] * 10), ".scores", "for each class"),
        (lihang(scores=[[1, 2]] * 9 + [1]), ".scores", "for each class"),
        (lihang(y=[0, *LIHANG[1][1:]], scores=[1] * 10), ".scores", "for each class"),
        (lihang(sample_weight=[0] * 10), ".sample_weight", "not all 0"),
        (lihang(sample_weight=[-1] * 10), ".sample_weight", "negative"),
        (lihang(learning_rate=0), ".learning_rate", "> 0"),
        (lihang(learning_rate=inf), ".learning_rate", "finite"),
        (lihang(variant="real"), ".rounds[0]", "needs `outputs`"),
        (lihang(variant="modest"), ".variant", "'modest'"),
        (lihang(variant="AdaBoost.R2"), ".variant", "AdaBoost.R2 has other formulas"),
        (lihang(variant="LogitBoost"), ".variant", "LogitBoost has other formulas"),
        (lihang(0), ".rounds", "nothing to check"),
        (lihang(0, predictions=LIHANG[1]), ".rounds", "nothing to check"),
        (lihang(0, n_rounds=3, learner="other"), ".rounds", "nothing to check"),
        (with_round(), ".rounds[1]", "needs `predictions` or `stump`"),
        (with_round(alpha={}), ".rounds[1].alpha", "got an object"),
        (with_round(alpha="1/0"), ".rounds[1].alpha", "expected a number"),
        (with_round(predictions=[1]), ".rounds[1].predictions", "expected 10 values"),
        (with_round(stump=stump(1, 1), weights=[1, 2]), ".rounds[1].weights", "expected 10 values"),
        (with_round(stump=stump(1, 1), rows=[10]), ".rounds[1].rows", "no row 10"),
        (with_round(stump=stump(1, 1), rows=[0, -1]), ".rounds[1].rows[1]", ">= 0"),
        (with_round(stump=stump(1, 1, feature=1)), ".rounds[1].stump.feature", "no column 1"),
        (with_round(stump=stump(None, 1)), ".rounds[1].stump", "needs a `threshold`"),
        (lihang(X=[[c] for c in "abcdefghij"]), ".rounds[0].stump", "needs a `category`"),
    ],
)
def test_a_malformed_trace_exits_2_with_the_path(run, document, path, problem):
    code, out, err = run(document, "--json")
    assert (code, out) == (2, "")
    assert problem in err
    assert err.endswith(f" - at `${path}`\n")


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "where it ends"),
        (b"```json\n{}", "where it has '```json"),
        (b'{"X": [[0]],\n "y": [1,]}', "line 2"),
        (b"{}\n{}", "not JSON"),
        ('{"y": ["是"]}'.encode("gbk"), "write it in UTF-8"),
        (b'{"y": 1, "y": 2}', "the key 'y' stands twice"),
        (b'{"rounds": [{"alpha": 1, "alpha": 2}]}', "the key 'alpha' stands twice"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="nested"),
        pytest.param(b'{"y": ' + b"[" * 400 + b"]" * 400 + b"}", "`rounds`", id="deep"),
        pytest.param(b"9" * 5000, "has 5000 digits\n", id="digits"),
        (b'{"version": 2, "new": 1}', "version 2, and this release reads version 1"),
    ],
)
def test_an_unreadable_file_exits_2(run, content, problem):
    code, out, err = run(content)
    assert (code, out) == (2, "")
    assert problem in err


@pytest.mark.parametrize("tolerance", ["0", "-1", "0.5", "nan"])
def test_a_bad_tolerance(run, tolerance):
    code, _, err = run(lihang(), f"--tolerance={tolerance}")
    assert (code, "between 0 and 0.5" in err) == (2, True)


def test_a_missing_file(tmp_path, capsys):
    assert main(["check", str(tmp_path / "none.json")]) == 2
    assert "none.json" in capsys.readouterr().err


def test_the_limits(run, monkeypatch):
    assert "limit of 100,000" in run(lihang() | {"rounds": [{"alpha": 0}] * 100_001})[2]
    wide = lihang(1, X=[[0]] * 20_001, y=[1, -1] * 10_000 + [1])
    assert "limit of 200,000,000" in run(wide | {"rounds": wide["rounds"] * 10_000})[2]
    many = lihang(1, X=[[0]] * 51_000, y=list(range(1000)) * 51)
    assert "limit of 50,000,000" in run(many)[2]
    monkeypatch.setattr(json_text, "MAX_BYTES", 10**6)
    assert "limit of 1 MB" in run(b" " * (10**6 + 1))[2]


@pytest.mark.parametrize(
    ("limit", "size"), [("MAX_ROUNDS", 3), ("MAX_ANSWERS", 10 * 3), ("MAX_SUMS", 10 * 2)]
)
@pytest.mark.parametrize(
    "change",
    [
        {},
        {"X": list(range(10)), "scores": [nan] * 10},
        {"X": [[[x], [0]] for x in range(10)]},
        {"X": [[x, "],["] for x in range(10)], "y": ['"alpha":,', "b,"] * 5},
    ],
)
def test_a_limit_is_applied_before_the_values_are_read(monkeypatch, limit, size, change):
    content = json.dumps(lihang() | change).encode()
    monkeypatch.setattr(fields, limit, size)
    assert len(json_text.load(content)["rounds"]) == 3
    monkeypatch.setattr(fields, limit, size - 1)
    monkeypatch.setattr(json_text, "_decode", pytest.fail)
    with pytest.raises(ValueError, match=f"limit of {size - 1}"):
        json_text.load(content)


@pytest.mark.parametrize(
    ("n_rows", "tolerance"),
    [(167, 1e-5), (168, 168 / 2**24), (16_777, 16_777 / 2**24), (16_778, 1e-3)],
)
def test_the_default_tolerance_grows_with_the_rows_between_two_bounds(n_rows, tolerance):
    trace = {"X": [0] * n_rows, "y": [0] + [1] * (n_rows - 1), "rounds": []}
    assert read_run(parse(trace)).tolerance == tolerance


def test_running_out_of_memory_is_a_refusal(run, monkeypatch):
    def exhausted(*args, **options):
        raise MemoryError

    monkeypatch.setattr(json_text, "_decode", exhausted)
    code, out, err = run(lihang())
    assert (code, out, err.count("\n"), "memory" in err) == (2, "", 1, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_from_a_file_or_standard_input(run, monkeypatch, encoding):
    content = json.dumps(Boost()(*data(0, classes="是否"), 2)[0], ensure_ascii=False)
    assert run(content.encode(encoding))[0] == 0
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode(encoding))))
    assert main(["check", "-"]) == 0


def test_the_report_as_json(run):
    code, out, _ = run(lihang(alpha=[ALPHAS[0], nan, inf], n_rounds=2), "--json")
    report = json.loads(out, parse_constant=pytest.fail)
    assert (code, report["verdict"]) == (1, "fail")
    assert list(report)[:4] == ["verdict", "findings", "notes", "conventions"]
    assert [(f["round"], f["cause"]) for f in report["findings"]] == [
        (2, None),
        (3, "extra-rounds"),
    ]
    assert report["findings"][0]["message"].startswith("round 2: alpha is nan")


def test_the_command_line_declares_settings(run):
    slow, _ = Boost(rate=0.5)(*data(0, classes="abc"), 4)
    assert run(slow | {"learning_rate": 1})[0] == 1
    assert run(slow | {"learning_rate": 1}, "--learning-rate", "0.5")[0] == 0
    assert run(slow, "--variant", "M1")[0] == 1
    assert run(lihang(2, n_rounds=3), "--learner", "other")[0] == 0


@pytest.mark.parametrize("text", ["\x1b[2J", "\nPASS\n", "\u202e", "\ud800", "[red]x[/red]"])
def test_users_text_stays_text(run, text):
    answer = with_round(predictions=[text] * 10)
    category = {"X": [[text], ["~"]], "y": [text, "~"], "rounds": [], "n_rounds": 1}
    for document in (answer, category, lihang(**{text: 1}), lihang(variant=text)):
        code, out, err = run(document)
        assert code in (1, 2)
        assert ascii(text)[1:-1] in out + err
        assert "PASS" not in (out + err).split("\n")


def test_numpy_values_are_read_from_python():
    X, y = map(np.array, LIHANG)
    rounds = [{"alpha": np.float32(ALPHAS[0]), "predictions": np.where(X[:, 0] < 3, 1, -1)}]
    assert found({"X": X, "y": list(y), "rounds": tuple(rounds), "n_rounds": np.int64(1)}) == []
    with pytest.raises(ValueError, match="cannot be written as JSON"):
        check(lihang(y=[object()] * 10))


SEEDS = [
    lihang(error=ERRORS, normalizer=NORMALIZERS, n_rounds=4),
    Boost(rate=0.5)(*data(0, 6, "abc", text=True), 3, [0, 1, 2] * 2, [[1, "kind 1", 0]])[0],
    Boost(draw=random_draw)(*data(1, 12, (0, 1), noise=1), 3)[0],
]
NUMBERS = st.sampled_from([0, 1, -1, 2, 0.5, nan, inf, -inf, 1e308, -1e308, 5e-324, 2**63, 10**400])
JUNK = NUMBERS | st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=2),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(SEEDS), st.randoms(use_true_random=False), st.lists(JUNK, max_size=2))
def test_a_damaged_trace_is_judged_or_refused_with_a_path(seed, rng, junk):
    document = copy.deepcopy(seed)
    for value in junk:
        place, key = document, rng.choice([*document, "rounds", "rounds", "rounds"])
        while isinstance(inner := place.get(key) if place is document else place[key], list | dict):
            if not inner or rng.random() < 0.1:
                break
            place, key = (
                inner,
                rng.choice(list(inner if type(inner) is dict else range(len(inner)))),
            )
        place[key] = value
    try:
        report = check(json_text.load(json.dumps(document).encode()))
    except ValueError as error:
        assert " - at `$" in str(error)
    else:
        assert str(report).startswith(report.verdict.upper())
        assert (
            json.loads(json.dumps(report.as_dict(), allow_nan=False))["verdict"] == report.verdict
        )


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 300), st.integers(1, 9), st.binary(max_size=4))
def test_damaged_bytes_are_judged_or_refused(start, length, patch):
    content = json.dumps(lihang()).encode()
    try:
        report = check(json_text.load(content[:start] + patch + content[start + length :]))
    except ValueError as error:
        assert str(error).startswith("not JSON") or " - at `$" in str(error)
    else:
        assert str(report).startswith(report.verdict.upper())
