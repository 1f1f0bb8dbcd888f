"""From bytes to JSON values, for traces and replies alike."""

import json
import re
from collections import Counter
from contextlib import suppress

import msgspec

from .fields import MAX_BYTES, Value, check_size
from .numerals import NOT_FINITE, float_reader

_BARE_WORD = re.compile(rf"{NOT_FINITE}|NA\b", re.IGNORECASE | re.ASCII)
_STRING_OR_WORD = re.compile(rf'"(?:[^"\\]|\\.)*+"|({_BARE_WORD.pattern})', _BARE_WORD.flags)


def load(data: bytes) -> object:
    """Read JSON in any Unicode encoding, with infinity and NaN as any language prints them."""
    if len(data) > MAX_BYTES:
        raise ValueError(f"the trace is larger than the limit of {MAX_BYTES // 10**6} MB")
    try:
        text = data.decode(json.detect_encoding(data), "surrogatepass")
        _refuse_early(text)
        return _decode(text)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply; a trace has only 5 levels") from None
    except json.JSONDecodeError as error:
        rest = error.doc[error.pos : error.pos + 20]
        where = f"where it has {rest!r}" if rest else "where it ends"
        raise ValueError(f"not JSON: {error}, {where}") from None
    except UnicodeDecodeError as error:
        raise ValueError(f"not JSON: {error}; write it in UTF-8") from None
    except ValueError as error:  # Python's advice on very long integers is for programmers
        raise ValueError(str(error).partition("; use sys.")[0]) from None


def _decode(text: str) -> object:
    read_float = float_reader(text)
    if read_float is float:  # msgspec is four times as fast, but takes strict JSON only
        with suppress(msgspec.DecodeError, UnicodeEncodeError):
            document: object = msgspec.json.decode(text)
            if msgspec.json.encode(document).count(b":") == text.count(":"):  # no key was repeated
                return document
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_float=read_float)
    try:
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        if not _BARE_WORD.match(text, error.pos):
            raise
    return decoder.decode(_STRING_OR_WORD.sub(_in_pythons_spelling, text))


def _in_pythons_spelling(found: re.Match[str]) -> str:
    if found[1] is None:
        return found[0]
    word = found[1].lower()
    if "inf" not in word:
        return "NaN"
    return "-Infinity" if word.startswith("-") else "Infinity"


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key!r} stands twice in one object")
    return found


class _Outline(msgspec.Struct):
    """The fields that the limits concern, as text."""

    X: msgspec.Raw = msgspec.Raw()
    X_eval: msgspec.Raw = msgspec.Raw()
    y: msgspec.Raw = msgspec.Raw()
    rounds: msgspec.Raw = msgspec.Raw()


def _refuse_early(text: str) -> None:
    """Count rows, rounds and classes in the text: their values would take twenty times the room.

    What cannot be counted so is refused later, once it is read.
    """
    with suppress(msgspec.DecodeError, UnicodeEncodeError):
        outline = _outline(text)
        n_rows = max(_count_rows(bytes(rows)) for rows in (outline.X, outline.X_eval, outline.y))
        rounds = bytes(outline.rounds)
        n_rounds = max(rounds.count(b'"alpha":'), rounds.count(b'"outputs":'))
        check_size(n_rows, n_rounds, n_classes=2)
        classes = msgspec.json.decode(outline.y, type=set[Value])
        check_size(n_rows, n_rounds, len(classes))


def _outline(text: str) -> _Outline:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(text, type=_Outline)
    for word in ("-nan", "NaN", "nan", "Infinity", "inf"):
        text = text.replace(word, "0")
    return msgspec.json.decode(text, type=_Outline)


def _count_rows(text: bytes) -> int:
    is_flat = text.find(b"[", 1) < 0 and b"{" not in text
    if b'"' in text:  # a string may hold brackets and commas, so only a flat list is counted
        return (text.count(b'"') - text.count(b'\\"')) // 2 if is_flat else 0
    if is_flat:
        return text.count(b",") + 1
    if re.match(rb"\[\s*\[\s*\[", text):  # each cell is in a list of its own
        return 0
    return text.count(b"[") - 1
