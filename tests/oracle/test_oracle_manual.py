"""docs/check.md says what the code does."""

import argparse
import re
import shlex
from pathlib import Path

from adaboost_reference.cli import check, main
from adaboost_reference.oracle.report.statements import Step
from manual import ROOT, blocks

PAGE = "docs/check.md"


def test_the_first_example(tmp_path, monkeypatch, capsys):
    script = blocks(PAGE, "sh")[0]
    name, content, command = re.match(r"cat > (\S+) <<'END'(.*)END(.*)", script, re.S).groups()
    monkeypatch.chdir(tmp_path)
    Path(name).write_text(content)
    assert main(shlex.split(command)[1:]) == 1
    assert capsys.readouterr().out == blocks(PAGE, "text")[0]
    assert main([*shlex.split(command)[1:], "--tolerance", "0.001"]) == 0


def test_the_python_example(capsys):
    example = blocks(PAGE, "python")[0]
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall("  # (.*)", example)


def test_every_flag_and_step_is_described():
    parser = argparse.ArgumentParser(add_help=False)
    check.add_arguments(parser)
    text = (ROOT / PAGE).read_text(encoding="utf-8")
    for word in [*re.findall(r"--[\w-]+", parser.format_usage()), *Step]:
        assert f"`{word}" in text
