"""`adaboost-ref test` as a step in CI."""

import json
import shlex
import sys
from xml.etree import ElementTree

import pytest

from adaboost_reference.oracle import GlueError, assert_conforms, case_ids
from adaboost_reference.oracle.suite import commands
from adaboost_reference.oracle.suite.runner import run_suite
from suite import edited as e

CRASH = {e.FIT: f"assert len(X) > 2, '<b>&\\x1b'; {e.FIT}"}  # on edges/two-rows-up and -down


def test_the_rerun_command_fails_again(command, tmp_path):
    target = e.target(tmp_path, {e.UPDATE: "w = w * np.exp(alpha * (g != y))"})
    code, out, _ = command("test", target, "--json", "--cases", "published", "--timeout", 9)
    [finding] = json.loads(out)["findings"]
    assert (code, finding["round"], finding["cause"]) == (1, 2, "half-step")
    assert "0.5256" in finding["message"]  # R's adabag gives that on 李航's example
    code, out, _ = command(*shlex.split(finding["rerun"])[1:])
    assert code == 1
    assert "half-step" in out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_known_failures(command, tmp_path, encoding):
    listed = tmp_path / "known.txt"
    listed.write_text("# 已知\r\nedges/two-rows-up\r\n\r\n edges/two-rows-down # why", encoding)
    flags = ["--cases", "edges/two-*,edges/xor", "--known-failures", listed]
    assert command("test", e.target(tmp_path, CRASH), *flags)[0] == 0
    code, out, _ = command("test", e.target(tmp_path, {}), *flags)
    assert code == 1
    assert "listed as known failures, but passing: edges/two-rows-down" in " ".join(out.split())


def test_a_failure_that_is_not_listed_still_fails(tmp_path):
    (listed := tmp_path / "known.txt").write_text("edges/two-rows-up")
    with pytest.raises(AssertionError, match="edges/two-rows-down"):
        assert_conforms(e.function(CRASH), cases=["edges/two-*"], known_failures=listed)


def run_with(tmp_path, listed, edits, cases=("edges/two-rows-up",), **options):
    (path := tmp_path / "known.txt").write_text(listed)
    options |= {"cases": cases, "known_failures": path, "shrink": False}
    return run_suite(e.function(edits), options)


def test_a_listed_cause_covers_only_that_cause(tmp_path):
    assert run_with(tmp_path, "edges/two-rows-up crash", CRASH).verdict == "pass"
    [finding] = run_with(tmp_path, "edges/two-rows-up stall early-stop", CRASH).findings
    assert "only for stall and early-stop" in finding.message


def test_a_crash_that_is_listed_without_a_cause_earns_a_note(tmp_path):
    report = run_with(tmp_path, "edges/two-rows-up", CRASH)
    assert report.verdict == "pass"
    assert "listed without a cause gets no answer" in report.notes[0]


def test_the_cause_of_a_finding_covers_all_its_cases(tmp_path):
    edits, cases = (
        {e.UPDATE: "w = w * np.exp(-alpha * y * self.predict(X))"},
        ["edges", "published"],
    )
    [finding] = run_with(tmp_path, "", edits, cases).as_dict()["findings"]
    listed = "".join(f"{id} {finding['cause']}\n" for id in finding["cases"])
    assert run_with(tmp_path, listed, edits, cases).verdict == "pass"


def test_the_list_is_written_from_a_run(tmp_path):
    old = "# ours\nedges/two-rows-up stall # why\nedges/xor\nscale/3000-rows\n"
    cases = ["edges/two-*", "edges/xor"]
    assert run_with(tmp_path, old, CRASH, cases, update_known_failures=True).verdict == "pass"
    assert (tmp_path / "known.txt").read_text().splitlines() == [
        "# ours",
        "edges/two-rows-up crash  # why",
        "scale/3000-rows",
        "edges/two-rows-down crash",
    ]


def test_a_missing_list_is_created(command, tmp_path):
    flags = "--cases", "edges/two-rows-up", "--known-failures", tmp_path / "new.txt"
    assert command("test", e.target(tmp_path, CRASH), *flags, "--update-known-failures")[0] == 0
    assert (tmp_path / "new.txt").read_text() == "edges/two-rows-up crash\n"


@pytest.mark.parametrize("victim", ["mine.py", "known.txt", "input.json"])
@pytest.mark.parametrize("as_program", [False, True])
def test_an_output_may_not_replace_an_input(command, tmp_path, monkeypatch, victim, as_program):
    monkeypatch.chdir(tmp_path)
    for name in ("mine.py", "known.txt", "input.json"):
        (tmp_path / name).write_text("# mine")
    flags = "--known-failures", "known.txt", "--input", "input.json", "--junit", victim
    target = ["--", "python", "mine.py"] if as_program else ["mine.py:glue"]
    code, _, err = command("test", *flags, *target)
    assert (code, (tmp_path / victim).read_text()) == (2, "# mine")
    assert "would overwrite the input" in err


def test_the_input_may_be_a_file(command, tmp_path):
    request = {"X": [[0], [1], [2]], "y": [1, -1, 1], "n_rounds": 2}
    (tmp_path / "input.json").write_text(json.dumps(request), "utf-8-sig")
    code, out, _ = command("test", f"{e.PLAIN}:glue", "--json", "--input", tmp_path / "input.json")
    assert (code, json.loads(out)["cases"]) == (0, {"input/given": "pass"})


REQUEST = {"X": [[0.0], [1.0]], "y": [1, -1], "n_rounds": 1}


def test_commands_for_windows_hold_no_json_and_no_single_quotes(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    options = {"labels": ("no", "yes"), "learning_rate": 0.5, "shrink": False}
    line = commands.rerun(["node", "C:\\my code\\a.js"], options, "edges/xor", REQUEST)
    assert line == (
        "adaboost-ref test --labels no yes --learning-rate 0.5 --cases edges/xor "
        '-- node "C:\\my code\\a.js"'
    )


@pytest.mark.parametrize(("length", "flag"), [(160, "--input"), (161, "--cases")])
def test_a_long_input_is_named_by_its_case(monkeypatch, length, flag):
    monkeypatch.setattr("sys.platform", "linux")
    request = {"y": ["a" * (length - len('{"y":[""]}'))]}
    assert shlex.split(commands.rerun("a.py:f", {}, "edges/xor", request))[3] == flag


def test_flags_read_back_as_their_options():
    options = {"labels": ("0", "true"), "cases": ["a", "b"], "strict": True, "search": False}
    assert shlex.split(commands.as_flags(options)) == [
        *("--labels", '"0"', '"true"', "--cases", "a", "--cases", "b", "--strict", "--no-search")
    ]


def test_junit(command, tmp_path):
    (listed := tmp_path / "known.txt").write_text("edges/two-rows-up")
    flags = ["--cases", "edges/two-*,published", "--known-failures", listed]
    code, out, _ = command("test", e.target(tmp_path, CRASH), *flags, "--junit", tmp_path / "j.xml")
    root = ElementTree.parse(tmp_path / "j.xml").getroot()
    assert (code, "\x1b" in out) == (1, False)
    assert (root.get("tests"), root.get("failures")) == ("7", "1")
    assert "<b>&\\x1b" in root.find(".//testcase[@name='edges/two-rows-down']/failure").text


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--cases", "edge"], "no case matches 'edge'"),
        (["--cases", "edges/xor", "--one-feature"], "none of the selected"),
        (["--labels", "1", "1"], "two different"),
        (["--labels", "0", "yes"], "labels"),
        (["--labels", "[0]", "null"], "labels"),
        (["--timeout", "0"], "timeout"),
        (["--timeout", "nan"], "timeout"),
        (["--tolerance", "7"], "tolerance"),
        (["--learning-rate", "-1"], "learning_rate"),
        (["--input", "[]"], "JSON object"),
        (["--input", '{"X": [[0], [1], [2]], "y": [1, -1], "n_rounds": 1}'], "$.y"),
        (["--known-failures", "no-such-file"], "no-such-file"),
        (["--known-failures", e.PLAIN], "which is no case"),
        (["--update-known-failures"], "needs --known-failures"),
        (["--input", "no-such-file.json"], "no-such-file.json"),
        (["--cases", "published", "--junit", "no-such-folder/j.xml"], "cannot write"),
    ],
)
def test_an_unusable_call(command, flags, message):
    code, _, err = command("test", f"{e.PLAIN}:glue", *flags)
    assert code == 2
    assert message in err


def test_a_command_in_which_nothing_is_judged_is_unusable(command, tmp_path):
    target = e.target(tmp_path, e.LABELS_ONLY)
    code, _, err = command("test", target, "--cases", "published/harrington")
    assert code == 2
    assert "labels alone cannot judge it" in err


def test_a_program_must_go_on_after_its_first_reply():
    once = "input(); print('{\"predictions\": %s}' % ([1] * 21))"
    with pytest.raises(GlueError, match="must go on reading"):
        assert_conforms([sys.executable, "-c", once])


def test_another_learner_cannot_be_judged_by_labels():
    with pytest.raises(GlueError, match="return `rounds`"):
        assert_conforms(e.function(e.LABELS_ONLY), learner="other")


def test_a_misspelt_option():
    with pytest.raises(TypeError, match="'sead'"):
        assert_conforms(e.function({}), sead=1)


def test_the_seed_changes_the_data_but_not_the_ids():
    def sent(seed):
        glue, seen = e.function({}), []
        report = assert_conforms(
            lambda *request: seen.append(request[0].tolist()) or glue(*request),
            cases=["random/levels-2"],
            seed=seed,
        )
        return report.as_dict()["cases"], seen[-1]

    assert sent(1) == sent(1)
    assert sent(1)[1] != sent(2)[1]
    assert case_ids(seed=1) == case_ids(seed=2)


def test_progress_is_shown_on_a_terminal_only(command, monkeypatch):
    words = "test", f"{e.PLAIN}:glue", "--cases", "published"
    assert command(*words)[2] == ""
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert "5/5 published/harrington" in command(*words)[2]
