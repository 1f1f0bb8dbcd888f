"""Time `boost` beside four libraries: `cd docs && python -m peers.benchmark [MAX_ROWS]`."""

import statistics
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from adaboost_reference import boost
from adaboost_reference.stumps import Criterion

from .glue import Array, fit_mlpack, fit_opencv, scikit_learn

Predict = Callable[[Array], Any]
Fit = Callable[[Array, Array, int], Predict]

Size = tuple[int, int, int]  # rows, columns and rounds

SIZES: list[Size] = [
    (500, 10, 200),
    (800, 25, 200),
    (5_000, 12, 200),
    (20_000, 20, 100),
    (200_000, 20, 50),
    (1_000_000, 10, 50),
]
PATIENCE = 40  # seconds; a peer is left out where its last speed predicts more
SAME_WORK = 0.05  # a peer's training accuracy must be this close to ours


def ours(criterion: Criterion) -> Fit:
    return lambda X, y, n_rounds: boost(X, y, n_rounds, criterion=criterion).predict


def ours_real(X: Array, y: Array, n_rounds: int) -> Predict:
    return boost(X, y, n_rounds, variant="real").predict


def sklearn(X: Array, y: Array, n_rounds: int, criterion: Criterion = "gini") -> Predict:
    predict: Predict = scikit_learn(X, y, n_rounds, X, criterion=criterion).predict
    return predict


def opencv(X: Array, y: Array, n_rounds: int, kind: str = "discrete") -> Predict:
    model = fit_opencv(X, y, n_rounds, kind)
    return lambda X: model.predict(X.astype(np.float32))[1].ravel()


def mlpack(X: Array, y: Array, n_rounds: int) -> Predict:
    from mlpack import adaboost_classify

    model = fit_mlpack(X, y, n_rounds)
    return lambda X: 2.0 * adaboost_classify(input_model=model, test=X.copy())["predictions"] - 1


def onedal(X: Array, y: Array, n_rounds: int) -> Predict:
    import daal4py as dal

    both = {"nClasses": 2, "fptype": "double"}
    stump = dal.stump_classification_training(**both)
    vote = {**both, "weakLearnerPrediction": dal.stump_classification_prediction(**both)}
    training = dal.adaboost_training(weakLearnerTraining=stump, maxIterations=n_rounds, **vote)
    model = training.compute(X, y[:, None].astype(float)).model
    return lambda X: dal.adaboost_prediction(**vote).compute(X, model).prediction.ravel()


PEERS: dict[str, Fit] = {
    "oneDAL": onedal,
    "OpenCV": opencv,
    "mlpack": mlpack,
    "scikit-learn": sklearn,
}


def data(n: int, d: int, repeated: bool = False, n_classes: int = 2) -> tuple[Array, Array]:
    """Gaussian columns, rounded to a tenth if `repeated`. The classes are shells of equal size."""
    X = np.random.default_rng(0).standard_normal((n, d))
    X = X.round(1) if repeated else X
    y = (X**2).sum(axis=1).argsort().argsort() * n_classes // n
    return X, 2 * y - 1 if n_classes == 2 else y


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    """The median of as many runs as start within a second."""
    times: list[float] = []
    deadline = time.perf_counter() + 1
    while (began := time.perf_counter()) < deadline:
        result = job()
        times.append(time.perf_counter() - began)
    return statistics.median(times), result


def show(*cells: object) -> None:
    text = (f"{c:#.3g}".rstrip(".") if isinstance(c, float) else str(c) for c in cells)
    print(f"| {' | '.join(text)} |", flush=True)


def heading(title: str, *names: str) -> None:
    print(f"\n### {title}\n")
    show("rows × columns, rounds", *names)
    show("---", *["--:"] * len(names))


def ratio(theirs: float | None, own: float) -> str:
    return "–" if theirs is None else f"{theirs / own:.1f}"


def named(size: Size) -> str:
    n_rows, n_columns, n_rounds = size
    return f"{n_rows:,} × {n_columns}, {n_rounds}"


def two_classes(sizes: list[Size], repeated: bool) -> list[list[object]]:
    """Print the times of fitting, and return those of predicting."""
    title = "Fitting, columns with repeated values" if repeated else "Fitting, continuous columns"
    heading(title, "Gini", "least error", *PEERS, "fastest peer ÷ Gini")
    fits = {"Gini": ours("gini"), "least error": ours("error"), **PEERS}
    speed: dict[str, float] = {}  # seconds for a cell and a round
    predicting = []
    for size in sizes:
        n_rows, n_columns, n_rounds = size
        X, y = data(n_rows, n_columns, repeated)
        fitting, voting, accuracy = {}, {}, {}
        for name, fit in fits.items():
            if speed.get(name, 0) * X.size * n_rounds > PATIENCE:
                continue
            fitting[name], predict = timed(partial(fit, X, y, n_rounds))
            voting[name], labels = timed(partial(predict, X))
            accuracy[name] = np.mean(labels == y)
            speed[name] = fitting[name] / (X.size * n_rounds)
            if name in PEERS and abs(accuracy[name] - accuracy["Gini"]) > SAME_WORK:
                sys.exit(f"{name} does not do the same work: the accuracies are {accuracy}")
        fastest = min((fitting[name] for name in PEERS if name in fitting), default=None)
        times = [fitting.get(name, "–") for name in fits]
        show(named(size), *times, ratio(fastest, fitting["Gini"]))
        predicting.append([named(size), *(voting.get(name, "–") for name in ["Gini", *PEERS])])
    return predicting


def pairs(title: str, sizes: list[Size], own: Fit, peer: str, theirs: Fit, n_classes: int) -> None:
    heading(title, "ours", peer, f"{peer} ÷ ours")
    for size in sizes:
        n_rows, n_columns, n_rounds = size
        X, y = data(n_rows, n_columns, n_classes=n_classes)
        own_time, _ = timed(partial(own, X, y, n_rounds))
        their_time, _ = timed(partial(theirs, X, y, n_rounds))
        show(named(size), own_time, their_time, ratio(their_time, own_time))


def main(max_rows: float) -> None:
    sizes = [size for size in SIZES if size[0] <= max_rows]
    for fit in PEERS.values():
        fit(*data(100, 2), 2)  # so that no import is timed
    predicting = two_classes(sizes, repeated=False)
    two_classes(sizes, repeated=True)
    some = [size for size in sizes if size[0] in (500, 20_000, 200_000)]
    by_entropy = partial(sklearn, criterion="entropy")
    pairs("Fitting Real AdaBoost", some, ours_real, "OpenCV", partial(opencv, kind="real"), 2)
    pairs("Fitting by entropy", some, ours("entropy"), "scikit-learn", by_entropy, 2)
    pairs("Fitting five classes by SAMME", some, ours("gini"), "scikit-learn", sklearn, 5)
    heading("Predicting the training rows, continuous columns", "ours", *PEERS)
    for row in predicting:
        show(*row)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main(float(sys.argv[1]) if sys.argv[1:] else np.inf)
