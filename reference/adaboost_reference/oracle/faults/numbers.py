"""Judging a run's errors, alphas, normalizers and weights, and saying why they are wrong."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..declarations import Declarations
from ..report import numbers as words
from ..report.faults import CARRIED_ROUNDING
from ..report.model import Finding, Report
from ..report.numbers import Place, Quantity
from ..report.statements import Step
from ..rules.compare import Departure, Replay, Reported, compare
from ..rules.conventions import best_replay
from ..rules.draws import judge_draws
from ..rules.facts import OtherRuns
from ..rules.replay import Hypothesis, balanced
from ..rules.restarts import token_alpha
from ..trace.run import Run
from .diagnosis import ENOUGH, Diagnosis, Explanation, by_rounding
from .hints import explaining_hint, hints
from .locate import locate
from .rounding import is_by_hand
from .slips import Slip, Story, best_story, is_alone, wrong_places
from .table import CONFIRMING_RUN


def judge_numbers(
    run: Run,
    declared: Declarations,
    report: Report,
    others: OtherRuns,
    every_slip: bool = True,
) -> Replay:
    """Add the findings and notes on the numbers, and return the replay that holds longest.

    Without `every_slip` the run is taken for a program's, and gets at most one finding.
    """
    with np.errstate(all="ignore"):  # faulty numbers become NaN, which fits nothing
        reported = Reported(run, declared.textbook, declared.restarts, by_program=not every_slip)
        start = balanced(run) if declared.balanced else run.start
        replay = best_replay(reported, Hypothesis(run.rule, start), others.rounds_to_agree)
        departure = replay.departure
        if departure is not None and run.answers[departure.m][: len(run.y)].min() >= 0:
            if departure.m + 1 in others.diagnosed:
                report.findings.append(_located(replay, departure, alone=False))
            else:
                report.findings += _findings(replay, departure)
        if run.resampled:
            judge_draws(replay, report)
        _add_notes(replay, report)
    return replay


def _add_notes(replay: Replay, report: Report) -> None:
    restarts = replay.hypothesis.restarts
    if restarts:
        report.noted.append(words.Restarted(min(restarts) + 1, len(restarts)))
    token = token_alpha(replay) if replay.reported.restarts else None
    if token is not None:
        report.noted.append(token)
    if replay.unused_alpha:
        report.noted.append(words.UnusedAlpha())


def _findings(failed: Replay, departure: Departure) -> list[Finding]:
    explanations = _explanations(failed, departure)
    causes = [explanation.cause for explanation in explanations]
    slips_may_follow = causes == [CARRIED_ROUNDING] and is_by_hand(failed.reported, departure.place)
    if explanations and not slips_may_follow:
        wrong = wrong_places(failed, failed.hypothesis, departure.m + ENOUGH + 1)
        later = [place for place in wrong if place > departure.place]
        return [_following(_explained(departure, explanations), later)]
    hint = explaining_hint(failed, departure)
    if hint is not None:
        return [_located(failed, departure, alone=False).adding(hint)]
    if not failed.reported.by_program:
        return list(_told(failed, departure, best_story(failed)))
    finding = _located(failed, departure, is_alone(failed, departure))
    return [finding.adding(*hints(failed, departure))]


def _explanations(failed: Replay, departure: Departure) -> list[Explanation]:
    if departure.place.quantity is not Quantity.NORMALIZER:
        return Diagnosis(failed, departure).explanations()
    # A faulty update shows first in Z, but it is known by the weights or by the next round.
    explanations = Diagnosis(failed, departure).other_conventions()
    reported = replace(failed.reported, with_normalizers=False)
    further = compare(reported, failed.hypothesis, end=departure.m + 2)
    if not explanations and further.departure is not None:
        found = Diagnosis(further, further.departure).explanations()
        updates = [one for one in found if one.step is Step.UPDATE]
        explanations = [one for one in updates if one.cause is not CARRIED_ROUNDING]
    return explanations or Diagnosis(failed, departure).rounding()


def _explained(departure: Departure, explanations: list[Explanation]) -> Finding:
    shown = {explanation.cause: explanation.evidence for explanation in explanations}
    return Finding(departure.m + 1, explanations[0].step, departure.problem, shown)


def _following(finding: Finding, later: list[Place]) -> Finding:
    return finding.adding(words.Follows(tuple(later))) if later else finding


def _located(failed: Replay, departure: Departure, alone: bool) -> Finding:
    reason = locate(failed, departure, alone)
    return Finding(departure.m + 1, reason.step, departure.problem, {}, (words.Located(reason),))


def _told(failed: Replay, departure: Departure, story: Story) -> Iterator[Finding]:
    """A finding for each slip. If they are too many to be slips, the first stands for them all."""
    slips, unfinished = list(story.slips), story.replay.departure
    if unfinished is not None:
        slips.append(Slip(unfinished, carried=False))
    if _is_one_fault(failed, slips, unfinished is not None):
        finding = _located(failed, departure, alone=False).adding(*hints(failed, departure))
        yield finding.adding(words.AlsoWrong(tuple(slip.departure.place for slip in slips[1:])))
        return

    own = _independent(slips)
    places = [slip.departure.place for slip in own]
    wrong = wrong_places(failed, story.replay.hypothesis, places[-1].m + ENOUGH + 1)
    followers: dict[Place, list[Place]] = {place: [] for place in places}
    for place in sorted(set(wrong) - set(places)):
        sources = [s.departure.place for s in own if _spreads(s) and s.departure.place < place]
        if sources:
            followers[sources[-1]].append(place)

    for index, slip in enumerate(own):
        place = slip.departure.place
        if slip.rounded_to is not None:
            finding = _explained(slip.departure, [by_rounding(slip.departure, slip.rounded_to)])
        else:
            last = story.replay.last
            next_holds = last is not None and last.m > place.m
            alone = next_holds and all(p.m > place.m + 1 for p in places[index + 1 :])
            finding = _located(failed, slip.departure, alone)
            if index == 0 and not alone:
                finding = finding.adding(*hints(failed, departure))
        if any(earlier.carried and earlier.rounded_to is None for earlier in own[:index]):
            finding = finding.adding(words.FromOwnNumbers())
        yield _following(finding, followers[place])


def _independent(slips: list[Slip]) -> list[Slip]:
    """Once a wrong number is carried on, the rounding after it is no news."""
    own: list[Slip] = []
    for slip in slips:
        if slip.rounded_to is None or not any(map(_spreads, own)):
            own.append(slip)
    return own


def _spreads(slip: Slip) -> bool:
    return slip.carried or slip.rounded_to is not None


def _is_one_fault(failed: Replay, slips: list[Slip], unfinished: bool) -> bool:
    real = [slip.departure.place for slip in slips if slip.rounded_to is None]
    if len(real) < CONFIRMING_RUN or slips[0].rounded_to is not None:
        return False
    by_program = not is_by_hand(failed.reported, real[0])
    remaining = range(real[0].m, len(failed.reported.run.alphas))
    every_round = {place.m for place in real} == set(remaining)
    return unfinished or (by_program and every_round)
