"""A run of the suite as text to paste: a command line, or a call in Python."""

import inspect
import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike

from ..report.shell import command_line
from .function import Fit
from .options import Options

Target = Fit | str | Sequence[str]  # a function, "FILE.py:FUNCTION" or a command

LONGEST_INPUT = 160  # characters of JSON; beyond two lines, the case's id is the better handle
ON_BY_DEFAULT = ("shrink", "search")
NOT_FOR_A_RERUN = (
    *("cases", "input", "known_failures", "update_known_failures", "baseline", "update_baseline"),
    *ON_BY_DEFAULT,
)


def command(target: Target, options: Mapping[str, object]) -> str:
    if callable(target):
        is_named = inspect.isfunction(target) and target.__name__.isidentifier()
        name = target.__name__ if is_named else "..."
        keywords = [f"{key}={_literal(value)!r}" for key, value in options.items()]
        return f"assert_conforms({', '.join([name, *keywords])})"
    if isinstance(target, str):
        words = [target, *_arguments(options)]
    else:
        words = [*_arguments(options), "--", *map(str, target)]
    return command_line(["adaboost-ref", "test", *words])


def rerun(
    target: Target,
    options: Options,
    id: str,
    request: Mapping[str, object] | None = None,
    with_baseline: bool = False,
) -> str:
    """The command that runs the request again if that fits a line, and else the case."""
    kept = {name: value for name, value in options.items() if name not in NOT_FOR_A_RERUN}
    if with_baseline:
        kept |= {name: value for name, value in options.items() if name.endswith("baseline")}
    if request is not None and _can_be_pasted(target, request):
        return command(target, kept | {"input": request})
    if "input" in options:
        return command(target, kept | {"input": options["input"]})
    return command(target, kept | {"cases": [id]})


def as_flags(options: Mapping[str, object]) -> str:
    return command_line(list(_arguments(options)))


def _can_be_pasted(target: Target, request: Mapping[str, object]) -> bool:
    """No way of quoting JSON works in both cmd and PowerShell."""
    if sys.platform == "win32" and not callable(target):
        return False
    return len(_compact(request)) <= LONGEST_INPUT


def _arguments(options: Mapping[str, object]) -> Iterator[str]:
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if name in ON_BY_DEFAULT:
            if not value:
                yield f"--no-{name}"
        elif isinstance(value, bool):
            if value:
                yield flag
        elif isinstance(value, Mapping):
            yield from [flag, _compact(value)]
        elif name == "labels" and isinstance(value, Sequence):
            yield from [flag, *map(_label, value)]
        elif isinstance(value, list | tuple):
            yield from (word for pattern in value for word in (flag, pattern))
        elif isinstance(value, float):
            yield from [flag, repr(value).removesuffix(".0")]
        else:
            yield from [flag, str(value)]


def _label(label: object) -> str:
    """A plain word needs no quotes, unless JSON would read it as something else."""
    is_word = isinstance(label, str) and label.isidentifier()
    if is_word and label not in ("true", "false", "null", "NaN", "Infinity"):
        return str(label)
    return json.dumps(label)


def _literal(value: object) -> object:
    return str(value) if isinstance(value, PathLike) else value


def _compact(request: Mapping[str, object]) -> str:
    return json.dumps(request, separators=(",", ":"))
