"""Template tags for the pages of a quick match, whose views know nothing of the kitchen table."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from ...access.addresses import hall_address
from ...models import Tournament
from ...models.kitchen import KEPT_HOURS
from ...queries.event import load_event
from ...queries.kitchen import is_kitchen_open
from ...queries.rivalry import Rivalry, rivalry

register = template.Library()
register.simple_tag(is_kitchen_open, name="kitchen_is_open")


@register.simple_tag
def tally_of(tournament: Tournament, before_slot: int | None = None) -> Rivalry | None:
    return rivalry(load_event(tournament.pk), before_slot)


@register.inclusion_tag("kitchen/share.html")
def watch_link(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    path = reverse("kitchen:watch", args=[tournament.slug])
    url = hall_address(request) + path
    return {"url": url, "path": "" if path == request.path else path, "hours": KEPT_HOURS}
