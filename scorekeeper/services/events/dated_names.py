"""The day in the name of an event that is repeated."""

import re
from datetime import date, timedelta
from operator import itemgetter

from django.conf import settings
from django.utils import dateformat, translation
from django.utils.translation import gettext as _

from ...rules.names import LONGEST_NAME

_IN_WORDS = [
    *(
        f"{day}{of} {month}"
        for day in ("j", "d", "jS")
        for of in ("", r" \o\f", r" \d\e")
        for month in "FM"
    ),
    *(f"{month} {day}" for day in ("j", "d", "jS") for month in ("F", "M", "M.")),
]
# As people write a day into a name, in Django's date formats.
_DAYS = [
    *(form + year for form in _IN_WORDS for year in ("", " Y", ", Y", " y", r" \d\e Y")),
    *(
        mark.join(parts)
        for mark in "/.-"
        for day_and_month in ("dm", "jn", "md", "nj")
        for parts in (day_and_month, f"{day_and_month}Y", f"{day_and_month}y", f"Y{day_and_month}")
    ),
    # As Hungarians do, with the year first.
    *(f"Y. {month} {day}" for day in "jd" for month in "FNM"),
    "Y. m. d",
    "Y. n. j",
]
_YEARS = ("F Y", "M Y", "Y. F", "Y")
# After this long, an event is the next year's, and its year is enough.
_ANNUAL = timedelta(days=200)
_LONGEST = 2 * LONGEST_NAME


def redated(name: str, was: date, now: date) -> str:
    """The same name, unless it has the day `was` in it.

    >>> redated("Tuesday club 22/12", date(2026, 12, 22), date(2027, 1, 5))
    'Tuesday club 05/01'
    """
    return _with_another(name, was, now) or name


def dated(name: str, was: date, now: date, added: str = "") -> str:
    """A name that tells the day `now` from the day `was`. Without either, a date is `added`."""
    day = dateformat.format(now, added or _("j M Y"))
    return _with_another(name, was, now) or f"{name[: _LONGEST - len(day) - 3]} · {day}"


def _with_another(name: str, was: date, now: date) -> str:
    """Empty if the name does not have `was` in it. The longest form that it has counts."""
    formats = [*_DAYS, *_YEARS] if now - was > _ANNUAL and now.year > was.year else _DAYS
    found = []
    for language in dict.fromkeys((translation.get_language(), *dict(settings.LANGUAGES))):
        with translation.override(language):
            for format in formats:
                old = re.escape(dateformat.format(was, format))
                # Not within a longer figure, such as the season 2026-27.
                if at := re.search(rf"(?i)(?<!\w)(?<!\d[/.-]){old}(?!\w|[/.–:-]\d)", name):
                    new = dateformat.format(now, format)
                    found.append((len(at[0]), name[: at.start()] + new + name[at.end() :]))
    return max(found, key=itemgetter(0), default=(0, ""))[1][:_LONGEST]
