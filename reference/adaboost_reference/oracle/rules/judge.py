"""Judging one recorded run by all the rules."""

import math
from dataclasses import replace

import numpy as np

from ..declarations import Declarations
from ..faults.numbers import judge_numbers
from ..faults.real import judge_real_numbers
from ..report.answers import FEATURE_FROM_ONE, NO_LABEL, ShiftedFeaturesFit
from ..report.faults import OTHER_ALGORITHM
from ..report.learner import NotHeldToStumps
from ..report.model import Finding
from ..report.real import Guard, Leafless
from ..report.statements import Step
from ..trace.run import Run
from .account import describe
from .answers import first_bad_answer
from .best import Stumps
from .boosting import judge_boosting, progress
from .choices import judge_choices, why_not_stumps
from .compare import Replay
from .ensemble import judge_ensemble, judge_outputs
from .facts import OtherRuns, RunReport
from .learner import judge_rounds
from .leaves import form_leaves, read_leaves, z_play
from .vote import Vote, real_vote, weighted_vote


def judge_run(run: Run, declared: Declarations, others: OtherRuns | None = None) -> RunReport:
    """The findings on a run, the earliest first.

    A run with no `others` to draw on must itself show that it boosts.
    """
    alone, others = others is None, others or OtherRuns()

    def judge(run: Run) -> RunReport:
        report = RunReport()
        report.facts.excuse = others.excuse or why_not_stumps(run, declared)
        with np.errstate(all="ignore"):  # faulty numbers become NaN, which fits nothing
            if run.real_valued:
                _judge_real(run, declared, others, alone, report)
            else:
                _judge_discrete(run, declared, others, alone, report)
        report.findings.sort(key=_place)
        return report

    report = judge(run)
    meant = run.counted_from_one() if report.findings else None
    if meant is not None:
        report = _if_counted_from_one(report, judge(meant))
    if declared.strict:
        report.fail_on_notes()
    return report


def _judge_discrete(
    run: Run, declared: Declarations, others: OtherRuns, alone: bool, report: RunReport
) -> None:
    replay = judge_numbers(run, declared, report, others, every_slip=alone)
    describe(run, replay, report)
    report.facts.restarts = len(replay.hypothesis.restarts)
    bad_answer = first_bad_answer(run, replay, report)
    if bad_answer is not None:  # the numbers from there on belong to some other classifier
        report.findings = [found for found in report.findings if _place(found) < _place(bad_answer)]
        report.findings.append(bad_answer)
        if NO_LABEL in bad_answer.shown:
            report.facts.excuse = None
            return
    if _is_another_algorithm(report):
        return
    vote = weighted_vote(run, replay)
    if replay.departure is None or np.isfinite(run.alphas).all():
        judge_ensemble(run, replay, vote, report)
    _judge_learner(replay, vote, declared, others, alone, report)


def _judge_real(
    run: Run, declared: Declarations, others: OtherRuns, alone: bool, report: RunReport
) -> None:
    has_stumps = run.learner_declared and run.learner == "stump"
    if alone and not has_stumps and not form_leaves([run]):
        report.facts.excuse = Leafless()
    leaves = read_leaves(run)
    replay = judge_real_numbers(run, leaves, declared, report)
    if _is_another_algorithm(report):
        return
    vote = real_vote(run, leaves)
    if all(np.isfinite(outputs.values).all() for outputs in run.written.outputs):
        judge_outputs(run, vote, report)
    _judge_learner(replay, vote, declared, others, alone, report)


def _is_another_algorithm(report: RunReport) -> bool:
    return any(OTHER_ALGORITHM in finding.shown for finding in report.findings)


def _judge_learner(
    replay: Replay,
    vote: Vote,
    declared: Declarations,
    others: OtherRuns,
    alone: bool,
    report: RunReport,
) -> None:
    run = replay.reported.run
    if report.facts.excuse is not None:
        report.seen.append(NotHeldToStumps(report.facts.excuse))
    stumps = Stumps(run, run.start, z_play(run, report.convention(Guard)))
    judge_choices(run, replay, stumps, declared, others.criteria, report)
    judge_rounds(run, replay, stumps, vote, declared, report)
    report.facts.progress = progress(run, vote)
    if alone:
        judge_boosting(run, replay, stumps, declared, report)


def _if_counted_from_one(as_written: RunReport, as_meant: RunReport) -> RunReport:
    """If lowering each `feature` mends the first finding, report that and what is left."""
    first = as_written.findings[0]
    if first.round is None or first.step is Step.STOP:
        return as_written
    if any(_place(finding) <= first.round for finding in as_meant.findings):
        return as_written
    shown = {FEATURE_FROM_ONE: ShiftedFeaturesFit()}
    as_meant.findings.insert(0, replace(first, step=Step.LEARNER, shown=shown, extras=()))
    return as_meant


def _place(finding: Finding) -> float:
    return math.inf if finding.round is None else finding.round
