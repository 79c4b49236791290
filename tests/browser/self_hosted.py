"""What `pyclassic site` writes, served under a sub-path, and files for a visitor to open."""

import contextlib

import openpyxl

from pyclassic._cli import main
from tests.browser import harness

ROWS = [("길이", "무게", "품종")] + [
    (i % 7 + 10 * (i % 2), i % 5, ("수박", "참외")[i % 2]) for i in range(60)
]


@contextlib.contextmanager
def written_site(folder):
    """Yields its address. It holds the runtime if PYCLASSIC_RUNTIME names one."""
    assert main(["site", str(folder)]) == 0
    with harness.static_site(folder) as url:
        yield url


def tables(folder):
    """Two files of ROWS, each of which needs a wheel that is loaded on demand."""
    text, workbook = folder / "korean.csv", folder / "korean.xlsx"
    text.write_text("".join(",".join(map(str, row)) + "\n" for row in ROWS), "cp949")
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.save(workbook)
    return text, workbook
