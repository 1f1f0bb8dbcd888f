"""Rules 3 and 4: the ensemble is the weighted vote, and a perfect classifier is not lost."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...first_core.typedefs import Vector
from ..report.findings import Finding, Report
from ..trace.run import Answers, Run, encode
from .compare import Replay
from .splits import Mask
from .written import apart, count, fitting_factor, half_units

TIED = 1e-4


@dataclass(frozen=True)
class Vote:
    sums: Vector  # of alpha, by row and class
    tie: float  # sums closer than this are equal

    def allows(self, answers: Answers) -> Mask:
        """Per row: is the answer a winner? On a tie even an answer that is no label passes."""
        winners = self.sums >= self.sums.max(axis=1, keepdims=True) - self.tie
        rows = np.arange(min(len(answers), len(winners)))
        said = answers[rows]
        return np.column_stack([winners, winners.sum(axis=1) > 1])[rows, said]


def tally(run: Run, alphas: Vector, tie: float) -> Vote:
    """Infinite alphas outweigh all finite ones. NaN casts no vote."""
    if np.isinf(alphas).any():
        alphas, tie = np.where(np.isinf(alphas), np.sign(alphas), 0), TIED
    n = min(map(len, run.answers), default=len(run.X_eval))
    sums, rows = np.zeros((n, len(run.classes) + 1)), np.arange(n)  # the last is for "no label"
    for a, answers in zip(np.nan_to_num(alphas), run.answers, strict=True):
        sums[rows, answers[:n]] += a
    return Vote(sums[:, :-1], tie)


def weighted_vote(run: Run, replay: Replay) -> Vote:
    held = len(replay.errors) - 1 if replay.perfect else len(run.alphas)
    judged = np.nan_to_num(run.alphas[:held])
    written = run.slack["alpha"][:held].sum()
    scale = min(1, replay.reading.scale * run.rule.learning_rate)
    return tally(run, run.alphas, max(TIED * scale, written, 2.0**-23 * abs(judged).sum()))


def judge_vote(run: Run, replay: Replay, vote: Vote, report: Report) -> None:
    given = run.trace.predictions
    said = None if given is None else encode(given, run.classes)
    if replay.perfect and (lost := _lost(run, replay, vote, said)):
        report.findings.append(lost)
        return
    if given is not None and said is not None:
        right = vote.allows(said)
        no_label = said < 0
        if not right.all():
            row = int(right.argmin())
            summary = f"the prediction for {_row(run, row)} is {given[row]!r}"
            summary += f"; the weighted vote is {run.classes[vote.sums[row].argmax()]!r}"
            summary += f" ({(~right).sum():,} of {count(len(right), 'row')} differ)"
            report.findings.append(Finding(None, "vote", summary, _why(run, vote, said)))
        elif no_label.any():
            answer = given[int(no_label.argmax())]
            where = "A tied vote" if no_label[: len(right)].any() else "A new row, perhaps a tie,"
            report.notes.append(f"{where} is answered with {answer!r}, which is no label.")
    if run.trace.scores is not None and (problem := _scores(run, vote)):
        report.findings.append(Finding(None, "vote", problem, {"wrong-scores": ""}))


def _lost(run: Run, replay: Replay, vote: Vote, said: Answers | None) -> Finding | None:
    n, m = len(run.y), len(replay.errors)
    outvoted = ~vote.allows(run.y.astype(np.int16)) & (run.start > 0)
    wrong = outvoted if said is None else (said[:n] != run.y) & (run.start > 0)
    if not wrong.any():
        return None
    summary = (
        f"the classifier of round {m} makes no error, but the ensemble gets "
        f"{wrong.sum():,} of {count(n, 'row')} wrong"
    )
    if np.isfinite(run.alphas).all() and (said is None or vote.allows(said)[:n].all()):
        evidence = f"its alpha is {run.alphas[m - 1]:.4g}, and the vote gives just those errors"
        return Finding(None, "perfect", summary, {"perfect-outvoted": evidence})
    if np.isfinite(run.alphas).all() and not outvoted.any():
        return None  # the vote itself is wrong
    return Finding(None, "perfect", summary, {"perfect-lost": ""})


def _why(run: Run, vote: Vote, said: Answers) -> dict[str, str]:
    shown: dict[str, str] = {}
    for cause, how, other in _faulty_votes(run, vote.tie):
        if cause not in shown and other.allows(said).all():
            shown[cause] = f"{how} gives all of your predictions"
    return shown or {"wrong-vote": ""}


def _faulty_votes(run: Run, tie: float) -> Iterator[tuple[str, str, Vote]]:
    a, m = run.alphas, np.arange(len(run.alphas))
    if len(a) > 1:
        yield "vote-unweighted", "a plain majority", tally(run, a**0, tie)
        for how, kept in [
            ("the last classifier alone", m == m[-1]),
            ("the first classifier alone", m == 0),
            ("leaving out the last round", m < m[-1]),
            ("leaving out the first round", m > 0),
        ]:
            yield "vote-incomplete", how, tally(run, np.where(kept, a, 0), tie)
    if len(run.classes) == 2 and not isinstance(run.classes[0], str):
        total = (tally(run, a, tie).sums * np.array(run.classes, dtype=float)).sum(axis=1)
        raw = Vote(np.column_stack([0 * total, total]), tie)
        yield "vote-labels-not-signs", "the sign of sum(alpha * label)", raw


def _scores(run: Run, vote: Vote) -> str | None:
    """Compare up to a positive factor and, with a column for each class, a shift of each row."""
    given = np.array(run.trace.scores, dtype=float)[: len(vote.sums)]
    sums, slack = vote.sums[: len(given)], half_units(given)
    if not np.isfinite(run.alphas).all():  # only the winner is defined
        columns = np.column_stack([0 * sums[:, 0], given]) if given.ndim == 1 else given
        winners = np.where(np.isnan(columns).any(axis=1), -1, columns.argmax(axis=1))
        right = vote.allows(winners.astype(np.int16)) | np.isnan(run.alphas).any()
        return (
            None
            if right.all()
            else f"the score of {_row(run, int(right.argmin()))} names the wrong class"
        )
    if given.ndim == 1:
        true = sums[:, 1] - sums[:, 0]
    else:
        true, given = (s - s.mean(axis=1, keepdims=True) for s in (sums, given))
        slack += slack.mean(axis=1, keepdims=True)
    play = max(vote.tie, 10 * run.tolerance * abs(true).max())
    factor: float | None = 1.0
    if (clear := abs(true) > play).any():
        signed, size = (given * np.sign(true))[clear], abs(true[clear])
        factor = fitting_factor(signed, slack[clear], size - play, size + play)
        factor = factor or float(np.median(signed / size))
    elif np.isfinite(given).all():
        return None  # every row is tied, so any factor is possible
    factor = factor if factor and 0 < factor < np.inf else 1.0
    excess = np.nan_to_num(abs(given - factor * true) - factor * play - slack, nan=np.inf)
    if excess.max() <= 0:
        return None
    at = np.unravel_index(excess.argmax(), excess.shape)
    has, should = apart(float(given[at]), float(factor * true[at]))
    return f"the score of {_row(run, int(at[0]))} is {has}; on that scale the vote gives {should}"


def _row(run: Run, row: int) -> str:
    return f"row {row}" if row < len(run.y) else f"the new row {row} of X_eval"
