"""The reference implementation of AdaBoost. Start reading at `formulas.py`."""

from .first_core.algorithm import Round, Step, Stop
from .first_core.boosting import boost
from .first_core.model import Model
from .first_core.stumps import Stump

__all__ = ["Model", "Round", "Step", "Stop", "Stump", "boost"]
