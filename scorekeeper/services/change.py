"""The one write path.

A change is one transaction under the tournament's lock: check, write, log, raise the version, and
announce it on commit. A refusal at any point leaves nothing behind. Facts are written through
`add`, `set` and `retire`, which keep a journal so that the change can be taken back, and work out
from the rows which caches are outdated.

A change is carried out in full, and the event is then compared with what it was. If that breaks an
invariant, or has effects that its actor has not agreed to, it is rolled back and refused with the
list. So the list is what really happens, never a guess at it.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import RLock
from typing import Any, TypeVar

from django.db import connection, models, transaction
from django.utils.translation import gettext as _

from ..access.actors import AGREES_TO_ANYTHING, Actor
from ..models import (
    Alert,
    Appearance,
    Incident,
    LogEntry,
    Match,
    Registration,
    Round,
    ScoringLink,
    Shot,
    Tournament,
)
from ..models.fields import new_stamp
from ..models.mirrored import Mirrored
from ..queries.by_key import locked_tournament
from ..queries.effects import Edited, effects
from ..queries.event import load_event
from ..queries.event_state import Event
from ..queries.invariants import breaches
from ..queries.setup import Setup, setup_of
from ..rules.refusals import Conflict
from .announcing import announce
from .bulk import chunks, insert_rows, update_columns
from .journal import stored_names
from .kitchen.caps import note_change
from .registrations.settling import settle
from .touches import STRUCTURE, touched_by

Row = TypeVar("Row", bound=models.Model)

_BESIDE_THE_EVENT = (ScoringLink, Alert, Registration)

# SQLite has one writer. Queueing here is fair, where its own busy-wait is not.
_sqlite_writer = RLock()


class NeedsConsent(Conflict):
    """Send the same change again with `token` as the actor's consent."""

    def __init__(self, consequences: list[str], token: str) -> None:
        super().__init__(" ".join([_("This needs confirming."), *consequences]))
        self.consequences = consequences
        self.token = token


def check_consent(actor: Actor, consequences: list[str]) -> None:
    """One request may make several changes, so its consent may be several tokens."""
    token = hashlib.sha256("\n".join(consequences).encode()).hexdigest()[:16]
    if consequences and {token, AGREES_TO_ANYTHING}.isdisjoint(actor.consent.split()):
        raise NeedsConsent(consequences, token)


class SetAside(Conflict):
    def __init__(self) -> None:
        super().__init__(
            _(
                "This copy of the event was set aside when another took its place, and takes no "
                "changes. Open the match again, or ask the desk for a new card."
            )
        )


class IsMirror(Conflict):
    def __init__(self, subject: Mirrored) -> None:
        if subject.run_at:
            sentence = _("This is a mirror, and takes no changes. The event is run at %(place)s.")
        else:
            sentence = _("This is a mirror, and takes no changes. The event is run in its hall.")
        super().__init__(sentence % {"place": subject.run_at})


def check_takes_changes(tournament: Tournament) -> None:
    if tournament.is_set_aside:
        raise SetAside
    if tournament.is_mirror:
        raise IsMirror(tournament)


class Change:
    def __init__(self, tournament: Tournament, actor: Actor, *, within_matches: bool) -> None:
        self.tournament = tournament
        self.actor = actor
        self.consequences: list[str] = []
        self.edited = Edited()
        # An import records what happened, even where no service would have allowed it.
        self.checks_invariants = not within_matches
        # Not by the clock or a link. A service that writes past this class says so itself.
        self.has_altered_the_event = False
        self._before: Event | None = None
        self._within_matches = self._is_a_command = within_matches
        self._changed_pools: set[int] = set()
        self._steps: list[list[Any]] = []
        self._touches: set[str] = set()
        self._entries: list[LogEntry] = []

    def add(self, row: Row) -> Row:
        row.save(force_insert=True)
        self._note([row], "is_current", False, True)
        return row

    def add_all(self, rows: list[Row]) -> list[Row]:
        if rows:
            insert_rows(rows)
            self._note(rows, "is_current", False, True)
        return rows

    def set(self, row: models.Model, **values: Any) -> None:
        """Values must be plain JSON, so name a related row by its id."""
        changed = {name: value for name, value in values.items() if getattr(row, name) != value}
        for name, value in changed.items():
            self._note([row], name, getattr(row, name), value)
            setattr(row, name, value)
        row.save(update_fields=list(changed))

    def retire(self, rows: Sequence[models.Model] | models.QuerySet[Any]) -> None:
        """Set current rows of one model aside. They are kept, and the log can bring them back."""
        if rows := list(rows):
            update_rows(type(rows[0]), [row.pk for row in rows], is_current=False)
            self._note(rows, "is_current", True, False)

    def restore(self, rows: models.QuerySet[Any]) -> None:
        """The reverse of `retire`."""
        if found := list(rows):
            update_rows(rows.model, [row.pk for row in found], is_current=True)
            self._note(found, "is_current", False, True)

    def set_derived(self, match: Match, **values: Any) -> None:
        """For columns that are recomputed rather than taken back, and so need no journal."""
        for name, value in values.items():
            setattr(match, name, value)
        match.save(update_fields=list(values))
        self.has_altered_the_event = True
        self._changed_pools.add(match.pool_id)

    def save_edits(self, before: Mapping[models.Model, Mapping[str, Any]]) -> None:
        """`set` for many rows, already altered in memory. `before` has the values that they had."""
        alike = defaultdict(list)
        for row, values in before.items():
            for name, old in values.items():
                # By repr, because a value may be a list.
                alike[type(row), name, repr((old, getattr(row, name)))].append(row)
        for (_model, name, _values), rows in alike.items():
            self._note(rows, name, before[rows[0]][name], getattr(rows[0], name))
        update_columns(before)

    def save_derived(self, columns: Mapping[Match, Collection[str]]) -> None:
        """`set_derived` for many matches, already altered in memory."""
        update_columns(columns)
        self.has_altered_the_event |= bool(columns)
        self._changed_pools.update(match.pool_id for match in columns)

    def look_before(self) -> None:
        """Before the first write. `changing` does it, except for a command on one match."""
        self._before = load_event(self.tournament.pk)

    def warn(self, consequence: str) -> None:
        """For what no comparison shows, or what even a program must agree to."""
        if consequence not in self.consequences:
            self.consequences.append(consequence)

    def log(self, action: str, match: Match | None = None, /, **details: Any) -> None:
        """The first entry of a change is the one that can take it back."""
        entry = LogEntry(actor=self.actor.name, action=action, match=match, details=details)
        self._entries.append(entry)
        if match:
            self._changed_pools.add(match.pool_id)

    def event(self) -> Event:
        """The tournament as this change has left it so far."""
        self._restamp()
        return load_event(self.tournament.pk)

    def setup(self) -> Setup:
        """The teams and stages as this change has left them so far."""
        if not self._within_matches:
            self._restamp()
        return setup_of(self.tournament)

    def finish(self) -> None:
        """A change that logged nothing did nothing."""
        if not self._entries:
            return
        if not self._is_a_command:
            settle(self)
        self.tournament.version += 1
        self._restamp()
        if self._before and self.has_altered_the_event:
            self._compare(self._before)
        check_consent(self.actor, self.consequences)
        if self._touches and not self._is_a_command:
            # Scores that come any other way, as by an import, are part of the event's structure.
            self._touches.add(STRUCTURE)
        if self._steps:
            self._entries[0].journal = {"steps": self._steps, "touches": sorted(self._touches)}
        for entry in self._entries:
            entry.tournament, entry.version = self.tournament, self.tournament.version
        LogEntry.objects.bulk_create(self._entries)
        announce(self.tournament.pk, self.tournament.version)

    @property
    def has_written(self) -> bool:
        return bool(self._steps)

    def forget_journal(self) -> None:
        """For a change that cannot be taken back."""
        self._steps.clear()

    def _note(self, rows: Sequence[models.Model], field: str, old: Any, new: Any) -> None:
        name, column = stored_names(type(rows[0]), field)
        self.has_altered_the_event |= not isinstance(rows[0], _BESIDE_THE_EVENT)
        self._steps.append([name, [row.pk for row in rows], column, old, new])
        self._touches.update(filter(None, (touched_by(row, field, old, new) for row in rows)))
        self._changed_pools.update(row.pool_id for row in rows if isinstance(row, Match))
        if self._within_matches and any(map(self._is_kept_with_the_setup, rows)):
            self._within_matches = False

    def _is_kept_with_the_setup(self, row: models.Model) -> bool:
        if isinstance(row, Appearance):
            return (row.match_id, "a") in setup_of(self.tournament).former_lineups
        return not isinstance(row, Match | Round | Shot | Incident | Alert)

    def _compare(self, before: Event) -> None:
        after = load_event(self.tournament.pk)
        if self.checks_invariants and (broken := breaches(after)):
            # An event that an earlier release left in breach can still be worked on.
            known = breaches(before)
            if new := [sentence for key, sentence in broken.items() if key not in known]:
                raise Conflict(" ".join([_("Nothing was changed."), *new[:3]]))
        if before.has_only_places and after.drawn:
            sentence = _(
                "The imported places of %(name)s stop counting, in seasons and records too, and "
                "its matches decide them instead. To keep them, put the matches in another "
                "tournament."
            )
            self.warn(sentence % {"name": self.tournament.name})
        if self.actor.at_the_desk and self.actor.consent != AGREES_TO_ANYTHING:
            found = effects(before, after, self.edited)
            self.consequences = found + [each for each in self.consequences if each not in found]

    def _restamp(self) -> None:
        """In plain SQL, for the reason given in queries.by_key."""
        tournament = self.tournament
        with connection.cursor() as cursor:
            if self._within_matches:
                for pool_id in self._changed_pools:
                    sql = "UPDATE scorekeeper_pool SET stamp = %s WHERE id = %s"
                    cursor.execute(sql, [new_stamp(), pool_id])
            else:
                tournament.stamp = new_stamp()  # It outdates every pool too.
            sql = "UPDATE scorekeeper_tournament SET version = %s, stamp = %s WHERE id = %s"
            cursor.execute(sql, [tournament.version, tournament.stamp, tournament.pk])
        self._changed_pools.clear()


def update_rows(model: type[models.Model], ids: list[int], **values: Any) -> None:
    for chunk in chunks(ids):
        model._default_manager.filter(pk__in=chunk).update(**values)


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. Wrap several changes in one to make them all or nothing."""
    lock: AbstractContextManager[Any] = nullcontext()
    with _sqlite_writer if connection.vendor == "sqlite" else lock, transaction.atomic():
        yield


@contextmanager
def dry_run() -> Iterator[None]:
    """Changes made in here can be read, and are then rolled back."""
    with writing():
        yield
        transaction.set_rollback(True)


@contextmanager
def changing(
    actor: Actor,
    tournament_id: int,
    *,
    within_matches: bool = False,
    even_if_read_only: bool = False,
) -> Iterator[Change]:
    """The caller checks the actor's rights. `within_matches` keeps other pools' caches warm.

    A mirror, or a copy that is set aside, is read-only.
    """
    if not within_matches:
        load_event(tournament_id)  # So that `look_before` finds it ready, and holds nobody up.
    with writing():
        tournament = locked_tournament(tournament_id)
        if not even_if_read_only:
            check_takes_changes(tournament)
        change = Change(tournament, actor, within_matches=within_matches)
        if not within_matches:
            change.look_before()
        yield change
        change.finish()
        if tournament.is_kitchen_game:
            note_change(tournament)


@contextmanager
def organizing(actor: Actor, tournament_id: int) -> Iterator[Change]:
    """A change that only the event's organizers may make."""
    with changing(actor, tournament_id) as change:
        actor.check_organizes(change.tournament)
        yield change
