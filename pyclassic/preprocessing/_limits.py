"""How large a transformer's output may be. It is checked before any memory is spent."""

MAX_COLUMNS = 1_000_000
MAX_CELLS = 250_000_000  # 2 GB of float64


def check_output_size(owner: str, n_rows: int, n_columns: int, advice: str) -> None:
    if n_columns > MAX_COLUMNS:
        raise ValueError(f"{owner} would make more than {MAX_COLUMNS:,} columns. {advice}")
    if n_rows * n_columns > MAX_CELLS:
        raise ValueError(
            f"{owner} would make {n_rows:,} rows of {n_columns:,} columns, which is more than "
            f"its limit of {MAX_CELLS:,} numbers. {advice}"
        )
