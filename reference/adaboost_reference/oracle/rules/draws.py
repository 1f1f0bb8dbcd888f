"""The heart-disease form of resampling: each draw must follow the last round's weights."""

import math
from itertools import pairwise

import numpy as np

from ..report.findings import Finding, Report
from ..trace.run import Run
from .compare import Replay, held_turns

ODDS = 1e9  # against a false alarm
FEW = 12  # of so few different rows many draws are unusable, and drawing again skews the counts


def judge_draws(run: Run, replay: Replay, report: Report) -> None:
    """The rows that gained weight must turn up in the next draw about as often as they weigh."""
    expected = drawn = total = 0.0
    by_copies, strays = True, []
    for t, following in pairwise(held_turns(run, replay)):
        if (rows := run.trace.rounds[following.m].rows) and t.after is not None:
            copies, gained = np.bincount(rows, minlength=len(t.w)), t.g * t.a < 0
            if np.count_nonzero(t.w) > FEW:
                expected += len(rows) * t.after[gained].sum()
                drawn += copies[gained].sum()
                total += len(rows)
            # The tutorial's rule rounds up, by one copy for each copy that the last draw had.
            spare = np.maximum(t.w * len(run.trace.rounds[t.m].rows or t.w), 1)
            by_copies &= bool((copies <= len(rows) * t.after + spare + 1e-6).all())
            strays += [following.m + 1] if copies[t.w == 0].any() else []
    bound = math.sqrt(total * math.log(2 * ODDS) / 2)  # Hoeffding's inequality
    if expected - drawn > bound or (drawn - expected > bound and not by_copies):
        summary = (
            f"misclassified rows make up {drawn:.0f} of {total:.0f} draws, not about {expected:.0f}"
        )
        evidence = "right draws are so far off less than once in a billion runs"
        report.findings.append(Finding(None, "draws", summary, {"draws-ignore-weights": evidence}))
    if strays:
        report.notes.append(
            f"Round {strays[0]} draws rows that had no weight in the round before. "
            "If `rows` holds places in the last draw, turn them into rows of X."
        )
    for m, e in enumerate(replay.errors[: len(replay.errors) - replay.perfect], 1):
        if e == 0 and run.trace.rounds[m - 1].rows:
            report.notes.append(
                f"The classifier of round {m} is perfect only on its draw, and a large alpha "
                "lets it decide alone. It is safer to draw again."
            )
            break
