"""Rule 8: what a report says was seen, was checked, and could not be checked."""

import math

from ..report.findings import Report
from ..trace.run import Run
from .compare import SCALES, Replay
from .written import count


def describe(run: Run, replay: Replay, report: Report) -> None:
    """Add the conventions that were inferred, and notes on what is unusual but right."""
    reading, rule, seen = replay.reading, run.rule, {}
    judged = [a for a in replay.alphas[: len(replay.alphas) - replay.perfect] if abs(a) > 1e-4]
    if judged:
        seen["alpha"] = SCALES.get(reading.scale, f"{reading.scale:.6g} × {SCALES[1]}")
        digits = math.floor(-math.log10(max(replay.worst_gap, 1e-16)))
        seen["agreement"] = (
            f"{digits} digits of e over {count(len(replay.errors), 'round')} "
            f"(the tolerance is {run.tolerance:.2g})"
        )
    if rule.n_classes > 2:
        seen["variant"] = f"{rule.variant.upper()}, {rule.n_classes} classes"
    if rule.learning_rate != 1:
        seen["learning rate"] = f"{rule.learning_rate:g}"
    if reading.feedback:
        seen["update"] = "uses the reported alphas, guards and rounding included"
    if reading.floor:
        seen["weights"] = "floored at machine epsilon"
    if judged and run.trace.rounds[0].normalizer is not None:
        seen["normalizer"] = f"{replay.rescaled[0][0]} rescaled"
    if replay.perfect:
        seen["perfect classifier"] = f"gets alpha {run.alphas[len(replay.errors) - 1]:.4g}"
    report.conventions = seen | report.conventions

    worse = [(m, e) for m, e in enumerate(replay.errors, 1) if e > rule.chance + 1e-4]
    for m, e in worse[:1]:
        meaning = (
            "It is the flipped classifier: α·G, the weights and the vote are those of its "
            f"opposite, which has e = {1 - e:.4g}."
            if rule.n_classes == 2
            else "With many classes the textbook stops there."
        )
        report.notes.append(f"Round {m} has e = {e:.4g} and a negative alpha. {meaning}")
    if replay.perfect and len(replay.errors) < len(run.alphas):
        report.notes.append(
            f"The classifier of round {len(replay.errors)} makes no error, "
            "so the later rounds count only in the vote."
        )


def coverage(run: Run, report: Report) -> list[str]:
    trace, n = run.trace, len(run.y)
    given = {
        "alphas": bool(trace.rounds),
        "errors": any(r.error is not None for r in trace.rounds),
        "normalizers": any(r.normalizer is not None for r in trace.rounds),
        "weights": any(r.weights for r in trace.rounds),
        "scores": trace.scores is not None,
        "the vote": trace.predictions is not None,
        "the vote on new rows": min([len(trace.predictions or []), *map(len, run.answers)]) > n,
        "the number of rounds": trace.n_rounds is not None,
    }
    if len(trace.rounds) < 2 and not given["weights"]:
        given["the weight update"] = False
    checked = ", ".join(name for name, present in given.items() if present)
    missing = ", ".join(name for name, present in given.items() if not present)
    scope = ", up to the first departure" if report.findings else ""
    notes = [
        f"Checked on {count(n, 'row')} and {count(len(trace.rounds), 'round')}{scope}: {checked}."
    ]
    return notes + (
        [f"Not checked, as the trace does not show them: {missing}."] if missing else []
    )
