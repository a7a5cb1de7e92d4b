import csv
import io

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from scorekeeper.exchange.tabular.grid import Source, read_grid
from scorekeeper.exchange.tabular.writers import csv_text, file_bytes
from scorekeeper.rules.names import tidy

awkward = st.text("x1;,|\t\n \"'=+-@\uff1d", max_size=8)


@given(awkward)
@example("x;=1+1")
@example('x;"=1+1"')
@example("x,y; @SUM(1)")
@example("x\t-1|+1\n=1")
def test_no_cell_is_a_formula_whichever_separator_a_spreadsheet_splits_at(name):
    text = csv_text(["name", "rank", "club"], [{"name": name, "rank": 1, "club": name}])

    for separator in ",;\t|":
        for row in csv.reader(io.StringIO(text), delimiter=separator):
            assert not [cell for cell in row if cell.lstrip(' "').startswith(tuple("=+-@\uff1d"))]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@given(st.lists(awkward.map(tidy).filter(bool), min_size=40, max_size=40))
@settings(max_examples=3)
@example(["x;=1+1", "x;'=1", "'=1", "''-1", "=1;=2", "x; +1", "x;' +1", "'t Hart;'s"])
def test_names_read_back_as_they_went_out(kind, names):
    content = file_bytes(kind, "names", ["rank", "name"], [{"rank": 1, "name": n} for n in names])

    grid = read_grid(Source(content), lambda cells: 2 * ("name" in cells), 100)

    assert [row.cell(1) for row in grid.rows[1:]] == names


def test_a_workbook_and_raw_csv_hold_the_name_itself():
    records = [{"name": "x;=1+1"}]
    book = openpyxl.load_workbook(io.BytesIO(file_bytes("xlsx", "names", ["name"], records)))

    assert book.active["A2"].value == "x;=1+1"
    assert csv_text(["name"], records, is_raw=True) == "name\nx;=1+1\n"
