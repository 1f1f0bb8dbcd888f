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
    # The stumps are chosen in floats, as a reader's are: costs that only certified arithmetic
    # can tell apart count as tied. The numbers for those stumps are then certified.
    X, y, weights = case.X, case.y, case.sample_weight
    plain = boost(X, y, case.n_rounds, criterion=criterion, sample_weight=weights)
    chosen = [played.classifier for played in plain.rounds] or None
    model = boost(
        X, y, case.n_rounds, learner=chosen, arithmetic="certified", sample_weight=weights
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
        "stop": plain.stop_reason.name.lower(),
        "trace": from_model(model, run.X_eval) | {"learner": "stump", "n_rounds": case.n_rounds},
    }
