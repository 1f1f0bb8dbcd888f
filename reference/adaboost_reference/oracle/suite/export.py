"""The cases with certified answers, for testing without Python."""

import numpy as np

from ...first_core import boost
from ...first_core.stumps import Criterion
from ..rules.learner import Stumps
from ..rules.vote import TIED
from ..trace.format import parse
from ..trace.record import record
from ..trace.run import read_run
from .case import Case
from .labels import best_classifiers

VERSION = 1


def export(cases: list[Case], criterion: Criterion) -> dict[str, object]:
    answered = [_answered(case, criterion) for case in cases]
    return {"version": VERSION, "criterion": criterion, "cases": answered}


def _answered(case: Case, criterion: Criterion) -> dict[str, object]:
    model = boost(case.X, case.y, case.n_rounds, criterion=criterion, arithmetic="certified")
    run = read_run(parse({**case.request(), "rounds": []}))
    stumps = Stumps(run, run.start)
    ties = (
        m
        for m, step in enumerate(model.steps(), 1)
        if len(best_classifiers(stumps, step.sample.weights.astype(float), criterion)) > 1
    )
    first_tie = next(ties, None)
    scores = model.decision_function(run.X_eval).astype(float)
    leads = abs(scores) if scores.ndim == 1 else np.diff(np.sort(scores)[:, -2:]).ravel()
    tied_votes = np.flatnonzero(leads <= TIED).tolist()
    return {
        "id": case.id,
        "catches": case.catches,
        "advisory": case.advisory,
        "unique": first_tie is None and not tied_votes,
        "first_tie": first_tie,
        "tied_votes": tied_votes,
        "stop": model.stop_reason.name.lower(),
        "trace": record(model, run.X_eval),
    }
