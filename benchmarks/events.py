"""Events to measure on."""

from random import Random

from scorekeeper.models import LogEntry, Stage, Tournament
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.events.tournaments import create_tournament
from scorekeeper.services.schedule.drawing import draw
from scorekeeper.services.simulation import SIMULATOR, made_up_entrants, play_match

from .tablets import FORMAT, Save


def pools_event(teams: int, pool_size: int, slots_played: int = 0) -> Tournament:
    """Round-robin pools that send two each to a bracket, so that through and out is worked out."""
    stages = [
        Stage(kind="round_robin", format=FORMAT.name, pool_size=pool_size),
        Stage(kind="single_elimination", format="race-9", cut=2, cut_by="per_pool"),
    ]
    tournament = create_tournament(SIMULATOR, stages, name=f"Bench {teams}")
    add_entrants(SIMULATOR, tournament, made_up_entrants(teams))
    draw(SIMULATOR, tournament, seed=1)
    rng = Random(teams)
    for match in tournament.matches.filter(slot__lte=slots_played):
        play_match(match.pk, rng)
    return tournament


def log_entries(tournament: Tournament, saves: list[Save]) -> list[LogEntry]:
    """The entry that each save made: it has the version, and was written just before the commit."""
    entries = tournament.log.filter(action="round")
    by_round = {(entry.match_id, entry.details["number"]): entry for entry in entries}
    return [by_round[save.match_id, save.number] for save in saves]
