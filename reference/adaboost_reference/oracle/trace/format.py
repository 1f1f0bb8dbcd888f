"""The one reader of traces and replies: from JSON values or Python's to a `Trace`."""

import math
import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import TypeVar

from ...variants import Variant
from . import values
from .fields import (
    LEARNERS,
    REAL_VALUED,
    VARIANTS,
    VERSION,
    Numbers,
    Refusal,
    Trace,
    TraceRound,
    TraceStump,
    Value,
    cannot_be_judged,
    check_size,
)
from .numerals import numeral

T = TypeVar("T")

NULL_ALPHA = numeral(math.inf, "null")  # JavaScript and MATLAB write both infinities so
OTHER_ALGORITHMS = {"r2": "AdaBoost.R2", "m2": "AdaBoost.M2", "logit": "LogitBoost"}


class _Fields:
    """A JSON object whose keys are all fields of `kind`."""

    def __init__(self, value: object, kind: type[Trace | TraceRound | TraceStump]):
        self.keys = list(kind.__dataclass_fields__)
        given = values.unboxed(value)
        if not isinstance(given, dict):
            wanted = f"an object with keys such as {', '.join(self.keys[:3])}"
            raise Refusal(f"expected {wanted}, got {values.described(given)}")
        self.given: dict[object, object] = given

    def refuse_unknown_keys(self, *further: str) -> None:
        for key in self.given:
            if key not in self.keys and key not in further:
                raise Refusal(_unknown_key(str(key), self.keys))

    def required(self, key: str, read: Callable[[object], T]) -> T:
        if key not in self.given:
            raise Refusal(f"the key `{key}` is missing")
        try:
            return read(self.given[key])
        except Refusal as refusal:
            raise refusal.under(f".{key}") from None

    def optional(self, key: str, read: Callable[[object], T]) -> T | None:
        if key not in self.given or self.required(key, values.is_absent):
            return None
        return self.required(key, read)


def _unknown_key(key: str, keys: list[str]) -> str:
    key = key[:80]
    like = [known for known in keys if known.lower() == key.lower()]
    like = like or get_close_matches(key, keys, 1)
    advice = f"did you mean {like[0]!r}?" if like else f"the keys are {', '.join(keys)}"
    return f"unknown key {key!r}: {advice}"


def parse(document: object) -> Trace:
    """Check each field on its own. `read_run` checks that they fit together."""
    fields = _Fields(document, Trace)
    fields.optional("version", _version)
    fields.refuse_unknown_keys("exception")
    fields.optional("exception", _no_exception)
    y = fields.required("y", values.cells)
    rounds = fields.required("rounds", listed_rounds)
    check_size(len(y), len(rounds), n_classes=2)
    variant = fields.optional("variant", _variant)
    real_valued = _has_outputs(rounds) if variant is None else variant in REAL_VALUED
    read_round = _real_round if real_valued else _discrete_round
    return Trace(
        X=fields.required("X", values.table),
        y=y,
        rounds=fields.required("rounds", lambda _: values.each(rounds, read_round)),
        n_rounds=fields.optional("n_rounds", lambda value: values.whole_number(value, least=1)),
        predictions=_predictions(fields),
        scores=fields.optional("scores", values.numbers_by_row),
        probabilities=fields.optional("probabilities", values.numbers_by_row),
        X_eval=fields.optional("X_eval", values.table),
        sample_weight=fields.optional("sample_weight", values.numbers),
        learning_rate=fields.optional("learning_rate", _learning_rate) or 1.0,
        variant=variant,
        learner=fields.optional("learner", lambda value: _choice(value, LEARNERS)),
        leaves=fields.optional("leaves", _boolean),
    )


def listed_rounds(value: object) -> list[object]:
    if values.is_absent(value):
        return []
    rounds = values.plain(value)
    return rounds if isinstance(rounds, list) else [rounds]


def _no_exception(value: object) -> None:
    """A reply saved beside its request is a trace, and typed languages always write this key."""
    if exception := values.unboxed(value):
        raise Refusal(f"the run ended in an exception, {values.described(exception)}")


def _has_outputs(rounds: list[object]) -> bool:
    first = values.unboxed(rounds[:1])
    return isinstance(first, Mapping) and not values.is_absent(first.get("outputs"))


def _predictions(fields: _Fields) -> list[Value] | None:
    """An ensemble that answers with an empty list is at fault, so that is not taken as absent."""
    if fields.optional("predictions", values.plain) is None:
        return [] if values.plain(fields.given.get("predictions")) == [] else None
    return fields.required("predictions", values.answers)


def _discrete_round(value: object) -> TraceRound:
    fields = _Fields(value, TraceRound)
    fields.refuse_unknown_keys()
    if fields.optional("outputs", values.plain) is not None:
        raise Refusal('a round with `outputs` needs the variant "real" or "gentle"')
    if "alpha" not in fields.given:
        raise Refusal(
            "the key `alpha` is missing. (R's jsonlite drops Inf and NaN from a data frame, "
            'unless it is given na = "string")'
        )
    alpha = fields.required("alpha", _alpha)
    predictions = fields.optional("predictions", values.answers)
    stump = fields.optional("stump", _stump)
    if predictions is None and stump is None:
        raise Refusal("a round needs `predictions` or `stump`")
    return _round(fields, alpha, predictions, stump, outputs=None)


def _real_round(value: object) -> TraceRound:
    fields = _Fields(value, TraceRound)
    fields.refuse_unknown_keys()
    outputs = fields.optional("outputs", values.numbers_by_row)
    discrete = [fields.optional(key, values.plain) for key in ("alpha", "predictions", "stump")]
    if outputs is None or discrete != [None, None, None]:
        raise Refusal(
            "a round of Real or Gentle AdaBoost needs `outputs`, h(x) for each row, in place of "
            "`alpha`, `predictions` and `stump`"
        )
    return _round(fields, alpha=1.0, predictions=None, stump=None, outputs=outputs)


def _round(
    fields: _Fields,
    alpha: float,
    predictions: list[Value] | None,
    stump: TraceStump | None,
    outputs: Numbers | None,
) -> TraceRound:
    return TraceRound(
        alpha=alpha,
        predictions=predictions,
        stump=stump,
        outputs=outputs,
        error=fields.optional("error", values.number),
        normalizer=fields.optional("normalizer", values.number),
        weights=fields.optional("weights", values.numbers),
        rows=fields.optional("rows", values.indices),
    )


def _stump(value: object) -> TraceStump:
    fields = _Fields(value, TraceStump)
    fields.refuse_unknown_keys()
    return TraceStump(
        feature=fields.required("feature", values.whole_number),
        left=fields.required("left", values.cell),
        right=fields.required("right", values.cell),
        threshold=fields.optional("threshold", values.number),
        category=fields.optional("category", values.string),
    )


def _alpha(value: object) -> float:
    return NULL_ALPHA if values.unboxed(value) is None else values.number(value)


def _learning_rate(value: object) -> float:
    rate = float(values.number(value))
    if not 0 < rate < math.inf:
        raise Refusal(f"expected a finite number > 0, got {rate}")
    return rate


def _version(value: object) -> int:
    version = values.whole_number(value, least=1)
    if version > VERSION:
        raise Refusal(
            f"the trace has version {version}, and this release reads version {VERSION}: "
            "upgrade adaboost-reference"
        )
    return version


def _variant(value: object) -> Variant:
    bare_name = re.sub(r"adaboost|boost|\W", "", values.string(value).lower())
    if bare_name in OTHER_ALGORITHMS:
        raise Refusal(cannot_be_judged(OTHER_ALGORITHMS[bare_name]))
    return _choice(value, VARIANTS)


def _boolean(value: object) -> bool:
    given = values.unboxed(value)
    if not isinstance(given, bool):
        raise Refusal(f"expected true or false, got {values.described(given)}")
    return given


def _choice(value: object, choices: Mapping[str, T]) -> T:
    name = values.string(value)
    if name not in choices:
        wanted = ", ".join(f'"{choice}"' for choice in choices)
        raise Refusal(f"expected one of {wanted}, got {values.described(name)}")
    return choices[name]
