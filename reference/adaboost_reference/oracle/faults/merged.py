"""A run that stores a repeated classifier once, with its alphas summed.

Merging loses the order of the rounds, but not their sum f(x). The weights after the last round
are D_1 exp(−y f(x)), whatever the order, and they leave that round's classifier exactly at chance.
"""

from dataclasses import replace

import numpy as np

from ...algorithm import score
from ...arithmetic import floats
from ...variants import signs
from ..rules.compare import Replay, Reported, departures
from ..rules.replay import Hypothesis, Replayer, rescaled, shares, vector, weighted_error

MAX_SLACK = 1e-3  # of all alphas together; with more, some classifier is at chance by accident


def last_merged(reported: Reported, right: Hypothesis) -> int | None:
    """The classifier (from 0) that the last round of the unmerged run used, if there is one."""
    run, n = reported.run, len(reported.run.y)
    count, slack = len(run.alphas), reported.alpha_slack.sum()
    if count == 1 or count >= (run.n_rounds or np.inf) or run.resampled or slack > MAX_SLACK:
        return None
    if len({answers.tobytes() for answers in run.answers}) < count:
        return None
    agreements = [signs(answers[:n] == run.y) for answers in run.answers]
    votes = zip(run.alphas / right.scale, map(vector, agreements), strict=True)
    margin = floats(score(votes, vector(np.zeros(n))))
    w = shares(rescaled(right.start, 1.0, margin - margin[right.start > 0].min()))
    for m, g in enumerate(agreements):
        if abs(weighted_error(w, g) - right.rule.chance) <= run.tolerance + slack:
            return m if m < count - 1 or _wrong_rounds(reported, right) > 1 else None
    return None


def _wrong_rounds(reported: Reported, right: Hypothesis) -> int:
    """One slip that is carried on also leaves the last classifier at chance."""
    carried = replace(right, feedback=True)
    replay = Replay(reported, carried, reported.ways_to_rescale())
    rounds = Replayer(reported.run, carried).rounds()
    firsts = (next(departures(replay, played), None) for played in rounds)
    return sum(first is not None and first.gap > MAX_SLACK for first in firsts)
