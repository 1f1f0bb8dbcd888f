"""What a model shows of itself in Python. The numbers are those of 李航's example 8.1."""

import numpy as np
import pandas as pd
import pytest
from matplotlib import font_manager
from sklearn.tree import DecisionTreeClassifier

from adaboost_reference import Stump, boost

X, Y = range(10), [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]


def words(shown):
    return " ".join(str(shown).split())


@pytest.mark.parametrize("arithmetic", ["float", "exact", "certified"])
def test_a_model_prints_as_a_table_and_displays_its_solution(arithmetic):
    model = boost(X, Y, 3, arithmetic=arithmetic)
    assert "3 x > 5.5 → +1 0.1818 0.7520 0.7714" in words(model)
    assert "## Round 3" in model._repr_markdown_()
    assert (r"\frac{2}{11}" in model._repr_markdown_()) == (arithmetic == "exact")
    assert ("is certified to" in words(model.solution())) == (arithmetic == "certified")


def test_no_escape_code_reaches_a_notebook(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")  # as ipykernel does
    model = boost(X, Y, 3)
    assert "\x1b" not in repr(model) + repr(model.solution())


@pytest.mark.parametrize(("n_rounds", "gap"), [(10, False), (11, True), (1_000, True)])
def test_a_long_run_prints_its_first_and_last_rounds(n_rounds, gap):
    numbers = [line.split()[0] for line in repr(boost(X, Y, n_rounds)).splitlines()[4:]]
    assert numbers[:5] + numbers[-1:] == ["1", "2", "3", "4", "5", str(n_rounds)]
    assert numbers[5:-5] == (["…"] if gap else [])


@pytest.mark.parametrize(("n_rounds", "abridged"), [(50, False), (51, True)])
def test_a_long_run_displays_a_compact_solution(n_rounds, abridged):
    model = boost(X, Y, n_rounds)
    assert "Round 1" not in model._repr_markdown_()
    assert ("| 26 |" not in model._repr_markdown_()) == abridged
    assert "| 26 |" in model.solution("compact").markdown()
    assert f"## Round {n_rounds}" in model.solution("full").markdown()


def test_a_model_without_rounds_says_why():
    model = boost([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    assert "no better than chance" in repr(model)
    assert "Every vote is tied" in model._repr_markdown_()


def test_columns_go_by_a_data_frames_names_or_by_given_ones():
    frame = pd.DataFrame({"noise": 0, "体重": X})
    assert "体重 ≤ 2.5" in repr(boost(frame, Y, 1))
    model = boost(frame.to_numpy(), Y, 1)
    assert "x[1] ≤ 2.5" in repr(model)
    named = words(model.solution(columns=["noise", "age"], label="ill"))
    assert "age ≤ 2.5" in named
    assert "So ill is +1" in named


@pytest.mark.parametrize("options", [{"columns": ["a", "b"]}, {"columns": "a"}, {"detail": "all"}])
def test_bad_options_are_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        boost(X, Y, 1).solution(**options)


def test_any_learner_is_worked_through():
    model = boost(X, Y, 3, learner=DecisionTreeClassifier(max_depth=1), arithmetic="exact")
    assert "G₁: DecisionTreeClassifier. It gets rows 7–9 wrong." in words(model.solution())


def test_functions_go_by_their_place_and_name():
    def low(x):
        return x[0] < 2.5

    model = boost(X, Y, 2, classifiers=[low, lambda x: x[0] < 8.5, Stump(0, np.inf, 1, -1)])
    assert "no. 1 (low) 7–9 0.3 chosen no. 2 4–6 0.3 tie x ≤ inf → +1 4–6, 10 0.4" in words(
        model.solution()
    )


def test_a_real_valued_round_of_very_many_classes_is_cut_short():
    model = boost(range(21), range(21), 1, variant="real")
    assert "leaves out 1 more label" in words(model.solution())


def test_a_real_valued_run_has_no_column_of_alphas_and_samme_r_no_bound():
    """x ≤ 2.5 leaves W₊ = 0.3 and W₋ = 0.4 on its right: h = ½ ln(3/4), and Z = 2√0.12."""
    model = boost(X, Y, 2, variant="real")
    assert "1 x ≤ 2.5 → 11.5129, else −0.1438 0.6928 2" in words(model)
    assert "| m | stump | Z | error | ΠZ |" in model.solution("compact")._repr_markdown_()
    three = boost(X, list("aaabbbccca"), 2, variant="real")
    assert "ΠZ" not in words(three.solution("compact"))


def test_a_real_valued_round_without_a_cut():
    """½ ln(2/1) = 0.3466"""
    assert "G₁: always 0.3466." in words(
        boost([1, 1, 1], list("abb"), 1, variant="real").solution()
    )


def test_the_plot_displays_itself_and_can_be_saved(tmp_path):
    figure = boost(X, Y, 1).plot(tmp_path / "run.svg", columns=["age"])
    assert figure.axes[0].get_xlabel() == "age"
    assert figure._repr_png_().startswith(b"\x89PNG")
    assert b"<svg" in (tmp_path / "run.svg").read_bytes()


def test_the_plot_warns_of_words_that_it_cannot_draw(monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    with pytest.warns(UserWarning, match="feature 1 is 体重") as caught:
        boost(X, Y, 1).plot(columns=["体重"])
    assert caught[0].filename == __file__
