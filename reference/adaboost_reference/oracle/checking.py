"""`check`: the verdict on one recorded run, and the declarations with which it would pass."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from os import PathLike

from .declarations import Criterion, Declarations, Learner
from .report.learner import EARLY_STOP, NO_BOOSTING, STALL, BoostingNotShown
from .report.model import Report
from .report.numbers import Declaring
from .report.waivers import Flag, Offer, Waiver, cost_of
from .rules.account import coverage
from .rules.judge import judge_run
from .trace.format import parse
from .trace.run import Run, read_run

Command = Callable[[Declarations], str]  # how the user would ask again, with these declarations


def check(
    trace: Mapping[str, object],
    *,
    tolerance: float | None = None,
    learning_rate: float | None = None,
    variant: str | None = None,
    criterion: Criterion | None = None,
    learner: Learner | None = None,
    stops_early: bool = False,
    restarts: bool = False,
    balanced: bool = False,
    strict: bool = False,
    textbook: bool = False,
) -> Report:
    """Judge a trace. The keywords are the flags of `adaboost-ref check`.

    The report is true if the run passes. Raises ValueError if the trace is malformed, or holds
    nothing to check.
    """
    _refuse_what_is_no_trace(trace)
    declared = Declarations(
        tolerance=tolerance,
        learning_rate=learning_rate,
        variant=variant,
        criterion=criterion,
        learner=learner,
        stops_early=stops_early,
        restarts=restarts,
        balanced=balanced,
        strict=strict,
        textbook=textbook,
    )
    return check_document(trace, declared, _call)


def check_document(document: object, declared: Declarations, command: Command) -> Report:
    run = _read(document, declared)
    if not run.answers and (run.n_rounds is None or run.learner == "other"):
        raise ValueError("there is nothing to check: the trace has no rounds - at `$.rounds`")
    report = judge_run(run, declared)
    report.noted += coverage(run, report)
    passing = list(_passing_flags(document, run, declared, report, ()))
    if passing:
        flags = tuple(sorted(min(passing, key=cost_of), key=lambda flag: flag.rank))
        for flag in flags:
            declared = _with_flag(declared, flag)
        report.offer = Offer(flags, command(declared))
    return report


def _read(document: object, declared: Declarations) -> Run:
    if isinstance(document, Mapping):
        document = {**document, **declared.trace_fields()}
    return read_run(parse(document), declared.tolerance)


def _passing_flags(
    document: object, run: Run, declared: Declarations, failed: Report, flags: tuple[Flag, ...]
) -> Iterator[tuple[Flag, ...]]:
    """Follow the first finding to a flag that may answer it, and try that, until the run passes.

    A pass does not count if the run had many rounds in which to show that it boosts, and did not.
    """
    used = {flag.waiver for flag in flags}
    for flag in _worth_trying(run, declared, failed):
        if flag.waiver in used:
            continue
        more = _with_flag(declared, flag)
        reread = run if more.trace_fields() == declared.trace_fields() else _read(document, more)
        report = judge_run(reread, more)
        if not report.findings:
            if not any(isinstance(note, BoostingNotShown) for note in report.noted):
                yield *flags, flag
            return
        yield from _passing_flags(document, reread, more, report, (*flags, flag))


def _worth_trying(run: Run, declared: Declarations, report: Report) -> list[Flag]:
    """Nothing is offered for a run that does not boost, or that has no rounds."""
    if not report.findings or not run.answers:
        return []
    if any(NO_BOOSTING in finding.shown for finding in report.findings):
        return []
    shown = report.findings[0].shown
    flags = [evidence.flag for evidence in shown.values() if isinstance(evidence, Declaring)]
    if EARLY_STOP in shown:
        flags.append(Flag(Waiver.STOPS_EARLY))
    if STALL in shown and declared.learner is None:
        flags.append(Flag(Waiver.LEARNER, ("other",)))
    return sorted(flags, key=lambda flag: flag.rank)


def _with_flag(declared: Declarations, flag: Flag) -> Declarations:
    match flag.waiver:
        case Waiver.LEARNING_RATE:
            return replace(declared, learning_rate=float(flag.values[0]))
        case Waiver.VARIANT:
            return replace(declared, variant=flag.values[0])
        case Waiver.BALANCED:
            return replace(declared, balanced=True)
        case Waiver.STOPS_EARLY:
            return replace(declared, stops_early=True)
        case Waiver.RESTARTS:
            return replace(declared, restarts=True)
        case _:
            return replace(declared, learner="other")


def _call(declared: Declarations) -> str:
    keywords = ", ".join(f"{name}={value!r}" for name, value in declared.as_keywords().items())
    return f"check(trace, {keywords})"


def _refuse_what_is_no_trace(thing: object) -> None:
    if isinstance(thing, str | bytes | PathLike):
        advice = "read the JSON first, with json.load(file), or run `adaboost-ref check FILE`"
    elif hasattr(thing, "rounds") and hasattr(thing, "predict"):
        advice = "pass from_model(model), with from_model from adaboost_reference.oracle"
    elif hasattr(thing, "predict"):
        advice = (
            "for scikit-learn's AdaBoostClassifier, pass from_sklearn(model, X, y), with "
            "from_sklearn from adaboost_reference.oracle"
        )
    elif callable(thing):
        advice = "to test a function on many cases, call assert_conforms(function)"
    else:
        return
    raise ValueError(
        f"check takes a trace, which is a dict with X, y and rounds, not a "
        f"{type(thing).__name__}: {advice}"
    )
