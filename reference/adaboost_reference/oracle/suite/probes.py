"""The first few cases, which tell broken glue from a wrong algorithm and show its habits."""

from contextlib import suppress
from dataclasses import dataclass, replace

from ..declarations import CRITERIA, Criterion
from ..report.account import AlphaScale
from ..report.learner import DeclaredOther, SeenToBeNoStump
from ..report.real import Leafless
from ..report.statements import Statement
from ..report.suite import Because, Reason
from ..rules.conventions import ROUNDS_TO_AGREE
from ..rules.facts import OtherRuns
from ..rules.leaves import form_leaves
from .case import Case
from .cases import all_cases
from .examiner import EVERY_ROUND, Examiner
from .options import Options
from .outcome import Family, Outcome
from .protocol import Exited, GlueError, Malformed, NoReply, Raised, TimedOut
from .reply import Answer
from .selection import adapt

PROBES = (
    "published/lihang-8.1-on",
    "random/levels-1",
    "random/one-feature-8",
    "learner/cut-1-of-2-up",
)
ADVICE = {
    Raised: "Check the glue. If it takes only 0/1 labels, one feature or 0/1 features, declare "
    "that: --labels 0 1, --one-feature, --binary-features.",
    Exited: "It must read one line of JSON for each case, and write one line in reply.",
    TimedOut: "It must answer each line as it comes, and flush its output. If it is only slow, "
    "raise --timeout.",
    Malformed: 'Reply with {"rounds": [{"alpha": ..., "predictions": [...]}, ...], '
    '"predictions": [...]}, with one label for each row of X_eval. In Real and Gentle AdaBoost, '
    'each round is {"outputs": [...]}.',
}
REAL_REPLY = (
    'Reply with {"rounds": [{"outputs": [...]}, ...], "predictions": [...]}, where `outputs` has '
    "h(x) for each row of X_eval, before any learning rate."
)


class NoProbeAnswered(GlueError):
    def __init__(self, case: Case, failure: NoReply):
        advice = ADVICE[Raised if failure.reason else type(failure)]
        lines = [f"no usable reply on ordinary data: {failure.summary}", failure.detail, advice]
        super().__init__("\n".join(filter(None, lines)))
        self.case, self.failure = case, failure


@dataclass(frozen=True)
class Introduction:
    """The first case that was answered, which was put twice."""

    case: Case
    first: Answer
    second: Answer | None  # None if it then failed


def probes(options: Options) -> list[Case]:
    return adapt((case for case in all_cases() if case.id in PROBES), options)


def introduce(examiner: Examiner) -> Introduction:
    """Put the probes, and give the examiner the habits that they show."""
    cases = probes(examiner.options)
    examiner.unanswered(cases[0])  # refuse bad declarations before anything is started
    try:
        introduction, answered = _ask_all(examiner, cases)
    except NoProbeAnswered as silence:
        if not isinstance(silence.failure, Raised | Exited):
            raise
        introduction, answered = _ask_all(examiner, [replace(case, n_rounds=1) for case in cases])
    if all(answer.run.learner == "other" and not answer.run.answers for _, answer in answered):
        raise GlueError(
            'no rounds came back on ordinary data. A learner declared "other" cannot be judged '
            "by its labels alone: return `rounds`"
        )
    if all(answer.run.real_valued and not answer.has_rounds for _, answer in answered):
        raise GlueError(f"Real and Gentle AdaBoost cannot be judged by labels alone. {REAL_REPLY}")
    outcomes = [
        examiner.judge(case, answer, diagnosed=EVERY_ROUND)
        for case, answer in answered
        if answer.has_rounds
    ]
    examiner.habits = OtherRuns(
        excuse=_excuse(examiner, outcomes),
        criteria=_criteria(outcomes),
        rounds_to_agree=1 if any(map(_has_unusual_alphas, outcomes)) else ROUNDS_TO_AGREE,
    )
    examiner.learning_rate = introduction.first.run.rule.learning_rate
    return introduction


def _ask_all(
    examiner: Examiner, cases: list[Case]
) -> tuple[Introduction, list[tuple[Case, Answer]]]:
    introduction = None
    answered: list[tuple[Case, Answer]] = []
    failures: list[NoProbeAnswered] = []
    for case in cases:
        try:
            answer = examiner.ask(case)
        except NoReply as failure:
            failures.append(NoProbeAnswered(case, failure))
            if not answered and isinstance(failure, Malformed | TimedOut):
                raise failures[-1] from None
            continue
        answered.append((case, answer))
        introduction = introduction or Introduction(case, answer, _ask_again(examiner, case))
    if introduction is None:
        raise failures[0]
    return introduction, answered


def _ask_again(examiner: Examiner, case: Case) -> Answer | None:
    with suppress(Raised, Malformed, TimedOut):
        try:
            return examiner.ask(case)
        except Exited as failure:
            raise GlueError(
                f"after its first reply {failure.summary}: it must go on reading requests, "
                f"one a line, until its input ends\n{failure.detail}".strip()
            ) from None
    return None


def _excuse(examiner: Examiner, outcomes: list[Outcome]) -> Statement | None:
    runs = (outcome.run for outcome in outcomes if outcome.run is not None)
    if examiner.declared.learner != "stump" and not form_leaves(runs):
        return Leafless()
    if examiner.declared.learner is not None:
        return DeclaredOther() if examiner.declared.learner == "other" else None
    excuses = (o.report.facts.excuse for o in outcomes if not o.has(Family.ANSWERS))
    for excuse in excuses:
        if isinstance(excuse, SeenToBeNoStump):  # its round would mean nothing in other cases
            return Because(Reason.NO_STUMPS)
        if excuse not in (None, Because(Reason.FLOAT32)):
            return excuse
    return None


def _criteria(outcomes: list[Outcome]) -> tuple[Criterion, ...]:
    """Those that no probe rules out or, failing that, those that hold for most rounds."""

    def rounds_lost(criterion: Criterion) -> int:
        facts = [outcome.report.facts for outcome in outcomes]
        misses = [(one.surveyed, one.missed[criterion]) for one in facts if criterion in one.missed]
        return sum(surveyed + 1 - miss.round for surveyed, miss in misses)

    least = min(map(rounds_lost, CRITERIA))
    return tuple(criterion for criterion in CRITERIA if rounds_lost(criterion) == least)


def _has_unusual_alphas(outcome: Outcome) -> bool:
    scale = outcome.report.convention(AlphaScale)
    return scale is not None and not scale.usual
