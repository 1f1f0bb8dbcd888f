"""A run as a model: the classifiers that vote, and how exactly their weights are known."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arithmetic import FLOAT
from ...stopping import is_perfect
from ...typedefs import Floats, Indices
from ...variants import samme_alpha
from ..rules.leaves import distinct_rows
from ..rules.replay import AT_CHANCE, Hypothesis, Replayer
from ..rules.written import half_units
from ..trace.answers import Answers
from ..trace.numerals import Written
from ..trace.run import Run

# An error nearer than this to chance says little about the scale of its alpha.
TELLING_EDGE = 1e-3
MOST_PLAY = 0.01  # near e = 0 any alpha is within the tolerance, so this part of it is the limit


class Size(NamedTuple):
    """An alpha or a real-valued output."""

    value: float
    slack: float  # how far it may be off, through rounding and within the tolerance


@dataclass(frozen=True, slots=True)
class Voter:
    m: int  # its round, from 0
    answers: Answers | Indices  # each row's class or, if it is real-valued, each row's leaf
    sizes: list[list[Size]]  # its alpha or, if it is real-valued, each leaf's outputs
    perfect: bool  # so that only the signs of its sizes matter
    silent: bool  # its sizes are those of an error at chance, which is 0


@dataclass(frozen=True)
class Voters:
    run: Run
    listed: list[Voter]
    alphas: Floats  # as they count in the vote
    unit: float  # the run's alpha where ½ ln gives 1, learning rate included
    rounding: float  # how far a score may be off through numbers that were written short


def read_voters(run: Run) -> Voters:
    with np.errstate(all="ignore"):  # a faulty run may have any alphas
        return _real_valued(run) if run.real_valued else _discrete(run)


def _discrete(run: Run) -> Voters:
    perfect, unit = _perfect_rounds(run), _unit(run)
    alphas = run.alphas
    if perfect == [True] and alphas[0] == 0:  # a lone perfect classifier needs no alpha
        row = int(run.start.argmax())
        alphas = np.array([1.0 if run.answers[0][row] == run.y[row] else -1.0])
    rounding = half_units(run.written.alphas)
    slack = rounding + unit * _play(run, alphas / unit, run.tolerance)
    silent = abs(alphas) <= unit * _play(run, np.zeros(1), AT_CHANCE)
    listed = [
        Voter(m, run.answers[m], [[Size(*size)]], perfect[m], bool(silent[m]))
        for m, size in enumerate(zip(alphas.tolist(), slack.tolist(), strict=True))
    ]
    sized = np.logical_not(perfect)
    return Voters(run, _without_echoes(run, listed), alphas, unit, float(rounding[sized].sum()))


def _real_valued(run: Run) -> Voters:
    listed, total_rounding = [], 0.0
    for m, perfect in enumerate(_perfect_rounds(run)):
        outputs, leaves = distinct_outputs(run.written.outputs[m])
        values = outputs.values.reshape(len(outputs.values), -1)
        rounding = half_units(outputs).reshape(values.shape)
        slack = rounding + _play(run, values, run.tolerance)
        sizes = [
            list(map(Size, *leaf)) for leaf in zip(values.tolist(), slack.tolist(), strict=True)
        ]
        silent = bool((abs(values) <= _play(run, np.zeros(1), AT_CHANCE)).all())
        listed.append(Voter(m, leaves, sizes, perfect, silent))
        total_rounding += 0 if perfect else float(rounding.max())
    return Voters(run, _without_echoes(run, listed), run.alphas, 1.0, total_rounding)


def distinct_outputs(written: Written) -> tuple[Written, Indices]:
    """The outputs of each leaf, and each row's leaf."""
    first_rows, leaves = distinct_rows(written.values)
    return Written(np.array(written.numbers, dtype=object)[first_rows].tolist()), leaves


def _perfect_rounds(run: Run) -> list[bool]:
    counted, n_rows = run.start > 0, len(run.y)
    rights = ((answers[:n_rows] == run.y)[counted] for answers in run.answers)
    return [is_perfect(right, len(run.classes)) for right in rights]


def _unit(run: Run) -> float:
    """From the first round that shows it. It only has to be of the right order."""
    for played in Replayer(run, Hypothesis(run.rule, run.start)).rounds():
        given = abs(float(run.alphas[played.m]))
        clear = not played.perfect and abs(played.error - run.rule.chance) > TELLING_EDGE
        if clear and 0 < given < math.inf:
            return given / abs(float(played.alpha)) * run.rule.learning_rate
    return 1.0


def _play(run: Run, alphas: Floats, tolerance: float) -> Floats:
    """How far alphas on the scale of ½ ln move, if their errors move by the tolerance."""
    at_half = samme_alpha(0.5, float(run.rule.k), FLOAT)
    slope = 1 + np.cosh(2 * (alphas - at_half))  # dα/de = 1 / 2e(1 − e)
    slope_at_chance = 1 + math.cosh(2 * at_half)
    most = np.maximum(MOST_PLAY * abs(alphas), tolerance * slope_at_chance)
    return np.asarray(np.minimum(tolerance * slope, most))


def _without_echoes(run: Run, voters: list[Voter]) -> list[Voter]:
    """Leave out what follows a perfect classifier and only adds to its size, or is outweighed."""
    first = next((voter for voter in voters if voter.perfect and not voter.silent), None)
    if first is None:
        return voters
    alpha = run.alphas[first.m]

    def has_a_say(voter: Voter) -> bool:
        later_alpha = run.alphas[voter.m]
        if np.isnan(later_alpha) or (np.isinf(alpha) and np.isfinite(later_alpha)):
            return False
        repeats = np.array_equal(run.answers[voter.m], run.answers[first.m])
        return not repeats or bool(np.sign(later_alpha) != np.sign(alpha))

    return [voter for voter in voters if voter.m <= first.m or has_a_say(voter)]
