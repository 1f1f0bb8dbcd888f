"""`adaboost-ref test` as a step in CI."""

import json
import shlex
from xml.etree import ElementTree

import pytest

from adaboost_reference.oracle import assert_conforms, case_ids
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


def test_junit(command, tmp_path):
    (listed := tmp_path / "known.txt").write_text("edges/two-rows-up")
    flags = ["--cases", "edges/two-*,published", "--known-failures", listed]
    code, out, _ = command("test", e.target(tmp_path, CRASH), *flags, "--junit", tmp_path / "j.xml")
    root = ElementTree.parse(tmp_path / "j.xml").getroot()
    assert (code, "\x1b" in out) == (1, False)
    assert root.attrib == {"tests": "7", "failures": "1", "errors": "0", "skipped": "1"}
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
        (["--input", '{"X": [[0], [1]], "y": [1], "n_rounds": 1}'], "$.y"),
        (["--known-failures", "no-such-file"], "no-such-file"),
        (["--known-failures", e.PLAIN], "which is no case"),
        (["--cases", "published", "--junit", "no-such-folder/j.xml"], "cannot write"),
    ],
)
def test_an_unusable_call(command, flags, message):
    code, _, err = command("test", f"{e.PLAIN}:glue", *flags)
    assert code == 2
    assert message in err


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
