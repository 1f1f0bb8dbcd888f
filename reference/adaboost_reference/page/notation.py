"""The notation of formulas, which is plain Unicode, and its translation into TeX.

`a / b` is a fraction of the two words beside the stroke, where brackets make one word of several.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .numerals import SUBSCRIPTS

INLINE = re.compile(r"\$(.+?)\$")  # a formula inside prose
RELATIONS = (":=", "=", "≈", "<", "≤", ">", "≥")

_REWRITES = [
    (r"(\d*√\d+|\d+)/(\d+)", r"\\frac{\1}{\2}"),
    (r"√(\d+)", r"\\sqrt{\1}"),
    (r"(?<=\d)e\+?(−?)0*(\d+)", r" × 10^{\1\2}"),
    (f"[{SUBSCRIPTS}]+", r"_{\g<0>}"),
    (r"\b(ln|exp)\b", r"\\\1"),
    (r"(?<=[ΣΠ])_([a-z]{2,})", r"_{\1}"),
    (r"(?<![\\A-Za-z])[a-z]{2,}(_[a-z]+)*", r"\\text{\g<0>}"),
    (r"(?<=[a-z])_(?=[a-z_]+\})", r"\\_"),  # in the name of a function
]
_SYMBOLS = str.maketrans(
    dict(zip(SUBSCRIPTS, "0123456789", strict=True))
    | {"α": r"\alpha ", "β": r"\beta ", "γ": r"\gamma ", "δ": r"\delta ", "ν": r"\nu "}
    | {"Σ": r"\sum ", "Π": r"\prod ", "½": r"\tfrac{1}{2}", "∞": r"\infty ", "ℝ": r"\mathbb{R}"}
    | {"−": "-", "±": r"\pm ", "×": r"\times ", "…": r"\cdots ", "²": "^2", "′": "'", "″": "''"}
    | {"≈": r"\approx ", "≤": r"\le ", "≥": r"\ge ", "≠": r"\ne ", "∈": r"\in "}
    | {"<": r"\lt ", ">": r"\gt "}  # GitHub would take a bare < for HTML
)


class _Word(NamedTuple):
    tex: str
    unbracketed: str  # as it stands above or below a fraction's bar


def tex(formula: str) -> str:
    spaced = formula.replace(", ", " , ")  # a comma is no part of a fraction
    tokens = filter(None, re.split(r"(√?\(|\)| )", spaced))
    text = _up_to_closing_bracket(tokens)
    text = re.sub(r" +(?=[ _^},]|$)", "", text)
    return re.sub(r"(\\text\{[^{}]*)\} (?=[\\\w])", r"\1 }", text)  # TeX drops other spaces


def links(formula: str) -> list[str]:
    """The formula, cut before each relation outside brackets: `a`, `= b`, `≤ c`."""
    pieces: list[list[str]] = [[]]
    depth = 0
    for word in formula.split(" "):
        if word in RELATIONS and depth == 0:
            pieces.append([])
        pieces[-1].append(word)
        depth += word.count("(") - word.count(")")
    return [" ".join(piece) for piece in pieces]


def _up_to_closing_bracket(tokens: Iterator[str]) -> str:
    words: list[list[_Word]] = [[]]
    for token in tokens:
        if token == ")":
            break
        if token == " ":
            words.append([])
        else:
            words[-1].append(_piece(token, tokens))
    return _with_fractions([_joined(pieces) for pieces in words])


def _piece(token: str, rest: Iterator[str]) -> _Word:
    if token == "(":
        inside = _up_to_closing_bracket(rest)
        return _Word(rf"\left({inside}\right)", inside)
    if token == "√(":
        root = rf"\sqrt{{{_up_to_closing_bracket(rest)}}}"
        return _Word(root, root)
    text = _symbols(token)
    return _Word(text, text)


def _symbols(text: str) -> str:
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return text.translate(_SYMBOLS)


def _joined(pieces: list[_Word]) -> _Word:
    if len(pieces) == 1:
        return pieces[0]
    text = "".join(piece.tex for piece in pieces)
    return _Word(text, text)


def _with_fractions(words: list[_Word]) -> str:
    done: list[_Word] = []
    for word in words:
        if len(done) >= 2 and done[-1].tex == "/":
            fraction = rf"\frac{{{done[-2].unbracketed}}}{{{word.unbracketed}}}"
            done[-2:] = [_Word(fraction, fraction)]
        else:
            done.append(word)
    return " ".join(word.tex for word in done)
