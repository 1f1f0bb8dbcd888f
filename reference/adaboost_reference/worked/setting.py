"""The first paragraph of a worked solution: what is boosted, and by which rules."""

import math
from collections.abc import Iterator
from typing import Protocol, SupportsFloat, runtime_checkable

from ..arithmetic import N
from ..fitting.task import Settings
from ..page.english import counted
from ..page.numerals import decimal
from ..variants import Rule
from .choice import cost_name
from .leaves import method
from .words import Words

LEAST_RADIUS = 1e-300  # a ball that is narrower still has a radius of 0 as a float


@runtime_checkable
class Ball(Protocol):
    def rad(self) -> SupportsFloat: ...


def algorithm_name(rule: Rule) -> str:
    if rule.n_classes > 2:
        return {"samme": "SAMME", "m1": "AdaBoost.M1", "real": "SAMME.R"}[rule.variant]
    return f"{rule.variant.title()} AdaBoost" if rule.real_valued else "AdaBoost"


def setting(words: Words[N]) -> str:
    sentences = [*_data(words), *_rules(words.model.settings, words.noun), *_precision(words)]
    return " ".join(sentences)


def _data(words: Words[N]) -> Iterator[str]:
    model, name = words.model, words.label_name
    n_rows, n_features = model.X.shape
    yield f"{counted(n_rows, 'row')}, {counted(n_features, 'feature')}."
    if words.row_names is None:
        yield "Rows count from 1, starting at the first example."
    if len(words.classes) > 2:
        yield f"{name} has {len(words.classes):,} classes."
    elif words.classes != [-1, 1]:
        negative, positive = map(words.label, words.classes)
        yield f"{name}: {positive} counts as +1, and {negative} as −1."
    if model.sample_weight is None or model.sample_weight.min() == model.sample_weight.max():
        yield f"D₁ gives each row the weight 1/{n_rows}."
    else:
        yield "D₁ is the sample weights, scaled to total 1; the training error is weighted by D₁."


def _rules(settings: Settings, noun: str) -> Iterator[str]:
    rule = settings.rule
    if rule.real_valued or rule.n_classes > 2:
        yield f"This is {algorithm_name(rule)}."
    yield {
        "stumps": f"Each round takes the stump of least {cost_name(settings)}.",
        "least error": "Each round takes the given classifier of least weighted error.",
        "in order": "The rounds take the given classifiers in turn.",
        "learner": "Each round fits the learner afresh.",
    }[settings.choice]
    if rule.real_valued:
        yield method(rule)
    elif rule.learning_rate != 1:
        yield f"Each α is multiplied by the learning rate, {decimal(rule.learning_rate, 10)}."
    if settings.resample == "train":
        yield f"Each {noun} is chosen on rows drawn by weight, and scored on the whole table."
    if settings.resample == "replace":
        yield "After each round, rows drawn by weight become the data, so ΠZ is no bound."
    elif rule.k > 2 and not rule.real_valued:
        yield "ΠZ bounds the training error here too, but under SAMME it can exceed 1."


def _precision(words: Words[N]) -> Iterator[str]:
    yield "Decimals are rounded only for display."
    if words.model.settings.arithmetic == "certified" and words.model.rounds:
        numbers: list[object] = [
            x for r in words.model.rounds for x in (r.error, r.alpha, r.normalizer)
        ]
        radius = max(LEAST_RADIUS, *(float(x.rad()) for x in numbers if isinstance(x, Ball)))
        yield f"Each e, α and Z is certified to {int(-math.log10(2 * radius))} decimal places."
