"""The `Scores` and `Rank` rows of the Results sheet: pools' tables, and who won each playoff."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ...models import PoolEntry
from ...queries.event_state import Event, PoolState
from ...queries.info import PlayerInfo
from ...rules.sides import SIDES
from .layout import Record, category, comment
from .names import Names
from .stages import Group

_NOT_PLAYED = {"walkover": "Walkover", "forfeit": "Forfeit", "absent": "Both absent", "bye": "Bye"}


def group_records(event: Event, group: Group, names: Names) -> Iterator[Record]:
    shared: Record = {
        "Classification": "Rank" if group.is_playoff else "Scores",
        "Stage": group.stage,
        "Pool": group.pool,
    }
    records = _playoff(group, names) if group.is_playoff else _table(event, group.source, names)
    return (shared | record for record in records)


def _playoff(group: Group, names: Names) -> Iterator[Record]:
    """The winner comes first. `Games` is the most that could be played, as the archive has it."""
    match = group.matches[-1]
    if not match.is_finished or None in match.teams:
        return
    winner = match.side_of(group.winner) if group.winner else match.winner
    games = match.match_format.games if len(group.matches) == 1 else len(group.matches) | 1
    for side in sorted(SIDES, key=lambda side: side != winner):
        players = names.players_at(match, side)
        yield {
            "Category": category(len(players)),
            "Player": names.of(players),
            "Games": games if match.was_played else None,
            "Rank": 1 if side == winner else 2,
            "Comment": comment(group.remark, _NOT_PLAYED.get(match.ending, "")),
        }


def _table(event: Event, pool: PoolState, names: Names) -> Iterator[Record]:
    remarks = _remarks(event, pool, names)
    is_over = pool.is_played_out and not event.state_of(pool.stage.pk).swiss_slots_to_come
    about_the_pool = comment(
        "" if is_over else "Unfinished",
        "Rotating partners" if pool.stage.is_rotating else "",
        "" if pool.stage.match_format.kind == "tournament" else "2 points for a match won",
    )
    for row in pool.rows:
        yield {
            "Player": names.of_team(row.team),
            "Games": row.played,
            "Pts": row.points,
            "20s": row.twenties,
            "Rank": row.rank,
            "Comment": comment(about_the_pool, *remarks[row.team]),
        }
    for team, status in pool.statuses.items():
        if status == PoolEntry.Status.ANNULLED:
            yield {
                "Player": names.of_team(team),
                "Games": sum(team in match.everyone for match in pool.listed),
                "Rank": len(pool.rows) + 1,
                "Comment": "Withdrawn, with all games annulled",
            }


def _remarks(event: Event, pool: PoolState, names: Names) -> defaultdict[int, list[str]]:
    """By team, why its games in the Matches sheet do not add up to its row."""
    unplayed: Counter[tuple[int, str]] = Counter()
    replaced: dict[tuple[int, PlayerInfo], None] = {}
    for match in dict.fromkeys(match for match, _result in pool.counted):
        for team in match.everyone:
            side = match.side_of(team)
            if match.ending in _NOT_PLAYED:
                unplayed[team, _NOT_PLAYED[match.ending]] += 1
            players = names.players_at(match, side)
            if len(partners := match.sides.of(side)) > 1:
                players = (players[partners.index(team)],)
            for player in players:
                if player not in event.teams[team].players:
                    replaced[team, player] = None
    remarks = defaultdict(list)
    for (team, ending), count in unplayed.items():
        remarks[team].append(f"{ending}: {count}")
    for team, player in replaced:
        remarks[team].append(f"Includes games by {names.of([player])}")
    return remarks
