"""Notes on how a program under test uses its output streams."""

from dataclasses import dataclass

from .statements import Note


@dataclass(frozen=True)
class Flooded(Note):
    size: int  # in bytes

    def __str__(self) -> str:
        return (
            f"{self.size / 1e6:,.0f} MB of printing on standard error was discarded. "
            "Silence it for a faster run."
        )


@dataclass(frozen=True)
class LeftOver(Note):
    """A line that followed some case's reply."""

    what: str
    line: str

    def __str__(self) -> str:
        return (
            f"After one reply, standard output has {self.what}: {self.line!r}. "
            "Print that to standard error."
        )
