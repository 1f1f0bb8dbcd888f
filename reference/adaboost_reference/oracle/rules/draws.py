"""Resampling in which the drawn rows become the data: each draw must follow the last weights."""

import math
from itertools import pairwise

import numpy as np

from ..report import numbers as words
from ..report.faults import DRAWS_IGNORE_WEIGHTS
from ..report.model import Finding, Report
from ..report.statements import Step
from .compare import Replay

ODDS = 1e9  # against a false alarm
FEW_ROWS = 12  # of so few different rows many draws are unusable, and redrawing skews the counts
FRACTION_OF_A_COPY = 1e-6  # more than floating point can add to a number of copies


def judge_draws(replay: Replay, report: Report) -> None:
    """The rows that gained weight must turn up in the next draw about as often as they weigh."""
    run = replay.reported.run
    expected = drawn = total = 0.0
    by_copies = True
    strays = []
    for played, following in pairwise(replay.held_rounds()):
        rows = run.rows[following.m]
        if rows is None or played.perfect:
            continue
        copies = np.bincount(rows, minlength=len(run.y))
        due = len(rows) * played.next_weights
        if np.count_nonzero(played.w) > FEW_ROWS:
            gained = played.g * played.alpha < 0
            expected += due[gained].sum()
            drawn += copies[gained].sum()
            total += len(rows)
        # The rule of ⌊n·w⌋ + 1 copies rounds up, by one for each copy that the last draw had.
        last_draw = run.rows[played.m]
        spare = np.maximum(played.w * len(run.y if last_draw is None else last_draw), 1)
        if (copies > due + spare + FRACTION_OF_A_COPY).any():
            by_copies = False
        if copies[played.w == 0].any():
            strays.append(following.m + 1)

    bound = math.sqrt(total * math.log(2 * ODDS) / 2)  # Hoeffding's inequality
    if expected - drawn > bound or (drawn - expected > bound and not by_copies):
        problem = words.SkewedDraws(drawn, total, expected)
        shown = {DRAWS_IGNORE_WEIGHTS: words.Unlikely(ODDS)}
        report.findings.append(Finding(None, Step.UPDATE, problem, shown))
    if strays:
        report.noted.append(words.StrayRows(strays[0]))
    _note_perfect_on_draw(replay, report)


def _note_perfect_on_draw(replay: Replay, report: Report) -> None:
    errors = replay.errors[:-1] if replay.perfect else replay.errors
    for m, e in enumerate(errors):
        if e == 0 and replay.reported.run.rows[m] is not None:
            report.noted.append(words.PerfectOnDraw(m + 1))
            return
