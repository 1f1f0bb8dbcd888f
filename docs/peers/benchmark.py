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
from adaboost_reference.first_core.stumps import Criterion

from .glue import Array, fit_mlpack, fit_opencv, scikit_learn

Predict = Callable[[Array], Any]
Fit = Callable[[Array, Array, int], Predict]

# Rows, columns and rounds.
SIZES = [(10, 1, 3), (500, 10, 200), (569, 30, 200), (2_000, 10, 400), (20_000, 20, 100)]
SIZES += [(200_000, 20, 50), (1_000_000, 10, 50)]
PATIENCE = 60  # seconds; a peer is left out where its last speed predicts more


def ours(criterion: Criterion) -> Fit:
    return lambda X, y, n_rounds: boost(X, y, n_rounds, criterion=criterion).predict


def sklearn(X: Array, y: Array, n_rounds: int, criterion: Criterion = "gini") -> Predict:
    predict: Predict = scikit_learn(X, y, n_rounds, X, criterion=criterion).predict
    return predict


def opencv(X: Array, y: Array, n_rounds: int) -> Predict:
    model = fit_opencv(X, y, n_rounds)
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


def two_classes(sizes: list[tuple[int, int, int]], repeated: bool) -> list[list[object]]:
    """Print the times of fitting, and return those of predicting."""
    title = "Fitting, columns with repeated values" if repeated else "Fitting, continuous columns"
    heading(title, "Gini", "least error", *PEERS, "fastest peer ÷ Gini", "scikit-learn ÷ Gini")
    fits = {"Gini": ours("gini"), "least error": ours("error"), **PEERS}
    speed: dict[str, float] = {}  # seconds for a cell and a round
    predicting = []
    for n, d, m in sizes:
        X, y = data(n, d, repeated)
        fitting, voting, accuracy = {}, {}, {}
        for name, fit in fits.items():
            if speed.get(name, 0) * n * d * m <= PATIENCE:
                fitting[name], predict = timed(partial(fit, X, y, m))
                voting[name], labels = timed(partial(predict, X))
                accuracy[name] = np.mean(labels == y)
                speed[name] = fitting[name] / (n * d * m) if n >= 500 else 0
                if name in PEERS and n >= 500 and abs(accuracy[name] - accuracy["Gini"]) > 0.05:
                    sys.exit(f"{name} does not do the same work: the accuracies are {accuracy}")
        fastest = min(fitting.get(name, np.inf) for name in PEERS)
        ratios = (
            f"{seconds / fitting['Gini']:.1f}" if seconds < np.inf else "–"
            for seconds in (fastest, fitting.get("scikit-learn", np.inf))
        )
        show(size := f"{n:,} × {d}, {m}", *(fitting.get(name, "–") for name in fits), *ratios)
        predicting.append([size, *(voting.get(name, "–") for name in ["Gini", *PEERS])])
    return predicting


def variants(sizes: list[tuple[int, int, int]]) -> None:
    columns = ["scikit-learn", "ratio"]
    heading("Fitting, entropy and SAMME", "entropy", *columns, "5 classes, Gini", *columns)
    for n, d, m in sizes:
        cells: list[object] = []
        kinds: list[tuple[Criterion, int]] = [("entropy", 2), ("gini", 5)]
        for criterion, n_classes in kinds:
            X, y = data(n, d, n_classes=n_classes)
            own, _ = timed(partial(ours(criterion), X, y, m))
            other, _ = timed(partial(sklearn, X, y, m, criterion))
            cells += [own, other, f"{other / own:.1f}"]
        show(f"{n:,} × {d}, {m}", *cells)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    sizes = [size for size in SIZES if size[0] <= float(sys.argv[1] if sys.argv[1:] else "inf")]
    for fit in PEERS.values():
        fit(*data(100, 2), 2)  # so that no import is timed
    predicting = two_classes(sizes, repeated=False)
    two_classes(sizes, repeated=True)
    variants([size for size in sizes if 500 <= size[0] < 1_000_000])
    heading("Predicting the training rows, continuous columns", "ours", *PEERS)
    for row in predicting:
        show(*row)
