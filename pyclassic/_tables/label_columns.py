"""Reading a column as labels: a category if they recur, text if they hardly do."""

import re
from collections import Counter

import numpy as np

from pyclassic._tables.cells import MISSING, fold, show, tidy
from pyclassic._tables.raw_column import RawColumn
from pyclassic._tables.table import Column

_MOST_NOTES = 5  # about one column's merged spellings
_PLAIN_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")
_WHOLE_NUMBER = re.compile(r"\+?(-?[0-9]+)(?:\.0+)?")


def _key(cell: str) -> str:
    """What the spellings of one label have in common. 1, +1 and 1.0 are one label too."""
    key = fold(cell)
    whole = _WHOLE_NUMBER.fullmatch(key)
    return whole[1] if whole else key


def _drop_missing(raw: RawColumn, spellings: dict[str, list[str]]) -> None:
    """Take the marks for a missing value out of the labels, unless they look like labels here."""
    labels = set()
    if "+" in spellings:
        labels |= {"-", "--"}
    others = [key for key in spellings if key not in MISSING]
    if len(others) >= 3 and all(len(key) == 2 and key.isascii() for key in others):
        labels.add("na")  # Namibia, or North America
    if raw.like:
        labels = {_key(level) for level in raw.like.levels}
    marks = (MISSING - labels) | {_key(mark) for mark in raw.user_marks}
    for key in sorted(marks & spellings.keys()):
        cell = spellings.pop(key)[0]
        if key and key not in raw.user_marks:
            raw.note(cell, "counts as missing", "")
    for key in ("na", "none"):
        if key in spellings and not raw.like:
            raw.note(spellings[key][0], "is read as a label, not as a missing value", "missing")


def _usual_spelling(raw: RawColumn, cells: list[str]) -> str:
    if len(cells) == 1:
        return tidy(cells[0])
    counts: Counter[str] = Counter()
    for cell in cells:
        counts[tidy(cell)] += raw.counts[cell]
    # Of equally common ones, "New York" rather than "NEW  YORK.".
    return min(counts, key=lambda text: (-counts[text], len(text.encode()), text.isupper()))


def _is_text(levels: list[str], present: int) -> bool:
    if len(levels) > 20:
        return len(levels) > present / 2
    return len(levels) == present >= 10


def _in_order(levels: list[str]) -> list[str]:
    return sorted(levels, key=float if all(map(_PLAIN_NUMBER.fullmatch, levels)) else str)


def read_labels(raw: RawColumn) -> Column:
    spellings: dict[str, list[str]] = {}
    for cell in raw.counts:
        spellings.setdefault(_key(cell), []).append(cell)
    _drop_missing(raw, spellings)

    # A second file keeps the first one's levels and codes; its own come after them.
    known = {_key(level): level for level in raw.like.levels} if raw.like else {}
    new = {key: _usual_spelling(raw, cells) for key, cells in spellings.items() if key not in known}
    levels = [*known.values(), *_in_order(list(new.values()))]
    level_of = known | new
    code_of = {level: code for code, level in enumerate(levels)}
    meanings = {cell: code_of[level_of[key]] for key, cells in spellings.items() for cell in cells}
    kind = raw.kind or ("text" if _is_text(levels, raw.count(meanings)) else "category")

    if kind == "category":
        merged = [cell for cell, code in meanings.items() if tidy(cell) != levels[code]]
        for number, cell in enumerate(merged[:_MOST_NOTES], 1):
            rest = len(merged) - number if number == _MOST_NOTES else 0
            more = f" ({rest} more spellings are merged)" if rest else ""
            raw.note(cell, f"is read as the same label as {show(levels[meanings[cell]])}{more}", "")
        if raw.like and new:
            more = f", like {len(new) - 1} more" if len(new) > 1 else ""
            raw.note(spellings[next(iter(new))][0], f"was not in the first file{more}", "")
    codes = raw.spread(meanings, -1, np.intp)
    return Column(raw.name, raw.position, kind, codes=codes, levels=tuple(levels))
