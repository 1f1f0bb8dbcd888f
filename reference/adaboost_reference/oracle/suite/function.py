"""A Python function as the implementation, called in this process."""

import copy
import json
import signal
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import NDArray

from ...first_core.typedefs import Table
from ..trace.adapters import SklearnBoost, from_sklearn, is_sklearn_boost
from ..trace.values import plain
from .protocol import Reply, TimedOut

Fit = Callable[[Table, NDArray[np.int64], int, Table], object]


class _Alarm(BaseException):
    """Not an Exception, so that the function's own handlers let it through."""


@dataclass(frozen=True)
class Function:
    fit: Fit

    def ask(self, request: Mapping[str, object], timeout: float) -> Reply:
        try:
            with _alarm(timeout):
                return call(self.fit, request)
        except _Alarm:
            raise TimedOut(f"no reply within {timeout:g} s") from None

    def stop(self) -> None:
        pass

    def notes(self) -> list[str]:
        return []


def call(fit: Fit, request: Mapping[str, object]) -> Reply:
    """The function gets arrays of its own, and may return a reply, labels or a fitted model."""
    X, X_eval = (np.array(request[name]) for name in ("X", "X_eval"))
    y, n_rounds = np.array(request["y"]), cast(int, request["n_rounds"])
    try:
        with warnings.catch_warnings(action="ignore"):
            result = fit(*copy.deepcopy((X, y, n_rounds, X_eval)))
            if is_sklearn_boost(result):
                trace = from_sklearn(cast(SklearnBoost, result), X, y, X_eval=X_eval)
                result = {key: value for key, value in trace.items() if key not in request}
            elif hasattr(result, "predict"):
                result = result.predict(X_eval)
            return cast(
                Reply,
                json.loads(
                    json.dumps(
                        result if isinstance(result, dict) else {"predictions": result},
                        default=plain,
                    )
                ),
            )
    except (Exception, SystemExit) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return {"exception": f"{type(error).__name__}: {error}\nat {place.filename}:{place.lineno}"}


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Only the main thread can be interrupted, and not on Windows."""
    if not hasattr(signal, "SIGALRM") or threading.current_thread() is not threading.main_thread():
        yield
        return

    def ring(*_: object) -> None:
        raise _Alarm

    handler = signal.signal(signal.SIGALRM, ring)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds, 0.05)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)
