"""How a round came by its classifier: the table of candidates, and any tie."""

from collections.abc import Iterator

import numpy as np

from ..arithmetic import N
from ..fitting.classifiers import answers
from ..fitting.task import Settings
from ..page.blocks import Block, Grid, Text
from ..page.numerals import both
from ..real import RealStump
from ..resampling import Step
from ..stumps import Stump
from .ranking import Candidate, Ranker, Ranking
from .words import Words

COSTS = {
    "error": "weighted error",
    "gini": "Gini impurity",
    "entropy": "entropy in bits",
    "real": "Σ 2√(W₊W₋)",
    "gentle": "weighted squared error",
}


def cost_name(settings: Settings) -> str:
    rule = settings.rule
    return COSTS[rule.variant if rule.real_valued else settings.criterion or "error"]


def choice(step: Step[N], words: Words[N], ranker: Ranker[N]) -> Iterator[Block]:
    """Nothing is shown of a list that is taken in order, or of the user's own learner."""
    settings, chosen = words.model.settings, step.round.classifier
    cost = cost_name(settings)
    if step.sample.drawn is not None:
        cost += " on the draw"
    if settings.choice == "least error":
        yield from _among_given(step, words, ranker.of_given(step), cost)
    elif settings.choice == "stumps" and isinstance(chosen, Stump | RealStump):
        yield from _among_stumps(words, ranker.of_stumps(step, chosen), cost)


def _among_given(
    step: Step[N], words: Words[N], candidates: list[Candidate], cost: str
) -> Iterator[Block]:
    model, drawn = words.model, step.sample.drawn
    rows = np.arange(len(model.X)) if drawn is None else drawn
    best = [i for i, candidate in enumerate(candidates) if candidate.tied]
    lines = []
    for i, candidate in enumerate(candidates):
        wrong = answers(candidate.classifier, model.X, words.classes) != model.y_indices
        missed = words.rows(rows[wrong[rows]]) or "none"
        name = words.classifier(candidate.classifier, brief=len(words.classes) == 2)
        lines.append([name, missed, both(candidate.cost), _mark(candidate, i == best[0])])
    yield Grid(["classifier", "rows wrong", cost, ""], lines)
    if len(best) > 1:
        yield Text(f"{len(best):,} classifiers tie. A tie goes to the one that was given first.")


def _among_stumps(words: Words[N], ranking: Ranking, cost: str) -> Iterator[Block]:
    if not ranking.candidates:
        yield Text("No cut can part two classes here, so the stump says the same of every row.")
        return
    lines = [
        [words.candidate(candidate.classifier), both(candidate.cost), _mark(candidate, i == 0)]
        for i, candidate in enumerate(ranking.candidates)
    ]
    yield Grid(["best stumps", cost, ""], lines)
    if ranking.n_best > 1:
        yield Text(
            f"{ranking.n_best:,} stumps tie. A tie goes to the first column, then to the lowest "
            "threshold or the first category; a constant comes last."
        )
    if ranking.even_side:
        yield Text(
            "On one side of the cut, the heaviest classes tie. The two sides then get different "
            "labels, the first of the classes that do as well."
        )


def _mark(candidate: Candidate, chosen: bool) -> str:
    if chosen:
        return "chosen"
    return "tie" if candidate.tied else ""
