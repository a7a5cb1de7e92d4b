"""Template tags that every page may use."""

import math
from typing import Any

import segno
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from ..access.actors import as_organizer
from ..models import Organization, Organizer, Tournament
from ..queries.stage_names import stage_name
from ..rules import board
from ..rules.searching import spellings
from .data_health import notice_context

register = template.Library()
register.filter(stage_name)
register.filter(spellings)


@register.inclusion_tag("board/surface.html")
def board_surface() -> dict[str, Any]:
    """The empty board to scale, for an SVG whose viewBox is `-385 -385 770 770`."""

    def at(radius: float, degrees: float) -> tuple[str, str]:
        angle = math.radians(degrees)
        return f"{radius * math.cos(angle):.1f}", f"{radius * math.sin(angle):.1f}"

    return {
        "board": board,
        "lines": board.LINES.items(),
        "pegs": [at(board.LINES[15], 22.5 + 45 * peg) for peg in range(8)],
        "quadrants": [at(board.LINES[10], a) + at(board.LINES[5], a) for a in range(45, 360, 90)],
    }


@register.inclusion_tag("parts/data_health.html")
def data_health() -> dict[str, Any]:
    return notice_context()


@register.inclusion_tag("organization/choice.html")
def organization_choice(request: HttpRequest) -> dict[str, Any]:
    """A field that only an officer of several sees."""
    own = Organization.objects.of(request.user.pk or 0)
    return {"organizations": list(own), "chosen": request.POST.get("organization")}


@register.filter
def has_on_staff(tournament: Tournament, user: Organizer) -> bool:
    """Whether it is a division of a meeting that the user helps to run."""
    return tournament.meeting is not None and as_organizer(user).is_on_staff_of(tournament.meeting)


@register.filter
def partners(name: str) -> SafeString:
    """A pair's name, marked up so that a line breaks between the two before it does within one."""
    *earlier, last = name.split(" / ")
    if not earlier:
        return format_html("{}", name)
    people = [*(format_html("{}<span> /</span>", person) for person in earlier), last]
    return format_html_join(" ", '<span class="partner">{}</span>', zip(people))


@register.simple_tag
def languages() -> list[tuple[str, str]]:
    """Each in its own words. Django's tags would translate the names."""
    return list(settings.LANGUAGES)


@register.simple_tag
def qr_code(url: str, label: str) -> SafeString:
    code = segno.make_qr(url, error="m")
    picture = code.svg_inline(omitsize=True, border=3, light="#fff", svgclass=None, lineclass=None)
    return format_html(
        '<span class="qr" role="img" aria-label="{}">{}</span>', label, mark_safe(picture)
    )
