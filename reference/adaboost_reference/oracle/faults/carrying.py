"""Going on with a number as it was reported, in place of the one that the replay gives."""

from collections.abc import Iterator

from ..report.numbers import Place, Quantity
from ..rules.compare import BOOK, Replay
from ..rules.replay import Change, shares
from .changes import after_update, alpha_by, error_by, normalizer_by

NEARLY_ONE = 0.5, 2  # weights with a total between these may have been meant to total 1


def carrying(replay: Replay, place: Place) -> Iterator[Change]:
    """The ways to do so; none if the run does not give that number."""
    run, (m, quantity) = replay.reported.run, place
    errors, normalizers, weights = (
        run.written.errors,
        run.written.normalizers,
        run.written.weights[m],
    )
    if quantity is Quantity.ERROR and errors.given[m]:
        yield error_by(lambda e, g, now: errors.values[m] if now.m == m else e)
    elif quantity is Quantity.ALPHA:
        given = run.alphas[m] / replay.hypothesis.scale
        yield alpha_by(lambda a, e, now: given if now.m == m else a)
    elif quantity is Quantity.NORMALIZER and normalizers.given[m]:
        if replay.rescaled[0] == BOOK:  # any other normalizer belongs to another update
            yield normalizer_by(lambda z, a, now: normalizers.values[m] if now.m == m else z)
    elif quantity is Quantity.WEIGHTS and weights is not None and run.rows[m] is None:
        if NEARLY_ONE[0] < weights.values.sum() < NEARLY_ONE[1]:
            yield after_update(lambda w, now: weights.values if now.m == m else w)
        yield after_update(lambda w, now: shares(weights.values) if now.m == m else w)
