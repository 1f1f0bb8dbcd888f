"""A model's state as a pickle holds it: versioned, and made of Python's own types alone.

It names no class or module of this package, so moving or renaming one cannot break it. Only the
caller's own classifiers and labels are kept as the objects that they are.
"""

from typing import Any

import numpy as np

from ..algorithm import Round
from ..arithmetic import FLOAT, Arithmetic, N
from ..data import Cells
from ..real import RealStump
from ..stopping import Stop
from ..stumps import Stump
from ..typedefs import Classifier
from ..variants import Rule
from .classifiers import Function
from .learners import in_order
from .precision import fit_in
from .task import Settings, TrainingSet

VERSION = 2  # release 0.1.0 pickled its objects as they were: see `released.py`

_KINDS: dict[str, type] = {"stump": Stump, "real stump": RealStump, "function": Function}


def saved(
    rounds: tuple[Round[N], ...],
    stop_reason: Stop,
    settings: Settings,
    numbers: Arithmetic[N],
    given: tuple[Classifier, ...],
    _data: TrainingSet,
    _tried: tuple[Classifier, ...],
) -> dict[str, Any]:
    """Exact and certified numbers are not stored: they follow from the classifiers."""
    stored = rounds if numbers is FLOAT else ()
    return {
        "version": VERSION,
        "X": _packed(_data.X.T),
        "y": _packed(_data.y.astype(np.int16)),
        "classes": _data.classes,
        "sample_weight": None if _data.shares is None else _packed(_data.shares),
        "columns": _data.columns,
        "n_rounds": settings.n_rounds,
        "variant": settings.rule.variant,
        "learning_rate": settings.rule.learning_rate,
        "choice": settings.choice,
        "criterion": settings.criterion,
        "arithmetic": settings.arithmetic,
        "resample": settings.resample,
        "draws": settings.draws,
        "given": [_plain(classifier) for classifier in given],
        "tried": [_plain(classifier) for classifier in _tried],
        "rounds": [
            (_plain(r.classifier), float(r.error), float(r.alpha), float(r.normalizer))
            for r in stored
        ],
        "stop_reason": stop_reason.name,
    }


def restored(state: dict[str, Any]) -> dict[str, object]:
    """The model's fields."""
    if state["version"] > VERSION:
        raise ValueError("this model was pickled by a later release: upgrade adaboost-reference")
    shares = state["sample_weight"] and _unpacked(*state["sample_weight"])
    X, y = _unpacked(*state["X"]).T, _unpacked(*state["y"]).astype(np.intp)
    data = TrainingSet(X, y, state["classes"], shares, state["columns"])
    settings = Settings(
        n_rounds=state["n_rounds"],
        rule=Rule(len(data.classes), state["variant"], state["learning_rate"]),
        choice=state["choice"],
        criterion=state["criterion"],
        arithmetic=state["arithmetic"],
        resample=state["resample"],
        draws=state["draws"],
    )
    tried = tuple(_classifier(*plain) for plain in state["tried"])
    rounds = tuple(Round(_classifier(*plain), *numbers) for plain, *numbers in state["rounds"])
    numbers: Arithmetic[Any] = FLOAT
    if settings.arithmetic != "float":
        rounds, run = fit_in(data, settings, lambda numbers: in_order(tried), lambda m: None)
        numbers = run.numbers
    return {
        "rounds": rounds,
        "stop_reason": Stop[state["stop_reason"]],
        "settings": settings,
        "numbers": numbers,
        "given": tuple(_classifier(*plain) for plain in state["given"]),
        "_data": data,
        "_tried": tried,
    }


def _plain(classifier: Classifier) -> tuple[str, Any]:
    for name, kind in _KINDS.items():
        if type(classifier) is kind:
            return name, vars(classifier)
    return "object", classifier


def _classifier(name: str, content: Any) -> Classifier:
    classifier: Classifier = content if name == "object" else _KINDS[name](**content)
    return classifier


def _packed(array: Cells) -> tuple[str, tuple[int, ...], bytes | list[object]]:
    cells = array.ravel().tolist() if array.dtype == object else array.tobytes()
    return array.dtype.str, array.shape, cells


def _unpacked(dtype: str, shape: tuple[int, ...], cells: bytes | list[object]) -> Cells:
    if isinstance(cells, bytes):
        return np.frombuffer(cells, dtype).reshape(shape)
    return np.array(cells, dtype).reshape(shape)
