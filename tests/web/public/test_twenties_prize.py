import pytest

from scorekeeper.exchange.exports import export_records
from scorekeeper.services.events.presets import PRESETS
from scorekeeper.services.schedule.drawing import draw
from tests.events import edit, make_event, result, stage
from tests.web.organizer.pages import text_of


@pytest.fixture
def played(actor):
    """Ana has the most twenties in the pool, and Bo the most in all."""
    stages = stage(name="Pool"), stage("single_elimination", name="Final")
    tournament = make_event(actor, ["Ana", "Bo"], *stages)
    result(actor, tournament, "Ana", "Bo", (6, 2), twenties=(5, 3))
    draw(actor, tournament)
    result(actor, tournament, "Bo", "Ana", (6, 2), twenties=(9, 1))
    return tournament


@pytest.mark.parametrize(
    ("left_out", "leader", "stages", "sentence"),
    [
        ([], ("Bo", 12), ["Pool", "Final"], "Every stage counts for the twenties prize."),
        ([1], ("Ana", 5), ["Pool"], "The twenties prize counts only: Pool."),
        ([0], ("Bo", 9), ["Final"], "The twenties prize counts only: Final."),
    ],
)
def test_the_prize_counts_the_chosen_stages_and_says_which(
    client, actor, played, left_out, leader, stages, sentence
):
    for position in left_out:
        edit(actor.agreeing(), played, position, counts_for_twenties=False)

    pages = {
        name: text_of(client.get(f"/t/{played.slug}/{name}/"))
        for name in ("places", "twenties", "rules")
    }
    assert "Most twenties {} ({})".format(*leader) in pages["places"]
    assert all(sentence in page for page in pages.values())
    first = export_records(played, "twenties")[0]
    assert (first["name"], first["twenties"], first["stages"]) == (*leader, ", ".join(stages))
    answer = client.get(f"/api/v1/tournaments/{played.slug}/twenties").json()
    assert (answer["twenties"][0]["name"], answer["stages"]) == (leader[0], stages)


def test_an_event_can_have_no_prize(client, actor, played):
    for position in (0, 1):
        edit(actor.agreeing(), played, position, counts_for_twenties=False)
    assert "Most twenties" not in text_of(client.get(f"/t/{played.slug}/places/"))
    page = text_of(client.get(f"/t/{played.slug}/twenties/"))
    assert "no twenties prize. Twenties in Pool" in page


def test_only_the_world_championship_preset_leaves_stages_out():
    counted = {key: [s.counts_for_twenties for s in own.stages(1)] for key, own in PRESETS.items()}
    assert counted.pop("world-championship") == [True, False, False]
    assert all(map(all, counted.values()))
