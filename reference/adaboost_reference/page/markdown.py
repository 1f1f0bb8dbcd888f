"""A page in GitHub's Markdown, with the formulas in TeX."""

import re
from collections.abc import Iterable

from .blocks import Block, Check, Formula, Grid, Heading, Prose, Text
from .notation import INLINE, links, tex
from .text import one_line

MAX_FORMULA = 80  # characters of notation that fit across a page on GitHub


def markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_written, blocks)) + "\n"


def _written(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_escaped(text)}"
        case Text(text):
            return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", _escaped(text))  # or it starts a list
        case Prose(text):
            return INLINE.sub(lambda formula: f"$`{tex(formula[1])}`$", text)
        case Formula():
            return _displayed(block)
        case Check(text, holds):
            return f"{'✓' if holds else '✗'} {_escaped(text)}"
        case Grid(header, rows):
            lines = [header, ["---"] * len(header), *rows]
            return "\n".join(f"| {' | '.join(map(_escaped, line))} |" for line in lines)


def _displayed(formula: Formula) -> str:
    tag = rf" \qquad ({formula.number})" if formula.number else ""
    first, *rest = map(tex, links(formula.text))
    if len(formula.text) > MAX_FORMULA and len(rest) > 1:
        lines = " \\cr &".join(rest)
        body = rf"\begin{{aligned}} {first} &{lines}{tag} \end{{aligned}}"
    else:
        body = " ".join([first, *rest]) + tag
    if r"\_" in body:  # between dollar signs, GitHub would remove this backslash
        return f"```math\n{body}\n```"
    return f"$$\n{body}\n$$"


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>&|~#]|(?<=www)\.", r"\\\g<0>", one_line(text).strip(" "))
    # GitHub looks for mathematics, mentions and emoji after it has removed the backslashes.
    text = re.sub(r"[$@]|:(?=\S)", r"<span>\g<0></span>", text)
    return text.replace("$", "&#36;")  # Jupyter pairs dollar signs before it reads any Markdown
