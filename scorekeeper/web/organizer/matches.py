"""The list of all matches, and what an organizer can do to one."""

from collections.abc import Sequence

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from ...access.actors import Actor
from ...models import Match, Tournament
from ...queries.desk import find_matches
from ...queries.event import load_event
from ...queries.history import History
from ...queries.info import MatchInfo
from ...queries.lineups import lineup
from ...queries.photos import photographed_rounds
from ...queries.scorecards import scorecard
from ...queries.stage_names import stage_name
from ...rules.sides import SIDES
from ...services.matches import alerts, scoring, undoing
from ...services.matches.rounds import figures
from ...services.schedule.boards import move_match
from ..lookups import for_its_organizers
from .form_handling import go_to, posted_command, refusal_as_message, whole_number
from .log import log_page

MATCHES_ON_A_PAGE = 200


class SearchForm(forms.Form):
    board = forms.IntegerField(label=_("Board"), required=False)
    slot = forms.IntegerField(label=_("Slot"), required=False)
    name = forms.CharField(label=_("Name"), required=False, max_length=200)

    def among(self, matches: Sequence[MatchInfo]) -> list[MatchInfo]:
        return find_matches(matches, **self.cleaned_data) if self.is_valid() else []


def match_of(tournament: Tournament, match_id: int) -> Match:
    matches = tournament.matches.select_related("pool__stage", "team_a", "team_b")
    return get_object_or_404(matches, pk=match_id)


@require_safe
@for_its_organizers
def match_list(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    search, event = SearchForm(request.GET), load_event(tournament.pk)
    only_missing = "missing" in request.GET
    found = [
        (stage_name(stage_state.stage), match)
        for stage_state in reversed(event.drawn)
        for match in search.among(stage_state.matches)
        if match.is_open or not only_missing
    ]
    context = {
        "tournament": tournament,
        "tab": "matches",
        "search": search,
        "only_missing": only_missing,
        "is_drawn": bool(event.drawn),
        "has_missing_cards": not tournament.is_mirror and any(m.is_open for m in event.matches),
        "page": Paginator(found, MATCHES_ON_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "organizer/matches.html", context)


@require_safe
@for_its_organizers
def match_page(
    request: HttpRequest, actor: Actor, tournament: Tournament, match_id: int
) -> HttpResponse:
    match = match_of(tournament, match_id)
    history = History(scorecard(match, tournament.team_size))
    is_playable = match.is_current and match.team_a_id and match.team_b_id
    context = {
        "tournament": tournament,
        "tab": "matches",
        "match": match,
        "names": lineup(match).names,
        "rounds": [(row, figures(row.round)) for row in history.card.score.lines],
        "to_undo": history.done and history.done[0].step,
        "to_redo": history.undone and history.undone[0].step,
        "has_photos": bool(photographed_rounds(match)),
        "can_change": is_playable and not tournament.is_mirror,
        "alerts": match.alerts.filter(is_open=True),
        "incidents": match.incidents.current().select_related("player"),
        **log_page(request, match.log.all()),
    }
    return render(request, "organizer/match.html", context)


@require_POST
@for_its_organizers
def change_match(
    request: HttpRequest, actor: Actor, tournament: Tournament, match_id: int
) -> HttpResponse:
    """`action` is "undo", "redo", "move", "absent", or an outcome and its winner: "forfeit-a"."""
    match = match_of(tournament, match_id)
    action, _dash, side = request.POST.get("action", "").partition("-")
    with refusal_as_message(request):
        if action == "move":
            move_match(actor, match, whole_number(request.POST.get("board", "")))
        elif action == "undo":
            undoing.undo(actor, match, posted_command(request), request.POST.get("undoes"))
        elif action == "redo":
            undoing.redo(actor, match, posted_command(request), request.POST.get("redoes", ""))
        else:
            winner = next((each for each in SIDES if each == side), None)
            scoring.declare(actor, match, posted_command(request), action, winner)
        messages.success(request, _("Saved."))
    return go_to("match", tournament, match.pk)


@require_POST
@for_its_organizers
def confirm(
    request: HttpRequest, actor: Actor, tournament: Tournament, match_id: int
) -> HttpResponse:
    with refusal_as_message(request):
        alerts.confirm_result(actor, match_of(tournament, match_id), posted_command(request))
    return go_to("desk", tournament)
