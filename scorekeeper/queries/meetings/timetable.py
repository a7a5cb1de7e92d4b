"""When each division needs its boards and its people, and where two need the same."""

from datetime import datetime, timedelta
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from ...draws.sharing import Need, share_boards
from ...models import Tournament
from ...models.tournament import MOST_BOARDS
from ...rules.board_runs import boards_named
from ...rules.names import short_list
from ..calendar import today_in
from ..estimate import estimate
from ..event_state import Event
from .state import MeetingState, has_begun, load_meeting, start_of

_MOST_NAMED = 8


class Clash(NamedTuple):
    divisions: frozenset[int]
    sentence: str
    is_about_boards: bool


class Booking(NamedTuple):
    event: Event
    start: datetime
    end: datetime
    boards: frozenset[int]

    def overlaps(self, other: "Booking") -> bool:
        return self.start < other.end and other.start < self.end


def bookings(state: MeetingState) -> list[Booking]:
    found, now = [], timezone.now()
    for event in state.divisions:
        if not event.is_complete:
            start = _start(event, now)
            length = timedelta(minutes=_minutes_left(event, event.tournament.board_count))
            found.append(Booking(event, start, start + length, boards_needed(event)))
    return found


def _start(event: Event, now: datetime) -> datetime:
    """A division that is in play, or late, has all that is left of it still ahead."""
    tournament = event.tournament
    if has_begun(event):
        return now
    is_today = tournament.date == today_in(tournament.time_zone)
    return (
        max(start_of(tournament), now)
        if is_today and tournament.starts_at
        else start_of(tournament)
    )


def _minutes_left(event: Event, boards: int | None) -> float:
    """With no start time it may be played at any hour, and so books the whole day."""
    if not (event.tournament.starts_at or has_begun(event)):
        return 24 * 60
    whole = estimate(event, boards)
    played = sum(match.is_finished for match in event.matches)
    left = max(whole.matches - played, 1) / max(whole.matches, 1)
    return max(sum(stage.minutes for stage in whole.stages) * left, 1)


def boards_needed(event: Event) -> frozenset[int]:
    tournament, current = event.tournament, event.current
    in_use = {match.board for match in event.matches if match.board and not match.is_finished}
    wanted = boards_wanted(event)
    if current and not (event.after(current) or current.swiss_slots_to_come):
        to_come = [match for match in current.matches if not match.is_finished]
        wanted = min(wanted, len(to_come)) if any(not m.board for m in to_come) else 0
    return frozenset({*in_use, *tournament.boards(wanted)[:wanted]})


def boards_wanted(event: Event) -> int:
    """Enough for everyone to play at once."""
    players = sum(len(team.players) for team in event.teams.values() if not team.is_gone)
    team_size = event.tournament.team_size
    sizes = [each.stage.side_size(team_size) for each in event.stages if not each.is_complete]
    return max(players // next(iter(sizes), team_size) // 2, 1)


def highest_board(state: MeetingState) -> int:
    drawn = (match.board or 0 for event in state.divisions for match in event.matches)
    planned = (event.tournament.boards(boards_wanted(event))[-1] for event in state.divisions)
    return max((*drawn, *planned), default=0)


def _people_needed(event: Event) -> dict[int, str]:
    teams, current = set(event.teams), event.current
    if current and current.stage.is_bracket and not event.after(current):
        teams = {t for match in current.matches if not match.is_finished for t in match.everyone}
    elif current:
        teams = {team for pool in current.pools for team in pool.playing}
    here = (team for team in event.teams.values() if team.id in teams and not team.is_gone)
    return {player.id: player.name for team in here for player in team.players}


def clashes(state: MeetingState) -> list[Clash]:
    booked, found = bookings(state), []
    people = {booking.event: _people_needed(booking.event) for booking in booked}
    for first, second in combinations([each for each in booked if people[each.event]], 2):
        if not first.overlaps(second):
            continue
        a, b = first.event.tournament, second.event.tournament
        both, words = frozenset({a.pk, b.pk}), {"a": a.name, "b": b.name}
        if shared := first.boards & second.boards:
            sentence = _("%(boards)s: needed by both %(a)s and %(b)s at the same time.")
            found.append(
                Clash(both, sentence % {**words, "boards": boards_named(sorted(shared))}, True)
            )
        if names := [n for pk, n in people[first.event].items() if pk in people[second.event]]:
            listed = short_list(names, _MOST_NAMED)
            sentence = _("Needed in both %(a)s and %(b)s at the same time: %(names)s.")
            found.append(Clash(both, sentence % {**words, "names": listed}, False))
    return found + _misfits(state, booked)


def clashes_of(tournament: Tournament, *, for_staff: bool) -> list[Clash]:
    if not tournament.meeting or (tournament.meeting.is_private and not for_staff):
        return []
    state = load_meeting(tournament.meeting, for_staff=for_staff, beside=tournament.pk)
    return [clash for clash in clashes(state) if tournament.pk in clash.divisions]


def _misfits(state: MeetingState, booked: list[Booking]) -> list[Clash]:
    """Boards that the hall lacks, and boards that would stand idle while a division queues."""
    found, hall = [], state.meeting.board_count
    shares = cache(partial(board_shares, state))
    for booking in booked:
        event, tournament = booking.event, booking.event.tournament
        own, has = frozenset({tournament.pk}), tournament.board_count
        if hall and max(booking.boards, default=0) > hall:
            sentence = _("%(name)s needs boards up to %(last)d, and the hall has %(hall)d.")
            words = {"name": tournament.name, "last": max(booking.boards), "hall": hall}
            found.append(Clash(own, sentence % words, True))
        elif has and not event.drawn and has < boards_wanted(event):
            could = len((shares() or {}).get(event, ()))
            if could > has:
                sentence = _("%(name)s could play on %(could)d boards, and is set to %(has)d.")
                words = {"name": tournament.name, "could": could, "has": has}
                found.append(Clash(own, sentence % words, True))
    return found


def board_shares(state: MeetingState) -> dict[Event, range] | None:
    """New boards for the divisions that should move. None if the hall has too few.

    One that is being played stays where it is. So does one that is drawn, unless it is in the way.
    """
    hall, booked = state.meeting.board_count or MOST_BOARDS, bookings(state)
    kept: dict[Booking, range] = {}
    for booking in sorted(booked, key=lambda each: not has_begun(each.event)):
        if not (booking.event.drawn and booking.boards):
            continue
        in_the_way = any(booking.overlaps(k) and booking.boards & k.boards for k in kept)
        if has_begun(booking.event) or not (in_the_way or max(booking.boards) > hall):
            kept[booking] = range(min(booking.boards), max(booking.boards) + 1)
    needs = [
        Need(
            booking.start.timestamp() / 60,
            boards_wanted(booking.event),
            cache(partial(_minutes_left, booking.event)),
            kept.get(booking),
        )
        for booking in booked
    ]
    if (runs := share_boards(needs, hall)) is None:
        return None
    return {each.event: run for each, run in zip(booked, runs, strict=True) if each not in kept}
