"""From a table as people save it to X and y. A refusal is a ValueError that names its cause.

`files` gives rows of cells, `layout` turns them into columns, and `training` reads their values.
"""

from .options import Options
from .training import Training, read_training
from .unseen import Unseen, read_unseen

__all__ = ["Options", "Training", "Unseen", "read_training", "read_unseen"]
