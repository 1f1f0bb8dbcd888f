"""What a model says of a second table."""

from collections.abc import Iterator

from .blocks import Block, Heading, Table, Text
from .numerals import decimal
from .tables import Unseen
from .words import Words, counted

MAX_PREDICTIONS = 1_000  # on the page; a trace holds them all


def predictions(words: Words, unseen: Unseen, label: str) -> Iterator[Block]:
    said = words.model.predict(unseen.X).tolist()
    scores = words.model.decision_function(unseen.X[:MAX_PREDICTIONS]).astype(float).round(12)
    header = ["row", "f(x)" if scores.ndim == 1 else "most votes", "G(x)"]
    lines = [[words.row(i), decimal(s.max()), words.label(said[i])] for i, s in enumerate(scores)]
    yield Heading("Predictions")
    if unseen.y:
        wrong = [guess != truth for guess, truth in zip(said, unseen.y, strict=True)]
        header += [label, ""]
        for i, line in enumerate(lines):
            line += [words.label(unseen.y[i]), "wrong" if wrong[i] else "right"]
        share = decimal(sum(wrong) / len(wrong))
        yield Text(
            f"Wrong on {sum(wrong):,} of {counted(len(wrong), 'row')}: the error is {share}."
        )
    yield Table(header, lines)
    if len(said) > len(lines):
        yield Text(f"These are the first {len(lines):,} of {len(said):,}; --json gives them all.")
