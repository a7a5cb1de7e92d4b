"""One team's page, and all that can happen to a team during the day."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ...access.actors import Actor
from ...models import Player, PoolEntry, Team, Tournament
from ...queries.event import load_event
from ...queries.event_state import Event
from ...queries.roster import Person
from ...services.entrants import entering, withdrawals
from ...services.entrants.players import edit_player
from ...services.schedule.late_entries import fit_in_team
from ..lookups import for_its_organizers
from ..public.wording import decimals
from .form_handling import go_to, posted_numbers, refusal_as_message, refusal_beside
from .people_forms import PinForm, PlayerForm


def team_of(tournament: Tournament, team_id: int) -> Team:
    return get_object_or_404(tournament.teams, pk=team_id, is_current=True)


@for_its_organizers
def team_page(
    request: HttpRequest, actor: Actor, tournament: Tournament, team_id: int
) -> HttpResponse:
    team = team_of(tournament, team_id)
    event = load_event(tournament.pk)
    info = event.teams[team.pk]
    # Several forms share the page. The button that was pressed names the one that was sent.
    sent = request.POST.get("form")
    pin = PinForm(request.POST if sent == "pin" else None, initial={"board": team.pinned_board})
    if pin.is_valid():
        with refusal_beside(pin):
            entering.pin(actor, team, pin.cleaned_data["board"])
            return _saved(request, team)
    players = []
    for player in info.players:
        rename, replace = (
            PlayerForm(request.POST if sent == prefix else None, prefix=prefix, initial=initial)
            for prefix, initial in (
                (f"rename-{player.id}", player._asdict()),
                (f"replace-{player.id}", None),
            )
        )
        if rename.is_valid():
            with refusal_beside(rename):
                stored = Player.objects.get(pk=player.id)
                edit_player(actor, stored, **rename.cleaned_data, within=tournament)
                return _saved(request, team)
        if replace.is_valid():
            with refusal_beside(replace):
                withdrawals.substitute(actor, team, player.id, Person(**replace.cleaned_data))
                return _saved(request, team)
        players.append((player, rename, replace))
    forms = {"pin", *(form.prefix for _player, *own in players for form in own)}
    if sent and sent not in forms:
        messages.error(request, _("That player is not in this team."))
    current = event.current
    can_join = current and team.pk not in current.teams and not current.stage.is_bracket
    context = {
        "tournament": tournament,
        "tab": "entrants",
        "team": info,
        "attendance": team.get_attendance_display(),
        "pin": pin,
        "players": players,
        "is_drawn": any(team.pk in stage_state.teams for stage_state in event.drawn),
        "pools_to_join": current.pools if current and can_join else (),
        "matches": [match for match in event.matches if team.pk in match.everyone],
    }
    return render(request, "organizer/team.html", context)


def _saved(request: HttpRequest, team: Team) -> HttpResponse:
    messages.success(request, _("Saved."))
    return go_to("team", team.tournament, team.pk)


@require_POST
@for_its_organizers
def change_team(
    request: HttpRequest, actor: Actor, tournament: Tournament, team_id: int, action: str
) -> HttpResponse:
    services = {
        "remove": entering.remove_entrant,
        "unpair": entering.unpair,
        "reinstate": withdrawals.reinstate,
    }
    with refusal_as_message(request):
        services[action](actor, team_of(tournament, team_id))
    return go_to("entrants", tournament)


@require_POST
@for_its_organizers
def fit_in(
    request: HttpRequest, actor: Actor, tournament: Tournament, team_id: int
) -> HttpResponse:
    team = team_of(tournament, team_id)
    with refusal_as_message(request):
        fit_in_team(actor, team, next(iter(posted_numbers(request, "pool")), None))
        messages.success(request, _("%(team)s is in the draw.") % {"team": team.name})
        return go_to("desk", tournament)
    return go_to("team", tournament, team.pk)


@for_its_organizers
def withdraw(
    request: HttpRequest, actor: Actor, tournament: Tournament, team_id: int
) -> HttpResponse:
    team = team_of(tournament, team_id)
    if request.method == "POST":
        with refusal_as_message(request):
            withdrawals.withdraw(actor, team, request.POST.get("how", ""))
            messages.success(request, _("%(team)s has withdrawn.") % {"team": team.name})
            return go_to("desk", tournament)
    stage_state = load_event(tournament.pk).current
    has_choice = stage_state and team.pk in stage_state.teams and not stage_state.stage.is_bracket
    ways = []
    for how in (PoolEntry.Status.WALKOVERS, PoolEntry.Status.ANNULLED)[: 2 if has_choice else 1]:
        after, asked = withdrawals.preview_withdrawal(actor, team, how)
        ways.append((how.value, _table(after, team) if has_choice else [], asked))
    context = {"tournament": tournament, "tab": "entrants", "team": team, "ways": ways}
    context["is_rotating"] = stage_state and stage_state.stage.is_rotating
    return render(request, "organizer/withdraw.html", context)


def _table(event: Event, team: Team) -> list[tuple[str, object, str]]:
    pool = [pool for pool in event.pools.values() if team.pk in pool.teams][-1]
    return [(event.teams[row.team].name, row, decimals(row.points_per_game)) for row in pool.rows]
