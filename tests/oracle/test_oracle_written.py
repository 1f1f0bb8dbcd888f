"""Short numbers, and answers worked by hand. The right values are 李航's, as exact fractions."""

import random
from itertools import product

import numpy as np
import pytest

from adaboost_reference.oracle import check
from adaboost_reference.oracle.rules.written import half_units
from adaboost_reference.oracle.trace.numerals import Written, from_string
from oracle.trace_samples import (
    ALPHAS,
    ERRORS,
    NORMALIZERS,
    STUMPS,
    WEIGHTS,
    alpha,
    bad_rounds,
    by_row,
    found,
    lihang,
    run_of,
    said,
    signs,
    stump,
)
from oracle.trace_zoo import CONVENTIONS, LIHANG, Boost, data

LONG = 0.12345678901234566
ROWS = [by_row(groups) for groups in WEIGHTS]


@pytest.mark.parametrize(
    ("numbers", "n_rows", "units"),
    [
        ([0.4236, 0.65, "0.650", 1.2345e-6], None, [1e-4, 1e-2, 1e-3, 1e-10]),
        ([0.4, 2.0, 12, 1230, 0.04, 0.123], None, [0.01, 0.01, 0.1, 10, 0.01, 0.001]),
        ([0.42, 1.3, 2.0, 12], None, [0.01, 0.1, 0.1, 1]),  # all have two digits
        ([0, 0.0003, 0.00012], None, [1e-4, 1e-4, 1e-5]),  # 0 is as coarse as its neighbours
        ([0, "0.000", "3/10", float("inf"), None], None, [0.01, 0.001, 0, 0, 0]),
        ([0.12345678901, 0.123456789012], None, [1e-11, 0]),
        ([LONG, 0.5, 1.0, 0], None, [0, 0, 0, 0]),  # constants of a program that prints all
        ([LONG, 0.75], None, [0, 0.01]),
        ([LONG, "0.50"], None, [0, 0.01]),
        ([LONG, 0.75, 0.35, 1 / 1024], 20, [0, 0, 0, 0]),  # 7 rows of 20, and halvings
        ([LONG, 1 / 2048], 20, [0, 1e-11]),
        ([LONG, 0.75, 0.18], 20, [0, 0.01, 0.01]),  # 0.18 shows that the writer does round
    ],
)
def test_each_number_has_its_own_precision(numbers, n_rows, units):
    written = Written([from_string(x) if isinstance(x, str) else x for x in numbers])
    assert 2 * half_units(written, n_rows) == pytest.approx(units, rel=1e-6, abs=0)


def test_a_long_number_that_looks_short_is_not_excused():
    """The second error is 0.2458, and a program that prints all digits gives 0.25."""
    weights = [61, 59, 120.0001]
    first = 120.0001 / sum(weights)
    trace = run_of(signs("+--"), (alpha(first), signs("+-+")), (alpha(59 / 240), signs("++-")))
    trace["sample_weight"] = weights
    for first_error, bad in ((first, [2]), (0.5, [])):
        trace["rounds"][0]["error"], trace["rounds"][1]["error"] = first_error, 0.25
        assert bad_rounds(trace) == bad


def formatted(spec):
    return lambda value, rng: float(format(value, spec))


WRITERS = {
    **{spec: formatted(spec) for spec in (".2f", ".4f", ".2g", ".3g", ".6g", ".15g")},
    "text": lambda value, rng: f"{value:.3f}",
    "jsonlite": lambda value, rng: round(value, 4) if abs(value) > 1e-5 else float(f"{value:.5g}"),
    "mixed": lambda value, rng: format(value, rng.choice([".2f", ".4f", ".3g", ".6g", ".17g"])),
    "float32": lambda value, rng: float(str(np.float32(value))),
}


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("convention", ["textbook", "wrong rows grow", "weights sum to n"])
def test_a_right_run_passes_however_it_is_rounded(writer, convention):
    rng = random.Random(0)
    for seed, weights in ((1, None), (2, [0, 1e-7, 1, 50] * 4)):
        boost = Boost(**CONVENTIONS[convention], shows=("error", "weights"))
        trace, _ = boost(*data(seed, 16), 12, weights)
        for entry in trace["rounds"]:
            entry["weights"] = [WRITERS[writer](w, rng) for w in entry["weights"]]
            entry |= {key: WRITERS[writer](entry[key], rng) for key in ("alpha", "error")}
        assert found(trace) == []


@pytest.mark.parametrize(
    ("alphas", "findings"),
    [
        ([0.42, 0.55], [(2, None)]),
        (["0.50"], [(1, None)]),
        (["0.50", 0.65, 0.75], [(1, None)]),
        ([0.42, "0.60"], [(2, None)]),
        ([0.4236, 0.6396], [(2, None)]),
        ([0.4236, 0.5496, 0.952], [(2, None), (3, None)]),
        ([0.5236, 0.5496, 0.952], [(1, None), (2, None), (3, None)]),
        ([0.9473, 1.2993, 1.5041], [(1, None)]),  # the others show that alpha is ln
        ([0.42, 0.66], [(2, "carried-rounding")]),  # e = 3 × 0.07
        ([0.42, 0.6625], [(2, "carried-rounding")]),  # the same, with a longer alpha
        ([0.43], [(1, "carried-rounding")]),  # ln 2.33 = 0.85, and half of it is 0.425
        ([0.4236, 0.6496, 0.7521], [(3, "carried-rounding")]),  # from e = 0.1818
        ([0.4236, 0.6496, 0.7714], [(3, None)]),
    ],
)
def test_slips_and_rounding_are_told_apart(alphas, findings):
    assert found(lihang(len(alphas), alpha=alphas)) == findings


def test_one_decimal_gets_one_finding_and_a_hint():
    assert bad_rounds(lihang(alpha=[0.4, 0.6, 0.8])) == [1]
    assert "write at least two" in said(lihang(alpha=[0.4, 0.6, 0.8]))
    assert "write at least two" not in said(lihang(alpha=[0.4, 0.9, 0.8]))


def worked_by_hand(slips, places, rounds=3):
    """李航's example, with every number rounded and carried on, and some made 20% too large."""
    w, entries = np.full(10, 0.1), []
    for m in range(rounds):
        threshold, left = STUMPS[m % 3]

        def written(field, value, m=m):
            return np.round(value * (1.2 if (m + 1, field) in slips else 1), places)

        g = np.where(np.arange(10) < threshold, left, -left) * LIHANG[1]
        e = written("error", w[g < 0].sum())
        a = written("alpha", alpha(e))
        z = written("normalizer", w @ np.exp(-a * g))
        w = w * np.exp(-a * g) / z
        w = np.append(written("weights", w[0]), w[1:].round(places))
        entry = {"error": e, "alpha": a, "normalizer": z, "weights": w}
        entries.append(entry | {"stump": stump(threshold, left)})
    return {"X": LIHANG[0], "y": LIHANG[1], "rounds": entries}


FIELDS = {"error": "error", "alpha": "alpha", "normalizer": "update", "weights": "update"}


@pytest.mark.parametrize("places", [2, 3, 4])
def test_rounding_that_is_carried_is_one_finding(places):
    [finding] = check(worked_by_hand([], places), textbook=True).findings
    assert finding.cause == "carried-rounding"


@pytest.mark.parametrize(("m", "field"), [*product((1, 2), FIELDS)])
def test_a_slip_that_is_carried_is_one_finding(m, field):
    [finding] = check(worked_by_hand([(m, field)], 6), textbook=True).findings
    assert (finding.round, finding.cause, finding.step) == (m, None, FIELDS[field])
    assert {"round": 3, "field": "alpha"} in finding.as_dict()["follows"]


def test_a_second_slip_is_judged_by_the_writers_own_numbers():
    first, second = check(worked_by_hand([(1, "alpha"), (3, "error")], 4)).findings
    assert (first.round, first.step, second.round, second.step) == (1, "alpha", 3, "error")
    assert "round 1 (normalizer, weights), round 2 (error, alpha," in first.message
    assert "from your own earlier numbers" in second.message
    assert "round 3 (alpha, normalizer, weights)" in second.message


def test_a_slip_that_is_not_carried_has_no_followers():
    [finding] = check(lihang(alpha=[0.4236, 0.5496, 0.752])).findings
    assert (finding.round, finding.step) == (2, "alpha")
    assert "follows" not in finding.as_dict()


@pytest.mark.parametrize(("slips", "findings"), [(8, 8), (9, 1)])
def test_too_many_slips_by_hand_are_one_finding(slips, findings):
    trace, _ = Boost(shows=(), written="{:.4f}")(*data(1), 11)
    del trace["predictions"]
    for entry in trace["rounds"][1:][:slips]:
        entry["alpha"] = round(entry["alpha"] + 0.7, 4)
    assert len(found(trace)) == findings


@pytest.mark.parametrize(("slips", "findings"), [(3, 3), (4, 1)])
def test_too_many_slips_of_a_program_are_one_finding(slips, findings):
    trace, _ = Boost(shows=())(*data(1), 12)
    del trace["predictions"]
    for entry in trace["rounds"][1::2][:slips]:
        entry["alpha"] += 0.3
    assert len(found(trace)) == findings
    assert ("wrong as well" in said(trace)) == (findings == 1)


@pytest.mark.parametrize(("rounds", "cause"), [(20, "carried-rounding"), (21, None)])
def test_rounding_is_blamed_only_in_rounds_that_are_worked_by_hand(rounds, cause):
    trace, _ = Boost(shows=(), written="{:.3f}")(*data(1), rounds)
    trace["rounds"][-1]["alpha"] = f"{trace['rounds'][-1]['alpha'] + 0.001:.3f}"
    assert found(trace) == [(rounds, cause)]


def test_a_program_that_rounds_the_error():
    trace, bad = Boost(error=lambda s: s.w[s.wrong].sum().round(3), shows=())(*data(1), 6)
    assert found(trace) == [(bad, "carried-rounding")]
    assert "e rounded to 3 decimals" in said(trace)


def test_the_textbook_in_fractions():
    weights = [
        ("1/14", "1/14", "1/6", "1/14"),
        ("1/22", "1/6", "7/66", "1/22"),
        ("1/8", "11/108", "7/108", "1/8"),
    ]
    answer = {"alpha": [0.4236, 0.65, 0.752], "weights": [*map(by_row, weights)]}
    assert found(lihang(error=["3/10", "3/14", "2/11"], **answer), textbook=True) == []
    assert found(lihang(error=["3/10", "3/14", "3/11"], **answer), textbook=True) == [(3, None)]


@pytest.mark.parametrize(
    "fields",
    [
        {"alpha": [2 * a for a in ALPHAS]},
        {"alpha": [0.3 * a for a in ALPHAS]},
        {"weights": [[10 * w for w in row] for row in ROWS]},
        {"weights": [[round(10 * w, 3) for w in row] for row in ROWS]},
        {"normalizer": [10 * z for z in NORMALIZERS]},
        {"normalizer": [2 * e for e in ERRORS]},
    ],
)
def test_other_conventions_fail_only_under_textbook(fields):
    assert found(lihang(**fields)) == []
    assert found(lihang(**fields), textbook=True) == [(1, "not-textbook")]


def test_slips_in_two_digits_do_not_pass_as_a_factor():
    """These are 0.97 of the right alphas. The second three are log10((1 - e)/e), 0.87 of them."""
    assert found(lihang(alpha=[0.41, 0.63, 0.73])) != []
    assert found(lihang(alpha=[0.37, 0.56, 0.65])) == []


def test_an_alpha_that_is_left_out_by_hand_does_not_blame_the_update():
    [finding] = check(lihang(2, alpha=[0.4236, None])).findings
    assert finding.step == check(lihang(2, alpha=[0.4236, 0.9])).findings[0].step
    assert "how null is read" in finding.message


def test_a_capped_alpha():
    trace, bad = Boost(alpha=lambda s: min(alpha(s.e), 0.5), shows=())(*data(1), 8)
    assert found(trace) == [(bad, "wrong-alpha")]
    assert "alpha capped at 0.5" in said(trace)
