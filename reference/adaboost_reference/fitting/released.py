"""`load_model`, which also opens the pickles of release 0.1.0.

Those hold that release's objects as they were, under the names of its modules.
"""

import pickle
from os import PathLike
from types import SimpleNamespace
from typing import Any

import numpy as np

from ..arithmetic import FLOAT
from ..stopping import Stop
from ..stumps import Stump
from ..variants import Rule
from .model import Model
from .task import Settings, TrainingSet, read_draws


def load_model(path: str | PathLike[str]) -> Any:
    """Unpickle a model of any release, or whatever holds such models, such as a list of them.

    As with `pickle.load`, a file can run code when it is opened, so open only those you trust.
    """
    with open(path, "rb") as file:
        try:
            return _Unpickler(file).load()
        except (pickle.UnpicklingError, EOFError) as error:
            raise ValueError(f"{path} is no whole pickle: {error}") from None


class _FirstModel(Model[float]):
    """Takes a model's first layout, and becomes a `Model`."""

    def __setstate__(self, saved: dict[str, Any]) -> None:
        task, tried = saved["task"], tuple(saved["tried"])
        # For a pyarrow table, that release kept the columns' data in place of their names.
        names = [name for name in saved["columns"] if not hasattr(name, "to_pylist")]
        shares = None if (task.shares == 1).all() else task.shares
        data = TrainingSet(task.X, task.y, task.classes, shares, names)
        # It kept neither the criterion, nor whether the classifiers came as a list.
        all_stumps = all(isinstance(classifier, Stump) for classifier in tried)
        settings = Settings(
            n_rounds=task.n_rounds,
            rule=Rule(len(task.classes), task.rule.variant, task.rule.learning_rate),
            choice="stumps" if all_stumps else "learner",
            criterion=None,
            arithmetic="float",
            resample=task.resample,
            draws=read_draws(task.draws, task.resample),
        )
        model = Model(saved["rounds"], saved["stop_reason"], settings, FLOAT, (), data, tried)
        vars(self).update(vars(model))
        object.__setattr__(self, "__class__", Model)


_MOVED: dict[str, object] = {
    "adaboost_reference.model.Model": _FirstModel,
    "adaboost_reference.algorithm.Task": SimpleNamespace,
    "adaboost_reference.algorithm.Stop": Stop,
}

# That release needed numpy 2, whose pickles name a module that numpy 1 has under another name.
_NUMPY_CORE = "numpy.core" if np.__version__.startswith("1.") else "numpy._core"


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        module = module.replace("numpy._core", _NUMPY_CORE)
        return _MOVED.get(f"{module}.{name}") or super().find_class(module, name)
