"""The reference implementation of AdaBoost. Start reading at `formulas.py`."""

from .algorithm import Round, Step, Stop
from .boosting import boost
from .model import Model
from .stumps import Stump

__all__ = ["Model", "Round", "Step", "Stop", "Stump", "boost"]
