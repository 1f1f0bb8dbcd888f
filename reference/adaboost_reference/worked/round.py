"""The rounds of a worked solution, with the numbers put into each formula."""

import math
from collections.abc import Iterator

import numpy as np

from ..arithmetic import N, floats
from ..fitting.model import Stage
from ..page.blocks import Block, Formula, Grid, Heading, Text
from ..page.english import counted
from ..page.numerals import both, decimal, equals, short, subscript
from ..real import RealStump
from ..resampling import Step
from ..typedefs import Floats, Indices
from ..variants import Rule
from .choice import choice
from .groups import Groups
from .leaves import leaves, margins
from .ranking import Ranker
from .words import Words

MAX_TERMS = 6  # a longer sum or product is written with an ellipsis


def worked_rounds(words: Words[N]) -> Iterator[Block]:
    ranker = Ranker(words.model)
    for stage in words.model.stages():
        step, classifier = stage.step, stage.step.round.classifier
        yield Heading(f"Round {stage.m}")
        yield from _drawn_rows(stage, words)
        yield from choice(step, words, ranker)
        if isinstance(classifier, RealStump):
            yield from leaves(stage, classifier, words)
            yield from _real_weights(stage, words, margins(classifier, words.model))
        else:
            yield from _discrete(stage, words)
        yield from _ensemble(stage, words)


def abridged(terms: list[str]) -> list[str]:
    return terms if len(terms) <= MAX_TERMS else [*terms[:3], "…", terms[-1]]


def scored_rows(step: Step[N]) -> Indices:
    """The row of the table that each of the round's weights belongs to."""
    return np.arange(len(step.weights)) if step.sample.rows is None else step.sample.rows


def _drawn_rows(stage: Stage[N], words: Words[N]) -> Iterator[Block]:
    sample = stage.step.sample
    if sample.drawn is None:
        return
    if sample.rows is None:
        use = f"The {words.noun} is chosen on them, and scored on the whole table."
    else:
        use = f"They become the data, and D{subscript(stage.m)} starts again from equal weights."
    yield Text(f"Rows drawn by weight: {words.rows(sample.drawn)}. {use}")


def _discrete(stage: Stage[N], words: Words[N]) -> Iterator[Block]:
    step, m = stage.step, subscript(stage.m)
    e, a, z = step.round.error, step.round.alpha, step.round.normalizer
    wrong = scored_rows(step)[step.agreement < 0]
    groups = Groups(floats(step.sample.weights), step.agreement)
    name = words.classifier(step.round.classifier)
    yield Text(f"G{m}: {name}. It gets {_some_rows(wrong, words)} wrong.")
    yield _error(m, step, groups)
    yield _alpha(m, e, a, words.model.settings.rule)
    if math.isinf(a):
        yield Text(f"α{m} is infinite: G{m} decides alone, Z{m} = 0, and no new weights follow.")
        return

    with words.model.numbers.context():
        of_right = f"{short(1 - e)} × exp({decimal(-a)})"
    yield Formula(f"Z{m} = {of_right} + {short(e)} × exp({decimal(a)}) {equals(z)}", "8.5")
    if float(a) < 0:
        yield Text(f"α{m} is negative, so G{m}'s vote counts for the opposite of what it says.")
    shown = step.agreement[groups.firsts[: words.most_listed]]
    verdicts = ["right" if agreement > 0 else "wrong" for agreement in shown]
    column = f"G{m} is", verdicts
    margin = float(a) * step.agreement.astype(float)
    yield from _weights(stage, words, groups, column, f"∓α{m}", margin)


def _some_rows(rows: Indices, words: Words[N]) -> str:
    if not len(rows):
        return "no row"
    return f"rows {words.rows(rows)}" if np.ptp(rows) else f"row {words.rows(rows)}"


def _error(m: str, step: Step[N], groups: Groups) -> Formula:
    def term(group: int) -> str:
        weight = short(step.sample.weights[int(groups.firsts[group])])
        size = groups.sizes[group]
        return weight if size == 1 else f"{size} × {weight}"

    wrong = np.flatnonzero(step.agreement[groups.firsts] < 0).tolist()
    ends = wrong[:MAX_TERMS] + wrong[MAX_TERMS:][-1:]  # the others would be abridged away
    total = " + ".join(abridged([term(group) for group in ends]))
    e = step.round.error
    if total in ("", short(e)):
        return Formula(f"e{m} {equals(e)}", "8.1")
    return Formula(f"e{m} = {total} {equals(e)}", "8.1")


def _alpha(m: str, e: N, a: N, rule: Rule) -> Formula:
    divisor = f"({short(e)})" if "/" in short(e) else short(e)
    text, number = f"½ ln((1 − {short(e)}) / {divisor})", "8.2"
    if rule.k > 2:
        text, number = f"{text} + ½ ln({rule.k} − 1)", ""
    if rule.learning_rate != 1:
        factor = f"({text})" if rule.k > 2 else text
        text, number = f"{decimal(rule.learning_rate, 10)} × {factor}", ""
    return Formula(f"α{m} = {text} {equals(a)}", number)


def _real_weights(stage: Stage[N], words: Words[N], margin: Floats) -> Iterator[Block]:
    """`margin` is u, the number in each row's exp(−u)."""
    step, m = stage.step, subscript(stage.m)
    w = floats(step.sample.weights)
    values, kinds = np.unique(margin, return_inverse=True)
    pairs = zip(np.bincount(kinds, w), values, strict=True)
    terms = [f"{decimal(weight)} × exp({decimal(-u)})" for weight, u in pairs]
    yield Formula(f"Z{m} = {' + '.join(abridged(terms))} {equals(step.round.normalizer)}", "8.5")
    groups = Groups(w, kinds)
    column = "u", [decimal(u) for u in margin[groups.firsts[: words.most_listed]]]
    yield from _weights(stage, words, groups, column, "−u", margin)


def _weights(
    stage: Stage[N],
    words: Words[N],
    groups: Groups,
    column: tuple[str, list[str]],
    exponent: str,
    margin: Floats,
) -> Iterator[Block]:
    """The table of (8.4), with a line for each group. `column` is a title, and a cell for each."""
    step, m = stage.step, subscript(stage.m)
    title, cells = column
    rows, z = scored_rows(step), decimal(step.round.normalizer)
    lines = []
    for group, cell in zip(groups.head(len(cells)), cells, strict=True):
        i = int(group[0])
        update = f"{short(step.sample.weights[i])} × {decimal(math.exp(-margin[i]))} / {z}"
        lines.append([words.rows(rows[group]), cell, update, both(step.weights[i])])
    header = ["rows", title, f"D{m} × exp({exponent}) / Z{m}", f"D{subscript(stage.m + 1)} (8.4)"]
    yield Grid(header, lines)
    if len(groups) > len(lines):
        yield Text(f"The table leaves out {counted(len(groups) - len(lines), 'more weight')}.")


def _ensemble(stage: Stage[N], words: Words[N]) -> Iterator[Block]:
    n, wrong = len(words.model.X), stage.wrong
    which = f" ({words.rows(wrong)})" if len(wrong) else ""
    yield Text(f"The ensemble now gets {len(wrong):,} of {n:,} rows wrong{which}.")
    text = f"training error {equals(stage.error)}"
    if stage.bound is not None:
        factors = ["Z₁", "Z₂", "Z₃"][: stage.m]
        if stage.m > len(factors):
            factors = ["Z₁", "…", f"Z{subscript(stage.m)}"]
        text += f" ≤ {' '.join(factors)} {equals(stage.bound)}"
    yield Formula(text)
