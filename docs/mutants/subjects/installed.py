"""The installed scikit-learn's AdaBoostClassifier, whose source is read when the measure runs."""

import ast
import importlib
import inspect
from collections.abc import Iterator

from ..terms import Declarations, Step, Subject

NAME = "scikit-learn"
MODULE = "sklearn.ensemble._weight_boosting"
CLASSES = ("BaseWeightBoosting", "AdaBoostClassifier")
TRAINING = ("fit", "_boost")
VOTING = (
    "predict",
    "decision_function",
    "predict_proba",
    "_compute_proba_from_decision",
    "staged_predict",
    "staged_decision_function",
    "staged_predict_proba",
    "staged_score",
)
# In training, a statement belongs to the step of the variable that it changes.
STEP_OF_VARIABLE: dict[str, Step] = {
    "estimator": "learner",
    "estimators_": "learner",
    "y_predict": "error",
    "incorrect": "error",
    "estimator_error": "error",
    "estimator_errors_": "error",
    "estimator_weight": "alpha",
    "estimator_weights_": "alpha",
    "sample_weight": "update",
    "sample_weight_sum": "update",
    "epsilon": "update",
    "zero_weight_mask": "update",
}
GLUE = """

_model = AdaBoostClassifier(random_state=0)


def glue(X, y, n_rounds, X_eval, sample_weight=None):
    _model.set_params(n_estimators=n_rounds)
    _model.fit(X, y, sample_weight=sample_weight)
    return _model
"""


def load() -> Subject:
    source = inspect.getsource(importlib.import_module(MODULE)) + GLUE
    steps: dict[int, Step] = {}
    for method in _methods(ast.parse(source)):
        if method.name in TRAINING:
            steps.update(_training_steps(method.body))
        elif method.name in VOTING:
            steps.update(dict.fromkeys(_lines(method), "vote"))
    return Subject(NAME, source, Declarations(many_classes=True, sample_weights=True), steps)


def _methods(module: ast.Module) -> Iterator[ast.FunctionDef]:
    for node in module.body:
        if isinstance(node, ast.ClassDef) and node.name in CLASSES:
            yield from (item for item in node.body if isinstance(item, ast.FunctionDef))


def _lines(statement: ast.stmt) -> list[int]:
    return [node.lineno for node in ast.walk(statement) if isinstance(node, ast.stmt)]


def _training_steps(body: list[ast.stmt]) -> dict[int, Step]:
    """The loop's head and each `if` that leaves it are the stop; other `if`s go with their body."""
    steps: dict[int, Step] = {}
    for statement in body:
        match statement:
            case ast.For():
                steps[statement.lineno] = "stop"
                steps.update(_training_steps(statement.body))
            case ast.If(body=[*_, ast.Break() | ast.Return()]):
                steps.update(dict.fromkeys(_lines(statement), "stop"))
            case ast.If():
                inner = _training_steps(statement.body)
                if inner:
                    steps[statement.lineno] = inner[min(inner)]
                steps.update(inner)
            case ast.Assign(targets=[changed]) | ast.AugAssign(target=changed):
                steps.update(_step_of(changed, statement.lineno))
            case ast.Expr(ast.Call(func=ast.Attribute(value=changed))):
                steps.update(_step_of(changed, statement.lineno))
    return steps


def _step_of(changed: ast.expr, line: int) -> dict[int, Step]:
    match changed:
        case ast.Subscript(value=whole):
            return _step_of(whole, line)
        case ast.Name(id=name) | ast.Attribute(attr=name) if name in STEP_OF_VARIABLE:
            return {line: STEP_OF_VARIABLE[name]}
    return {}
