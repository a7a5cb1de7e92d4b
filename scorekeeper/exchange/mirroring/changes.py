"""Finds what a mirror lacks of one tournament, by digests of its setup and of each match.

A save records nothing for this. After scores alone, only the pools that they touched are looked at.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db import connection
from django.db.models import Aggregate, Func, TextField, Value
from django.db.models.functions import Cast

from ...models import Disc, Match, Player, Pool, Round, Tournament
from ...services.mirroring.updates import MATCH_PARTS, SETUP, SETUP_PARTS
from ..archives.writing import stored_rows
from .wire import TOURNAMENT_FIELDS, columns_of

Row = tuple[Any, ...]
_SETUP: tuple[Any, ...] = (Player, *SETUP_PARTS)
# Past this many matches, all of the tournament's rows are read, and the others dropped.
_MOST_LISTED = 500
# Not Django's JSONArray, which first tries SQLite out in a transaction that writes.
_FUNCTIONS = {
    "sqlite": ("JSON_ARRAY", "GROUP_CONCAT"),
    "postgresql": ("JSONB_BUILD_ARRAY", "STRING_AGG"),
}


@dataclass(frozen=True)
class Held:
    """What the mirror has. Only its `digests` are known until an update has been sent."""

    digests: dict[str, str] = field(default_factory=dict)
    version: int = -1
    stamp: int | None = None
    pool_stamps: dict[int, int] = field(default_factory=dict)
    # Each match's own row, as text.
    lines: dict[int, str] = field(default_factory=dict)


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
    if is_whole:
        suspects = lines = {_id_in(line): line for line in _lines(tournament.matches.all())}
    else:
        suspects = _scored_since(tournament, held, pool_stamps)
        lines = held.lines | suspects
    found = _digests(tournament, suspects)
    changed = {pk for pk, digest in found.items() if digest != held.digests.get(str(pk))}
    digests = {str(pk): found[pk] for pk in changed}
    rows = _rows_of(tournament, changed)
    gone: set[str] = set()
    if is_whole:
        gone = held.digests.keys() - {SETUP, *map(str, lines)}
        setup = {model: stored_rows(model, tournament) for model in _SETUP}
        digest = _digest(line for own in setup.values() for line in _lines(own))
        if digest != held.digests.get(SETUP):
            digests[SETUP] = digest
            rows |= {model: _read(own) for model, own in setup.items()}
    head |= {
        "settings": {name: getattr(tournament, name) for name in TOURNAMENT_FIELDS},
        "digests": digests,
        "gone": [int(key) for key in gone if key.isdecimal()],
        "mark": _mark(tournament),
        "restamps": is_whole,
        "seasons": list(tournament.seasons.values_list("slug", flat=True)) if is_whole else [],
    }
    kept = held.digests | digests
    for key in gone:
        del kept[key]
    return Changes(head, rows, Held(kept, tournament.version, tournament.stamp, pool_stamps, lines))


def _lines(rows: Any, first: str = "id") -> list[str]:
    """Each row as a line of JSON that begins with that column, in no order.

    They come as one text. Row by row, each would wait for its turn at the interpreter.
    """
    array, join = _FUNCTIONS[connection.vendor]
    line = Func(first, *columns_of(rows.model), function=array, output_field=TextField())
    joined = Aggregate(
        Cast(line, TextField()), Value("\n"), function=join, output_field=TextField()
    )
    text = rows.aggregate(text=joined)["text"]
    return text.split("\n") if text else []


def _id_in(line: str) -> int:
    return int(line[1 : line.index(",")])


def _scored_since(tournament: Tournament, held: Held, stamps: dict[int, int]) -> dict[int, str]:
    """A command logs its own match. Any other that it affects has a changed row."""
    pools = [pk for pk, stamp in stamps.items() if stamp != held.pool_stamps.get(pk)]
    later = tournament.log.filter(version__gt=held.version).exclude(match=None).order_by()
    logged = {pk: held.lines.get(pk, "") for pk in later.values_list("match", flat=True)}
    changed = set(_lines(Match.objects.filter(pool__in=pools))).difference(held.lines.values())
    return logged | {_id_in(line): line for line in changed}


def _digests(tournament: Tournament, matches: dict[int, str]) -> dict[int, str]:
    """Discs are in none, since a round's discs never change."""
    parts = defaultdict(list)
    for model in MATCH_PARTS:
        for line in _lines(_of_matches(model, tournament, matches), "match_id"):
            parts[_id_in(line)].append(line)
    return {pk: _digest([line, *parts[pk]]) for pk, line in matches.items()}


def _digest(lines: Iterable[str]) -> str:
    return hashlib.blake2b("\n".join(sorted(lines)).encode(), digest_size=8).hexdigest()


def _of_matches(model: Any, tournament: Tournament, ids: Collection[int]) -> Any:
    """Perhaps with the rows of other matches."""
    if len(ids) > _MOST_LISTED:
        return stored_rows(model, tournament)
    path = {Match: "pk", Disc: "round__match"}.get(model, "match")
    return model.objects.filter(**{f"{path}__in": list(ids)})


def _rows_of(tournament: Tournament, matches: set[int]) -> dict[Any, list[Row]]:
    def read(model: Any, column: str, ids: set[int]) -> list[Row]:
        at = columns_of(model).index(column)
        return [row for row in _read(_of_matches(model, tournament, matches)) if row[at] in ids]

    rows: dict[Any, list[Row]] = {Match: read(Match, "id", matches)}
    rows |= {model: read(model, "match_id", matches) for model in MATCH_PARTS}
    return rows | {Disc: read(Disc, "round_id", {row[0] for row in rows[Round]})}


def _read(rows: Any) -> list[Row]:
    return list(rows.order_by("pk").values_list(*columns_of(rows.model)))


def _mark(tournament: Tournament) -> list[Any]:
    """Its latest change. A database that lacks this is not the one that sent it."""
    last = tournament.log.values_list("version", "at").first()
    return [last[0], last[1].isoformat()] if last else []


def has_mark(tournament: Tournament, mark: tuple[Any, ...]) -> bool:
    times = tournament.log.filter(version=mark[0]).values_list("at", flat=True) if mark else []
    return not mark or mark[1] in (at.isoformat() for at in times)
