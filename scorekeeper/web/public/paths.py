"""The addresses of an event's teams and matches, without reversing a URL for each of hundreds."""

from functools import lru_cache

from django.urls import reverse

from ...models import Tournament


class Paths:
    def __init__(self, tournament: Tournament) -> None:
        self._teams = _prefix("player:team", tournament.slug)
        self._matches = _prefix("public:match", tournament.slug)
        self._slug = tournament.slug

    def record(self, player_id: int) -> str:
        return f"{_prefix('player:record', self._slug)}{player_id}/"

    def team(self, team_id: int) -> str:
        return f"{self._teams}{team_id}/"

    def match(self, match_id: int) -> str:
        return f"{self._matches}{match_id}/"


@lru_cache(maxsize=64)
def _prefix(route: str, slug: str) -> str:
    return reverse(route, args=[slug, 0]).removesuffix("0/")
