"""Reading `--classifier "x < 2.5"` in the terms of a table."""

import re

from ..tables import Training
from ..tables.cells import is_number, plain, quoted
from ..typedefs import Label
from .conditions import COMPARISONS, Condition

SPELLINGS = {"<=": "≤", "⩽": "≤", "≦": "≤", ">=": "≥", "⩾": "≥", "≧": "≥", "==": "=", "!=": "≠"}
MIRRORED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤"}  # 2.5 > x is x < 2.5

_SIGN = re.compile("|".join([*SPELLINGS, *COMPARISONS]))


def read_condition(text: str, table: Training, positive: Label, negative: Label) -> Condition:
    """Names and categories may hold signs of their own, so each sign in the text is tried."""
    of_names, of_values = [], []  # why each reading failed
    for name, sign, written in _readings(text):
        try:
            feature = table.find_feature(name.strip())
        except ValueError as error:
            of_names.append(str(error))
            continue
        try:
            value = _value(table, feature, sign, written)
        except ValueError as error:
            of_values.append(str(error))
            continue
        return Condition(feature, sign, value, positive, negative)
    form = 'give a column, one of <, <=, >, >=, = and !=, and a value, as in "x < 2.5"'
    reason = [*of_values, *of_names, form][0]
    if len(_SIGN.findall(plain(text))) > 1:
        reason += "; a classifier makes one comparison"
    raise ValueError(f"--classifier {quoted(text)}: {reason}")


def _readings(text: str) -> list[tuple[str, str, str]]:
    """Each way to cut the text into a name, a sign and a value."""
    readings = []
    for found in _SIGN.finditer(plain(text)):
        sign = SPELLINGS.get(found[0], found[0])
        before, after = found.string[: found.start()], found.string[found.end() :]
        if is_number(before) and not is_number(after):
            readings.append((after, MIRRORED.get(sign, sign), before))
        readings.append((before, sign, after))
    return readings


def _value(table: Training, feature: int, sign: str, written: str) -> float | str:
    if sign in MIRRORED and isinstance(table.X[0, feature], str):
        name = table.features[feature].name
        raise ValueError(f"{name} holds categories, which have no order: compare with =")
    return table.read_value(feature, written.strip())
