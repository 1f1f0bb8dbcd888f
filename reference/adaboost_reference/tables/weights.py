"""The column of first weights."""

from dataclasses import replace
from fractions import Fraction

from .cells import is_number
from .columns import Column
from .notation import Notation
from .numeric import read_exactly, read_fraction


def read_weights(column: Column, notation: Notation) -> list[Fraction]:
    """Exact, so that 0.1 and 1/6 stay what an exercise means by them."""
    fractions = {}
    for cell in dict.fromkeys(column.cells):
        fraction = read_fraction(cell)
        if fraction is not None:
            fractions[cell] = fraction
        elif not is_number(cell):
            column.refuse(column.cells.index(cell), "is no weight, such as 2, 0.1 or 1/6")
    rest = replace(column, cells=["0" if cell in fractions else cell for cell in column.cells])
    decimals = zip(column.cells, read_exactly(rest, notation), strict=True)
    weights = [fractions.get(cell, decimal) for cell, decimal in decimals]
    for i, weight in enumerate(weights):
        if weight < 0:
            column.refuse(i, "is negative, which no weight can be")
    if not any(weights):
        raise ValueError(f"the weights, {column.name}, are all 0")
    return weights
