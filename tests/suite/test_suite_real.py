"""Real and Gentle AdaBoost in the suite, and the example of docs/real.md."""

import shlex
from functools import partial

import pytest

from adaboost_reference.oracle.suite.protocol import GlueError
from adaboost_reference.oracle.suite.runner import run_suite
from manual import blocks
from oracle.real_programs import FAULTY, RIGHT, clipped, gentle, naive_bayes, program

FEW = ["published", "random/levels-*"]


def run(fit, **options):
    return run_suite(fit, {"shrink": False, "search": False, **options})


def causes(report):
    return [finding.cause for finding in report.findings]


@pytest.mark.sweep
@pytest.mark.parametrize("name", RIGHT)
def test_right_programs_pass(name):
    fit, options = RIGHT[name]
    report = run(fit, **options)
    assert report, report


@pytest.mark.sweep
@pytest.mark.parametrize("name", FAULTY)
def test_each_fault_is_reported_once(name):
    fit, options, _ = FAULTY[name]
    assert causes(run(fit, cases=["published", "random"], **options)) == [name.partition(",")[0]]


def test_a_pure_leaf_without_a_guard():
    assert causes(run(program(clipped(0)), variant="real", cases=FEW)) == ["pure-leaf"]


def test_an_undeclared_variant_is_offered():
    report = run(program(gentle), cases=["published", "boosting"], search=True)
    assert (causes(report), report.passes_with) == (["undeclared-variant"], ["--variant", "gentle"])


def test_the_floor_holds_without_leaves():
    options = {"variant": "real", "binary_features": True, "cases": ["boosting"]}
    right = run(naive_bayes, **options)
    assert right
    assert any("form no leaves" in note for note in right.notes)
    assert causes(run(partial(naive_bayes, heeds_weights=False), **options)) == ["no-boosting"]


def test_a_stump_learner_is_held_to_every_column():
    report = run(program(columns=slice(1)), variant="real", cases=FEW)
    assert causes(report) == ["not-best-stump"]


def test_real_numbers_given_as_predictions_are_recognised():
    def fit(*request):
        rounds = program()(*request)["rounds"]
        return {"rounds": [{"alpha": 1, "predictions": r["outputs"]} for r in rounds]}

    [finding] = run(fit, cases=FEW).findings
    assert finding.cause == "other-algorithm"
    assert "`outputs`" in finding.message


def test_labels_alone_get_the_glue_that_is_needed():
    def fit(*request):
        return {"predictions": program()(*request)["predictions"]}

    with pytest.raises(GlueError, match='"outputs"'):
        run(fit, variant="real")


def test_gentle_adaboost_has_two_classes():
    with pytest.raises(ValueError, match="leave out --many-classes"):
        run(program(gentle), variant="gentle", many_classes=True)


def test_a_baseline_holds_real_valued_models(tmp_path):
    options = {"variant": "real", "cases": FEW, "baseline": tmp_path / "baseline.json"}
    assert run(program(), update_baseline=True, **options)
    assert run(program(), **options)
    assert causes(run(program(clipped(1e-5)), **options)) == ["changed"]


def test_the_manuals_example(command, tmp_path, monkeypatch):
    page = "docs/real.md"
    source, words = blocks(page, "python")[0], shlex.split(blocks(page, "sh")[0])[1:]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "real_boost.py").write_text(source, encoding="utf-8")
    code, output, _ = command(*words)
    assert code == 1
    assert blocks(page, "text")[0] in output
    mended = source.replace("np.log(positive / negative)", "np.log(positive / negative) / 2")
    (tmp_path / "real_boost.py").write_text(mended, encoding="utf-8")
    assert command(*words)[0] == 0
