"""Judging one recorded run by all the rules."""

import math
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise

import numpy as np

from ..stumps import CRITERIA, Criterion
from .compare import SCALES, Replay, best_replay
from .diagnosis import diagnose
from .learner import judge_learner
from .replay import turns
from .report import Finding, Report
from .run import Run, read_run, stump_answers
from .trace import parse
from .vote import judge_vote, weighted_vote
from .written import count


def check(
    trace: Mapping[str, object],
    *,
    tolerance: float | None = None,
    criterion: Criterion | None = None,
) -> Report:
    """Judge a trace. With `criterion`, each stump must be the best by it.

    Raises ValueError if the trace is malformed, or holds nothing to check.
    """
    run = read_run(parse(trace), tolerance)
    if not run.trace.rounds and (run.trace.n_rounds is None or run.trace.learner == "other"):
        raise ValueError("there is nothing to check: the trace has no rounds - at `$.rounds`")
    report = judge(run, criterion)
    report.notes += _coverage(run, report)
    return report


def judge(run: Run, criterion: Criterion | None = None, rounds_to_agree: int = 3) -> Report:
    """`rounds_to_agree` is how many it takes to accept an unusual factor on the alphas."""
    if criterion is not None and criterion not in CRITERIA:
        raise ValueError(f"criterion must be one of {', '.join(CRITERIA)}, not {criterion!r}")
    report = Report()
    with np.errstate(all="ignore"):  # faulty numbers become NaN, which fits nothing
        replay = best_replay(run, rounds_to_agree)
        report.findings += islice(_bad_answers(run, replay, report), 1)
        bad = len(replay.errors) + 1
        if (departure := replay.departure) and all(f.round != bad for f in report.findings):
            causes = diagnose(run, replay, departure)
            hints = {} if causes else _hints(run)
            report.findings.append(Finding(bad, "numbers", departure.message, causes, hints))
        report.findings += _bad_draws(run, replay)
        vote = weighted_vote(run, replay)
        if not any(f.cause == "no-label" for f in report.findings):
            if replay.perfect or np.isfinite(run.alphas).all():
                judge_vote(run, replay, vote, report)
            judge_learner(run, replay, vote, criterion, report)
    _describe(run, replay, report)
    report.findings.sort(key=lambda finding: finding.round or math.inf)
    return report


def _hints(run: Run) -> dict[str, str]:
    if len(run.answers) > 2 and len({answers.tobytes() for answers in run.answers}) == 1:
        return {"hint": "all rounds give the same answers: is one learner object fitted again?"}
    return {}


def _bad_answers(run: Run, replay: Replay, report: Report) -> Iterator[Finding]:
    on_threshold = False
    for m, (given, answers) in enumerate(zip(run.trace.rounds, run.answers, strict=True)):
        if replay.perfect and m >= len(replay.errors) and not abs(given.alpha) > 0:
            continue  # it casts no vote
        if answers.min() < 0:
            row = int(answers.argmin())
            said = f"{given.predictions[row]!r}" if given.predictions else "with no label"
            labels = ", ".join(map(repr, run.classes[:10]))
            summary = f"the classifier answers {said} for row {row}; the labels are {labels}"
            yield Finding(m + 1, "labels", summary, {"no-label": ""})
        elif (stump := given.stump) and given.predictions:
            X = run.X_eval[: len(answers)]
            differ = stump_answers(stump, X, run.classes) != answers
            if (off := differ & (X[:, stump.feature] != stump.threshold)).any():
                summary = f"the stump and the predictions disagree on row {off.argmax()}"
                yield Finding(m + 1, "labels", summary, {"stump-mismatch": ""})
            on_threshold |= differ.any()
    if on_threshold:
        report.conventions["threshold"] = "a row on the threshold goes right"


def _bad_draws(run: Run, replay: Replay) -> list[Finding]:
    """The rows that gained weight must turn up in the next draw about as often as they weigh."""
    if not run.resampled:
        return []
    expected = drawn = total = 0.0
    for t, following in pairwise(islice(turns(run, replay.reading), len(replay.errors))):
        if (rows := run.trace.rounds[following.m].rows) and t.after is not None:
            gained = t.g * t.a < 0
            expected += len(rows) * t.after[gained].sum()
            drawn += gained[rows].sum()
            total += len(rows)
    if expected - drawn <= math.sqrt(total * math.log(1e9) / 2):  # Hoeffding's inequality
        return []
    summary = (
        f"misclassified rows make up {drawn:.0f} of {total:.0f} draws, not about {expected:.0f}"
    )
    evidence = "right draws fall so short less than once in a billion runs"
    return [Finding(None, "draws", summary, {"draws-ignore-weights": evidence})]


def _describe(run: Run, replay: Replay, report: Report) -> None:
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
    for m, e in enumerate(replay.errors[: len(replay.errors) - replay.perfect], 1):
        if e == 0 and run.trace.rounds[m - 1].rows:
            report.notes.append(
                f"The classifier of round {m} is perfect only on its draw, and a large alpha "
                "lets it decide alone. It is safer to draw again."
            )
            break


def _coverage(run: Run, report: Report) -> list[str]:
    """Rule 8: say what was checked, and what could not be."""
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
