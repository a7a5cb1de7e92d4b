"""Turns a file's bytes, or pasted text, into rows of tidy cells for every importer."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ...rules.names import same_name_key, tidy
from ...rules.refusals import Invalid, TooLarge
from . import workbooks
from .delimited import HEADER_DEPTH, SEPARATORS, HeaderTest, likeliest_separator, records
from .formulas import unguarded

MOST_MEGABYTES = 20
MOST_COLUMNS = 200
LONGEST_CELL = 1000  # Longer than any name, so cutting there hides no fault.
_MOST_ROWS_WITH_EMPTY = 1_100_000  # A spreadsheet may save every one of its empty rows.

# On offer in a preview. A command takes any name that Python knows.
ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "mac-roman", "cp850", "cp852", "cp1251")
# No detector tells Latin code pages apart in a short list of names, so a language has only one.
LATIN_CODE_PAGES = {"en": "cp1252", "es": "cp1252", "eu": "cp1252", "hu": "cp1250"}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_COLOUR_CODE = r"\x1b\[[0-9;]*m"  # from a terminal


class Row(NamedTuple):
    """`number` is as a spreadsheet would show it. Empty cells at the end are left off."""

    number: int
    cells: tuple[str, ...]

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


@dataclass(frozen=True)
class Source:
    """What was given, and whatever its sender has said about how to read it."""

    content: bytes | str
    encoding: str = ""
    separator: str = ""
    sheet: str = ""
    header: int | None = None  # its row's number, or 0 if there is none


@dataclass(frozen=True)
class Grid:
    """Rows that are not empty, and how they were read. `notes` warn of each guess."""

    rows: tuple[Row, ...]
    encoding: str = ""
    separator: str = ""
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    # Whether a space follows each comma, as in typed text.
    is_spaced: bool = False
    header: int | None = None  # as its source gave it


def check_size(size: int, most_megabytes: int = MOST_MEGABYTES) -> None:
    if size > most_megabytes * 2**20:
        raise TooLarge(_("That file is larger than %(most)d MB.") % {"most": most_megabytes})


def read_grid(source: Source, header_test: HeaderTest, most_rows: int) -> Grid:
    content = source.content
    check_size(len(content))
    if isinstance(content, str):
        grid = _from_text(content, source.separator, header_test, most_rows)
    elif workbooks.is_workbook(content):
        grid = _from_workbook(content, source.sheet, header_test, most_rows)
    else:
        given = source.encoding.strip()
        encoding = given or _likeliest_encoding(content)
        grid = _from_text(_decode(content, encoding), source.separator, header_test, most_rows)
        grid = replace(grid, encoding=encoding)
        if not given and encoding not in _UNICODE:
            grid = replace(grid, notes=_code_page_notes(grid))
    if not grid.rows:
        raise Invalid(_("There is nothing in it to read."))
    return replace(grid, header=source.header)


def _likeliest_encoding(data: bytes) -> str:
    import chardet

    latin = LATIN_CODE_PAGES.get(get_language() or "", "cp1252")
    data = re.sub(_COLOUR_CODE.encode(), b"", data)
    guesses = chardet.detect_all(
        # Indented, or a list that begins "BM" or "OTTO" would be taken for a picture or a font.
        b"  " + data if data[:2].isalnum() else data,
        ignore_threshold=True,
        max_bytes=MOST_MEGABYTES * 2**20,
        include_encodings=[*_UNICODE, latin, "cp1251"],
        no_match_encoding=latin,
        prefer_superset=False,
        compat_names=False,
    )
    # A few names give it next to no confidence in any, and the organizer's own then comes first.
    best = max(guesses, key=lambda guess: guess["confidence"] + 0.05 * (guess["encoding"] == latin))
    encoding = best["encoding"]
    if encoding is None:
        raise _not_text()
    return encoding


def _decode(data: bytes, encoding: str) -> str:
    words = {"encoding": encoding[:40]}
    try:
        text = data.decode(encoding).rstrip("\0\x1a").replace("\ufeff", "")
    except UnicodeError as error:
        raise Invalid(_("The file is not in the encoding %(encoding)s.") % words) from error
    except (LookupError, ValueError) as error:
        message = _("“%(encoding)s” is not an encoding. Try utf-8, utf-16, cp1252 or cp1250.")
        raise Invalid(message % words) from error
    # A fixed-width export may pad its cells with NULs, but it does not begin with one.
    if re.search(r"[\x01-\x08]|\A\0", text):
        raise _not_text()
    return text


def _not_text() -> Invalid:
    return Invalid(
        _("That is not a text file or a workbook. If it is text, paste it or give its encoding.")
    )


def _code_page_notes(grid: Grid) -> tuple[str, ...]:
    accented = dict.fromkeys(_accented_cells(grid))
    samples = ", ".join(f"“{cell[:60]}”" for cell in islice(accented, 3))
    note = _("The encoding is a guess: %(encoding)s. Check the accents, as in %(samples)s.")
    return (note % {"encoding": grid.encoding, "samples": samples},) if samples else ()


def _damaged_accent_notes(grid: Grid) -> tuple[str, ...]:
    sample = next((c for c in _accented_cells(grid) if re.search("\ufffd|Ã[¡-¿]", c)), "")
    note = _("Some accents were already damaged when this was saved, as in “%(sample)s”.")
    return (note % {"sample": sample[:60]},) if sample else ()


def _accented_cells(grid: Grid) -> Iterator[str]:
    return (cell for row in grid.rows for cell in row.cells if not cell.isascii())


def _from_text(text: str, separator: str, header_test: HeaderTest, most_rows: int) -> Grid:
    text = re.sub(r"\r*\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text.lstrip("\ufeff"))
    # What a chat or a terminal adds to text that is copied from it.
    text = re.sub(rf"(?m)^```\w*$|{_COLOUR_CODE}", "", text)
    if re.match(r'\s*(%PDF-|\{\\rtf|<\?xml|<!doctype|<html|[\[{]\s*[{"].*"\s*:)', text[:200], re.I):
        raise Invalid(_("That is not a list or a spreadsheet. Save it as CSV or .xlsx."))
    if hint := re.match(r'"?sep=([,;|\t])"?[,;\t ]*(?=\n)', text, re.I):
        names = {sign: name for name, sign in SEPARATORS.items()}
        separator, text = separator or names[hint[1]], text[hint.end() :]
    separator = separator or likeliest_separator(text, header_test)
    if separator not in SEPARATORS:
        raise Invalid(_("The separator is one of: %(names)s.") % {"names": ", ".join(SEPARATORS)})
    grid = Grid(
        _rows(records(text, SEPARATORS[separator]), most_rows),
        separator=separator,
        is_spaced=separator == "comma" and text.count(", ") == text.count(","),
    )
    return replace(grid, notes=_damaged_accent_notes(grid))


def _from_workbook(data: bytes, wanted: str, header_test: HeaderTest, most_rows: int) -> Grid:
    sheets = workbooks.visible_sheets(data, LONGEST_CELL)
    tops = {
        name: _rows((row[:MOST_COLUMNS] for row in islice(filter(None, rows), 100)), most_rows)
        for name, rows in sheets.items()
    }
    filled = [name for name, rows in sheets.items() if any(map(any, rows))]
    if not filled:
        return Grid(())
    named = [name for name in filled if same_name_key(name) == same_name_key(wanted)]
    if wanted and not named:
        raise Invalid(_("The workbook's sheets are: %(names)s.") % {"names": ", ".join(filled)})
    headed = [n for n in filled if any(header_test(r.cells) for r in tops[n][:HEADER_DEPTH])]
    sheet = (named or headed or filled)[0]
    rows = _rows(sheets[sheet], most_rows)
    note = _("Only the sheet “%(sheet)s” was read, of: %(names)s.")
    notes = [note % {"sheet": sheet, "names": ", ".join(filled)}] if filled[1:] else []
    return Grid(rows, sheet=sheet, sheets=tuple(filled), notes=() if wanted else tuple(notes))


def _rows(untidy: Iterable[list[str]], most_rows: int) -> tuple[Row, ...]:
    tidied = cache(_tidy_cell)
    rows: list[Row] = []
    for number, row in enumerate(untidy, 1):
        if len(rows) > most_rows + HEADER_DEPTH or number > _MOST_ROWS_WITH_EMPTY:
            raise TooLarge(_("That is more than %(most)d rows.") % {"most": most_rows})
        if any(row[MOST_COLUMNS:]):
            raise TooLarge(_("That is more than %(most)d columns.") % {"most": MOST_COLUMNS})
        if any(row):
            cells = [tidied(cell) for cell in row[:MOST_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(number, tuple(cells)))
    return tuple(rows)


def _tidy_cell(text: str) -> str:
    """Also drops the apostrophe that keeps a spreadsheet from taking it for a formula."""
    return unguarded(tidy(text.strip()[:LONGEST_CELL]))


def whole_number(text: str) -> int | None:
    """None for anything else, such as 1,000, which may be one or a thousand.

    >>> [whole_number(text) for text in ("2", "2.0", "2,00", "+02", "2.5", "1,000", "-1")]
    [2, 2, 2, 2, None, None, None]
    """
    found = re.fullmatch(r"'?\+?(\d{1,9})(?:[.,](?:0{0,2}|0{4,}))?", text)
    if found is None and re.fullmatch(r"[0-9]([.,][0-9]{1,15})?[eE]\+?0?[0-8]", text):
        number = float(text.replace(",", "."))
        return int(number) if number.is_integer() else None
    return int(found[1]) if found else None
