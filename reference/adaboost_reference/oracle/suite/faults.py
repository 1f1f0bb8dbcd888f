"""From findings in many cases to faults: each fault once, with the causes that hold for it."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace

from ..report import faults as known
from ..report.learner import Clues, NotBest, Stalls
from ..report.model import Finding
from ..report.numbers import AlsoWrong, Follows
from ..report.statements import Cause, Statement, Step
from ..report.suite import MethodDisagrees, Unanswered
from ..report.vote import WRONG_VOTE, PerfectIgnored, WrongPrediction
from .outcome import Family, Judged, Outcome, family
from .selection import FLOOR

# A true cause is not recognised in every case, as when a run ends too soon to confirm it. A
# cause that fits a smaller share of the telling cases than this fits them by coincidence.
MOST = 0.7
NEARLY_ALL = 0.9  # the same for the vote, where few labels can be told apart
LEAST_WITNESSES = 3  # fewer ordinary cases do not speak for the rest
TELLING_ROUNDS = 3  # in so many rounds on ordinary data, each of these faults shows
PERVASIVE = (
    known.HALF_STEP,
    known.DOUBLE_STEP,
    known.UPDATE_REVERSED,
    known.ALPHA_SQUARED,
    known.ENSEMBLE_SIGN,
    known.ENSEMBLE_SCORE,
    known.NOT_NORMALIZED,
    known.ADDED_NOT_MULTIPLIED,
    known.WEIGHTS_RESET,
    known.ERROR_UNWEIGHTED,
    known.ERROR_AVERAGED,
    known.ERROR_OF_RIGHT_ROWS,
    known.ALPHA_GROWS_WITH_ERROR,
    known.ALPHA_CONSTANT,
    known.FIXED_FACTOR,
    known.LABELS_NOT_SIGNS,
    known.UNDECLARED_LEARNING_RATE,
    known.UNDECLARED_BALANCED,
    known.OTHER_ALGORITHM,
)


@dataclass(frozen=True, eq=False)
class Failure:
    judged: Judged
    finding: Finding

    @property
    def ordinary(self) -> bool:
        return isinstance(self.judged, Outcome) and self.judged.case.ordinary

    @property
    def causes(self) -> list[Cause]:
        """Those that are more than symptoms."""
        return [cause for cause in self.finding.shown if not cause.symptom]


@dataclass(frozen=True)
class Fault:
    finding: Finding  # that of the first failure, with only the causes that hold for all
    failures: list[Failure]
    following: tuple[Failure, ...] = ()  # of other kinds, which it may have brought about

    @property
    def family(self) -> Family | None:
        """None for a check that spans cases."""
        return family(self.finding) if isinstance(self.failures[0].judged, Outcome) else None

    @property
    def all_failures(self) -> list[Failure]:
        return [*self.failures, *self.following]

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(failure.judged.id for failure in self.all_failures))


def find_faults(failures: Iterable[Failure], outcomes: list[Outcome]) -> list[Fault]:
    """The fault that shows in most cases comes first. `outcomes` has the passing cases too."""
    kinds: dict[Hashable, list[Failure]] = {}
    for failure in failures:
        kinds.setdefault(_kind(failure), []).append(failure)
    refuted = _refuted(outcomes)
    faults = [fault for alike in kinds.values() for fault in _by_cause(alike, refuted)]
    faults.sort(key=_weight, reverse=True)
    return sorted(_fold(faults, outcomes), key=_weight, reverse=True)


def _refuted(outcomes: list[Outcome]) -> set[Cause]:
    """A fault that would show in every run is not there if most ordinary runs are right."""
    ordinary = [outcome for outcome in outcomes if outcome.case.ordinary]
    runs = [o for o in ordinary if o.run is not None and len(o.run.alphas) >= TELLING_ROUNDS]
    right = sum(not outcome.has(Family.NUMBERS, Family.ANSWERS) for outcome in runs)
    return set(PERVASIVE) if runs and right >= MOST * len(runs) else set()


def _weight(fault: Fault) -> tuple[int, int]:
    return sum(failure.ordinary for failure in fault.all_failures), len(fault.ids)


def _kind(failure: Failure) -> Hashable:
    """Failures of different kinds are different faults, unless one follows from the other."""
    finding, problem = failure.finding, failure.finding.problem
    if not isinstance(failure.judged, Outcome):
        return failure.judged.id
    if isinstance(problem, Unanswered):
        return problem.kind, problem.place
    if family(finding) is Family.NOTE:
        return type(problem)
    if family(finding) is Family.VOTE:
        return Family.VOTE, isinstance(problem, MethodDisagrees)
    return family(finding)


def _by_cause(failures: list[Failure], refuted: set[Cause]) -> list[Fault]:
    """The cause that explains most of them takes them, with those that no other one explains."""
    causes = _sure_causes(failures)
    if not causes or not refuted.isdisjoint(causes):  # then these cases cannot tell causes apart
        return [_unexplained(failures)]
    explained = [failure for failure in failures if causes[0] in failure.finding.shown]
    rest = [failure for failure in failures if causes[0] not in failure.finding.shown]
    apart = [failure for failure in rest if _stands_apart(failure, explained)]
    rest = [failure for failure in rest if failure not in apart]
    first = max(explained, key=lambda failure: sum(c in failure.finding.shown for c in causes))
    shown = {cause: first.finding.shown[cause] for cause in causes if cause in first.finding.shown}
    # A finding's step is that of its first cause.
    steps = [f.finding.step for f in _witnesses(explained) if f.causes[0] == causes[0]]
    finding = replace(first.finding, shown=shown, step=_most_common(steps or [first.finding.step]))
    fault = Fault(_plain(finding), _led_by(first, explained + rest))
    return [fault, *_by_cause(apart, refuted | set(PERVASIVE))] if apart else [fault]


def _witnesses(failures: list[Failure]) -> list[Failure]:
    ordinary = [failure for failure in failures if failure.ordinary]
    return ordinary if len(ordinary) >= LEAST_WITNESSES else failures


def _sure_causes(failures: list[Failure]) -> list[Cause]:
    """The cause that fits most of the telling cases, and any that fit nearly as many."""
    witnesses = _witnesses(failures)
    fits = Counter(cause for failure in witnesses for cause in failure.causes)
    share = NEARLY_ALL if family(failures[0].finding) is Family.VOTE else MOST
    needed = max(share * len(witnesses), NEARLY_ALL * max(fits.values(), default=0))
    return [cause for cause, count in fits.most_common() if count >= needed]


def _stands_apart(failure: Failure, explained: list[Failure]) -> bool:
    """Has it its own cause and round in a case too large for chance, or come before any update?"""
    if family(failure.finding) is not Family.NUMBERS:
        return False
    rounds = Counter(other.finding.round for other in explained)
    if failure.causes and failure.judged.group == "scale":
        return rounds[failure.finding.round] < MOST * len(explained)
    return failure.finding.round == 1 and not rounds[1]


def _unexplained(failures: list[Failure]) -> Fault:
    """Only symptoms are named, and the step is the one to which most telling cases point."""
    witnesses = _witnesses(failures)
    step = _most_common(failure.finding.step for failure in witnesses)
    if any(isinstance(failure.finding.problem, NotBest | Stalls) for failure in witnesses):
        step = _most_common(f.finding.step for f in witnesses if f.finding.step is not Step.STOP)
    pointing = [failure for failure in failures if failure.finding.step is step]
    plain = (f for f in pointing if not f.causes and (f.ordinary or f is pointing[0]))
    first = next(plain, pointing[0])
    shown = {
        cause: _common_evidence(cause, evidence, witnesses)
        for cause, evidence in first.finding.shown.items()
        if cause.symptom
    }
    seen = Counter(cause for failure in failures for cause in failure.finding.shown)
    for cause, count in seen.items():
        if cause.symptom and count >= LEAST_WITNESSES and family(first.finding) is Family.CHOICE:
            shown.setdefault(cause, None)
    if not shown and isinstance(first.finding.problem, WrongPrediction):
        shown = {WRONG_VOTE: None}
    return Fault(_plain(replace(first.finding, shown=shown)), _led_by(first, failures))


def _common_evidence(
    cause: Cause, evidence: Statement | None, witnesses: list[Failure]
) -> Statement | None:
    """One run's clues are left out, since all runs together give better ones."""
    alike = sum(type(failure.finding.shown.get(cause)) is type(evidence) for failure in witnesses)
    holds = alike >= NEARLY_ALL * len(witnesses)
    return evidence if holds and not isinstance(evidence, Clues) else None


def _plain(finding: Finding) -> Finding:
    """Which later numbers are wrong matters to work by hand, not to a program."""
    extras = tuple(extra for extra in finding.extras if not isinstance(extra, Follows | AlsoWrong))
    return replace(finding, extras=extras)


def _most_common(steps: Iterable[Step]) -> Step:
    [(step, _)] = Counter(steps).most_common(1)
    return step


def _led_by(first: Failure, failures: list[Failure]) -> list[Failure]:
    return [first, *(failure for failure in failures if failure is not first)]


def _fold(faults: list[Fault], outcomes: list[Outcome]) -> list[Fault]:
    """Hand each fault that merely follows from another to that one."""
    for root in faults:
        for symptom in faults:
            if root is not symptom and _follows(symptom, root, outcomes):
                folded = replace(root, following=(*root.following, *symptom.all_failures))
                others = [fault for fault in faults if fault is not root and fault is not symptom]
                return _fold([folded, *others], outcomes)
    return faults


def _follows(symptom: Fault, root: Fault, outcomes: list[Outcome]) -> bool:
    if root.ids[0] == FLOOR.id:
        return symptom.family in (Family.CHOICE, Family.LABELS)
    if symptom.ids[0] == FLOOR.id:
        return root.family in (Family.NUMBERS, Family.ANSWERS) and len(root.ids) >= LEAST_WITNESSES
    if root.family is Family.VOTE and symptom.family is Family.VOTE:
        is_a_method = isinstance(symptom.finding.problem, MethodDisagrees)
        return is_a_method and _mostly_within(symptom, root)
    if root.family not in (Family.NUMBERS, Family.ANSWERS):
        return False
    if not _is_general(root, symptom) and not _shows_wherever_it_can(root, outcomes):
        return False
    if known.OTHER_ALGORITHM in root.finding.shown:
        return symptom.family is not Family.NO_REPLY
    # Wrong weights make a right learner look wrong, but not before the first update.
    after_an_update = _earliest(root) > 1
    if symptom.family is Family.CHOICE:
        return not (after_an_update and _earliest(symptom) == 1)
    if symptom.family is Family.PERFECT:
        return not after_an_update or all(map(_is_spoilt_later, symptom.failures))
    if symptom.family is Family.NO_REPLY:
        return _mostly_within(symptom, root)
    return root.family is Family.ANSWERS and symptom.family in (Family.NUMBERS, Family.VOTE)


def _is_general(root: Fault, symptom: Fault) -> bool:
    """A fault of a few odd cases does not account for one that shows on ordinary data."""
    root_ordinary, root_cases = _weight(root)
    symptom_ordinary, symptom_cases = _weight(symptom)
    if symptom_ordinary:
        return root_ordinary >= min(symptom_ordinary, LEAST_WITNESSES)
    return root_ordinary > 0 or root_cases >= symptom_cases


def _shows_wherever_it_can(root: Fault, outcomes: list[Outcome]) -> bool:
    """Wrong numbers may end nearly every run before the round that would show them."""
    earliest = _earliest(root)
    long_enough = [o for o in outcomes if o.run is not None and len(o.run.alphas) >= earliest]
    return len(root.failures) >= max(LEAST_WITNESSES, MOST * len(long_enough))


def _is_spoilt_later(failure: Failure) -> bool:
    """Did a perfect classifier get a fit alpha, and lose to the rounds after it?"""
    judged, problem = failure.judged, failure.finding.problem
    if not isinstance(judged, Outcome) or judged.run is None:
        return False
    alphas = judged.run.alphas
    if not isinstance(problem, PerfectIgnored) or problem.round == len(alphas):
        return False
    return bool(0 < alphas[problem.round - 1] < math.inf)


def _mostly_within(symptom: Fault, root: Fault) -> bool:
    witnesses = _witnesses(symptom.failures)
    shared = sum(failure.judged.id in root.ids for failure in witnesses)
    return shared >= MOST * len(witnesses)


def _earliest(fault: Fault) -> int:
    return min(failure.finding.round or 1 for failure in fault.failures)
