"""The one comparison of two runs on the same data, behind `diff` and baselines."""

import numpy as np

from ...typedefs import Indices, Mask
from ...vote import elected, rounding
from ..report import regression as words
from ..report.regression import Difference, Predictions, Why
from ..report.statements import Step
from ..rules.vote import TIED, Vote, count_votes
from .choice import Choice
from .parting import Parting, first_parting, paired_sizes
from .reasons import Side, why_rounds_differ, why_votes_differ


def compare(first: Side, second: Side) -> Difference:
    with np.errstate(all="ignore"):  # a faulty run may have any numbers
        parting = first_parting(first.voters, second.voters)
        changed = _changed_rows(first, second, rounds_agree=parting is None)
        predictions = _changes(changed, len(first.run.y))
        if parting is not None:
            return _parted(first, second, parting, predictions)
        if changed.any():
            voters = first.voters.listed
            perfect = len(voters) > 1 and any(voter.perfect for voter in voters)
            why = why_votes_differ(first, second) or words.OtherVotes(perfect)
            return Difference(predictions, why)
        return Difference(predictions)


def compare_labels(first: Side, second: Side) -> Difference:
    """For runs of which at least one is known only by its predictions."""
    changed = _changed_rows(first, second, rounds_agree=True)
    predictions = _changes(changed, len(first.run.y))
    if not changed.any():
        return Difference(predictions)
    return Difference(predictions, why_votes_differ(first, second) or words.NoRounds())


def _parted(first: Side, second: Side, parting: Parting, predictions: Predictions) -> Difference:
    last = max(voter.m for voter in (parting.first, parting.second) if voter)
    first, second = first.around(last), second.around(last)
    a, b = first.choice(parting.first), second.choice(parting.second)
    why = why_rounds_differ(first, second, a, b, parting)
    if a and b and _first_alpha_is_at_fault(first, a, b, parting, why):
        [(ours, theirs)] = parting.shared
        a, b = first.choice(ours), second.choice(theirs)
    chosen = ((first.name, a.shown() if a else None), (second.name, b.shown() if b else None))
    round_ = 1 + min(choice.voter.m for choice in (a, b) if choice)
    return Difference(predictions, why, round_, chosen, _disagreement(a, b))


def _first_alpha_is_at_fault(first: Side, a: Choice, b: Choice, parting: Parting, why: Why) -> bool:
    """The first alphas set the scale, so a wrong one shows only against the second."""
    if len(parting.shared) != 1 or not isinstance(why, words.Faulty):
        return False
    if paired_sizes(first.run, a.voter, b.voter) is None or first.run.real_valued:
        return False
    (_, finding), *others = why.faults
    if others or finding.step not in (Step.ERROR, Step.ALPHA):
        return False
    return finding.round in [1 + voter.m for voter in parting.shared[0]]


def _disagreement(a: Choice | None, b: Choice | None) -> Predictions | None:
    if a is None or b is None or a.run.real_valued or b.run.real_valued:
        return None
    n_rows = min(len(a.answers), len(b.answers))
    return _changes(a.answers[:n_rows] != b.answers[:n_rows], len(a.run.y))


def _changes(changed: Mask, n_training: int) -> Predictions:
    on_training, on_new = changed[:n_training], changed[n_training:]
    return Predictions(int(on_training.sum()), n_training, int(on_new.sum()), len(on_new))


def _changed_rows(first: Side, second: Side, rounds_agree: bool) -> Mask:
    """Where the ensembles answer differently, on the rows that both cover.

    A run that does not give its predictions is taken to follow the vote. If the rounds agree,
    such a run has not said how it settles a tie, so there it agrees with any answer.
    """
    n_rows = min(_covered(first), _covered(second))
    ours, theirs = _predictions(first)[:n_rows], _predictions(second)[:n_rows]
    changed = np.asarray(ours != theirs)
    if rounds_agree and changed.any():
        changed &= ~_left_open(first, theirs) & ~_left_open(second, ours)
    return changed


def _n_given(side: Side) -> int:
    return 0 if side.run.predictions is None else len(side.run.predictions)


def _covered(side: Side) -> int:
    by_rounds = min(map(len, side.run.answers), default=0)
    return max(by_rounds, _n_given(side)) or len(side.run.X_eval)


def _predictions(side: Side) -> Indices:
    given = side.run.predictions
    if given is not None and len(given) == _covered(side):
        return given
    vote = _vote(side, rounding(side.voters.alphas))
    voted = elected(vote.scores, vote.tie)
    return voted if given is None else np.concatenate([given, voted[len(given) :]])


def _left_open(side: Side, answers: Indices) -> Mask:
    """The rows that a run gives no prediction for, and on which its vote allows these answers."""
    allowed = np.zeros(len(answers), dtype=bool)
    n_given = _n_given(side)
    if n_given < len(answers):
        tie = max(TIED * side.voters.unit, side.voters.rounding)
        allowed[n_given:] = _vote(side, tie).allows(answers)[n_given:]
    return allowed


def _vote(side: Side, tie: float) -> Vote:
    return count_votes(side.run, side.voters.alphas, tie)
