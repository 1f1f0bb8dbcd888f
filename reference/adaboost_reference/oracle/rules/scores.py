"""Scores and probabilities, which must follow from the vote up to one positive factor."""

import numpy as np

from ...typedefs import Floats
from ..report.statements import Statement
from ..report.vote import NoDistribution, NoSoftmax, Output, Row, WrongFavourite, WrongScore
from ..trace.answers import NO_LABEL
from ..trace.run import Run
from ..trace.stages import centred
from .vote import Vote, voices
from .written import fitting_factor, half_units

# A score sums many alphas, so it may be off by this many tolerances, times the largest score.
SCORE_TOLERANCES = 10
PROBABILITY_NOISE = 1e-6  # a few roundings in float32
# Probabilities of just 0 and 1 fit any factor that is large enough. They pass only where one
# this small would do, on the alphas as given or divided by their sum. The textbook's is 2.
STEEPEST_SOFTMAX = 10


def name_row(run: Run, row: int) -> Row:
    return Row(row, new=row >= len(run.y))


def score_problem(run: Run, vote: Vote, only_winners: bool = False) -> Statement | None:
    """With a column for each class, each row's scores may also be shifted."""
    written = run.written.scores
    if written is None:
        return None
    given = written.values[: len(vote.scores)]
    if only_winners:
        return _wrong_favourite(run, vote, _by_class(given), Output.SCORES)
    true, rounding = vote.scores[: len(given)], half_units(written)[: len(given)]
    if given.ndim > 1:
        true, given = centred(_by_class(true)), centred(given)
        rounding = rounding + rounding.mean(axis=1, keepdims=True)
    leeway = _leeway(run, vote, true)
    if not (abs(true) > leeway).any() and np.isfinite(given).all():
        return None  # every row is tied, so any factor is possible
    factor = _factor(given, rounding, true, leeway)
    excess = np.nan_to_num(abs(given - factor * true) - factor * leeway - rounding, nan=np.inf)
    if excess.max() <= 0:
        return None
    worst = np.unravel_index(excess.argmax(), excess.shape)
    return WrongScore(name_row(run, int(worst[0])), given[worst], factor * true[worst])


def written_as_vote(run: Run, vote: Vote) -> Vote:
    """The scores that the trace gives, right or wrong."""
    written = run.written.scores
    return vote if written is None else Vote(written.values, 2 * half_units(written).max())


def _factor(given: Floats, rounding: Floats, true: Floats, leeway: float) -> float:
    """The positive factor that fits the clear scores, or else the one that comes nearest."""
    clear = abs(true) > leeway
    if not given[clear].any():  # scores of 0 would fit any factor that is small enough
        return 1.0
    signed, size = (given * np.sign(true))[clear], abs(true[clear])
    factor = fitting_factor(signed, rounding[clear], size - leeway, size + leeway)
    if factor is None:
        factor = float(np.median(signed / size))
    return factor if 0 < factor < np.inf else 1.0


def probability_problem(run: Run, vote: Vote, only_winners: bool = False) -> Statement | None:
    written = run.written.probabilities
    if written is None:
        return None
    given = written.values[: len(vote.scores)]
    rounding = half_units(written)[: len(given)] + PROBABILITY_NOISE
    if only_winners:
        return _wrong_favourite(run, vote, given, Output.PROBABILITIES)
    true = _by_class(vote.scores[: len(given)])
    leeway = _leeway(run, vote, true)
    if _are_shares_of_alpha(run, given, rounding, vote, leeway):
        return None
    totals = given.sum(axis=1)
    proper = (abs(totals - 1) <= rounding.sum(axis=1)) & (given >= -rounding).all(axis=1)
    if not proper.all():
        row = int(proper.argmin())
        return NoDistribution(name_row(run, row), totals[row])
    if _is_softmax(run, given, rounding, true, leeway):
        return None
    return _wrong_favourite(run, vote, given, Output.PROBABILITIES) or NoSoftmax()


def _are_shares_of_alpha(
    run: Run, given: Floats, rounding: Floats, vote: Vote, leeway: float
) -> bool:
    total, sums = run.alphas.sum(), vote.scores[: len(given)]
    if sums.ndim == 1:
        sums = np.column_stack([total - sums, total + sums]) / 2
    return bool(total > 0 and (abs(given * total - sums) <= rounding * total + leeway).all())


def _is_softmax(run: Run, given: Floats, rounding: Floats, true: Floats, leeway: float) -> bool:
    """With the factor c, ln(p_top / p_k) is c times the top class's lead over class k.

    So each probability bounds c from below and above, and the bounds must leave room for one c.
    """
    top = np.arange(len(given)), given.argmax(axis=1)
    lead = true[top][:, None] - true
    smallest, largest = np.maximum(given - rounding, 0), given + rounding
    least_log = np.log(smallest[top][:, None] / largest)
    most_log = np.log(largest[top][:, None] / smallest)
    ahead = least_log > 0
    if (lead[ahead] <= -leeway).any():
        return False
    lowest = (least_log / (lead + leeway))[ahead].max(initial=0)
    clear = lead > leeway
    highest = (most_log / (lead - leeway))[clear].min(initial=np.inf)
    if highest == np.inf:
        size = abs(voices(run.alphas)).sum()
        highest = STEEPEST_SOFTMAX / size if 0 < size < 1 else STEEPEST_SOFTMAX
    elif (given == given[0, 0]).all():  # these would fit any factor that is small enough
        lowest = 1
    return bool(lowest <= highest)


def _wrong_favourite(run: Run, vote: Vote, given: Floats, output: Output) -> Statement | None:
    """Of the classes with a row's largest number, one must be a winner."""
    if np.isnan(run.alphas).any():
        return None
    first = given.argmax(axis=1)
    last = given.shape[1] - 1 - given[:, ::-1].argmax(axis=1)
    undefined = np.isnan(given).any(axis=1)
    first[undefined] = last[undefined] = NO_LABEL
    right = vote.allows(first) | vote.allows(last)
    return None if right.all() else WrongFavourite(name_row(run, int(right.argmin())), output)


def _leeway(run: Run, vote: Vote, true: Floats) -> float:
    return float(max(vote.tie, SCORE_TOLERANCES * run.tolerance * abs(true).max()))


def _by_class(scores: Floats) -> Floats:
    """f(x) is the positive class's lead over the negative one."""
    return np.column_stack([np.zeros(len(scores)), scores]) if scores.ndim == 1 else scores
