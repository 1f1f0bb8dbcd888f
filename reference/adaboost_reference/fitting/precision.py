"""Running in the arithmetic asked for: the limits of exact runs, and retries with more bits."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..algorithm import Round
from ..arithmetic import FLOAT, Arithmetic, N, Vector
from ..precise import certified, exact
from .learners import Learn
from .run import Run
from .task import Settings, TrainingSet

if TYPE_CHECKING:
    from flint import arb
    from sympy import Expr

# An exact run is refused once it passes one of these, which takes a few seconds at most.
MAX_DIGITS, MAX_ROUNDS, MAX_WEIGHTS = 500, 300, 10_000

GOOD_BITS = 128  # of each certified weight: more than twice a double's
FIRST_BITS = 256
BITS_A_ROUND, ROUNDS_FORESEEN = 2, 10_000  # as a rule, a round loses under two bits

Fit = tuple[tuple[Round[N], ...], Run[N]]


class _PrecisionLost(Exception):
    """The balls have grown too wide: the run must start again with more bits."""


def fit_in(
    data: TrainingSet,
    settings: Settings,
    learner: Callable[[Arithmetic[Any]], Learn[Any]],
    on_round: Callable[[int], object],
) -> Fit[Any]:
    """The rounds and their run, in the numbers that `settings.arithmetic` names."""

    def fit(numbers: Arithmetic[N], check: Callable[[int, Vector[N]], None]) -> Fit[N]:
        with numbers.context():
            run = Run(data, settings, numbers, learner(numbers))
        rounds = []
        for m, step in enumerate(run, 1):
            check(m, step.sample.weights)
            rounds.append(step.round)
            on_round(m)
        return tuple(rounds), run

    if settings.arithmetic == "float":
        return fit(FLOAT, lambda m, weights: None)
    if settings.arithmetic == "exact":
        if settings.rule.learning_rate != 1:
            raise ValueError('a learning_rate makes the weights irrational: use "certified"')
        if len(data.y) > MAX_WEIGHTS:
            raise ValueError(
                f'exact arithmetic takes {MAX_WEIGHTS:,} rows at most: use "certified"'
            )
        return fit(exact(), _check_size)
    bits = FIRST_BITS + BITS_A_ROUND * min(settings.n_rounds, ROUNDS_FORESEEN)
    while True:
        try:
            return fit(certified(bits), _check_accuracy)
        except _PrecisionLost:
            bits *= 2


def _check_size(m: int, weights: "Vector[Expr]") -> None:
    too_many = m > MAX_ROUNDS or m * len(weights) > MAX_WEIGHTS
    too_long = any(w.as_numer_denom()[1] >= 10**MAX_DIGITS for w in set(weights))
    if too_many or too_long:
        raise ValueError(
            f"round {m} outgrows exact arithmetic (fractions of {MAX_DIGITS} digits, "
            f'{MAX_ROUNDS} rounds, rows × rounds ≤ {MAX_WEIGHTS:,}): use "certified"'
        )


def _check_accuracy(m: int, weights: "Vector[arb]") -> None:
    if min(w.rel_accuracy_bits() for w in weights) < GOOD_BITS:
        raise _PrecisionLost
