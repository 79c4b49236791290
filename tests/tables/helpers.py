import csv
import io

import numpy as np
import openpyxl

from pyclassic._tables import ReadOptions, read_table


def read(text, **options):
    data = text if isinstance(text, bytes) else text.encode()
    return read_table(data, "table", ReadOptions(**options))


def as_csv(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def as_workbook(**sheets):
    """Each sheet is a list of rows, or a dict from addresses such as "B2" to values."""
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            if isinstance(rows, dict):
                sheet[row] = rows[row]
            else:
                sheet.append(row)
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def read_one(cells, name="x", separator=",", **options):
    """A table whose first column holds these cells."""
    rows = [[name, "y"], *([cell, number + 10] for number, cell in enumerate(cells))]
    return read(as_csv(rows, delimiter=separator), **options)


def entries(column):
    """Numbers or labels, with None where missing."""
    if column.is_numeric:
        return [None if np.isnan(value) else value for value in column.values.tolist()]
    return [None if code < 0 else column.levels[code] for code in column.codes]


def contents(table):
    return {column.name: entries(column) for column in table.columns}


def said(table):
    return "\n".join(note.message for note in table.notes)
