"""Right implementations pass and wrong ones fail. The zoo supplies the expected rounds."""

import numpy as np
import pytest

from adaboost_reference import boost
from adaboost_reference.oracle import check
from adaboost_reference.oracle.trace.record import from_model
from oracle.trace_samples import found, said
from oracle.trace_zoo import (
    CONVENTIONS,
    FAULTS,
    LIHANG,
    PLUS_MINUS_PLUS,
    TWO_CLASS_CONVENTIONS,
    Boost,
    copies,
    data,
    random_draw,
    tree,
    unit,
)

CLASSES = [(-1, 1), ("a", "b", "c"), ("no", "yes"), (0, 1, 2, 3, 4), (False, True)]
THREE = ("a", "b", "c")


@pytest.mark.parametrize("name", CONVENTIONS | TWO_CLASS_CONVENTIONS)
def test_a_right_convention_passes(name):
    switches = (CONVENTIONS | TWO_CLASS_CONVENTIONS)[name]
    for seed, classes in enumerate(CLASSES):
        if name in CONVENTIONS or len(classes) == 2:
            X, y = data(seed, classes=classes, text=seed in (1, 2))
            weights = [i % 4 * 0.7 for i in range(40)] if seed % 2 == 0 else None
            new_rows = data(99, 5, text=seed in (1, 2))[0]
            trace, _ = Boost(**switches)(X, y, 8, None if "draw" in switches else weights, new_rows)
            assert found(trace) == [], (seed, said(trace))


@pytest.mark.parametrize("name", FAULTS)
@pytest.mark.parametrize("shows", [(), ("error", "weights")])
def test_a_fault_fails_in_its_round_with_its_cause(name, shows):
    cause, switches = FAULTS[name]
    shown = 0
    for seed, classes in [(1, (0, 1)), (3, (1, 2)), (4, (1, 2))]:
        trace, bad = Boost(**switches, shows=shows)(*data(seed, 32, classes), 8)
        if bad:
            finding = check(trace).findings[0]
            assert finding.round <= bad if shows else finding.round == bad
            assert cause in finding.causes
            shown += 1
    assert shown


@pytest.mark.parametrize(
    ("name", "table", "bad", "alpha"),
    [  # as observed in public implementations
        ("ensemble's sign", PLUS_MINUS_PLUS, 4, 0.8047),
        ("α²", PLUS_MINUS_PLUS, 2, 0.4102),
        ("old total", PLUS_MINUS_PLUS, 2, 0.5882),
        ("added", PLUS_MINUS_PLUS, 2, 0.4928),
        ("wrong rows by ½ ln", LIHANG, 2, 0.5256),
        ("edge formula", ([[0], [1], [2], [3]], [1, 1, -1, 1]), 1, 0.2554),
    ],
)
def test_the_smallest_inputs(name, table, bad, alpha):
    cause, switches = FAULTS[name]
    trace, _ = Boost(**switches, shows=())(*table, 4)
    assert round(trace["rounds"][bad - 1]["alpha"], 4) == alpha
    finding = check(trace).findings[0]
    assert finding.round == bad
    assert cause in finding.causes


def test_every_fault_that_fits_is_named():
    trace, _ = Boost(**FAULTS["y == G"][1], shows=())(*LIHANG, 4)
    assert "half-step" in check(trace).findings[0].causes
    assert "gives all 4 of your alphas" in said(trace)
    # Half of ln is ½ ln: the same numbers are those of ln at a learning rate of ½.
    assert '"learning_rate": 0.5' in said(trace)
    assert found(trace | {"learning_rate": 0.5}) == []


def test_a_fault_that_explains_one_round_only_is_not_named():
    trace, _ = Boost(**FAULTS["added"][1], shows=())(*data(0), 6)
    trace["rounds"][3]["alpha"] *= 1.5
    assert found(trace) == [(2, None)]
    assert "no known fault" in said(trace)


@pytest.mark.parametrize("classes", [(-1, 1), THREE])
@pytest.mark.parametrize("rate", [0.1, 0.37, 1.2])
def test_an_undeclared_learning_rate(classes, rate):
    trace, _ = Boost(rate=rate, shows=())(*data(1, classes=classes), 6)
    del trace["learning_rate"]
    assert "undeclared-learning-rate" in check(trace).findings[0].causes
    assert f'"learning_rate": {rate} ' in said(trace)


def test_a_declared_learning_rate_that_is_not_used():
    trace, _ = Boost(shows=())(*data(1), 6)
    assert "undeclared-learning-rate" in check(trace | {"learning_rate": 0.5}).findings[0].causes


@pytest.mark.parametrize(("run", "declared"), [("m1", "samme"), ("samme", "M1")])
def test_an_undeclared_variant(run, declared):
    trace, _ = Boost(tree("gini", 2), variant=run, shows=())(*data(1, classes=THREE), 6)
    assert found(trace | {"variant": declared})[0] == (1, "undeclared-variant")
    assert f'"variant": "{run}"' in said(trace | {"variant": declared})


@pytest.mark.parametrize(
    ("cause", "switches"),
    [
        (
            "rate-misses-class-term",
            {"alpha": lambda s: (0.3 * np.log((1 - s.e) / s.e) + np.log(2)) / 2},
        ),
        ("rate-misses-update", {"update": lambda s: unit(s.w * np.exp(-s.a / 0.3 * s.g))}),
    ],
)
def test_a_learning_rate_that_misses_a_part(cause, switches):
    trace, _ = Boost(rate=0.3, shows=(), **switches)(*data(1, classes=THREE), 6)
    assert cause in check(trace).findings[0].causes


def test_sample_weights_that_are_ignored_or_not_given():
    weights = [1 + i % 3 for i in range(40)]
    ignoring, _ = Boost()(*data(1), 6)
    assert found(ignoring | {"sample_weight": weights}) == [(1, "sample-weight-ignored")]
    using, _ = Boost()(*data(1), 6, weights)
    del using["sample_weight"]
    assert "give them as `sample_weight`" in said(using)


def test_weights_rounded_to_four_places_on_many_rows():
    X, y = LIHANG
    rounding = Boost(update=lambda s: unit(s.w * np.exp(-s.a * s.g)).round(4), shows=())
    trace, bad = rounding(X * 300, y * 300, 4)
    assert found(trace) == [(bad, "weights-rounded")]


def test_weights_that_are_never_normalised_overflow():
    growing = Boost(update=lambda s: s.w * np.exp(2 * s.a * s.wrong), shows=())
    trace, bad = growing(*PLUS_MINUS_PLUS, 1500)
    assert found(trace)[0] == (bad, "weights-overflow")


def test_one_learner_object_in_every_round_gets_a_hint():
    trace, _ = Boost(shows=())(*data(1), 5)
    for entry in trace["rounds"]:
        entry["predictions"] = trace["rounds"][-1]["predictions"]
    assert "one learner object" in said(trace)


@pytest.mark.parametrize(
    ("draw", "causes"),
    [
        (random_draw, []),
        (copies, []),
        (lambda rng, w: rng.integers(len(w), size=len(w)), ["draws-ignore-weights"]),
        (lambda rng, w: random_draw(rng, w**3), ["draws-ignore-weights"]),
    ],
)
def test_draws_must_follow_the_weights(draw, causes):
    trace, _ = Boost(draw=draw, shows=())(*data(1, 600), 3)
    assert [cause for _, cause in found(trace)] == causes
    assert "no weight" not in said(trace)


@pytest.mark.parametrize(
    "options",
    [
        {"criterion": "gini", "sample_weight": [i % 3 for i in range(40)]},
        {"criterion": "entropy", "learning_rate": 0.3},
        {"criterion": "error", "variant": "m1"},
        {"resample": "replace"},
        {"resample": "replace", "draws": "copies"},
        {"resample": "train"},
    ],
)
@pytest.mark.parametrize("classes", [("no", "yes"), THREE])
def test_the_core_passes(options, classes):
    model = boost(*data(2, classes=classes, text=True), n_rounds=12, **options)
    assert found(from_model(model), criterion=options.get("criterion")) == []


def test_the_core_passes_on_columns_that_cannot_be_cut():
    model = boost([[1, "a"]] * 3, [0, 1, 1])
    assert found(from_model(model)) == []
