"""Finds what a mirror lacks of one tournament, by digests of its setup and of each match.

A save records nothing for this. After scores alone, only the pools that they touched are read.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from ...models import Disc, Match, Player, Pool, Round, Tournament
from ...services.mirroring.updates import MATCH_PARTS, SETUP, SETUP_PARTS
from ..archives.writing import stored_rows
from .wire import TOURNAMENT_FIELDS, columns_of

Row = tuple[Any, ...]
_SETUP: tuple[Any, ...] = (Player, *SETUP_PARTS)
# Past this many matches, all of the tournament's rows are read, and the others dropped.
_MOST_LISTED = 500


@dataclass(frozen=True)
class Held:
    """What the mirror has. Only its `digests` are known until an update has been sent."""

    digests: dict[str, str] = field(default_factory=dict)
    version: int = -1
    stamp: int | None = None
    pool_stamps: dict[int, int] = field(default_factory=dict)
    matches: dict[int, Row] = field(default_factory=dict)


@dataclass(frozen=True)
class Changes:
    head: dict[str, Any]
    rows: dict[Any, list[Row]]
    # Once they have been received.
    held: Held


def changes_of(tournament: Tournament, held: Held) -> Changes:
    """Call it in the consistent read in which `tournament` was read."""
    head: dict[str, Any] = {"uid": tournament.mirror_uid}
    if (tournament.version, tournament.stamp) == (held.version, held.stamp):
        return Changes(head, {}, held)
    is_whole = tournament.stamp != held.stamp
    pool_stamps = dict(stored_rows(Pool, tournament).values_list("pk", "stamp"))
    rows: dict[Any, list[Row]] = {}
    digests: dict[str, str] = {}
    if is_whole:
        suspects = matches = _matches(tournament.matches.all())
        setup = {model: _read(model, stored_rows(model, tournament)) for model in _SETUP}
        if (digest := _digest(setup.values())) != held.digests.get(SETUP):
            rows, digests = setup, {SETUP: digest}
    else:
        suspects = _scored_since(tournament, held, pool_stamps)
        matches = held.matches | suspects
    play = {model: _by_match(model, tournament, suspects) for model in MATCH_PARTS}
    found = {
        pk: _digest([row, *(play[m][pk] for m in MATCH_PARTS)]) for pk, row in suspects.items()
    }
    changed = {pk: digest for pk, digest in found.items() if digest != held.digests.get(str(pk))}
    digests |= {str(pk): digest for pk, digest in changed.items()}
    rows[Match] = [matches[pk] for pk in changed]
    rows |= {model: [row for pk in changed for row in play[model][pk]] for model in MATCH_PARTS}
    rows[Disc] = _discs(tournament, changed, rows)
    gone = held.digests.keys() - {SETUP, *map(str, matches)} if is_whole else set()
    head |= {
        "settings": {name: getattr(tournament, name) for name in TOURNAMENT_FIELDS},
        "digests": digests,
        "gone": [int(key) for key in gone if key.isdecimal()],
        "mark": _mark(tournament),
        "restamps": is_whole,
        "seasons": list(tournament.seasons.values_list("slug", flat=True)) if is_whole else [],
    }
    kept = {key: digest for key, digest in held.digests.items() if key not in gone} | digests
    return Changes(
        head, rows, Held(kept, tournament.version, tournament.stamp, pool_stamps, matches)
    )


def _scored_since(tournament: Tournament, held: Held, stamps: dict[int, int]) -> dict[int, Row]:
    """A command logs its own match. Any other that it affects has a changed row."""
    pools = [pk for pk, stamp in stamps.items() if stamp != held.pool_stamps.get(pk)]
    later = tournament.log.filter(version__gt=held.version).order_by()
    logged = set(later.values_list("match", flat=True))
    rows = _matches(Match.objects.filter(pool__in=pools))
    return {pk: row for pk, row in rows.items() if pk in logged or row != held.matches.get(pk)}


def _matches(rows: Any) -> dict[int, Row]:
    return {row[0]: row for row in _read(Match, rows)}


def _read(model: Any, rows: Any) -> list[Row]:
    return list(rows.order_by("pk").values_list(*columns_of(model)))


def _by_match(model: Any, tournament: Tournament, ids: Collection[int]) -> dict[int, list[Row]]:
    few = model.objects.filter(match__in=list(ids)) if len(ids) <= _MOST_LISTED else None
    at, found = columns_of(model).index("match_id"), defaultdict(list)
    for row in _read(model, stored_rows(model, tournament) if few is None else few):
        found[row[at]].append(row)
    return found


def _discs(tournament: Tournament, ids: Collection[int], rows: dict[Any, list[Row]]) -> list[Row]:
    """They are in no digest, since a round's discs never change."""
    if len(ids) <= _MOST_LISTED:
        return _read(Disc, Disc.objects.filter(round__match__in=list(ids)))
    rounds = {row[0] for row in rows[Round]}
    return [row for row in _read(Disc, stored_rows(Disc, tournament)) if row[0] in rounds]


def _digest(values: Any) -> str:
    return hashlib.blake2b(repr(list(values)).encode(), digest_size=8).hexdigest()


def _mark(tournament: Tournament) -> list[Any]:
    """Its latest change. A database that lacks this is not the one that sent it."""
    last = tournament.log.values_list("version", "at").first()
    return [last[0], last[1].isoformat()] if last else []


def has_mark(tournament: Tournament, mark: tuple[Any, ...]) -> bool:
    times = tournament.log.filter(version=mark[0]).values_list("at", flat=True) if mark else []
    return not mark or mark[1] in (at.isoformat() for at in times)
