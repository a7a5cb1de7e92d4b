"""The routes by which another installation mirrors its events here. Only it calls them."""

from typing import Any, Literal, TypeVar
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field, ValidationError

from ..access.actors import Actor
from ..exchange.mirroring.snapshots import update_of
from ..exchange.mirroring.wire import FORMAT, FORMAT_HEADER, Short, unpacked
from ..models import Meeting, Tournament
from ..models.meeting import MOST_DIVISIONS
from ..queries.consistent import consistent_read
from ..queries.uplinks import tournaments_of
from ..rules.refusals import Invalid, NotAllowed
from ..services.mirroring import charge, receiving
from ..services.mirroring.updates import MirrorRefusal
from .callers import bearer, caller

Json = dict[str, Any]
Body = TypeVar("Body", bound=BaseModel)

router = Router(auth=bearer)


class Asking(BaseModel):
    uid: UUID
    key: Short
    divisions: list[UUID] = Field(max_length=MOST_DIVISIONS)
    replaces: bool


class Fetching(BaseModel):
    kind: Literal["t", "m", ""]
    slug: Short
    key: Short


def _sender(request: HttpRequest) -> Actor:
    actor, theirs = caller(request), request.headers.get(FORMAT_HEADER, "")[:9]
    if actor.organizer is None:
        raise NotAllowed(_("Only an organizer may do that."))
    if theirs != str(FORMAT):
        is_newer = theirs.isdecimal() and int(theirs) > FORMAT
        sentence = _("The two installations have different releases. Upgrade the older one.")
        raise MirrorRefusal("upgrade-there" if is_newer else "upgrade-here", sentence)
    return actor


@router.post("/mirrors/manifest", include_in_schema=False)
def mirror_manifest(request: HttpRequest) -> Json:
    actor, asked = _sender(request), _body(request, Asking)
    with consistent_read():
        own = (asked.uid, asked.key, asked.divisions)
        return receiving.manifest(actor, *own, replaces=asked.replaces)


@router.post("/mirrors/update", include_in_schema=False)
def mirror_update(request: HttpRequest) -> Json:
    return receiving.receive(_sender(request), unpacked(request.body))


@router.post("/mirrors/hand-out", include_in_schema=False)
def hand_out(request: HttpRequest) -> HttpResponse:
    actor, asked = _sender(request), _body(request, Fetching)
    own = {"slug": asked.slug, "organization__officers": actor.organizer}
    tournament = None if asked.kind == "m" else Tournament.objects.filter(**own).first()
    subject = tournament or (None if asked.kind == "t" else Meeting.objects.filter(**own).first())
    if subject is None:
        raise Invalid(
            _("The token's organization has no event at “%(slug)s”.") % {"slug": asked.slug}
        )
    subject = charge.hand_out(actor, subject, asked.key)
    with consistent_read():
        update, _held = update_of(subject, tournaments_of(subject), {}, {})
    return HttpResponse(update, content_type="application/gzip")


def _body(request: HttpRequest, kind: type[Body]) -> Body:
    """Read after the format, which says whether it can be understood."""
    try:
        return kind.model_validate_json(request.body)
    except ValidationError:
        raise Invalid(_("That is not an update, or it has been cut short.")) from None
