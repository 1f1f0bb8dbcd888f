"""What a user can say about a table where the table itself does not tell, and the limits."""

from collections.abc import Sequence
from dataclasses import dataclass

MAX_BYTES, MAX_CELLS, MAX_ROWS, MAX_COLUMNS = 256 * 2**20, 25_000_000, 2_000_000, 20_000
SAMPLE = 200  # rows that the layout is judged by


@dataclass(frozen=True)
class Options:
    """Each field is the command-line option of its name. None leaves it to the table."""

    label: str | None = None
    ignore: Sequence[str] = ()
    keep: Sequence[str] = ()
    categorical: Sequence[str] = ()
    header: bool | None = None
    sideways: bool | None = None
    skip: int = 0
    delimiter: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None


def within(limit: int, size: int, what: str) -> None:
    if size > limit:
        raise ValueError(f"it has more than {limit:,} {what}, which is the limit")
