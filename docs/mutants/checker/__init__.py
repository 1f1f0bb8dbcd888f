"""The ground truth: is an implementation faulty? Nothing here comes from adaboost_reference."""

import sys
import warnings
from types import ModuleType
from typing import Literal

from ..limits import isolated
from ..terms import Declarations
from . import rounds
from .fits import Glue, fit
from .problems import Problem, marathon, problems
from .stumps import CRITERIA
from .votes import wrong_vote

# A replay sees wrong numbers, but not whether the error, the alpha or the update made them so.
Part = Literal["crash", "arguments", "learner", "numbers", "stop", "vote"]
Faults = dict[Part, str]  # the first evidence against each part; empty if the code is sound

SECONDS = 30  # of CPU time: several times what the slowest subject needs


def faults_of(source: str, declared: Declarations, seed: int, seconds: int = SECONDS) -> Faults:
    """Judge the function `glue` of this module, in a process of its own."""
    faults = isolated(lambda: _examine(source, declared, seed), seconds)
    return {"crash": "it ran out of time or memory"} if faults is None else faults


def _examine(source: str, declared: Declarations, seed: int) -> Faults:
    warnings.simplefilter("ignore")
    module = sys.modules["mutant"] = ModuleType("mutant")
    exec(source, module.__dict__)
    examination = _Examination(module.glue, declared)
    for problem in problems(declared, seed):
        examination.put(problem)
    if not examination.faults:
        examination.put(marathon())
    return examination.faults


class _Examination:
    def __init__(self, glue: Glue, declared: Declarations) -> None:
        self.glue = glue
        self.declared = declared
        self.faults: Faults = {}
        self.criteria = set(CRITERIA)  # those by which every stump so far was the best

    def put(self, problem: Problem) -> None:
        for part, fault in self._judge(problem).items():
            if fault:
                self.faults.setdefault(part, f"{problem.name}: {fault}")

    def _judge(self, problem: Problem) -> dict[Part, str | None]:
        try:
            fitted = fit(self.glue, problem, self.declared)
        except Exception as error:
            if rounds.can_go_on(problem, problem.first_weights()):
                return {"crash": f"{type(error).__name__}: {error}".splitlines()[0]}
            return {}  # data on which no stump beats chance may be refused
        true = rounds.replay(problem, fitted, self.declared.learning_rate)
        found: dict[Part, str | None] = {
            "arguments": f"it writes to {fitted.changed[0]}" if fitted.changed else None,
            "learner": rounds.wrong_classifier(problem, fitted),
            "numbers": rounds.wrong_numbers(problem, fitted, true),
            "vote": wrong_vote(problem, fitted),
        }
        if found["numbers"]:  # its weights are unknown, so its stumps and its end cannot be judged
            return found
        self.criteria.intersection_update(*rounds.criteria_met(problem, true))
        if not self.criteria and not found["learner"]:
            found["learner"] = "no one criterion makes all its stumps so far the best"
        found["stop"] = rounds.wrong_length(problem, fitted, true)
        return found
