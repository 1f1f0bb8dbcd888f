"""The arguments that say how a table is read."""

from ..tables.arguments import add_table_arguments, table_options

__all__ = ["add_table_arguments", "table_options"]
