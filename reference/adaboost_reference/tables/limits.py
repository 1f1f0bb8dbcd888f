"""How large a table may be. These keep the reading of any file within a few gigabytes."""

MAX_BYTES = 256 * 2**20
MAX_CELLS = 25_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 20_000

SAMPLE = 200  # the layout is judged by so many rows, so that a long table costs no more to judge


def within(limit: int, size: int, what: str) -> None:
    if size > limit:
        raise ValueError(f"it has more than {limit:,} {what}, which is the limit")
