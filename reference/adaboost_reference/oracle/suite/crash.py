"""Finding, in an exception or in what a dying program printed, the reason and the user's line."""

import re
import sysconfig
import traceback
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

MAX_REASON = 1000  # characters; more would bury the rest of a report

_PYTHON_TRACEBACK = "Traceback (most recent call last):"
_PYTHON_FRAME = re.compile(r'^ +File "(.+)", line (\d{1,9}).*(?:\n {4}(.+))?', re.MULTILINE)

# How other languages begin a crash. A mere "error" will not do: AdaBoost prints that often.
_REASON = re.compile(
    r"""^(?:
        panic:\ .* | fatal\ error:\ .*                       # Go
      | Exception\ in\ thread\ .*                            # Java
      | Unhandled\ [eE]xception.*                            # C#
      | thread\ .*\ panicked\ at\ .*\n?.*                    # Rust
      | terminate\ called\ .*(?:\n\s+what\(\).*)?            # C++
      | .*Assertion\ .*failed.*                              # C
      | [\w.]+(?:Error|Exception)(?:\ \[\w+\])?:\ .*         # JavaScript
      | (?:Error\ in\ .*:|Error:|ERROR:)(?!\s*[\d.]+$)\s+.*  # R, Julia, JavaScript
    )""",
    re.MULTILINE | re.VERBOSE,
)
_FILE_AND_LINE = re.compile(r"(?<![^\s(])([^\s()]+\.[A-Za-z]{1,5}):(?:line )?(\d{1,9})\b")
_LIBRARY_FRAME = re.compile(
    r"node_modules|\bat (?:java|jdk|sun|kotlin|scala)\.|/src/runtime/|/pkg/mod/|/rustc/|\.cargo/"
)


@dataclass(frozen=True)
class Place:
    file: str
    line: int
    code: str = ""

    def __str__(self) -> str:
        where = f"at {self.file}:{self.line}"
        return f"{where}: {self.code}" if self.code else where


@dataclass(frozen=True)
class Crash:
    reason: str
    place: Place | None = None

    @property
    def kind(self) -> str:
        """What is left of the reason without its particulars: as a rule, an exception's type."""
        return re.split(r"[:\d\n]", self.reason)[0]


def from_exception(error: BaseException) -> Crash:
    frames = traceback.extract_tb(error.__traceback__)
    places = [Place(frame.filename, frame.lineno or 0, frame.line or "") for frame in frames]
    reason = f"{type(error).__name__}: {error}".strip().removesuffix(":")
    return Crash(reason[:MAX_REASON], _own_place(places))


def from_text(text: str) -> Crash | None:
    """Python prints the reason after the stack. Most other languages print it first."""
    text = text.replace("\r\n", "\n")
    if _PYTHON_TRACEBACK in text:
        stack = text.rpartition(_PYTHON_TRACEBACK)[2]
        reason = next((line for line in stack.splitlines() if line[:1].strip()), "an exception")
        places = [Place(file, int(line), code) for file, line, code in _PYTHON_FRAME.findall(stack)]
        return Crash(reason[:MAX_REASON], _own_place(places))
    found = _REASON.search(text)
    if found is None:
        return None
    return Crash(" ".join(found[0].split())[:MAX_REASON], first_place(text[found.start() :]))


def first_place(stack: str) -> Place | None:
    """The first line outside the libraries, in a stack that has the innermost call first."""
    for frame in stack.splitlines():
        found = _FILE_AND_LINE.search(frame)
        if found and not _LIBRARY_FRAME.search(frame):
            return Place(found[1], int(found[2]))
    return None


def _own_place(outermost_first: Iterable[Place]) -> Place | None:
    """The innermost line outside Python's libraries or, if all are within, the innermost."""
    package = Path(__file__).parents[2]
    places = [place for place in outermost_first if not Path(place.file).is_relative_to(package)]
    own = [place for place in places if not _is_library(Path(place.file))]
    return next(reversed(own or places), None)


def _is_library(file: Path) -> bool:
    installed = not {"site-packages", "dist-packages"}.isdisjoint(file.parts)
    built_in = file.name.startswith(("<frozen", "<__array")) or file.suffix in (".pyx", ".pxi")
    return installed or built_in or file.is_relative_to(sysconfig.get_path("stdlib"))
