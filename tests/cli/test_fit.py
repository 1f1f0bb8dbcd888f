"""`adaboost-ref fit`. The books' numbers are 李航's example 8.1 and StatQuest's heart table."""

import itertools
import json
import math
import re
import subprocess
import sys
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from adaboost_reference.cli import main
from adaboost_reference.oracle import check
from adaboost_reference.worked import solving

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
LIHANG, HEART = EXAMPLES / "lihang.csv", EXAMPLES / "heart.csv"


def noisy(n_rows, n_classes):
    rng = np.random.default_rng(n_rows)
    rows = zip(rng.normal(size=(n_rows, 3)), rng.choice(["a", "b", "c"], n_rows), strict=True)
    return "u,v,kind,y\n" + "".join(
        f"{u:.2f},{v:.2f},{kind},{int(2 * abs(u + noise) + (kind == 'a')) % n_classes}\n"
        for (u, v, noise), kind in rows
    )


def test_lihangs_table_is_worked_in_fractions_until_no_error_is_left(fit):
    page = fit(LIHANG)
    for fact in ("with a header", "3/10", "3/14", "2/11", "0.4236", "0.6496", "0.7520", "11/108"):
        assert fact in page
    assert "Round 3" in page
    assert "Round 4" not in page


def test_the_heart_table_is_worked_in_its_own_words(fit):
    page = fit(HEART, "--criterion", "gini", "--rounds", 1)
    assert "Patient Weight > 176 → Yes" in page
    assert "1/8" in page


def test_markdown_has_mathematics(fit):
    assert r"\frac{3}{14}" in fit(LIHANG, "--markdown")


def test_the_trace_holds_the_books_numbers(fit):
    trace = fit(LIHANG, "--json")
    assert [r["error"] for r in trace["rounds"]] == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert trace["rounds"][0]["stump"] == {"feature": 0, "threshold": 2.5, "left": 1, "right": -1}
    assert trace["rounds"][0]["weights"] == pytest.approx([1 / 14] * 6 + [1 / 6] * 3 + [1 / 14])
    assert trace["predictions"] == trace["y"]


@pytest.mark.parametrize(
    "table",
    [LIHANG, HEART, noisy(40, 2), noisy(25, 3), "x,y\n1,a\n2,b\n", "x,y\n1,a\n1,b\n1,b\n"],
    ids=["lihang", "heart", "two classes", "three classes", "separable", "constant"],
)
def test_check_passes_the_trace_under_every_option(fit, table):
    for options in itertools.product(
        ["--criterion error", "--criterion gini --arithmetic certified", "--criterion entropy"],
        ["", "--learning-rate 0.5", "--variant m1"],
        ["", "--resample train --seed 3", "--resample replace", "--resample replace --seed copies"],
    ):
        trace = fit(table, "--json", "--rounds", 6, "--predict", table, *" ".join(options).split())
        report = check(trace)
        assert report.verdict == "pass", (options, str(report))


@pytest.mark.parametrize("rate", [2.5, 50])
def test_check_passes_a_run_whose_weights_explode(fit, rate):
    report = check(fit(LIHANG, "--json", "--rounds", 50, "--learning-rate", rate))
    assert report.verdict == "pass", report


@pytest.mark.parametrize(("variant", "output"), [("real", math.log(3 / 4) / 2), ("gentle", -1 / 7)])
def test_a_real_valued_trace_holds_the_outputs(fit, variant, output):
    """Above x = 2.5 there are three positive rows and four negative ones."""
    trace = fit(LIHANG, "--json", "--variant", variant, "--rounds", 1)
    assert trace["variant"] == variant
    assert trace["rounds"][0]["outputs"][3:] == pytest.approx([output] * 7)


@pytest.mark.parametrize("rate", [1, 0.5])
@pytest.mark.parametrize(
    ("table", "variant"),
    [
        *itertools.product([LIHANG, HEART, noisy(40, 2), "x,y\n1,a\n2,b\n"], ["real", "gentle"]),
        (noisy(25, 3), "real"),
        ("x,y\n1,a\n1,b\n1,b\n", "real"),
    ],
    ids=range(10),
)
def test_check_passes_a_real_valued_trace(fit, table, variant, rate):
    options = "--variant", variant, "--learning-rate", rate, "--rounds", 6
    trace = fit(table, "--json", "--predict", table, *options)
    assert all("outputs" in r for r in trace["rounds"])
    report = check(trace)
    assert report.verdict == "pass", report


def test_a_seed_is_a_number_or_copies(capsys):
    with pytest.raises(SystemExit):
        main(["fit", str(LIHANG), "--resample", "train", "--seed", "-1"])
    assert "whole number" in capsys.readouterr().err


def test_a_table_whose_vote_cannot_fit_in_memory_is_refused_before_any_round(fit, monkeypatch):
    def no_room(shape):
        raise MemoryError

    monkeypatch.setattr(solving, "np", SimpleNamespace(empty=no_room))
    monkeypatch.setattr(solving, "boost", lambda *args, **options: pytest.fail("it boosted"))
    assert "out of memory" in fit(LIHANG, code=2)


def test_the_page_says_how_rows_are_counted(fit):
    assert "Rows count from 1" in fit(LIHANG)
    named = fit("name,x,y\nAl,1,a\nBo,2,b\nCy,3,a\n", "--rounds", 1)
    assert "Rows count from 1" not in named
    assert "It gets row Cy wrong" in named


@pytest.mark.parametrize(("n_rows", "n_rounds", "full"), [(30, 10, 1), (31, 10, 0), (30, 11, 0)])
def test_every_step_is_shown_as_far_as_a_hand_goes(fit, n_rows, n_rounds, full):
    page = fit(noisy(n_rows, 2), "--rounds", n_rounds, "--arithmetic", "float")
    assert page.count("Round 2") == full


@pytest.mark.parametrize(("n_rows", "abridged"), [(200, False), (201, True)])
def test_only_a_large_tables_lists_are_cut_short(fit, n_rows, abridged):
    page = fit(noisy(n_rows, 2), "--rounds", 12, "--detail", "full")
    for sign in (r"and \d+ more", "more weights", "more votes"):
        assert bool(re.search(sign, page)) == abridged


def test_a_perfect_stump_ends_the_working(fit):
    page = fit("x,y\n1,a\n2,b\n", "--rounds", 3)
    assert "It gets no row wrong" in page
    assert "α₁ is infinite" in page


def test_a_threshold_loses_its_float_noise_but_parts_the_same_rows(fit):
    assert "x ≥ 0.15 → b" in fit("x,y\n0.1,a\n0.2,b\n").replace(">", "≥")  # 0.15000000000000002
    assert "x > 1.0000000000000002 → b" in fit("x,y\n1.0000000000000002,a\n1.0000000000000004,b\n")


def test_a_perfect_stump_gets_a_finite_alpha(fit):
    [only] = fit("x,y\n1,a\n2,b\n", "--json", "--rounds", 5, "--arithmetic", "exact")["rounds"]
    assert only["error"] == 0
    assert 0 < only["alpha"] < math.inf


def test_a_large_trace_leaves_the_weights_out(fit):
    rounds = fit(noisy(3_000, 2), "--json")["rounds"]
    assert len(rounds) == 50
    assert not any("weights" in r for r in rounds)


def test_a_second_table_is_predicted(fit):
    new = "name,y,x\nAl,1,1.5\nBo,1,4\nCy,-1,100\n"
    page = fit(LIHANG, "--predict", new)
    assert "Wrong on 1 of 3 rows" in page
    assert "Bo −0.5260 −1 +1 wrong" in page
    trace = fit(LIHANG, "--predict", new, "--json")
    assert trace["X_eval"] == [*trace["X"], [1.5], [4], [100]]
    assert trace["predictions"][10:] == [1, -1, -1]


def test_every_row_of_a_long_table_is_predicted(fit):
    """李航's f(x) is 0.3213 up to x = 2.5, and −0.3213 beyond 8.5."""
    page = fit(LIHANG, "--predict", "x\n" + "0\n" * 1_500 + "20\n")
    assert page.endswith("1499 0.3213 +1 1500 0.3213 +1 1501 −0.3213 −1")


@pytest.mark.parametrize("rows", [1, 400])
def test_a_users_words_stay_words(fit, rows):
    table = "[red]x[/red],y\n1,\x1b[31m<b>\n2,$a$|*b*\n"
    arguments = table, "--encoding", "utf-8", "--predict", "1\n" * rows
    page, markdown = fit(*arguments), fit(*arguments, "--markdown")
    assert "[red]x[/red]" in page
    assert page.endswith(r"\x1b[31m<b>")
    assert r"<span>&#36;</span>a<span>&#36;</span>\|\*b\*" in markdown
    assert "<b>" not in markdown
    assert "\x1b" not in page + markdown


def test_a_default_never_ends_in_the_refusal_of_exact_arithmetic(fit):
    long = noisy(30, 2), "--rounds", 25, "--detail", "full"
    assert "certified" in fit(*long, "--arithmetic", "exact", code=2)
    assert "Round 25" in fit(*long)
    assert "Round 1" in fit(LIHANG, "--learning-rate", 0.5)


def test_a_table_that_no_stump_can_learn_says_so(fit):
    assert "no better than chance" in fit("a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n")


def test_a_draw_of_one_class_has_no_runners_up(fit):
    """G₁ misses row 5 alone, so round 2 draws it four times, and then rows 1 and 2: all a."""
    table = "x,y\n1,a\n2,a\n3,a\n4,b\n5,a\n6,b\n"
    page = fit(
        table, "--criterion", "gini", "--resample", "train", "--seed", "copies", "--rounds", 2
    )
    assert "No cut can part two classes here" in page
    assert "G₂: always a. It gets rows 4, 6 wrong." in page


def test_the_bound_goes_on_falling_below_the_least_float(fit):
    """Here e tends to (3 − √5)/4, so that each round multiplies ΠZ by 2√(e(1 − e)) = 0.78615."""
    page = fit(LIHANG, "--rounds", 3_300).replace("−", "-")
    before, last = map(Decimal, re.findall(r"\S+e-3\d\d", page)[-2:])
    assert float(last / before) == pytest.approx(0.78615, abs=0.001)
    assert last.adjusted() == pytest.approx(3_300 * math.log10(0.78615), abs=1)


def test_progress_shows_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert main(["fit", str(LIHANG), "--rounds", "77", "--json"]) == 0
    out, err = capsys.readouterr()
    assert "77 rounds" in err
    assert len(json.loads(out)["rounds"]) == 77


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["no such file.csv"], "cannot read no such file.csv"),
        ([EXAMPLES], "cannot read"),
        (["x,y\n1,a\n,b\n2,a\n"], "0.csv: row 3, column 'x': the cell is empty"),
        ([LIHANG, "--predict", "x\n1\n2\nthree\n"], "2.csv: row 4, column 'x'"),
        ([LIHANG, "--rounds", 0], "--rounds"),
        ([LIHANG, "--rounds", 10**9], "--rounds"),
        ([LIHANG, "--learning-rate", "nan"], "learning_rate"),
        (["x,y\n1,a\n1,b\n", "--resample", "train", "--json"], "no round to put in a trace"),
        ([LIHANG, "--seed", 1], "--resample"),
        ([LIHANG, "--variant", "real", "--criterion", "gini"], "--criterion"),
        ([LIHANG, "--variant", "real", "--arithmetic", "exact"], "float"),
        (["x,y\n1,a\n2,b\n3,c\n", "--variant", "gentle"], "two classes"),
        ([LIHANG, "--label", "z"], "no column 'z', only x, y"),
        ([LIHANG, "--encoding", "klingon"], "klingon"),
        ([LIHANG, "--plot", "plot.txt"], ".png"),
        ([LIHANG, "--plot", "no such folder/plot.png"], "no such folder"),
    ],
)
def test_an_unusable_call_exits_2(fit, arguments, message):
    assert message in fit(*arguments, code=2)


def test_the_table_is_never_overwritten(fit, tmp_path):
    (table := tmp_path / "table.png").write_bytes(LIHANG.read_bytes())
    (link := tmp_path / "link.png").hardlink_to(table)
    assert "overwrite" in fit(table, "--plot", link, code=2)
    assert "overwrite" in fit(LIHANG, "--predict", table, "--plot", table, code=2)
    assert table.read_bytes() == LIHANG.read_bytes()


def test_a_missing_extra_is_named(fit, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    assert ".[plot]" in fit(LIHANG, "--plot", tmp_path / "plot.png", code=2)
    assert ".[xlsx]" in fit("PK\3\4\n", code=2)


def test_a_trace_needs_no_heavy_library():
    script = "import sys; from adaboost_reference.cli import main; main(); print(*sys.modules)"
    command = [sys.executable, "-c", script, "fit", LIHANG, "--json"]
    loaded = subprocess.run(command, capture_output=True, check=True).stdout.split()
    assert not {b"sympy", b"matplotlib", b"python_calamine", b"flint"} & {*loaded}
