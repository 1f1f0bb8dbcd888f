"""The derivation as a Markdown page, with the mathematics that GitHub renders."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
import sympy

from .proof import Claim, Result
from .rounds import li_hang
from .terms import Term, Value, to_tex

COMMAND = "adaboost-ref derive --markdown derivations/README.md"
LINE = 56  # characters of a claim's text that fit on one line of the page

INTRODUCTION = f"""\
# The derivation of AdaBoost

From the exponential loss to the error bound, in steps that sympy checks. The proofs call the
functions of [formulas.py](../reference/adaboost_reference/formulas.py) and
[variants.py](../reference/adaboost_reference/variants.py) on symbols, so they are about the code
that runs. Each displayed formula is printed from the object that was checked. The prose is not
checked.

```sh
adaboost-ref derive    # show and check every step; exit 1 if one fails
{COMMAND}    # regenerate this page
```
"""

NOTATION = """\
Row `i` has the label `y_i = ±1`, and the weak classifier answers `G(x_i) = ±1`. The score after
`m` rounds is `f_m`. A plain `α` is any step length, and `α_m` is the one that AdaBoost takes.
`I` is 1 where its condition holds and 0 elsewhere, and `t` is any positive distance.
The sign `:=` only introduces a name, and proves nothing.

Numbers such as (8.2) are those of 李航, 《统计学习方法》, chapter 8. Numbers such as (1.9)
are those of the Chinese tutorial that retells StatQuest's heart-disease example (its code is in
whisperH/AlgorithmsAndMeachineLearning). The tutorial writes `w_i` for our `u_i`.

The running example is round 1 of 李航's example 8.1. It has `x = 0, 1, ..., 9` with the labels
`+1, +1, +1, −1, −1, −1, +1, +1, +1, −1`, and `G` says `+1` for `x < 2.5`, so it is wrong at
`x = 6, 7, 8`. Its numbers illustrate the steps and prove nothing.
"""

LIMITS = """\
Every link of every displayed chain is proved for all the values that its step states. An equation
is proved by reducing the difference of its sides to 0. An inequality is proved by factoring that
difference, or that of the sides' logarithms or squares, until its sign is plain. Numbers are
substituted only to look for a counterexample.

Each step lists what it uses that sympy does not check:

- **The number of rows is fixed.** The weights are symbols, but there are four rows, one for each
  pair of signs of `y_i` and `G(x_i)`, or eight where two classifiers are compared. Rows of one
  kind enter each sum through their total weight, and a missing kind is the limit of weight 0. That
  argument carries a step to any number of rows, provided that the code treats every number alike.
- **Inductions.** The passage from round `m − 1` to round `m` is checked on symbols. The conclusion
  that the statement holds for every `m` is not.
- **Lemmas**, which are named where they are used, and the joining of one step to the next.

Positive weights on right and wrong rows mean `0 < e_m < 1`. A perfect classifier has no finite
`α_m`, and is outside these proofs. So are rounding, learning rates, AdaBoost.M1 and the search
for stumps. The checker, [algebra.py](adaboost_derivations/algebra.py), and sympy are trusted.
"""


def page(results: Iterable[tuple[str, int, Result]]) -> str:
    parts: dict[str, list[str]] = {}
    for part, number, result in results:
        parts.setdefault(part, []).extend(_step(number, result))
    sections = {"Notation": [_prose(NOTATION)], **parts, "What is proved": [_prose(LIMITS)]}
    contents = "\n".join(f"- [{title}](#{_anchor(title)})" for title in sections)
    blocks = [INTRODUCTION, contents]
    for title, section in sections.items():
        blocks += [f"## {title}", *section]
    return "\n\n".join(block.strip() for block in blocks) + "\n"


def _step(number: int, result: Result) -> Iterator[str]:
    step = result.step
    yield f"### {number}. {step.title}"
    yield _prose(step.why) + f" *({step.source})*" * bool(step.source)
    yield from (f"```math\n{_chain(claim)}\n```" for claim in result.claims)
    yield "\n".join(f"- **{label}** {_prose(text)}" for label, text in result.scope())
    if example := [_worked(term) for term in step.example(li_hang())]:
        yield "> **In 李航's first round:** " + "; ".join(example) + "."


def _chain(claim: Claim) -> str:
    first, *rest = claim.terms
    links = [f"{to_tex(r)} {term.tex}" for r, term in zip(claim.relations, rest, strict=True)]
    words = re.sub(r"`(.+?)`", lambda match: "}" + to_tex(match[1]) + r"\text{", claim.remark)
    remark = rf" \qquad \text{{{words}}}".removesuffix(r"\text{}") * bool(words)
    if len(links) == 1 or len(claim.text) <= LINE:
        return " ".join([first.tex, *links]) + remark
    body = " \\\\\n&".join(links)
    return f"\\begin{{aligned}}\n{first.tex} &{body}{remark}\n\\end{{aligned}}"


def _worked(term: Term) -> str:
    if np.ndim(term.value) == 0 or len(set(term.value)) == 1:
        return f"$`{term.tex} = {_number(np.ravel(term.value)[0])}`$"
    return " and ".join(
        f"$`{term.tex} = {_number(value)}`$ on the {rows.text} rows"
        for rows in (li_hang().right, li_hang().wrong)
        for value in dict.fromkeys(term.value[rows.value])
    )


def _number(x: Value) -> str:
    """The exact value and, unless it has a symbol in it, four decimals."""
    if x.free_symbols or x.is_Integer:
        return _exact(x)
    relation = "=" if (x * 10**4).is_Integer else r"\approx"
    return f"{_exact(x)} {relation} {round(float(x), 4)}"


def _exact(x: Value) -> str:
    """As the book writes it. sympy has ln 7 − ln 3, and an operatorname that GitHub refuses."""
    for factor, tex in ((1, r"\ln"), (2, r"\tfrac{1}{2} \ln")):
        if x.has(sympy.log) and (odds := sympy.exp(factor * x).simplify()).is_Rational:
            return tex + _exact(odds)
    text: str = sympy.latex(x.replace(sympy.exp, sympy.Function("exp")), ln_notation=True)
    return text.replace(r"\operatorname{exp}", r"\exp").replace("α", r"\alpha")


def _prose(text: str) -> str:
    return re.sub(r"`(.+?)`", lambda match: f"$`{to_tex(match[1])}`$", text)


def _anchor(title: str) -> str:
    return re.sub(r"[^\w ]", "", title.lower()).replace(" ", "-")
