"""From bytes to text."""

import math

from .cells import quoted

ENCODINGS = ["ascii", "utf_8", "utf_16", "gb18030", "gb2312", "big5", "cp1252"]

# The library scores each reading by how garbled it looks, from 0 up. In a table with only a few
# Chinese characters, a wrong reading can look better than the right one by as much as 0.05.
CLEAR_LEAD = 0.06
# Other encodings seldom keep within GB2312, the everyday part of GB18030, so there less will do.
CLEAR_LEAD_IN_GB2312 = 0.02
GARBLED = 0.2  # the library's own limit; Cyrillic read as cp1252 scores higher


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """Return the text and the name of its encoding."""
    encoding = encoding or _detect(data)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"it cannot be read as {encoding}: give its --encoding") from error
    if "\0" in text:
        raise ValueError(f"it holds NUL characters when read as {encoding}: give its --encoding")
    return text, encoding


def _detect(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A table is no prose, and may look garbled even in UTF-8. So every valid reading is scored.
    found = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    readings = [reading for reading in found if reading.could_be_from_charset != ["gb2312"]]
    if not readings:
        raise ValueError("it is neither text nor xlsx: save it as CSV, or give its --encoding")
    for reading in readings:
        if reading.encoding in ("ascii", "utf_8"):  # other text is next to never valid as these
            return reading.encoding.replace("_", "-")
    best, *others = readings
    if best.chaos > GARBLED:
        line = _foreign_line(str(best))
        raise ValueError(f"it looks garbled as {best.encoding}, {line}: give its --encoding")
    needed = CLEAR_LEAD_IN_GB2312 if "gb2312" in best.could_be_from_charset else CLEAR_LEAD
    if others and others[0].chaos - best.chaos < needed:
        choices = " or ".join(
            f"--encoding {reading.encoding} to read {_foreign_line(str(reading))}"
            for reading in readings
        )
        raise ValueError(f"its encoding is in doubt: give {choices}")
    return best.encoding.replace("_", "-")


def _foreign_line(text: str) -> str:
    return quoted(next((line for line in text.splitlines() if not line.isascii()), text))
