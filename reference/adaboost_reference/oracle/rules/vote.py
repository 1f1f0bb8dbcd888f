"""The weighted vote of a run's classifiers, and the ways in which it is miscounted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...arithmetic import FLOAT
from ...typedefs import Floats, Indices, Mask
from ...vote import rounding, tally, winners
from ..report.vote import Miscount
from ..trace.answers import NO_LABEL, Answers
from ..trace.run import Run
from .compare import Replay
from .leaves import Leaves
from .written import half_units

TIED = 1e-4  # on the scale of ½ ln: alphas within the tolerance may move a score by so much
FLOAT32_EPSILON = 2.0**-23  # a sum of alphas in float32 may be off by this share of their size


@dataclass(frozen=True)
class Vote:
    scores: Floats  # as the core tallies them: f(x) or, with many classes, a column for each
    tie: float  # scores closer than this are equal

    def allows(self, answers: Answers | Indices) -> Mask:
        """For each row that both cover: is the answer a winner? On a tie, so is NO_LABEL."""
        n_rows = min(len(answers), len(self.scores))
        answers, leading = answers[:n_rows], winners(self.scores[:n_rows], self.tie)
        is_winner = leading[np.arange(n_rows), answers]
        return np.where(answers == NO_LABEL, self.tied()[:n_rows], is_winner)

    def tied(self) -> Mask:
        return np.asarray(winners(self.scores, self.tie).sum(axis=1) > 1)


def ballots(run: Run) -> Sequence[Answers | Floats]:
    """What each round's alpha multiplies: its answers, or its real-valued outputs."""
    return [outputs.values for outputs in run.written.outputs] if run.real_valued else run.answers


def voices(alphas: Floats) -> Floats:
    """Infinite alphas outweigh all finite ones, and NaN casts no vote."""
    if np.isinf(alphas).any():
        return np.where(np.isinf(alphas), np.sign(alphas), 0.0)
    return np.nan_to_num(alphas)


def count_votes(run: Run, alphas: Floats, tie: float) -> Vote:
    """The vote on the rows that every round covers."""
    n_rows = min(map(len, run.answers), default=len(run.X_eval))
    votes = zip(voices(alphas), (ballot[:n_rows] for ballot in ballots(run)), strict=True)
    scores = np.asarray(tally(votes, n_rows, len(run.classes), FLOAT))
    return Vote(scores, TIED if np.isinf(alphas).any() else tie)


def voting_alphas(run: Run, replay: Replay) -> Floats:
    """A lone perfect classifier decides alone, even if its alpha was never set."""
    if not replay.unused_alpha:
        return run.alphas
    alphas = run.alphas.copy()
    alphas[0] = 1 if replay.errors[0] < 0.5 else -1
    return alphas


def weighted_vote(run: Run, replay: Replay) -> Vote:
    """A tie is as wide as the alphas are uncertain. A perfect classifier's may have any size."""
    sized = len(replay.errors) - 1 if replay.perfect else len(run.alphas)
    by_tolerance = TIED * min(1, replay.hypothesis.scale * run.rule.learning_rate)
    by_writing = half_units(run.written.alphas)[:sized].sum() + rounding(run.alphas[:sized])
    by_float32 = FLOAT32_EPSILON * abs(np.nan_to_num(run.alphas[:sized])).sum()
    return count_votes(run, voting_alphas(run, replay), max(by_tolerance, by_writing, by_float32))


def real_vote(run: Run, leaves: list[Leaves]) -> Vote:
    """A tie is as wide as the outputs are uncertain."""
    by_writing = sum(one.rounding for one in leaves)
    by_float32 = FLOAT32_EPSILON * sum(abs(one.outputs).max() for one in leaves)
    return count_votes(run, run.alphas, max(TIED, by_writing, by_float32))


def miscounts(run: Run, vote: Vote) -> Iterator[tuple[Miscount, Vote]]:
    """The votes that known faults would give in place of the right one."""
    alphas, m = run.alphas, np.arange(len(run.alphas))
    if vote.scores.ndim == 1:
        yield Miscount.SIGN_ONLY, Vote(np.sign(vote.scores), TIED)
    if len(alphas) > 1:
        by_labels = replace(run, rule=replace(run.rule, variant="samme"))
        yield Miscount.MAJORITY, count_votes(by_labels, np.ones(len(m)), vote.tie)
        counted = {
            Miscount.LAST_ALONE: m == m[-1],
            Miscount.FIRST_ALONE: m == 0,
            Miscount.WITHOUT_LAST: m < m[-1],
            Miscount.WITHOUT_FIRST: m > 0,
        }
        for miscount, kept in counted.items():
            yield miscount, count_votes(run, np.where(kept, alphas, 0), vote.tie)
    if len(run.classes) == 2 and not isinstance(run.classes[0], str) and not run.real_valued:
        low, high = map(float, run.classes)  # a label is (high + low)/2 + G·(high − low)/2
        scores = voices(alphas).sum() * (high + low) / 2 + vote.scores * (high - low) / 2
        yield Miscount.RAW_LABELS, Vote(scores, vote.tie)
    yield Miscount.REVERSED, Vote(-vote.scores, vote.tie)
