"""The causes that a comparison with a stored baseline shows."""

from .cause import Cause

TABLE = [
    Cause(
        "changed",
        None,
        "the result is not the same model as the one in the baseline",
        "if the change is meant, store it with --update-baseline",
    ),
]
