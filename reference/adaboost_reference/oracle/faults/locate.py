"""Where no known fault fits, general rules still point at the step that is most likely wrong."""

import numpy as np

from ..report.numbers import Place, Quantity, Reason
from ..rules.compare import Departure, Replay, alpha_fits
from ..rules.conventions import scales, telling_rounds
from .rounding import is_by_hand

SMALL_ERROR = 0.01  # guards against e = 0 act below this
BY_CHANCE = 0.01  # a count of rows is evidence if a wrong alpha implies one less often than this


def locate(failed: Replay, departure: Departure, alone: bool) -> Reason:
    """`alone` says that the next round holds, once this number is allowed for."""
    run, (m, quantity) = failed.reported.run, departure.place
    if quantity > Quantity.ALPHA:
        return Reason.ALPHA_IS_RIGHT
    updated = telling_rounds(failed) > 0 or m > len(failed.errors)
    weights_shown = m > 0 and run.written.weights[m - 1] is not None
    if quantity is Quantity.ERROR:
        if np.isnan(run.written.errors.values[m]):
            return Reason.AFTER_UPDATE if updated else Reason.NO_FIRST_WEIGHT
        if not updated:
            return Reason.FIRST_ERROR
        if alone or alpha_fits(failed.reported, failed.hypothesis, departure.played):
            return Reason.ONLY_ERROR
        return Reason.WEIGHTS_ARE_RIGHT if weights_shown else Reason.AFTER_UPDATE
    if run.written.errors.given[m]:
        return Reason.ERROR_IS_RIGHT
    if not updated:
        return Reason.MISCOUNTED if _counts_other_rows(failed, m) else Reason.FIRST_ALPHA
    if alone:
        return Reason.ONLY_ALPHA
    if _is_first_extreme(failed, departure):
        return Reason.EXTREME_ERROR
    if weights_shown:
        return Reason.WEIGHTS_ARE_RIGHT
    first = Place(0, Quantity.ALPHA)  # a number that was left out has no digits to go by
    by_hand = is_by_hand(failed.reported, departure.place if np.isfinite(run.alphas[m]) else first)
    return Reason.HIDDEN if by_hand else Reason.AFTER_UPDATE


def _counts_other_rows(failed: Replay, m: int) -> bool:
    """Under equal weights, does the alpha imply an error of a whole number of rows?"""
    reported, hypothesis = failed.reported, failed.hypothesis
    run, n = reported.run, len(reported.run.y)
    play = n * (run.tolerance + reported.alpha_slack[m])
    if np.ptp(hypothesis.start) or play > BY_CHANCE or not 0 < abs(run.alphas[m]) < np.inf:
        return False
    rows = [n * hypothesis.implied_error(run.alphas[m] / scale) for scale in scales(reported)]
    least = 1 if np.ptp(run.alphas) else 0  # an error that is always 0 gives one alpha throughout
    return any(abs(count - round(count)) <= play and least <= round(count) < n for count in rows)


def _is_first_extreme(failed: Replay, departure: Departure) -> bool:
    """After a round that has shown the update to be right."""

    def extreme(e: float) -> bool:
        return e < SMALL_ERROR or failed.hypothesis.at_chance(e)

    if departure.played.perfect:
        return True
    shown = telling_rounds(failed) > 1
    return shown and extreme(departure.played.error) and not any(map(extreme, failed.errors))
