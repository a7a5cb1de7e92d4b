"""The entry list: adding people, checking them in, and pairing them for doubles."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from ...access.actors import Actor
from ...models import Team, Tournament
from ...queries.calendar import sharing_boards, today_in
from ...queries.estimate import estimate
from ...queries.event import load_event
from ...queries.event_state import Event
from ...queries.name_order import in_name_order
from ...queries.progress import latecomers
from ...queries.register import Register
from ...queries.regulars import regulars
from ...queries.roster import Entrant, Person, recognise
from ...rules.refusals import Invalid
from ...services.change import writing
from ...services.entrants import entering
from ...services.schedule.drawing import new_seed
from ..entries.at_the_door import beside_the_entry_list, with_fees
from ..in_place import is_in_place
from ..lookups import for_its_organizers
from .clashes import clashes_seen
from .form_handling import (
    go_to,
    posted,
    posted_numbers,
    refusal_as_message,
    refusal_beside,
    signed_in,
)
from .next_action import next_action
from .people_forms import EntrantForm


@for_its_organizers
def entry_list(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    form = EntrantForm(posted(request))
    namesakes: frozenset[str] = frozenset()
    event = load_event(tournament.pk)
    if form.is_valid():
        namesakes = _already_entered(event, form.entrant())
        # The name may have been typed over since the warning.
        warned_of = set(request.POST.getlist("warned_of")) or namesakes
        if not namesakes or (form.cleaned_data["is_namesake"] and namesakes <= warned_of):
            with refusal_beside(form):
                _add(request, actor, tournament, [form.entrant(namesakes)])
                # Before the draw, back to the same field for the next in the queue.
                return redirect(request.path + ("" if event.drawn else "#id_name"))
    teams = event.teams.values()
    context = {
        **_summary(event),
        "tab": "entrants",
        **beside_the_entry_list(event, signed_in(actor)),
        "form": form,
        "namesakes": in_name_order(namesakes, str),
        "regulars": regulars(tournament, signed_in(actor)),
        "alone": [team for team in teams if len(team.players) < tournament.team_size],
        "clashes": clashes_seen(actor, tournament),
        "has_categories": any(team.categories for team in teams),
        "latecomers": latecomers(event),
        "overlapping": [] if event.drawn else sharing_boards(tournament, signed_in(actor)),
    }
    return render(request, "organizer/entrants.html", context)


def _already_entered(event: Event, entrant: Entrant) -> frozenset[str]:
    alone = [Entrant((person,)) for person in entrant.people]
    found = recognise(event.tournament.organization_id, event.tournament, alone)
    return frozenset(each.entrant.people[0].name for each in found if each.status != "new")


def _add(
    request: HttpRequest, actor: Actor, tournament: Tournament, new: Sequence[Entrant]
) -> None:
    """Entrants who are added on the day of the event are checked in too."""
    with writing():
        teams = entering.add_entrants(actor, tournament, new)
        if tournament.date == today_in(tournament.time_zone):
            entering.check_in(actor, tournament, [team.pk for team in teams], Team.Attendance.HERE)
    sentence = ngettext("%(count)d entrant added.", "%(count)d entrants added.", len(teams))
    messages.success(request, sentence % {"count": len(teams)})


def _summary(event: Event) -> dict[str, object]:
    attendance = [team.attendance for team in event.teams.values()]
    return {
        "tournament": event.tournament,
        "is_drawn": bool(event.drawn),
        "action": next_action(event),
        "estimate": None if event.drawn else estimate(event),
        "entered": sum(not team.is_gone for team in event.teams.values()),
        "here": attendance.count(Team.Attendance.HERE),
        "expected": attendance.count(Team.Attendance.EXPECTED),
    }


@require_POST
@for_its_organizers
def add_regulars(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    with refusal_as_message(request):
        ticked, known = (
            set(posted_numbers(request, "player")),
            regulars(tournament, signed_in(actor)),
        )
        if not ticked:
            raise Invalid(_("Tick the players who are coming."))
        coming = {p.pk: p for p in known.of_last_event + known.others if p.pk in ticked}
        partners = request.POST.get("partners")
        pairs = [
            pair
            for pair in (known.pairs if partners == "as_before" else ())
            if all(person.player_id in coming for person in pair.people)
        ]
        paired = {person.player_id for pair in pairs for person in pair.people}
        alone = [
            Entrant((Person(p.name, player_id=pk),)) for pk, p in coming.items() if pk not in paired
        ]
        with writing():
            _add(request, actor, tournament, pairs + alone)
            if partners == "by_lot" and len(alone) > 1:
                entering.pair_by_lot(actor, tournament, new_seed())
    return go_to("entrants", tournament)


@require_POST
@for_its_organizers
def check_in(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    """The button's name is the new attendance, and its value the team."""
    with refusal_as_message(request):
        attendance = next((name for name in Team.Attendance.values if name in request.POST), "")
        team_ids = posted_numbers(request, attendance)
        entering.check_in(actor, tournament, team_ids, attendance)
        if is_in_place(request):
            # Only these rows, since the next name may be under a finger already.
            event = load_event(tournament.pk)
            teams = [event.teams[team] for team in team_ids if team in event.teams]
            context = {**_summary(event), "teams": with_fees(Register(tournament), teams)}
            return render(request, "organizer/entrants/checked_in.html", context)
    return go_to("entrants", tournament)


@require_POST
@for_its_organizers
def close_check_in(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    expected = tournament.teams.filter(attendance=Team.Attendance.EXPECTED)
    with refusal_as_message(request):
        entering.check_in(actor, tournament, [team.pk for team in expected], Team.Attendance.ABSENT)
    return go_to("entrants", tournament)


@require_POST
@for_its_organizers
def pair(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    with refusal_as_message(request):
        chosen = posted_numbers(request, "team")
        if "by_lot" in request.POST:
            entering.pair_by_lot(actor, tournament, new_seed())
        elif len(chosen) == 2:
            entering.pair(actor, *(get_object_or_404(tournament.teams, pk=pk) for pk in chosen))
        else:
            raise Invalid(_("Choose two different players who have no partner yet."))
    return go_to("entrants", tournament)
