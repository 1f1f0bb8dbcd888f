"""Drawing a page. Each expected text follows from the notation's rules."""

import subprocess
import sys
from decimal import Decimal

import pytest
import sympy
from rich.cells import cell_len

from adaboost_reference.page import numerals
from adaboost_reference.page.blocks import Check, Formula, Grid, Heading, Prose, Text
from adaboost_reference.page.markdown import MAX_FORMULA, markdown
from adaboost_reference.page.notation import links, tex
from adaboost_reference.page.terminal import MAX_FOLDED_CELLS, MAX_WIDTH, MIN_FOLDED_WIDTH, terminal


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("α₁ = ½ ln(7/3)", r"\alpha_{1} = \tfrac{1}{2} \ln\left(\frac{7}{3}\right)"),
        ("f(a / b, c)", r"f\left(\frac{a}{b}, c\right)"),
        ("a b / c d", r"a \frac{b}{c} d"),
        ("(1 − a / b) / (2 (c + d))", r"\frac{1 - \frac{a}{b}}{2 \left(c + d\right)}"),
        ("(a) / (b − 1)²", r"\frac{a}{\left(b - 1\right)^2}"),
        ("2√(1 − γ²) < √21/5", r"2\sqrt{1 - \gamma^2} \lt \frac{\sqrt{21}}{5}"),
        ("Σ_wrong u_i", r"\sum_{\text{wrong}} u_i"),
        ("training error ≈ 1e−07", r"\text{training }\text{error }\approx 1 \times 10^{-7}"),
    ],
)
def test_tex(formula, expected):
    assert tex(formula) == expected


def test_a_relation_inside_brackets_is_no_link():
    assert links("a := I(y = 1) ≤ b") == ["a", ":= I(y = 1)", "≤ b"]


def test_markdown_of_each_block():
    blocks = [
        Heading("a_b"),
        Text("1. *$x*\n"),
        Prose("See [this](a.md) for $α$."),
        Formula("a = 1", "8.1"),
        Formula("least_z = 1"),
        Check("no", holds=False),
        Grid(["a|b"], [["1"]]),
    ]
    assert markdown(blocks).split("\n\n") == [
        r"## a\_b",
        r"1\. \*<span>&#36;</span>x\*\\n",
        r"See [this](a.md) for $`\alpha`$.",
        "$$\na = 1 \\qquad (8.1)\n$$",
        "```math\n\\text{least\\_z} = 1\n```",
        "✗ no",
        "| a\\|b |\n| --- |\n| 1 |\n",
    ]


@pytest.mark.parametrize(("length", "aligned"), [(MAX_FORMULA, False), (MAX_FORMULA + 1, True)])
def test_a_long_chain_is_aligned_in_markdown(length, aligned):
    assert ("aligned" in markdown([Formula("a = b = ".ljust(length, "1"))])) == aligned


def test_terminal_of_each_block():
    blocks = [
        Heading("Title"),
        Text("[bold]\x1b"),
        Prose("See [this](a.md) for all $a + b$."),
        Formula("a = 1", "8.1"),
        Formula("a := 1111 = 2222 ≤ 3333"),
        Formula("111111111 = 22222222"),
        Check("yes", holds=True),
        Grid(["类", "b"], [["1", "22"]]),
    ]
    assert terminal(blocks, 20).split("\n\n") == [
        "Title\n" + "─" * 20,
        r"[bold]\x1b",
        "See this for all\na + b.",
        "  a = 1        (8.1)\n  a := 1111\n     = 2222\n     ≤ 3333\n  111111111\n    = 22222222",
        "  ✓ yes",
        "  类  b\n  ──────\n  1   22\n",
    ]


def test_only_a_styled_page_has_escape_codes(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[1m" in terminal([Heading("a")])
    assert "\x1b" not in terminal([Heading("a")], styled=False)


def widest(n_rows, n_columns, width):
    grid = Grid(["a"] * n_columns, [["some words " * 5] * n_columns] * n_rows)
    return max(map(cell_len, terminal([grid], width).splitlines()))


def test_a_table_is_folded_unless_it_is_too_large():
    assert widest(MAX_FOLDED_CELLS // 2, 2, 90) <= 90 < widest(MAX_FOLDED_CELLS // 2 + 1, 2, 90)


def test_a_table_is_folded_unless_it_is_too_crowded():
    width = 10 * MIN_FOLDED_WIDTH
    assert widest(1, 10, width) <= width < widest(1, 11, width)


def test_a_wide_terminal_gets_a_readable_page():
    assert widest(1, 4, 500) <= MAX_WIDTH


@pytest.mark.parametrize(
    ("x", "text"),
    [
        (sympy.Rational(3, 14), "= 3/14 ≈ 0.2143"),
        (sympy.Rational(-3, 10), "= −3/10 = −0.3"),
        (sympy.log(sympy.Rational(7, 3)) / 2, "= ½ ln(7/3) ≈ 0.4236"),
        (sympy.Rational(100001, 300001), "= 100001/300001 ≈ 0.3333"),  # 12 digits
        (sympy.Rational(1000001, 300001), "≈ 3.3333"),  # 13 digits
        (sympy.Integer(2), "= 2"),
        (-0.0, "= 0"),
        (float("-inf"), "= −∞"),
        (Decimal("1.23456e-400"), "≈ 1.235e−400"),
    ],
)
def test_numbers_are_exact_while_that_is_short(x, text):
    assert numerals.equals(x) == text


def test_markdown_needs_neither_rich_nor_sympy():
    code = (
        "import sys, adaboost_reference.page.markdown, adaboost_reference.page.english;"
        "sys.exit('rich' in sys.modules or 'sympy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], timeout=60).returncode == 0
