"""What an entry list holds besides its entrants: numbering, titles, chat and a waiting list."""

import re
from collections.abc import Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from ...rules.names import LONGEST_NAME, search_key
from ..tabular.grid import Row
from ..tabular.headings import Layout, heading_key, mostly, row_text
from .words import (
    LIKELY_COUNT,
    NOT_PLAYING,
    REMARK,
    SURE_COUNT,
    SURELY_NOT_PLAYING,
    TITLE,
    WAITING_LIST,
)

_MARK = re.compile(
    r"[#(]?(?P<number>\d{1,4})(?:\s?[.)/\-–:º\ufe0f\u20e3]+(?!\d)\s*|(?P<bare>\s+|$))"
    r"|[-*–·](\s+|$)|•\s*"
)
_COUNT = re.compile(r"\d+ (\w.* )?[a-zà-ÿ]+\W*$")
_ASIDE = re.compile(r"[(:,\[]| [-–] ")


def without_mark(text: str) -> str:
    mark = _MARK.match(text)
    return text[mark.end() :] if mark else text


def numbering(rows: Sequence[Row]) -> list[re.Match[str] | None]:
    """Each row's number or bullet, if this is such a list. "3 Amigos" alone does not make one."""
    marks = [_MARK.match(row.cells[0]) for row in rows]
    numbers = [int(mark["number"]) for mark in marks if mark and mark["number"]]
    has_names = any(mark and mark.string[mark.end() :] for mark in marks)
    if has_names and (1, 2) in pairwise(numbers) and 3 * len(numbers) >= len(rows):
        return _without_counts(marks)
    marks = [mark if mark and mark["bare"] is None else None for mark in marks]
    return marks if mostly(marks) else [None] * len(rows)


def _is_count(line: str, *, is_next: bool = False) -> bool:
    """A line that has the list's next number is given the benefit of the doubt."""
    key = search_key(line)
    is_sure = SURE_COUNT.match(key) or (key[:1].isdigit() and REMARK.match(key))
    return bool(is_sure or (not is_next and LIKELY_COUNT.match(key)))


def like_counts(marks: Sequence[re.Match[str] | None]) -> set[int]:
    """The indexes of lines written as "5 spots left" is, unless names are too, from number 1 on."""
    bare = {
        i: mark for i, mark in enumerate(marks) if mark and mark["bare"]
    }  # "5 Fir", not "5. Fir"
    if 2 * len(bare) < sum(map(bool, marks)):
        return set(bare)
    found = {i: mark for i, mark in bare.items() if _COUNT.match(mark.string)}
    is_usual = 2 * len(found) > sum(map(bool, marks))
    is_usual &= any(mark["number"] == "1" for mark in found.values())
    return {
        i for i, mark in bare.items() if (i in found and not is_usual) or _is_count(mark.string)
    }


def _without_counts(marks: list[re.Match[str] | None]) -> list[re.Match[str] | None]:
    """Such a line has a place in the list only if its number is the next, and counts nothing."""
    doubted, last = like_counts(marks), 0
    for index, mark in enumerate(marks):
        if mark and mark["number"]:
            is_next = int(mark["number"]) in (1, last + 1)
            is_stray = not is_next and _COUNT.match(mark.string)
            if index in doubted and (is_stray or _is_count(mark.string, is_next=is_next)):
                marks[index] = None
            else:
                last = int(mark["number"])
    return marks


def find_remarks(layout: Layout, marks: Sequence[re.Match[str] | None]) -> dict[int, str]:
    """By its index in the body, why each row that is no entrant is left out."""
    rows, found = layout.body, dict[int, str]()
    texts = [row_text(row) for row in rows]
    titled = [bool(TITLE.search(search_key(text))) for text in texts]
    is_at_top = layout.header is None and 2 * sum(titled) <= len(rows) + 1
    opening = next((mark for mark in marks if mark), None)
    start = marks.index(opening) if opening and opening["number"] in (None, "1") else 0
    section = ""
    for index, (row, text) in enumerate(zip(rows, texts, strict=True)):
        is_alone = sum(map(bool, row.cells)) == 1 and not marks[index]
        is_remark = bool(REMARK.match(search_key(text))) and not marks[index]
        is_remark |= is_alone and _is_count(text)
        is_question = is_alone and not layout.header and bool(re.search(r"\w ?\?\W*$", text))
        is_question &= index == 0 or text.count(" ") > 1 or text.split()[-1].islower()
        is_at_top &= is_alone and index < min(5, len(rows) - 1)
        is_at_top &= titled[index] or is_remark or is_question
        is_chat = bool(opening) and not marks[index] and (titled[index] or _is_sentence(text))
        cells = layout.values(row)
        asides = _ASIDE.split(cells.get("name", ""))[1:]
        status = next((a for a in asides if heading_key(a) in NOT_PLAYING), cells.get("status", ""))
        is_set_off = bool(opening) or (index > 0 and row.number > rows[index - 1].number + 1)
        if is_alone and not is_at_top and index >= start and _heads_absentees(text, is_set_off):
            section, is_remark = text.split(":")[0].strip(), True
        elif is_alone and (
            text.endswith(":") or (index > start and not section and _starts_again(marks, index))
        ):
            section, is_remark = "", True
            if len(found) < index < len(rows) - 1:
                why = _("“%(text)s” heads more names, which are entered. Are they all playing?")
                found[index] = why % {"text": text[:LONGEST_NAME]}
                continue
        words = {"text": without_mark(text)[:LONGEST_NAME], "status": status.strip(" )]")[:40]}
        if is_remark or is_at_top or is_question or is_chat or index < start:
            found[index] = _("“%(text)s” looks like a title or a note, so it is left out.") % words
        elif section or _is_not_playing(status):
            words["status"] = section[:40] or words["status"]
            found[index] = _("“%(text)s” is left out, as “%(status)s”.") % words
    return found


def _starts_again(marks: Sequence[re.Match[str] | None], index: int) -> bool:
    return any(mark and mark["number"] == "1" for mark in marks[index + 1 : index + 2])


def _heads_absentees(text: str, is_set_off: bool) -> bool:
    """A short word such as "Baja" is a name, unless its place or its marks make it a heading."""
    head = _ASIDE.split(text)[0]
    if heading_key(head) in NOT_PLAYING:
        return is_set_off or len(text) > 4 or not text.isalpha()
    if re.search(r"[:*=-]\W*$", text) and any(w in heading_key(text) for w in SURELY_NOT_PLAYING):
        return True
    return bool(WAITING_LIST.search(heading_key(head)))


def _is_sentence(text: str) -> bool:
    words = re.findall(r"[^\W\d]+", text)
    return bool(
        re.search(r"[?!]", text) or _COUNT.match(text) or (words[2:] and words[-1].islower())
    )


def _is_not_playing(status: str) -> bool:
    """A long word may go on, as in "Cancelled by user". "No" may not, as in "No pagado"."""
    return heading_key(status) in NOT_PLAYING or heading_key(status).startswith(SURELY_NOT_PLAYING)
