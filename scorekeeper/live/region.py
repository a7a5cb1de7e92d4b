"""What a page passes to templates/live/region.html, as `live`."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from django.utils.safestring import SafeString

from ..models import Meeting, Season, Tournament
from .parts import Part, render_layout
from .states import kind_of

DEFAULT_SCREEN = "standings"
LONGEST_ARGUMENT = 200


@dataclass(frozen=True)
class Region:
    url: str
    html: SafeString


def region(event: Tournament | Meeting | Season, screen: str, parts: Sequence[Part]) -> Region:
    """`screen` is "NAME" or "NAME:ARGUMENT", and `parts` are what that screen shows now."""
    query = "" if screen == DEFAULT_SCREEN else "?" + urlencode({"screen": screen}, safe=":")
    url = f"/{kind_of(event.live_id)}/{event.slug}/live{query}"
    return Region(url, render_layout(event.live_id, parts))
