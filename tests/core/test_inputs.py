"""What `boost` and the model take, and what they refuse."""

from decimal import Decimal
from fractions import Fraction
from math import inf, nan

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from adaboost_reference import Stump, boost

X = list(range(10))
Y = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
STUMPS = [Stump(0, 2.5, 1, -1), Stump(0, 8.5, 1, -1), Stump(0, 5.5, -1, 1)]  # 李航's example 8.1
FRAME = pd.DataFrame({"size": [1, 2, 3, 4], "colour": ["red", "blue", "red", "green"]})


@pytest.mark.parametrize(
    "rows",
    [
        X,
        range(10),
        [(x,) for x in X],
        [np.array([x]) for x in X],
        [[Fraction(x)] for x in X],
        [[Decimal(x), "same"] for x in X],
        *(np.array(X, dtype=t)[:, None] for t in ["u1", "i8", "f2", "f4", "f8", object]),
        pd.Series(X, index=X[::-1]),
        *(pd.DataFrame({"x": X}, dtype=t) for t in ["int64", "Int64", "Float64", "category"]),
        pd.DataFrame({"x": pd.array(X), "flag": pd.array([True] * 10), "word": ["a"] * 10}),
    ],
)
def test_every_form_of_table_gives_the_same_run(rows):
    model = boost(rows, Y, 3)
    assert [r.classifier for r in model.rounds] == STUMPS
    assert model.predict(rows).tolist() == Y


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_a_column_of_strings_is_categorical(dtype):
    model = boost(FRAME.astype({"colour": dtype}), [1, 0, 1, 0])
    assert model.rounds[0].classifier == Stump(1, None, 1, 0, "red")
    assert model.predict([[9, "red"], [9, "never seen"]]).tolist() == [1, 0]


def test_digits_in_strings_stay_text():
    model = boost(np.array([["1"], ["2"], ["3"]]), [0, 1, 0])
    assert model.rounds[0].classifier == Stump(0, None, 1, 0, "2")


@pytest.mark.parametrize("x", [[2**53, 2**53 + 2, 2**53 + 3], [0, Fraction(1, 3), 1 / 3 + 2**-54]])
def test_numbers_beside_strings_are_doubles_in_search_and_vote_alike(x):
    rows = [[value, "same"] for value in x]
    assert boost(rows, [0, 0, 1], 1).predict(rows).tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    ("negative", "positive"),
    [
        (0, 1),
        (1, 2),
        (False, True),
        (-0.5, 0.1),
        ("no", "yes"),
        ("否", "是"),
        ("10", "9"),
        ("", " "),
        ("a", "a\0"),
        (-1, 2**63 + 1),
        (0.5, 2**53 + 1),
        (10**30, 10**30 + 1),
        (Fraction(1, 3), Fraction(1, 2)),
    ],
)
def test_any_two_labels(negative, positive):
    y = [positive if label == 1 else negative for label in Y]
    model = boost(X, y, 3)
    assert model.classes.tolist() == [negative, positive]
    assert [(type(p), p) for p in model.predict(X).tolist()] == [(type(v), v) for v in y]
    assert np.sign(model.decision_function(X)).tolist() == Y
    assert model.rounds[0].classifier.predict([0, 9]).tolist() == [positive, negative]


def test_huge_labels_stay_apart():
    y = [-1, 2**63 + 1, 2**63 + 2]
    assert boost([0, 1, 2], y).predict([0, 1, 2]).tolist() == y


@pytest.mark.parametrize("dtype", ["int8", "float32", "Int64", "category", "string", object])
def test_labels_in_a_series_go_by_position(dtype):
    y = pd.Series(Y, index=X[::-1]).astype(dtype)
    assert boost(X, y, 3).predict(X).tolist() == y.tolist()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[0, 1], [2, nan]], "X, column 1, row 1: nan"),
        (np.array([[0, -inf], [2, 3]]), "X, column 1, row 0: -inf"),
        ([["a", 1], ["b", inf]], "X, column 1, row 1: inf"),
        ([0, None], "X, column 0, row 1: None"),
        ([0, 10**400], "X, column 0, row 1: 1000"),
        ([1j, 0], "X, column 0, row 0: 1j is not a finite number or a string"),
        ([0, "1"], "row 1: '1' is not a finite number, as row 0 is"),
        (["a", 1], "row 1: 1 is not a string, as row 0 is"),
        (pd.DataFrame({"a": [0, 1], "b": pd.array([1, None])}), "X, column 1, row 1"),
        (pd.DataFrame({"a": ["x", None]}, dtype="string"), "X, column 0, row 1"),
        (pd.DataFrame({"a": [None, "x"]}, dtype="category"), "X, column 0, row 0"),
        (pd.Series([[0, 1], [2, 3]]), "X, column 0, row 0"),
        ([[0, 1], [2]], "X is ragged: row 1"),
        ([[0, 1], 2], "X is ragged: row 1"),
        *((rows, "X must be a dense table") for rows in [[], [[], []], None, "ab", {"a": [0, 1]}]),
        (np.zeros((2, 1, 1)), r"X must be .* shape \(2, 1, 1\)"),
        (pd.DataFrame(), "X must be a dense table"),
    ],
)
def test_a_bad_table_is_refused_in_fitting_and_predicting(rows, message):
    with pytest.raises(ValueError, match=message):
        boost(rows, [0, 1])
    with pytest.raises(ValueError, match=message):
        boost([0, 1], [0, 1]).predict(rows)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"y": [0, 1]}, r"X has 3 rows, but y has shape \(2,\)"),
        ({"y": [[0, 1]] * 3}, r"y has shape \(3, 2\)"),
        ({"y": None}, "y has shape"),
        ({"y": ["a"] * 3}, "y has only one class, 'a'"),
        ({"y": [1, 1.0, True]}, "y has only one class"),
        *(({"y": [0, 1, bad]}, "y, row 2") for bad in [nan, inf, None, "1", pd.NA]),
        ({"y": ["a", "b", nan]}, "y, row 2"),
        ({"X": range(1001), "y": range(1001)}, "1,001 classes; the limit is 1,000"),
        ({"sample_weight": [1, 1]}, "X has 3 rows, but sample_weight"),
        *(({"sample_weight": [1, bad, 1]}, "sample_weight, row 1") for bad in [-1, nan, inf, "1"]),
        *(({"sample_weight": [bad] * 3}, "sample_weight must") for bad in [0, "1"]),
        *(({"n_rounds": bad}, "n_rounds") for bad in [0, -1, 2.5, "3", None]),
        *(
            ({"learning_rate": bad}, "learning_rate")
            for bad in [0, -1, nan, inf, 10**400, "1", None, True]
        ),
        ({"learning_rate": 0.5, "arithmetic": "exact"}, 'learning_rate.*"certified"'),
        *(({name: "x"}, name) for name in ["criterion", "arithmetic", "variant", "resample"]),
        *(
            ({"learner": bad}, "learner must")
            for bad in ["stump", DecisionTreeClassifier, STUMPS[0], [1], [DecisionTreeClassifier]]
        ),
        *(
            ({"resample": "train", "draws": bad}, "draws must")
            for bad in [-1, 1.5, None, "x", [0.5], [[]], [[0]], [[1.01]], [[nan]], [["a"]]]
        ),
        *(({"draws": bad}, "unless resample is given") for bad in ["copies", [[0.5]]]),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        boost(**{"X": [0, 1, 2], "y": [0, 1, 0]} | arguments)


@pytest.mark.parametrize("method", ["predict", "decision_function"])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([[[1]]], "X has 1 columns, but the model has 2"),
        ([[[1, "red", 2]]], "X has 3 columns, but the model has 2"),
        ([[["1", "red"]]], "column 0: the model was fitted on numbers"),
        ([[[1, 2]]], "column 1: the model was fitted on strings"),
        ([FRAME[["colour", "size"]]], r"X has the columns \['colour', 'size'\]"),
        ([FRAME, -1], "n_rounds"),
        ([FRAME, 1.5], "n_rounds"),
    ],
)
def test_predicting_needs_the_columns_that_were_fitted(method, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(boost(FRAME, [1, 0, 1, 0]), method)(*arguments)


@pytest.mark.parametrize("resample", [None, "train"])
def test_changing_the_arguments_afterwards_changes_nothing(resample):
    rows, y, shares = np.array(X, dtype=float), np.array(Y), np.ones(10)
    draws = np.linspace([0.05] * 3, 0.95, 10).T if resample else 0
    model = boost(rows, y, 3, sample_weight=shares, resample=resample, draws=draws)
    before = [step.weights.tolist() for step in model.steps()], model.predict(X).tolist()
    for array in [rows, y, shares, np.asarray(draws)]:
        array[...] = 0
    assert len(before[0]) >= 2
    assert ([step.weights.tolist() for step in model.steps()], model.predict(X).tolist()) == before


def test_one_long_string_does_not_widen_every_cell():
    """As a fixed-width array, this column would take 400 GB."""
    X = ["a", "b"] * 50_000
    X[0] = "c" * 1_000_000
    assert boost(X, [1, -1] * 50_000).rounds[0].classifier.category == "b"


def test_whole_weights_past_2_to_the_53_stay_exact():
    model = boost([0, 1], [1, -1], sample_weight=[2**53 + 1, 1], arithmetic="exact")
    assert model.weights(0)[1].q == 2**53 + 2


def test_the_defaults_are_fifty_rounds_and_the_seed_0():
    assert len(boost(X, Y).rounds) == 50
    assert boost(X, Y, resample="train").rounds == boost(X, Y, resample="train", draws=0).rounds


@pytest.mark.parametrize("rows", [[[0], [1, 2]], [[0, 1], [2]]])
def test_a_longer_or_shorter_row_is_ragged(rows):
    with pytest.raises(ValueError, match="ragged: row 1"):
        boost(rows, [1, -1])


@pytest.mark.parametrize("name", ["area", "width"])
def test_a_renamed_column_is_refused(name):
    with pytest.raises(ValueError, match="has the columns"):
        boost(FRAME, [1, -1, 1, 1]).predict(FRAME.rename(columns={"size": name}))


def test_a_negative_draw_is_refused():
    with pytest.raises(ValueError, match="draws must be"):
        boost(X, Y, resample="train", draws=[[0.5, -0.5]])


@pytest.mark.parametrize("y", [[[label] for label in Y], np.c_[Y], pd.DataFrame({"y": Y})])
def test_y_may_be_a_column(y):
    assert boost(X, y, 3).predict(X).tolist() == Y


MASKED = np.ma.array([[0.0], [1.0], [0.0]], mask=[[0], [1], [0]])


@pytest.mark.parametrize("name", ["X", "y", "sample_weight"])
@pytest.mark.parametrize("cells", [MASKED, MASKED[:, 0], list(MASKED), list(MASKED[:, 0])])
def test_a_masked_cell_is_a_missing_value(name, cells):
    with pytest.raises(ValueError, match=f"{name}, row 1: a masked cell"):
        boost(**{"X": [0, 1, 2], "y": [0, 1, 0], name: cells})


def test_a_masked_cell_in_a_row_of_a_list_is_missing_too():
    with pytest.raises(ValueError, match="row 1: masked"):
        boost([[0, 0], [1, np.ma.masked]], [0, 1])


def test_a_mask_that_hides_nothing_changes_nothing():
    assert boost(np.ma.array(X), np.ma.array(Y, mask=False), 3).predict(X).tolist() == Y


NANOSECONDS = [1_700_000_000_000_000_000, 1_700_000_000_000_000_001]


class Arrow:
    """As pyarrow's table, whose `columns` are the data."""

    def __init__(self, **data):
        self.data, self.column_names = data, list(data)
        self.columns = [np.array(column) for column in data.values()]

    def __array__(self, dtype=None, copy=None):
        return np.column_stack(self.columns)

    def __getitem__(self, name):
        return np.array(self.data[name])


@pytest.mark.parametrize(
    "rows",
    [
        NANOSECONDS,
        np.array(NANOSECONDS),
        np.array(NANOSECONDS, dtype="datetime64[ns]"),
        [[t, 0.5] for t in NANOSECONDS],
        [[t, "a"] for t in NANOSECONDS],
        pd.DataFrame({"t": NANOSECONDS, "x": [0.5, 0.5]}),
        Arrow(t=NANOSECONDS, x=[0.5, 0.5]),
        [2**53, 2**53 + 1],
        [Fraction(1, 3), 1 / 3],
        [Decimal("0.1"), Decimal("0.10000000000000000001")],
    ],
)
def test_values_that_float64_would_merge_are_refused(rows):
    with pytest.raises(ValueError, match=r"column 0, rows 0 and 1: .* one number in float64"):
        boost(rows, [0, 1])


@pytest.mark.parametrize("x", [[2**53 - 1, 2**53], [10**18, 10**18 + 10**9], [1e300, 2e300]])
def test_large_values_that_stay_apart_are_taken(x):
    assert boost(x, [0, 1]).predict(x).tolist() == [0, 1]


@pytest.mark.parametrize("y", [np.array(NANOSECONDS), NANOSECONDS, [*NANOSECONDS, 0.5]])
def test_large_labels_stay_apart(y):
    assert boost(range(len(y)), y).predict(range(len(y))).tolist() == list(y)


def test_large_weights_beside_floats_stay_exact():
    model = boost([0, 1], [1, -1], sample_weight=[2**64 + 1, 1.0], arithmetic="exact")
    assert model.weights(0)[1].q == 2**64 + 2


def test_a_model_fitted_on_an_arrow_table_predicts_another():
    model = boost(Arrow(x=X), Y, 3)
    assert model.predict(Arrow(x=[4, 7])).tolist() == [-1, 1]
    with pytest.raises(ValueError, match="has the columns"):
        model.predict(Arrow(z=X))
