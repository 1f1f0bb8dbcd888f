"""Asking an implementation, and reading its reply together with the request as a run."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

import msgspec
import numpy as np

from ...typedefs import Floats
from ..trace import values
from ..trace.adapters import NotStump
from ..trace.fields import Refusal, cannot_be_judged
from ..trace.format import listed_rounds, parse
from ..trace.run import Run, read_run
from ..trace.stages import Mismatch
from . import crash
from .protocol import (
    OBSERVED,
    Implementation,
    Malformed,
    Observed,
    OtherAlgorithm,
    Raised,
    Reply,
)


@dataclass(frozen=True)
class Answer:
    run: Run
    has_rounds: bool  # or else it gave labels alone
    own_start: Floats | None  # the first weights that it gave, if they are not the run's
    not_stump: NotStump | None  # as scikit-learn's adapter found
    changed: tuple[str, ...]  # the arguments that a function wrote to
    mismatches: tuple[Mismatch, ...]  # among the methods of a scikit-learn model


class Conversation:
    """It remembers the two habits of an implementation that a single reply may not show."""

    def __init__(self, implementation: Implementation):
        self.implementation = implementation
        self.answers_in_signs = False  # with the labels 1 and 2, a constant +1 could be either
        self.gives_rounds = False  # Go writes null for no rounds, and for labels alone

    def ask(
        self,
        request: Mapping[str, object],
        timeout: float,
        declared: Mapping[str, object] = MappingProxyType({}),
        tolerance: float | None = None,
    ) -> Answer:
        """`declared` has fields of a trace, which hold whatever the reply says."""
        reply = self.implementation.send(request, timeout)
        try:
            observed = msgspec.convert(reply.pop(OBSERVED, {}), Observed)
            _raise_observed(observed)
            _raise_exception(reply)
            return self._read({**request, **declared}, reply, observed, tolerance)
        except (Refusal, msgspec.ValidationError) as error:
            raise Malformed(f"the reply is malformed: {error}") from None

    def _read(
        self, settled: Reply, reply: Reply, observed: Observed, tolerance: float | None
    ) -> Answer:
        rounds = listed_rounds(reply.get("rounds"))
        has_rounds = bool(rounds) or reply.get("rounds") == []
        has_rounds = has_rounds or ("rounds" in reply and self.gives_rounds)
        trace = parse(reply | {"rounds": rounds} | settled)
        if not has_rounds and trace.predictions is None:
            raise Refusal("it has no `rounds` and no `predictions`")
        run = read_run(trace, tolerance, signs=self.answers_in_signs or None)
        self.answers_in_signs |= run.signs
        self.gives_rounds |= bool(rounds)
        own_start = _own_start(reply.get("sample_weight"), run)
        return Answer(
            run, has_rounds, own_start, observed.not_stump, observed.changed, observed.mismatches
        )


def _raise_observed(observed: Observed) -> None:
    if observed.other_algorithm:
        raise OtherAlgorithm(cannot_be_judged(observed.other_algorithm))
    if observed.unwritable:
        raise Refusal(observed.unwritable)
    if observed.crash:
        raise _raised(observed.crash)


def _raise_exception(reply: Reply) -> None:
    """Typed languages write the key in every reply, and leave it empty when all is well."""
    alone = reply.keys() == {"exception"}
    exception = values.unboxed(reply.pop("exception", None))
    if exception is None or not (exception or alone):
        return
    text = str(exception or "").strip() or "an exception"
    whole = crash.Crash(text[: crash.MAX_REASON], crash.first_place(text))
    raise _raised(crash.from_text(text) or whole)


def _raised(crashed: crash.Crash) -> Raised:
    summary, *details = crashed.reason.splitlines() or [""]
    if crashed.place:
        details.insert(0, str(crashed.place))
    return Raised(summary, crashed.kind, "\n".join(details), crashed)


def _own_start(sample_weight: object, run: Run) -> Floats | None:
    if values.is_absent(sample_weight):
        return None
    try:
        weights = np.array(values.numbers(sample_weight), dtype=float)
    except Refusal as refusal:
        raise refusal.under(".sample_weight") from None
    if weights.shape != run.start.shape:
        raise Refusal("expected a weight for each row of X", ".sample_weight")
    with np.errstate(all="ignore"):
        start = weights / weights.sum()
    return None if abs(start - run.start).sum() <= 2 * run.tolerance else start
