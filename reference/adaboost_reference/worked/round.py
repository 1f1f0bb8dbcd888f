"""One round of a worked solution, with the numbers put into each formula."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import cast

import numpy as np

from ..first_core.algorithm import Step
from ..first_core.stumps import Criterion, Stump
from ..first_core.typedefs import Indices
from ..page.blocks import Block, Formula, Heading, Table, Text
from ..page.numerals import both, decimal, equals, short, subscript
from .rivals import contest
from .stages import Stage
from .words import MAX_LISTED, Words, counted

COSTS = {"error": "weighted error", "gini": "Gini impurity", "entropy": "entropy in bits"}
MAX_TERMS = 6  # in the sum for e


def worked_round(stage: Stage, words: Words, criterion: Criterion | None) -> Iterator[Block]:
    step, m = stage.step, subscript(stage.m)
    rows = np.arange(len(step.weights)) if step.sample.rows is None else step.sample.rows
    yield Heading(f"Round {stage.m}")
    if (drawn := step.sample.drawn) is not None:
        use = (
            "The stump is chosen on them, and scored on the whole table."
            if step.sample.rows is None
            else f"They become the data, and D{m} starts again from equal weights."
        )
        yield Text(f"Rows drawn by weight: {words.rows(drawn)}. {use}")
    if criterion:
        yield from _choice(step, words, criterion)
    wrong = rows[step.agreement < 0]
    missed = f"row{'s' * (len(set(wrong)) > 1)} {words.rows(wrong)}" if len(wrong) else "no row"
    yield Text(f"G{m}: {words.stump(cast(Stump, step.round.classifier))}. It gets {missed} wrong.")
    yield from _formulas(stage, words, rows)
    yield from _ensemble(stage, words)


def _choice(step: Step, words: Words, criterion: Criterion) -> Iterator[Block]:
    found = contest(words.model.task, step, criterion)
    if not found.rivals:
        yield Text("No cut can part two classes here, so the stump names the heaviest class.")
        return
    cost = COSTS[criterion] + (" on the draw" if step.sample.drawn is not None else "")
    yield Table(
        ["best stumps", cost, ""],
        [
            [words.candidate(r.stump), both(r.cost), "tie" * r.tied if i else "chosen"]
            for i, r in enumerate(found.rivals)
        ],
    )
    if found.n_tied:
        yield Text(
            f"{found.n_tied + 1:,} stumps tie. A tie goes to the first column, then to the lowest "
            "threshold or the first category; a constant comes last."
        )
    if found.even_side:
        yield Text(
            "On one side of the cut, the heaviest classes tie. The two sides then get different "
            "labels, the first in sorted order that do as well."
        )


def _formulas(stage: Stage, words: Words, rows: Indices) -> Iterator[Block]:
    step, m, rule = stage.step, subscript(stage.m), words.model.task.rule
    e, a, z = step.round.error, step.round.alpha, step.round.normalizer
    before, groups = step.sample.weights, _groups(step)
    terms = [
        f"{len(group)} × " * (len(group) > 1) + short(before[group[0]])
        for group in groups
        if step.agreement[group[0]] < 0
    ]
    total = " + ".join(terms if len(terms) <= MAX_TERMS else [*terms[:3], "…", terms[-1]])
    yield Formula(f"e{m} {f'= {total} ' * (total not in ('', short(e)))}{equals(e)}", "8.1")

    divisor = f"({short(e)})" if "/" in short(e) else short(e)
    alpha = f"½ ln((1 − {short(e)}) / {divisor})" + f" + ½ ln({rule.k} − 1)" * (rule.k > 2)
    if rule.learning_rate != 1:
        alpha = f"{decimal(rule.learning_rate, 10)} × {f'({alpha})' if rule.k > 2 else alpha}"
    textbook = rule.k == 2 and rule.learning_rate == 1
    yield Formula(f"α{m} = {alpha} {equals(a)}", "8.2" * textbook)
    if math.isinf(a):
        yield Text(f"α{m} is infinite: G{m} decides alone, Z{m} = 0, and no new weights follow.")
        return

    with words.model.task.numbers.context():
        right = f"{short(1 - e)} × exp({decimal(-a)})"
    yield Formula(f"Z{m} = {right} + {short(e)} × exp({decimal(a)}) {equals(z)}", "8.5")
    table = []
    for group in groups[:MAX_LISTED]:
        w, g = before[group[0]], int(step.agreement[group[0]])
        update = f"{short(w)} × {decimal(math.exp(-float(a) * g))} / {decimal(z)}"
        verdict = "right" if g > 0 else "wrong"
        table.append([words.rows(rows[group]), verdict, update, both(step.weights[group[0]])])
    yield Table(
        ["rows", f"G{m} is", f"D{m} × exp(∓α{m}) / Z{m}", f"D{subscript(stage.m + 1)} (8.4)"], table
    )
    if len(groups) > MAX_LISTED:
        yield Text(f"The table leaves out {counted(len(groups) - MAX_LISTED, 'more weight')}.")


def _groups(step: Step) -> list[list[int]]:
    """The sample's rows, gathered where they have one weight and are all right or all wrong."""
    groups = defaultdict(list)
    for i, signed in enumerate((step.sample.weights.astype(float) * step.agreement).tolist()):
        groups[f"{signed:.11e}"].append(i)
    return list(groups.values())


def _ensemble(stage: Stage, words: Words) -> Iterator[Block]:
    n, wrong = len(words.model.task.y), stage.wrong
    which = f" ({words.rows(wrong)})" if len(wrong) else ""
    yield Text(f"The ensemble now gets {len(wrong):,} of {n:,} rows wrong{which}.")
    factors = [f"Z{subscript(m)}" for m in range(1, stage.m + 1)]
    product = " ".join(factors if stage.m <= 3 else [factors[0], "…", factors[-1]])
    bound = "" if stage.bound is None else f" ≤ {product} {equals(stage.bound)}"
    yield Formula(f"training error {equals(stage.error)}{bound}")
