"""Takes back a logged change, by restoring what its journal recorded and settling again."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils.translation import gettext as _

from ..access.actors import Actor
from ..models import LogEntry, Match, Member, Player, Stage
from ..queries.log import describe
from ..rules.refusals import Conflict
from .accounts.links import revoke_team_links
from .bulk import update_columns
from .change import Change, organizing, update_rows, writing
from .entrants.players import edit_player
from .entrants.team_names import rename_teams
from .journal import field_named
from .matches.recomputing import recompute_stage
from .registrations.taking_back import undoes_an_entrants_change, warn_if_past_the_cap


def take_back(actor: Actor, entry: LogEntry) -> None:
    if entry.action == "renamed":
        _take_rename_back(actor, entry)
        return
    with organizing(actor, entry.tournament_id) as change:
        entry, journal = _with_journal(entry)
        _check_nothing_rests_on(entry, journal)
        _revoke_links_of_those_who_leave(change, journal)
        if entry.match_id:
            change.edited.matches.add(entry.match_id)
        for are_edits, steps in groupby(reversed(journal["steps"]), key=_edits_matches):
            if are_edits:
                _restore_matches(list(steps))
            else:
                for step in steps:
                    _restore(*step)
        if undoes_an_entrants_change(entry, journal["steps"]):
            raise _changed_since()
        warn_if_past_the_cap(change, journal["steps"])
        change.has_altered_the_event = True
        _raise_versions(journal)
        LogEntry.objects.filter(tournament=entry.tournament_id, version=entry.version).update(
            taken_back=True
        )
        change.log("taken-back", entry.match, action=entry.action, details=entry.details)
        _recompute_everything(change)
        change.forget_journal()


def _with_journal(entry: LogEntry) -> tuple[LogEntry, dict[str, Any]]:
    entry = LogEntry.objects.get(pk=entry.pk)
    if entry.taken_back or entry.journal is None:
        raise Conflict(_("That cannot be taken back, or already has been."))
    return entry, entry.journal


def _take_rename_back(actor: Actor, entry: LogEntry) -> None:
    """It is an edit in its turn, since the player is shared with other events."""
    with writing():
        actor.check_organizes(entry.tournament)
        entry, journal = _with_journal(entry)
        player = Player.objects.filter(pk=journal["steps"][0][1][0]).first()
        if not player or any(getattr(player, step[2]) != step[4] for step in journal["steps"]):
            raise _changed_since()
        was = {"name": player.name, "club": player.club}
        was |= {column: old for _model, _ids, column, old, _new in journal["steps"]}
        edit_player(
            actor, player, was["name"], was["club"], within=entry.tournament, remembers=False
        )
        LogEntry.objects.filter(pk=entry.pk).update(taken_back=True)


def _revoke_links_of_those_who_leave(change: Change, journal: dict[str, Any]) -> None:
    """A stand-in or a partner may hold the card of a team that goes on without them."""
    for model, ids, column, _old, is_current in journal["steps"]:
        if (model, column) == ("member", "is_current") and is_current and len(ids) == 1:
            revoke_team_links(change, Member.objects.get(pk=ids[0]).team)


def _raise_versions(journal: dict[str, Any]) -> None:
    """Settling sees a changed score, but not a changed round that leaves the score as it was."""
    if any(model in ("round", "shot") for model, *_rest in journal["steps"]):
        touched = [int(each.partition(":")[2]) for each in journal["touches"] if "match:" in each]
        update_rows(Match, touched, version=F("version") + 1)


def _check_nothing_rests_on(entry: LogEntry, journal: dict[str, Any]) -> None:
    touches = set(journal["touches"])
    for model, ids, field, _old, _new in journal["steps"]:
        if (model, field) == ("match", "is_current"):
            touches.update(f"match:{pk}" for pk in ids)
    later = LogEntry.objects.filter(
        tournament=entry.tournament_id, version__gt=entry.version, taken_back=False
    )
    for other in later.exclude(journal=None).iterator():
        if other.journal and touches.intersection(other.journal["touches"]):
            raise Conflict(
                _("Something later rests on that. Take this back first: %(later)s")
                % {"later": describe(other)}
            )


def _edits_matches(step: list[Any]) -> bool:
    name, _ids, column, _old, _new = step
    return bool(name == "match" and column != "is_current")


def _restore_matches(steps: list[list[Any]]) -> None:
    """Together, because a change of schedule has a step for nearly every match that it moved."""
    names = {column: field_named(name, column)[1] for name, _ids, column, *_values in steps}
    chosen = Match.objects.only(*(field.removesuffix("_id") for field in names.values()))
    matches = chosen.in_bulk({pk for _name, ids, *_rest in steps for pk in ids})
    restored = defaultdict(set)
    for _name, ids, column, old, new in steps:
        for match in filter(None, map(matches.get, ids)):
            # Free boards and confirmations come and go by themselves.
            may_differ = column in ("board", "awaiting", "first_seat")
            if not may_differ and getattr(match, names[column]) != new:
                raise _changed_since()
            setattr(match, names[column], old)
            restored[match].add(names[column])
    with _refusing_a_clash():
        update_columns(restored)


def _restore(name: str, ids: list[int], column: str, old: Any, new: Any) -> None:
    model, field = field_named(name, column)
    span = model._default_manager.filter(pk__range=(min(ids), max(ids))).order_by()
    now = dict(span.values_list("pk", field))
    if any(now.get(pk, new) != new for pk in ids):
        raise _changed_since()
    with _refusing_a_clash():
        update_rows(model, ids, **{field: old})


@contextmanager
def _refusing_a_clash() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        raise _changed_since() from error


def _changed_since() -> Conflict:
    return Conflict(_("That has been changed since, so it cannot be taken back."))


def _recompute_everything(change: Change) -> None:
    rename_teams(change.tournament.pk)
    for stage in Stage.objects.current().filter(tournament=change.tournament):
        recompute_stage(change, stage)
