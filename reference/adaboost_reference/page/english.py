"""Counts in plain English."""


def counted(n: int, noun: str) -> str:
    """`1 row` or `2,000 rows`."""
    ending = "" if n == 1 else "s"
    return f"{n:,} {noun}{ending}"
