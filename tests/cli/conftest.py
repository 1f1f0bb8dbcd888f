import json
from pathlib import Path

import pytest

from adaboost_reference.cli import main


@pytest.fixture
def fit(capsys, tmp_path):
    """Run the command. An argument with a line feed in it is saved, and stands for that file."""

    def fit(*arguments, code=0):
        argv = [*map(str, arguments)]
        for i, argument in enumerate(argv):
            if "\n" in argument:
                argv[i] = str(tmp_path / f"{i}.csv")
                Path(argv[i]).write_text(argument, encoding="utf-8")
        assert main(["fit", *argv]) == code
        out, err = capsys.readouterr()
        if code:
            assert not out
            return err
        return (
            json.loads(out, parse_constant=pytest.fail)
            if "--json" in argv
            else " ".join(out.split())
        )

    return fit
