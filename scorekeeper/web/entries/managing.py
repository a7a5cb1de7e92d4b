"""The organizer's list of online entries, and its buttons."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ...access.actors import Actor
from ...access.addresses import hall_address
from ...exchange.registration_export import COLUMNS, registration_records
from ...exchange.tabular.writers import CONTENT_TYPES, file_bytes
from ...models import Player, Registration, Tournament
from ...queries.entry_wording import money
from ...queries.event import load_event
from ...queries.register import Register, State
from ...queries.returning import doubts
from ...rules.refusals import Invalid
from ...services.registrations import contacts, deciding
from ...services.registrations.mailing import has_mail_server, unsent
from ..files.downloads import attachment
from ..lookups import for_its_organizers
from ..organizer.form_handling import (
    go_to,
    posted_numbers,
    refusal_as_message,
    signed_in,
    whole_number,
)
from .announcement import announcement
from .at_the_door import posted_payment, to_tell


class Shown(NamedTuple):
    row: Registration
    name: str
    club: str
    partner: str
    team: int | None
    owed: str


def _shown(book: Register, row: Registration) -> Shown:
    person, owed = book.person(row), book.owed(row)
    team = book.team_of.get(row.player_id or 0) if row.is_entered else None
    partner = book.name_of(book.partner_of(row))
    owed_text = money(owed, book.terms.currency) if owed else ""
    return Shown(row, person.name, person.club, partner, team, owed_text)


def tally(book: Register) -> dict[str, Any]:
    owed = sum(map(book.owed, book.rows), Decimal(0))
    return {
        "entered": len(book.players),
        "waiting": len(book.waiting),
        "pending": len(book.parties[State.PENDING]),
        "owed": money(owed, book.terms.currency) if book.terms.fee else "",
    }


@require_safe
@never_cache
@for_its_organizers
def registration_list(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    own = announcement(load_event(tournament.pk))
    book = own.book
    if not book.terms.pk:
        return redirect("registrations:settings", tournament.slug)
    parties = {
        state: [[_shown(book, row) for row in party] for party in each]
        for state, each in book.parties.items()
    }
    alone = [party[0] for state in (State.ENTERED, State.WAITING) for party in parties[state]]
    out = [*parties[State.CANCELLED], *parties[State.REMOVED]]
    context = {
        "tournament": tournament,
        "tab": "registrations",
        "own": own,
        "tally": tally(book),
        "parties": parties,
        "alone": [each for each in alone if tournament.is_doubles and not each.partner],
        "out": [party for party in out if _is_worth_showing(party[0].row)],
        "doubts": doubts(book, signed_in(actor)),
        "may_merge": actor.is_officer_of(tournament.organization_id),
        "to_tell": [_shown(book, row) for row in to_tell(book)],
        "has_mail": has_mail_server(),
        "failing": unsent().filter(tournament=tournament, contact__mail_failures__gt=0).count(),
        "has_contacts": any(row.contact for row in book.rows),
        "address": hall_address(request),
        "page": hall_address(request) + reverse("public:standings", args=[tournament.slug]),
    }
    return render(request, "entries/list.html", context)


def _is_worth_showing(row: Registration) -> bool:
    return bool(row.contact or row.has_paid or row.source == Registration.Source.ONLINE)


@require_POST
@for_its_organizers
def decide(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    """The button's name says what to do, and its value to which entry."""
    with refusal_as_message(request):
        _decide(request, actor, tournament)
    return redirect("registrations:list", tournament.slug)


def _decide(request: HttpRequest, actor: Actor, tournament: Tournament) -> None:
    sent = request.POST
    if "paid" in sent or "unpaid" in sent:
        deciding.set_paid(actor, tournament, *posted_payment(request))
    elif "approve" in sent:
        deciding.approve(actor, tournament, list(map(whole_number, sent["approve"].split())))
    elif "decline" in sent:
        deciding.decline(actor, tournament, whole_number(sent["decline"]))
    elif "let_in" in sent:
        deciding.let_in(actor, tournament, whole_number(sent["let_in"]))
    elif "told" in sent:
        pk, _space, news = sent["told"].partition(" ")
        deciding.note_told(actor, tournament, whole_number(pk), news)
    elif "is" in sent:
        pk, _space, known = sent["is"].partition(" ")
        roster = Player.objects.filter(organization=tournament.organization_id)
        player = get_object_or_404(roster, pk=whole_number(known)) if known else None
        deciding.resolve_doubt(actor, tournament, whole_number(pk), player)
    elif "erase" in sent:
        row = get_object_or_404(tournament.registrations, pk=whole_number(sent["erase"]))
        contacts.erase_for_entry(actor, row)
        messages.success(request, _("The contact details are erased."))
    elif "erase_all" in sent:
        contacts.erase_for_event(actor, [tournament])
        messages.success(request, _("The contact details are erased."))
    elif "pair" in sent:
        deciding.pair(actor, tournament, posted_numbers(request, "alone"))
    else:
        raise Invalid(_("That did not go through. Reload the page and try again."))


@require_POST
@for_its_organizers
def pay(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    """From the check-in."""
    with refusal_as_message(request):
        deciding.set_paid(actor, tournament, *posted_payment(request))
    return go_to("entrants", tournament)


@require_safe
@for_its_organizers
def export(request: HttpRequest, actor: Actor, tournament: Tournament, kind: str) -> HttpResponse:
    return list_file(tournament.slug, [tournament], kind)


def list_file(slug: str, tournaments: Sequence[Tournament], kind: str) -> HttpResponse:
    if kind not in CONTENT_TYPES:
        raise Http404
    content = file_bytes(kind, "entries", COLUMNS, registration_records(tournaments))
    return attachment(content, f"{slug}-entries.{kind}", CONTENT_TYPES[kind])
