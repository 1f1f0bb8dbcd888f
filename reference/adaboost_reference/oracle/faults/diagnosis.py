"""Rule 7: a cause is named only when replaying with it gives the implementation's numbers."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from ...first_core.variants import Variant
from ..rules.compare import EPSILON, RESCALED, SCALES, Departure, Replay, held_turns, replay
from ..rules.replay import Reading, turns
from ..rules.written import count
from ..trace.run import Run
from .causes import CAUSES

ENOUGH = 10  # rounds past the departure; some faults amplify rounding, and then drift apart


def diagnose(run: Run, failed: Replay, departure: Departure) -> dict[str, str]:
    """Map each cause that explains the departure to the evidence for it."""
    m = len(failed.errors)
    scales = dict.fromkeys([failed.reading.scale, *SCALES])
    rights = [Reading(run.rule, scale, floor=failed.reading.floor) for scale in scales]
    shown = {}
    for cause in CAUSES.values():
        faulty = (reading for right in rights for reading in cause.readings(run, right, m))
        if cause.possible(run) and (found := _reproducing(run, faulty, m)):
            shown[cause.id] = f"replaying with that fault gives {found[1]}"
    shown |= _undeclared(run, m) | _overflow(run, failed)
    if departure.perfect and not abs(run.alphas[m]) > 0 and "resample-labels" not in shown:
        shown["perfect-lost"] = ""
    # People round unevenly, so no replay can show it: bound what rounding could carry.
    carried = departure.slack * len(run.y)
    if run.tolerance < departure.gap <= carried and set(shown) <= {"weights-rounded"}:
        places = round(-math.log10(2 * departure.slack))
        evidence = (
            f"the gap in the error is {departure.gap:.2g}; {len(run.y):,} weights rounded "
            f"to {places} decimals can carry {carried:.2g}"
        )
        return {"carried-rounding": evidence} | shown
    return shown


def _reproducing(run: Run, readings: Iterable[Reading], m: int) -> tuple[Reading, str] | None:
    for reading in readings:
        result = replay(run, reading)
        held, total = len(result.errors), len(run.alphas)
        if held <= m or _only_as_guard(run, result, m):
            continue
        if not result.departure or held > m + ENOUGH or _degenerate(run, result):
            if total == 1:
                return reading, "your numbers"
            return reading, f"{'all' if held == total else 'the first'} {held:,} of your alphas"
    return None


def _only_as_guard(run: Run, result: Replay, m: int) -> bool:
    """Near e = 0 any smaller alpha passes rule 1, but that does not reproduce it."""
    gap = abs(run.alphas[m] - result.reading.scale * result.alphas[m]) - run.slack["alpha"][m]
    return bool(0 < result.errors[m] < 1 - 1e-9 and gap > 0.02 * result.reading.scale)


def _degenerate(run: Run, result: Replay) -> bool:
    """Has the fault driven the numbers to where rounding, or the next guard, decides?"""
    e = result.errors[-1]
    return not math.isfinite(run.alphas[len(result.errors)]) or min(e, abs(1 - e)) < 1e-5


def _undeclared(run: Run, m: int) -> dict[str, str]:
    found = _reproducing(run, _other_settings(run), m)
    if found is None:
        return {}
    rule, shown = found[0].rule, {}
    if rule.variant != run.rule.variant:
        setting = f'"variant": "{rule.variant}" (--variant {rule.variant})'
        shown["undeclared-variant"] = f"declaring {setting} gives {found[1]}"
    if (rate := rule.learning_rate) != run.rule.learning_rate:
        setting = f'"learning_rate": {rate:.10g} (--learning-rate {rate:.10g})'
        shown["undeclared-learning-rate"] = f"declaring {setting} gives {found[1]}"
    return shown


def _other_settings(run: Run) -> Iterator[Reading]:
    both: list[Variant] = ["samme", "m1"]
    variants = both if run.rule.n_classes > 2 else [run.rule.variant]
    rules = [replace(run.rule, variant=variant) for variant in variants]
    readings = [Reading(rule, scale) for rule in rules for scale in SCALES]
    if len(run.alphas) > 1:  # round 1 gives the rate; later rounds must confirm it
        for reading in readings.copy():
            plain = replace(reading.rule, learning_rate=1.0)
            rate = run.alphas[0] / reading.scale / next(turns(run, Reading(plain))).a
            for guess in dict.fromkeys(float(f"{rate:.{digits}g}") for digits in (1, 2, 3, 8)):
                if 1e-6 < guess < 100:
                    readings.append(replace(reading, rule=replace(plain, learning_rate=guess)))
    others = [reading for reading in readings if reading.rule != run.rule]
    return (replace(reading, floor=floor) for floor in (0.0, EPSILON) for reading in others)


def _overflow(run: Run, failed: Replay) -> dict[str, str]:
    """Follow the total that the weights would have if they were never normalised."""
    if min(failed.errors[-2:], default=0) < 1e-9:
        return {}  # single weights are out of range, normalised or not
    logs = np.array([(np.log(t.z()), t.a) for t in held_turns(run, failed)])
    for k in RESCALED.values():
        digits = logs.sum(axis=0) @ [1, k] / math.log(10)
        if 300 < abs(digits) < 330 or (35 < abs(digits) < 46 and failed.worst_gap > 1e-9):
            rounds = count(len(logs), "round")
            return {"weights-overflow": f"after {rounds} they would total about 1e{digits:.0f}"}
    return {}
