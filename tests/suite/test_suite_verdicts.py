"""Programs get the verdicts that they deserve, which are known by construction."""

import importlib

import pytest
from sklearn.tree import DecisionTreeClassifier

from adaboost_reference.oracle import GlueError, assert_conforms
from adaboost_reference.oracle.suite import search
from adaboost_reference.oracle.suite.runner import run_suite
from suite import edited as e
from suite import field_programs as field
from suite import right_programs as right

SOME = ("published/lihang-*", "random/levels-[1-3]", "edges/[cx]*", "edges/separable-up")
NEEDLES = ("learner/feature-299-*", "learner/integers-*", "learner/cut-1-of-3-*")
FLOOR = "boosting/floor"


def verdict(program, cases, **options):
    return run_suite(program, {"cases": cases, "shrink": False, **options})


def in_the_sweep(names, but=()):
    return [name if name in but else pytest.param(name, marks=pytest.mark.sweep) for name in names]


@pytest.mark.parametrize("cases", e.few_or_all(*SOME))
@pytest.mark.parametrize("name", field.PASS)
def test_right_as_it_stands(name, cases):
    report = verdict(getattr(field, name), cases)
    assert (report.verdict, report.passes_with) == ("pass", None), report


@pytest.mark.parametrize("cases", e.few_or_all(FLOOR, "published/lihang-*", "random/levels-6"))
@pytest.mark.parametrize("name", field.PASS_WITH)
def test_right_once_something_is_declared(name, cases):
    report = verdict(getattr(field, name), cases)
    assert (report.verdict, report.passes_with) == ("fail", field.PASS_WITH[name].split()), report


@pytest.mark.parametrize("cases", e.few_or_all("random/levels-1", *NEEDLES))
@pytest.mark.parametrize("name", field.FAIL_UNDECLARED)
def test_a_poor_learner_fails_unless_declared(name, cases):
    report = verdict(getattr(field, name), cases)
    assert [finding.step for finding in report.findings] == ["learner"]
    assert report.passes_with == (None if cases else ["--learner", "other"])


@pytest.mark.parametrize("cases", e.few_or_all(FLOOR))
@pytest.mark.parametrize("name", field.FAIL_ALWAYS)
def test_wrong_whatever_is_declared(name, cases):
    everything = {"learner": "other", "stops_early": True, "restarts": True}
    [finding] = verdict(getattr(field, name), cases, **everything, search=False).findings
    assert finding.as_dict()["cases"][0] == FLOOR


@pytest.mark.parametrize("name", in_the_sweep(field.FAIL_ALWAYS, but=["five_rounds"]))
def test_nothing_is_offered_to_a_loop_that_does_not_boost(name):
    report = verdict(getattr(field, name), (FLOOR, "published"))
    assert (report.verdict, report.passes_with) == ("fail", None)


@pytest.mark.parametrize("cases", e.few_or_all(*SOME))
@pytest.mark.parametrize("name", field.CAUSES)
def test_two_faults_are_both_named(name, cases):
    importlib.reload(field)  # one of them leaks
    report = verdict(getattr(field, name), cases, search=False)
    assert len(report.findings) == 2
    for wanted, finding in zip(field.CAUSES[name], report.findings, strict=False):
        assert not set(wanted.split("|")).isdisjoint(finding.causes), report


@pytest.mark.sweep
@pytest.mark.parametrize(("depth", "rounds", "weighted"), [(3, 10, True), (6, 60, False)])
def test_the_floor_holds_deeper_trees_too(depth, rounds, weighted):
    def learn(X, y, w):
        tree = DecisionTreeClassifier(max_depth=depth, random_state=0)
        return tree.fit(X, y, w if weighted else None).predict

    def glue(X, y, n_rounds, X_eval):
        return field.glue(learn=learn)(X, y, min(n_rounds, rounds), X_eval)

    assert verdict(glue, [FLOOR]).as_dict()["cases"][FLOOR] == "fail"


def test_a_cause_that_ordinary_runs_refute_is_not_named():
    report = verdict(field.junk_on_constants_and_one_direction, SOME)
    assert "alpha-constant" not in report.findings[1].causes


@pytest.mark.parametrize("name", in_the_sweep(right.PASS + right.LIBRARIES))
def test_another_right_program(name):
    if name == "undersamples":
        pytest.importorskip("imblearn")
    report = verdict(getattr(right, name), (), **right.DECLARED.get(name, {}))
    assert report.verdict == "pass", report


@pytest.mark.parametrize("name", in_the_sweep(right.PASS_WITH))
def test_another_right_program_that_needs_a_declaration(name):
    assert verdict(getattr(right, name), ()).passes_with == right.PASS_WITH[name].split()


@pytest.mark.parametrize(
    "name", ["labels_01_of_one_feature", "least_squares_of_one_feature", "rate_of_a_half"]
)
def test_the_offered_command_passes(name):
    program = getattr(right, name)
    report = verdict(program, [FLOOR])
    assert report.passes_with == right.PASS_WITH[name].split()
    assert report.offer.command in str(report).splitlines()[-1]
    call = report.offer.command.replace(f"({program.__name__},", "(program,")
    assert eval(call, {"assert_conforms": assert_conforms, "program": program}).verdict == "pass"


def test_no_cause_is_drawn_from_a_run_on_the_wrong_labels():
    report = verdict(field.labels_01, [FLOOR, "published/lihang-*"])
    assert [list(finding.causes) for finding in report.findings] == [["undeclared-labels"]]


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ({"range(n_rounds)": "range(n_rounds - 1)"}, "one round fewer"),
        ({e.ALPHA: e.ALPHA.replace("np.log", "np.log10")}, "log-base"),
    ],
)
def test_no_flag_is_offered_for_what_nobody_means(edits, said):
    report = verdict(
        e.function(edits), [FLOOR, "edges/one-round", "random/levels-1", "random/one-*-1"]
    )
    assert said in report.findings[0].message
    assert report.passes_with is None


def test_glue_that_no_declaration_mends_is_broken():
    with pytest.raises(GlueError, match="ZeroDivisionError"):
        assert_conforms(lambda *request: 1 / 0)


def test_nothing_is_offered_without_the_floor():
    report = verdict(field.balanced, ["published"])
    assert (report.verdict, report.passes_with) == ("fail", None)
    assert any("Boosting was not checked" in note for note in report.notes)


def test_the_search_has_a_bound(monkeypatch):
    monkeypatch.setattr(search, "MAX_REQUESTS", 3)
    report = verdict(right.least_edge, [FLOOR, "random/levels-3"])
    assert (report.passes_with, report.notes[-1][-17:]) == (None, "after 3 requests.")


@pytest.mark.parametrize(
    ("program", "flags"),
    [(field.binary_features, "--binary-features"), (right.three_points, "--learner other")],
)
def test_binary_features_are_not_offered_to_a_learner_that_cuts_other_values(program, flags):
    assert verdict(program, [FLOOR, "published/lihang-*"]).passes_with == flags.split()


def test_a_note_cites_no_round_of_another_case():
    notes = " ".join(verdict(field.trees, ["edges/two-rows-up"]).notes)
    assert "since some of its classifiers in the first cases are no stumps" in notes


@pytest.mark.parametrize("option", ["tolerance", "timeout"])
@pytest.mark.parametrize("value", ["1e-3", float("nan"), -1])
def test_an_option_that_is_no_positive_number_is_named(option, value):
    with pytest.raises(ValueError, match=f"the {option} must"):
        assert_conforms(field.textbook, **{option: value})


def test_a_model_in_place_of_the_glue_is_told_what_to_give():
    with pytest.raises(GlueError, match=r"DecisionTreeClassifier .* give a function glue\("):
        assert_conforms(DecisionTreeClassifier())


def test_declared_stumps_are_demanded():
    report = verdict(field.trees, ["random/levels-1"], learner="stump")
    assert "no stump" in report.findings[0].message


@pytest.mark.parametrize("name", ["large_leaves", "one_feature_a_tree"])
def test_a_weak_learner_may_refuse_what_it_cannot_learn(name):
    report = verdict(getattr(right, name), ["learner/feature-?-of-3-up"])
    assert report.verdict == "pass"
    assert "does not beat chance is refused" in report.notes[0]


@pytest.mark.parametrize(("crashes", "expected"), [("e >= 0.5", "pass"), ("e == 0", "fail")])
def test_a_refusal_is_told_from_a_crash(crashes, expected):
    """Its leaves need four rows, so on six rows it finds nothing, and on more a perfect stump."""
    edits = {
        e.CUTS: f"{e.CUTS} if len(x) > 6 or '{crashes}' == 'e == 0' else x.max(keepdims=True)",
        e.CHANCE: f"assert self.rounds or not {crashes}\n            {e.CHANCE}",
    }
    assert verdict(e.function(edits), ["edges/separable-up"], learner="other").verdict == expected


def test_sample_weights_are_sent_only_if_declared():
    assert verdict(right.takes_weights, ["weights"], sample_weights=True).verdict == "pass"
    with pytest.raises(ValueError, match="--sample-weights"):
        verdict(right.takes_weights, ["weights"])


def test_ignored_sample_weights_are_named():
    def glue(X, y, n_rounds, X_eval, sample_weight=None):
        return field.textbook(X, y, n_rounds, X_eval)

    report = run_suite(glue, {"cases": ["weights/[cf]*"], "sample_weights": True})
    [finding] = report.as_dict()["findings"]
    assert finding["cause"] == "sample-weight-ignored"
    assert len(finding["input"]["sample_weight"]) == len(finding["input"]["y"]) <= 4


def test_rows_may_be_held_out_of_the_given_weights():
    def glue(X, y, n_rounds, X_eval, sample_weight=None):
        w = (1.0 if sample_weight is None else sample_weight) * (range(len(y)) != y * 0)
        return right.takes_weights(X, y, n_rounds, X_eval, w) | {"sample_weight": w}

    assert verdict(glue, ["weights/counts-by-1"], sample_weights=True).verdict == "pass"


def test_a_staged_method_is_held_to_the_rounds():
    def glue(X, y, n_rounds, X_eval):
        model = right.library_stumps(X, y, n_rounds, X_eval)
        model.staged_predict = lambda X: (model.predict(X) for _ in model.estimators_)
        return model

    [finding] = verdict(glue, ["published/lihang-8.1"]).findings
    assert (finding.step, finding.cause) == ("vote", "methods-disagree")
    assert "staged_predict" in finding.message
