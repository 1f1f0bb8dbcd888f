"""Every step holds, no false variant of it does, and the page is made from it."""

import contextlib
import io
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import sympy
from rich.cells import cell_len

from adaboost_derivations import proof
from adaboost_derivations.page import COMMAND
from adaboost_derivations.rounds import any_round, li_hang
from adaboost_derivations.steps import STEPS
from adaboost_reference.cli import main

PAGE = Path(__file__).parents[2] / "derivations" / "README.md"
REVERSED = {"<": "≥", ">": "≤", "≤": ">", "≥": "<"}
# GitHub refuses some of TeX, such as operatorname. Look at a new macro there before adding it.
MACROS = (
    "alpha approx begin beta end exp frac gamma ge gt le left ln lt mathrm ne pm prod qquad "
    "right sqrt sum text tfrac"
)

each_step = pytest.mark.parametrize("step", STEPS, ids=lambda step: step.title)


@pytest.fixture(scope="module")
def derived(tmp_path_factory):
    path = tmp_path_factory.mktemp("derive") / "page.md"
    with contextlib.redirect_stdout(io.StringIO()) as out:
        code = main(["derive", "--markdown", str(path)])
    assert code == 0, out.getvalue()
    return out.getvalue(), path.read_text(encoding="utf-8")


def test_every_step_is_shown_and_holds(derived):
    out, _ = derived
    assert out.count("✓ Proved for") == len(STEPS)
    assert all(step.title in out for step in STEPS)


def test_output_fits_80_columns(derived):
    assert max(map(cell_len, derived[0].splitlines())) <= 80


def test_page_is_not_stale(derived):
    assert PAGE.read_text(encoding="utf-8") == derived[1], f"run: {COMMAND}"


def test_output_and_page_say_what_is_not_checked(derived):
    for text in derived:
        text = " ".join(text.split())
        assert "going from 4 rows to any number" in text
        assert "going from 8 rows to any number" in text
        assert "the induction on" in text
        assert "that a function falls where its derivative is negative" in text


def test_a_step_that_uses_the_rows_says_so():
    for step in STEPS:
        result = proof.Result(step, tuple(step.claims(step.round())), None)
        summed = any("Σ" in claim.text or "_i" in claim.text for claim in result.claims)
        on_rows = summed or "weighted_error()" in result.notes("runs")
        assert on_rows == any("rows to any" in note for note in result.notes("unchecked"))


def test_both_numberings_are_cited(derived):
    for text in derived:
        for number in ("8.1", "8.2", "8.4", "8.5", "1.3", "1.8", "1.9", "1.10", "1.12"):
            assert f"({number})" in text
        for name in ("theorem 8.1", "theorem 8.2", "theorem 8.3", "corollary 8.1"):
            assert name in text


def test_a_closed_pipe_is_no_failed_step():
    read, write = os.pipe()
    os.close(read)
    command = [sys.executable, "-m", "adaboost_reference.cli", "derive"]
    done = subprocess.run(command, stdout=write, stderr=subprocess.PIPE, timeout=120)
    os.close(write)
    assert (done.returncode, done.stderr) == (141, b"")  # 128 + SIGPIPE, as shells report it


def test_page_mathematics_is_plain_tex(derived):
    pieces = re.findall(r"\$`(.+?)`\$|```math\n(.+?)\n```", derived[1], flags=re.DOTALL)
    tex = " ".join(inline + block for inline, block in pieces)
    assert len(pieces) > len(STEPS)
    assert tex.isascii()
    assert not {"<", ">"} & set(tex)
    assert set(re.findall(r"\\([a-zA-Z]+)", tex)) <= set(MACROS.split())


@pytest.mark.parametrize(
    "shown",
    [
        r"e_m = \frac{3}{10} = 0.3`$",  # printed in 李航's example 8.1
        r"\tfrac{1}{2} \ln\frac{7}{3} \approx 0.4236`$",  # α_1, printed
        r"w'_i = \frac{1}{14} \approx 0.0714`$ on the right rows",  # printed as 0.07143
        r"w'_i = \frac{1}{6} \approx 0.1667`$ on the wrong rows",  # printed as 0.16667
        r"Z_m = \frac{\sqrt{21}}{5} \approx 0.9165`$",  # 2√(0.3 × 0.7)
        r"\approx 0.8273`$",  # with (y == G): 7 × 1/14 + 3 × 0.1/0.916515
    ],
)
def test_running_example(derived, shown):
    assert shown in derived[1]


def false_variant(link):
    left, right = link.terms
    if (relation := link.relations[0]) in REVERSED:
        return replace(link, relations=(REVERSED[relation],))
    off = replace(right, value=right.value + sympy.Rational(1, 10**6))
    return replace(link, terms=(left, off))


@each_step
def test_a_false_variant_of_each_link_is_rejected_by_numbers_and_by_algebra(step):
    links = [link for claim in step.claims(step.round()) for link in claim.links()]
    assert links
    for link in map(false_variant, links):
        assert proof.fault(link).reason.startswith("False"), link.text
        assert not proof.proved(link), link.text


@pytest.mark.parametrize(
    "step", [step for step in STEPS if step.round is any_round], ids=lambda step: step.title
)
def test_steps_hold_on_ten_rows_with_a_kind_missing(step):
    assert proof.check(replace(step, round=li_hang)).failure is None
