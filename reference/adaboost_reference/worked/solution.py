"""A fitted model as the worked solution that a textbook would print."""

from collections.abc import Iterator
from typing import Literal, SupportsFloat

from ..algorithm import Round
from ..arithmetic import N
from ..page.blocks import Block, Formula, Grid, Heading, Text
from ..page.english import counted
from ..page.numerals import both, decimal, subscript
from ..stopping import Stop
from ..stumps import Stump
from .conditions import Condition
from .round import abridged, worked_rounds
from .setting import setting
from .votes import training_votes
from .words import Words

Detail = Literal["auto", "full", "compact"]

# "auto" is full up to these, which is as far as a calculation by hand goes.
FULL_ROWS = 30
FULL_ROUNDS = 10


def is_full(detail: Detail, n_rows: int, n_rounds: int) -> bool:
    if detail == "auto":
        return n_rows <= FULL_ROWS and n_rounds <= FULL_ROUNDS
    return detail == "full"


def worked(
    words: Words[N], detail: Detail = "auto", most_lines: int | None = None
) -> Iterator[Block]:
    """The "full" form works through every round, and "compact" gives each one line.

    The headings are of level 2, so that a title can go above.
    """
    model = words.model
    full = is_full(detail, len(model.X), len(model.rounds))
    yield Text(setting(words))
    if full:
        yield from worked_rounds(words)
    elif model.rounds:
        yield Heading("Rounds")
        yield from compact_rounds(words, most_lines)
    yield from _final(words)
    if full and model.rounds:
        yield _classifiers(words)
        yield from training_votes(words)


def compact_rounds(words: Words[N], most_lines: int | None = None) -> Iterator[Block]:
    """A table with one line for each round, or for the first and last ones."""
    model = words.model
    lines = []
    bounded = False
    shown = shown_rounds(len(model.rounds), most_lines)
    for stage in model.stages():
        if stage.m in shown:
            line = [*round_line(stage.m, stage.step.round, words), decimal(stage.error)]
            if stage.bound is not None:
                line.append(decimal(stage.bound))
                bounded = True
            lines.append(line)

    header = [*round_header(words), "error"]
    key = "“error” is the ensemble's training error"
    if bounded:
        header.append("ΠZ")
        key += ", and ΠZ its bound"
    if len(words.classes) == 2 and isinstance(model.rounds[0].classifier, Stump | Condition):
        key = f"A {words.noun} gives the other label to the other rows. {key}"
    yield Text(f"{key}.")
    yield Grid(header, with_gap(lines, len(model.rounds)))


def shown_rounds(n_rounds: int, most_lines: int | None) -> set[int]:
    """The numbers of all rounds or, if they are too many, of the first and the last ones."""
    rounds = range(1, n_rounds + 1)
    if most_lines is None or n_rounds <= most_lines:
        return set(rounds)
    return {*rounds[: most_lines // 2], *rounds[-(most_lines // 2) :]}


def with_gap(lines: list[list[str]], n_rounds: int) -> list[list[str]]:
    """Mark where `shown_rounds` has left rounds out."""
    if len(lines) == n_rounds:
        return lines
    half = len(lines) // 2
    return [*lines[:half], ["…" for _ in lines[0]], *lines[half:]]


def round_header(words: Words[N]) -> list[str]:
    if words.model.settings.rule.real_valued:
        return ["m", words.noun, "Z"]
    return ["m", words.noun, "e", "α", "Z"]


def round_line(m: int, r: Round[N], words: Words[N]) -> list[str]:
    numbers: list[SupportsFloat] = [r.error, r.alpha, r.normalizer]
    if words.model.settings.rule.real_valued:
        numbers = [r.normalizer]
    name = words.classifier(r.classifier, brief=len(words.classes) == 2)
    return [str(m), name, *map(decimal, numbers)]


def stop_note(words: Words[N]) -> Iterator[Block]:
    model = words.model
    if model.stop_reason is not Stop.DONE:
        yield Text(f"Stopped after {counted(len(model.rounds), 'round')}: {model.stop_reason}.")


def _final(words: Words[N]) -> Iterator[Block]:
    model, name = words.model, words.label_name
    first, last = words.label(words.classes[0]), words.label(words.classes[-1])
    yield Heading("The final classifier")
    yield from stop_note(words)
    if not model.rounds:
        yield Text(f"Every vote is tied, so every row gets the last of the classes: {last}.")
    elif len(words.classes) > 2:
        vote = f"Each {words.noun} casts α votes for the class that it names."
        if model.settings.rule.real_valued:
            vote = "A class's votes are the sum of its outputs, times the learning rate."
        tie = "a tie goes to the one that sorts last"
        yield Text(f"{vote} {name} is the class with the most votes; {tie}.")
    else:
        terms = [_term(m, r.alpha) for m, r in enumerate(model.rounds, 1)]
        terms = terms if len(terms) <= FULL_ROUNDS else abridged(terms)
        yield Formula("f(x) = " + " + ".join(terms).replace("+ −", "− "), "8.6")
        yield Formula("G(x) = sign f(x)", "8.7")
        yield Text(f"So {name} is {last} where f(x) ≥ 0, and {first} elsewhere.")


def _term(m: int, alpha: SupportsFloat) -> str:
    vote = f"G{subscript(m)}(x)"
    return vote if float(alpha) == 1 else f"{decimal(alpha)} {vote}"


def _classifiers(words: Words[N]) -> Grid:
    rounds = list(enumerate(words.model.rounds, 1))
    if words.model.settings.rule.real_valued:
        lines = [[f"G{subscript(m)}", words.classifier(r.classifier)] for m, r in rounds]
        return Grid(["", words.noun], lines)
    lines = [[f"G{subscript(m)}", words.classifier(r.classifier), both(r.alpha)] for m, r in rounds]
    return Grid(["", words.noun, "α"], lines)
