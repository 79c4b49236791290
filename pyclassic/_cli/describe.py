"""``pyclassic describe``: how a file is read, and what its columns hold."""

import argparse
import json
import unicodedata
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from pyclassic._cli.reading import add_reading_arguments, read_file, read_options
from pyclassic._tables import DECIMALS, SEPARATORS, Column, Table, read_table
from pyclassic._tables.cells import show, show_some


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="CSV, TSV, XLSX or LIBSVM's format")
    parser.add_argument("--json", action="store_true", help="print JSON, for programs")
    add_reading_arguments(parser)


def _iso_date(days: float) -> str:
    return str(np.datetime64(round(days * 86400), "s")).removesuffix("T00:00:00")


def _summary(column: Column) -> dict[str, Any]:
    summary: dict[str, Any] = {"name": column.name, "kind": column.kind, "missing": column.missing}
    if column.kind == "category":
        counts = np.bincount(column.codes[~column.is_missing], minlength=len(column.levels))
        summary |= {"levels": list(column.levels), "counts": counts.tolist()}
    elif column.kind == "text":
        summary["distinct"] = len(column.levels)
    elif not (values := column.values[~column.is_missing]).size:
        summary |= {"min": None, "max": None, "mean": None}
    elif column.kind == "date":
        summary |= {"min": _iso_date(values.min()), "max": _iso_date(values.max())}
    else:
        scale = 2.0**64 if np.abs(values).max() > 1e300 else 1.0  # or the sum would overflow
        mean = np.mean(values / scale) * scale
        summary |= {"min": float(values.min()), "max": float(values.max()), "mean": float(mean)}
    return summary | {"off": column.off_reason or None}


def _report(table: Table) -> dict[str, Any]:
    return {
        "rows": table.rows,
        "columns": [_summary(column) for column in table.columns],
        "options": asdict(table.options),
        "sheets": list(table.sheets),
        "notes": [asdict(note) for note in table.notes],
    }


def _contents(summary: dict[str, Any]) -> str:
    if "levels" in summary:
        text = f"{len(summary['levels'])} labels: {show_some(summary['levels'], 4)}"
    elif "distinct" in summary:
        text = f"{summary['distinct']} different"
    elif summary["min"] is None:
        text = "nothing"
    elif "mean" in summary:
        text = "{min:.10g} to {max:.10g}, mean {mean:.6g}".format(**summary)
    else:
        text = "{min} to {max}".format(**summary)
    return f"{text} (off: {summary['off']})" if summary["off"] else text


def _width(text: str) -> int:
    """In a terminal, where a Korean or Chinese letter takes two places."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def _print_for_people(table: Table) -> None:
    words = {mark: word for word, mark in (SEPARATORS | DECIMALS).items()}
    used = [
        f"{name} {words.get(value, value)}"
        for name, value in asdict(table.options).items()
        if value
    ]
    print(f"{table.rows} rows, {len(table.columns)} columns")
    print("Read with", ", ".join(used).replace("\n", "; "), end="\n\n")
    lines = [("column", "kind", "missing", "contents")]
    for summary in map(_summary, table.columns):
        name = show(summary["name"])[1:-1]
        lines.append((name, summary["kind"], str(summary["missing"]), _contents(summary)))
    widest = max(_width(line[0]) for line in lines)
    for name, kind, missing, contents in lines:
        print(f"{name}{' ' * (widest - _width(name))}  {kind:8}  {missing:>7}  {contents}")
    if table.notes:
        print()
    for note in table.notes:
        flag = f" (--{note.option.replace('kinds', 'kind')})" if note.option else ""
        print(f"Note: {note.message}{flag}")


def run(arguments: argparse.Namespace) -> None:
    table = read_table(read_file(arguments.file), arguments.file.name, read_options(arguments))
    if arguments.json:
        print(json.dumps(_report(table), indent=2, allow_nan=False))
    else:
        _print_for_people(table)
