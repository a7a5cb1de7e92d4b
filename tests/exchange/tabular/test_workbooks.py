"""The .xls files beside this were written with xlwt, and password.xlsx with msoffcrypto-tool."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from scorekeeper.exchange.entry_lists.columns import count_headings
from scorekeeper.exchange.tabular.grid import Source, read_grid
from scorekeeper.rules.refusals import Invalid, TooLarge
from tests.exchange.samples import workbook

HERE = Path(__file__).parent
ROWS = [["Name", "Seed"], [], ["Iñaki Wren", 2], ["Győző Teal", 1.0]]


def read(data):
    return read_grid(Source(data), count_headings, 5000)


def zipped(parts):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return output.getvalue()


def xlsx():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Old=[["Name"], ["Hidden"]], List=ROWS)))
    book["Old"].sheet_state = "hidden"
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def strict_xlsx():
    usual, strict = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    with zipfile.ZipFile(io.BytesIO(xlsx())) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    for space in (b"spreadsheetml/", b"officeDocument/"):
        parts = {n: c.replace(usual + space + b"2006/", strict + space) for n, c in parts.items()}
    return zipped(parts)


def ods():
    def cell(value):
        if isinstance(value, str):
            kind, text = '"string"', f"<text:p>{value}</text:p>"
        else:
            kind, text = f'"float" office:value="{value}"', ""
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    rows = "".join(
        f"<table:table-row>{''.join(map(cell, row)) or '<table:table-cell/>'}</table:table-row>"
        for row in ROWS
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="List">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": mimetype, "META-INF/manifest.xml": "<a/>", "content.xml": content})


def xls():
    return (HERE / "list.xls").read_bytes()


def with_cells(**cells):
    book, output = openpyxl.Workbook(), io.BytesIO()
    for place, value in cells.items():
        book.active[place] = value
    book.save(output)
    return output.getvalue()


@pytest.mark.parametrize("make", [xlsx, strict_xlsx, xls, ods])
def test_every_kind_gives_the_same_rows_of_its_visible_sheet(make):
    grid = read(make())
    assert grid.sheets == ("List",)
    assert grid.rows == ((1, ("Name", "Seed")), (3, ("Iñaki Wren", "2")), (4, ("Győző Teal", "1")))


@pytest.mark.parametrize("make", [xlsx, xls, ods])
def test_one_that_is_cut_short_is_refused(make):
    with pytest.raises(Invalid, match="damaged"):
        read(make()[:700])


def test_an_empty_sheet_is_passed_over():
    assert read(workbook(Empty=[], List=ROWS)).sheets == ("List",)


def test_rows_and_columns_keep_their_places():
    assert read(with_cells(C200="Elm")).rows == ((200, ("", "", "Elm")),)


def test_a_formulas_error_is_not_taken_for_an_empty_cell():
    assert read(with_cells(A1="Elm", B1="#N/A")).rows == ((1, ("Elm", "#N/A")),)


def test_a_password_is_named_as_the_cause():
    with pytest.raises(Invalid, match="password"):
        read((HERE / "password.xlsx").read_bytes())


@pytest.mark.parametrize("place", ["XFD1048576", "XFD1", "XFD6000", "C1048576"])
def test_a_far_away_cell_is_refused(place):
    with pytest.raises(TooLarge, match=r"too far apart|200 columns"):
        read(with_cells(A1="Elm", **{place: "x"}))


def test_a_far_away_cell_in_an_xls_file_is_refused():
    with pytest.raises(TooLarge):
        read((HERE / "far.xls").read_bytes())
