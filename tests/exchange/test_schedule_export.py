from scorekeeper.exchange.exports import export_records
from scorekeeper.services.schedule.drawing import draw
from tests.events import make_event, play_by_seed, stage


def test_each_swiss_bye_is_listed_in_its_slot_with_its_points(actor):
    tournament = make_event(actor, 3, stage("swiss", slots=2))
    play_by_seed(actor, tournament)
    draw(actor, tournament)

    rows = export_records(tournament, "schedule")

    assert [(row["slot"], row["ending"]) for row in rows] == [
        *((1, "played"), (1, "bye")),
        *((2, ""), (2, "bye")),
    ]
    bye = [rows[1][column] for column in ("side_a", "side_b", "board", "score_a", "winner")]
    assert bye == ["P3", "", None, 8, "a"]
