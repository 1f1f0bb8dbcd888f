"""The search for further declarations with which a failing implementation passes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product

from ..report.numbers import Declaring
from ..report.statements import Note
from ..report.waivers import Flag, Waiver, cost_of
from ..rules.splits import splits
from ..trace.run import Run
from .examiner import EVERY_ROUND, Examiner
from .floor import GROUP
from .judging import Announce, counts, judge_all
from .known import KnownFailures
from .options import Options, is_declared, with_flags
from .outcome import Family, Judged, Outcome
from .probes import PROBES, introduce, probes
from .protocol import Implementation, NoReply, Reply
from .selection import FLOOR, Selection, select

MAX_REQUESTS = 600  # about three runs of the suite
MAX_REQUESTS_BY_LABELS = 4_000  # the same, where each case takes several fits

LABELS = (Flag(Waiver.LABELS, ("0", "1")), Flag(Waiver.LABELS, ("1", "2")))
# These only loosen the rules, so what fails with all of them fails with any.
STOPS_EARLY = Flag(Waiver.STOPS_EARLY)  # the only one that labels alone can be judged under
LOOSENING = (STOPS_EARLY, Flag(Waiver.RESTARTS), Flag(Waiver.LEARNER, ("other",)))

Flags = tuple[Flag, ...]


class OutOfRequests(Exception):
    def __init__(self, requests: int):
        super().__init__(requests)
        self.requests = requests


@dataclass
class Remembering:
    """An implementation that is put each request once, and only so many in all."""

    implementation: Implementation
    limit: int
    replies: dict[str, Reply | NoReply] = field(default_factory=dict)

    def send(self, request: Mapping[str, object], timeout: float) -> Reply:
        key = repr(request)
        if key not in self.replies:
            if len(self.replies) >= self.limit:
                raise OutOfRequests(self.limit)
            try:
                self.replies[key] = self.implementation.send(request, timeout)
            except NoReply as failure:
                self.replies[key] = failure
        reply = self.replies[key]
        if isinstance(reply, NoReply):
            raise reply
        return dict(reply)

    def expect(self, request: Mapping[str, object]) -> None:
        if repr(request) not in self.replies and len(self.replies) < self.limit:
            self.implementation.expect(request)

    def stop(self) -> None:
        self.implementation.stop()

    def notes(self) -> list[Note]:
        return []


class Search:
    """Each set of flags is screened on a few cases that failed before, and then run in full."""

    def __init__(
        self,
        examiner: Examiner,
        known: KnownFailures,
        results: list[Judged],
        suspects: Iterable[str],
        announce: Announce,
    ):
        self.options = examiner.options
        self.patience = examiner.patience
        self.known = known
        self.announce = announce
        self.outcomes = [judged for judged in results if isinstance(judged, Outcome)]
        self.by_labels = any(outcome.by_labels for outcome in self.outcomes)
        limit = MAX_REQUESTS_BY_LABELS if self.by_labels else MAX_REQUESTS
        self.implementation = Remembering(examiner.implementation, limit)
        self.suspects = list(dict.fromkeys([*suspects, *PROBES]))
        self.trials: dict[Flags, tuple[Examiner, Selection] | None] = {}
        self.probed: dict[Flags, list[Outcome]] = {}
        self.screened: dict[tuple[Flags, str], bool] = {}
        self.hopeless: set[Flags] = set()  # for the floor, which no loosening waives
        if any(judged.id == FLOOR.id and self._fails(judged) for judged in results):
            self.hopeless.add(())

    def run(self) -> Flags | None:
        """The flags that give up least. Raises OutOfRequests at the bound.

        They are in the order of their price, but --restarts follows the learner that needs it.
        """
        loosening = self._undeclared([STOPS_EARLY] if self.by_labels else LOOSENING)
        forms = list(self._forms())
        candidates = [form + more for form in forms for more in _subsets(loosening)]
        for flags in sorted(filter(None, candidates), key=cost_of):
            form = tuple(flag for flag in flags if flag not in loosening)
            if form in self.hopeless or not self._passes_suspects(form + loosening):
                continue
            if self._passes_suspects(flags) and self._passes(flags, form):
                return tuple(sorted(flags, key=lambda flag: flag.waiver is Waiver.RESTARTS))
        return None

    def _forms(self) -> Iterator[Flags]:
        """The declarations worth trying that change the data or the formulas."""
        first_cases = [outcome for outcome in self.outcomes if outcome.id in PROBES]
        misread = any(map(_fails_at_the_root, first_cases))
        labellings = [(), *((flag,) for flag in self._undeclared(LABELS))] if misread else [()]
        for labels in labellings:
            outcomes = self._probed(labels) if labels else self.outcomes
            flags = list(_suggested(outcomes))
            if misread:
                flags.append(Flag(Waiver.BALANCED))
            if not _takes_other_values(self._probed(labels) or outcomes):
                flags.append(Flag(Waiver.BINARY_FEATURES))
            if self._refuses_wider_data(labels):
                flags.append(Flag(Waiver.ONE_FEATURE))
            yield from (labels + more for more in _subsets(self._undeclared(flags)))

    def _refuses_wider_data(self, labels: Flags) -> bool:
        wide = [outcome for outcome in self._probed(labels) if outcome.case.n_columns > 1]
        return bool(wide) and all(outcome.run is None for outcome in wide)

    def _probed(self, flags: Flags) -> list[Outcome]:
        if flags not in self.probed:
            self.probed[flags] = []
            if trial := self._trial(flags):
                examiner, _ = trial
                self.probed[flags] = [examiner.examine(case) for case in probes(examiner.options)]
        return self.probed[flags]

    def _undeclared(self, flags: Iterable[Flag]) -> Flags:
        return tuple(flag for flag in flags if not is_declared(flag.waiver, self.options))

    def _trial(self, flags: Flags) -> tuple[Examiner, Selection] | None:
        """None if the implementation cannot be judged with these flags."""
        if flags not in self.trials:
            options: Options = with_flags(self.options, flags)
            examiner = Examiner(self.implementation, options, self.patience)
            try:
                introduce(examiner)
                self.trials[flags] = examiner, select(options)
            except ValueError:  # a GlueError too
                self.trials[flags] = None
        return self.trials[flags]

    def _passes_suspects(self, flags: Flags) -> bool:
        self.announce(f"trying {_spelt(flags)}")
        trial = self._trial(flags)
        if trial is None:
            return False
        examiner, selection = trial
        cases = {case.id: case for case in selection.cases}
        for id in self.suspects:
            if id in cases and (flags, id) not in self.screened:
                outcome = examiner.examine(
                    cases[id], diagnosed=() if id in self.known else EVERY_ROUND
                )
                self.screened[flags, id] = not outcome.findings or not self._fails(outcome)
            if not self.screened.get((flags, id), True):
                return False
        return True

    def _passes(self, flags: Flags, form: Flags) -> bool:
        trial = self._trial(flags)
        assert trial is not None
        examiner, selection = trial
        floor = [case for case in selection.cases if case.group == GROUP]
        others = [case for case in selection.cases if case.group != GROUP]
        other_spans = [span for span in selection.spans if span is not FLOOR]

        def announce(text: str) -> None:
            self.announce(f"trying {_spelt(flags)}: {text}")

        for part in (Selection(floor, [FLOOR]), Selection(others, other_spans)):
            for judged in judge_all(examiner, part, self.known, announce):
                if judged.id == FLOOR.id and (judged.skipped or judged.findings):
                    self.hopeless.add(form)
                    return False
                if self._fails(judged):
                    self.suspects.insert(0, judged.id)
                    return False
        return True

    def _fails(self, judged: Judged) -> bool:
        if judged.id in self.known and not judged.skipped:
            covered = [self.known.covers(judged.id, finding) for finding in judged.findings]
            return not covered or not all(covered)
        return bool(judged.findings) and counts(judged, self.options.get("strict", False))


def _fails_at_the_root(outcome: Outcome) -> bool:
    """Other labels or first weights cannot mend a run whose only fault is a later choice."""
    if outcome.has(*(kind for kind in Family if kind is not Family.CHOICE)):
        return True
    return any(finding.round == 1 for finding in outcome.findings)


def _takes_other_values(probed: list[Outcome]) -> bool:
    """Has it shown that it is not made for 0/1 features, though it may pass on them?"""
    runs = [outcome.run for outcome in probed if outcome.run is not None]
    return not any(outcome.findings for outcome in probed) or any(map(_cuts_above_one, runs))


def _cuts_above_one(run: Run) -> bool:
    """Does a stump part two values that are both above 1?"""
    for answers in run.answers:
        sides = [run.X[left, feature] for feature, left in splits(run.X, answers[: len(run.y)])]
        if sides and all(side.max() > 1 for side in sides):
            return True
    return False


def _suggested(outcomes: list[Outcome]) -> Iterator[Flag]:
    """The learning rate and the variant that the causes name most often."""
    named = Counter(
        evidence.flag
        for outcome in outcomes
        for finding in outcome.findings
        for evidence in finding.shown.values()
        if isinstance(evidence, Declaring)
    )
    for waiver in (Waiver.LEARNING_RATE, Waiver.VARIANT):
        flags = [flag for flag in named if flag.waiver is waiver]
        if flags:
            yield max(flags, key=named.__getitem__)


def _subsets(flags: Flags) -> Iterator[Flags]:
    for taken in product((False, True), repeat=len(flags)):
        yield tuple(flag for flag, is_taken in zip(flags, taken, strict=True) if is_taken)


def _spelt(flags: Flags) -> str:
    return " ".join(word for flag in flags for word in flag.arguments)
