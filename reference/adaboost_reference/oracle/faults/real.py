"""Judging the numbers of a real-valued run. A cause is named if a replay with it gives them."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from ...typedefs import Floats
from ...variants import Variant
from ..declarations import Declarations
from ..report import faults as causes
from ..report import real as words
from ..report.account import FlooredWeights, LearningRate
from ..report.model import Finding
from ..report.numbers import Declaring, Quantity, Reproduced
from ..report.statements import Cause, Statement, Step
from ..report.waivers import Flag, Waiver
from ..rules.best import Stumps
from ..rules.compare import Departure, Replay, Reported
from ..rules.draws import judge_draws
from ..rules.facts import RunReport
from ..rules.leaves import Leaves
from ..rules.real import Fit, RealHypothesis, RealRun, reach
from ..rules.replay import Hypothesis, balanced, real_margins, rescaled, shares
from ..trace.run import Run
from .algorithms import SHOWING
from .changes import Update, update_by
from .diagnosis import ENOUGH, RATE_DIGITS, RATES, Explanation
from .float_range import out_of_range

ZOOMS = 7  # each narrows the search for a learning rate tenfold
GRID = 21  # rates in each zoom

Suspect = tuple[Cause, Step, RealHypothesis]


def judge_real_numbers(
    run: Run, leaves: list[Leaves], declared: Declarations, report: RunReport
) -> Replay:
    """Add the findings and conventions on the numbers, and return the replay that holds longest.

    Its run has a tolerance that is wider by what the rounding of the outputs may add up to.
    """
    drift = run.rule.learning_rate * sum(one.rounding for one in leaves)
    reported = Reported(replace(run, tolerance=run.tolerance + drift), declared.textbook)
    has_leaves = not isinstance(report.facts.excuse, words.Leafless)
    real_run = RealRun(run, leaves, has_leaves, report.facts.excuse is not None, reported)

    plain = RealHypothesis(Hypothesis(run.rule, balanced(run) if declared.balanced else run.start))
    fit = real_run.best_fit(plain)
    undeclared = run.trace.variant is None
    if undeclared and len(run.classes) == 2:
        fit = max(fit, real_run.best_fit(_with_variant(plain, "gentle")), key=reach)
    hypothesis, replay = fit
    if replay.departure is not None:
        report.findings.append(_finding(real_run, fit, replay.departure))
    if undeclared and replay.last is not None:
        shown = {causes.UNDECLARED_VARIANT: _declaring_variant(fit)}
        report.findings.append(Finding(None, Step.ALPHA, words.VariantUndeclared(), shown))
    if run.resampled:
        judge_draws(replay, report)

    report.seen.append(words.RealVariant(hypothesis.loop.rule.variant, len(run.classes)))
    if run.rule.learning_rate != 1:
        report.seen.append(LearningRate(run.rule.learning_rate))
    if hypothesis.guard is not None:
        report.seen.append(hypothesis.guard)
    if hypothesis.loop.floor:
        report.seen.append(FlooredWeights())
    if not has_leaves:
        report.noted.append(words.NoLeaves())
    return replay


def _finding(real_run: RealRun, failed: Fit, departure: Departure) -> Finding:
    run, m, problem = real_run.run, departure.m, departure.problem
    if isinstance(problem, words.NotFinite) and _lacks_a_class(run, departure, problem.row):
        return Finding(m + 1, Step.ALPHA, problem, {words.PURE_LEAF: None})
    found = _explanations(real_run, failed, departure)
    if found:
        return Finding(m + 1, found[0].step, problem, {one.cause: one.evidence for one in found})
    if departure.place.quantity is not Quantity.ALPHA:
        return Finding(m + 1, departure.place.quantity.step, problem)
    overflow = out_of_range(run, failed.replay, m)
    if overflow:
        return Finding(m + 1, Step.UPDATE, problem, overflow)
    update_is_right = m == 0 or run.written.weights[m - 1] is not None
    step = Step.ALPHA if update_is_right else Step.UNKNOWN
    return Finding(m + 1, step, problem, {words.WRONG_OUTPUTS: None})


def _lacks_a_class(run: Run, departure: Departure, row: int) -> bool:
    """Do the rows with this row's output lack a class, together or on both sides of a cut?"""
    h = run.written.outputs[departure.m].values
    alike = np.isclose(h, h[row], equal_nan=True).reshape(len(h), -1).all(axis=1)
    w = departure.played.w * alike[: len(run.y)]
    if np.bincount(run.y, w, len(run.classes)).min() <= run.tolerance:
        return True
    scans = Stumps(run, w).scan(w, "error")
    rarest = (np.maximum(scan.left.min(axis=0), scan.right.min(axis=0)) for scan in scans)
    return any(weights.min() <= run.tolerance for weights in rarest)


def _explanations(real_run: RealRun, failed: Fit, departure: Departure) -> list[Explanation]:
    # A faulty update shows first in Z, but it is known by the weights or by the next round.
    real_run = replace(real_run, reported=replace(real_run.reported, with_normalizers=False))
    if departure.place.quantity is Quantity.NORMALIZER:
        further = real_run.fit(failed.hypothesis, departure.m + 2).replay.departure
        if further is None:
            return []
        departure = further
    run, m, right = real_run.run, departure.m, failed.hypothesis
    end, told = min(m + ENOUGH, len(run.answers)), real_run.telling_rounds(failed)

    def reproducing(suspects: Iterator[Suspect], new_rounds: int) -> list[Explanation]:
        found: dict[Cause, Explanation] = {}
        for cause, step, faulty in suspects:
            fit = real_run.best_fit(faulty, end)
            holds = fit.replay.departure is None
            if holds and real_run.telling_rounds(fit) >= told + new_rounds:
                found.setdefault(cause, Explanation(cause, step, _evidence(cause, fit)))
        return list(found.values())

    if m < SHOWING and _is_logitboost(real_run):
        return [Explanation(causes.OTHER_ALGORITHM, Step.ALPHA, words.IsLogitBoost())]
    found = reproducing(_faults(run, right), new_rounds=1)
    # A number that is read off one round must hold in most rounds, and in another at least.
    most_rounds = max(2, (end - m) // 2 + 1)
    found = found or reproducing(_fitted_faults(real_run, right, m), most_rounds)
    if found or not isinstance(departure.problem, words.WrongOutput):
        return found
    return [
        Explanation(cause, step, Reproduced(words.MatchedOutputs(m, m + 1, len(run.answers))))
        for cause, step, faulty in _slips(run, right)
        if real_run.problem(faulty, departure.played) is None
    ]


def _evidence(cause: Cause, fit: Fit) -> Statement:
    loop = fit.hypothesis.loop
    if cause is causes.UNDECLARED_VARIANT:
        return _declaring_variant(fit)
    if cause is causes.UNDECLARED_BALANCED:
        return Declaring(Flag(Waiver.BALANCED), _matched(fit))
    if cause is causes.UNDECLARED_LEARNING_RATE:
        rate = loop.rule.learning_rate
        flag = Flag(Waiver.LEARNING_RATE, (f"{rate:.10g}",))
        return Declaring(flag, _matched(fit), ("learning_rate", rate))
    if cause is words.OUTPUTS_SCALED:
        return Reproduced(_matched(fit), f"the factor {fit.hypothesis.factor:.6g}")
    if cause is words.SMOOTHING_TOO_WIDE:
        return Reproduced(_matched(fit), f"leaves in which {fit.hypothesis.guard}")
    return Reproduced(_matched(fit), loop.formula)


def _matched(fit: Fit) -> words.MatchedOutputs:
    return words.MatchedOutputs(0, len(fit.replay.errors), len(fit.replay.reported.run.answers))


def _declaring_variant(fit: Fit) -> Declaring:
    rule = fit.hypothesis.loop.rule
    flag, name = Flag(Waiver.VARIANT, (rule.variant,)), words.RealVariant(rule.variant, rule.k)
    return words.DeclaringVariant(flag, _matched(fit), ("variant", rule.variant), name=name)


def _with_variant(right: RealHypothesis, variant: Variant) -> RealHypothesis:
    loop = replace(right.loop, rule=replace(right.loop.rule, variant=variant))
    return replace(right, loop=loop, guard=None)


def _with_rate(right: RealHypothesis, rate: float) -> RealHypothesis:
    return replace(
        right, loop=replace(right.loop, rule=replace(right.loop.rule, learning_rate=rate))
    )


def _with_start(right: RealHypothesis, start: Floats) -> RealHypothesis:
    return replace(right, loop=replace(right.loop, start=start))


def _with_update(
    right: RealHypothesis, update: Callable[[Update], Floats], formula: str | None = None
) -> RealHypothesis:
    return replace(right, loop=right.loop.changed(update_by(update), formula))


def _scaled(cause: Cause, right: RealHypothesis, factor: float) -> Iterator[Suspect]:
    """The update may take the scaled outputs, or the right ones with the learning rate."""
    scaled = replace(right, factor=factor)
    yield cause, Step.ALPHA, scaled
    yield cause, Step.ALPHA, _with_rate(scaled, right.loop.rule.learning_rate / factor)


def _slips(run: Run, right: RealHypothesis) -> Iterator[Suspect]:
    """The faults that one round shows by itself."""
    yield words.LEAVES_UNWEIGHTED, Step.LEARNER, replace(right, unweighted=True)
    if right.loop.rule.variant == "real" and len(run.classes) == 2:
        yield words.NO_HALF, Step.ALPHA, replace(right, factor=2)


def _faults(run: Run, right: RealHypothesis) -> Iterator[Suspect]:
    rule, k = right.loop.rule, len(run.classes)
    yield words.LEAVES_UNWEIGHTED, Step.LEARNER, replace(right, unweighted=True)
    if rule.variant == "real" and k == 2:
        yield from _scaled(words.NO_HALF, right, 2)
    if k == 2:
        other: Variant = "real" if rule.variant == "gentle" else "gentle"
        yield causes.UNDECLARED_VARIANT, Step.ALPHA, _with_variant(right, other)
    if rule.learning_rate != 1:
        yield from _scaled(words.OUTPUTS_SCALED, right, rule.learning_rate)
        yield causes.RATE_MISSES_UPDATE, Step.UPDATE, _with_rate(right, 1)
    yield causes.UNDECLARED_BALANCED, Step.START, _with_start(right, balanced(run))
    if run.trace.sample_weight is not None:
        equal = shares(np.ones(len(run.y)))
        yield causes.SAMPLE_WEIGHT_IGNORED, Step.START, _with_start(right, equal)

    start = right.loop.start
    updates: list[tuple[Cause, Callable[[Update], Floats], str | None]] = [
        (words.OUTPUTS_TWICE, lambda u: u.by(2 * u.a), None),
        (causes.UPDATE_REVERSED, lambda u: u.by(-u.a), None),
        (causes.ENSEMBLE_SCORE, lambda u: u.by(1, u.margin), None),
        (causes.WEIGHTS_RESET, lambda u: shares(rescaled(start, u.a, u.g)), None),
        (causes.WRONG_UPDATE, lambda u: u.by(u.a, np.sign(u.g)), "the sign of h in place of h"),
        (causes.WRONG_UPDATE, lambda u: u.by(u.a, u.g * abs(u.g)), "h·|h| in place of h"),
    ]
    for cause, update, formula in updates:
        yield replace(cause, fix=words.UPDATE), Step.UPDATE, _with_update(right, update, formula)


def _fitted_faults(real_run: RealRun, right: RealHypothesis, m: int) -> Iterator[Suspect]:
    """The faults with a number that is read off the run."""
    yield words.SMOOTHING_TOO_WIDE, Step.ALPHA, replace(right, guard=None, any_guard=True)
    if len(real_run.leaves) < 2 or not real_run.has_leaves:
        return
    if m == 0:
        for factor in _rounded(_first_factor(real_run, right)):
            yield from _scaled(words.OUTPUTS_SCALED, right, factor)
    for rate in _rounded(_first_rate(real_run, right)):
        yield causes.UNDECLARED_LEARNING_RATE, Step.UPDATE, _with_rate(right, rate)


def _rounded(number: float) -> list[float]:
    if not RATES[0] < number < RATES[1]:
        return []
    return list(dict.fromkeys(float(f"{number:.{digits}g}") for digits in RATE_DIGITS))


def _first_factor(real_run: RealRun, right: RealHypothesis) -> float:
    """The factor on the outputs that best fits the first round."""

    def misfit(factor: float) -> float:
        return float(real_run.compared(replace(right, factor=factor), 0, right.loop.start)[2].max())

    return _least(misfit)


def _first_rate(real_run: RealRun, right: RealHypothesis) -> float:
    """The learning rate that best fits the second round."""
    margins = real_margins(real_run.run, 0)

    def misfit(rate: float) -> float:
        w = shares(rescaled(right.loop.start, rate, margins))
        return float(real_run.compared(right, 1, w)[2].max())

    return _least(misfit)


def _least(misfit: Callable[[float], float]) -> float:
    low, high = RATES
    for _ in range(ZOOMS):
        grid = np.geomspace(low, high, GRID).tolist()
        best = int(np.nan_to_num([misfit(value) for value in grid], nan=np.inf).argmin())
        low, high = grid[max(best - 1, 0)], grid[min(best + 1, GRID - 1)]
    return float(grid[best])


def _is_logitboost(real_run: RealRun) -> bool:
    """With p = 1 / (1 + exp(−2f)), its leaves give Σ(y* − p) / Σ p(1 − p), and f gains half."""
    run = real_run.run
    if len(run.classes) > 2 or len(run.answers) < SHOWING:
        return False
    f, given, true = np.zeros(len(run.y)), [], []
    for leaves in real_run.leaves[:SHOWING]:
        p = 1 / (1 + np.exp(-2 * f))
        slope = np.bincount(leaves.of_row, run.start * (run.y - p))
        step = slope / np.bincount(leaves.of_row, run.start * p * (1 - p)) / 2
        f += run.rule.learning_rate * step[leaves.of_row]
        given += leaves.outputs.tolist()
        true += step.tolist()
    allowed = run.tolerance + max(leaves.rounding for leaves in real_run.leaves[:SHOWING])
    return any(abs(np.divide(given, factor) - true).max() <= allowed for factor in (1, 2))
