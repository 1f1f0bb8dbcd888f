"""Going on past a wrong number that no known fault explains.

The writer either went on with the wrong number, or with the right one. Both are replayed, and
the story with the fewest slips is told.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from ..report.numbers import Place
from ..rules.compare import Departure, Replay, compare, departures
from ..rules.conventions import open_scales
from ..rules.replay import Change, Hypothesis, Replayer
from .carrying import carrying
from .rounding import carried_places, is_by_hand

MAX_SLIPS = 8  # by hand. More are a wrong method, of which one finding says enough.
MAX_PROGRAM_SLIPS = 3  # a program that is wrong more often is wrong throughout
MAX_STORIES = 3  # that are followed at once


class Slip(NamedTuple):
    departure: Departure
    carried: bool  # the writer went on with the wrong number
    rounded_to: int | None = None  # the decimals of a rounding that could have given it


class Story(NamedTuple):
    slips: tuple[Slip, ...]
    replay: Replay  # past those slips, to the end or to the next one

    @property
    def rank(self) -> tuple[tuple[float, int], int, int]:
        """The better story holds longer, with less rounding, and with less carried on."""
        return self.replay.reach, -len(self.slips), -sum(slip.carried for slip in self.slips)


def best_story(failed: Replay) -> Story:
    """Its replay still has a departure if the slips are too many, or cannot be gone past."""
    by_hand = failed.departure is not None and is_by_hand(failed.reported, failed.departure.place)
    stories = [_past_rounding(Story((), replay)) for replay in _beginnings(failed)]
    for _ in range(MAX_SLIPS if by_hand else MAX_PROGRAM_SLIPS):
        stories = sorted(stories, key=lambda story: story.rank, reverse=True)[:MAX_STORIES]
        if not _can_go_on(stories[0].replay):
            break
        stories = [longer for story in stories for longer in _past_slip(story)]
    return max(stories, key=lambda story: story.rank)


def is_alone(failed: Replay, departure: Departure) -> bool:
    """Does the next round hold, once this one number is allowed for?"""
    allowed = replace(failed.hypothesis, slips=frozenset([departure.place]))
    for hypothesis in (allowed, *map(allowed.changed, carrying(failed, departure.place))):
        last = compare(failed.reported, hypothesis, failed.checkpoint, departure.m + 2).last
        if last is not None and last.m > departure.m:
            return True
    return False


def _beginnings(failed: Replay) -> Iterator[Replay]:
    """The failed replay, and the others that hold as long under conventions that are still open."""
    reported, hypothesis = failed.reported, failed.hypothesis
    yield failed
    feedbacks = (False, True) if reported.alpha_slack.any() else (hypothesis.feedback,)
    for scale, feedback in product(open_scales(failed), feedbacks):
        if (scale, feedback) != (hypothesis.scale, hypothesis.feedback):
            other = replace(hypothesis, scale=scale, feedback=feedback)
            replay = compare(reported, other, failed.checkpoint)
            if replay.reach == failed.reach:
                yield replay


def _can_go_on(replay: Replay) -> bool:
    departure, run = replay.departure, replay.reported.run
    if departure is None or replay.reported.restarts:  # any later round may follow a restart
        return False
    return bool(np.isfinite(departure.gap) and np.isfinite(run.alphas[departure.m]))


def _past_slip(story: Story) -> Iterator[Story]:
    departure = story.replay.departure
    if departure is None or not _can_go_on(story.replay):
        return
    for change in (None, *carrying(story.replay, departure.place)):
        slip = Slip(departure, carried=change is not None)
        yield _past_rounding(_continued(story, slip, change))


def _past_rounding(story: Story) -> Story:
    while story.replay.departure is not None:
        departure = story.replay.departure
        places = carried_places(story.replay, departure)
        if places is None:
            break
        longer = [_continued(story, Slip(departure, False, places), None)]
        change = next(carrying(story.replay, departure.place), None)
        if change is not None:
            longer.append(_continued(story, Slip(departure, True, places), change))
        story = max(reversed(longer), key=lambda story: story.replay.reach)  # on a tie, carried
    return story


def _continued(story: Story, slip: Slip, change: Change | None) -> Story:
    replay = story.replay
    hypothesis = replace(replay.hypothesis, slips=replay.hypothesis.slips | {slip.departure.place})
    if change is not None:
        hypothesis = hypothesis.changed(change)
    return Story((*story.slips, slip), compare(replay.reported, hypothesis, replay.checkpoint))


def wrong_places(failed: Replay, hypothesis: Hypothesis, end: int) -> list[Place]:
    """Each number before round `end` that differs from the right one."""
    reported = failed.reported
    right = replace(hypothesis, feedback=False, slips=frozenset(), changes=())
    resume = failed.checkpoint
    replay = Replay(reported, right, reported.ways_to_rescale())
    rounds = Replayer(reported.run, right).rounds(resume)
    places = []
    for played in islice(rounds, end if resume is None else end - resume.m):
        places += [departure.place for departure in departures(replay, played)]
    return places
