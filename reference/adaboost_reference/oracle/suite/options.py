"""What a user can declare about an implementation, and ask of a run of the suite."""

import json
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Literal, TypedDict

import msgspec

from ...data import is_finite
from ...typedefs import Label
from ...variants import Variant
from ..declarations import Criterion, Declarations
from ..report.waivers import Flag, Waiver

MAX_TIMEOUT = 1e6  # seconds; the system's timers take no more


class Options(TypedDict, total=False):
    """Each is also a flag of `adaboost-ref test`, where they are explained."""

    labels: Sequence[Label]
    one_feature: bool
    binary_features: bool
    many_classes: bool
    sample_weights: bool
    variant: Variant
    learning_rate: float
    criterion: Criterion
    learner: Literal["stump", "other"]
    stops_early: bool
    restarts: bool
    balanced: bool
    strict: bool
    textbook: bool
    tolerance: float
    seed: int
    timeout: float
    cases: Sequence[str]
    input: Mapping[str, object]
    known_failures: str | PathLike[str]
    update_known_failures: bool
    baseline: str | PathLike[str]
    update_baseline: bool
    shrink: bool
    search: bool


def check_options(options: Options) -> None:
    unknown = options.keys() - Options.__annotations__
    if unknown:
        raise TypeError(f"unknown option {min(unknown)!r}")
    timeout = options.get("timeout", 1)
    if not (is_finite(timeout) and 0 < timeout < MAX_TIMEOUT):
        raise ValueError("the timeout must be a number of seconds above 0 and below a million")
    if options.get("update_known_failures") and options.get("known_failures") is None:
        raise ValueError("--update-known-failures needs --known-failures FILE")
    if "input" in options and (
        options.get("update_baseline") or options.get("update_known_failures")
    ):
        raise ValueError("a baseline or a list of known failures cannot be written from --input")


def declarations(options: Options) -> Declarations:
    return Declarations(
        tolerance=options.get("tolerance"),
        learning_rate=options.get("learning_rate"),
        variant=options.get("variant"),
        criterion=options.get("criterion"),
        learner=options.get("learner"),
        stops_early=options.get("stops_early", False),
        restarts=options.get("restarts", False),
        balanced=options.get("balanced", False),
        strict=options.get("strict", False),
        textbook=options.get("textbook", False),
    )


def is_declared(waiver: Waiver, options: Options) -> bool:
    return bool(options.get(waiver.name.lower()))


def with_flags(options: Options, flags: Iterable[Flag]) -> Options:
    further = options.copy()
    for flag in flags:
        match flag.waiver:
            case Waiver.LABELS:
                further["labels"] = tuple(json.loads(label) for label in flag.values)
            case Waiver.LEARNING_RATE:
                further["learning_rate"] = float(flag.values[0])
            case Waiver.VARIANT:
                further["variant"] = msgspec.convert(flag.values[0], Variant)
            case Waiver.BALANCED:
                further["balanced"] = True
            case Waiver.BINARY_FEATURES:
                further["binary_features"] = True
            case Waiver.ONE_FEATURE:
                further["one_feature"] = True
            case Waiver.STOPS_EARLY:
                further["stops_early"] = True
            case Waiver.RESTARTS:
                further["restarts"] = True
            case Waiver.LEARNER:
                further["learner"] = "other"
    return further
