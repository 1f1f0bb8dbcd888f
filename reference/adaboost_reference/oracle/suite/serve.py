"""A Python function as a program of the line protocol: `python -m ...serve FILE FUNCTION`."""

import importlib.machinery
import importlib.util
import io
import json
import os
import sys
from pathlib import Path
from types import ModuleType

from . import crash
from .function import Fit, call
from .guards import without_warnings


def serve(path: Path, name: str) -> None:
    # Take the pipes out of the function's reach, so that what it prints goes to standard error.
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "w", encoding="ascii") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        for stream in (sys.stdout, sys.stderr):  # a pipe's own encoding may have no α
            assert isinstance(stream, io.TextIOWrapper)
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
        function = _function(path, name)
        print(file=replies, flush=True)  # loaded: the clock for the first case may start
        for request in requests:
            with without_warnings():
                reply = call(function, json.loads(request))
            print(reply, file=replies, flush=True)


def _function(path: Path, name: str) -> Fit:
    try:
        module = _imported(path)
    except Exception as error:
        crashed = crash.from_exception(error)
        sys.exit(f"{path} cannot be imported: {crashed.reason}\n{crashed.place or ''}")
    function: object = getattr(module, name, None)
    if not callable(function):
        sys.exit(f"{path} has no function {name!r}")
    return function


def _imported(path: Path) -> ModuleType:
    """Import the file as Python would run it: with its own folder first on the path."""
    sys.argv = [str(path)]
    sys.path = [str(path.resolve().parent), *sys.path, os.getcwd()]
    name = f"{path.stem}_under_test" if path.stem in sys.modules else path.stem
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.machinery.ModuleSpec(name, loader, origin=str(path))
    module = importlib.util.module_from_spec(spec)
    module.__file__ = str(path)
    sys.modules[name] = module
    loader.exec_module(module)
    return module


if __name__ == "__main__":
    serve(Path(sys.argv[1]), sys.argv[2])
