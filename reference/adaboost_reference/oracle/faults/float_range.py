"""Weights that are never normalised leave the range of floating point in a long run."""

import math

import numpy as np

from ..report.faults import WEIGHTS_OVERFLOW
from ..report.numbers import OutOfRange, Side
from ..report.statements import Cause, Statement
from ..rules.compare import Replay
from ..rules.replay import NEAR_PERFECT
from ..trace.run import Run

# The powers of ten at which a total of weights starts to lose digits, and is gone.
FLOAT64 = 300, 330
FLOAT64_SQUARED = 150, 170  # Gini squares the weights
FLOAT32 = 35, 46
FLOAT32_NOISE = 1e-9  # errors that agree better than this were not summed in float32


def out_of_range(run: Run, replay: Replay, m: int) -> dict[Cause, Statement]:
    """The cause, if the trouble in round m begins just where unnormalised weights give out."""
    if min(replay.errors[:m][-2:], default=0) < NEAR_PERFECT:
        return {}  # single weights are out of range, normalised or not
    ranges = [FLOAT64]
    only_the_learner = replay.departure is None or replay.departure.m > m
    if only_the_learner:
        ranges.append(FLOAT64_SQUARED)
    if replay.worst_gap > FLOAT32_NOISE:
        ranges.append(FLOAT32)
    log_total, alphas = np.log(replay.normalizers[:m]).sum(), sum(replay.alphas[:m])
    for side in Side:
        exponent = (log_total + side.value * alphas) / math.log(10)
        if any(low < abs(exponent) < high for low, high in ranges):
            return {WEIGHTS_OVERFLOW: OutOfRange(m, exponent)}
    return {}
