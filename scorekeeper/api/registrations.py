"""The route by which anyone enters a tournament."""

from typing import Any

from django.http import HttpRequest
from ninja import Router, Status

from ..access.addresses import client_network, hall_address
from ..models import Tournament
from ..queries.register import Register, State
from ..services.registrations.details import Details
from ..services.registrations.registering import Sender, register
from . import answers
from .answers import answering
from .bodies import NewRegistration
from .callers import seen_tournament

Json = dict[str, Any]

router = Router(tags=["Entries"])


@router.post(
    "/tournaments/{slug:slug}/registrations",
    response=answering(answers.Registration, 201) | {429: answers.Refused},
)
def enter(request: HttpRequest, slug: str, body: NewRegistration) -> Status[Json]:
    """Needs no token. The same name and address again changes nothing, and is answered alike."""
    tournament = seen_tournament(request, slug)
    details = Details(body.name, body.email, body.club or "")
    sender = Sender(client_network(request), hall_address(request))
    done = register(details, {tournament: body.partner or ""}, sender)
    book = Register(tournament)
    row = book.row(done.rows[0].pk)
    # Whom somebody waits with is not public, and a repeat may come from anybody.
    partner = book.partner_of(row) if done.contact or row.is_entered else None
    answer = {
        "state": "entered" if row.is_entered else "waiting",
        "needs_approval": row.state == State.PENDING,
        "position": book.position(row),
        "partner": book.name_of(partner) or None,
        "link": done.contact and done.contact.link,
    }
    return Status(201, answer)


def vacancies(tournament: Tournament) -> Json | None:
    book = Register(tournament)
    if book.phase == "off":
        return None
    return {
        "phase": book.phase,
        "capacity": book.terms.capacity,
        "places_left": book.places_left,
        "waiting": len(book.waiting),
    }
