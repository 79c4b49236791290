"""Writing CSV that a spreadsheet opens safely."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, compress

import numpy as np

from pyclassic._tables.cells import EXACT
from pyclassic._tables.names import distinct_names
from pyclassic._tables.table import Table

_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@－＝＋＠]")
_HARMLESS = re.compile(r" *[-+](?:[$€£¥₩]?[0-9.,][0-9.,\xa0 ]*(?:[eE][-+]?[0-9]+)?[%€]?)?")


def _text(value: object, decimal: str) -> str:
    if isinstance(value, float | np.floating):
        return "" if math.isnan(value) else str(value).replace(".", decimal)
    text = "" if value is None else str(value)
    if text.startswith(EXACT):
        return text[1:].replace(".", decimal)
    # A leading apostrophe is how spreadsheets themselves mark a cell as text.
    return "'" + text if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def write_csv(
    header: Sequence[str],
    rows: Iterable[Iterable[object]],
    separator: str = ",",
    decimal: str = ".",
) -> bytes:
    """A CSV file in which no cell runs as a formula. None and NaN become empty cells."""
    # Without the byte-order mark, Excel reads UTF-8 in the system's code page.
    with io.TextIOWrapper(file := io.BytesIO(), "utf-8-sig", "replace", newline="") as text:
        writer = csv.writer(text, delimiter=separator)
        writer.writerows([_text(value, decimal) for value in row] for row in chain([header], rows))
        text.flush()
        return file.getvalue()


def write_beside(
    table: Table, added: Mapping[str, Iterable[object]], keep: Iterable[object] | None = None
) -> bytes:
    """The table as it was written, with `added` columns; only the rows where `keep` is true."""
    header = distinct_names([*filter(None, table.heading), *added])
    rows: Iterable[list[object]] = (
        [*compress(cells, table.heading), *more]
        for cells, *more in zip(table.grid.rows(), *added.values(), strict=True)
    )
    decimal = table.options.decimal
    separator = ";" if decimal == "," or table.options.separator == ";" else ","
    return write_csv(header, rows if keep is None else compress(rows, keep), separator, decimal)
