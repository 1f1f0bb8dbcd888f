"""Hints for a wrong number without a cause. Each is given only if following it can work."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..report import numbers as words
from ..report.numbers import Place, Quantity
from ..report.statements import Detail
from ..rules.compare import Departure, Replay, compare
from ..rules.conventions import ROUNDS_TO_AGREE, scales, unusual_factor
from ..rules.replay import Replayer
from .table import CONFIRMING_RUN, repeats_one_classifier


def explaining_hint(failed: Replay, departure: Departure) -> Detail | None:
    """A hint that accounts for all the alphas, so that the later ones are no further slips."""
    reported, run = failed.reported, failed.reported.run
    if departure.place != Place(0, Quantity.ALPHA):
        return None
    plain = failed.hypothesis
    if (run.written.alphas.places == 1).all() and len(run.alphas) > 1:
        true = np.array([played.alpha for played in Replayer(run, plain).rounds()])
        if any(np.array_equal((scale * true).round(1), run.alphas) for scale in scales(reported)):
            return words.TooFewDigits()
    factor = None if reported.textbook else unusual_factor(reported, plain, ROUNDS_TO_AGREE - 1)
    if factor is not None and compare(reported, replace(plain, scale=factor)).departure is None:
        return words.UnusualFactor(factor, ROUNDS_TO_AGREE)
    return None


def hints(failed: Replay, departure: Departure) -> Iterator[Detail]:
    run = failed.reported.run
    if len(run.answers) >= CONFIRMING_RUN and repeats_one_classifier(run):
        yield words.OneLearnerRefitted()
    elif departure.place <= Place(0, Quantity.ALPHA) and _could_be_first_weights(failed):
        yield words.UnequalFirstWeights()


def _could_be_first_weights(failed: Replay) -> bool:
    """Other first weights can give any error, but no alpha that disagrees with a given error."""
    run, hypothesis = failed.reported.run, failed.hypothesis
    if run.written.sample_weight is not None or not run.alphas[0] > 0:
        return False
    implied = [hypothesis.implied_error(run.alphas[0] / scale) for scale in scales(failed.reported)]
    if min(implied) <= run.tolerance:
        return False  # positive weights give no error of 0
    if not run.written.errors.given[0]:
        return failed.reported.slack(Place(0, Quantity.ALPHA)) == 0
    return any(abs(e - run.written.errors.values[0]) <= run.tolerance for e in implied)
