"""What the ensemble answers must follow from the vote, and a perfect classifier must win it."""

from collections.abc import Callable

import numpy as np

from ...vote import elected
from ..report.model import Finding, Report
from ..report.statements import Cause, Statement, Step
from ..report.vote import (
    MISCOUNT_CAUSES,
    PERFECT_LOST,
    PERFECT_OUTVOTED,
    WRONG_PROBABILITIES,
    WRONG_SCORES,
    WRONG_VOTE,
    Miscount,
    MiscountFits,
    Output,
    PerfectIgnored,
    PerfectWithoutVote,
    TieWithoutLabel,
    TooSmallAnAlpha,
    WrongPrediction,
)
from ..trace.answers import NO_LABEL, Answers
from ..trace.fields import Value
from ..trace.run import Run
from .compare import Replay
from .scores import name_row, probability_problem, score_problem, written_as_vote
from .vote import Vote, miscounts

ProblemFinder = Callable[[Run, Vote, bool], Statement | None]


def judge_ensemble(run: Run, replay: Replay, vote: Vote, report: Report) -> None:
    lost = _lost_perfect(run, replay, vote) if replay.perfect else None
    if lost is not None:
        report.findings.append(lost)
        return
    only_winners = replay.unused_alpha or not np.isfinite(run.alphas).all()
    judge_outputs(run, vote, report, only_winners)


def judge_outputs(run: Run, vote: Vote, report: Report, only_winners: bool = False) -> None:
    """Predictions, scores and probabilities. One fault that spoils several is reported once.

    `only_winners` says that the alphas have no sizes, so that the scores can have none either.
    """
    blamed = _judge_predictions(run, vote, report)

    def judge(output: Output, cause: Cause, find_problem: ProblemFinder) -> bool:
        problem = find_problem(run, vote, only_winners)
        if problem is None:
            return True
        fitting = _fitting(run, vote, lambda other: not find_problem(run, other, only_winners))
        if set(fitting).isdisjoint(blamed):
            evidence = MiscountFits(fitting[0], output) if fitting else None
            report.findings.append(Finding(None, Step.VOTE, problem, {cause: evidence}))
        return False

    scores_hold = judge(Output.SCORES, WRONG_SCORES, score_problem)
    if scores_hold or probability_problem(run, written_as_vote(run, vote), only_winners):
        judge(Output.PROBABILITIES, WRONG_PROBABILITIES, probability_problem)


def _lost_perfect(run: Run, replay: Replay, vote: Vote) -> Finding | None:
    n_rows, perfect_round = len(run.y), len(replay.errors)
    if replay.unused_alpha and run.predictions is None:
        return Finding(perfect_round, Step.ALPHA, PerfectWithoutVote(), {PERFECT_LOST: None})
    outvoted = ~vote.allows(run.y) & (run.start > 0)
    wrong = outvoted
    if run.predictions is not None:
        wrong = (run.predictions[:n_rows] != run.y) & (run.start > 0)
    if not wrong.any():
        return None
    problem = PerfectIgnored(perfect_round, int(wrong.sum()), n_rows)
    if replay.unused_alpha or not np.isfinite(run.alphas).all():
        return Finding(None, Step.ALPHA, problem, {PERFECT_LOST: None})
    if run.predictions is None or vote.allows(run.predictions)[:n_rows].all():
        evidence = TooSmallAnAlpha(run.alphas[perfect_round - 1])
        return Finding(None, Step.ALPHA, problem, {PERFECT_OUTVOTED: evidence})
    return None  # the predictions are not the vote, which is reported as such


def _judge_predictions(run: Run, vote: Vote, report: Report) -> list[Miscount]:
    """Returns the miscounts that explain wrong predictions."""
    said, written = run.predictions, run.trace.predictions
    if said is None or written is None:
        return []
    right = vote.allows(said)
    if right.all():
        _note_missing_labels(said, written, len(right), report)
        return []
    row = int(right.argmin())
    winner = run.classes[elected(vote.scores, vote.tie)[row]]
    differing = int((~right).sum())
    problem = WrongPrediction(name_row(run, row), written[row], winner, differing, len(right))
    fitting = _fitting(run, vote, lambda other: _predicts(other, said))
    shown: dict[Cause, Statement | None] = {}
    for miscount in fitting:
        shown.setdefault(MISCOUNT_CAUSES[miscount], MiscountFits(miscount, Output.PREDICTIONS))
    report.findings.append(Finding(None, Step.VOTE, problem, shown or {WRONG_VOTE: None}))
    return fitting


def _note_missing_labels(said: Answers, written: list[Value], judged: int, report: Report) -> None:
    rows = np.flatnonzero(said == NO_LABEL)
    if len(rows):
        report.noted.append(TieWithoutLabel(written[rows[0]], known_tie=bool(rows[0] < judged)))


def _predicts(vote: Vote, said: Answers) -> bool:
    """A vote with many ties allows nearly anything, so of two classes one must win them all."""
    if not vote.allows(said).all():
        return False
    n_rows = min(len(said), len(vote.scores))
    on_ties = said[:n_rows][vote.tied()[:n_rows]]
    return vote.scores.ndim > 1 or len(np.unique(on_ties)) <= 1


def _fitting(run: Run, vote: Vote, fits: Callable[[Vote], bool]) -> list[Miscount]:
    """A miscount that ties every row would fit anything."""
    return [
        miscount
        for miscount, other in miscounts(run, vote)
        if not other.tied().all() and fits(other)
    ]
