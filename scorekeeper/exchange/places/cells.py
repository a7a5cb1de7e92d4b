"""A place, a tier and a line-up, as people write them."""

import re
from functools import lru_cache

from django.utils.translation import gettext as _

from ...rules.names import checked_name, search_key
from ...rules.refusals import Invalid
from ...services.entrants.written_names import is_nobody, split_listed_pair, split_pair
from ..tabular.grid import whole_number
from ..tabular.headings import heading_key
from .words import POOL, TEAM_SIZES, UNPLACED

LOWEST_PLACE = 9999

_NUMBER = r"(\d{1,4}) ?(?:st|nd|rd|th|\.?[ºª°]|er|o|a|e|\.)?"
_TIE = r"(?:=|t|tie|tied|joint|equal|eq)"
_PLACE = re.compile(
    rf"'?(?:#|{_TIE}[-. ]?)? ?{_NUMBER}(?: ?(?:[-–—/]|to) ?{_NUMBER})?"
    rf"(?: place| hely)? ?\(?{_TIE}?\)?"
)


def read_place(text: str) -> int | None:
    """None for somebody who is marked as having none.

    >>> [read_place(text) for text in ("1st", "2=", "T3", "3-4", "1.", "5.0", "6º", "DNF")]
    [1, 2, 3, 3, 1, 5, 6, None]
    """
    if not text:
        raise Invalid(_("The place is missing. Those who share one each need its number."))
    place = whole_number(text)
    if place is None and (found := _PLACE.fullmatch(text.lower())):
        place = int(found[1]) if int(found[1]) <= int(found[2] or found[1]) else None
    if place is None and heading_key(text) in UNPLACED and not text.startswith(("#", "=", "?")):
        return None
    if place is None or not 1 <= place <= LOWEST_PLACE:
        message = _("“%(text)s” is not a place. Write a number from 1 to %(most)d.")
        raise Invalid(message % {"text": text[:40], "most": LOWEST_PLACE})
    return place


@lru_cache(maxsize=256)
def read_tier(text: str) -> str:
    """
    >>> [read_tier(text) for text in ("b", "Pool B", "B group", "Plate", "-")]
    ['B', 'B', 'B', 'Plate', '']
    """
    if is_nobody(text):
        return ""
    letter = re.fullmatch(rf"(?i)(?:(?:{POOL}) )?(\w)(?: (?:{POOL}))?\.?", text)
    return letter[1].upper() if letter else checked_name(text)


@lru_cache(maxsize=8192)
def read_names(text: str, *, expects_pair: bool = False) -> tuple[str, ...]:
    """An empty text stands for a partner who is not known. With nobody known, there are none."""
    if re.fullmatch(r"#[A-Z/0]+[!?]?", text):
        raise Invalid(_("“%(text)s” is a spreadsheet's error, not a name.") % {"text": text[:40]})
    if is_nobody(text):
        return ()
    parts = split_listed_pair(text) if expects_pair else split_pair(text)
    names = tuple("" if is_nobody(part) else checked_name(part) for part in parts)
    return names if any(names) else ()


def size_named(text: str) -> int | None:
    """
    >>> [size_named(text) for text in ("Cues Doubles", "Singles", "Singles and doubles", "Open")]
    [2, 1, None, None]
    """
    sizes = {TEAM_SIZES[w] for w in re.findall(r"\w+", search_key(text)) if w in TEAM_SIZES}
    return sizes.pop() if len(sizes) == 1 else None
