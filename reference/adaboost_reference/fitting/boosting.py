"""`boost`: check the arguments, run algorithm 8.1 and keep its rounds."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack, get_args, overload

from numpy.typing import ArrayLike

from ..arithmetic import Arithmetic, N
from ..data import Rows, Weights
from ..resampling import Draws, Form
from ..stumps import CRITERIA, Criterion
from ..typedefs import Label, Learner
from ..variants import Rule, Variant
from . import learners
from .classifiers import Given, is_learner, read_classifiers
from .model import Model
from .precision import fit_in
from .task import (
    ArithmeticName,
    Choice,
    Settings,
    check_choice,
    read_count,
    read_draws,
    read_training_set,
)

if TYPE_CHECKING:
    from flint import arb
    from sympy import Expr


class Options(TypedDict, total=False):
    """The keywords of `boost` that have no bearing on the type of its numbers."""

    criterion: Criterion
    learner: Learner | Sequence[Given] | None
    classifiers: Sequence[Given] | None
    sample_weight: Weights | None
    positive: Label | None
    learning_rate: float
    variant: Variant
    resample: Form | None
    draws: Draws
    on_round: Callable[[int], object]


@overload
def boost(
    X: Rows,
    y: ArrayLike,
    n_rounds: int = 50,
    *,
    arithmetic: Literal["float"] = "float",
    **options: Unpack[Options],
) -> Model[float]: ...
@overload
def boost(
    X: Rows,
    y: ArrayLike,
    n_rounds: int = 50,
    *,
    arithmetic: Literal["exact"],
    **options: Unpack[Options],
) -> "Model[Expr]": ...
@overload
def boost(
    X: Rows,
    y: ArrayLike,
    n_rounds: int = 50,
    *,
    arithmetic: Literal["certified"],
    **options: Unpack[Options],
) -> "Model[arb]": ...
def boost(
    X: Rows,
    y: ArrayLike,
    n_rounds: int = 50,
    *,
    arithmetic: ArithmeticName = "float",
    criterion: Criterion = "error",
    learner: Learner | Sequence[Given] | None = None,
    classifiers: Sequence[Given] | None = None,
    sample_weight: Weights | None = None,
    positive: Label | None = None,
    learning_rate: float = 1.0,
    variant: Variant = "samme",
    resample: Form | None = None,
    draws: Draws = 0,
    on_round: Callable[[int], object] = lambda m: None,
) -> Model[Any]:
    """Boost decision stumps, chosen by `criterion`.

    In their place, `learner` is an object to fit in each round, or a list of classifiers to take
    in order; and `classifiers` is a list from which each round takes the one of least error.
    With `resample="replace"` the drawn rows become the data; with `"train"` they train the
    classifier while the weights carry on. `draws` is a seed, a list of numbers in (0, 1] for
    each resample, or "copies". `on_round` is told the number of each finished round.
    """
    check_choice("criterion", criterion, list(CRITERIA))
    check_choice("arithmetic", arithmetic, get_args(ArithmeticName))
    n_rounds, draws = read_count("n_rounds", n_rounds, least=1), read_draws(draws, resample)
    data = read_training_set(X, y, sample_weight, positive)
    rule = Rule(len(data.classes), variant, learning_rate)
    choice = _choice(learner, classifiers)
    listed = learner if isinstance(learner, list | tuple) else classifiers or ()
    given = read_classifiers(listed, data, "learner" if classifiers is None else "classifiers")
    if rule.real_valued:
        _check_real_valued(variant, choice, criterion, arithmetic, resample)
    by = criterion if choice == "stumps" and not rule.real_valued else None
    settings = Settings(n_rounds, rule, choice, by, arithmetic, resample, draws)

    def weak_learner(numbers: Arithmetic[N]) -> learners.Learn[N]:
        if is_learner(learner):
            return learners.fitted(data, learner)
        if choice == "in order":
            return learners.in_order(given)
        if choice == "least error":
            return learners.least_error(data, given, numbers)
        if rule.real_valued:
            return learners.real_stumps(data, gentle=variant == "gentle")
        return learners.best_stumps(data, CRITERIA[criterion], numbers)

    rounds, run = fit_in(data, settings, weak_learner, on_round)
    return Model(rounds, run.stop_reason, settings, run.numbers, given, data, tuple(run.tried))


def _choice(learner: object, classifiers: object) -> Choice:
    if classifiers is not None:
        if learner is not None:
            raise ValueError("give learner or classifiers, not both")
        if not isinstance(classifiers, list | tuple) or not classifiers:
            raise ValueError("classifiers must be a list that is not empty")
        return "least error"
    if learner is None:
        return "stumps"
    if isinstance(learner, list | tuple):
        return "in order"
    if is_learner(learner):
        return "learner"
    raise ValueError("learner must be an instance with fit and predict, or a list of classifiers")


def _check_real_valued(
    variant: Variant,
    choice: Choice,
    criterion: Criterion,
    arithmetic: ArithmeticName,
    resample: Form | None,
) -> None:
    if choice != "stumps" or criterion != "error":
        raise ValueError(
            f'variant "{variant}" chooses its own stumps: give no criterion, learner or classifiers'
        )
    if arithmetic != "float" or resample:
        raise ValueError(f'variant "{variant}" runs in float arithmetic, and without resampling')
