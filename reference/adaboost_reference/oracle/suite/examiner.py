"""Putting one case to an implementation, and judging the reply."""

import math
import re
import time
from dataclasses import dataclass, replace

from ..report.findings import Finding, Report
from ..rules.judge import judge
from ..rules.learner import Stumps, other_learner
from ..rules.splits import is_stump
from ..rules.written import count
from ..trace.format import parse
from ..trace.run import Run, encode, read_run
from . import labels
from .case import Case
from .cases import all_cases
from .options import Options
from .protocol import Exited, GlueError, Implementation, Malformed, NoReply, Raised, Reply, TimedOut
from .selection import adapt

TIMEOUT = 20.0  # seconds, unless the user says otherwise
SCALE_TIMEOUT = 120.0
PROBES = (
    "published/lihang-8.1-on",
    "random/levels-1",
    "random/one-feature-8",
    "learner/cut-1-of-2-up",
)
REPLY_KEYS = {"rounds", "predictions", "scores", "version", "learning_rate", "variant", "learner"}


@dataclass(frozen=True)
class Outcome:
    case: Case
    report: Report
    skipped: str | None = None  # why it could not be judged

    @property
    def finding(self) -> Finding | None:
        return next(iter(self.report.findings), None)

    @property
    def hung(self) -> bool:
        return self.finding is not None and self.finding.cause == "time-out"

    @property
    def by_labels(self) -> bool:
        return labels.ASSUMPTIONS in self.report.notes


class Examiner:
    def __init__(self, implementation: Implementation, options: Options):
        self.implementation, self.options = implementation, options
        self.other: str | None = None  # why the learner is not held to stumps
        self.rounds_to_agree = 3
        self.hung, self.slowest = False, 0.0

    def introduce(self) -> None:
        """On ordinary data, tell broken glue from a wrong algorithm, and learn the conventions
        that small cases cannot show."""
        probes = adapt((case for case in all_cases() if case.id in PROBES), self.options)
        self._run(probes[0], {})  # refuse bad declarations before anything is started
        runs: list[Run] = []
        failures: list[NoReply] = []
        for probe in probes:
            try:
                runs.append(self._ask(probe)[0])
                if len(runs) == 1:
                    self._ask_again(probe)
            except NoReply as failure:
                failures.append(failure)
                if not runs and isinstance(failure, Malformed | TimedOut):
                    break
        if not runs:
            raise GlueError(_advice(failures[-1 if isinstance(failures[-1], Malformed) else 0]))
        if all(run.trace.learner == "other" and not run.answers for run in runs):
            raise GlueError(
                'no rounds came back on ordinary data. A learner declared "other" cannot be judged '
                "by its labels alone: return `rounds`"
            )
        for run in runs:
            report = judge(run)
            if all(finding.kind != "labels" for finding in report.findings):
                self.other = self.other or other_learner(run)
            if "×" in report.conventions.get("alpha", ""):
                self.rounds_to_agree = 1

    def _ask_again(self, probe: Case) -> None:
        try:
            self._ask(probe)
        except Exited as failure:
            raise GlueError(
                f"after its first reply {failure.summary}: it must go on reading requests, "
                f"one a line, until its input ends\n{failure.detail}".strip()
            ) from None

    def examine(self, case: Case) -> Outcome:
        try:
            run, has_rounds = self._ask(case)
            if not has_rounds:
                return self._by_labels(case, run)
            report = judge(run, self.options.get("criterion"), self.rounds_to_agree)
            if not report.findings and not self.other:
                report.findings += _on_new_rows(run)[:1]
            if min([len(run.trace.predictions or []), *map(len, run.answers)]) < len(run.X_eval):
                report.notes.append("New rows were not checked: predict every row of X_eval.")
            if not run.answers and run.trace.learner == "other" and self._learnable(case):
                return Outcome(case, report, "no rounds were run")
            return Outcome(case, report)
        except NoReply as failure:
            if isinstance(failure, Raised | Malformed) and not self._learnable(case):
                note = f"Data on which no stump beats chance is refused, with {failure.summary}"
                return Outcome(case, Report(notes=[note]))
            if isinstance(failure, Raised) and case.integers and case.group == "learner":
                return Outcome(case, Report(), f"integers are refused, with {failure.summary}")
            cause = "time-out" if isinstance(failure, TimedOut) else "crash"
            kind = re.split(r"[:\d]", failure.summary)[0]  # an exception's type, as a rule
            details = {"said": failure.detail} if failure.detail else {}
            return Outcome(
                case, Report([Finding(None, kind, failure.summary, {cause: ""}, details)])
            )

    def _by_labels(self, case: Case, run: Run) -> Outcome:
        report, said = Report(notes=[labels.ASSUMPTIONS]), {}
        if not labels.has_few_levels(case):
            return Outcome(case, report, "labels alone cannot judge it")
        for m in labels.round_counts(case):
            refit = run if m == case.n_rounds else self._ask(replace(case, n_rounds=m))[0]
            said[m] = encode(refit.trace.predictions or [], run.classes)
        if bad := labels.first_unexplained(run, said, self.options.get("criterion")):
            summary = (
                f"after {count(bad, 'round')} the labels are not those of AdaBoost with stumps"
            )
            report.findings.append(Finding(bad, "other-labels", summary, {"other-labels": ""}))
        return Outcome(case, report)

    def _learnable(self, case: Case) -> bool:
        run = self._run(case, {})
        return Stumps(run, run.start).useful(run.start) is not None

    def _ask(self, case: Case) -> tuple[Run, bool]:
        """The reply as a run, and whether it has rounds."""
        began = time.monotonic()
        try:
            reply = self.implementation.ask(case.request(), self._timeout(case))
        except TimedOut:
            self.hung = True
            raise
        self.slowest = max(self.slowest, time.monotonic() - began)
        if "exception" in reply:
            summary, _, detail = str(reply["exception"]).strip()[:1000].partition("\n")
            raise Raised(summary or "an exception", detail)
        try:
            if unknown := reply.keys() - REPLY_KEYS:
                raise ValueError(f"it has the unknown key {min(map(str, unknown))!r}")
            if reply.get("predictions") is None:
                raise ValueError("it has no `predictions`")
            return self._run(case, _without_nulls(reply)), reply.get("rounds") is not None
        except ValueError as error:
            raise Malformed(f"the reply is malformed: {error}") from None

    def _run(self, case: Case, reply: Reply) -> Run:
        declared = {k: v for k, v in self.options.items() if k in REPLY_KEYS}
        excuse = self.other or ("a coarse grid may miss this case's cuts" if case.fine else None)
        if excuse:
            declared["learner"] = "other"
        document = {**case.request(), "rounds": [], **reply, **declared}
        return replace(read_run(parse(document), self.options.get("tolerance")), excuse=excuse)

    def _timeout(self, case: Case) -> float:
        default = SCALE_TIMEOUT if case.group == "scale" else TIMEOUT
        if self.hung and case.group != "scale":  # one long wait is enough
            default = min(default, 2 + 10 * self.slowest)
        return self.options.get("timeout", default)


def _without_nulls(reply: Reply) -> Reply:
    """JavaScript writes Infinity and NaN as null. Only an alpha can rightly be either."""

    def mended(record: object) -> object:
        if not isinstance(record, dict):
            return record
        record = {k: math.inf if k == "alpha" and v is None else v for k, v in record.items()}
        return {
            key: [math.nan if v is None else mended(v) for v in value]
            if isinstance(value, list) and (key == "rounds" or None in value)
            else value
            for key, value in record.items()
            if value is not None
        }

    result = mended(reply)
    assert isinstance(result, dict)
    return result


def _on_new_rows(run: Run) -> list[Finding]:
    distinct = {answers.tobytes(): m for m, answers in reversed([*enumerate(run.answers)])}
    return [
        Finding(m + 1, "new-rows", "the classifier is no stump on X_eval", {"new-rows": ""})
        for m in sorted(distinct.values())
        if not is_stump(run.X_eval[: len(run.answers[m])], run.answers[m])
        and is_stump(run.X, run.answers[m][: len(run.y)])
    ]


def _advice(failure: NoReply) -> str:
    advice = {
        Raised: "Check the glue. If it takes only 0/1 labels, one feature or 0/1 features, declare "
        "that: --labels 0 1, --one-feature, --binary-features.",
        Exited: "It must read one line of JSON for each case, and write one line in reply.",
        TimedOut: "It must answer each line as it comes, and flush its output. If it is only "
        "slow, raise --timeout.",
        Malformed: 'Reply with {"rounds": [{"alpha": ..., "predictions": [...]}, ...], '
        '"predictions": [...]}, with one label for each row of X_eval.',
    }[type(failure)]
    lines = [f"no usable reply on ordinary data: {failure.summary}", failure.detail, advice]
    return "\n".join(filter(None, lines))
