"""The cases with certified answers, for testing without Python."""

import numpy as np

from ...arithmetic import floats
from ...fitting.boosting import boost
from ...stumps import Criterion
from ..rules.best import Stumps
from ..rules.vote import TIED, Vote
from ..trace.format import parse
from ..trace.record import from_model
from ..trace.run import read_run
from .case import Case
from .labels import best_classifiers

VERSION = 1


def export(cases: list[Case], criterion: Criterion) -> dict[str, object]:
    answered = [_answered(case, criterion) for case in cases]
    return {"version": VERSION, "criterion": criterion, "cases": answered}


def _answered(case: Case, criterion: Criterion) -> dict[str, object]:
    model = boost(
        case.X,
        case.y,
        case.n_rounds,
        criterion=criterion,
        arithmetic="certified",
        sample_weight=case.sample_weight,
    )
    run = read_run(parse({**case.request(), "rounds": []}))
    stumps = Stumps(run, run.start)
    ties = (
        m
        for m, step in enumerate(model.steps(), 1)
        if len(best_classifiers(stumps, floats(step.sample.weights), criterion)) > 1
    )
    first_tie = next(ties, None)
    scores = floats(model.decision_function(run.X_eval))
    tied_votes = np.flatnonzero(Vote(scores, TIED).tied()).tolist()
    return {
        "id": case.id,
        "catches": case.catches,
        "advisory": case.advisory,
        "unique": first_tie is None and not tied_votes,
        "first_tie": first_tie,
        "tied_votes": tied_votes,
        "stop": model.stop_reason.name.lower(),
        "trace": from_model(model, run.X_eval),
    }
