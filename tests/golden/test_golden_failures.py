"""The comparisons are computed: spoil a printed number, the data or a formula, and they fail."""

from decimal import Decimal

import pytest

from adaboost_reference import Stump, algorithm, books, formulas, stumps
from adaboost_reference.books import esl, g3, harrington, lihang
from adaboost_reference.stumps import Cut

ITEMS = [(n, item) for n in books.EXAMPLES if n != "esl" for item in getattr(books, n).PRINTED]


def failed(out):
    return [row[0] for row in out.rows if row[-1] == "FAILED"]


@pytest.mark.parametrize(("name", "item"), ITEMS)
def test_a_printed_number_that_is_off_in_its_last_place(reproduce, monkeypatch, name, item):
    printed = getattr(books, name).PRINTED
    number = Decimal(printed[item])
    unit = Decimal(10) ** max(number.as_tuple().exponent, -15)  # the 16th is a float's noise
    monkeypatch.setitem(printed, item, str(number + unit))
    out = reproduce(name)
    assert (out.code, failed(out)) == (1, [name])
    assert "UNEXPLAINED" in out.text.partition("Summary")[0]
    assert "Every difference is explained" not in out.text


def test_a_number_that_is_corrected_no_longer_has_its_cause(reproduce, monkeypatch):
    monkeypatch.setitem(lihang.PRINTED, "α₃", "0.7520")
    assert failed(reproduce()) == ["lihang", "g3"]


def test_an_example_of_one_line_is_shown_when_it_fails(reproduce, monkeypatch):
    monkeypatch.setitem(harrington.PRINTED, "f, row 1", "1.17568764")
    out = reproduce()
    assert (out.code, failed(out)) == (1, ["harrington"])
    assert "1.17568764" in out.text


def test_other_data(reproduce, monkeypatch):
    monkeypatch.setattr(lihang, "Y", (1, 1, -1, -1, -1, -1, 1, 1, 1, -1))
    out = reproduce("lihang")
    assert out.code == 1
    assert "✗ The three stumps are the book's" in out.text


def test_a_notebook_with_another_third_classifier(reproduce, monkeypatch):
    monkeypatch.setattr(g3, "NOTEBOOK", [*g3.NOTEBOOK[:2], Stump(0, 6.5, 1, -1)])
    out = reproduce("g3")
    assert out.code == 1
    assert "✗ α₃ G₃(x) is exactly the same" in out.text
    assert "✗ So are Z₃" in out.text


def test_esls_single_stump_is_compared(reproduce, monkeypatch):
    monkeypatch.setattr(esl, "SEEDS", [0])
    monkeypatch.setitem(esl.PRINTED, "one stump", "35.8")
    out = reproduce("esl")
    assert out.code == 1
    assert "✗ The book's 35.8%" in out.text


BROKEN = {
    "e counts rows": ("weighted_error", lambda w, y, g, n: w.mean() * int((g != y).sum())),
    "e of the right rows": ("weighted_error", lambda w, y, g, n: w[g == y].sum()),
    "e without y": ("weighted_error", lambda w, y, g, n: (w * n.vector(g != 1)).sum()),
    "α a third": ("alpha", lambda e, n: n.log((1 - e) / e) / 3),
    "α negated": ("alpha", lambda e, n: n.log(e / (1 - e)) / 2),
    "α complex": ("alpha", lambda e, n: n.log(e - 1) / 2),
    "α NaN": ("alpha", lambda e, n: float("nan")),
    "α raises": ("alpha", lambda e, n: 1 / 0),
    "Z is 1": ("normalizer", lambda w, a, y, g, n: 1),
    "Z without the minus": ("normalizer", lambda w, a, y, g, n: (w * n.exp(a * y * g)).sum()),
    "Z without y": ("normalizer", lambda w, a, y, g, n: (w * n.exp(-a * g)).sum()),
    "w not normalised": ("next_weights", lambda w, a, z, y, g, n: w * n.exp(-a * y * g)),
    "w unchanged": ("next_weights", lambda w, a, z, y, g, n: w),
    "w without y": ("next_weights", lambda w, a, z, y, g, n: w / z * n.exp(-a * g)),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_formula(reproduce, monkeypatch, fault):
    name, broken = BROKEN[fault]
    monkeypatch.setattr(getattr(formulas, name), "__code__", broken.__code__)  # for every caller
    out = reproduce()
    assert out.code == 1
    assert {"lihang", "g3", "heart"} <= set(failed(out))


@pytest.mark.parametrize(
    ("function", "broken"),
    [
        (stumps.best_stump, lambda X, y, w, numbers, cost: Stump(0, 2.5, 1, -1)),
        (stumps.all_cuts, lambda X: [Cut(0, 2.5), Cut(0, 8.5)]),
        (stumps.cheapest, lambda costs, numbers: len(costs) - 1),
        (algorithm.score, lambda votes, f: f),
    ],
    ids=["one stump", "a cut is missing", "the last cut", "no vote"],
)
def test_a_broken_line_of_the_reading_path(reproduce, monkeypatch, function, broken):
    monkeypatch.setattr(function, "__code__", broken.__code__)
    assert reproduce("lihang").code == 1
