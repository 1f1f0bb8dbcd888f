"""A cause is named only when replaying with it gives the implementation's numbers."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from ...variants import Variant
from ..report import faults as causes
from ..report import numbers as words
from ..report.numbers import Place, Quantity
from ..report.statements import Cause, Statement, Step
from ..report.vote import PERFECT_LOST
from ..report.waivers import Flag, Waiver
from ..rules.compare import CHECKPOINT, Departure, Replay, compare
from ..rules.conventions import best_replay, open_scales, scales, telling_rounds
from ..rules.replay import NEAR_PERFECT, Hypothesis, Replayer, balanced
from ..rules.restarts import token_alpha, with_restarts
from .algorithms import discrete_lookalike
from .float_range import out_of_range
from .merged import last_merged
from .rounding import carried_places
from .table import FAULTS, Fault

ENOUGH = 10  # rounds past the departure; some faults amplify rounding, and then drift apart
LOOK_AHEAD = 100  # rounds past the departure, after which more would add nothing
SAME_ALPHA = 0.02  # near e = 0 any smaller alpha passes, but only one this close is reproduced
WIDEST_GUARD = 2e-3  # a perfect classifier gets a round number, or the alpha of a smaller error
DEGENERATE = 1e-5  # at an error this near 0 or 1, rounding or a guard decides the next round
CHANCE_MATCH = 1e-3  # one number with more slack than this fits some fault by chance
UNSEEN_RESTARTS = 0.4  # in a greater share of the rounds, they are an update that does not work
RATES = 1e-6, 100  # no one means a learning rate outside these
RATE_DIGITS = (1, 2, 3, 8)


class Explanation(NamedTuple):
    cause: Cause
    step: Step
    evidence: Statement | None


class Reproduction(NamedTuple):
    hypothesis: Hypothesis
    matched: words.Matched


def by_rounding(departure: Departure, places: int) -> Explanation:
    step = departure.place.quantity.step
    return Explanation(causes.CARRIED_ROUNDING, step, words.RoundingCarries(places))


class Diagnosis:
    """The search for the causes of one replay's departure."""

    def __init__(self, failed: Replay, departure: Departure):
        self.failed = failed
        self.departure = departure
        self.run = failed.reported.run
        # A faulty update has its own idea of Z, which the weights and the next round show anyway.
        self.reported = replace(failed.reported, with_normalizers=False)
        self.plain = replace(failed.hypothesis, feedback=False)
        self.rights = [replace(self.plain, scale=scale) for scale in open_scales(failed)]

    def explanations(self) -> list[Explanation]:
        found = self.other_conventions()
        if found:
            return found
        lookalike = None
        if not self.departure.played.perfect:  # on such data all algorithms vote alike
            lookalike = discrete_lookalike(self.reported, self.plain)
        if lookalike is None or not lookalike.alone:
            found = self._faults(fault for fault in FAULTS if not fault.general)
        if lookalike is not None:
            evidence = words.Recognised(lookalike.algorithm)
            return [*found, Explanation(causes.OTHER_ALGORITHM, Step.ALPHA, evidence)]
        found += self._other_rule() + self._balanced()
        found = self._with_restarts(found) or self._out_of_range()
        if self._is_perfect_lost(found):
            found.append(Explanation(PERFECT_LOST, Step.ALPHA, None))
        if all(explanation.cause is causes.WEIGHTS_ROUNDED for explanation in found):
            found = self.rounding() + found  # before the general formulas, which may imitate it
        return found or self._faults(fault for fault in FAULTS if fault.general) or self._merged()

    def rounding(self) -> list[Explanation]:
        places = carried_places(self.failed, self.departure)
        return [] if places is None else [by_rounding(self.departure, places)]

    def _faults(self, faults: Iterable[Fault]) -> list[Explanation]:
        m = self.departure.m
        before_update = self.departure.place <= Place(0, Quantity.ALPHA)
        settled = telling_rounds(self.failed) and self.reported.alpha_slack[0] <= self.run.tolerance
        found: list[Explanation] = []
        for fault in faults:
            if not fault.possible(self.run) or (before_update and fault.step is Step.UPDATE):
                continue
            if settled and fault.at_once:
                continue
            if any(explanation.cause is fault.cause for explanation in found):
                continue
            faulty = (other for right in self.rights for other in fault.faulty(self.run, right, m))
            shown = self._first_reproducing(faulty)
            if shown is not None and (shown.matched.end > m + 1 or not fault.general):
                evidence = words.Reproduced(shown.matched, shown.hypothesis.formula)
                found.append(Explanation(fault.cause, fault.step, evidence))
        return found

    def _first_reproducing(self, hypotheses: Iterable[Hypothesis]) -> Reproduction | None:
        return next(filter(None, map(self._reproduction, hypotheses)), None)

    def _reproduction(self, hypothesis: Hypothesis) -> Reproduction | None:
        m, resume = self.departure.m, self.failed.checkpoint
        # In a long run, a fault that leaves the first rounds alone is taken up near the departure.
        if resume is not None and compare(self.reported, hypothesis, end=CHECKPOINT).departure:
            return None
        replay = compare(self.reported, hypothesis, resume, m + LOOK_AHEAD)
        if replay.last is None or replay.last.m < m:
            return None
        first, end = 0 if resume is None else resume.m, replay.last.m + 1
        error, alpha = replay.errors[m - first], replay.alphas[m - first]
        if self._holds_only_as_guard(hypothesis, error, alpha):
            return None
        if end == m + 1 and self.failed.reported.slack(self.departure.place) > CHANCE_MATCH:
            return None
        if replay.departure is not None and end <= m + ENOUGH:
            e = replay.last.error
            if math.isfinite(self.run.alphas[end]) and min(e, abs(1 - e)) >= DEGENERATE:
                return None
        return Reproduction(hypothesis, words.Matched(first, end, len(self.run.alphas)))

    def _holds_only_as_guard(self, hypothesis: Hypothesis, error: float, alpha: float) -> bool:
        """Does the replay allow the reported alpha, without giving it?"""
        m = self.departure.m
        given = self.run.alphas[m]
        if not 0 < error < 1 - NEAR_PERFECT:  # any alpha passes, so it must look like a guard's
            guarded = hypothesis.implied_error(abs(given) / hypothesis.scale) <= WIDEST_GUARD
            return math.isfinite(given) and not (guarded or given == round(given))
        gap = abs(given - hypothesis.scale * alpha) - self.reported.alpha_slack[m]
        return bool(gap > SAME_ALPHA * hypothesis.scale)

    def other_conventions(self) -> list[Explanation]:
        if not self.reported.textbook:
            return []
        lenient = replace(self.failed.reported, textbook=False)
        if best_replay(lenient, self.plain).departure is not None:
            return []
        return [Explanation(causes.NOT_TEXTBOOK, self.departure.place.quantity.step, None)]

    def _other_rule(self) -> list[Explanation]:
        shown = self._first_reproducing(self._other_rules())
        if shown is None:
            return []
        rule, found = shown.hypothesis.rule, []
        if rule.variant != self.run.rule.variant:
            flag = Flag(Waiver.VARIANT, (rule.variant,))
            evidence = words.Declaring(flag, shown.matched, ("variant", rule.variant))
            found.append(Explanation(causes.UNDECLARED_VARIANT, Step.ALPHA, evidence))
        if rule.learning_rate != self.run.rule.learning_rate:
            flag = Flag(Waiver.LEARNING_RATE, (f"{rule.learning_rate:.10g}",))
            evidence = words.Declaring(flag, shown.matched, ("learning_rate", rule.learning_rate))
            found.append(Explanation(causes.UNDECLARED_LEARNING_RATE, Step.ALPHA, evidence))
        return found

    def _other_rules(self) -> Iterator[Hypothesis]:
        declared = self.run.rule
        both: list[Variant] = ["samme", "m1"]
        variants = both if declared.n_classes > 2 else [declared.variant]
        others = [
            replace(self.plain, rule=replace(declared, variant=variant), scale=scale)
            for variant, scale in product(variants, scales(self.reported))
        ]
        if len(self.run.alphas) > 1:  # round 1 gives the rate; later rounds must confirm it
            others += [guess for other in others for guess in self._with_first_rate(other)]
        return (other for other in others if other.rule != declared)

    def _with_first_rate(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        unshrunk = replace(hypothesis, rule=replace(hypothesis.rule, learning_rate=1.0))
        first = next(Replayer(self.run, unshrunk).rounds())
        rate = self.run.alphas[0] / hypothesis.scale / first.alpha
        for guess in dict.fromkeys(float(f"{rate:.{digits}g}") for digits in RATE_DIGITS):
            if RATES[0] < guess < RATES[1]:
                yield replace(hypothesis, rule=replace(hypothesis.rule, learning_rate=guess))

    def _balanced(self) -> list[Explanation]:
        start = balanced(self.run)
        others = (replace(right, start=start) for right in self.rights)
        shown = self._first_reproducing(others)
        if shown is None:
            return []
        evidence = words.Declaring(Flag(Waiver.BALANCED), shown.matched)
        return [Explanation(causes.UNDECLARED_BALANCED, Step.START, evidence)]

    def _with_restarts(self, found: list[Explanation]) -> list[Explanation]:
        """Unseen restarts, after dropped classifiers, can imitate several faults."""
        if len(self.run.alphas) > (self.run.n_rounds or math.inf):
            return found  # a second fit on top of the first, which no declaration allows
        if all(explanation.cause is causes.WEIGHTS_RESTART for explanation in found):
            return self._restarts(must_be_seen=True) or self._restarts(must_be_seen=False) + found
        return self._restarts(must_be_seen=True) or found

    def _restarts(self, must_be_seen: bool) -> list[Explanation]:
        if self.reported.restarts:
            return []
        restarting = replace(self.reported, restarts=True)
        resume, end = self.failed.checkpoint, self.departure.m + LOOK_AHEAD
        for right in self.rights:
            replay = compare(restarting, with_restarts(restarting, right, resume, end), resume, end)
            if replay.departure is not None or replay.last is None:
                continue
            first = 0 if resume is None else resume.m
            restarts = replay.hypothesis.restarts
            unseen = sum(not right.at_chance(replay.errors[m - 1 - first]) for m in restarts)
            if must_be_seen and (unseen or not restarts):
                continue
            if unseen <= UNSEEN_RESTARTS * len(replay.errors):
                matched = words.Matched(first, replay.last.m + 1, len(self.run.alphas))
                token = token_alpha(replay, first)
                evidence = words.DeclaringRestarts(Flag(Waiver.RESTARTS), matched, token=token)
                return [Explanation(causes.UNDECLARED_RESTARTS, Step.UPDATE, evidence)]
        return []

    def _out_of_range(self) -> list[Explanation]:
        shown = out_of_range(self.run, self.failed, self.departure.m)
        return [Explanation(cause, Step.UPDATE, evidence) for cause, evidence in shown.items()]

    def _merged(self) -> list[Explanation]:
        m, true = self.departure.m, self.departure.played.alpha
        for right in self.rights:
            too_large = self.run.alphas[m] / right.scale > true
            last = last_merged(self.reported, right) if too_large else None
            if last is not None:
                evidence = words.Unmerged(last + 1)
                return [Explanation(causes.ROUNDS_MERGED, Step.ALPHA, evidence)]
        return []

    def _is_perfect_lost(self, found: list[Explanation]) -> bool:
        if any(explanation.cause is causes.RESAMPLE_LABELS for explanation in found):
            return False
        return self.departure.played.perfect and not abs(self.run.alphas[self.departure.m]) > 0
