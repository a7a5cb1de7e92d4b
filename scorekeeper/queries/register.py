"""Who has a place in a tournament that takes entries, who waits for one, and how many are left."""

from collections import defaultdict
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Literal

from django.db.models import Q, QuerySet
from django.utils import timezone

from ..models import EntryTerms, Match, Member, Registration, Team, Tournament
from ..models.tournament import MOST_TEAMS
from .info import PlayerInfo
from .spellings import name_words

Phase = Literal["off", "soon", "open", "closed"]
# One person, or two partners, who are let in together.
Party = list[Registration]
State = Registration.State


def terms_of(tournament: Tournament) -> EntryTerms:
    """Unsaved, if the tournament has none."""
    terms = EntryTerms.objects.filter(tournament=tournament).first() or EntryTerms()
    terms.tournament = tournament
    return terms


def left_out(tournament: Tournament) -> QuerySet[Team]:
    """They withdrew from a draw that has been set aside since, and so hold no place."""
    left = tournament.teams.current().filter(attendance=Team.Attendance.LEFT)
    return left.exclude(entries__is_current=True)


class Register:
    """As it is stored when each part is first read. Make another after a write."""

    def __init__(self, tournament: Tournament, terms: EntryTerms | None = None) -> None:
        self.tournament = tournament
        self.terms = terms or terms_of(tournament)

    @cached_property
    def rows(self) -> list[Registration]:
        return list(self.tournament.registrations.select_related("contact"))

    @cached_property
    def is_drawn(self) -> bool:
        return Match.objects.current().filter(tournament=self.tournament).exists()

    @property
    def phase(self) -> Phase:
        now = timezone.now()
        if not self.terms.takes_entries:
            return "off"
        closes_at = self.terms.closes_at
        is_frozen = self.tournament.is_set_aside or self.tournament.is_mirror
        if self.is_drawn or is_frozen or (closes_at and now >= closes_at):
            return "closed"
        return "soon" if self.terms.opens_at and now < self.terms.opens_at else "open"

    @cached_property
    def lineups(self) -> dict[int, list[PlayerInfo]]:
        """By team. Somebody who is marked absent keeps their place: that is said at the door."""
        members = Member.objects.current().filter(
            team__tournament=self.tournament, team__is_current=True
        )
        members = members.exclude(team__in=left_out(self.tournament))
        lineups = defaultdict(list)
        for team, *player in members.values_list("team", "player", "player__name", "player__club"):
            lineups[team].append(PlayerInfo._make(player))
        return dict(lineups)

    @cached_property
    def players(self) -> dict[int, PlayerInfo]:
        return {player.id: player for lineup in self.lineups.values() for player in lineup}

    @cached_property
    def team_of(self) -> dict[int, int]:
        return {player.id: team for team, lineup in self.lineups.items() for player in lineup}

    @property
    def seats_left(self) -> int:
        """In people, so that somebody who wants a partner takes half of a place in doubles."""
        seats = (self.terms.capacity or MOST_TEAMS) * self.tournament.team_size
        return min(seats, MOST_TEAMS) - len(self.players)

    @property
    def places_left(self) -> int | None:
        """For somebody who comes now, and so behind anyone who is waiting."""
        left = 0 if self.waiting else max(self.seats_left, 0) // self.tournament.team_size
        return left if self.terms.capacity else None

    @cached_property
    def parties(self) -> dict[str, list[Party]]:
        """By state, and in order. Whoever is out stands alone."""
        found: dict[tuple[str, int], Party] = defaultdict(list)
        for row in self.rows:
            # Partners who waited for doubles wait one by one, if it becomes singles.
            key = row.number if row.is_queued and self.tournament.is_doubles else -row.pk
            if row.is_entered:
                key = self.team_of.get(row.player_id or 0, key)
            found[row.state, key].append(row)
        parties: dict[str, list[Party]] = {state: [] for state in State.values}
        for (state, _key), party in found.items():
            parties[state].append(party)
        return parties

    @property
    def waiting(self) -> list[Party]:
        return self.parties[State.WAITING]

    @cached_property
    def _party_of(self) -> dict[int, Party]:
        return {row.pk: party for own in self.parties.values() for party in own for row in party}

    def party_of(self, row: Registration) -> Party:
        return self._party_of[row.pk]

    def row(self, pk: int) -> Registration:
        return next(row for row in self._party_of[pk] if row.pk == pk)

    def partner_of(self, row: Registration) -> Registration | None:
        return next((other for other in self.party_of(row) if other != row), None)

    def position(self, row: Registration) -> int | None:
        """On the waiting list, from 1."""
        return self._positions.get(row.pk)

    @cached_property
    def _positions(self) -> dict[int, int]:
        return {row.pk: n for n, party in enumerate(self.waiting, 1) for row in party}

    def person(self, row: Registration) -> PlayerInfo:
        """As the entry list has them, or else as they wrote it."""
        known = self.players.get(row.player_id or 0) if row.is_entered else None
        return PlayerInfo(row.pk, (known or row).name, (known and known.club) or row.club)

    def name_of(self, row: Registration | None) -> str:
        return self.person(row).name if row else ""

    def called(self, name: str) -> list[Registration]:
        """Those who have a place or wait for one, whatever the accents and the order of words."""
        return self._by_name.get(name_words(name), []) if name else []

    @cached_property
    def _by_name(self) -> dict[frozenset[str], list[Registration]]:
        found: dict[frozenset[str], list[Registration]] = defaultdict(list)
        for row in self.rows:
            for words in {name_words(row.name), name_words(self.name_of(row))}:
                found[words] += [row] * row.is_live
        return found

    def suitors(self, row: Registration) -> list[Registration]:
        """Those without a partner who have named this person."""
        named = (other for other in self.rows if other.is_live and other.partner and other != row)
        return [o for o in named if row in self.called(o.partner) and not self.partner_of(o)]

    def answered_by(self, row: Registration) -> Registration | None:
        """Whom they named, if that person has named them too and both are still alone."""
        named = [] if self.partner_of(row) else self.called(row.partner)
        mutual = (other for other in named if other != row and row in self.called(other.partner))
        return next((other for other in mutual if not self.partner_of(other)), None)

    def news_for(self, row: Registration) -> str:
        """It differs whenever there is something to tell them."""
        return f"{row.state} {self.name_of(self.partner_of(row))}".strip()

    def owed(self, row: Registration) -> Decimal:
        return Decimal(0) if row.has_paid or not row.is_entered else self.terms.fee or Decimal(0)


def with_new_phase(since: datetime, until: datetime) -> list[int]:
    """The tournaments whose entries opened or closed in that time."""
    days = (since.date() - timedelta(1), until.date() + timedelta(1))  # In any time zone.
    near = EntryTerms.objects.filter(Q(opens_on__range=days) | Q(closes_on__range=days))
    return [
        terms.tournament_id
        for terms in near.filter(takes_entries=True).select_related("tournament")
        if any(at and since < at <= until for at in (terms.opens_at, terms.closes_at))
    ]
