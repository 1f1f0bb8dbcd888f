"""A round of Real or Gentle AdaBoost: from the weights on each leaf to its output."""

from collections.abc import Iterator

import numpy as np

from ..arithmetic import N, floats
from ..fitting.model import Model, Stage
from ..page.blocks import Block, Grid, Text
from ..page.english import counted
from ..page.numerals import decimal, equals, subscript
from ..real import LEAST_SHARE, RealStump
from ..typedefs import Floats
from ..variants import Rule
from .words import EXCERPT, Words, has_cut


def method(rule: Rule) -> str:
    """How a leaf gets its output, and what goes into the exponent of (8.4)."""
    rate = "" if rule.learning_rate == 1 else f"{decimal(rule.learning_rate, 10)} × "
    if rule.n_classes > 2:
        return (
            "On a leaf where a class has the share p of the weight, its output is "
            f"(K − 1)(ln p − the mean of ln p), with K = {rule.n_classes:,}. Each weight is "
            f"multiplied by exp(−u), where u is {rate}the output for the row's own class, "
            "divided by K − 1. A cut's cost is the mean over the classes, each set against the "
            "rest."
        )
    return (
        "W₊ and W₋ are the weights of the positive and the negative rows on a leaf. Its output "
        "G(x) is a real number, so no α is needed. Each weight is multiplied by exp(−u), where "
        f"u = {rate}y G(x)."
    )


def margins(stump: RealStump, model: Model[N]) -> Floats:
    """Each row's u, as `method` defines it."""
    rule, y = model.settings.rule, model.y_indices
    outputs = np.array([stump.right, stump.left])
    by_class = np.column_stack([-outputs, outputs]) if outputs.ndim == 1 else outputs
    own = by_class[stump.goes_left(model.X).astype(int), y]
    return np.asarray(rule.learning_rate * own / (rule.n_classes - 1))


def leaves(stage: Stage[N], stump: RealStump, words: Words[N]) -> Iterator[Block]:
    model, m = words.model, subscript(stage.m)
    rule, w = model.settings.rule, floats(stage.step.sample.weights)
    left = stump.goes_left(model.X)
    sides = [("every row", ~left, stump.right)]
    if has_cut(stump):
        sides = [
            (words.side(stump), left, stump.left),
            (words.side(stump, right=True), ~left, stump.right),
        ]

    lines, floored = [], False
    for name, rows, output in sides:
        weights = np.bincount(model.y_indices[rows], w[rows], rule.n_classes).astype(float)
        shares = weights / (weights.sum() or 1)
        floored |= rule.variant == "real" and shares.min() < LEAST_SHARE
        if isinstance(output, tuple):
            classes = zip(words.classes[:EXCERPT], weights, shares, output, strict=False)
            lines += [[name, words.label(c), *map(decimal, numbers)] for c, *numbers in classes]
        else:
            working = _working(weights, shares, rule)
            lines.append([name, *map(decimal, weights[::-1]), f"{working} {equals(output)}"])

    yield Text(f"G{m}: {words.classifier(stump)}.")
    if rule.n_classes == 2:
        yield Grid(["leaf", "W₊", "W₋", f"G{m}(x)"], lines)
    else:
        yield Grid(["leaf", words.label_name, "weight", "share p", "output"], lines)
    if rule.n_classes > EXCERPT:
        yield Text(f"The table leaves out {counted(rule.n_classes - EXCERPT, 'more label')}.")
    if floored:
        least = decimal(LEAST_SHARE)
        yield Text(f"A class's share of a leaf counts as at least {least}, to keep outputs finite.")


def _working(weights: Floats, shares: Floats, rule: Rule) -> str:
    negative, positive = map(decimal, weights)
    if rule.variant == "gentle":
        return f"({positive} − {negative}) / {decimal(weights.sum())}"
    if shares.min() < LEAST_SHARE:
        negative, positive = map(decimal, np.maximum(shares, LEAST_SHARE))
    return f"½ ln({positive} / {negative})"
