"""docs/trace.md says what the code does."""

import json
import re
from dataclasses import fields

from adaboost_reference.data import MAX_CLASSES
from adaboost_reference.oracle import check
from adaboost_reference.oracle.trace import fields as format_
from manual import ROOT, blocks

PAGE = "docs/trace.md"


def section(title):
    text = (ROOT / PAGE).read_text(encoding="utf-8")
    return text.split(f"\n## {title}")[1].split("\n## ")[0]


def test_the_first_example_passes_as_a_textbook_answer():
    assert check(json.loads(blocks(PAGE, "json")[0]), textbook=True).findings == []


def test_the_python_example(capsys):
    [code] = blocks(PAGE, "python")
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall("  # (.*)", code)


def test_every_field_is_described():
    described = re.findall(r"^\| `(\w+)`", section("The fields"), re.MULTILINE)
    assert described == [f.name for f in fields(format_.Trace) + fields(format_.TraceRound)]


def test_the_limits_are_the_codes():
    stated = [int(n.replace(",", "")) for n in re.findall(r"\| ([\d,]+)", section("Limits"))]
    megabytes = format_.MAX_BYTES // 10**6
    sizes = [format_.MAX_ROUNDS, MAX_CLASSES, format_.MAX_ANSWERS, format_.MAX_SUMS]
    assert stated == [megabytes, *sizes]
