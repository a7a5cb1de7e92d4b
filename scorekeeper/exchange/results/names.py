"""Keeps a misspelt name in a results file from becoming a new entrant unasked."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from ...models import Organizer, Tournament
from ...models.tournament import MOST_TEAMS
from ...queries.event import load_event
from ...queries.info import joined_names
from ...queries.spellings import KnownPlayers, Lookalikes
from ...rules.sides import Pair
from ...services.entrants.written_names import lineup_key, split_at_and, split_pair
from ...services.importing.parsed_results import NearMiss, Problem
from .rows import ResultRow, key_of


@dataclass
class NameCheck:
    """`answers` say who each near miss is: the likely name, or itself if it is somebody new."""

    organization_id: int | None = None
    viewer: Organizer | None = None
    answers: Mapping[str, str] = field(default_factory=dict)
    near_misses: list[NearMiss] = field(default_factory=list)

    @property
    def unanswered(self) -> list[NearMiss]:
        misses = self.near_misses
        return [
            miss for miss in misses if self.answers.get(miss.name) not in (miss.name, miss.likely)
        ]

    def respelled(
        self,
        rows: list[ResultRow],
        tournament: Tournament | None,
        team_size: int,
        notes: list[Problem],
    ) -> list[ResultRow]:
        """The rows with each name as it was meant, where that is known."""
        written: dict[str, tuple[int, str]] = {}
        counts: Counter[str] = Counter()
        opponents: dict[str, set[str]] = defaultdict(set)
        for row in rows:
            a, b = row.entrants
            keys = [key_of(name) for name in a + b]
            for at, (name, key) in enumerate(zip(a + b, keys, strict=True)):
                written.setdefault(key, (row.number, name))
                counts[key] += 1
                opponents[key].update(keys[:at], keys[at + 1 :])
        if len(written) > 2 * MOST_TEAMS:
            return rows  # They are too many to enter, and the import says so.
        known = KnownPlayers(self.organization_id, tournament, self.viewer)
        teams = load_event(tournament.pk).teams.values() if tournament else []
        entered = {lineup_key([p.name for p in team.players]): team.name for team in teams}
        entered |= {lineup_key([team.name]): team.name for team in teams}
        lookalikes, meant = Lookalikes(dict.fromkeys(entered.values())), {}
        # Of two spellings in the file, the rarer is the slip.
        for key, _count in counts.most_common():
            number, name = written[key]
            people = split_pair(name) if team_size == 2 else [name]
            if lineup_key([name]) in entered or lineup_key(people) in entered:
                continue
            if (pair := lineup_key(split_at_and(name))) in entered:
                meant[key] = entered[pair]
                continue
            present = [known.present_name(person) for person in people]
            if present != people and key_of(joined_names(present)) not in opponents[key]:
                meant[key] = joined_names(present)
                note = _("“%(name)s” is an earlier spelling of %(other)s.")
                notes.append(Problem(number, note % {"name": name, "other": meant[key]}))
                continue
            on_roster = [next(iter(known.near(person)), person) for person in people]
            others = [*lookalikes.near(name), joined_names(on_roster)]
            if likely := _first_other(others, people, opponents[key]):
                self.near_misses.append(NearMiss(number, name, likely))
                if self.answers.get(name) == likely:
                    meant[key] = likely
            else:
                lookalikes.add(name)
        self.near_misses.sort()
        return [_renamed(row, meant) for row in rows] if meant else rows


def _first_other(names: Sequence[str], people: list[str], opponents: set[str]) -> str:
    """Nobody plays themselves, and a pair may be written either way round."""
    others = (name for name in names if key_of(name) not in opponents)
    own = (lineup_key(people), lineup_key(split_pair(people[0])) if not people[1:] else None)
    return next((name for name in others if lineup_key(split_pair(name)) not in own), "")


def _renamed(row: ResultRow, meant: Mapping[str, str]) -> ResultRow:
    sides = (joined_names(meant.get(key_of(name), name) for name in own) for own in row.entrants)
    return replace(row, names=Pair(*sides))
