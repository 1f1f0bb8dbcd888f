"""Whether a failure points at the step that was changed, and whether it names a false cause."""

from .checker import Faults, Part
from .terms import STEPS, Step
from .trial import Trial
from .verdict import Finding

CRASHES = {"crash", "time-out"}
# These say what was seen and not why, so they cannot be false.
SYMPTOMS = CRASHES | {
    "stall",
    "early-stop",
    "extra-rounds",
    "not-best-stump",
    "wrong-vote",
    "no-boosting",
    "wrong-scores",
    "wrong-probabilities",
    "methods-disagree",
    "other-labels",
}
# A finding's step, as a step of the subjects: there the first weights are part of the update,
# and forgetting the last fit is part of the learner.
STEP_OF_FINDING: dict[str | None, Step] = {
    **{step: step for step in STEPS},
    "start": "update",
    "state": "learner",
}
# A cause belongs to its finding's step, unless it is a disagreement between steps. Then a change
# in any of those steps can make it true.
STEPS_OF_CAUSE: dict[str, set[Step]] = {
    "half-step": {"alpha", "update"},
    "double-step": {"alpha", "update"},
    "log-base": {"alpha", "update"},
    "undeclared-learning-rate": {"alpha", "update"},
    "rate-misses-update": {"alpha", "update"},
    "not-normalized": {"error", "update"},
    "error-unweighted": {"error", "update"},
    "error-averaged": {"error", "update"},
    "flipped-classifier": {"learner", "error", "alpha"},
    "threshold-side": {"learner", "error"},
    "perfect-lost": {"alpha", "stop"},
    "perfect-outvoted": {"alpha", "stop"},
}
PART_OF_STEP: dict[Step, Part] = {
    "learner": "learner",
    "error": "numbers",
    "alpha": "numbers",
    "update": "numbers",
    "stop": "stop",
    "vote": "vote",
}


def is_crash(trial: Trial) -> bool:
    """The suite refused the module, or its report is headed by a crash or a time-out."""
    findings = trial.verdict.findings
    return not findings or findings[0].step == "program" or bool(CRASHES & {*findings[0].causes})


def points_at(trial: Trial, changed: Step) -> bool:
    """Only the first finding counts, so that blaming every step earns nothing."""
    return STEP_OF_FINDING.get(trial.verdict.findings[0].step) == changed


def false_causes(trial: Trial, changed: Step) -> list[str]:
    """A finding's causes are alternatives, so it is false only if all of them are."""
    return [
        " or ".join(finding.causes)
        for finding in trial.verdict.findings
        if finding.causes
        and all(_is_false(cause, finding, changed, trial.faults) for cause in finding.causes)
    ]


def _is_false(cause: str, finding: Finding, changed: Step, faults: Faults) -> bool:
    if cause in SYMPTOMS:
        return False
    if cause in STEPS_OF_CAUSE:
        steps = STEPS_OF_CAUSE[cause]
    elif finding.step in STEP_OF_FINDING:
        steps = {STEP_OF_FINDING[finding.step]}
    else:
        return False
    if changed not in steps:
        return True
    if "crash" in faults or finding.step == "state":  # the replay cannot speak to these
        return False
    return not any(PART_OF_STEP[step] in faults for step in steps)
