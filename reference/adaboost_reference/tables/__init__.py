"""Tables as people save them. A refusal is a ValueError that names the row and the column."""

from .arguments import add_table_arguments, table_options
from .ids import row_names
from .options import Options
from .training import Training, read_training
from .unseen import Unseen, read_unseen

__all__ = [
    "Options",
    "Training",
    "Unseen",
    "add_table_arguments",
    "read_training",
    "read_unseen",
    "row_names",
    "table_options",
]
