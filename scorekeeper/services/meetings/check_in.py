"""A meeting's one door: checking people in, entering them, and moving them between divisions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Meeting, Player, Team, Tournament
from ...queries.calendar import today_in
from ...queries.event_state import Event
from ...queries.meetings.people import Attendee, Entry, attendees
from ...queries.meetings.state import MeetingState, load_meeting
from ...queries.roster import Entrant, Person, recognise
from ...rules.refusals import Conflict, Invalid
from ..change import check_consent, organizing
from ..entrants import entering
from ..entrants.categories import set_category
from ..registrations.carrying import carry_entry
from .membership import changing_meeting


@contextmanager
def _at_the_door(actor: Actor, meeting: Meeting) -> Iterator[MeetingState]:
    with changing_meeting(actor, meeting.pk) as locked:
        yield load_meeting(locked, for_staff=True)


def _attendee(state: MeetingState, player_id: int) -> Attendee:
    if found := attendees(state).get(player_id):
        return found
    raise Conflict(_("That person is not entered in any division now."))


def _entry(attendee: Attendee, division_id: int) -> Entry:
    for entry in attendee.entries:
        if entry.event.tournament.pk == division_id:
            return entry
    raise Conflict(_("%(name)s is not in that division now.") % {"name": attendee.player.name})


def takes_entrants(event: Event) -> bool:
    """After the draw, the division's desk offers to fit a latecomer into its first stage."""
    return len(event.drawn) <= 1 and not event.is_complete


def _open_division(state: MeetingState, division_id: int) -> Tournament:
    for event in state.divisions:
        if event.tournament.pk == division_id:
            if not takes_entrants(event):
                sentence = _("%(name)s is past its first stage, and takes no more entrants.")
                raise Conflict(sentence % {"name": event.tournament.name})
            return event.tournament
    raise Invalid(_("Choose one of this meeting's divisions."))


def check_in_person(
    actor: Actor, meeting: Meeting, player_id: int, day: date | None = None, *, is_here: bool = True
) -> None:
    """For all their divisions of that day."""
    with _at_the_door(actor, meeting) as state:
        attendee = _attendee(state, player_id)
        if not (entries := attendee.at_the_door(day or state.day)):
            sentence = _("%(name)s has nothing to check in for on that day.")
            raise Conflict(sentence % {"name": attendee.player.name})
        for entry in sorted(entries, key=lambda entry: entry.event.tournament.pk):
            if entry.has_arrived != is_here:
                _mark(actor, entry.event.tournament, entry.team.id, player_id, is_here)


def _mark(actor: Actor, division: Tournament, team_id: int, player_id: int, is_here: bool) -> None:
    """A pair is checked in once both have come."""
    with organizing(actor, division.pk) as change:
        team = entering.current_team(Team.objects.get(pk=team_id))
        change.edited.teams.add(team.pk)
        was_here = team.attendance == Team.Attendance.HERE
        members = list(team.members.current().select_related("player"))
        arrived = {
            member: is_here if member.player_id == player_id else was_here or member.awaits_partner
            for member in members
        }
        is_whole = all(arrived.values())
        for member in members:
            change.set(member, awaits_partner=arrived[member] and not is_whole)
        if is_whole or was_here:
            change.set(team, attendance="here" if is_whole else "expected")
        name = next((m.player.name for m in members if m.player_id == player_id), team.name)
        change.log("marked-here" if is_here else "marked-expected", teams=name)


def enter_person(
    actor: Actor,
    meeting: Meeting,
    person: Person,
    division_ids: Sequence[int],
    partner: Person | None = None,
) -> None:
    """The partner is for doubles alone. On a division's day they are checked in for it too."""
    with _at_the_door(actor, meeting) as state:
        divisions = [_open_division(state, pk) for pk in sorted(set(division_ids))]
        if partner and not any(division.is_doubles for division in divisions):
            raise Invalid(_("A partner needs a division of doubles."))
        if partner and person.player_id and person.player_id == partner.player_id:
            raise Invalid(_("Choose two different players."))
        if person.player_id:
            _attendee(state, person.player_id)
        for division in divisions:
            people = (person, partner) if partner and division.is_doubles else (person,)
            _check_not_in(division, people)
            (team,) = entering.add_entrants(actor, division, [Entrant(people)])
            person, *others = (Person(p.name, player_id=p.pk) for p in _players_of(team))
            partner = others[0] if others else partner
            if division.date == today_in(division.time_zone):
                entering.check_in(actor, division, [team.pk], Team.Attendance.HERE)


def _players_of(team: Team) -> list[Player]:
    return [member.player for member in team.members.current().select_related("player")]


def _check_not_in(division: Tournament, people: Sequence[Person]) -> None:
    for found in recognise(division.organization_id, division, [Entrant((p,)) for p in people]):
        if found.status != "new":
            words = {"name": found.entrant.people[0].name, "division": division.name}
            raise Conflict(_("%(name)s is in %(division)s already.") % words)


def check_in_late(actor: Actor, meeting: Meeting, player_id: int, division_id: int) -> None:
    """For one division, though it has been drawn without them."""
    with _at_the_door(actor, meeting) as state:
        entry = _entry(_attendee(state, player_id), division_id)
        if entry.team.attendance != Team.Attendance.LEFT:
            _mark(actor, _open_division(state, division_id), entry.team.id, player_id, True)


def move_person(
    actor: Actor, meeting: Meeting, player_id: int, source_id: int, target_id: int
) -> None:
    """A pair moves together to doubles. To singles one moves alone, and leaves the other alone."""
    with _at_the_door(actor, meeting) as state:
        attendee = _attendee(state, player_id)
        entry, target = _entry(attendee, source_id), _open_division(state, target_id)
        moving = entry.team.players if target.is_doubles else (attendee.player,)
        people = tuple(Person(player.name, player_id=player.id) for player in moving)
        _check_not_in(target, people)
        old = Team.objects.get(pk=entry.team.id)
        is_whole = len(moving) == len(entry.team.players)
        arrived = [m.player_id for m in old.members.current() if m.awaits_partner]
        arrived = [p.id for p in moving if old.attendance == "here" or p.id in arrived]
        _remove(actor, entry, player_id, with_partner=is_whole)
        title = old.title if is_whole and target.is_doubles else ""
        (new,) = entering.add_entrants(actor, target, [Entrant(people, title)])
        for player in moving:
            carry_entry(actor, player.id, entry.event.tournament, target)
        if old.pinned_board:
            sentence = _("%(team)s loses the pin to board %(board)d.")
            check_consent(actor, [sentence % {"team": old.name, "board": old.pinned_board}])
        for name in old.categories:
            set_category(actor, target, name, [new.pk])
        for pk in arrived if target.date == entry.event.tournament.date else []:
            _mark(actor, target, new.pk, pk, True)


def remove_person(actor: Actor, meeting: Meeting, player_id: int, division_id: int) -> None:
    with _at_the_door(actor, meeting) as state:
        entry = _entry(_attendee(state, player_id), division_id)
        _remove(actor, entry, player_id, with_partner=False)


def _remove(actor: Actor, entry: Entry, player_id: int, *, with_partner: bool) -> None:
    team, division = Team.objects.get(pk=entry.team.id), entry.event.tournament
    if len(entry.team.players) > 1 and not with_partner:
        entering.unpair(actor, team)
        teams = division.teams.current()
        team = teams.get(members__player=player_id, members__is_current=True)
    entering.remove_entrant(actor, team)
