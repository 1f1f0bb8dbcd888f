"""A Python function as a program of the line protocol: `python -m ...serve FILE FUNCTION`."""

import importlib.machinery
import importlib.util
import json
import os
import sys
from pathlib import Path

from .function import call


def serve(path: Path, name: str) -> None:
    # Take the pipes out of the function's reach, so that what it prints goes to standard error.
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "w") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.argv, sys.path = [str(path)], [str(path.resolve().parent), *sys.path, os.getcwd()]
        title = f"{path.stem}_under_test" if path.stem in sys.modules else path.stem
        loader = importlib.machinery.SourceFileLoader(title, str(path))
        module = importlib.util.module_from_spec(
            importlib.machinery.ModuleSpec(title, loader, origin=str(path))
        )
        module.__file__, sys.modules[title] = str(path), module
        try:
            loader.exec_module(module)
        except Exception as error:
            sys.exit(f"{path} cannot be imported: {type(error).__name__}: {error}")
        if not callable(function := getattr(module, name, None)):
            sys.exit(f"{path} has no function {name!r}")
        print(file=replies, flush=True)  # loaded: the clock for the first case may start
        for request in requests:
            print(json.dumps(call(function, json.loads(request))), file=replies, flush=True)


if __name__ == "__main__":
    serve(Path(sys.argv[1]), sys.argv[2])
