"""What the ensemble answers must follow from the vote, and a perfect classifier must win it."""

from collections.abc import Callable

import numpy as np

from ...vote import elected
from ..report.model import Finding, Report
from ..report.statements import Cause, Statement, Step
from ..report.vote import (
    PERFECT_LOST,
    PERFECT_OUTVOTED,
    WRONG_PROBABILITIES,
    WRONG_SCORES,
    WRONG_VOTE,
    MiscountFits,
    Output,
    PerfectIgnored,
    TieWithoutLabel,
    TooSmallAnAlpha,
    PerfectWithoutVote,
    WrongPrediction,
)
from ..trace.answers import NO_LABEL, Answers
from ..trace.fields import Value
from ..trace.run import Run
from .compare import Replay
from .scores import name_row, probability_problem, score_problem, written_as_vote
from .vote import Vote, miscounts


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
    found = [
        _predictions(run, vote, report),
        _scores(run, vote, only_winners),
        _probabilities(run, vote, only_winners),
    ]
    named: set[Cause] = set()
    for finding in found:
        if finding is not None and named.isdisjoint(finding.shown):
            report.findings.append(finding)
            named.update(finding.shown)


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


def _predictions(run: Run, vote: Vote, report: Report) -> Finding | None:
    said, written = run.predictions, run.trace.predictions
    if said is None or written is None:
        return None
    right = vote.allows(said)
    if right.all():
        _note_missing_labels(said, written, len(right), report)
        return None
    row = int(right.argmin())
    winner = run.classes[elected(vote.scores, vote.tie)[row]]
    differing = int((~right).sum())
    problem = WrongPrediction(name_row(run, row), written[row], winner, differing, len(right))
    shown = _why(run, vote, Output.PREDICTIONS, lambda other: _predicts(other, said))
    return Finding(None, Step.VOTE, problem, shown or {WRONG_VOTE: None})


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


def _scores(run: Run, vote: Vote, only_winners: bool) -> Finding | None:
    problem = score_problem(run, vote, only_winners)
    if problem is None:
        return None
    shown = {}
    if not only_winners:
        shown = _why(run, vote, Output.SCORES, lambda other: not score_problem(run, other))
    return Finding(None, Step.VOTE, problem, shown or {WRONG_SCORES: None})


def _probabilities(run: Run, vote: Vote, only_winners: bool) -> Finding | None:
    problem = probability_problem(run, vote, only_winners)
    if problem is None:
        return None
    wrong_scores = score_problem(run, vote, only_winners) is not None
    if wrong_scores and not probability_problem(run, written_as_vote(run, vote), only_winners):
        return None  # they merely follow from the scores
    shown = {}
    if not only_winners:
        output = Output.PROBABILITIES
        shown = _why(run, vote, output, lambda other: not probability_problem(run, other))
    return Finding(None, Step.VOTE, problem, shown or {WRONG_PROBABILITIES: None})


def _why(
    run: Run, vote: Vote, output: Output, fits: Callable[[Vote], bool]
) -> dict[Cause, Statement | None]:
    """Each cause with a miscount that gives the output."""
    shown: dict[Cause, Statement | None] = {}
    for cause, miscount, other in miscounts(run, vote):
        if cause not in shown and not other.tied().all() and fits(other):
            shown[cause] = MiscountFits(miscount, output)
    return shown
