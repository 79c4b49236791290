"""How large a table may be. The browser has little memory, and cannot recover from running out."""

MB = 1024 * 1024

MAX_BYTES = 50 * MB
MAX_ROWS = 500_000
MAX_FEATURES = 2_000
MAX_COLUMNS = MAX_FEATURES + 2  # with a target and an id
MAX_CELLS = 20_000_000
MAX_CLASSES = 100

MAX_LINES = 4 * MAX_ROWS  # empty lines and line breaks inside cells count too
MAX_ROW_CHARACTERS = 1_000_000
MAX_LIBSVM_INDEX = MAX_FEATURES

MAX_UNPACKED_BYTES = 200 * MB
# A sheet is loaded as a full rectangle, from A1 to its last filled row and column.
MAX_WORKBOOK_CELLS = 10_000_000


def check_bytes(size: int) -> None:
    """Refuse a file by its size, which a caller can learn without reading it."""
    if size > MAX_BYTES:
        raise ValueError(f"The file is over the limit of {MAX_BYTES // MB} MB. Use a part of it.")


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise ValueError(f"The file is over the limit of {MAX_ROWS:,} rows or {MAX_LINES:,} lines.")


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table as soon as it is known to have at least so many rows and columns."""
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise ValueError(f"The table is over the limit of {limit:,} {what}. Use a part of it.")
