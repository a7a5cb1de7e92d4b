"""Typing in paper cards, one after another. A search is kept until its cards are all in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ...access.actors import Actor
from ...models import Tournament
from ...queries.event import load_event
from ...queries.event_state import Event
from ...queries.info import MatchInfo, match_title
from ...queries.lineups import lineup
from ...queries.scorecards import scorecard
from ...services.matches.scoring import record_card
from ..lookups import for_its_organizers
from .card_form import CardForm
from .form_handling import go_to, posted, posted_command, refusal_beside
from .matches import SearchForm, match_of

MOST_LISTED = 10


def _found(event: Event, search: SearchForm) -> list[MatchInfo]:
    """Missing cards first. Then those already in, from the latest stage back."""
    matches = [match for stage_state in reversed(event.drawn) for match in stage_state.matches]
    found = [match for match in search.among(matches) if None not in match.teams]
    return sorted(found, key=lambda match: not match.is_open)


def _to_card(tournament: Tournament, match: MatchInfo, query: QueryDict) -> HttpResponse:
    return redirect(reverse("organizer:card", args=[tournament.slug, match.id], query=query))


@require_safe
@for_its_organizers
def find_card(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    if tournament.is_mirror:
        return go_to("matches", tournament)
    search = SearchForm(request.GET)
    found = _found(load_event(tournament.pk), search)
    if found and (found[0].is_open or search.has_changed()):
        return _to_card(tournament, found[0], request.GET)
    context = {"tournament": tournament, "tab": "matches", "search": search}
    return render(request, "organizer/card.html", context)


@for_its_organizers
def card(request: HttpRequest, actor: Actor, tournament: Tournament, match_id: int) -> HttpResponse:
    match, search = match_of(tournament, match_id), SearchForm(request.GET)
    if tournament.is_mirror and request.method == "GET":
        return redirect("organizer:match", tournament.slug, match.pk)
    names = lineup(match).names
    form = CardForm(posted(request), scorecard(match, tournament.team_size), names)
    if form.is_valid():
        with refusal_beside(form):
            on_time, command = form.cleaned_data["on_time"], posted_command(request)
            saved = record_card(actor, match, command, form.typed_rounds(), on_time=on_time)
            sentence = _("Saved: %(match)s, %(score_a)d–%(score_b)d.")
            messages.success(request, sentence % {**saved.summary, "match": match_title(*names)})
            return _to_next(tournament, request.GET, match.pk, by_rounds=form.is_by_rounds)
    by_rounds = form.is_by_rounds or request.GET.get("by") == "rounds"
    form.first_cell(by_rounds=by_rounds).field.widget.attrs["autofocus"] = True
    others = [m for m in _found(load_event(tournament.pk), search) if m.id != match.pk]
    context = {
        "tournament": tournament,
        "tab": "matches",
        "search": search,
        "match": match,
        "names": names,
        "form": form,
        "others": [m for m in others if m.is_open or search.has_changed()][:MOST_LISTED],
    }
    return render(request, "organizer/card.html", context)


def _to_next(
    tournament: Tournament, query: QueryDict, saved_id: int, *, by_rounds: bool
) -> HttpResponse:
    """The next missing card after this one, with the cursor where this one was typed."""
    matches = load_event(tournament.pk).matches
    after = next((index for index, match in enumerate(matches) if match.id == saved_id), 0)
    missing = [match for match in matches[after:] + matches[:after] if match.is_open]
    if not missing:
        return go_to("desk", tournament)
    searched = SearchForm(query).among(missing)
    query = query.copy() if searched else QueryDict(mutable=True)
    query["by"] = "rounds" if by_rounds else "result"
    return _to_card(tournament, (searched or missing)[0], query)
