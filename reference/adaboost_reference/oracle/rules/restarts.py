"""Finding the rounds in which a run's weights started again.

A classifier at or above chance may have been dropped without a trace, so any round may follow a
restart. A run is read with as few restarts as fit its numbers.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...typedefs import Floats
from ..report.numbers import TokenAlpha
from .compare import Replay, Reported, departures
from .replay import Hypothesis, ReplayedRound, Replayer

MAX_HISTORIES = 8  # two histories that fit one round nearly always part in the next


class History(NamedTuple):
    restarts: tuple[int, ...]
    w: Floats


def with_restarts(
    reported: Reported,
    hypothesis: Hypothesis,
    resume: ReplayedRound | None = None,
    end: int | None = None,
) -> Hypothesis:
    """The hypothesis with the fewest restarts under which the numbers hold longest."""
    run = reported.run
    hypothesis = replace(hypothesis, restarts=frozenset())
    replayer = Replayer(run, hypothesis)
    first, w = (0, hypothesis.start) if resume is None else (resume.m, resume.w)
    histories = [History((), w)]
    no_margin = np.zeros(len(run.y))
    for m in range(len(run.alphas))[first:end]:
        afresh = [History((*histories[0].restarts, m), hypothesis.start)] if m > first else []
        fitting = []
        for history in histories[: MAX_HISTORIES - 1] + afresh:
            played = replayer.play(m, history.w, no_margin)
            if not any(
                departures(Replay(reported, hypothesis, reported.ways_to_rescale()), played)
            ):
                if played.decides_alone:
                    return replace(hypothesis, restarts=frozenset(history.restarts))
                fitting.append(History(history.restarts, played.next_weights))
        if not fitting:
            break
        histories = sorted(fitting, key=lambda history: len(history.restarts))
    return replace(hypothesis, restarts=frozenset(histories[0].restarts))


def token_alpha(replay: Replay, first: int = 0) -> TokenAlpha | None:
    """The first classifier at or above chance that votes as if it were a little better."""
    run, hypothesis = replay.reported.run, replay.hypothesis
    for m, e in enumerate(replay.errors, first):
        implied = hypothesis.implied_error(run.alphas[m] / hypothesis.scale)
        if hypothesis.at_chance(e) and not hypothesis.at_chance(implied):
            return TokenAlpha(m + 1, e, run.alphas[m], implied)
    return None
