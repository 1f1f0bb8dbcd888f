"""A Python function as the implementation, called in this process."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..report.statements import Note
from ..trace import adapters, values
from ..trace.fields import Refusal
from ..trace.numerals import Numeral
from ..trace.stages import find_mismatches
from ..trace.text import load
from . import crash
from .guards import OutOfTime, time_limit, without_warnings
from .protocol import OBSERVED, Observed, Reply, TimedOut

# It is called as fit(X, y, n_rounds, X_eval), and with sample_weight= if the request has that.
Fit = Callable[..., object]
Arrays = dict[str, NDArray[np.float64]]


@dataclass(frozen=True)
class Function:
    fit: Fit

    def send(self, request: Mapping[str, object], timeout: float) -> Reply:
        try:
            with without_warnings(), time_limit(timeout):
                line = call(self.fit, request)
        except OutOfTime:
            raise TimedOut(f"no reply within {timeout:g} s") from None
        reply = load(line.encode())
        assert isinstance(reply, dict)
        return reply

    def expect(self, request: Mapping[str, object]) -> None:
        pass

    def stop(self) -> None:
        pass

    def notes(self) -> list[Note]:
        return []


def call(fit: Fit, request: Mapping[str, object]) -> str:
    """The function's reply as a line of JSON, so that it is read as any program's would be."""
    try:
        reply, observed = _call(fit, request)
    except (Exception, SystemExit) as error:
        reply, observed = {}, Observed(crash=crash.from_exception(error))
    try:
        return json.dumps(reply | {OBSERVED: asdict(observed)}, default=_for_json)
    except Exception as error:  # converting the values runs code of theirs
        problem = error.problem if isinstance(error, Refusal) else str(error)
        return json.dumps({OBSERVED: asdict(Observed(unwritable=problem))})


def _call(fit: Fit, request: Mapping[str, object]) -> tuple[Reply, Observed]:
    arrays = {name: np.array(request[name]) for name in ("X", "y", "X_eval")}
    if request.get("sample_weight") is not None:
        arrays["sample_weight"] = np.array(request["sample_weight"], dtype=float)
    lent = {name: array.copy() for name, array in arrays.items()}
    keywords = {name: lent[name] for name in lent.keys() & {"sample_weight"}}
    result = fit(lent["X"], lent["y"], request["n_rounds"], lent["X_eval"], **keywords)
    reply, observed = _as_reply(result, arrays)
    changed = tuple(name for name in arrays if not np.array_equal(lent[name], arrays[name]))
    return reply, replace(observed, changed=changed)


def _as_reply(result: object, arrays: Arrays) -> tuple[Reply, Observed]:
    """The function may return a reply, a fitted model, or labels."""
    X, y, X_eval = arrays["X"], arrays["y"], arrays["X_eval"]
    if isinstance(result, Mapping):
        return {str(key): value for key, value in result.items()}, Observed()
    if name := adapters.other_algorithm(result):
        return {}, Observed(other_algorithm=name)
    if adapters.is_sklearn_boost(result):
        reply = adapters.fitted_fields(result, X, X_eval)
        mismatches = find_mismatches(result, X_eval, y)
        return reply, Observed(not_stump=adapters.why_not_stump(result, X), mismatches=mismatches)
    if hasattr(result, "predict"):
        result = result.predict(X_eval.copy())
    return {"predictions": result}, Observed()


def _for_json(value: object) -> object:
    plain = values.plain(value)
    return plain.text if isinstance(plain, Numeral) else plain
