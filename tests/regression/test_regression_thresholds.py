"""Either side of each threshold in the comparison of two runs."""

from math import log

import pytest

from adaboost_reference.oracle import diff
from adaboost_reference.oracle.regression.voters import read_voters
from adaboost_reference.oracle.suite.runner import run_suite
from adaboost_reference.oracle.trace.format import parse
from adaboost_reference.oracle.trace.run import read_run
from regression.runs import right_trace, signs, with_alphas
from suite import edited as e


def voters(error, factor=1):
    """Of one round with this error, whose alpha is so many times ½ ln."""
    trace = right_trace([[0], [1]], [1, -1], [[1, 1]], sample_weight=[1 - error, error])
    return read_voters(read_run(parse(with_alphas(trace, [factor * log(1 / error - 1) / 2]))))


@pytest.mark.parametrize(("gap", "tie"), [(0.9e-6, True), (4e-6, False)])
def test_errors_a_millionth_apart_are_a_tie(gap, tie):
    """The other criteria move less than the error does, so the wider gap has to part them too."""
    weights = [0.3, 0.4 - gap, 0.3 + gap]
    a, b = (
        right_trace([[0], [1], [2]], signs("+-+"), [signs(said)], sample_weight=weights)
        for said in ("+--", "--+")
    )
    assert (diff(a, b).reason == "tie") == tie


@pytest.mark.parametrize(("edge", "unit"), [(0.9e-3, 1), (1.1e-3, 2)])
def test_an_error_near_chance_does_not_show_the_scale(edge, unit):
    assert voters(0.5 - edge, factor=2).unit == pytest.approx(unit)


@pytest.mark.parametrize(
    ("error", "slack"), [(1e-3, 1e-5 / 2e-3 / 0.999), (1e-5, log(99_999) / 200)]
)
def test_an_alpha_may_move_as_its_error_does_but_by_a_hundredth_at_most(error, slack):
    """dα/de is 1 / 2e(1 − e), and the tolerance is 1e-5."""
    [[size]] = voters(error).listed[0].sizes
    assert size.slack == pytest.approx(slack)


def test_a_changed_case_is_asked_ten_more_times(tmp_path):
    def requests(edits, **options):
        glue, asked = e.function(edits), []
        options |= {"cases": ["edges/odd-one-inside"], "baseline": tmp_path / "baseline.json"}
        report = run_suite(lambda *request: asked.append(request) or glue(*request), options)
        return len(asked), [finding.cause for finding in report.findings]

    requests({}, update_baseline=True)
    unchanged, _ = requests({})
    assert requests({"errors.min() < least": "errors.min() <= least"}) == (
        unchanged + 10,
        ["changed"],
    )
