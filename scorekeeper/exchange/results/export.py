"""Every round of an event, with all else that an import needs to reach the same standings.

A match with no rounds that count has one row, whose `outcome` says why. A tie decision has one
row for each team in it.
"""

from collections.abc import Iterator, Sequence
from itertools import count

from ...models import Match, PoolEntry
from ...queries.event_state import Event, PoolState, StageState
from ...queries.info import MatchInfo, joined_names
from ...queries.scorecards import Scorecard, scorecards
from ...rules.sides import SIDES, Pair
from ...services.importing.result_stages import distinct_names
from .rows import DECLARED, ENTERED
from .stage_settings import settings_text

Record = dict[str, str | int | None]


def result_records(event: Event) -> Iterator[Record]:
    stored = Match.objects.current().filter(tournament=event.tournament)
    by_match = {
        scorecard.match.pk: scorecard
        for scorecard in scorecards(stored, event.tournament.team_size)
    }
    numbers, names = count(1), distinct_names(event)
    for stage_state in event.drawn:
        stage = stage_state.stage
        shared: Record = {"stage": names[stage.pk], "team_size": event.tournament.team_size}
        once: Record = {
            "stage_kind": stage.kind,
            "tiebreaks": " ".join(stage.tiebreaks),
            "stage_settings": settings_text(stage),
        }
        for record in _stage_records(event, stage_state, by_match, numbers):
            yield {**shared, **once, **record}
            once = {}


def _stage_records(
    event: Event, stage_state: StageState, by_match: dict[int, Scorecard], numbers: Iterator[int]
) -> Iterator[Record]:
    for pool in stage_state.pools:
        seeds = {team: seed for seed, team in enumerate(pool.teams, 1)}
        matches = [match for match in pool.matches if any(match.teams) and match.id in by_match]
        seen = {team for match in matches for team in match.everyone}
        if pool.stage.has_partners:  # A side's cells cannot hold two seeds, so each has a row.
            yield from (_entered(event, pool, seeds, team) for team in seeds)
            seen = set(seeds)
        for match in matches:
            if pool.stage.has_partners:
                a, b = (joined_names(event.teams[t].name for t in side) for side in match.sides)
                head: Record = {"pool": pool.name, "side_a": a, "side_b": b}
            else:
                head = _sides(event, pool, seeds, match.teams)
            head |= {"slot": match.slot, "board": match.board, "format": match.format}
            head["match"] = next(numbers)
            yield from ({**head, **record} for record in _match_records(match, by_match[match.id]))
        yield from (_entered(event, pool, seeds, team) for team in sorted(set(seeds) - seen))
    for decision in stage_state.decisions:
        number = next(numbers)
        for place, team in enumerate(decision.order, 1):
            name = event.teams[team].name
            yield {"side_a": name, "outcome": decision.kind, "match": number, "place": place}


def _entered(event: Event, pool: PoolState, seeds: dict[int, int], team: int) -> Record:
    return {**_sides(event, pool, seeds, Pair(team, None)), "outcome": ENTERED}


def _sides(event: Event, pool: PoolState, seeds: dict[int, int], teams: Pair[int | None]) -> Record:
    record: Record = {"pool": pool.name}
    for side, team in zip(SIDES, teams, strict=True):
        if team is not None:
            status = pool.statuses[team]
            record[f"side_{side}"] = event.teams[team].name
            record[f"seed_{side}"] = seeds[team]
            record[f"status_{side}"] = "" if status == PoolEntry.Status.PLAYING else status
    return record


def _match_records(match: MatchInfo, scorecard: Scorecard) -> Iterator[Record]:
    if match.section and None in match.teams:
        yield {"outcome": "unplayed"}
    elif match.declared or match.ending in DECLARED:
        winner = scorecard.match.declared_winner if match.declared else match.winner
        points = _both("points", Pair(match.points_a, match.points_b))
        yield {"outcome": match.declared or match.ending, "winner": winner, **points}
    else:
        horn_after = scorecard.match.horn_after if scorecard.score.after_horn else None
        ending: Record = {} if horn_after is None else {"outcome": "time", "horn_after": horn_after}
        if not scorecard.score.lines:
            yield ending or {"outcome": "unplayed"}
        for line in scorecard.score.lines:
            yield {
                "round": None if line.round.is_whole_game else line.number,
                "game": line.game if match.match_format.games > 1 else None,
                **_both("points", line.award),
                **_both("twenties", line.round.twenties),
                **_both("total", line.round.totals or Pair(None, None)),
                **ending,
            }


def _both(column: str, values: Sequence[int | None]) -> Record:
    return {f"{column}_{side}": value for side, value in zip(SIDES, values, strict=True)}
