"""The day in the name of an event that is repeated."""

import re
from datetime import date

from django.conf import settings
from django.utils import dateformat, translation

from ...rules.names import LONGEST_NAME

# As people write a day into a name, the fullest first. The first is what Repeat adds.
_ADDED = "j M Y"
_FORMATS = (
    *(_ADDED, "j F Y", "jS F Y", "jS M Y", "F j, Y", "M j, Y", "F j Y", "M j Y"),
    *(r"j \d\e F \d\e Y", "Y-m-d", "d/m/Y", "j/n/Y", "m/d/Y", "n/j/Y", "d.m.Y", "j.n.Y"),
    *("d/m/y", "j/n/y", "m/d/y", "n/j/y", "jS F", "jS M", "F jS", "M jS", r"j \d\e F"),
    *("j F", "j M", "F j", "M j", "d/m", "j/n", "m/d", "n/j", "F Y", "M Y", "Y"),
)
_LONGEST = 2 * LONGEST_NAME


def redated(name: str, was: date, now: date) -> str:
    """The same name, unless it has the day `was` in it.

    >>> redated("Tuesday club 22/12", date(2026, 12, 22), date(2027, 1, 5))
    'Tuesday club 05/01'
    """
    for format in _FORMATS:
        for language in (translation.get_language(), *dict(settings.LANGUAGES)):
            with translation.override(language):
                old, new = dateformat.format(was, format), dateformat.format(now, format)
            if found := re.search(rf"(?<![\w/.]){re.escape(old)}(?![\w/])", name, re.IGNORECASE):
                return f"{name[: found.start()]}{new}{name[found.end() :]}"[:_LONGEST]
    return name


def dated(name: str, was: date, now: date) -> str:
    """A name that tells the day `now` from the day `was`."""
    day = dateformat.format(now, _ADDED)
    # Trying it on another day shows whether the name has the day in it, when the two are one.
    another = now if now != was else date(was.year, was.month, 2 if was.day == 1 else 1)
    if redated(name, was, another) != name:
        return redated(name, was, now)
    return f"{name[: _LONGEST - len(day) - 3]} · {day}"
