"""Template tags for the desk's pages."""

from typing import Any

from django import template
from django.http import HttpRequest

from ...models.mirroring import Subject
from ...services.change import IsMirror
from . import desk, public

register = template.Library()


@register.inclusion_tag("mirroring/status.html")
def mirror_status(subject: Subject) -> dict[str, Any]:
    return desk.status_context(subject)


@register.inclusion_tag("mirroring/is_mirror.html", takes_context=True)
def mirror_notice(context: template.Context, subject: Subject) -> dict[str, Any]:
    own = {"sentence": IsMirror(subject), "take_over": desk.page_of(subject, "take-over")}
    return {**own, "subject": subject, "csrf_token": context.get("csrf_token")}


@register.simple_tag
def spectators_address(request: HttpRequest, subject: Subject) -> str:
    return public.spectators_address(request, subject)
