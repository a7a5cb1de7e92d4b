"""A large change, worked out before the lock is taken so that no referee waits for the thinking.

    for _attempt in attempts():
        with consistent_read():
            draft = ...                 # any amount of work, with no lock
        with organizing(actor, tournament.pk) as change:
            if draft.still_holds(change):
                draft.write(change)     # a few statements, however many rows
                return

A draft rests on the event's setup and on the stored matches that it alters. Scoring any other
match meanwhile leaves it good.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _

from ..models import Appearance, Match, Pool, PoolEntry, Round, Stage, Tournament
from ..rules.refusals import Conflict
from .change import Change, Row

MOST_ATTEMPTS = 5
# What a draft can add, each after those that it refers to.
_ADDED_IN_ORDER = (Stage, Pool, PoolEntry, Match, Round, Appearance)


def attempts() -> Iterator[int]:
    yield from range(MOST_ATTEMPTS)
    raise Conflict(_("The matches that this would change are being scored. Try again in a moment."))


class Draft:
    """Has the writing methods of `Change`, but alters rows only in memory.

    A new row has a negative id until it is written, by which other rows may refer to it.
    """

    def __init__(self, tournament: Tournament, watched: Sequence[str] = ("version",)) -> None:
        """The draft lapses if a `watched` column changes in a match that it alters."""
        self.tournament = tournament
        self._watched = watched
        self._ids = count(-1, -1)
        self._added: dict[type[Model], list[Any]] = defaultdict(list)
        self._before: dict[Model, dict[str, Any]] = defaultdict(dict)
        self._derived: dict[Match, set[str]] = defaultdict(set)
        self._retired: list[Sequence[Model]] = []
        self._seen: dict[int, tuple[Any, ...]] = {}
        self._consequences: list[str] = []

    def new_id(self) -> int:
        return next(self._ids)

    def add(self, row: Row) -> Row:
        row.pk = self.new_id()
        self._added[type(row)].append(row)
        return row

    def add_all(self, rows: Sequence[Row]) -> list[Row]:
        return [self.add(row) for row in rows]

    def set(self, row: Model, **values: Any) -> None:
        for name, value in values.items():
            if row.pk > 0 and getattr(row, name) != value:
                self._rest_on(row)
                self._before[row].setdefault(name, getattr(row, name))
            setattr(row, name, value)

    def set_derived(self, match: Match, **values: Any) -> None:
        """A stored match goes up by one version, however often it is set."""
        if match.pk > 0:
            self._rest_on(match)
            match.version += match not in self._derived
            self._derived[match] |= {"version", *values}
        for name, value in values.items():
            setattr(match, name, value)

    def retire(self, rows: Sequence[Model]) -> None:
        for row in rows:
            self._rest_on(row)
        self._retired.append(rows)

    def warn(self, consequence: str) -> None:
        self._consequences.append(consequence)

    def still_holds(self, change: Change) -> bool:
        if self.tournament.pk is None:  # The event is new, so the draft has read nothing.
            return True
        if change.tournament.stamp != self.tournament.stamp:
            return False
        if not self._seen:
            return True
        matches = change.tournament.matches.filter(pk__range=(min(self._seen), max(self._seen)))
        now = matches.order_by().values_list("pk", *self._watched)
        return set(self._seen.values()) <= set(now)

    def write(self, change: Change, ids: Mapping[int, int] | None = None) -> None:
        """`ids` has the real id for each `new_id` whose row the caller has written."""
        real = dict(ids or {})
        for consequence in self._consequences:
            change.warn(consequence)
        for rows in self._retired:
            change.retire(rows)
        change.save_edits(self._before)
        change.save_derived(self._derived)
        for model in _ADDED_IN_ORDER:
            rows = self._added[model]
            _renumber(model, rows, real, change.tournament.pk)
            drafted = [row.id for row in rows]
            change.add_all(rows)
            real.update(zip(drafted, (row.id for row in rows), strict=True))

    def _rest_on(self, row: Model) -> None:
        if isinstance(row, Match) and row.pk not in self._seen:
            self._seen[row.pk] = (row.pk, *(getattr(row, name) for name in self._watched))


def _renumber(
    model: type[Model], rows: Sequence[Model], real: Mapping[int, int], tournament_id: int
) -> None:
    for name in (field.attname for field in model._meta.concrete_fields if field.is_relation):
        ids: Mapping[Any, int] = {None: tournament_id} if name == "tournament_id" else real
        for values in map(vars, rows):
            values[name] = ids.get(values[name], values[name])
