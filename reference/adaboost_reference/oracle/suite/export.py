"""The cases with certified answers, for testing without Python."""

from ... import boost
from ...stumps import Criterion
from ..adapters import from_model
from ..learner import Stumps
from ..run import read_run
from ..trace import parse
from .case import Case
from .labels import best_classifiers

VERSION = 1


def export(cases: list[Case], criterion: Criterion) -> dict[str, object]:
    answered = [_answered(case, criterion) for case in cases]
    return {"version": VERSION, "criterion": criterion, "cases": answered}


def _answered(case: Case, criterion: Criterion) -> dict[str, object]:
    model = boost(case.X, case.y, case.n_rounds, criterion=criterion, arithmetic="certified")
    run = read_run(parse({"X": case.X, "y": case.y, "rounds": []}))
    stumps = Stumps(run, run.start)
    tied = [
        m
        for m, step in enumerate(model.steps(), 1)
        if len(best_classifiers(stumps, step.sample.weights.astype(float), criterion)) > 1
    ]
    return {
        "id": case.id,
        "catches": case.catches,
        "advisory": case.advisory,
        "unique": not tied,
        "first_tie": min(tied, default=None),
        "stop": model.stop_reason.name.lower(),
        "trace": from_model(model, case.new_rows, weights=True),
    }
