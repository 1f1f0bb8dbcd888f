"""Judging one recorded run by all the rules."""

import math
from collections.abc import Iterator, Mapping
from itertools import islice

import numpy as np

from ...first_core.stumps import CRITERIA, Criterion
from ..declarations import Declarations
from ..faults.causes import CAUSES
from ..faults.diagnosis import diagnose
from ..report import model
from ..report.findings import Finding, Report
from ..report.statements import Cause, Quoted, Step
from ..trace.format import parse
from ..trace.run import Run, read_run, stump_answers
from .account import coverage, describe
from .compare import Departure, Replay, best_replay
from .draws import judge_draws
from .facts import RunReport
from .learner import judge_learner
from .vote import judge_vote, weighted_vote


def check(
    trace: Mapping[str, object],
    *,
    tolerance: float | None = None,
    criterion: Criterion | None = None,
) -> Report:
    """Judge a trace. With `criterion`, each stump must be the best by it.

    Raises ValueError if the trace is malformed, or holds nothing to check.
    """
    run = read_run(parse(trace), tolerance)
    if not run.trace.rounds and (run.trace.n_rounds is None or run.trace.learner == "other"):
        raise ValueError("there is nothing to check: the trace has no rounds - at `$.rounds`")
    report = judge(run, criterion)
    report.notes += coverage(run, report)
    return report


def judge(run: Run, criterion: Criterion | None = None, rounds_to_agree: int = 3) -> Report:
    """`rounds_to_agree` is how many it takes to accept an unusual factor on the alphas."""
    if criterion is not None and criterion not in CRITERIA:
        raise ValueError(f"criterion must be one of {', '.join(CRITERIA)}, not {criterion!r}")
    report = Report()
    with np.errstate(all="ignore"):  # faulty numbers become NaN, which fits nothing
        replay = best_replay(run, rounds_to_agree)
        report.findings += islice(_bad_answers(run, replay, report), 1)
        bad = len(replay.errors) + 1
        if (departure := replay.departure) and all(f.round != bad for f in report.findings):
            causes = diagnose(run, replay, departure)
            hints = {} if causes else _hints(run, bad, departure)
            report.findings.append(Finding(bad, "numbers", departure.message, causes, hints))
        if run.resampled:
            judge_draws(run, replay, report)
        vote = weighted_vote(run, replay)
        if not any(f.cause == "no-label" for f in report.findings):
            if not departure or np.isfinite(run.alphas).all():
                judge_vote(run, replay, vote, report)
            judge_learner(run, replay, vote, criterion, report)
    describe(run, replay, report)
    report.findings.sort(key=lambda finding: finding.round or math.inf)
    return report


def judge_run(run: Run, declared: Declarations, rounds_to_agree: int = 3) -> RunReport:
    """`rounds_to_agree` is how many it takes to accept an unusual factor on the alphas."""
    worded = judge(run, declared.criterion, rounds_to_agree)
    report = RunReport()
    for found in worded.findings:
        shown = {
            Cause(id, CAUSES[id].what, CAUSES[id].fix): Quoted(how) if how else None
            for id, how in found.causes.items()
        }
        report.findings.append(
            model.Finding(found.round, Step.UNKNOWN, Quoted(found.summary), shown)
        )
    return report


def _hints(run: Run, bad: int, departure: Departure) -> dict[str, str]:
    if len(run.answers) > 2 and len({answers.tobytes() for answers in run.answers}) == 1:
        return {"hint": "all rounds give the same answers: is one learner object fitted again?"}
    if bad > 1 or departure.quantity not in ("alpha", "error"):
        return {}
    if not (lenient := best_replay(run, 1)).departure:
        factor = lenient.reading.scale
        return {"hint": f"a factor of {factor:.4g} on all alphas is allowed once 3 rounds show it"}
    if run.trace.sample_weight is None:
        return {"hint": "if the first weights were not equal, give them as `sample_weight`"}
    return {}


def _bad_answers(run: Run, replay: Replay, report: Report) -> Iterator[Finding]:
    on_threshold = False
    for m, (given, answers) in enumerate(zip(run.trace.rounds, run.answers, strict=True)):
        if replay.perfect and m >= len(replay.errors) and not abs(given.alpha) > 0:
            continue  # it casts no vote
        if answers.min() < 0:
            row = int(answers.argmin())
            said = f"{given.predictions[row]!r}" if given.predictions else "with no label"
            labels = ", ".join(map(repr, run.classes[:10]))
            summary = f"the classifier answers {said} for row {row}; the labels are {labels}"
            yield Finding(m + 1, "labels", summary, {"no-label": ""})
        elif (stump := given.stump) and given.predictions:
            X = run.X_eval[: len(answers)]
            differ = stump_answers(stump, X, run.classes) != answers
            if (off := differ & (X[:, stump.feature] != stump.threshold)).any():
                summary = f"the stump and the predictions disagree on row {off.argmax()}"
                yield Finding(m + 1, "labels", summary, {"stump-mismatch": ""})
            on_threshold |= differ.any()
    if on_threshold:
        report.conventions["threshold"] = "a row on the threshold goes right"
