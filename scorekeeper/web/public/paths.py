"""The addresses of an event's teams and matches, without reversing a URL for each of hundreds."""

from django.urls import reverse

from ...models import Tournament


class Paths:
    def __init__(self, tournament: Tournament) -> None:
        self._teams = reverse("player:team", args=[tournament.slug, 0]).removesuffix("0/")
        self._matches = reverse("public:match", args=[tournament.slug, 0]).removesuffix("0/")

    def team(self, team_id: int) -> str:
        return f"{self._teams}{team_id}/"

    def match(self, match_id: int) -> str:
        return f"{self._matches}{match_id}/"
