"""Keeps each team's name in step with its players, and different from every other team's."""

from collections import Counter, defaultdict

from ...models import Member, Team
from ...queries.info import joined_names
from ...rules.names import same_name_key


def rename_teams(tournament_id: int) -> None:
    """Namesakes are shown with their club, or with a number where that is no help."""
    names, clubs = defaultdict(list), defaultdict(list)
    members = Member.objects.current().filter(team__tournament=tournament_id)
    for team_id, name, club in members.values_list("team_id", "player__name", "player__club"):
        names[team_id].append(name)
        clubs[team_id].append(club)
    teams = list(Team.objects.current().filter(tournament=tournament_id).order_by("pk"))
    plain = {team.pk: team.title or joined_names(names[team.pk]) for team in teams}
    shared = Counter(map(same_name_key, plain.values()))
    taken = {key for key, count in shared.items() if count == 1}
    changed = []
    for team in teams:
        name = plain[team.pk]
        if shared[same_name_key(name)] > 1:
            name = told_apart(name, max(clubs[team.pk], default=""), taken)
            taken.add(same_name_key(name))
        if name != team.name:
            team.name = name
            changed.append(team)
    Team.objects.bulk_update(changed, ["name"], batch_size=200)


def told_apart(name: str, club: str, taken: set[str]) -> str:
    candidate, number = f"{name} ({club})" if club else name, 1
    while same_name_key(candidate) in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate
