"""Where an organizer announces a tournament, or a whole meeting, and opens its entries."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from ...access.actors import Actor
from ...models import EntryTerms, Meeting, Tournament
from ...queries.meetings.state import load_meeting
from ...queries.register import Register, terms_of
from ...services.change import writing
from ...services.events.tournaments import edit_tournament
from ...services.registrations.contacts import erase_for_event
from ...services.registrations.terms import SETTINGS, set_terms
from ..lookups import for_its_organizers
from ..meetings.lookups import for_its_staff
from ..organizer.form_handling import posted, refusal_beside, signed_in
from .at_the_door import to_see_to
from .managing import list_file, tally
from .terms_forms import PlacesForm, SharedForm, TermsForm


def _initial(terms: EntryTerms) -> dict[str, Any]:
    return {name: getattr(terms, name) for name in SETTINGS}


@for_its_organizers
def settings(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    terms = terms_of(tournament)
    own = {"date": tournament.date, "starts_at": tournament.starts_at}
    first_time = {} if terms.pk else {"takes_entries": True}
    form = TermsForm(posted(request), initial=_initial(terms) | own | first_time)
    if form.is_valid():
        with refusal_beside(form), writing():
            edit_tournament(actor, tournament, **{name: form.cleaned_data[name] for name in own})
            set_terms(actor, tournament, **{name: form.cleaned_data[name] for name in SETTINGS})
            messages.success(request, _("The settings are saved."))
            return redirect("registrations:list", tournament.slug)
    context = {"tournament": tournament, "tab": "registrations", "form": form}
    return render(request, "entries/settings.html", context)


@for_its_staff
def meeting_settings(request: HttpRequest, actor: Actor, meeting: Meeting) -> HttpResponse:
    books = [Register(e.tournament) for e in load_meeting(meeting, for_staff=True).divisions]
    known = [book for book in books if book.terms.pk]
    shared = SharedForm(posted(request), initial=_initial(known[0].terms) if known else {})
    forms = {
        book: PlacesForm(
            posted(request),
            prefix=book.tournament.slug,
            initial=_initial(book.terms) | ({} if known else {"takes_entries": True}),
        )
        for book in books
        # A division that was added since the page was opened is left as it is.
        if request.method != "POST" or f"{book.tournament.slug}-capacity" in request.POST
    }
    if all(form.is_valid() for form in (shared, *forms.values())):
        with refusal_beside(shared), writing():
            for book in sorted(forms, key=lambda book: book.tournament.pk):
                # What one division has for itself stays, unless it is changed here.
                names = shared.changed_data if book.terms.pk else shared.fields
                edited = {name: shared.cleaned_data[name] for name in names}
                set_terms(actor, book.tournament, **edited, **forms[book].cleaned_data)
            messages.success(request, _("The settings are saved."))
            return redirect("registrations:meeting", meeting.slug)
    context = {
        "meeting": meeting,
        "tab": "registrations",
        "form": shared,
        "divisions": [(book.tournament, form) for book, form in forms.items()],
        "lists": [(b.tournament, tally(b), to_see_to(b, signed_in(actor))) for b in known],
    }
    return render(request, "entries/meeting.html", context)


@require_safe
@for_its_staff
def meeting_export(request: HttpRequest, actor: Actor, meeting: Meeting, kind: str) -> HttpResponse:
    return list_file(meeting.slug, list(meeting.divisions.order_by("pk")), kind)


@require_POST
@for_its_staff
def meeting_erase(request: HttpRequest, actor: Actor, meeting: Meeting) -> HttpResponse:
    erase_for_event(actor, list(meeting.divisions.all()))
    messages.success(request, _("The contact details are erased."))
    return redirect("registrations:meeting", meeting.slug)
