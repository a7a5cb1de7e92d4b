"""Places files, and what was stored from them."""

from scorekeeper.models import Team

HEADER = "date,event,division,pool,place,name\n"


def listed(*rows, event="2018-06-02,Open,"):
    """Each row is "place,name", or "pool,place,name"."""
    return HEADER + "".join(f"{event},{',' * (row.count(',') < 2)}{row}\n" for row in rows)


def stored(**filters):
    teams = Team.objects.current().filter(**filters).order_by("tournament", "seed")
    return [f"{team.final_place}{team.final_tier} {team.name}" for team in teams]


def points(run, season="tour"):
    return {row["name"]: (int(row["events"]), row["points"]) for row in run("season", season).rows}
