"""`diff`. Expected rounds and reasons follow from how each pair is built; see runs.py."""

import json
from math import inf, log, nan

import numpy as np
import pytest

from adaboost_reference import boost
from adaboost_reference.oracle import check, diff, from_model
from regression.runs import (
    LIHANG_STUMPS,
    LIHANG_X,
    LIHANG_Y,
    alphas,
    column,
    grouped,
    lihang,
    right_trace,
    signs,
    votes,
    with_alphas,
    words,
)

BOOK = lihang()
A1, A2, A3 = alphas(BOOK)
OTHER_ORDER = lihang([(8.5, 1), (2.5, 1), (5.5, -1)])  # in round 1 both stumps have e = 0.3
MOVED = lihang([(2.1, 1), (8.5, 1), (5.5, -1)])  # the new row 2.2 changes sides


def parting(a, b, **flags):
    """The round and the reason, which must not depend on the order of the two."""
    forth, back = diff(a, b, **flags), diff(b, a, **flags)
    assert forth.as_dict() == back.as_dict()
    assert bool(forth) == forth.same == (forth.reason is None)
    return forth.round, forth.reason


SAME = (None, None)


def flipped(round_):
    return {"alpha": -round_["alpha"], "predictions": [-said for said in round_["predictions"]]}


def with_round(trace, m, alpha, answers):
    rounds = trace["rounds"]
    return trace | {"rounds": [*rounds[:m], {"alpha": alpha, "predictions": answers}, *rounds[m:]]}


AS_STUMPS = [
    {"alpha": alpha, "stump": {"feature": 0, "threshold": t, "left": left, "right": -left}}
    for alpha, (t, left) in zip(alphas(BOOK), LIHANG_STUMPS, strict=True)
]
IDLE = signs("+-" * 7)
SAME_MODELS = {
    "itself": BOOK,
    "ln": with_alphas(BOOK, [2 * A1, 2 * A2, 2 * A3]),
    "tiny": with_alphas(BOOK, [1e-9 * A1, 1e-9 * A2, 1e-9 * A3]),
    "huge": with_alphas(BOOK, [1e9 * A1, 1e9 * A2, 1e9 * A3]),
    "float32": with_alphas(BOOK, np.float32([A1, A2, A3]).tolist()),
    "two places": with_alphas(BOOK, [0.42, 0.65, 0.75]),
    "ln, rounded": with_alphas(BOOK, [0.847, 1.299, 1.504]),
    "flipped": BOOK | {"rounds": [flipped(r) for r in BOOK["rounds"]]},
    "stumps": BOOK | {"rounds": AS_STUMPS},
    "predictions": BOOK | {"predictions": votes(BOOK)},
    "training predictions": BOOK | {"predictions": LIHANG_Y},
    "zero first": with_round(BOOK, 0, 0, IDLE),
    "zero on the next classifier": with_round(BOOK, 0, 0, BOOK["rounds"][0]["predictions"]),
    "zero on the last classifier": with_round(BOOK, 1, 0.0, BOOK["rounds"][1]["predictions"]),
    "float noise last": with_round(BOOK, 3, -2.2e-16, IDLE),
    "m1 on two classes": BOOK | {"variant": "m1"},
    "equal weights": BOOK | {"sample_weight": [3] * 10},
    "float labels": BOOK | {"y": [float(label) for label in LIHANG_Y]},
}


@pytest.mark.parametrize("name", SAME_MODELS)
def test_what_does_not_count(name):
    assert parting(BOOK, SAME_MODELS[name]) == SAME
    assert diff(BOOK, SAME_MODELS[name]).changed_predictions == 0
    assert parting(OTHER_ORDER, SAME_MODELS[name])[1] is not None


OTHER_MODELS = {
    "rate": (lihang(learning_rate=0.5), 2, "settings"),
    "weights": (lihang(sample_weight=[2] + [1] * 9), 2, "settings"),
    "first alpha": (with_alphas(BOOK, [A1 + 0.01, A2, A3]), 1, "fault"),
    "second alpha": (with_alphas(BOOK, [A1, A2 + 0.001, A3]), 2, "fault"),
    "rounded slip": (with_alphas(BOOK, [0.42, 0.65, 0.79]), 3, "fault"),
    "wrong sign": (with_alphas(BOOK, [A1, -A2, A3]), 2, "fault"),
    "all signs wrong": (with_alphas(BOOK, [-A1, -A2, -A3]), 1, "fault"),
    "nan": (with_alphas(BOOK, [A1, nan, A3]), 2, "fault"),
    "infinite": (with_alphas(BOOK, [A1, inf, A3]), 2, "fault"),
    "lost alpha": (with_alphas(BOOK, [A1, A2, 0]), 3, "fault"),
    "no label": (with_round(BOOK, 1, 0.5, [0] * 14), 2, "fault"),
    "early stop": (lihang(LIHANG_STUMPS[:2], n_rounds=3), 3, "fault"),
    "wrong vote": (BOOK | {"predictions": [1] * 14}, None, "fault"),
    "threshold": (MOVED, 1, "threshold"),
    "tie": (OTHER_ORDER, 1, "tie"),
    "flipped tie": (OTHER_ORDER | {"rounds": [*map(flipped, OTHER_ORDER["rounds"])]}, 1, "tie"),
    "tie before a fault": (with_alphas(OTHER_ORDER, [A1, 9, 9]), 1, "tie"),
    "length": (lihang(LIHANG_STUMPS[:2], n_rounds=2), 3, "length"),
    "no rounds": (lihang([]), 1, "length"),
    "learner": (lihang([(2.5, 1), (7.5, 1)]), 2, "learner"),
}


@pytest.mark.parametrize("name", OTHER_MODELS)
def test_each_reason_in_its_order(name):
    other, *expected = OTHER_MODELS[name]
    assert parting(BOOK, other) == tuple(expected)
    assert f"why {expected[1]}: " in words(diff(BOOK, other))
    assert parting(other, other) == SAME


def test_wrong_weights_in_round_1_part_the_models_only_in_round_2():
    half_step = with_alphas(BOOK, [A1, 0.5256, A3])
    half_step["rounds"][0]["weights"] = [1] * 6 + [(7 / 3) ** 0.5] * 3 + [1]
    assert check(half_step).findings[0].round == 1
    assert parting(BOOK, half_step) == (2, "fault")


def test_the_limits_of_an_alpha():
    """In round 3, e = 2/11, so an error's tolerance of 1e-5 is worth 3.4e-5 in each alpha."""
    assert parting(BOOK, with_alphas(BOOK, [A1, A2, A3 + 3e-5])) == SAME
    assert parting(BOOK, with_alphas(BOOK, [A1, A2, A3 + 3e-4])) == (3, "fault")
    assert parting(BOOK, with_alphas(BOOK, [A1, A2, A3 + 3e-4]), tolerance=1e-3) == SAME
    # An error 1e-5 from chance has the alpha 2e-5.
    assert parting(BOOK, with_round(BOOK, 3, 1.91234567890123e-5, IDLE)) == SAME
    assert parting(BOOK, with_round(BOOK, 3, 2.11234567890123e-5, IDLE))[0] == 4


def test_a_large_alpha_is_held_to_a_hundredth():
    """At e = 1e-8 every alpha above 6 is within the tolerance."""
    trace = lihang([(2.5, 1), (8.5, 1)], sample_weight=[1] * 3 + [1e-8] * 7)
    first, second = alphas(trace)
    assert parting(trace, with_alphas(trace, [first * 0.995, second])) == SAME
    assert parting(trace, with_alphas(trace, [first * 0.9, second]))[1] is not None


def test_a_setting_is_only_blamed_where_it_differs():
    assert parting(BOOK, OTHER_ORDER | {"variant": "m1"}) == (1, "tie")
    assert parting(BOOK, OTHER_ORDER | {"learning_rate": 1 + 5e-7}) == (1, "tie")
    assert parting(BOOK, OTHER_ORDER | {"learning_rate": 1 + 2e-6}) == (1, "settings")
    assert parting(lihang(LIHANG_STUMPS[:1]), lihang(LIHANG_STUMPS[:1], learning_rate=0.1)) == SAME


def test_rounds_keep_their_own_numbers():
    late = with_round(OTHER_ORDER, 0, 0, signs("+++++-+-+-++++"))
    assert "(in its round 2)" in words(diff(BOOK, late))
    assert diff(BOOK, late).round == 1


PERFECT_Y = signs("+++++-----")
IMPERFECT, PERFECT = signs("++++------"), PERFECT_Y


def perfect(*rounds, **fields):
    listed = [{"alpha": alpha, "predictions": answers} for alpha, answers in rounds]
    return {"X": LIHANG_X, "y": PERFECT_Y, "rounds": listed, **fields}


@pytest.mark.parametrize(
    "rounds",
    [
        [(inf, PERFECT)],
        [(18.4, PERFECT)],
        [(0, PERFECT)],
        [(-inf, signs("-----+++++"))],
        [(0, signs("-----+++++"))],
        [(5, PERFECT)] * 3,
        [(inf, PERFECT), (nan, IMPERFECT), (1, IMPERFECT)],
    ],
)
def test_the_size_of_a_perfect_alpha_does_not_count(rounds):
    assert parting(perfect((1, PERFECT)), perfect(*rounds)) == SAME


def test_a_perfect_classifier_must_still_decide():
    first = (log(9) / 2, IMPERFECT)
    right = perfect(first, (inf, PERFECT))
    assert parting(right, perfect(first, (2, PERFECT))) == SAME
    assert parting(right, perfect(first, (1, PERFECT))) == (None, "fault")
    assert parting(right, perfect(first, (-2, PERFECT))) == (2, "fault")
    assert parting(right, perfect(first, (9, PERFECT), (1, IMPERFECT))) == (3, "length")


def test_a_perfect_classifier_that_is_outvoted_on_a_new_row():
    """Each training row has an earlier classifier on its side, and the new row has none."""
    answers = [[*IMPERFECT, -1], [*signs("++++++----"), -1], [*PERFECT, 1]]
    decisive = right_trace(LIHANG_X, PERFECT_Y, answers, X_eval=[*LIHANG_X, [4.5]])
    small = with_alphas(decisive, [*alphas(decisive)[:2], 1])
    assert parting(decisive, small) == (None, "vote")
    assert "outvotes its perfect classifier" in words(diff(decisive, small))


# Feature 0 has e = 10/40 and Gini 0.375. Feature 1 has e = 11/40 and Gini 0.355.
RIVALS = grouped(((1, 1), 9, 0), ((1, 0), 6, 5), ((0, 0), 5, 15))


def one_stump(data, feature):
    X, y = data
    return right_trace(X, y, [column(X, feature)])


def test_criterion():
    a, b = one_stump(RIVALS, 0), one_stump(RIVALS, 1)
    assert parting(a, b) == (1, "criterion")
    said = words(diff(a, b))
    assert "A by least error and B by Gini" in said
    assert "weighted error 0.25," in said and "weighted error 0.275," in said
    assert diff(a, b).changed_predictions == 11


def test_a_tie_by_gini_with_unequal_errors():
    """The cuts (4, 2 | 1, 8) and (5, 4 | 0, 6) both have Gini 8/27, and miss 3 and 4 rows."""
    data = grouped(((1, 1), 4, 2), ((0, 1), 1, 2), ((0, 0), 0, 6))
    assert parting(one_stump(data, 0), one_stump(data, 1)) == (1, "tie")
    assert "equally good by Gini" in words(diff(one_stump(data, 0), one_stump(data, 1)))


def test_a_constant_is_no_tie_with_a_worse_stump():
    X, y = grouped(((1,), 4, 1), ((0,), 3, 2))
    constant, cut = right_trace(X, y, [[1] * 10]), one_stump((X, y), 0)
    assert parting(constant, cut) == (1, "criterion")  # Gini's stump names +1 on both sides
    assert "A by Gini or entropy or 2√(W₊W₋) and B by least error" in words(diff(constant, cut))
    assert "A always 1 weighted error 0.3," in words(diff(constant, cut))


@pytest.mark.parametrize(("extra", "reason"), [(5e-6, "tie"), (2e-4, "criterion")])
def test_how_near_a_tie_is(extra, reason):
    """The errors differ by a tenth of the extra weight, so by 5e-7 or by 2e-5."""
    weights = [1] * 6 + [1 + extra] + [1] * 3
    a, b = (lihang([stump], sample_weight=weights) for stump in LIHANG_STUMPS[:2])
    assert parting(a, b) == (1, reason)


def test_a_constant_is_only_put_down_to_a_criterion_that_earlier_rounds_follow():
    """The idle classifier has e = 0.5, so it changes no weight, and is the best by nothing."""
    X, y = grouped(((1, 1), 2, 1), ((1, 0), 2, 0), ((0, 1), 1, 1), ((0, 0), 2, 1))
    constant, cut = [1] * 10, column(X, 0)
    assert parting(right_trace(X, y, [constant]), right_trace(X, y, [cut])) == (1, "criterion")
    idle = y[:5] + [-label for label in y[5:]]
    a, b = right_trace(X, y, [idle, constant]), right_trace(X, y, [idle, cut])
    assert alphas(a)[0] == 0
    assert parting(a, b) == (2, "learner")


def test_a_long_run_is_judged_around_the_round_where_it_parts():
    long = from_model(boost(LIHANG_X, LIHANG_Y, 520), BOOK["X_eval"])
    assert parting(long, OTHER_ORDER) == (1, "tie")
    slip = with_alphas(long, [A1, 0.7, *alphas(long)[2:]])
    assert parting(slip, BOOK) == (2, "fault")


def test_vote():
    """Both rounds have e = 1/4, so the five rows on which they disagree are tied."""
    y = signs("++++----")
    trace = right_trace(LIHANG_X[:8], y, [signs("--++----"), signs("+++++++-")])
    up, down = signs("+++++++-"), signs("--++----")
    assert parting(trace | {"predictions": up}, trace | {"predictions": down}) == (None, "vote")
    assert diff(trace | {"predictions": up}, trace | {"predictions": down}).changed_predictions == 5
    assert parting(trace, trace | {"predictions": down}) == SAME
    assert "tied votes" in words(diff(trace | {"predictions": up}, trace | {"predictions": down}))
    other_rate = trace | {"predictions": down, "learning_rate": 2}
    assert parting(trace | {"predictions": up}, other_rate) == (None, "settings")


def test_many_classes():
    X, y = LIHANG_X[:6], list("aabbcc")
    first, second, rival = list("aabbbb"), list("bbbbcc"), list("aacccc")
    samme = right_trace(X, y, [first, second])
    assert parting(samme, with_alphas(samme, [2 * alpha for alpha in alphas(samme)])) == SAME
    assert parting(samme, right_trace(X, y, [first, second], variant="m1")) == (2, "settings")
    assert parting(samme, right_trace(X, y, [first, rival])) == (2, "tie")
    assert parting(samme, right_trace(X, y, [first, list("acaacb")])) == (2, "learner")
    assert "no stump" in words(diff(samme, right_trace(X, y, [first, list("acaacb")])))


def test_categories():
    X, y = [[colour] for colour in "rrggbbuvwx"], signs("++-+------")
    a = from_model(boost(X, y, 1))
    b = right_trace(X, y, [signs("++++------")])
    c = right_trace(X, y, [signs("++-+------")[:2] + signs("--++++++")])
    assert "A x[0] == 'r' → 1, else -1" in words(diff(a, b))
    assert "x[0] in {'g', 'r'} → 1, else -1" in words(diff(a, b))
    assert "'u', 'v', 'w', ...}" in words(diff(a, c))


def data(seed, n_classes=2):
    rng = np.random.default_rng(seed)
    rows = rng.normal(size=(90, 3)).round(2)
    score = rows[:60] @ [1, 1, 0.5] + rng.normal(size=60)
    return rows[:60], score.argsort().argsort() * n_classes // 60, rows


@pytest.mark.parametrize("seed", range(12))
def test_random_models_part_where_their_stumps_do(seed):
    X, y, rows = data(seed, 2 + seed % 2)
    a, b = boost(X, y, 8), boost(X, y, 8, criterion="gini")
    pairs = enumerate(zip(a.rounds, b.rounds, strict=True), 1)
    m, p, q = next(
        (m, p, q)
        for m, (p, q) in pairs
        if (p.classifier.predict(rows) != q.classifier.predict(rows)).any()
    )
    found = diff(from_model(a, rows), from_model(b, rows))
    assert (found.round, found.reason) == (
        m,
        "tie" if abs(p.error - q.error) < 1e-9 else "criterion",
    )
    assert found.changed_predictions == (a.predict(rows) != b.predict(rows)).sum()
    assert [chosen.error for _, chosen in found.chosen] == pytest.approx([p.error, q.error])


def test_resampling():
    """Round 2 is fitted to a draw. On it, x <= 8.5 misses 2 or 3 of the 10 rows."""

    def drawn(rows, wrong, stump=(8.5, 1)):
        trace = with_alphas(lihang([(2.5, 1), stump]), [A1, log((10 - wrong) / wrong) / 2])
        trace["rounds"][1]["rows"] = rows
        assert check(trace)
        return trace

    a = drawn([0, 1, 3, 4, 6, 6, 7, 7, 8, 9], 2)
    assert parting(a, drawn([0, 2, 3, 5, 6, 7, 7, 8, 8, 9], 2)) == SAME
    b = drawn([0, 3, 4, 5, 6, 6, 7, 7, 8, 9], 3)
    assert parting(a, b) == (2, "learner")
    # Its error is the same, but under other weights, so that is no tie.
    c = drawn([0, 3, 4, 5, 6, 6, 7, 7, 8, 9], 2, (5.5, -1))
    assert parting(a, c) == (2, "learner")
    assert "different draws" in words(diff(a, c))


def test_declarations_hold_for_both():
    short = lihang(LIHANG_STUMPS[:2], n_rounds=3)
    assert parting(BOOK, short, stops_early=True) == (3, "length")
    weights = [1 / 6 if label > 0 else 1 / 4 for label in LIHANG_Y]
    a, b = (lihang(stumps, sample_weight=weights) for stumps in ([(2.5, 1)], [(2.1, 1)]))
    del a["sample_weight"], b["sample_weight"]
    assert parting(a, b) == (1, "fault")
    assert parting(a, b, balanced=True) == (1, "threshold")


@pytest.mark.parametrize(("variant", "n_classes"), [("real", 2), ("gentle", 2), ("real", 3)])
def test_real_valued_rounds(variant, n_classes):
    X, y, rows = data(1, n_classes)

    def fit(n_rounds=4, **settings):
        return from_model(boost(X, y, n_rounds, variant=variant, **settings), rows)

    def changed(change):
        rounds = [{"outputs": change(m, np.array(r["outputs"]))} for m, r in enumerate(a["rounds"])]
        return a | {"rounds": rounds, "predictions": None}

    def one_new_row_moved(m, h):
        if m == 1:
            h[-1] = next(output for output in h if np.any(output != h[-1]))
        return h

    a = fit()
    assert parting(a, changed(lambda m, h: h.round(4))) == SAME
    assert parting(a, changed(lambda m, h: 2 * h)) == SAME
    assert parting(a, changed(lambda m, h: h * (1.2 if m == 2 else 1))) == (3, "fault")
    assert parting(a, changed(one_new_row_moved)) == (2, "threshold")
    assert parting(a, fit(3)) == (4, "length")
    assert parting(a, fit(learning_rate=0.5)) == (2, "settings")
    assert parting(a, from_model(boost(X, y, 4), rows)) == (1, "settings")
    third = boost(X, y, 4, variant=variant).rounds[3]
    assert diff(a, fit(3)).chosen[0][1].error == pytest.approx(third.error)


def real_round(data, feature, least_share=1e-10):
    X, y = data

    def output(side):
        labels = [label for row, label in zip(X, y, strict=True) if row[feature] == side]
        share = min(max(labels.count(1) / len(labels), least_share), 1 - least_share)
        return log(share / (1 - share)) / 2

    rounds = [{"outputs": [output(row[feature]) for row in X]}]
    return {"X": X, "y": y, "variant": "real", "rounds": rounds}


def test_real_valued_choices():
    assert parting(real_round(RIVALS, 0), real_round(RIVALS, 1)) == (1, "criterion")
    twins = grouped(((1, 1), 4, 1), ((1, 0), 2, 1), ((0, 1), 2, 1), ((0, 0), 1, 4))
    assert parting(real_round(twins, 0), real_round(twins, 1)) == (1, "tie")
    clipped = diff(real_round(RIVALS, 1), real_round(RIVALS, 1, 1e-5))
    assert (clipped.round, clipped.reason) == (1, "learner")
    assert "clip" in words(clipped)


def test_the_report():
    found = diff(BOOK | {"rounds": AS_STUMPS}, MOVED)
    assert found.as_dict() == {
        "same": False,
        "round": 1,
        "reason": "threshold",
        "changed_predictions": 1,
    }
    assert repr(found) == str(found)
    assert words(found).startswith(
        "DIFF the runs part in round 1 "
        "A x[0] <= 2.5 → 1, else -1 weighted error 0.3, alpha 0.4236 "
        "B answers like x[0] <= t → 1, else -1, with t between 2 and 2.2 weighted error 0.3, "
        "alpha 0.4236 These two differ on 0 of 10 training rows and 1 of 4 new rows."
    )


def test_same_says_which_rows_it_rests_on():
    assert "training rows only" not in words(diff(BOOK, BOOK))
    assert "training rows only" in words(diff(lihang(new_rows=[]), lihang(new_rows=[])))
    on_X = lihang(new_rows=[]) | {"X_eval": BOOK["X_eval"]}
    assert parting(on_X, MOVED) == SAME
    assert "training rows only" in words(diff(on_X, MOVED))
    assert parting(lihang(new_rows=[]), lihang(new_rows=[], X_eval=LIHANG_X)) == SAME


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (lihang(new_rows=[]) | {"X": [[x / 2] for x in range(10)]}, r"X\[1\]\[0\] is 1.0 in A and"),
        (BOOK | {"y": [*LIHANG_Y[:9], 1]}, r"y\[9\] is -1 in A and 1 in B"),
        (BOOK | {"y": [max(label, 0) for label in LIHANG_Y]}, r"y\[3\] is -1 in A and 0"),
        (lihang(new_rows=[]), "X_eval is 14 × 1 in A and 10 × 1 in B"),
        (lihang(new_rows=[[2.2], [2.7], [5.2], [9]]), r"X_eval\[13\]\[0\]"),
        (lihang(new_rows=[]) | {"X": [[str(x)] for x in "abcdefghij"]}, "0.0 in A and 'a' in B"),
        ({"X": LIHANG_X}, "B: the key `y` is missing"),
        ("b.json", "not a str"),
    ],
)
def test_other_data_are_refused(other, message):
    with pytest.raises(ValueError, match=message):
        diff(BOOK, other)


def test_the_command(command, tmp_path):
    paths = {name: tmp_path / f"{name}.json" for name in ("book", "tie", "short", "none")}
    for name, trace in {"book": BOOK, "tie": OTHER_ORDER, "short": lihang(new_rows=[])}.items():
        paths[name].write_text(json.dumps(trace))
    assert command("diff", paths["book"], paths["book"]) == (0, f"{diff(BOOK, BOOK)}\n", "")
    assert command("diff", paths["book"], paths["tie"]) == (1, f"{diff(BOOK, OTHER_ORDER)}\n", "")
    code, out, _ = command("diff", "--json", "--restarts", paths["book"], paths["tie"])
    expected = {"same": False, "round": 1, "reason": "tie", "changed_predictions": 0}
    assert (code, json.loads(out)) == (1, expected)
    assert command("diff", paths["book"], paths["short"])[:2] == (2, "")
    assert command("diff", paths["book"], paths["none"])[:2] == (2, "")
    assert command("diff", "-", "-")[:2] == (2, "")
    paths["none"].write_text("{")
    assert f"{paths['none']}: not JSON" in command("diff", paths["book"], paths["none"])[2]
