"""The figures, their targets, and the mutants that count against them."""

from collections.abc import Sequence
from dataclasses import dataclass

from .blame import false_causes, is_crash, points_at
from .mutation import Mutant
from .trial import Trial

LEAST_CAUGHT = 0.95
LEAST_POINTED = 0.80
FALSE_CAUSES_BELOW = 0.02

Result = tuple[Mutant, Trial]


@dataclass(frozen=True)
class Share:
    count: int
    total: int

    @classmethod
    def of(cls, answers: Sequence[bool]) -> "Share":
        return cls(sum(answers), len(answers))

    def __str__(self) -> str:
        if self.total == 0:
            return "none"
        return f"{self.count}/{self.total} {self.count / self.total:.1%}"


@dataclass(frozen=True)
class Score:
    caught: Share  # of the faulty mutants
    false_alarms: Share  # of the sound ones
    pointed: Share  # of the faulty ones that fail without a crash
    false_causes: Share  # of the same
    broken: Share  # of all mutants
    own_caught: Share  # of the faulty ones that scikit-learn's tests were run on
    own_false_alarms: Share  # of the sound ones that they were run on
    caught_beside_own: Share  # by the suite, of the same faulty ones

    def missed_targets(self) -> list[str]:
        met = {
            f"at least {LEAST_CAUGHT:.0%} of faulty mutants fail": (
                self.caught.count >= LEAST_CAUGHT * self.caught.total
            ),
            "no sound mutant fails": self.false_alarms.count == 0,
            f"at least {LEAST_POINTED:.0%} of failures point at the changed step": (
                self.pointed.count >= LEAST_POINTED * self.pointed.total
            ),
            f"under {FALSE_CAUSES_BELOW:.0%} of failures name a false cause": (
                self.false_causes.count < FALSE_CAUSES_BELOW * max(self.false_causes.total, 1)
            ),
            "the suite fails as many of scikit-learn's faulty mutants as its own tests do": (
                self.caught_beside_own.count >= self.own_caught.count
            ),
            "the suite always gives a verdict": self.broken.count == 0,
        }
        return [target for target, is_met in met.items() if not is_met]


def score(results: Sequence[Result]) -> Score:
    faulty = [trial for _, trial in results if trial.faults]
    sound = [trial for _, trial in results if not trial.faults]
    explained = [(mutant, trial) for mutant, trial in results if _is_explained(trial)]
    return Score(
        caught=Share.of([trial.failed for trial in faulty]),
        false_alarms=Share.of([trial.failed for trial in sound]),
        pointed=Share.of([points_at(trial, mutant.step) for mutant, trial in explained]),
        false_causes=Share.of([bool(false_causes(t, mutant.step)) for mutant, t in explained]),
        broken=Share.of([trial.verdict.outcome == "broken" for _, trial in results]),
        own_caught=_failing_own_tests(faulty),
        own_false_alarms=_failing_own_tests(sound),
        caught_beside_own=Share.of([t.failed for t in faulty if t.passes_own_tests is not None]),
    )


def misses(mutant: Mutant, trial: Trial) -> list[str]:
    """What the suite got wrong about this mutant."""
    if trial.verdict.outcome == "broken":
        return ["no verdict"]
    if trial.faults and not trial.failed:
        return ["false pass"]
    if trial.failed and not trial.faults:
        return ["false alarm"]
    if not _is_explained(trial):
        return []
    found = [f"false cause {cause}" for cause in false_causes(trial, mutant.step)]
    if not points_at(trial, mutant.step):
        found.append("other step")
    return found


def _is_explained(trial: Trial) -> bool:
    return bool(trial.faults) and trial.failed and not is_crash(trial)


def _failing_own_tests(trials: Sequence[Trial]) -> Share:
    tested = [trial for trial in trials if trial.passes_own_tests is not None]
    return Share.of([not trial.passes_own_tests for trial in tested])
