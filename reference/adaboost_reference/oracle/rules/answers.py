"""A weak classifier must answer with labels, and as its `stump` says."""

from ..faults.algorithms import other_algorithm
from ..report.answers import NO_LABEL, STUMP_MISMATCH, NoLabel, StumpDisagrees, ThresholdGoesRight
from ..report.model import Finding, Report
from ..report.statements import Step
from ..trace.run import Run
from .compare import Replay


def first_bad_answer(run: Run, replay: Replay, report: Report) -> Finding | None:
    goes_right = False
    for m, (given, answers) in enumerate(zip(run.trace.rounds, run.answers, strict=True)):
        casts_a_vote = abs(given.alpha) > 0
        if replay.perfect and m >= len(replay.errors) and not casts_a_vote:
            continue
        if answers.min() < 0:
            row = int(answers.argmin())
            answer = given.predictions[row] if given.predictions else None
            problem = NoLabel(row, answer, tuple(run.classes))
            return Finding(m + 1, Step.LEARNER, problem, {**other_algorithm(run), NO_LABEL: None})
        if given.stump is None or given.predictions is None:
            continue
        differ = run.stump_answers(given.stump)[: len(answers)] != answers
        x = run.X_eval[: len(answers), given.stump.feature]
        off_the_threshold = differ & (x != given.stump.threshold)
        if off_the_threshold.any():
            disagreement = StumpDisagrees(int(off_the_threshold.argmax()))
            return Finding(m + 1, Step.LEARNER, disagreement, {STUMP_MISMATCH: None})
        if differ.any():
            goes_right = True
    if goes_right:
        report.seen.append(ThresholdGoesRight())
    return None
