"""A column's cells as categories."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from .cells import is_infinite, is_quantity, key, listed, quoted, tidy
from .columns import Column


def read_categories(column: Column) -> tuple[list[str], list[str]]:
    """Return each cell in its commonest spelling, and a note on any other spellings."""
    if column.as_written:
        return [tidy(cell) for cell in column.cells], []
    counts = Counter(column.cells)
    spellings: dict[str, str] = {}  # by key
    for cell, _ in counts.most_common():
        spellings.setdefault(key(cell), cell)
    _refuse_quantities(column, spellings.values())
    spellings = {k: tidy(cell) for k, cell in spellings.items()}
    others = [cell for cell in counts if tidy(cell) != spellings[key(cell)]]
    if others and sorted(spellings) != sorted(spellings, key=spellings.__getitem__):
        # The class that sorts last counts as +1, and that should not hang on a capital letter.
        spellings = {k: word.lower() for k, word in spellings.items()}
    spelt = {cell: spellings[key(cell)] for cell in counts}
    notes = []
    if others:
        changes = [f"{quoted(tidy(cell))} as {quoted(spelt[cell])}" for cell in others]
        notes.append(f"In {column.name}, read {listed(changes, most=5)}.")
    return [spelt[cell] for cell in column.cells], notes


def respelt(cells: Collection[str], known: Collection[str]) -> list[str]:
    """Each cell as the known category that it spells, if there is one."""
    spellings = {key(word): word for word in sorted(known)}
    spelt = {}
    for cell in set(cells):
        word = tidy(cell)
        spelt[cell] = word if word in known else spellings.get(key(cell), word)
    return [spelt[cell] for cell in cells]


def _refuse_quantities(column: Column, cells: Iterable[str]) -> None:
    """Two cells that differ only in their numbers, as 70kg and 80kg do, are no categories."""
    fault = f"should be a plain number; if it is a category, give --categorical {column.argument}"
    forms = set()
    for cell in cells:
        if is_infinite(cell):
            column.refuse(column.cells.index(cell), fault)
        if is_quantity(cell):
            form = re.sub(r"[-+]?[\d.,]*\d", "0", key(cell))
            if form in forms:
                column.refuse(column.cells.index(cell), fault)
            forms.add(form)
