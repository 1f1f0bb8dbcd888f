"""What a cell says, however it was typed."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

_PLAIN = (
    {chr(0xFEE0 + c): chr(c) for c in range(0x21, 0x7F)}  # full-width forms
    | dict.fromkeys("−–—‐‑﹣", "-")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff", "")
)
_FANCY = re.compile(f"[{''.join(_PLAIN)}]")
_NUMBER = re.compile(r"(?!.*\.\.)[-+]?[.,]?\d[\d., ]*(e[-+]?\d+)?", re.IGNORECASE)
_QUANTITY = re.compile(  # $5, 12%, 70kg, 1/2, 12:30, 2024-01-31
    r"[$€£¥￥(]?[-+]?[\d.,]*\d\D{0,8}|-?\d+[/:][\d:]+|\d+[-/.年]\d+[-/.月]\d+.*"
)
_MISSING = re.compile(r"|\?+|n/?a|nan|null|<na>|#n/a|#[a-z/0]+[!?]")
_INFINITE = re.compile(r"[-+]?(inf|infinity|∞)")
_ROW_NAMES = re.compile(
    r"#|i|n[or]|num|number|idx|index|id|row|sample|example|instance|obs|case|name|unnamed:0"
    r"|(row|roll|record|sample|serial|case|patient|student|customer|user|passenger|s[lr]?)"
    r"[._]?(id|no|number|name)"
    r"|.*(_id|[序编編学學工考][号號]|姓名)|行号|样本|樣本|名字|名称|名稱"
)
LONGEST_QUOTE = 40  # characters of a cell that fit in a one-line message


class NumberCell(str):
    """A number that a spreadsheet stored as one, as Python writes it. No notation applies to it."""

    __slots__ = ()


def plain(text: str) -> str:
    """Full-width characters, typeset dashes and apostrophes, as a plain keyboard gives them."""
    return text if text.isascii() else _FANCY.sub(lambda found: _PLAIN[found[0]], text)


def tidy(cell: str) -> str:
    """With single spaces between its words, and none around them."""
    return " ".join(cell.split())


def key(cell: str) -> str:
    """Cells that differ only in letter case, width, spaces or a full stop have the same key."""
    bare = "".join(plain(cell).split())
    return unicodedata.normalize("NFC", bare.casefold()).rstrip(".。")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(tidy(plain(cell))))


def is_quantity(cell: str) -> bool:
    """Whether it is a number with a unit, a fraction, a time or a date."""
    return ".." not in cell and bool(_QUANTITY.fullmatch(key(cell)))


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(key(cell)))


def is_infinite(cell: str) -> bool:
    return bool(_INFINITE.fullmatch(key(cell)))


def is_sign(cell: str) -> bool:
    return key(cell) in ("+", "-")


def is_word(cell: str) -> bool:
    return not (is_number(cell) or is_infinite(cell) or is_missing(cell) or is_sign(cell))


def meaning(cell: str) -> float | str:
    """Enough to tell whether two cells agree, before the decimal mark is known."""
    if cell.isdecimal():
        return float(cell)
    try:
        return float(plain(cell).replace(",", ".")) if is_number(cell) else key(cell)
    except ValueError:
        return key(cell)


def counts_up(cells: Sequence[str]) -> bool:
    """Whether they are whole numbers, each one more than the last."""
    return len(cells) > 1 and all(
        isinstance(a, float) and a.is_integer() and a + 1 == b
        for a, b in pairwise(map(meaning, cells))
    )


def names_rows(title: str) -> bool:
    """Whether a column with this title is meant to number or name the rows."""
    return bool(_ROW_NAMES.fullmatch(key(title)) or re.search(r"( [Ii][Dd]|[^A-Z]I[Dd])$", title))


def quoted(text: str) -> str:
    if len(text) > LONGEST_QUOTE:
        text = text[: LONGEST_QUOTE - 1] + "…"
    return repr(text)


def listed(names: Sequence[str], most: int = 12) -> str:
    """The names with commas between, or the first few of many."""
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown
