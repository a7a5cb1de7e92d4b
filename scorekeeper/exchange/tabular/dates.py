"""Dates as people and spreadsheets write them. Day and month are never told apart by a guess."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import cache

from django.conf import settings
from django.utils import timezone, translation
from django.utils.dates import MONTHS
from django.utils.translation import gettext as _

from ...rules.names import search_key
from ...rules.refusals import Invalid

DAY_FIRST, MONTH_FIRST = ORDERS = ("dmy", "mdy")

_YEARS = range(1800, 2200)
_SPREADSHEETS_DAY_ZERO = date(1899, 12, 30)
_TIME = re.compile(
    r"(?:[ ,]+|(?<=\d)t)\d{1,2}:\d\d[\d:.,]* ?(?:[ap]\.?m\.?)? ?(?:z|utc|[+-][\d:]+)?$"
)
_FIGURES = re.compile(r"(\d{1,4}) ?([-/. ]) ?(\d{1,2}) ?[-/. ] ?(\d{1,4})\.?")


class DateReader:
    """For one column. Unless `order` is given, a date such as 25/12/2018 settles it for all."""

    def __init__(self, texts: Iterable[str], order: str = "") -> None:
        if order not in ("", *ORDERS):
            raise Invalid(_("The order of a date is dmy or mdy."))
        shown = {_order_shown(_bare(text)) for text in set(texts)} - {""}
        self._order = order or (shown.pop() if len(shown) == 1 else "")
        # Whether a date could be read in two ways, so that it is worth offering the choice.
        self.needs_order = False
        self.read = cache(self._read)

    def _read(self, text: str) -> date:
        """
        >>> days = ("2018-06-02 09:30", "2.6.18", "Sat, June 2nd, 2018", "2 de junio de 2018")
        >>> set(map(DateReader(days).read, days))
        {datetime.date(2018, 6, 2)}
        """
        with suppress(ValueError):
            if (day := self._day(_bare(text), text)).year in _YEARS:
                return day
        raise Invalid(_("“%(text)s” is not a date. Write it as YYYY-MM-DD.") % {"text": text[:40]})

    def _day(self, bare: str, text: str) -> date:
        if re.fullmatch(r"\d{8}", bare):
            return date.fromisoformat(bare)
        if serial := re.fullmatch(r"([1-6]\d{4})(?:[.,]0+)?", bare):  # A cell that lost its format.
            return _SPREADSHEETS_DAY_ZERO + timedelta(int(serial[1]))
        figures = _FIGURES.fullmatch(bare)
        if figures is None:
            return _in_words(bare)
        first, mark, second, last = figures.groups()
        if len(first) == 4:
            return date(int(first), int(second), int(last))
        # Nobody who writes full stops puts the month first.
        order = self._order or _order_shown(bare) or (DAY_FIRST if mark == "." else "")
        if not order and int(first) != int(second) and int(first) <= 12:
            self.needs_order = True
            message = _(
                "In “%(text)s” either the day or the month may come first. "
                "Say which, or write it as YYYY-MM-DD."
            )
            raise Invalid(message % {"text": text[:40]})
        month, day = (first, second) if order == MONTH_FIRST else (second, first)
        return date(_year(last), int(month), int(day))


def _bare(text: str) -> str:
    return _TIME.sub("", re.sub("[‐-―−]", "-", search_key(text[:60]))).strip("' ")


def _order_shown(bare: str) -> str:
    figures = _FIGURES.fullmatch(bare)
    if figures is None or len(figures[1]) > 2:
        return ""
    first, second = int(figures[1]), int(figures[3])
    return DAY_FIRST if first > 12 >= second else MONTH_FIRST if second > 12 >= first else ""


def _year(text: str) -> int:
    """Two figures mean the latest such year that is not far ahead."""
    if len(text) != 2:
        return int(text)
    latest = timezone.localdate().year + 1
    return latest - (latest - int(text)) % 100


def _in_words(bare: str) -> date:
    words = re.findall(r"[a-z]{3,}", bare)
    months = [month for word in words if (month := _month(word))]
    day, year = re.findall(r"\d+", bare)
    if not months:
        raise ValueError(bare)
    if len(day) == 4:
        # The weekday follows such a date, and a Hungarian Wednesday is "sze" like September.
        months.reverse()
        day, year = year, day
    # The last, since a Spanish Tuesday is "mar" too.
    return date(_year(year), months[-1], int(day))


@cache
def _month(word: str) -> int | None:
    """By its name in any language of the pages, shortened or with a Basque ending."""
    for language in dict(settings.LANGUAGES):
        with translation.override(language):
            for number, name in MONTHS.items():
                key = search_key(str(name))
                if key.startswith(word) or word in (f"{key}ren", f"{key}k"):
                    return number
    return None
