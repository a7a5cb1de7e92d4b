"""What earlier events say about an organization's players."""

from collections import defaultdict
from itertools import combinations, islice
from typing import NamedTuple

from django.db.models import QuerySet

from ..models import Member, Organization, Organizer, Player, Tournament
from ..rules.names import hungarian_initial, search_key
from .event import load_event
from .name_order import in_name_order
from .rights import events_run_by, roster_seen_by
from .roster import Entrant, Person

_MOST_SUGGESTIONS = 30
_SHORTEST_MISSPELLED = 5  # Jon and Joan are two people.


class Regulars(NamedTuple):
    """Known players who are not entered yet, by name."""

    of_last_event: list[Player]
    others: list[Player]
    # In doubles, last time's pairs, and whether partners were drawn by lot then.
    pairs: list[Entrant]
    were_by_lot: bool


def last_event(tournament: Tournament, organizer: Organizer) -> Tournament | None:
    """To seed by: the event that it repeats, or else the organization's latest with entrants."""
    events = events_run_by(organizer).filter(
        organization=tournament.organization_id,
        is_quick_match=False,
        is_set_aside=False,
        date__lte=tournament.date,
        teams__is_current=True,
    )
    return last_time(tournament, organizer) or events.exclude(pk=tournament.pk).first()


def last_time(tournament: Tournament, organizer: Organizer) -> Tournament | None:
    """The event that it repeats. A night that nobody came to is passed over."""
    seen = {tournament.pk}
    while (earlier := tournament.repeats) and earlier.pk not in seen:
        if _entered(earlier).exists():
            return events_run_by(organizer).filter(pk=earlier.pk).first()
        seen.add((tournament := earlier).pk)
    return None


def regulars(tournament: Tournament, organizer: Organizer) -> Regulars:
    known = roster_seen_by(organizer, tournament.organization_id)
    known = known.exclude(pk__in=_entered(tournament))
    last = last_time(tournament, organizer)
    recent = set(_entered(last).exclude(team__attendance="absent")) if last else set()
    players = in_name_order(known)
    return Regulars(
        [player for player in players if player.pk in recent],
        [player for player in players if player.pk not in recent],
        _pairs(last) if last and tournament.is_doubles else [],
        bool(last and last.log.filter(action="paired", details__by_lot=True, taken_back=False)),
    )


def _pairs(tournament: Tournament) -> list[Entrant]:
    titles = dict(tournament.teams.values_list("pk", "title"))
    return [
        Entrant(tuple(Person(p.name, player_id=p.id) for p in team.players), titles[team.id])
        for team in load_event(tournament.pk).teams.values()
        if len(team.players) == 2
    ]


def _entered(tournament: Tournament) -> QuerySet[Member, int]:
    members = Member.objects.filter(team__tournament=tournament, team__is_current=True)
    return members.current().values_list("player_id", flat=True)


def likely_duplicates(organization: Organization) -> list[tuple[Player, Player]]:
    """Pairs whose names differ only in accents, punctuation, order, an initial or a lost letter.

    Two who were entered in the same event are two people.
    """
    events = defaultdict(set)
    members = Member.objects.current().filter(
        player__organization=organization, team__is_current=True
    )
    for player_id, tournament_id in members.values_list("player_id", "team__tournament_id"):
        events[player_id].add(tournament_id)
    alike: dict[tuple[str, ...], list[Player]] = defaultdict(list)
    words = {player: _words(player.name) for player in organization.players.order_by("pk")}
    for player, name in words.items():
        alike[tuple(sorted(name))].append(player)
    pairs = [pair for players in alike.values() for pair in combinations(players[:10], 2)]
    for player, name in words.items():
        if len(name) > 1 and len(name[0]) > 1:
            pairs += [
                (player, other)
                for shortened in dict.fromkeys(_with_an_initial(name) + _with_a_letter_lost(name))
                for other in alike.get(shortened, [])[:10]
            ]
    apart = (pair for pair in pairs if not events[pair[0].pk] & events[pair[1].pk])
    return list(islice(apart, _MOST_SUGGESTIONS))


def _with_a_letter_lost(name: list[str]) -> list[tuple[str, ...]]:
    return [
        tuple(sorted([*name[:at], word[:lost] + word[lost + 1 :], *name[at + 1 :]]))
        for at, word in enumerate(name)
        if word.isalpha() and len(word) >= _SHORTEST_MISSPELLED
        for lost in range(len(word))
    ]


def _with_an_initial(name: list[str]) -> list[tuple[str, ...]]:
    """For the given name, which Hungarians write last."""
    forms = [[name[0][0], *name[1:]]]
    if name[-1].isalpha():
        forms.append([*name[:-1], hungarian_initial(name[-1])])
    return list(dict.fromkeys(tuple(sorted(form)) for form in forms if form != name))


def _words(name: str) -> list[str]:
    return "".join(letter if letter.isalnum() else " " for letter in search_key(name)).split()
