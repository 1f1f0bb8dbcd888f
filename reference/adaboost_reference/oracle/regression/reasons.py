"""Why two runs part: the first reason that fits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..declarations import Criterion, Declarations
from ..report import regression as words
from ..report.model import Finding
from ..report.regression import Why
from ..rules.judge import judge_run
from ..rules.leaves import distinct_rows
from ..trace.run import Run, read_run
from .choice import Choice, equally_good
from .parting import Parting, common_scale, paired_sizes
from .voters import Voter, Voters, read_voters

SAME_SETTING = 1e-6  # rates or first weights this close, for their size, may be one in float32
LOOKAHEAD = 500  # `check` draws on later rounds to judge one, but a few dozen are enough for it


@dataclass(frozen=True)
class Side:
    """One of the two runs."""

    name: str
    run: Run
    declared: Declarations
    judged: Sequence[Finding] | None = None  # its findings, if they are known already

    @cached_property
    def voters(self) -> Voters:
        return read_voters(self.run)

    @cached_property
    def findings(self) -> Sequence[Finding]:
        if self.judged is not None:
            return self.judged
        return judge_run(self.run, self.declared).findings

    def around(self, m: int) -> "Side":
        """This side without the rounds that are too late to bear on round m."""
        run, kept = self.run, m + LOOKAHEAD
        if len(run.alphas) <= kept:
            return self
        beginning = replace(
            run.trace,
            rounds=run.trace.rounds[:kept],
            n_rounds=None if run.n_rounds is None else min(run.n_rounds, kept),
            predictions=None,
            scores=None,
            probabilities=None,
        )
        return replace(self, run=read_run(beginning, run.tolerance, run.signs))

    def choice(self, voter: Voter | None) -> Choice | None:
        return None if voter is None else Choice(self.run, voter, self.declared)

    def fault_by(self, choice: Choice | None) -> Finding | None:
        """Its first finding up to that choice or, without one, up to the round after its last."""
        last = 1 + (len(self.run.alphas) if choice is None else choice.voter.m)
        early = (found for found in self.findings if found.round and found.round <= last)
        return next(early, None)


def why_votes_differ(first: Side, second: Side) -> Why | None:
    """The reasons that need no round."""
    settings = other_settings(first.run, second.run, (first.name, second.name))
    if settings is not None:
        return settings
    faults = [(side.name, side.findings[0]) for side in (first, second) if side.findings]
    return words.Faulty(faults) if faults else None


def why_rounds_differ(
    first: Side, second: Side, a: Choice | None, b: Choice | None, parting: Parting
) -> Why:
    settings = other_settings(first.run, second.run, (first.name, second.name))
    if settings is not None:
        return settings
    found = [(first.name, first.fault_by(a)), (second.name, second.fault_by(b))]
    faults = [(name, finding) for name, finding in found if finding is not None]
    if faults:
        return words.Faulty(faults)
    if a is None or b is None:
        shorter = first if a is None else second
        return words.StopsSooner(shorter.name, len(shorter.run.alphas), shorter.run.n_rounds)
    return _why_choices_differ((first.name, second.name), a, b, parting)


def other_settings(first: Run, second: Run, names: tuple[str, str]) -> Why | None:
    a, b = first.rule, second.rule
    if not np.isclose(a.learning_rate, b.learning_rate, rtol=SAME_SETTING, atol=0):
        return words.OtherSetting("learning_rate", names, (a.learning_rate, b.learning_rate))
    one_algorithm = {a.variant, b.variant} == {"samme", "m1"} and a.n_classes == 2
    if a.variant != b.variant and not one_algorithm:
        return words.OtherSetting("variant", names, (a.variant, b.variant))
    alike = np.isclose(first.start, second.start, rtol=SAME_SETTING, atol=0)
    if not alike.all():
        return words.OtherFirstWeights(int(np.count_nonzero(~alike)))
    return None


def _why_choices_differ(names: tuple[str, str], a: Choice, b: Choice, parting: Parting) -> Why:
    run, n_rows = b.run, len(b.run.y)
    if _alike_on_training_rows(a, b):
        if run.real_valued:
            moved = common_scale(run, a.voter, b.voter, parting.scale, n_rows) is not None
        else:
            moved = paired_sizes(run, a.voter, b.voter) is None
        if moved:
            return words.OtherThreshold()
        return words.OtherDraws() if a.draw != b.draw else words.OtherSizes(run.real_valued)
    if a.draw != b.draw:
        return words.OtherDraws()

    w = b.w  # the runs agree so far, so their weights do too
    if abs(a.loss(w) - b.loss(w)) <= equally_good(b.declared):
        return words.Tie(None)
    by_a, by_b = a.best_by(w), b.best_by(w)
    # If only one learner allows constants, each can be the best of its kind, and yet one better.
    common = [name for name in by_a if name in by_b and name != "error"]
    if common and a.names_majorities(w) and b.names_majorities(w):
        return words.Tie(common[0])
    if by_a and by_b and by_a != by_b:
        return words.OtherCriteria(names, (_telling(by_a, by_b), _telling(by_b, by_a)))
    return words.OtherLearner(names, (tuple(by_a), tuple(by_b)))


def _telling(own: list[Criterion], others: list[Criterion]) -> tuple[Criterion, ...]:
    """The criteria that set one choice apart from the other, if there are any."""
    return tuple([name for name in own if name not in others] or own)


def _alike_on_training_rows(a: Choice, b: Choice) -> bool:
    """They give the same answers or, if they are real-valued, have the same leaves."""
    n_rows = len(a.run.y)
    if not a.run.real_valued:
        return np.array_equal(a.answers[:n_rows], b.answers[:n_rows])
    mixed, _ = distinct_rows(np.column_stack([a.groups, b.groups]).astype(float))
    return len(mixed) == len(np.unique(a.groups)) == len(np.unique(b.groups))
