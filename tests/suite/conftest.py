import pytest

from adaboost_reference.cli import main


@pytest.fixture
def command(capsys):
    """Run `adaboost-ref ...`, and give its exit code, output and error output."""

    def run(*words):
        return main([str(word) for word in words]), *capsys.readouterr()

    return run
