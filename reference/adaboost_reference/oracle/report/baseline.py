"""Words on a run of the suite against a baseline."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from ...page.english import counted
from .regression import Difference, Reason
from .statements import Cause, Detail, Note, Statement

CHANGED = Cause(
    "changed",
    "a case's result is not the same model as the one in the baseline",
    "undo the change or, if it is meant, store the new models with --update-baseline",
    symptom=True,
)
NOT_REPEATABLE = Cause(
    "not-repeatable",
    "the implementation is random and not seeded, or keeps something from one fit to the next, "
    "so no baseline can hold it",
    "set a fixed seed at the start of every fit, as with random_state=0",
)

MEANINGS = {
    Reason.SETTINGS: "another learning rate, variant or first weights",
    Reason.FAULT: "the new result is wrong",
    Reason.THRESHOLD: "a classifier differs on new rows only",
    Reason.TIE: "another classifier that is equally good; rounding alone can do that",
    Reason.CRITERION: "the best stump by another criterion",
    Reason.LENGTH: "one of the two stops sooner",
    Reason.LEARNER: "another choice of classifier",
    Reason.VOTE: "tied votes are settled differently",
    Reason.UNKNOWN: "other labels; return the rounds to learn why",
}


def _some(ids: list[str]) -> str:
    return ids[0] if len(ids) == 1 else f"{ids[0]} and {len(ids) - 1:,} more"


@dataclass(frozen=True)
class Changed(Statement):
    changed: int
    compared: int

    def __str__(self) -> str:
        return f"the model has changed in {self.changed:,} of {counted(self.compared, 'case')}"


@dataclass(frozen=True)
class ByReason(Detail):
    heading = "count"
    differences: Mapping[str, Difference]  # of the changed cases, by their ids
    n_predictions: int  # in all the cases that were compared

    @property
    def counts(self) -> dict[Reason, int]:
        whys = [difference.why for difference in self.differences.values()]
        counts = Counter(why.reason for why in whys if why is not None)
        return {reason: counts[reason] for reason in Reason if counts[reason]}

    @property
    def changed_predictions(self) -> int:
        return sum(difference.changed_predictions for difference in self.differences.values())

    def as_dict(self) -> dict[str, object]:
        return {
            "reasons": {reason.value: count for reason, count in self.counts.items()},
            "changed_predictions": self.changed_predictions,
            "changes": {id: difference.as_dict() for id, difference in self.differences.items()},
        }

    def __str__(self) -> str:
        lines = [
            f"{reason} in {counted(count, 'case')}: {MEANINGS[reason]}"
            for reason, count in self.counts.items()
        ]
        of_all = counted(self.n_predictions, "prediction")
        return "\n".join([*lines, f"in all, {self.changed_predictions:,} of {of_all} changed"])


@dataclass(frozen=True)
class Example(Detail):
    heading = "e.g."
    id: str
    difference: Difference

    def __str__(self) -> str:
        lines = [f"in {self.id}, {self.difference.headline}"]
        for heading, text in self.difference.paragraphs():
            text = text.replace("\n", "; ")
            lines.append(f"{heading}: {text}" if heading else text)
        return "\n".join(lines)


@dataclass(frozen=True)
class TwoModels(Statement):
    id: str
    round: int | None

    def __str__(self) -> str:
        where = "" if self.round is None else f", which part in round {self.round:,}"
        return f"asked twice for {self.id}, the implementation gave two models{where}"


@dataclass(frozen=True)
class Unchanged(Note):
    compared: int

    def __str__(self) -> str:
        return f"No model has changed in the {counted(self.compared, 'case')} held to the baseline."


@dataclass(frozen=True)
class Lacking(Note):
    ids: list[str]

    def __str__(self) -> str:
        return (
            f"The baseline lacks {counted(len(self.ids), 'case')} ({_some(self.ids)}), so a "
            "change there would not show. --update-baseline adds what it lacks."
        )


@dataclass(frozen=True)
class OtherData(Note):
    ids: list[str]

    def __str__(self) -> str:
        return (
            f"The baseline has other data for {counted(len(self.ids), 'case')} "
            f"({_some(self.ids)}), so a change there would not show. It was written with another "
            "--seed, other declarations or another release: use those, or --update-baseline."
        )


@dataclass(frozen=True)
class NotWritten(Note):
    path: str

    def __str__(self) -> str:
        return f"The baseline {self.path} was not written, since the run fails."


@dataclass(frozen=True)
class Written(Note):
    path: str
    added: int
    replaced: int
    kept: int

    def __str__(self) -> str:
        return (
            f"The baseline {self.path} was written: {counted(self.added, 'case')} added, "
            f"{self.replaced:,} replaced and {self.kept:,} left as before."
        )
