"""Telling names from examples: whether a table has a header, and which way it runs."""

from collections.abc import Sequence

from .cells import counts_up, is_missing, is_number, is_word, key, meaning, names_rows, quoted, tidy
from .limits import SAMPLE

Cells = Sequence[str]


def is_sideways(columns: Sequence[Cells]) -> bool:
    """Whether each example is a column, as books print small tables."""
    if not 1 < len(columns[0]) < len(columns) - 1:
        return False
    names = columns[0]
    rows = list(zip(*columns[1:SAMPLE], strict=True))
    top, bottom = rows[0], rows[-1]
    if len(rows) == 2 and all(map(is_word, names)) and all(map(is_number, top)):
        return True  # upright, it would hold one example
    if not _like_labels(bottom) or not all(map(_of_one_kind, rows)):
        return False
    last = columns[-1][1:]
    names_at_left = all(map(is_word, names[1:])) and _all_differ(names)
    labels_at_right = _of_one_kind(last) and len(set(map(meaning, last))) < len(last)
    if all(map(is_word, top)) and _all_differ(top):  # a header, or people's names
        return names_at_left and not labels_at_right and names_rows(names[0])
    if names_at_left and (counts_up(top) or not labels_at_right):
        return True
    if names_at_left or len(set(map(meaning, columns[-1]))) == len(names):
        raise ValueError("an example may be a row or a column: give --sideways or --no-sideways")
    return False


def rows_above_header(columns: Sequence[Cells]) -> int:
    """How many full rows stand above a header, as "Homework 1" does above "x y"."""
    numeric = [column for column in columns if _mostly_numbers(column[len(column) // 2 :])]
    rows = enumerate(zip(*numeric, strict=True))
    first_example = next((i for i, cells in rows if all(map(is_number, cells))), 0)
    header = first_example - 1
    if header < 1 or not all(is_word(column[header]) for column in numeric):
        return 0
    if any(_first_recurs(column[header:]) for column in columns):
        return 0
    return header


def has_header(columns: Sequence[Cells]) -> bool:
    """A word above numbers speaks for a header; a value that recurs below speaks against one."""
    above_numbers = _above_numbers(columns)
    numbers = [cell for cell in above_numbers if is_number(cell)]
    has_words = any(map(is_word, above_numbers))
    labels = columns[-1]
    if numbers:
        new_label = _like_labels(labels[1:]) and not (
            _first_recurs(labels) or is_missing(labels[0])
        )
        from_zero = counts_up(numbers) and meaning(numbers[0]) == 0  # as pandas names columns
        if from_zero and (new_label or has_words or not columns[0][0].strip()):
            return True
        numbered = counts_up(numbers) and len(numbers) >= len(columns) > 2
        header, in_doubt = False, has_words or new_label or numbered
    elif has_words:
        header = True
        in_doubt = _first_recurs(labels) and key(labels[0]) != "y"  # y stands for yes, too
    else:
        recurring = [_first_recurs(column) for column in columns]
        header = not any(recurring)
        in_doubt = any(recurring) and not all(recurring[1:])
    if in_doubt:
        first = quoted(", ".join(tidy(column[0]) for column in columns))
        raise ValueError(f"{first} may be names or an example: give --header or --no-header")
    return header


def titles_run_down(columns: Sequence[Cells], titles: set[str]) -> bool:
    """Whether a second table is sideways, to judge by the first one's titles."""
    top = [column[0] for column in columns]
    if titles <= set(map(key, top)) and not any(map(is_number, top)):
        return False
    return any(map(is_word, titles)) and titles <= set(map(key, columns[0][:SAMPLE]))


def repeats_titles(columns: Sequence[Cells], titles: set[str]) -> bool:
    """Whether a second table has a header, to judge by the first one's titles."""
    top = {key(column[0]) for column in columns}
    if 2 * len(titles & top) > len(titles):
        return True
    above_numbers = _above_numbers(columns)
    return bool(above_numbers) and all(map(is_word, above_numbers))


def _above_numbers(columns: Sequence[Cells]) -> list[str]:
    return [column[0] for column in columns if _mostly_numbers(column[1:])]


def _mostly_numbers(cells: Cells) -> bool:
    return 2 * sum(map(is_word, cells)) < len(cells)


def _of_one_kind(cells: Cells) -> bool:
    return len({is_word(cell) for cell in cells if not is_missing(cell)}) < 2


def _all_differ(cells: Cells) -> bool:
    return len(set(map(key, cells))) == len(cells)


def _like_labels(cells: Cells) -> bool:
    """Whether there are two values or more, with two cells for each on average."""
    values = {meaning(cell) for cell in cells if not is_missing(cell)}
    return 2 <= len(values) <= len(cells) / 2


def _first_recurs(cells: Cells) -> bool:
    return meaning(cells[0]) in map(meaning, cells[1:])
