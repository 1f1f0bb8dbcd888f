import contextlib
import io
import re
from dataclasses import dataclass

import pytest

from adaboost_reference.cli import main


@dataclass(frozen=True)
class Output:
    code: int
    text: str

    @property
    def rows(self):
        """Each line, cut into the cells of a table."""
        return [re.split(" {2,}", line.strip()) for line in self.text.splitlines()]

    @property
    def prose(self):
        """The text without its line breaks."""
        return " ".join(self.text.split())


@pytest.fixture(scope="session")
def reproduce():
    def run(*arguments, columns=80):
        with (
            pytest.MonkeyPatch.context() as patch,
            contextlib.redirect_stdout(io.StringIO()) as out,
        ):
            patch.setenv("COLUMNS", str(columns))
            code = main(["reproduce", *arguments])
        return Output(code, out.getvalue())

    return run
