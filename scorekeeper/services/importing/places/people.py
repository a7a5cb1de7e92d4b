"""Finds who each name in a places file is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from django.utils.translation import gettext as _

from ....models import Player
from ....queries.spellings import KnownPlayers, Lookalikes
from ....rules.names import same_name_key
from ..parsed_results import NearMiss, Problem
from .parsed import FileTournament

# Comparing names is most of the work in a large file, and nobody reads a longer list of doubts.
MOST_NAMES_COMPARED = 5000
MOST_NEAR_MISSES = 200


@dataclass(eq=False)
class Who:
    """A player, who is not saved yet if they are new. An unsaved row cannot be hashed; this can."""

    player: Player


class People:
    """The roster, and those whom the file adds to it."""

    def __init__(self, organization_id: int | None) -> None:
        roster = Player.objects.filter(organization=organization_id or 0).order_by("pk")
        self.by_id = {player.pk: Who(player) for player in roster}
        self.new: list[Who] = []
        self.near_misses: list[NearMiss] = []
        self.notes: list[Problem] = []
        self.respelled: list[tuple[Who, str]] = []
        self.has_unchecked_names = False
        self._known = KnownPlayers(organization_id, None)
        self._key = cache(same_name_key)
        self._named: dict[str, list[Who]] = defaultdict(list)
        for who in self.by_id.values():
            self._named[self._key(who.player.name)].append(who)
        for namesakes in [named for named in self._named.values() if named[1:]]:
            # As pages and exports tell them apart.
            for number, who in enumerate(namesakes, 1):
                for mark in filter(None, (who.player.club, number)):
                    self._named[self._key(f"{who.player.name} ({mark})")].append(who)

    def learn(
        self, entered: Sequence[tuple[FileTournament, Sequence[Who]]], answers: Mapping[str, str]
    ) -> None:
        """Settles every name. `entered` has those whom each tournament holds already."""
        written: dict[str, tuple[int, str]] = {}
        events: dict[str, set[int]] = defaultdict(set)
        former: dict[str, Who] = {}
        for number, (tournament, present) in enumerate(entered):
            former |= self._earlier_names(present)
            for place in tournament.places:
                for name in place.names:
                    written.setdefault(self._key(name), (place.row, name))
                    events[self._key(name)].add(number)
        lookalikes = Lookalikes()
        # Of two spellings in the file, the rarer is the slip.
        for key, _count in Counter({key: len(own) for key, own in events.items()}).most_common():
            row, name = written[key]
            if self._named[key]:
                continue
            now = self._named[self._key(self._known.present_name(name))]
            who = former.get(key) or next(iter(now), None)
            if who and events[key].isdisjoint(events[self._key(who.player.name)]):
                note = _("“%(name)s” is an earlier spelling of %(other)s.")
                self.notes.append(Problem(row, note % {"name": name, "other": who.player.name}))
            elif (likely := self._likely(row, name, lookalikes, events)) == answers.get(name, "-"):
                who = self._named[self._key(likely)][0]
                self.respelled.append((who, name))
            else:
                who = Who(Player(name=name))
                self.new.append(who)
                lookalikes.add(name)
            self._named[key].append(who)
            events[self._key(who.player.name)] |= events[key]
        self.near_misses.sort()

    def _likely(
        self, row: int, name: str, lookalikes: Lookalikes, events: Mapping[str, set[int]]
    ) -> str | None:
        """Two who are placed in one tournament are two people, however alike their names."""
        if len(self.new) >= MOST_NAMES_COMPARED or len(self.near_misses) >= MOST_NEAR_MISSES:
            self.has_unchecked_names = True
            return None
        for other in (*self._known.near(name), *lookalikes.near(name)):
            if events[self._key(name)].isdisjoint(events[self._key(other)]):
                self.near_misses.append(NearMiss(row, name, other))
                return other
        return None

    def _earlier_names(self, present: Iterable[Who]) -> dict[str, Who]:
        return {self._key(name): who for who in present for name in who.player.earlier_names}

    def lineups(self, tournament: FileTournament, present: Sequence[Who]) -> list[tuple[Who, ...]]:
        """For each of its places. Whoever it holds already comes before a namesake."""
        here = self._earlier_names(present)
        here |= {self._key(who.player.name): who for who in reversed(present)}
        return [
            tuple(here.get(self._key(name)) or self._find(place.row, name) for name in place.names)
            for place in tournament.places
        ]

    def _find(self, row: int, name: str) -> Who:
        who, *others = self._named[self._key(name)]
        if others:
            note = _(
                "Several players are called %(name)s, and this is taken as the first. "
                "For another, add their club in brackets."
            )
            self.notes.append(Problem(row, note % {"name": name}))
            self._named[self._key(name)] = [who]  # So that it is said once.
        return who
