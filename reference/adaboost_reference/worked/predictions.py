"""What a model says of a second table."""

from collections.abc import Iterator

from ..page.blocks import Block, Heading, Table, Text
from ..page.numerals import decimal
from ..tables import Unseen
from .words import Words, counted


def predictions(words: Words, unseen: Unseen, label: str) -> Iterator[Block]:
    header, votes = words.votes(unseen.X)
    lines = [[words.row(i), *vote] for i, vote in enumerate(votes)]
    yield Heading("Predictions")
    if unseen.y:
        header += [label, ""]
        for line, truth in zip(lines, map(words.label, unseen.y), strict=True):
            line += [truth, "right" if line[-1] == truth else "wrong"]
        n, wrong = len(lines), sum(line[-1] == "wrong" for line in lines)
        yield Text(f"Wrong on {wrong:,} of {counted(n, 'row')}: the error is {decimal(wrong / n)}.")
    yield Table(["row", *header], lines)
