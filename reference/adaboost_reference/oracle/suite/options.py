"""What a user can declare about an implementation, and ask of a run of the suite."""

import json
import shlex
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Literal, TypedDict

from ...first_core.stumps import Criterion
from ...first_core.typedefs import Label
from ...first_core.variants import Variant


class Options(TypedDict, total=False):
    """Each is also a flag of `adaboost-ref test`, where they are explained."""

    labels: Sequence[Label]
    one_feature: bool
    binary_features: bool
    many_classes: bool
    variant: Variant
    learning_rate: float
    criterion: Criterion
    learner: Literal["stump", "other"]
    tolerance: float
    seed: int
    timeout: float
    cases: Sequence[str]
    input: Mapping[str, object]
    known_failures: str | PathLike[str]
    shrink: bool


def as_flags(options: Mapping[str, object]) -> str:
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if isinstance(value, Mapping):
            words += [flag, json.dumps(value, separators=(",", ":"))]
        elif name == "labels" and isinstance(value, Sequence):
            words += [flag, *map(json.dumps, value)]
        elif isinstance(value, list):
            words += [flag, ",".join(value)]
        elif value is not False:
            words += [flag] if value is True else [flag, str(value).removesuffix(".0")]
    return shlex.join(words)
