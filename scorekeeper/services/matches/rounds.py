"""Stores rounds as they were entered, and puts them into words for the log."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils import timezone

from ... import models
from ...access.actors import Actor
from ...models import Appearance, Disc, Match
from ...queries.info import TeamInfo
from ...rules.entries import Counts, Discs, Entry, Points, Total, WholeGame
from ...rules.rounds import Round
from ...rules.sides import SIDES
from ..change import Change
from ..photos import claim_photo

_FORMS = {Discs: "discs", Counts: "counts", Total: "total", Points: "points", WholeGame: "game"}


def round_rows(actor: Actor, rounds: Sequence[tuple[Match, int, Round]]) -> list[models.Round]:
    """Unsaved. Each is a match, the round's number in it, and a round that the rules accept."""
    now = timezone.now()
    return [
        models.Round(
            match_id=match.pk,
            number=number,
            starter=round.starter,
            entered_by=actor.name,
            entered_at=now,
            **_columns(round.entries.a, "a"),
            **_columns(round.entries.b, "b"),
        )
        for match, number, round in rounds
    ]


def add_rounds(
    change: Change, rounds: Sequence[tuple[Match, int, Round]], photo: str = ""
) -> list[models.Round]:
    """Stores the `round_rows`, with their discs. `photo` is for a single round."""
    rows = round_rows(change.actor, rounds)
    if photo:
        rows[0].photo = claim_photo(rounds[0][0], photo)
    change.add_all(rows)
    discs = []
    for row, (_match, _number, round) in zip(rows, rounds, strict=True):
        for side in SIDES:
            if isinstance(entry := round.entries.of(side), Discs):
                discs += [Disc(round=row, side=side, x=x, y=y) for x, y in entry.places]
                discs += [Disc(round=row, side=side, in_hole=True) for _ in range(entry.twenties)]
    Disc.objects.bulk_create(discs, batch_size=500)
    return rows


def appearance_rows(match: Match, teams: Mapping[int, TeamInfo]) -> list[Appearance]:
    """Unsaved, for a match that has just had its first score: its teams' players played it."""
    return [
        Appearance(match_id=match.pk, side=side, position=position, player_id=player.id)
        for side, own in zip(SIDES, match.sides, strict=True)
        for position, player in enumerate(p for team in own for p in teams[team].players)
    ]


def _columns(entry: Entry, side: str) -> dict[str, Any]:
    numbers = {name: value for name, value in vars(entry).items() if name != "places"}
    return {
        f"{name}_{side}": value for name, value in {"form": _FORMS[type(entry)], **numbers}.items()
    }


def figures(round: Round) -> str:
    """Totals or points, with any twenties, in no language.

    >>> from scorekeeper.rules.sides import Pair
    >>> figures(Round(Pair(Total(45, twenties=1), Total(25))))
    '45 (1×20) – 25'
    """

    def one(entry: Entry) -> str:
        number = entry.points if isinstance(entry, Points | WholeGame) else entry.total
        return f"{number} ({entry.twenties}×20)" if entry.twenties else str(number)

    return " – ".join(map(one, round.entries))
