"""Putting one case to an implementation, and judging the reply."""

import math
import re
import sys
import time
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ..declarations import Criterion
from ..report import suite as words
from ..report.learner import NOT_BEST_STUMP, NoCriterionFits, NotBest
from ..report.model import Finding
from ..report.statements import Statement, Step
from ..report.suite import Because, Reason
from ..rules.best import Stumps
from ..rules.facts import OtherRuns, RunReport
from ..rules.judge import judge_run
from ..rules.splits import is_stump
from ..trace.adapters import NotStump
from ..trace.format import parse
from ..trace.run import Run, read_run
from . import labels
from .case import Case, make
from .options import Options, declarations
from .outcome import Family, Outcome, family
from .patience import Patience, wide_range
from .protocol import Exited, Implementation, Malformed, NoReply, Raised, TimedOut
from .reply import Answer, Conversation

SHORTER_RUNS = (3, 1)  # rounds to ask for after a crash; most faults show within three
EVERY_ROUND = range(sys.maxsize)  # counts as diagnosed where only the verdict matters
NOT_STUMP: dict[NotStump, Reason] = {
    "settings": Reason.SETTINGS,
    "resamples": Reason.RESAMPLES,
    "float32": Reason.FLOAT32,
}
# What an implementation says in its own exception when it refuses data.
REFUSAL = re.compile(r"\bchance\b|than random|random guess", re.IGNORECASE)


class Examiner:
    def __init__(self, implementation: Implementation, options: Options, patience: Patience):
        self.implementation = implementation
        self.options = options
        self.patience = patience
        self.conversation = Conversation(implementation)
        self.declared = declarations(options)
        self.habits = OtherRuns()  # as ordinary data shows them, and small cases cannot
        self.learning_rate = 1.0

    def ask(self, case: Case) -> Answer:
        with self.patience.waiting_for(case) as timeout:
            fields = self.declared.trace_fields()
            return self.conversation.ask(case.request(), timeout, fields, self.declared.tolerance)

    def unanswered(self, case: Case) -> Run:
        """The case as a run without rounds."""
        document = {**case.request(), "rounds": [], **self.declared.trace_fields()}
        return read_run(parse(document), self.declared.tolerance)

    def examine(
        self, case: Case, then: Case | None = None, diagnosed: Container[int] = ()
    ) -> Outcome:
        """While this case is judged, a program may work on the case `then`.

        No cause is sought for numbers that go wrong in a round that is `diagnosed` already.
        """
        began = time.monotonic()
        try:
            outcome = self._examine(case, then, diagnosed)
        except NoReply as failure:
            outcome = self._without_reply(case, failure)
        if self.declared.strict:
            outcome.report.fail_on_notes()
        return replace(outcome, seconds=time.monotonic() - began)

    def _examine(self, case: Case, then: Case | None, diagnosed: Container[int]) -> Outcome:
        if self.patience.gave_up_on(case):
            return _beyond_its_range(case)
        answer = self.ask(case)
        if not answer.has_rounds:
            return self._by_labels(case, answer)
        may_stop = not self._is_blind(case, answer.run)
        if then is not None and not self.patience.gave_up_on(then):
            self.implementation.expect(then.request())
        return self.judge(case, answer, may_stop, diagnosed)

    def _is_blind(self, case: Case, run: Run) -> bool:
        """A stop before round 1 is not on purpose if the same stump is taken from plainer data."""
        if (
            not self.declared.stops_early
            or case.needle is None
            or run.answers
            or not run.start.all()
        ):
            return False
        column = case.needle.column
        ranks = [case.levels[column].index(row[column]) for row in case.X]
        return bool(self.ask(make(case.id, "", [ranks], case.y, case.n_rounds)).run.answers)

    def judge(
        self, case: Case, answer: Answer, may_stop: bool = True, diagnosed: Container[int] = ()
    ) -> Outcome:
        """Judge a reply that has rounds."""
        run = _with_rows_held_out(answer)
        excuse = self.habits.excuse or self._adapter_excuse(answer)
        if excuse is None and case.fine and run.learner != "other":
            excuse = Because(Reason.COARSE_GRID)
        declared = replace(
            self.declared, strict=False, stops_early=self.declared.stops_early and may_stop
        )
        others = replace(self.habits, excuse=excuse, diagnosed=diagnosed)
        report = judge_run(run, declared, others)
        _keep_the_first_wrong_number(report)
        if case.has_few_levels and report.facts.excuse is None and not self.declared.criterion:
            _hold_to_criteria(report, self.habits.criteria)
        if not report.findings and self.habits.excuse is None and run.learner != "other":
            report.findings += _on_new_rows(run)
        report.findings += _observed(answer)
        report.noted += _unchecked(run)
        outcome = Outcome(id=case.id, case=case, run=run, report=report)
        if not run.answers and report.facts.excuse and not report.findings and _learnable(run):
            return _skipped(outcome, words.Skipped(Because(Reason.NO_ROUNDS)))
        return outcome

    def _adapter_excuse(self, answer: Answer) -> Statement | None:
        if answer.not_stump is None or self.declared.learner is not None:
            return None
        return Because(NOT_STUMP[answer.not_stump])

    def _by_labels(self, case: Case, answer: Answer) -> Outcome:
        run, report = answer.run, RunReport(_observed(answer), [words.ByLabelsAlone()])
        outcome = Outcome(id=case.id, case=case, run=run, report=report, by_labels=True)
        if not case.has_few_levels:
            return _skipped(outcome, words.Skipped(Because(Reason.LABELS_ALONE)))
        counts, said = labels.round_counts(case), {}
        for m in sorted({*counts, case.n_rounds}):
            refit = run if m == case.n_rounds else self.ask(replace(case, n_rounds=m)).run
            if refit.predictions is None:
                raise Malformed("the reply is malformed: only some replies have `predictions`")
            said[m] = refit.predictions
        report.facts.progress = labels.progress(run, said)
        bad = labels.first_unexplained(run, {m: said[m] for m in counts}, self.declared)
        if bad is not None:
            problem = words.UnexplainedLabels(bad)
            report.findings.append(Finding(bad, Step.UNKNOWN, problem, {words.OTHER_LABELS: None}))
        return outcome

    def _without_reply(self, case: Case, failure: NoReply) -> Outcome:
        outcome = Outcome(id=case.id, case=case)
        if self.patience.gave_up_on(case):
            return _beyond_its_range(case)
        if isinstance(failure, Raised | Malformed):
            learnable = _learnable(self.unanswered(case))
            if not learnable or self._finds_nothing(case, failure):
                outcome.report.noted.append(words.Refused(failure.summary, learnable))
                return outcome
        if isinstance(failure, Raised) and case.integers and case.group == "learner":
            return _skipped(outcome, words.SkippedForALimit(words.IntegersRefused(failure.summary)))
        # An exit costs a new process, so then only the first few cases are tried again.
        worth_it = case.group == "published" or (case.ordinary and isinstance(failure, Raised))
        if worth_it and isinstance(failure, Raised | Exited):
            outcome.findings.extend(self._in_a_shorter_run(case))
        outcome.findings.append(no_reply(failure))
        return outcome

    def _finds_nothing(self, case: Case, failure: NoReply) -> bool:
        """Is the exception an excused learner's refusal of the data, and not a crash?

        It is if it says so, or if it goes away once a constant classifier beats chance.
        """
        if self.habits.excuse is None or not isinstance(failure, Raised):
            return False
        if REFUSAL.search(failure.summary):
            return True
        rows = range(len(case.y))
        one_class = [i for i in rows if case.y[i] == case.y[0]]
        copies = math.ceil(2 * len(rows) / len(one_class))  # it then has over 2/3 of the rows
        try:
            self.ask(case.with_rows([*rows, *one_class * copies]))
        except NoReply:
            return False
        return True

    def _in_a_shorter_run(self, case: Case) -> list[Finding]:
        """A crash in a late round may follow from wrong numbers in an early one."""
        for n_rounds in (count for count in SHORTER_RUNS if count < case.n_rounds):
            shorter = replace(case, n_rounds=n_rounds)
            with suppress(NoReply):
                answer = self.ask(shorter)
                return self.judge(shorter, answer).findings if answer.has_rounds else []
        return []


def no_reply(failure: NoReply) -> Finding:
    cause = words.TIME_OUT if isinstance(failure, TimedOut) else words.CRASH
    place = (failure.place.file, failure.place.line) if failure.place else None
    problem = words.Unanswered(failure.summary, failure.kind, place)
    finding = Finding(None, Step.PROGRAM, problem, {cause: None})
    return finding.adding(words.Said(failure.detail)) if failure.detail else finding


def _skipped(outcome: Outcome, note: words.Skipped) -> Outcome:
    outcome.report.noted.append(note)
    return replace(outcome, skipped=note.reason)


def _beyond_its_range(case: Case) -> Outcome:
    reason = words.RangeTooWide(*wide_range(case))
    return _skipped(Outcome(id=case.id, case=case), words.SkippedForALimit(reason))


def _learnable(run: Run) -> bool:
    return Stumps(run, run.start).useful(run.start) is not None


def _with_rows_held_out(answer: Answer) -> Run:
    """A reply's own first weights count if they are the request's on the rows that it kept."""
    run, own = answer.run, answer.own_start
    if own is None or not run.start[own > 0].any():
        return run
    kept = np.where(own > 0, run.start, 0) / run.start[own > 0].sum()
    return replace(run, start=kept) if np.allclose(own, kept, atol=0) else run


def _keep_the_first_wrong_number(report: RunReport) -> None:
    """A program makes no slips: its later wrong numbers are the same fault."""
    later = [finding for finding in report.findings if family(finding) is Family.NUMBERS][1:]
    report.findings = [finding for finding in report.findings if finding not in later]


def _hold_to_criteria(report: RunReport, criteria: tuple[Criterion, ...]) -> None:
    """Blame the round in which the last of the criteria is ruled out."""
    report.noted = [note for note in report.noted if not isinstance(note, NoCriterionFits)]
    missed = {name: report.facts.missed[name] for name in criteria if name in report.facts.missed}
    if not missed or not set(criteria).isdisjoint(report.facts.fitting):
        return
    criterion = max(missed, key=lambda name: missed[name].round)
    miss = missed[criterion]
    choices = [finding for finding in report.findings if family(finding) is Family.CHOICE]
    if any(finding.round and finding.round <= miss.round for finding in choices):
        return  # a stall says more
    problem = NotBest(miss.error, criterion, miss.better)
    others = [finding for finding in report.findings if finding not in choices]
    report.findings = [Finding(miss.round, Step.LEARNER, problem, {NOT_BEST_STUMP: None}), *others]


def _on_new_rows(run: Run) -> list[Finding]:
    seen = set()
    for m, answers in enumerate(run.answers, 1):
        if answers.tobytes() in seen:
            continue
        seen.add(answers.tobytes())
        on_all_rows = is_stump(run.X_eval[: len(answers)], answers)
        if not on_all_rows and is_stump(run.X, answers[: len(run.y)]):
            return [Finding(m, Step.LEARNER, words.NoStumpOnNewRows(), {words.NEW_ROWS: None})]
    return []


def _unchecked(run: Run) -> list[words.VoteUnchecked | words.NewRowsUnchecked]:
    if run.predictions is None:
        return [words.VoteUnchecked()]
    covered = min(len(answers) for answers in [run.predictions, *run.answers])
    return [words.NewRowsUnchecked()] if covered < len(run.X_eval) else []


def _observed(answer: Answer) -> list[Finding]:
    """What calling a Python function shows, beyond its reply."""
    findings = []
    if answer.mismatches:
        mismatch = answer.mismatches[0]
        against = None if mismatch.against == "rounds" else mismatch.against
        problem = words.MethodDisagrees(mismatch.method, against)
        findings.append(Finding(mismatch.round, Step.VOTE, problem, {words.METHODS_DISAGREE: None}))
    if answer.changed:
        changed = words.ChangedInPlace(answer.changed)
        findings.append(Finding(None, Step.STATE, changed, {words.ARGUMENTS_CHANGED: None}))
    return findings
