import pytest

from scorekeeper.queries.event import load_event
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.schedule.drawing import draw
from tests.events import entrant, make_event, pairs, play_by_seed, result, stage, table, team

from .pages import text_of


def hidden_fields(preview):
    plan = preview.context["plan"]
    return {"seed": plan.seed, "swaps": preview.context["swaps"], "fingerprint": plan.fingerprint}


def pools(preview):
    return [[card.name for card in sheet.teams] for sheet in preview.context["sheets"]]


@pytest.fixture
def top_two(actor):
    """Three in a pool, and a final for the top two."""
    return make_event(actor, 3, stage(), stage("single_elimination", cut=2, name="Final"))


def test_what_is_previewed_after_a_swap_is_what_is_published(olga, actor):
    tournament = make_event(actor, 4, stage(pool_count=2), drawn=False)
    preview = olga.get("draw", tournament)
    assert pools(preview) == [["P1", "P4"], ["P2", "P3"]]
    ticked = [team(tournament, name).pk for name in ("P4", "P3")]
    preview = olga.post("swap", tournament, team=ticked, **hidden_fields(preview))
    assert pools(preview) == [["P1", "P3"], ["P2", "P4"]]
    olga.post("publish", tournament, **hidden_fields(preview))
    assert pairs(tournament) == [{"P1", "P3"}, {"P2", "P4"}]


def test_a_double_tap_makes_one_draw_and_no_error(olga, actor):
    tournament = make_event(actor, 4, stage("swiss"), drawn=False)
    fields = hidden_fields(olga.get("draw", tournament))
    for _tap in range(2):
        page = olga.post("publish", tournament, **fields)
        assert "2 matches have no result yet" in text_of(page)
        assert not page.context["messages"]


def test_a_preview_that_has_gone_out_of_date_is_shown_again(olga, actor):
    tournament = make_event(actor, 4, drawn=False)
    fields = hidden_fields(olga.get("draw", tournament))
    add_entrants(actor, tournament, [entrant("Late")])
    page = olga.post("publish", tournament, **fields)
    assert "changed since this preview" in page.text
    assert "Late" in pools(page)[0]


def test_a_bracket_preview_says_where_each_side_comes_from(olga, actor):
    tournament = make_event(actor, 5, stage("double_elimination"), drawn=False)
    page = olga.read("draw", tournament)
    assert "W1-2 P4 P5" in page
    assert "P1 Winner of W1-2" in page
    assert "Loser of W1-2" in page


def test_a_swiss_rematch_is_said_plainly_and_published_in_one_tap(olga, actor):
    tournament = make_event(actor, 2, stage("swiss", slots=2))
    play_by_seed(actor, tournament)
    preview = olga.get("draw", tournament)
    assert "meet again. No pairing without a rematch is left" in text_of(preview)
    olga.post("publish", tournament, **hidden_fields(preview))
    assert len(pairs(tournament)) == 2
    stale = olga.post("set-aside", tournament, tournament.stages.get().pk, last_slot=1)
    assert "Slot 1 is not the last one drawn." in stale.text
    olga.post("set-aside", tournament, tournament.stages.get().pk, last_slot=2)
    assert len(pairs(tournament)) == 1


def test_the_next_in_rank_comes_in_for_a_qualifier_who_has_gone_home(olga, actor, top_two):
    play_by_seed(actor, top_two)
    fields = hidden_fields(olga.get("draw", top_two))
    preview = olga.post("gone-home", top_two, team=team(top_two, "P2").pk, **fields)
    assert "Next in rank, and now in the draw: P3." in text_of(preview)
    assert pools(preview) == [["P1", "P3"]]


def test_setting_a_draw_aside_lists_its_results_first(olga, actor):
    tournament = make_event(actor, 3)
    result(actor, tournament, "P1", "P2", (4, 4))
    asked = olga.post("set-aside", tournament, tournament.stages.get().pk)
    assert "(4–4) is set aside" in text_of(asked)
    assert "Publish the draw" in olga.go_ahead(asked).text


def level_for_second(actor, tournament):
    for other in ("P2", "P3"):
        result(actor, tournament, "P1", other)
    result(actor, tournament, "P2", "P3", (4, 4))


def test_a_tie_at_the_cut_waits_for_a_shoot_out(olga, actor, top_two):
    level_for_second(actor, top_two)
    assert "P2, P3 are level" in olga.read("draw", top_two)
    (tie,) = olga.get("ties", top_two).context["ties"]
    olga.post("ties", top_two, tie=tie["key"], kind="shoot-out", winner=team(top_two, "P3").pk)
    assert pools(olga.get("draw", top_two)) == [["P1", "P3"]]


def test_three_level_teams_are_each_given_a_place(olga, actor, top_two):
    for pair in (("P1", "P2"), ("P1", "P3"), ("P2", "P3")):
        result(actor, top_two, *pair, (4, 4))
    (tie,) = olga.get("ties", top_two).context["ties"]
    places = {f"place-{team(top_two, 'P3').pk}": 1}
    refused = olga.post("ties", top_two, tie=tie["key"], kind="shoot-out", note="9 to 7", **places)
    assert "a place of its own" in refused.text
    assert 'value="9 to 7"' in refused.text
    places[f"place-{team(top_two, 'P1').pk}"] = 3
    olga.post("ties", top_two, tie=tie["key"], kind="shoot-out", **places)
    assert pools(olga.get("draw", top_two)) == [["P3", "P2"]]


def test_a_tie_that_blocks_nothing_keeps_its_order_in_one_tap(olga, actor):
    tournament = make_event(actor, 3)
    assert not olga.get("ties", tournament).context["ties"]
    level_for_second(actor, tournament)
    (tie,) = olga.get("ties", tournament).context["ties"]
    olga.post("ties", tournament, tie=tie["key"])
    assert [row[:2] for row in table(tournament)] == [(1, "P1"), (2, "P2"), (3, "P3")]
    assert "not open any more" in olga.post("ties", tournament, tie=tie["key"]).text


def test_a_draw_that_a_correction_has_overtaken_can_be_let_stand(olga, actor, top_two):
    play_by_seed(actor, top_two)
    draw(actor, top_two)
    result(actor.agreeing(), top_two, "P3", "P2")
    assert "P3 now qualifies for Final." in olga.read("desk", top_two)
    final = load_event(top_two.pk).current.stage
    assert "now qualifies" not in olga.post("let-stand", top_two, final.pk).text
    assert pairs(top_two) == [{"P1", "P2"}]


def test_a_swap_that_gives_a_second_bye_says_so(olga, actor):
    tournament = make_event(actor, 5, stage("swiss"))
    first = tournament.matches.get(ending="bye").team_a
    play_by_seed(actor, tournament)
    page = olga.get("draw", tournament, seed=1)
    assert "has had a bye" not in page.text
    swaps = f"{page.context['sheets'][0].bye.id}-{first.pk}"
    page = olga.read("draw", tournament, seed=1, swaps=swaps)
    assert f"{first.name} gets the bye, and has had a bye or a walkover already." in page
