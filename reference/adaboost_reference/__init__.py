"""The reference implementation of AdaBoost. Start reading at `formulas.py`."""

from .algorithm import Round
from .fitting.boosting import boost
from .fitting.model import Model
from .fitting.released import load_model
from .real import RealStump
from .resampling import Step
from .stopping import Stop
from .stumps import Stump

__all__ = ["Model", "RealStump", "Round", "Step", "Stop", "Stump", "boost", "load_model"]
