"""The final classifier's vote on each row: of the training table, or of a second one."""

from collections.abc import Iterator

import numpy as np

from ..arithmetic import N
from ..data import class_indices
from ..page.blocks import Block, Grid, Heading, Text
from ..page.english import counted
from ..page.numerals import decimal
from ..typedefs import Floats, Indices, Label, Table
from .groups import Groups
from .words import Words

SCORES_AT_ONCE = 2**22  # rows × classes, so that many classes need little memory


def training_votes(words: Words[N]) -> Iterator[Block]:
    """The rows, gathered where they get the same vote and have the same label."""
    y, classes = words.model.y_indices, words.classes
    scores, said = _votes(words, words.model.X)
    groups = Groups(scores, said * len(classes) + y)
    lines = []
    for rows in groups.head(words.most_listed):
        i = rows[0]
        labels = words.label(classes[said[i]]), words.label(classes[y[i]])
        lines.append([words.rows(rows), decimal(scores[i]), *labels, _verdict(said[i], y[i])])
    yield Grid(["rows", _score_name(words), "G(x)", words.label_name, ""], lines)
    if len(groups) > len(lines):
        yield Text(f"The table leaves out {counted(len(groups) - len(lines), 'more vote')}.")


def predictions(words: Words[N], X: Table, y: list[Label] | None) -> Iterator[Block]:
    """Every row of a second table, which `words` names. It is scored if it has labels."""
    scores, said = _votes(words, X)
    names = [words.label(label) for label in words.classes]
    header = ["row", _score_name(words), "G(x)"]
    lines = [[words.row(i), decimal(scores[i]), names[k]] for i, k in enumerate(said.tolist())]
    yield Heading("Predictions")
    if y:
        truths = class_indices(y, words.classes)
        header += [words.label_name, ""]
        for line, k, truth in zip(lines, said.tolist(), truths.tolist(), strict=True):
            line += [names[truth], _verdict(k, truth)]
        n, wrong = len(lines), int((said != truths).sum())
        yield Text(f"Wrong on {wrong:,} of {counted(n, 'row')}: the error is {decimal(wrong / n)}.")
    yield Grid(header, lines)


def _votes(words: Words[N], X: Table) -> tuple[Floats, Indices]:
    """Each row's score, which is its highest if there are many classes, and its class."""
    scores, said = [], []
    size = SCORES_AT_ONCE // len(words.classes)
    for start in range(0, len(X), size):
        rows = X[start : start + size]
        f = words.model.float_scores(rows)
        scores.append(f if f.ndim == 1 else f.max(axis=1))
        said.append(class_indices(words.model.predict(rows), words.classes))
    return np.concatenate(scores), np.concatenate(said)


def _score_name(words: Words[N]) -> str:
    return "f(x)" if len(words.classes) == 2 else "most votes"


def _verdict(said: int, truth: int) -> str:
    return "right" if said == truth else "wrong"
