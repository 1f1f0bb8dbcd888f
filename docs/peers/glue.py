"""Glue for three libraries. Try `adaboost-ref test docs/peers/glue.py:opencv`."""

import json
import re
import tempfile
import warnings
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Kind = Literal["discrete", "real", "gentle"]  # OpenCV's types of boosting


def scikit_learn(X: Array, y: Array, n_rounds: int, X_eval: Array, **settings: object) -> Any:
    from sklearn.ensemble import AdaBoostClassifier
    from sklearn.tree import DecisionTreeClassifier

    tree = DecisionTreeClassifier(**{"max_depth": 1, **settings})
    model = AdaBoostClassifier(tree, n_estimators=n_rounds, random_state=0)
    if hasattr(model, "algorithm"):  # before release 1.6 the default was another algorithm
        model.set_params(algorithm="SAMME")
    return model.fit(X, y)


def has_samme_r() -> bool:
    from sklearn.ensemble import AdaBoostClassifier

    return getattr(AdaBoostClassifier(), "algorithm", None) == "SAMME.R"


def samme_r(X: Array, y: Array, n_rounds: int, X_eval: Array) -> Any:
    """scikit-learn's default before release 1.6, which removed it."""
    from sklearn.ensemble import AdaBoostClassifier

    model = AdaBoostClassifier(n_estimators=n_rounds, algorithm="SAMME.R", random_state=0)
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        return model.fit(X, y)


def fit_opencv(X: Array, y: Array, n_rounds: int, kind: Kind = "discrete") -> Any:
    import cv2

    model = cv2.ml.Boost_create()
    model.setBoostType(getattr(cv2.ml, f"BOOST_{kind.upper()}"))
    model.setWeakCount(n_rounds)
    model.setWeightTrimRate(0)
    model.setMinSampleCount(1)
    model.setMaxDepth(1)
    model.train(X.astype(np.float32), cv2.ml.ROW_SAMPLE, y.astype(np.int32))
    return model


def opencv(X: Array, y: Array, n_rounds: int, X_eval: Array, kind: Kind = "discrete") -> object:
    model, rows = fit_opencv(X, y, n_rounds, kind), X_eval.astype(np.float32)
    with tempfile.TemporaryDirectory() as folder:
        model.save(path := f"{folder}/model.json")
        text = Path(path).read_text().replace(".Inf", "Infinity").replace(".Nan", "NaN")
    rounds: list[dict[str, object]] = []
    for tree in json.loads(re.sub(r"(\d)\.(?!\d)", r"\1.0", text))["opencv_ml_boost"]["trees"]:
        root, *leaves = tree["nodes"]  # a node's value is ±alpha, or a real-valued output
        values = np.full(len(rows), root["value"])
        if leaves:
            [split] = root["splits"]
            left = rows[:, split["var"]] <= np.float32(split["le"])
            values = np.where(left, leaves[0]["value"], leaves[1]["value"])
        if kind == "discrete":
            rounds.append({"alpha": abs(values[0]), "predictions": np.where(values > 0, 1, -1)})
        else:
            rounds.append({"outputs": values})
    return {"rounds": rounds, "predictions": model.predict(rows)[1].ravel()}


def fit_mlpack(X: Array, y: Array, n_rounds: int, tolerance: float | None = 1e-300) -> Any:
    from mlpack import adaboost_train

    settings = {"iterations": n_rounds, "tolerance": tolerance}
    labels = (y > 0).astype(np.uint64)
    return adaboost_train(training=X.astype(float), labels=labels, **settings)["output_model"]


def mlpack(
    X: Array, y: Array, n_rounds: int, X_eval: Array, copies: int = 1, **settings: float | None
) -> object:
    """A leaf needs ten rows. Copies of each row lift that limit, and change nothing else."""
    from mlpack import adaboost_classify

    def gather(pairs: list[tuple[str, object]]) -> dict[str, object]:
        """mlpack writes a vector as the key "elem", over and over."""
        return dict(pairs) | {"elem": [value for key, value in pairs if key == "elem"]}

    def answers(node: Any) -> Array:
        values, children = node["classProbabilities"]["elem"], node["value0"]
        if not children["vecSize"]:
            return np.full(len(X_eval), labels[np.argmax(values)])
        left, right = (answers(inside(children[f"value{i}"])) for i in (0, 1))
        return np.where(X_eval[:, node["splitDimension"]] <= values[0], left, right)

    def inside(pointer: Any) -> Any:
        return pointer["smartPointer"]["ptr_wrapper"]["data"]

    model = fit_mlpack(X.repeat(copies, 0), y.repeat(copies), n_rounds, **settings)
    saved = json.loads(model._get_cpp_params(), object_pairs_hook=gather)["AdaBoostModel"]
    labels, boosted = 2 * np.array(saved["mappings"]["elem"]) - 1, inside(saved["value0"])
    pairs = zip(boosted["alpha"], boosted["wl"], strict=True)
    said = adaboost_classify(input_model=model, test=X_eval.astype(float))["predictions"]
    return {
        "rounds": [{"alpha": alpha, "predictions": answers(stump)} for alpha, stump in pairs],
        "predictions": np.where(said == 1, 1, -1),
    }
