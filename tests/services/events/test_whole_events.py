"""Every preset, played to its final places while things go wrong at random."""

from contextlib import suppress
from random import Random

import pytest

from scorekeeper.models import Match, Stage, Team
from scorekeeper.queries.event import load_event
from scorekeeper.queries.places import places
from scorekeeper.queries.progress import next_step
from scorekeeper.queries.qualifiers import qualifier_changes
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services import simulation
from scorekeeper.services.change import organizing
from scorekeeper.services.entrants import withdrawals
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.events.presets import PRESETS
from scorekeeper.services.events.tournaments import create_tournament
from scorekeeper.services.matches import scoring, undoing
from scorekeeper.services.matches.recomputing import recompute_stage
from scorekeeper.services.schedule import drawing
from scorekeeper.services.simulation import SIMULATOR
from scorekeeper.services.take_back import take_back
from tests.events import command, stage

SHAPES = {
    **{name: preset.stages for name, preset in PRESETS.items()},
    "double-elimination": lambda size: [stage("double_elimination", "race-3")],
    "two-brackets": lambda size: [
        stage("swiss", slots=3),
        stage("double_elimination", grouping="tiers", cut=4, pool_count=2),
    ],
}
FIELDS = {"club-night": 7, "ontario": 14, "world-championship": 18}


def short(stages):
    """Shorter games leave the shape as it is."""
    for each in stages:
        each.format = {"tournament": "tournament rounds=1", "classic": "classic target=30"}.get(
            each.format, each.format
        )
    return stages


def mishap(tournament, event, rng):
    scored = [match for match in event.matches if match.rounds_played]
    team = Team.objects.get(pk=rng.choice(list(event.teams)))
    match = Match.objects.get(pk=rng.choice(scored).id) if scored else None
    kind = rng.choice(["correct", "swap", "undo", "walkover", "withdraw", "take back", "absent"])
    if kind == "withdraw" or match is None:
        withdrawals.withdraw(SIMULATOR, team, rng.choice(["walkovers", "annulled"]))
    elif kind == "correct":
        round = simulation.made_up_round(match.match_format, rng)
        scoring.correct_round(SIMULATOR, match, command(match), 1, round)
    elif kind == "swap":
        scoring.swap_round(SIMULATOR, match, command(match), match.rounds_played)
    elif kind == "undo":
        undoing.undo(SIMULATOR, match, command(match))
    elif kind == "walkover":
        scoring.declare(SIMULATOR, match, command(match), "walkover", rng.choice("ab"))
    elif kind == "absent":
        scoring.declare(SIMULATOR, match, command(match), "absent")
    else:
        with suppress(Conflict):
            take_back(SIMULATOR, rng.choice(tournament.log.all()[:6]))
    event = load_event(tournament.pk)
    for view in event.drawn:
        if qualifier_changes(event, view):
            rng.choice([drawing.let_draw_stand, drawing.set_aside_draw])(SIMULATOR, view.stage)
            break


def assert_nobody_is_on_two_boards(event):
    view = event.current
    if view and view.stage.boards_float:
        seated = [match for match in view.matches if match.is_open and match.board]
        ready = [match for match in seated if match.state == "ready"]
        for match in ready:
            others = [other for other in seated if other is not match]
            assert match.board not in [other.board for other in others]
            assert not set(match.teams) & {team for other in others for team in other.teams}
        assert seated or not any(match.is_open for match in view.matches)


@pytest.mark.exhaustive(on="sqlite")
@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("shape", SHAPES)
def test_an_event_reaches_its_final_places_whatever_happens(db, shape, seed):
    rng = Random(f"{shape} {seed}")
    team_size, size = (1, 2)[seed % 2], FIELDS.get(shape, 11) - seed % 2
    team_size = 1 if shape == "rotating-partners" else team_size  # Its players enter alone.
    tournament = create_tournament(
        SIMULATOR,
        short(SHAPES[shape](team_size)),
        name=shape,
        team_size=team_size,
        board_count=(None, 3)[seed % 2],
    )
    add_entrants(SIMULATOR, tournament, simulation.made_up_entrants(size, team_size))
    drawing.draw(SIMULATOR, tournament, seed=seed)

    mishaps = 8
    for _step in range(2000):
        event = load_event(tournament.pk)
        assert_nobody_is_on_two_boards(event)
        step = next_step(event)
        if mishaps and (step.kind == "done" or rng.random() < 4 / len(event.matches or [1])):
            mishaps -= 1
            mishap(tournament, event, rng)
        elif step.kind == "play":
            simulation.play_match(next(m.id for m in event.matches if m.is_open), rng)
        elif step.kind == "done":
            break
        else:
            assert step.kind in ("draw", "decide"), step.sentence
            simulation.move_on(tournament, rng)

    assert event.is_complete
    final = places(event)
    assert sorted(place.team.id for place in final) == sorted(event.stages[0].teams)
    assert len(final) == size
    for index, place in enumerate(final):
        assert place.place == index + 1 or (place.shared and place.place == final[index - 1].place)
    assert_derived_columns_can_be_rebuilt(tournament)


def assert_derived_columns_can_be_rebuilt(tournament):
    matches = Match.objects.filter(tournament=tournament, is_current=True)
    derived = ["state", "ending", "winner", "rounds_played", "team_a", "team_b"]
    derived += [f"{n}_{s}" for n in ("score", "running", "points", "twenties") for s in "ab"]
    before = list(matches.values_list(*derived))
    matches.update(state="ready", ending="", winner="", score_a=77, points_b=77, twenties_a=77)
    with organizing(SIMULATOR, tournament.pk) as change:
        for each in Stage.objects.filter(tournament=tournament):
            recompute_stage(change, each)
    assert list(matches.values_list(*derived)) == before
