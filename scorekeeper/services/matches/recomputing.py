"""Derives each match's state and score from the facts, and carries winners through brackets.

Everything written here can be rebuilt by `recompute_stage`, apart from scores that are set aside
because the teams in a later match have changed.
"""

from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from ...draws.brackets import Source
from ...draws.progression import Played, entrant_from, first_seat
from ...models import Match, PoolEntry, Stage, Team
from ...models.match import side_columns
from ...queries.effects.wording import reseated
from ...queries.info import joined_names, match_title
from ...queries.qualifiers import qualifier_changes
from ...queries.scorecards import Scorecard, scorecard, scorecards
from ...queries.setup import setup_of
from ...rules.refusals import NotAllowed
from ...rules.score import NIL
from ...rules.sides import Pair
from ..change import Change
from ..schedule.boards import fill_boards, find_boards_for_reopened

Statuses = Mapping[int, str]
# See Stage.seeded_sides.
Seeds = Mapping[int, tuple[int, ...]]
NOBODY_MISSING = Pair(False, False)


def recompute_match(change: Change, card: Scorecard, *, has_changed: bool) -> None:
    """After a command on the match. `has_changed` says that its own facts are not as they were."""
    match, setup = card.match, setup_of(change.tournament)
    stage, was = setup.stage_of[match.pool_id], match.state
    columns = derive(card, stage, setup.statuses[match.pool_id])
    store(change, match, columns, has_changed=has_changed)
    if was == Match.State.FINISHED and not match.is_finished:
        find_boards_for_reopened(change, stage, [match])
    if stage.is_bracket and Match.State.FINISHED in (was, match.state):
        recompute_pool(change, stage, match.pool_id)
    if match.is_finished or match.state != was:
        fill_boards(change, stage)


def recompute_stage(change: Change, stage: Stage) -> None:
    for pool_id in stage.pools.current().values_list("pk", flat=True):
        recompute_pool(change, stage, pool_id)
    fill_boards(change, stage)


def recompute_pool(change: Change, stage: Stage, pool_id: int, team_id: int | None = None) -> None:
    """With a team, only what that team's status can affect."""
    entries = PoolEntry.objects.current().filter(pool=pool_id)
    statuses = dict(entries.values_list("team_id", "status"))
    matches = Match.objects.current().filter(pool=pool_id)
    if team_id and not stage.is_bracket:
        matches = matches.filter(Q(team_a=team_id) | Q(team_b=team_id))
    seeds = stage.seeded_sides(statuses)
    earlier: dict[str, Played] = {}
    outdated: dict[Match, dict[str, Any]] = {}
    reopened = []
    for card in scorecards(matches, change.tournament.team_size):
        match, missing, has_changed = card.match, NOBODY_MISSING, False
        if match.source_a:
            teams, missing = bracket_sides(match, seeds, earlier)
            if has_changed := teams != (match.team_a_id, match.team_b_id):
                card = _reseat(change, card, teams, seeds)
        columns = derive(card, stage, statuses, missing)
        columns["awaiting"] = match.awaiting if columns["state"] == Match.State.FINISHED else ""
        if match.is_finished and columns["state"] != Match.State.FINISHED:
            reopened.append(match)
        if has_changed or any(getattr(match, name) != value for name, value in columns.items()):
            outdated[match] = columns = {**columns, "version": match.version + 1}
            for name, value in columns.items():
                setattr(match, name, value)
        earlier[match.key] = as_played(match)
    change.save_derived(outdated)
    find_boards_for_reopened(change, stage, reopened)


def qualifier_changes_so_far(change: Change) -> list[str]:
    if not any(stage.intake for stage in list(change.setup().stages.values())[1:]):
        return []  # No stage was drawn from another's results, so the matches need not be loaded.
    event = change.event()
    return [
        sentence
        for stage_state in event.drawn
        # Programs need no consent over a stage that a file filled. The desk is told by comparison.
        if stage_state.stage.draw_seed is not None
        for sentence in qualifier_changes(event, stage_state)
    ]


def warn_of_qualifier_changes(change: Change, known: Collection[str] = ()) -> None:
    """Say how later stages, already drawn, would now have been filled differently."""
    for sentence in qualifier_changes_so_far(change):
        if sentence not in known:
            change.warn(sentence)


def derive(
    card: Scorecard, stage: Stage, statuses: Statuses, missing: Pair[bool] = NOBODY_MISSING
) -> dict[str, Any]:
    """The match's derived columns. A `missing` side is one that nobody will ever fill."""
    match, score = card.match, card.score
    teams = Pair(match.team_a_id, match.team_b_id)
    # With rotating partners, the others must not pay for one who leaves: the rest is drawn again.
    gone = {} if stage.is_rotating else statuses
    a, b = ({gone.get(team, "playing") for team in side} - {"playing"} for side in match.sides)
    out = Pair(missing.a or bool(a), missing.b or bool(b))
    if PoolEntry.Status.ANNULLED in a | b and not stage.is_bracket:
        return _given(card, stage, Match.Ending.ANNULLED)
    if match.declared:
        return _given(card, stage, match.declared, match.declared_winner)
    if match.role == "reset" and all(missing):
        return _given(card, stage, Match.Ending.UNNEEDED)
    if (teams.a is None and not missing.a) or (teams.b is None and not missing.b):
        return _columns(card, Match.State.WAITING)
    if score.finished:
        ending = Match.Ending.TIME if score.after_horn else Match.Ending.PLAYED
        return _columns(card, Match.State.FINISHED, ending=ending, winner=score.winner or "")
    if all(out):
        return _given(card, stage, Match.Ending.ABSENT)
    if any(out):
        return _given(card, stage, Match.Ending.WALKOVER, "b" if out.a else "a")
    begun = card.rounds or card.shots or score.after_horn
    return _columns(card, Match.State.PLAYING if begun else Match.State.READY)


def store(change: Change, match: Match, columns: dict[str, Any], *, has_changed: bool) -> None:
    if columns["state"] != Match.State.FINISHED:
        columns = {**columns, "awaiting": ""}
    changed = {name: value for name, value in columns.items() if getattr(match, name) != value}
    if changed or has_changed:
        change.set_derived(match, **changed, version=match.version + 1)


def _columns(card: Scorecard, state: str, **instead: Any) -> dict[str, Any]:
    score = card.score
    return {
        "state": state,
        "ending": "",
        "winner": "",
        "rounds_played": len(score.lines),
        "twenties_complete": score.twenties_complete,
        **_both("score", score.result),
        **_both("running", score.running),
        **_both("points", score.standings_points),
        **_both("twenties", score.twenties),
        **instead,
    }


def _given(card: Scorecard, stage: Stage, ending: str, winner: str = "") -> dict[str, Any]:
    """A result that was not played for: no twenties and no difference, whatever the rounds say."""
    format = card.match.match_format
    win = format.full_win if stage.walkover_points is None else stage.walkover_points
    points = Pair(win if winner == "a" else 0, win if winner == "b" else 0)
    score = points if format.kind == "tournament" else NIL
    return _columns(
        card,
        Match.State.FINISHED,
        ending=ending,
        winner=winner,
        twenties_complete=True,
        **_both("score", score),
        **_both("running", score),
        **_both("points", points),
        **_both("twenties", NIL),
    )


def _both(column: str, values: Pair[Any]) -> dict[str, Any]:
    return {f"{column}_a": values.a, f"{column}_b": values.b}


def bracket_sides(
    match: Match, seeds: Seeds, earlier: Mapping[str, Played]
) -> tuple[Pair[int | None], Pair[bool]]:
    """The teams that have reached the match, and the sides that nobody will ever fill."""
    a, b = (
        entrant_from(Source.parse(source), list(seeds), earlier, is_reset=match.role == "reset")
        for source in (match.source_a, match.source_b)
    )
    return Pair(a.team, b.team), Pair(a.stays_empty, b.stays_empty)


def as_played(match: Match) -> Played:
    return Played(match.team_a_id, match.team_b_id, match.is_finished, match.winner)


def seating(teams: Pair[int | None], seeds: Seeds) -> dict[str, Any]:
    """The columns of a bracket's match that those teams have just reached."""
    seat = first_seat(teams.a, teams.b, list(seeds))
    return {**side_columns(*_whole(teams, seeds)), "board": None, "first_seat": seat}


def _whole(teams: Pair[int | None], seeds: Seeds) -> Pair[tuple[int, ...]]:
    """Each with its partner, if it has one."""
    return Pair(*(seeds[team] if team else () for team in teams))


def _reseat(change: Change, card: Scorecard, teams: Pair[int | None], seeds: Seeds) -> Scorecard:
    match = card.match
    before = Pair(match.team_a_id, match.team_b_id)
    if card.rounds or card.shots or match.declared or match.horn_after is not None:
        _set_scores_aside(change, card, _whole(teams, seeds))
        card = scorecard(match, card.team_size)
    elif change.actor.link is None and any(
        b and b != t for b, t in zip(before, teams, strict=True)
    ):
        change.warn(reseated(_title(match.sides), _title(_whole(teams, seeds)), None))
    change.set_derived(match, **seating(teams, seeds))
    return card


def _set_scores_aside(change: Change, card: Scorecard, sides: Pair[tuple[int, ...]]) -> None:
    match = card.match
    if change.actor.link:
        raise NotAllowed(built_on_message())
    old = _title(match.sides)
    change.warn(reseated(old, _title(sides), (match.score_a, match.score_b)))
    change.retire(card.rows)
    change.retire(card.shots)
    change.retire(match.appearances.current())
    change.retire(match.incidents.current())
    change.set(match, **side_columns(*sides), first_seat=0, horn_after=None)
    change.set(match, declared="", declared_winner="")
    change.log("reset", match, match=old, score=f"{match.score_a}–{match.score_b}")


def _title(sides: Pair[tuple[int, ...]]) -> str:
    names = dict(Team.objects.filter(pk__in=sides.a + sides.b).values_list("pk", "name"))
    return match_title(*(joined_names(names[team] for team in side) for side in sides))


def built_on_message() -> str:
    return _("Later play depends on this result, so only an organizer can change it.")
