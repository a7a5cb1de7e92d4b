import pytest

from scorekeeper.queries.scorecards import scorecard
from scorekeeper.rules.board import Point
from scorekeeper.rules.refusals import Conflict
from scorekeeper.rules.shots import Shot
from scorekeeper.services.matches import scoring, undoing
from scorekeeper.services.matches.shots import record_incident, record_shot
from tests.events import command, make_event, match_of, play, stage, totals

CENTRE, TEN = Point(50, 0), Point(150, 0)


@pytest.fixture
def match(actor):
    """Two discs a side."""
    return match_of(make_event(actor, 2, stage(format="tournament discs=2")))


def shoot(actor, match, *shots):
    for shot in shots:
        record_shot(actor, match, command(match), shot)
    match.refresh_from_db()
    return scorecard(match, 1)


WHOLE_ROUND = [Shot({1: "hole"}), Shot({2: CENTRE}), Shot({3: TEN}, contact=True), Shot()]


def test_the_last_shot_scores_the_round_and_the_shots_are_kept(actor, match):
    card = shoot(actor, match, *WHOLE_ROUND)

    assert (card.rounds[0].totals, match.score_a, match.twenties_a) == ((30, 15), 2, 1)
    assert [len(table.on_board) for table in card.boards(1)] == [0, 0, 1, 2, 2]
    assert card.board.shooter == 1


def test_any_shot_can_be_undone_the_one_that_scored_the_round_too(actor, match):
    shoot(actor, match, *WHOLE_ROUND)
    for left in (3, 2, 1, 0):
        undoing.undo(actor, match, command(match))
        card = shoot(actor, match)
        assert (len(card.board.rulings), card.rounds) == (left, [])
    assert (match.state, match.shots.count()) == ("ready", 4)


def test_a_referee_can_drop_back_to_the_final_board(actor, match):
    shoot(actor, match, *WHOLE_ROUND[:2])
    card = shoot(actor, play(actor, match, totals(20, 30, twenties=(1, 0))))
    assert (match.score_b, card.board.rulings) == (2, ())


def test_at_the_horn_a_side_one_shot_behind_takes_it_and_the_board_counts_as_it_lies(actor, match):
    shoot(actor, match, Shot({1: "hole"}))
    with pytest.raises(Conflict, match=f"{match.team_b.name} is one shot behind"):
        scoring.end_on_time(actor, match, command(match))

    shoot(actor, match, Shot({2: CENTRE}))
    answer = scoring.end_on_time(actor, match, command(match))
    assert (answer.summary["score_a"], answer.summary["score_b"], answer.summary["state"]) == (
        5,
        3,
        "finished",
    )


def test_a_warning_is_recorded_against_the_player_and_changes_no_score(actor, match):
    version = match.version
    answer = record_incident(actor, match, command(match), 1, "left-chair", "warning")
    assert answer.summary["version"] == version
    assert match.incidents.get().player.name == match.team_b.name


def test_a_player_loses_the_shot_just_taken(actor, match):
    shoot(actor, match, Shot({1: "hole"}))
    record_incident(actor, match, command(match), 0, "moved-chair", "shot")
    table = shoot(actor, match).board
    assert (table.places, table.rulings[0].verdict) == ({1: "ditch"}, "penalty")


def test_a_player_loses_the_shot_about_to_be_taken(actor, match):
    shoot(actor, match, Shot({1: "hole"}))
    record_incident(actor, match, command(match), 1, "moved-table", "shot")
    assert shoot(actor, match).board.places == {1: "hole", 2: "ditch"}


def test_a_forfeit_gives_the_opponent_the_match_and_can_be_undone(actor, match):
    answer = record_incident(actor, match, command(match), 0, "moved-board", "forfeit")
    assert (answer.summary["winner"], answer.summary["ending"]) == ("b", "forfeit")

    assert undoing.undo(actor, match, command(match)).summary["state"] == "ready"
    assert not match.incidents.filter(is_current=True).exists()


def test_a_rounds_first_shot_can_be_lost_but_only_where_shots_are_kept(actor, match):
    version = match.version
    answer = record_incident(actor, match, command(match), 0, "left-chair", "shot")
    assert (answer.summary["version"], answer.summary["state"]) == (version, "ready")

    record_incident(actor, match, command(match), 0, "left-chair", "shot", keeps_shots=True)
    assert shoot(actor, match).board.places == {1: "ditch"}
