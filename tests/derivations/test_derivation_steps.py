"""`adaboost-ref derive`, its page, and its steps."""

import contextlib
import io
import random
import re
from pathlib import Path

import pytest
import sympy

from adaboost_derivations import proof
from adaboost_derivations.algebra import Link, proves
from adaboost_derivations.steps import STEPS
from adaboost_derivations.steps.introduction import COMMAND
from adaboost_derivations.sums import Sign
from adaboost_reference.cli import main

PAGE = Path(__file__).parents[2] / "derivations/README.md"
MACROS = """alpha approx begin beta cdots cr delta end exp frac gamma ge gt in le left ln lt mathbb
ne pm prod right sqrt sum text tfrac"""  # MathJax and KaTeX both know these


@pytest.fixture(scope="module")
def derived(tmp_path_factory):
    """The output, the page, and each link that was proved, with the facts that it could use."""
    page, proved = tmp_path_factory.mktemp("derive") / "page.md", []

    def recording(goal, facts):
        holds = proves(goal, facts)
        if holds:
            proved.append((goal, list(facts)))
        return holds

    with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stdout(io.StringIO()) as out:
        patch.setattr(proof, "proves", recording)
        assert main(["derive", "--markdown", str(page)]) == 0
    return out.getvalue(), page.read_text("utf-8"), proved


def test_every_step_is_shown_and_holds(derived):
    assert derived[0].count("✓ Proved.") == len(STEPS)
    assert "training error ≤ Π_{k≤m} Z_k ≤ exp(−2 Σ_{k≤m} γ_k²)" in derived[0]


def test_the_page_is_not_stale(derived):
    assert PAGE.read_text("utf-8") == derived[1], f"run: {COMMAND}"


def test_a_step_uses_only_earlier_ones(derived):
    for number, text in enumerate(derived[1].split("\n### ")[1:], 1):
        assert all(int(used) < number for used in re.findall(r"step (\d+)", text))


def test_one_step_is_shown_alone(capsys):
    assert main(["derive", "4"]) == 0
    out = capsys.readouterr().out
    assert out.startswith("4. The derivative of the exponential loss")
    assert out.count("✓") == 1


@pytest.mark.parametrize("number", [0, -1, len(STEPS) + 1])
def test_there_are_no_other_steps(number, capsys):
    assert main(["derive", str(number)]) == 2
    assert f"the steps are 1 to {len(STEPS)}" in capsys.readouterr().err


def test_an_unwritable_page_is_refused_before_the_work(tmp_path, capsys):
    assert main(["derive", "--markdown", str(tmp_path)]) == 2
    assert capsys.readouterr().out == ""


def test_the_mathematics_of_the_page_is_plain_tex(derived):
    pieces = re.findall(r"\$`(.+?)`\$|(?:```math|\$\$)\n(.+)\n(?:```|\$\$)", derived[1])
    tex = " ".join(inline + block for inline, block in pieces)
    assert len(pieces) > len(STEPS)
    assert tex.isascii()
    assert not {"<", ">"} & set(tex)
    assert set(re.findall(r"\\([a-zA-Z]+)", tex)) <= set(MACROS.split())


@pytest.mark.parametrize(
    "shown",
    [
        "e_m = 3/10 = 0.3",  # printed in 李航's example 8.1
        "α_m = ½ ln(7/3) ≈ 0.4236",  # printed
        "w_{m+1,i} = 1/14 ≈ 0.07143 on the right rows",  # printed
        "w_{m+1,i} = 1/6 ≈ 0.1667 on the wrong ones",  # printed as 0.16667
        "Z_m = √21/5 ≈ 0.9165",  # 2√(0.3 × 0.7)
    ],
)
def test_the_running_example(derived, shown):
    assert shown in " ".join(derived[0].split())


def holds_at(link, point):
    gap = (link.high - link.low).xreplace(point).evalf(40)
    return abs(gap) < 1e-25 if link.relation == "=" else gap > -1e-25


def test_numbers_confirm_each_link_wherever_they_confirm_its_facts(derived):
    """Arithmetic, as a witness that shares nothing with the checker's algebra."""
    draw, confirmed = random.Random(0), 0
    for goal, facts in derived[2]:
        symbols = {x for link in (goal, *facts) for x in link.atoms(sympy.Symbol)}
        point = {}
        for x in sorted(symbols, key=str):
            sign = 1 if x.is_nonnegative else draw.choice([1, -1])
            point[x] = sign * (
                sympy.S.One if isinstance(x, Sign) else sympy.Float(draw.random(), 40)
            )
        if all(holds_at(fact, point) for fact in facts):
            assert holds_at(goal, point), goal
            confirmed += 1
    assert confirmed > len(derived[2]) * 0.8


def test_false_variants_of_the_links_are_not_proved(derived):
    for goal, facts in random.Random(0).sample(derived[2], 40):
        if goal.relation == "=":
            false = Link(goal.low, "=", goal.high + sympy.Rational(1, 10**6))
        else:
            false = Link(goal.high, "<", goal.low)
        assert not proves(false, facts), false
