"""What a column holds, for programs and in words."""

from typing import Any

import numpy as np

from pyclassic._tables.cells import show_some
from pyclassic._tables.table import Column


def _iso_date(days: float) -> str:
    return str(np.datetime64(round(days * 86400), "s")).removesuffix("T00:00:00")


def summarise(column: Column) -> dict[str, Any]:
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


def in_words(summary: dict[str, Any]) -> str:
    if "levels" in summary:
        return f"{len(summary['levels'])} labels: {show_some(summary['levels'], 4)}"
    if "distinct" in summary:
        return f"{summary['distinct']} different"
    if summary["min"] is None:
        return "nothing"
    if "mean" in summary:
        return "{min:.10g} to {max:.10g}, mean {mean:.6g}".format(**summary)
    return "{min} to {max}".format(**summary)
