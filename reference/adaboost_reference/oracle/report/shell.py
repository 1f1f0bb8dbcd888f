"""Commands that the reader can paste into their own shell."""

import re
import shlex
import sys


def command_line(words: list[str]) -> str:
    if sys.platform != "win32":
        return shlex.join(words)
    return " ".join(map(_for_windows, words))


def _for_windows(word: str) -> str:
    """Double quotes are the only ones that cmd and PowerShell both know."""
    if re.fullmatch(r"[\w./\\:+][\w./\\:+-]*|-[\w-]*", word):
        return word
    return '"' + word.replace('"', '\\"') + '"'
