"""Words on what only the suite can see: crashes, leaks, the floor, and lists of cases."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from ...page.english import counted
from ...typedefs import Label
from ..declarations import Criterion
from .learner import CRITERION_NAMES
from .statements import Cause, Detail, Note, Statement, Step

NEW_ROWS_SHOWN = 3

STATE_LEAK = Cause(
    "state-leak",
    "a fit depends on the fit before it",
    "clear the learners and weights when fit begins; keep none in class or global variables",
)
ARGUMENTS_CHANGED = Cause(
    "arguments-changed",
    "the function writes to an array that belongs to its caller",
    "work on a copy, as in w = sample_weight / sample_weight.sum() in place of w /= w.sum()",
)
NEW_ROWS = Cause(
    "new-rows",
    "a classifier that is a stump on the training rows is none on new rows",
    "predict by comparing x with the stored threshold, for any x",
)
METHODS_DISAGREE = Cause(
    "methods-disagree",
    "a method of the returned model does not follow from its rounds",
    "compute every output from the same weighted vote; stage m sums the first m rounds",
    symptom=True,
)
CRASH = Cause(
    "crash",
    "the implementation raised an exception, exited, or sent a malformed reply",
    "run it on the input below",
    symptom=True,
)
TIME_OUT = Cause(
    "time-out",
    "the implementation did not answer in time",
    "look for a loop that never ends on the input below; if it is only slow, raise --timeout",
    symptom=True,
)
OTHER_LABELS = Cause(
    "other-labels",
    "no textbook run, however it breaks ties, gives these labels",
    "return `rounds` too, to learn the first bad number and its cause",
    symptom=True,
)
UNDECLARED_LABELS = Cause(
    "undeclared-labels",
    "it takes other labels than it was given, so that its numbers mean nothing here",
    "declare the labels with --labels, as the command at the end does",
)
KNOWN_FAILURE_PASSES = Cause(
    "known-failure-passes",
    "a case that is listed as a known failure no longer fails",
    "take it off the list",
)


def listed(words: Sequence[object], last: str = "and") -> str:
    *others, final = map(str, words)
    return f"{', '.join(others)} {last} {final}" if others else final


def _cases(ids: Sequence[str]) -> str:
    if len(ids) == 1:
        return ids[0]
    return f"{ids[0]}, and {counted(len(ids) - 1, 'more case')}"


# What is wrong in one case.


@dataclass(frozen=True)
class Unanswered(Statement):
    summary: str
    kind: str  # the type of the exception, or the way in which the program ended
    place: tuple[str, int] | None  # the file and line in the user's code

    def __str__(self) -> str:
        return self.summary


@dataclass(frozen=True)
class NoStumpOnNewRows(Statement):
    def __str__(self) -> str:
        return "the classifier is no stump on X_eval"


@dataclass(frozen=True)
class UnexplainedLabels(Statement):
    rounds: int

    def __str__(self) -> str:
        return (
            f"after {counted(self.rounds, 'round')} the labels are not those of AdaBoost with "
            "stumps"
        )


@dataclass(frozen=True)
class ChangedInPlace(Statement):
    names: tuple[str, ...]

    def __str__(self) -> str:
        return f"the call changed {listed(self.names)} in place"


@dataclass(frozen=True)
class MethodDisagrees(Statement):
    method: str
    against: str | None  # another method, or None for the rounds

    def __str__(self) -> str:
        return f"{self.method} does not agree with {self.against or 'the vote of the rounds'}"


# What is wrong across cases.


@dataclass(frozen=True)
class NeverBetter(Statement):
    cases: int

    def __str__(self) -> str:
        return (
            f"it does not boost: on none of {self.cases} easy data sets does the ensemble make "
            "fewer training errors than its first classifier"
        )


@dataclass(frozen=True)
class EndsAtOneRound(Statement):
    rounds: int
    asked: int
    cases: int

    def __str__(self) -> str:
        return (
            f"it ends after {self.rounds} of {counted(self.asked, 'round')} on all {self.cases} "
            "easy data sets on which training errors remain"
        )


@dataclass(frozen=True)
class MostlyRestarts(Statement):
    restarts: int
    rounds: int

    def __str__(self) -> str:
        return (
            f"it does not boost: on easy data, {self.restarts:,} of "
            f"{counted(self.rounds, 'round')} start again from the first weights"
        )


@dataclass(frozen=True)
class NoSecondRound(Statement):
    def __str__(self) -> str:
        return (
            "none of them has a second round. Either the loop ends after one, or it takes the "
            "second classifier to be at chance: see that the learner is given the weights, and "
            "that they total 1"
        )


@dataclass(frozen=True)
class MixedCriteria(Statement):
    misses: tuple[tuple[Criterion, str], ...]  # each criterion, with a case that rules it out

    def __str__(self) -> str:
        ruled_out = [f"{CRITERION_NAMES[name]} on {id}" for name, id in self.misses]
        return f"the stumps follow no one criterion: they miss the best by {listed(ruled_out)}"


@dataclass(frozen=True)
class KeepsRounds(Statement):
    first: int
    second: int

    def __str__(self) -> str:
        return (
            f"the same request gave {counted(self.first, 'round')}, and then {self.second:,} "
            "that begin with those"
        )


@dataclass(frozen=True)
class DependsOnEarlierFits(Statement):
    def __str__(self) -> str:
        return "the same case goes well as the first fit, and fails after another one"


@dataclass(frozen=True)
class NoLongerFails(Statement):
    ids: tuple[str, ...]

    def __str__(self) -> str:
        return f"listed as known failures, but passing: {', '.join(self.ids)}"


# Further paragraphs of a finding.


@dataclass(frozen=True)
class Said(Detail):
    heading = "said"

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Folded(Detail):
    heading = "too"

    cases: int

    def __str__(self) -> str:
        return f"in {counted(self.cases, 'case')} it goes wrong in other ways that may follow"


@dataclass(frozen=True)
class ListedOtherwise(Detail):
    heading = "known"

    id: str
    causes: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.id} is a known failure, but only for {listed(self.causes)}"


@dataclass(frozen=True)
class Cases(Detail):
    heading = "case"

    ids: tuple[str, ...]

    def __str__(self) -> str:
        return _cases(self.ids)

    def as_dict(self) -> dict[str, object]:
        return {"cases": list(self.ids)}


@dataclass(frozen=True)
class SmallestInput(Detail):
    heading = "input"

    X: Sequence[Sequence[float]]
    y: Sequence[Label]
    n_rounds: int
    new_rows: Sequence[Sequence[float]]
    sample_weight: Sequence[float] | None
    request: Mapping[str, object]
    there: str | None  # the headline of its own finding, if it is not the case's

    def __str__(self) -> str:
        labels = ["+1" if label == 1 and -1 in self.y else repr(label) for label in self.y]
        parts = [f"x = {_rows(self.X)}", f"y = {', '.join(labels)}"]
        if self.sample_weight is not None:
            parts.append(f"weights = {_numbers(self.sample_weight)}")
        parts.append(counted(self.n_rounds, "round"))
        if 0 < len(self.new_rows) <= NEW_ROWS_SHOWN:
            parts.append(f"new x = {_rows(self.new_rows)}")
        text = "   ".join(parts)
        return text if self.there is None else f"{text}\nthere, {self.there}"

    def as_dict(self) -> dict[str, object]:
        return {"input": dict(self.request)}


def _numbers(values: Sequence[float]) -> str:
    return ", ".join(repr(value).removesuffix(".0") for value in values)


def _rows(X: Sequence[Sequence[float]]) -> str:
    if len(X[0]) == 1:
        return _numbers([x for [x] in X])
    return ", ".join(f"({_numbers(row)})" for row in X)


@dataclass(frozen=True)
class Rerun(Detail):
    heading = "rerun"
    is_command = True

    command: str

    def __str__(self) -> str:
        return self.command

    def as_dict(self) -> dict[str, object]:
        return {"rerun": self.command}


# Why a learner is excused, a case is skipped, or boosting is not checked.


class Reason(Enum):
    COARSE_GRID = "a coarse grid may miss this case's cuts"
    NO_STUMPS = "some of its classifiers in the first cases are no stumps"
    SETTINGS = "the settings of its scikit-learn estimator let it miss a stump"
    RESAMPLES = "its scikit-learn estimator sees only a draw of the rows"
    FLOAT32 = "scikit-learn's trees cannot tell these values apart"
    LABELS_ALONE = "labels alone cannot judge it"
    NO_ROUNDS = "no rounds were run"
    TOO_MANY_TIME_OUTS = "too many cases had timed out"
    NOT_SELECTED = "the selection leaves out the group `boosting`"
    HIGH_RATE = "at so high a learning rate a right run need not improve"
    LOW_RATE = "at so low a learning rate a right run needs too many rounds to improve"
    FIRST_IS_PERFECT = "the first classifier leaves no errors to mend"
    CASES_FAIL = "the cases that would show it fail in other ways"


@dataclass(frozen=True)
class Because(Statement):
    reason: Reason

    def __str__(self) -> str:
        return self.reason.value


@dataclass(frozen=True)
class IntegersRefused(Statement):
    summary: str

    def __str__(self) -> str:
        return f"integers are refused, with {self.summary}"


@dataclass(frozen=True)
class RangeTooWide(Statement):
    low: float
    high: float

    def __str__(self) -> str:
        return (
            f"it ran out of time or memory on values from {self.low:.3g} to {self.high:.3g}, "
            "as a grid of thresholds with a fixed step does"
        )


# Notes.


@dataclass(frozen=True)
class Skipped(Note):
    reason: Statement

    def __str__(self) -> str:
        return f"Skipped, since {self.reason}."


@dataclass(frozen=True)
class SkippedForALimit(Skipped):
    """The limit is the implementation's, not the suite's."""

    step = Step.PROGRAM


@dataclass(frozen=True)
class Refused(Note):
    step = Step.PROGRAM

    summary: str
    learnable: bool  # by a stump

    def __str__(self) -> str:
        who = "its own learner does not beat" if self.learnable else "no stump beats"
        return f"Data on which {who} chance is refused, with {self.summary}"


@dataclass(frozen=True)
class PrecisionOnly(Note):
    headline: str

    def __str__(self) -> str:
        return f"A matter of precision only: {self.headline}"


@dataclass(frozen=True)
class NewRowsUnchecked(Note):
    step = Step.VOTE

    def __str__(self) -> str:
        return "New rows were not checked: predict every row of X_eval."


@dataclass(frozen=True)
class VoteUnchecked(Note):
    step = Step.VOTE

    def __str__(self) -> str:
        return "The vote was not checked, since the reply has no `predictions`."


@dataclass(frozen=True)
class ByLabelsAlone(Note):
    def __str__(self) -> str:
        return (
            "Judged by labels alone. That assumes that each round takes the best stump by least "
            "error, Gini, entropy or 2√(W₊W₋), so any other learner fails though it may be right. "
            "It cannot see faults that change no label on small data with few levels, nor name a "
            "cause: return `rounds` too."
        )


@dataclass(frozen=True)
class BoostingUnchecked(Note):
    reason: Statement

    def __str__(self) -> str:
        return f"Boosting was not checked, since {self.reason}."


@dataclass(frozen=True)
class LearnerExcused(Note):
    excuse: Statement

    def __str__(self) -> str:
        return f"The learner was not held to finding every stump, since {self.excuse}."


@dataclass(frozen=True)
class KnownFailureCrashes(Note):
    summary: str

    def __str__(self) -> str:
        return (
            f"A known failure that is listed without a cause gets no answer: {self.summary}. "
            "Write its cause after its id, and a change of cause will fail the run."
        )


@dataclass(frozen=True)
class SearchCutShort(Note):
    requests: int

    def __str__(self) -> str:
        return f"The search for declarations gave up after {self.requests:,} requests."


@dataclass(frozen=True)
class InCases(Note):
    """A note that only some of the cases earned."""

    note: Note
    ids: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.note} ({_cases(self.ids)})"
