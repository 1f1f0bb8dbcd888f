"""The JUnit file: its form, what it says, and that it is never stale."""

import re
from contextlib import chdir, suppress
from xml.etree import ElementTree

import pytest

from adaboost_reference.oracle.report.junit import junit
from adaboost_reference.oracle.report.learner import NoStump
from adaboost_reference.oracle.report.model import Finding
from adaboost_reference.oracle.report.statements import Step
from adaboost_reference.oracle.suite.runner import run_suite
from regression.runs import words
from regression.test_baseline import CRASH, HALF_STEP, MIDDLE
from suite import edited as e

# Within what Jenkins's junit-10.xsd allows: each element's attributes, and its children.
TOTALS = {"name", "tests", "failures", "errors", "time"}
FORM = {
    "testsuites": (TOTALS, {"testsuite"}),
    "testsuite": (TOTALS | {"skipped"}, {"testcase", "system-out"}),
    "testcase": ({"classname", "name", "time"}, {"failure", "skipped", "system-out"}),
    "failure": ({"message", "type"}, set()),
    "skipped": ({"message"}, set()),
    "system-out": (set(), set()),
}


def xml(report):
    root = ElementTree.fromstring(junit(report))
    for element in root.iter():
        attributes, children = FORM[element.tag]
        assert set(element.attrib) == attributes
        assert {child.tag for child in element} <= children
        assert re.fullmatch(r"\d+\.\d{3}", element.get("time", "0.000"))
        for total, tag in {
            "tests": "testcase",
            "failures": "failure",
            "skipped": "skipped",
        }.items():
            if total in attributes:
                assert int(element.get(total)) == len(element.findall(f".//{tag}"))
    names = [case.get("name") for case in root.iter("testcase")]
    assert len(names) == len(set(names))  # GitLab keeps only the first of a name
    assert bool(report) == (root.get("failures") == "0")
    assert root.find("testsuite/system-out").text == str(report)
    return root


def run(edits, **options):
    return run_suite(e.function(edits), options)


def test_a_failure_has_what_the_console_has():
    report = run(HALF_STEP, cases=["published"])
    failures = xml(report).findall(".//failure")
    assert len(failures) == list(report.as_dict()["cases"].values()).count("fail") > 1
    for failure in failures:
        assert failure.get("type") == "half-step"
        assert failure.get("message").startswith("round 2: alpha is")
        assert str(report.findings[0]) in failure.text
        assert "\ninput " in failure.text and "\nrerun " in failure.text


def test_a_finding_that_spans_cases_and_the_declarations_that_pass():
    report = run({"range(n_rounds)": "range(1)"}, cases=["boosting"], learner="other")
    assert xml(report).find(".//testcase[@name='boosting/floor']/failure") is not None
    slower = {e.ALPHA: e.ALPHA + " / 2"}
    report = run(slower, cases=["published", "boosting"], shrink=False)
    assert report.passes_with == ["--learning-rate", "0.5"]
    assert report.offer.command in xml(report).find(".//failure").text


def test_known_failures_skips_and_notes(tmp_path):
    (known := tmp_path / "known.txt").write_text("edges/two-rows-up\nedges/xor\n")
    crash = {e.FIT: f"assert len(X) > 2, '<b>&\\x1b]]>'; {e.FIT}"}
    root = xml(run(crash, cases=["edges"], known_failures=known, shrink=False))
    case = ".//testcase[@name='edges/{}']/{}".format
    assert root.find(case("two-rows-up", "skipped")).get("message").startswith("known: ")
    assert "<b>&\\x1b]]>" in root.find(case("two-rows-down", "failure")).text
    assert root.find(case("xor", "failure")).get("type") == "known-failure-passes"

    root = xml(run(e.LABELS_ONLY, cases=["published"]))
    assert "labels alone" in root.find(".//skipped").get("message")
    late_crash = {e.UPDATE: f"{e.UPDATE}; assert _ < 500"}
    root = xml(run(late_crash, cases=["scale/precision-margins"]))
    assert "AssertionError" in root.find(".//testcase/system-out").text


def test_each_changed_case_shows_its_own_difference(tmp_path):
    options = {"cases": ["published"], "baseline": tmp_path / "b.json"}
    run({}, update_baseline=True, **options)
    failure = xml(run(MIDDLE, **options)).find(".//testcase[@name='published/lihang-8.1']/failure")
    assert failure.get("type") == "changed"
    assert words(failure.text).startswith("DIFF the runs part in round 1 old answers like x[0]")


def test_a_finding_of_no_case_still_turns_the_file_red():
    report = run({}, cases=["published"])
    assert xml(report).get("failures") == "0"
    report.findings.append(Finding(None, Step.UNKNOWN, NoStump()))
    assert xml(report).find(".//failure").get("message") == str(NoStump())


@pytest.mark.parametrize(
    "flags",
    [["--cases", "none"], ["--baseline", "none.json"], ["--input", "{"], ["--tolerance", "7"]],
)
def test_an_unusable_run_leaves_no_old_file(flags, command, tmp_path):
    (old := tmp_path / "j.xml").write_text("green")
    assert command("test", f"{e.PLAIN}:glue", "--junit", old, *flags)[0] == 2
    assert not old.exists()


@pytest.mark.parametrize("flags", [["--tolerance", "small"], ["--no-such-flag"], ["--seed"]])
def test_nor_does_a_mistyped_command(flags, command, tmp_path):
    (old := tmp_path / "j.xml").write_text("green")
    with pytest.raises(SystemExit, match="2"):
        command("test", f"{e.PLAIN}:glue", "--junit", old, *flags)
    assert not old.exists()


@pytest.mark.parametrize("words", [["--help"], ["--seed=x", "--input=j.xml"], ["--", "x", "j.xml"]])
def test_help_removes_nothing_and_no_command_removes_an_input(words, command, tmp_path):
    (kept := tmp_path / "j.xml").write_text("mine")
    with chdir(tmp_path), suppress(SystemExit):
        command("test", "--junit", "j.xml", "--no-such-flag", *words)
    assert kept.read_text() == "mine"


@pytest.mark.parametrize("ending", [KeyboardInterrupt, RuntimeError])
def test_nor_does_an_interrupted_one(ending, command, tmp_path, monkeypatch):
    def interrupted(*arguments):
        assert not old.exists()
        raise ending

    (old := tmp_path / "j.xml").write_text("green")
    monkeypatch.setattr("adaboost_reference.cli.test.run_suite", interrupted)
    with suppress(RuntimeError):
        assert command("test", f"{e.PLAIN}:glue", "--junit", old)[0] == 130
    assert not old.exists()


def test_a_module_that_the_glue_imports_is_not_replaced(command, tmp_path):
    e.target(tmp_path, {})
    (glue := tmp_path / "glue.py").write_text("from mine import glue")
    code, _, err = command("test", f"{glue}:glue", "--junit", tmp_path / "mine.py")
    assert (code, "other than a JUnit report" in err) == (2, True)
    assert (tmp_path / "mine.py").read_text() == e.source({})


@pytest.mark.parametrize("content", ["", "<testsuites/>", "<?xml version='1.0'?><testsuites/>"])
def test_an_old_report_is_removed_under_any_name(content, command, tmp_path):
    (old := tmp_path / "report").write_text(content)
    assert command("test", f"{e.PLAIN}:glue", "--junit", old, "--cases", "none")[0] == 2
    assert not old.exists()


def test_a_missing_folder_is_refused_before_the_run(command, tmp_path):
    target = e.target(
        tmp_path, CRASH | {"model = AdaBoost()": f"open({str(tmp_path / 'ran')!r}, 'w')"}
    )
    code, _, err = command("test", target, "--junit", tmp_path / "no" / "j.xml")
    assert (code, "no such folder" in err, (tmp_path / "ran").exists()) == (2, True, False)
