"""What classifiers answer, as indices into the classes."""

from collections.abc import Mapping, Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from ...stumps import Cut
from ...typedefs import Label, Table
from .fields import TraceRound, TraceStump, Value

Answers = NDArray[np.int16]  # indices into the classes, or NO_LABEL

NO_LABEL = -1
SIGNS: Sequence[Label] = (-1, 1)


def encode(said: Sequence[Value], classes: Sequence[Label]) -> Answers:
    answers = _look_up(said, {label: k for k, label in enumerate(classes)})
    if (
        answers.min(initial=0) == NO_LABEL
    ):  # R writes a factor's levels as strings, so "1" stands for 1
        by_name = {_name(label): k for k, label in enumerate(classes)}
        found = {value: by_name.get(_name(value), NO_LABEL) for value in set(said)}
        answers = np.where(answers == NO_LABEL, _look_up(said, found), answers)
    return answers


def _look_up(said: Sequence[Value], index: Mapping[Value, int]) -> Answers:
    return np.fromiter(map(index.get, said, repeat(NO_LABEL)), np.int16, len(said))


def _name(label: Value) -> str:
    return label if isinstance(label, str) else str(label).removesuffix(".0")


def stump_answers(stump: TraceStump, X: Table, classes: Sequence[Label]) -> Answers:
    cut = Cut(stump.feature, stump.threshold, stump.category)
    return encode([stump.right, stump.left], classes).take(cut.goes_left(X))


def read_answers(
    rounds: list[TraceRound], X: Table, classes: Sequence[Label], signs: bool | None
) -> tuple[list[Answers], bool]:
    """Each round's answers, and whether they are ±1 in place of the two labels.

    Unless `signs` settles that, they are ±1 if more of them are signs than are labels.
    """
    if signs and len(classes) == 2:
        return _all_answers(rounds, X, SIGNS), True
    as_labels = _all_answers(rounds, X, classes)
    if signs is None and len(classes) == 2 and set(classes) != set(SIGNS) and _unread(as_labels):
        as_signs = _all_answers(rounds, X, SIGNS)
        if _unread(as_signs) < _unread(as_labels):
            return as_signs, True
    return as_labels, False


def _all_answers(rounds: list[TraceRound], X: Table, classes: Sequence[Label]) -> list[Answers]:
    answers = []
    for given in rounds:
        if given.predictions is not None:
            answers.append(encode(given.predictions, classes))
        elif given.stump is not None:
            answers.append(stump_answers(given.stump, X, classes))
    return answers


def _unread(answers: list[Answers]) -> int:
    return sum(int(np.count_nonzero(said == NO_LABEL)) for said in answers)
