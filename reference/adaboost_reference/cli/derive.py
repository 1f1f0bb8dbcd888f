"""`adaboost-ref derive`: show the derivation and check each step."""

import argparse
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from rich.console import Console

from adaboost_derivations.page import page
from adaboost_derivations.proof import Claim, Result
from adaboost_derivations.steps import STEPS, derive

from ..outputs import write_file
from ..page.text import printable

WIDTH = 80
MARGIN = " " * 4
GLUE = "\N{NO-BREAK SPACE}"

LEGEND = (
    "sympy checks every formula below, calling the code that `boost` runs on symbols. Row i has "
    "the label `y_i = ±1` and the weak classifier's answer `G(x_i) = ±1`. Weights are symbols, but "
    "the number of rows is fixed, with every pair of signs among them, so `0 < e_m < 1`. The sign "
    "`:=` only introduces a name. The prose, which joins the steps, is not checked."
)


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Left to itself rich would exit 1, which here means that a step failed."""
        self.quiet = True
        raise BrokenPipeError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--markdown",
        type=Path,
        metavar="FILE",
        help="if every step holds, also write the derivation to FILE as a page",
    )


def run(args: argparse.Namespace) -> int:
    console = _Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    console.print("The derivation of AdaBoost\n", style="bold")
    console.print(_wrap(LEGEND, ""))
    done: list[tuple[str, int, Result]] = []
    for part, number, result in derive():
        if not done or done[-1][0] != part:
            console.print("\n" + f"── {part} ".ljust(WIDTH, "─"), style="bold blue")
        for text, style in _step(number, result):
            console.print(text, style=style)
        if result.failure:
            verdict = f"FAIL  step {number} of {len(STEPS)}. The rest were not checked."
            console.print("\n" + verdict, style="bold red")
            return 1
        done.append((part, number, result))
    if args.markdown:
        write_file(args.markdown, page(done).encode())
    verdict = f'All {len(done)} steps hold, within what each says under "Not checked".'
    console.print("\n" + verdict, style="bold green")
    return 0


def _step(number: int, result: Result) -> Iterator[tuple[str, str]]:
    """Blocks of text, each with its style."""
    step, failure = result.step, result.failure
    yield f"\n{number:>2}  {step.title}", "bold"
    if step.source:
        yield MARGIN + step.source, "dim"
    yield _wrap(step.why, MARGIN) + "\n", ""
    if not failure:
        yield "\n".join(map(_chain, result.claims)) + "\n", "cyan"
        for i, (label, text) in enumerate(result.scope()):
            yield _wrap(f"{label} {text}", MARGIN if i else "  ✓ "), "dim" if i else "green"
        return
    if failure.link:
        yield _chain(failure.link) + "\n", "red"
    yield _wrap(printable(failure.reason), "  ✗ "), "bold red"
    if suspects := result.notes("runs"):
        yield _wrap("This step runs " + ", ".join(suspects), MARGIN), ""


def _chain(claim: Claim) -> str:
    """On one line if it fits, or else with its relations one below the other."""
    indent, remark = MARGIN * 2, claim.remark and MARGIN + claim.remark.replace("`", "")
    if len(line := indent + claim.text + remark) <= WIDTH:
        return line
    first, *rest = (term.text for term in claim.terms)
    links = [f"{r:>2} {text}" for r, text in zip(claim.relations, rest, strict=True)]
    hang = " " * (len(first) + claim.relations[0].startswith(":"))
    if len(indent + hang + max(links, key=len) + remark) > WIDTH:
        return f"\n{indent} ".join([indent + first, *links]) + remark
    return indent + first.ljust(len(hang)) + f"\n{indent}{hang}".join(links) + remark


def _wrap(prose: str, start: str) -> str:
    """Break lines between words, but not inside mathematics."""
    glued = re.sub(r"`(.+?)`", lambda match: match[1].replace(" ", GLUE), prose)
    indent = " " * len(start)
    return textwrap.fill(glued, WIDTH, initial_indent=start, subsequent_indent=indent).replace(
        GLUE, " "
    )
