"""Reads a workbook back, as a spreadsheet would."""

import io

import openpyxl

from scorekeeper.exchange.reference.workbook import reference_workbook


def read(content):
    """By sheet, its rows under their headings."""
    sheets = {}
    for sheet in openpyxl.load_workbook(io.BytesIO(content)):
        header, *rows = sheet.iter_rows(values_only=True)
        sheets[sheet.title] = [dict(zip(header, row, strict=True)) for row in rows]
    return sheets


def exported(subject):
    subject.refresh_from_db()
    return read(reference_workbook(subject))


def cells(rows, columns, **where):
    """`columns` has commas between the names. One column gives plain values."""
    chosen = [row for row in rows if where.items() <= row.items()]
    if "," not in columns:
        return [row[columns] for row in chosen]
    return [tuple(row[column] for column in columns.split(",")) for row in chosen]


def rounds(row):
    values = [value for column, value in row.items() if column.startswith("Round")]
    while values and values[-1] is None:
        values.pop()
    return values


def final_ranks(book, columns="Player,Rank"):
    return cells(book["Results"], columns, Classification="Final Rank")
