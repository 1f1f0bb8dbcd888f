"""docs/check.md and the schema say what the code does."""

import json
import re
import shlex
from pathlib import Path

import jsonschema
import pytest
from adaboost_reference.oracle.faults.causes import CAUSES

from adaboost_reference.cli import main
from adaboost_reference.oracle.trace.format import Trace, TraceRound
from manual import blocks
from oracle.trace_samples import lihang
from oracle.trace_zoo import Boost, data, random_draw

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "check.md").read_text(encoding="utf-8")
SCHEMA = json.loads((DOCS / "trace.schema.json").read_text(encoding="utf-8"))


def block(language):
    return blocks("docs/check.md", language)[0]


def section(title):
    return PAGE.split(f"\n## {title}")[1].split("\n## ")[0]


def test_the_shipped_schema_is_not_stale(capsys):
    assert main(["check", "--schema"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == SCHEMA, "run: adaboost-ref check --schema > docs/trace.schema.json"


def test_the_schema_tells_good_traces_from_bad():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    for trace in (lihang(), Boost(draw=random_draw)(*data(0, classes="abc", text=True), 2)[0]):
        jsonschema.validate(trace, SCHEMA)
    for trace in (lihang(prediction=[]), lihang(alpha=["1"] * 3), lihang(version=2)):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(trace, SCHEMA)


def test_the_table_of_causes_is_the_codes():
    rows = [row for row in section("Causes").replace("\\*", "*").split("\n") if row[:3] == "| `"]
    assert rows == [f"| `{c.id}` | {c.what} | {c.fix} |" for c in CAUSES.values()]


def test_every_field_is_described():
    described = re.findall(r"^\| `(\w+)`", section("The format"), re.MULTILINE)
    assert described == [*Trace.__struct_fields__, *TraceRound.__struct_fields__]


def test_the_first_example(tmp_path, monkeypatch, capsys):
    name, content, command = re.match(r"cat > (\S+) <<'END'(.*)END(.*)", block("sh"), re.S).groups()
    monkeypatch.chdir(tmp_path)
    Path(name).write_text(content)
    assert main(shlex.split(command)[1:]) == 1
    assert capsys.readouterr().out.startswith(block("text"))
    assert main([*shlex.split(command)[1:], "--tolerance", "0.001"]) == 0


def test_the_python_example(capsys):
    exec(block("python"), {})
    assert capsys.readouterr().out.splitlines() == re.findall("  # (.*)", block("python"))
