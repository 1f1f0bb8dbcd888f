"""The arguments that say how a table is read, and their page of the manual."""

import argparse

import pytest

from adaboost_reference.cli import main
from adaboost_reference.cli.table_arguments import add_table_arguments, table_options
from adaboost_reference.tables import Options
from manual import ROOT, blocks


def parse(words):
    parser = argparse.ArgumentParser()
    add_table_arguments(parser)
    return table_options(parser.parse_args(words.split()))


def test_each_argument_sets_its_option():
    assert parse("") == Options(ignore=[], keep=[], categorical=[])
    options = parse("--decimal comma --delimiter tab --skip 2 --no-header --ignore a --ignore b")
    assert (options.decimal, options.delimiter, options.skip) == (",", "\t", 2)
    assert (options.header, options.ignore) == (False, ["a", "b"])


@pytest.mark.parametrize("words", ["--skip=-1", "--delimiter ab", '--delimiter "'])
def test_bad_arguments_are_refused(words):
    with pytest.raises(SystemExit, match="2"):
        parse(words)


def test_the_manuals_example_prints_what_it_shows(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    assert blocks("docs/tables.md", "csv") == [(ROOT / "docs/examples/survey.csv").read_text()]
    commands, outputs = blocks("docs/tables.md", "sh"), blocks("docs/tables.md", "text")
    for command, shown, code in zip(commands, outputs, [2, 0], strict=True):
        assert main(command.split()[1:]) == code
        printed = "".join(capsys.readouterr())
        assert " ".join(shown.split()) in " ".join(printed.split())
