"""The ratings as they are published: ranked, with names, and with a way to each one's record."""

from collections.abc import Collection
from typing import NamedTuple

from ..models import Member, Player
from ..rules.names import sort_key
from ..standings.ratings import ranks
from .ratings import Rating, ratings


class RatedPlayer(NamedTuple):
    rank: int
    id: int
    name: str
    club: str
    rating: Rating

    @property
    def points(self) -> int:
        return round(self.rating.value)


def rating_list(
    organization_id: int, *, doubles: bool, with_private: bool = False, language: str = ""
) -> list[RatedPlayer]:
    """Best first, and by name where a rank is shared."""
    rated = ratings(organization_id, doubles=doubles, with_private=with_private)
    rank_of = ranks(rated)
    roster = Player.objects.filter(organization=organization_id).values_list("pk", "name", "club")
    rows = [
        RatedPlayer(rank_of[pk], pk, name, club, rated[pk])
        for pk, name, club in roster
        if pk in rated
    ]
    return sorted(rows, key=lambda row: (row.rank, sort_key(row.name, language), row.id))


def latest_public_events(player_ids: Collection[int]) -> dict[int, str]:
    """By player, a slug. A record is reached through an event that the player is entered in."""
    entered = Member.objects.current().filter(
        player__in=player_ids,
        team__is_current=True,
        team__tournament__is_private=False,
        team__tournament__is_quick_match=False,
    )
    entered = entered.exclude(team__tournament__meeting__is_private=True)
    oldest_first = entered.order_by("team__tournament__date", "team")
    return dict(oldest_first.values_list("player", "team__tournament__slug"))
