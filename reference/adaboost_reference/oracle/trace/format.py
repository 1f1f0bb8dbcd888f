"""The trace format, version 1: its types, its JSON Schema and its reader."""

import json
import re
from collections import Counter
from contextlib import suppress
from difflib import get_close_matches
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

VERSION = 1
MAX_BYTES = 500_000_000
MAX_ROUNDS = 100_000

Value = bool | int | float | str
Index = Annotated[int, Meta(ge=0, le=2**31)]
Rows = Annotated[list[list[Value]], Meta(min_length=1)]


class TraceStump(Struct, forbid_unknown_fields=True):
    """Rows with x[feature] <= threshold, or x[feature] == category, get the label `left`."""

    feature: Index
    left: Value
    right: Value
    threshold: float | None = None
    category: str | None = None


class TraceRound(Struct, forbid_unknown_fields=True):
    """One round. It needs `predictions` or `stump`; `weights` are those after the update."""

    alpha: float
    predictions: list[Value] | None = None
    stump: TraceStump | None = None
    error: float | None = None
    normalizer: float | None = None
    weights: list[float] | None = None
    rows: Annotated[list[Index], Meta(min_length=1)] | None = None


class Trace(Struct, forbid_unknown_fields=True):
    """One recorded run of AdaBoost."""

    X: Rows
    y: list[Value]
    rounds: Annotated[list[TraceRound], Meta(max_length=MAX_ROUNDS)]
    version: Literal[1] = 1
    n_rounds: Annotated[int, Meta(ge=1)] | None = None
    predictions: list[Value] | None = None
    scores: list[float | list[float]] | None = None
    X_eval: Rows | None = None
    sample_weight: list[float] | None = None
    learning_rate: Annotated[float, Meta(gt=0)] = 1.0
    variant: Literal["samme", "SAMME", "m1", "M1"] = "samme"
    learner: Literal["stump", "other"] = "stump"


def schema() -> dict[str, object]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Trace)}


def load(data: bytes) -> object:
    """Read JSON, with NaN and Infinity, in any Unicode encoding."""
    if len(data) > MAX_BYTES:
        raise ValueError(f"the trace is larger than the limit of {MAX_BYTES // 10**6} MB")
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply; a trace has only 4 levels") from None
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise ValueError(f"not JSON: {error}") from None
    except ValueError as error:  # Python's advice on very long integers is for programmers
        raise ValueError(str(error).partition("; use sys.")[0]) from None


def plain(value: object) -> object:
    """Turn numpy's arrays and numbers, wherever they stand, into lists and Python's numbers."""

    def convert(thing: object) -> object:
        if hasattr(thing, "__array__"):
            return thing.__array__().tolist()
        if hasattr(thing, "__float__"):
            return float(thing)
        raise TypeError(f"a {type(thing).__name__} cannot be written as JSON")

    try:
        return msgspec.to_builtins(value, enc_hook=convert)
    except (TypeError, RecursionError) as error:
        raise ValueError(str(error)) from None


def parse(document: object) -> Trace:
    version = document.get("version") if isinstance(document, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise ValueError(
            f"the trace has version {version}, and this release reads version {VERSION}: "
            "upgrade adaboost-reference"
        )
    with suppress(msgspec.ValidationError, OverflowError):  # most traces need no copy
        return msgspec.convert(document, Trace)
    try:
        return msgspec.convert(plain(document), Trace)
    except (msgspec.ValidationError, OverflowError) as error:
        raise ValueError(_reworded(str(error))) from None


def _reworded(message: str) -> str:
    """Give every refusal a path, and an unknown key the known one that it is most like."""
    found = re.fullmatch(r"(.*?)( - at `\$[\w.\[\]]*`)?", message, re.DOTALL)
    assert found
    problem, path = found[1], found[2] or " - at `$`"
    if unknown := re.fullmatch("Object contains unknown field `(.*)`", problem, re.DOTALL):
        kind = TraceStump if ".stump" in path else TraceRound if ".rounds" in path else Trace
        keys, key = kind.__struct_fields__, unknown[1][:80]
        like = [k for k in keys if k.lower() == key.lower()] or get_close_matches(key, keys, 1)
        advice = f"did you mean {like[0]!r}?" if like else f"the keys are {', '.join(keys)}"
        problem = f"unknown key {key!r}: {advice}"
    return problem + path


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(found := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key!r} stands twice in one object")
    return found
