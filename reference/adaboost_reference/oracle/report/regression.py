"""Words on how two runs differ."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from ...page.english import counted
from ...page.text import printable
from ...stumps import Cut
from ...typedefs import Label
from ..declarations import Criterion
from .learner import CRITERION_NAMES, criteria_text
from .model import Finding, paragraph
from .numbers import apart
from .statements import Note, Statement

Said = Label | list[float] | None  # a class, a leaf's outputs, or something that is neither
Names = tuple[str, str]
SHOWN_CATEGORIES = 5


class Reason(StrEnum):
    """In the order in which they are tried."""

    SETTINGS = "settings"
    FAULT = "fault"
    THRESHOLD = "threshold"
    TIE = "tie"
    CRITERION = "criterion"
    LENGTH = "length"
    LEARNER = "learner"
    VOTE = "vote"
    UNKNOWN = "unknown"  # only against a baseline, where a run may be known by its labels alone


class Why(Statement):
    reason: ClassVar[Reason]


@dataclass(frozen=True)
class OtherSetting(Why):
    reason = Reason.SETTINGS
    setting: str
    names: Names
    values: tuple[float, float] | tuple[str, str]

    def __str__(self) -> str:
        (a, b), (ours, theirs) = self.names, self.values
        return f"{self.setting} is {ours} in {a} and {theirs} in {b}"


@dataclass(frozen=True)
class OtherFirstWeights(Why):
    reason = Reason.SETTINGS
    n_rows: int

    def __str__(self) -> str:
        return f"sample_weight gives {counted(self.n_rows, 'row')} another share of the weight"


@dataclass(frozen=True)
class Faulty(Why):
    reason = Reason.FAULT
    faults: list[tuple[str, Finding]]

    def __str__(self) -> str:
        lines = []
        for name, finding in self.faults:
            cause = f" (cause: {finding.cause})" if finding.cause else ""
            lines.append(f"{name} fails `check`: {finding.headline}{cause}")
        return "\n".join(lines)


@dataclass(frozen=True)
class OtherThreshold(Why):
    reason = Reason.THRESHOLD

    def __str__(self) -> str:
        return (
            "the classifiers agree on every training row and differ on new rows, as when a "
            "threshold lies elsewhere between two values, or on another column that parts the "
            "training rows alike"
        )


@dataclass(frozen=True)
class Tie(Why):
    reason = Reason.TIE
    criterion: Criterion | None  # None if their errors are equal

    def __str__(self) -> str:
        by = f" by {CRITERION_NAMES[self.criterion]}" if self.criterion else ""
        return (
            f"the classifiers are equally good{by}, so either is right. The order of the "
            "search, or rounding, decides such a tie"
        )


@dataclass(frozen=True)
class OtherCriteria(Why):
    reason = Reason.CRITERION
    names: Names
    criteria: tuple[tuple[Criterion, ...], tuple[Criterion, ...]]

    def __str__(self) -> str:
        (a, b), (ours, theirs) = self.names, map(criteria_text, self.criteria)
        return f"each takes the best stump, {a} by {ours} and {b} by {theirs}"


@dataclass(frozen=True)
class StopsSooner(Why):
    reason = Reason.LENGTH
    name: str
    ran: int
    asked: int | None

    def __str__(self) -> str:
        asked = "" if self.asked is None else f" ({self.asked:,} asked for)"
        return f"{self.name} has {counted(self.ran, 'round')}{asked}, and the other goes on voting"


@dataclass(frozen=True)
class OtherLearner(Why):
    reason = Reason.LEARNER
    names: Names
    criteria: tuple[tuple[Criterion, ...], tuple[Criterion, ...]]

    def __str__(self) -> str:
        if all(self.criteria):
            return "both take the best stump, but only one lets its two sides name the same class"
        (a, b), (ours, theirs) = self.names, map(_standing, self.criteria)
        return f"the weak learners choose differently: {a} takes {ours}, and {b} takes {theirs}"


def _standing(criteria: tuple[Criterion, ...]) -> str:
    if criteria:
        return f"the best stump by {criteria_text(criteria)}"
    return "a classifier that is not the best stump by any usual criterion"


@dataclass(frozen=True)
class OtherDraws(Why):
    reason = Reason.LEARNER

    def __str__(self) -> str:
        return "the classifiers were fitted to different draws of the rows"


@dataclass(frozen=True)
class OtherSizes(Why):
    reason = Reason.LEARNER
    real_valued: bool

    def __str__(self) -> str:
        if self.real_valued:
            return (
                "the leaves are the same and their outputs are not, though both pass `check`: "
                "they may clip or smooth the outputs differently"
            )
        return (
            "the classifier is the same and its alpha is not, though both pass `check`: they "
            "may guard differently against tiny errors or weights"
        )


@dataclass(frozen=True)
class OtherVotes(Why):
    reason = Reason.VOTE
    perfect: bool  # the vote has a perfect classifier, beside others

    def __str__(self) -> str:
        if self.perfect:
            return "the rounds agree, but one run outvotes its perfect classifier on new rows"
        return "all the rounds agree, but the two settle tied votes differently"


@dataclass(frozen=True)
class NoRounds(Why):
    reason = Reason.UNKNOWN

    def __str__(self) -> str:
        return "without the rounds of both runs, there is no telling where or why they part"


@dataclass(frozen=True)
class Refuses(Why):
    reason = Reason.LENGTH
    name: str

    def __str__(self) -> str:
        return f"{self.name} refuses the data, and the other gives a model"


# The classifiers.


def _said(said: Said) -> str:
    if isinstance(said, list):
        outputs = ", ".join(f"{output:.4g}" for output in said)
        return outputs if len(said) == 1 else f"({outputs})"
    return "no label" if said is None else repr(said)


def _branches(left: Said, right: Said) -> str:
    return f"→ {_said(left)}, else {_said(right)}"


@dataclass(frozen=True)
class Constant(Statement):
    said: Said

    def __str__(self) -> str:
        return f"always {_said(self.said)}"


@dataclass(frozen=True)
class GivenStump(Statement):
    cut: Cut
    left: Said
    right: Said

    def __str__(self) -> str:
        feature, threshold, category = self.cut
        test = f"== {category!r}" if threshold is None else f"<= {threshold!r}"
        return f"x[{feature}] {test} {_branches(self.left, self.right)}"


@dataclass(frozen=True)
class LikeStump(Statement):
    feature: int
    low: float  # the largest value on the left
    high: float  # the smallest on the right
    left: Said
    right: Said

    def __str__(self) -> str:
        low, high = apart(self.low, self.high)
        branches = _branches(self.left, self.right)
        return f"answers like x[{self.feature}] <= t {branches}, with t between {low} and {high}"


@dataclass(frozen=True)
class LikeCategories(Statement):
    feature: int
    categories: list[str]
    left: Said
    right: Said

    def __str__(self) -> str:
        shown = [repr(category) for category in self.categories[:SHOWN_CATEGORIES]]
        if len(self.categories) > SHOWN_CATEGORIES:
            shown.append("...")
        branches = _branches(self.left, self.right)
        return f"answers like x[{self.feature}] in {{{', '.join(shown)}}} {branches}"


@dataclass(frozen=True)
class NotAStump(Statement):
    def __str__(self) -> str:
        return "a classifier that is no stump"


@dataclass(frozen=True)
class Chosen:
    """A run's classifier in the round where the runs part."""

    round: int
    classifier: Statement
    error: float
    alpha: float | None  # None if it is real-valued


# The result.


@dataclass(frozen=True)
class Predictions:
    """On how many rows two classifiers, or two ensembles, differ."""

    on_training_rows: int
    training_rows: int
    on_new_rows: int
    new_rows: int

    def __str__(self) -> str:
        training = f"{self.on_training_rows:,} of {counted(self.training_rows, 'training row')}"
        if not self.new_rows:
            return training
        return f"{training} and {self.on_new_rows:,} of {counted(self.new_rows, 'new row')}"


@dataclass(frozen=True)
class NoNewRows(Note):
    def __str__(self) -> str:
        return (
            "The classifiers were compared on the training rows only, where a threshold that "
            "moves between two values does not show. To see that too, give both traces an "
            "X_eval with new rows, and each round's `stump` or its answers on all of X_eval."
        )


@dataclass(frozen=True, repr=False)
class Difference:
    """How two runs compare. It is true if they are the same model, and displays as it prints."""

    predictions: Predictions
    why: Why | None = None
    round: int | None = None  # from 1
    chosen: tuple[tuple[str, Chosen | None], ...] = ()  # by the run's name; None if it has ended
    disagreement: Predictions | None = None  # of those two classifiers
    notes: tuple[Note, ...] = ()

    @property
    def same(self) -> bool:
        return self.why is None

    @property
    def reason(self) -> str | None:
        return None if self.why is None else self.why.reason.value

    @property
    def changed_predictions(self) -> int:
        return self.predictions.on_training_rows + self.predictions.on_new_rows

    @property
    def n_predictions(self) -> int:
        return self.predictions.training_rows + self.predictions.new_rows

    def as_dict(self) -> dict[str, object]:
        return {
            "same": self.same,
            "round": self.round,
            "reason": self.reason,
            "changed_predictions": self.changed_predictions,
        }

    @property
    def headline(self) -> str:
        if self.round is None:
            return "the runs predict differently"
        return f"the runs part in round {self.round:,}"

    def paragraphs(self) -> list[tuple[str, str]]:
        """Each heading with its text, for runs that differ."""
        paragraphs = [(name, self._chosen_text(chosen)) for name, chosen in self.chosen]
        if self.disagreement is not None:
            paragraphs.append(("", f"These two differ on {self.disagreement}."))
        paragraphs.append(("why", f"{self.reason}: {self.why}"))
        paragraphs.append(("so", f"the final predictions differ on {self.predictions}"))
        return paragraphs

    def _chosen_text(self, chosen: Chosen | None) -> str:
        if chosen is None:
            return "has no further classifier that votes"
        errors = [other.error for _, other in self.chosen if other is not None]
        error = f"{chosen.error:.4g}"
        if len(errors) == 2 and not isinstance(self.why, Tie | OtherThreshold):
            error = apart(*errors)[errors.index(chosen.error)]
        numbers = f"weighted error {error}"
        if chosen.alpha is not None:
            numbers += f", alpha {chosen.alpha:.4g}"
        if chosen.round != self.round:
            numbers += f" (in its round {chosen.round:,})"
        return f"{chosen.classifier}\n{numbers}"

    def __bool__(self) -> bool:
        return self.same

    def __str__(self) -> str:
        if self.same:
            rows = counted(self.n_predictions, "row")
            paragraphs = [("SAME", f"the runs are the same model, as far as {rows} can show")]
        else:
            paragraphs = [("DIFF", self.headline), *self.paragraphs()]
        paragraphs += [("note", str(note)) for note in self.notes]
        return printable("\n".join(paragraph(heading, text) for heading, text in paragraphs))

    def __repr__(self) -> str:
        return str(self)
