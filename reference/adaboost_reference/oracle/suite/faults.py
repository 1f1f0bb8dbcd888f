"""From failed cases to faults: each is reported once, with its smallest input."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from ..report.findings import Finding
from ..rules.written import count
from .case import Case
from .examiner import Examiner, Outcome
from .options import Options
from .shrink import shrink

SHRINKING = 7.0  # seconds, for all faults together
GENERAL = {"wrong-vote", "stall", "early-stop"}  # causes that name only the symptom

Rerun = Callable[[Options], str]
Failures = list[tuple[Case, Finding]]


@dataclass(frozen=True)
class Fault:
    finding: Finding  # of the first of the cases
    cases: list[Case]


def explain(failed: list[Outcome], examiner: Examiner, rerun: Rerun) -> list[Finding]:
    faults = _group(_sure_votes([(o.case, o.finding) for o in failed if o.finding]))
    if faults and (leak := _leak(faults[0], examiner)):
        faults = [Fault(leak, [outcome.case for outcome in failed])]
    findings = [_present(fault, examiner, SHRINKING / len(faults), rerun) for fault in faults]
    return sorted(findings, key=lambda finding: finding.round or float("inf"))


def _sure_votes(failures: Failures) -> Failures:
    """Few labels can be told apart, so a wrong vote's cause must explain nearly every case."""
    votes = [f for _, f in failures if f.kind == "vote" and f.cause != "wrong-scores"]
    shown = Counter(cause for finding in votes for cause in finding.causes)

    def sure(finding: Finding) -> Finding:
        causes = {id: how for id, how in finding.causes.items() if shown[id] >= 0.9 * len(votes)}
        return replace(finding, causes=causes or {"wrong-vote": ""})

    return [(case, sure(f) if f in votes else f) for case, f in failures]


def _group(failures: Failures) -> list[Fault]:
    """The cause that explains most cases takes them, and those of its kind that have none."""
    faults = []
    while failures:
        votes = Counter(
            (f.kind, cause) for _, f in failures for cause in f.causes if cause not in GENERAL
        )
        kind, cause = max(votes, key=votes.__getitem__) if votes else (failures[0][1].kind, "")
        shown = [(c, f) for c, f in failures if f.kind == kind and (cause in f.causes or not cause)]
        vague = [(c, f) for c, f in failures if f.kind == kind and set(f.causes) <= GENERAL]
        if len(shown) * 4 < len(vague) and kind == "numbers":  # a coincidence, on a tiny case
            shown, vague = [(c, f) for c, f in failures if f.kind == kind], []
            shown.sort(key=lambda failure: bool(failure[1].causes))
        cases = list({case.id: case for case, _ in shown + vague}.values())
        finding = shown[0][1]
        common = {  # other causes that fit the first case by coincidence drop out
            id: evidence
            for id, evidence in finding.causes.items()
            if id in GENERAL or 2 * votes[kind, id] >= votes[kind, cause]
        }
        faults.append(Fault(replace(finding, causes=common), cases))
        failures = [(case, f) for case, f in failures if case not in cases]
    return _fold_symptoms(faults)


def _fold_symptoms(faults: list[Fault]) -> list[Fault]:
    """With wrong weights a right learner stalls or stops early too. That is no second fault."""
    by_kind = {fault.finding.kind: fault for fault in reversed(faults)}
    if not ((root := by_kind.get("numbers")) and (symptom := by_kind.get("learner"))):
        return faults
    also = f"{len(symptom.cases)} of the cases stall or stop early, which may follow from this"
    details = {**root.finding.details, "also": also}
    folded = Fault(replace(root.finding, details=details), root.cases + symptom.cases)
    return [folded if fault is root else fault for fault in faults if fault is not symptom]


def _leak(fault: Fault, examiner: Examiner) -> Finding | None:
    """Does a case pass in a new process, and fail when it is put again? Twice, against luck."""
    if "time-out" in fault.finding.causes:
        return None

    def second_try() -> Finding | None:
        examiner.implementation.stop()
        case = fault.cases[0]
        return None if examiner.examine(case).finding else examiner.examine(case).finding

    if not (second := second_try() and second_try()):
        return None
    evidence = "the same case passes in a new process, and fails when it is put a second time"
    return replace(second, kind="state", causes={"state-leak": evidence})


def _present(fault: Fault, examiner: Examiner, seconds: float, rerun: Rerun) -> Finding:
    finding, first = fault.finding, fault.cases[0]
    others = f", and {count(len(fault.cases) - 1, 'more case')}" if fault.cases[1:] else ""
    details = {**finding.details, "case": f"{first.id}{others}"}
    data: dict[str, object] = {"cases": [case.id for case in fault.cases]}
    again: Options = {"cases": [first.id]}
    smallest = first
    seen: dict[str, Finding] = {}

    def fails(case: Case) -> bool:
        found = examiner.examine(case).finding
        if found is None or found.kind != finding.kind:
            return False
        seen[repr(case)] = found
        return finding.cause in {None, *GENERAL, *found.causes}

    options = examiner.options
    if options.get("shrink", True) and not {"time-out", "state-leak"} & set(finding.causes):
        smallest = shrink(first, fails, seconds, options.get("binary_features", False))
    if len(smallest.X) * len(smallest.X[0]) <= 200:
        request = smallest.request()
        if not smallest.new_rows:
            del request["X_eval"]
        data["input"] = request
        details["input"] = _describe(smallest, seen.get(repr(smallest)))
        again = {"input": request}
    if "input" not in again and "input" in examiner.options:
        again = {"input": examiner.options["input"]}
    data["rerun"] = details["rerun"] = rerun(again)
    return replace(finding, details=details, data=data)


def _describe(case: Case, finding: Finding | None) -> str:
    def rows(X: list[list[float]]) -> str:
        cells = [", ".join(repr(x).removesuffix(".0") for x in row) for row in X]
        return ", ".join(cells if len(X[0]) == 1 else (f"({row})" for row in cells))

    labels = ", ".join("+1" if y == 1 and -1 in case.y else repr(y) for y in case.y)
    text = f"x = {rows(case.X)}   y = {labels}   {count(case.n_rounds, 'round')}"
    if 0 < len(case.new_rows) <= 3:
        text += f"   new x = {rows(case.new_rows)}"
    return f"{text}\nthere, {finding.parts()[0][1]}" if finding else text
