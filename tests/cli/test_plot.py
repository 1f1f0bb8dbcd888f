"""The plot. The expected numbers are those of 李航's example 8.1."""

import logging

import matplotlib
import numpy as np
import pytest
from matplotlib import font_manager
from matplotlib.collections import PathCollection, QuadMesh

from adaboost_reference import boost
from adaboost_reference.cli import main
from adaboost_reference.worked.conditions import Condition
from adaboost_reference.worked.pictures import picture
from adaboost_reference.worked.plot import draw
from adaboost_reference.worked.words import Words

pytestmark = pytest.mark.filterwarnings("error")  # matplotlib warns of each empty box it draws

LABELS = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
CHINESE = boost([[1, "晴"], [2, "雨"], [3, "晴"], [4, "阴"]], ["是", "否", "否", "是"], 2)


def plot(model, columns=("x",), label="y"):
    figure = draw(Words(model, columns, label))
    picture(figure, "png")
    return figure


def drawn(panel, kind):
    return [c for c in panel.collections if isinstance(c, kind)]


def test_lihangs_weights_boundary_and_bound():
    figure = plot(boost(range(10), LABELS, 3), ["x"], "y")
    _, second, third, curves = figure.axes
    *points, rings = (c.get_offsets().tolist() for c in drawn(second, PathCollection))
    weights = [w for _, w in sorted(points[0] + points[1])]
    assert weights == pytest.approx([1 / 14] * 6 + [1 / 6] * 3 + [1 / 14])
    assert sorted(x for x, _ in rings) == [3, 4, 5]
    assert second.lines[0].get_xdata()[0] == 8.5
    [shade] = drawn(third, QuadMesh)
    assert shade.get_coordinates()[0, 1:-1, 0].tolist() == [2.5, 5.5, 8.5]
    assert shade.get_array().tolist() == [[1, 0, 1, 0]]
    bound, error = (line.get_ydata() for line in curves.lines)
    assert bound == pytest.approx([0.916515, 0.916515 * 0.820652, 0.580193], abs=1e-6)
    assert error == pytest.approx([0.3, 0.3, 0])


def test_the_second_feature_runs_upward():
    figure = plot(boost([[0, 1], [1, 2], [0, 8], [1, 9]], list("aabb"), 1), ["u", "v"], "y")
    panel = figure.axes[0]
    assert (panel.get_ylabel(), panel.lines[0].get_ydata()[0]) == ("v", 5)
    assert drawn(panel, QuadMesh)[0].get_array().tolist() == [[0], [1]]


def test_a_long_run_shows_its_first_rounds_and_its_last():
    X = np.random.default_rng(0).normal(size=(3_000, 3))
    figure = plot(boost(X, (X**2).sum(axis=1) > 2, 40), list("uvw"), "y")
    rounds = [panel.get_title().partition(":")[0] for panel in figure.axes]
    assert rounds[:3] + rounds[6:] == [
        "Round 1",
        "Round 2",
        "Round 3",
        "Round 40",
        "Training error",
    ]


def test_rows_of_one_category_stand_side_by_side():
    figure = plot(boost(list("ppqqq"), list("abbbb"), 1), ["kind"], "y")
    *points, _ = drawn(figure.axes[0], PathCollection)
    across = sorted(x for c in points for x, _ in c.get_offsets().tolist())
    assert len(set(across)) == 5
    assert [round(x) for x in across] == [0, 0, 1, 1, 1]


def test_long_words_neither_collide_nor_leave_the_picture():
    places = [f"the district of number {i}" for i in range(6)]
    figure = plot(boost(places, [f"a rather long class name {c}" for c in "aabbcc"], 3), ["u"], "y")
    assert figure.legends[0].get_window_extent().width < figure.bbox.width
    assert all(tick.get_rotation() for tick in figure.axes[0].get_xticklabels())


def test_classes_beyond_the_colours_do_not_borrow_a_named_one():
    figure = plot(boost(range(12), range(12), 1), ["x"], "y")
    *points, _ = drawn(figure.axes[0], PathCollection)
    assert [len(c.get_offsets()) for c in points] == [1] * 9 + [3]
    assert figure.legends[0].get_texts()[9].get_text() == "3 other classes"


def test_chinese_is_never_drawn_as_empty_boxes():
    figure = plot(CHINESE, ["体重", "天气"], "类别")
    assert figure.axes[0].get_xlabel() == ("feature 1" if figure.note else "体重")


def test_without_a_font_the_words_are_numbered(monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    figure = plot(CHINESE, ["kg", "天气"], "类别")
    panel = figure.axes[0]
    assert (panel.get_xlabel(), panel.get_ylabel()) == ("kg", "feature 2")
    assert "feature 2 is 天气" in figure.note


def test_names_are_not_read_as_mathematics():
    figure = plot(boost([1, 2], ["_a", "$b^$"], 1), [r"$\nothing$"], "_y")
    assert figure.legends[0].get_texts()[0].get_text() == "_y = $b^$"


def test_a_real_valued_round_has_no_alpha():
    """x ≤ 2.5 leaves W₊ = 0.3 and W₋ = 0.4 on its right, so Z = 2√0.12."""
    panel = plot(boost(range(10), LABELS, 2, variant="real")).axes[0]
    assert panel.get_title() == "Round 1:  Z = 0.6928"
    assert panel.lines[0].get_xdata()[0] == 2.5


def test_a_given_rule_is_dashed_and_the_positive_label_keeps_its_colour():
    rules = [Condition(0, "<", 3, -1, 1), Condition(0, "<", 99, -1, 1)]
    panel = plot(boost(range(10), LABELS, 2, learner=rules, positive=-1)).axes[0]
    [shade] = drawn(panel, QuadMesh)
    assert panel.lines[0].get_xdata()[0] == 3
    assert shade.get_array().tolist() == [[0, 1]]  # its α is negative; −1 is the second class


def test_any_classifiers_boundary_is_shaded():
    model = boost(range(10), LABELS, 1, classifiers=[lambda x: abs(x[0] - 4) > 1.5])
    panel = plot(model).axes[0]
    [shade] = drawn(panel, QuadMesh)
    negative = shade.get_coordinates()[0, :-1, 0][shade.get_array()[0] == 0]
    assert (negative.min(), negative.max()) == pytest.approx((2.5, 5.5), abs=0.1)
    assert not panel.lines


def test_values_too_large_to_scale_are_refused():
    plot(boost([0, 1e300], list("ab"), 1))
    with pytest.raises(ValueError, match="too large to plot"):
        plot(boost([0, 2e300], list("ab"), 1))


def test_matplotlibs_settings_are_left_as_found():
    logger = logging.getLogger("matplotlib.font_manager")
    before = repr(matplotlib.rcParams), logger.level
    plot(CHINESE, ["体重", "天气"], "类别")
    assert (repr(matplotlib.rcParams), logger.level) == before


def test_an_installed_font_supplies_what_the_default_lacks(monkeypatch, tmp_path):
    """matplotlib's own STIX has the script g, which DejaVu Sans has not."""
    stix = font_manager.findfont("STIXGeneral")
    (damaged := tmp_path / "a-sans.ttf").write_bytes(b"no font")
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [str(damaged), stix])
    figure = plot(boost([1, 2], list("ab"), 1), ["ℊ"])
    assert (figure.axes[0].get_xlabel(), figure.note) == ("ℊ", "")


@pytest.mark.parametrize(
    ("table", "options", "name", "start"),
    [
        ("a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n", [], "no rounds.png", b"\x89PNG"),
        ("x,y\n5,a\n5,b\n5,b\n", [], "constant.svg", b"<?xml"),
        ("x,y\n1,a\n2,b\n5,a\n6,c\n7,c\n", ["--resample", "replace"], "drawn.PDF", b"%PDF"),
    ],
)
def test_the_name_chooses_the_format(tmp_path, table, options, name, start):
    (path := tmp_path / "table.csv").write_text(table)
    assert main(["fit", str(path), "--plot", str(tmp_path / name), *options]) == 0
    assert (tmp_path / name).read_bytes().startswith(start)
    assert {file.name for file in tmp_path.iterdir()} == {"table.csv", name}
