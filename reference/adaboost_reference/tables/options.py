"""What a user can say about a table, where the table itself does not tell."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    """Each field is the command-line option of its name. None leaves it to the table."""

    label: str | None = None
    weights: str | None = None
    ignore: Sequence[str] = ()
    keep: Sequence[str] = ()
    categorical: Sequence[str] = ()
    drop_incomplete: bool = False
    header: bool | None = None
    sideways: bool | None = None
    skip: int = 0
    delimiter: str | None = None
    decimal: str | None = None  # the mark itself: "." or ","
    encoding: str | None = None
    sheet: str | None = None
