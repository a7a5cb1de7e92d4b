from django.urls import reverse

from scorekeeper.live.parts import render_part
from scorekeeper.queries.event import load_event
from scorekeeper.services.matches import scoring
from scorekeeper.services.schedule.drawing import decide_tie, draw
from scorekeeper.web.public.pairings import next_pairings
from scorekeeper.web.public.screens import standings
from tests.events import (
    command,
    make_event,
    match_of,
    play,
    play_by_seed,
    points,
    result,
    stage,
    team,
    totals,
)

from .hall import finished_event, words


def shown(client, tournament, page="standings", *arguments):
    return words(client, f"public:{page}", tournament.slug, *arguments)


def test_before_the_draw_the_entrants_are_listed_by_name(client, actor):
    tournament = make_event(actor, ["Zoe", "Émile", "adam"], drawn=False)

    assert "Entrants adam Émile Zoe" in shown(client, tournament)


def test_a_tie_says_what_decided_it(client, actor):
    tournament = make_event(actor, ["A", "B", "C"], stage(tiebreaks=["twenties"]))
    result(actor, tournament, "A", "B", (4, 4), (2, 5))

    assert "1 B Twenties Twenties: B (5) · A (2)" in shown(client, tournament)


def test_an_unbroken_tie_is_shown_as_one_until_a_shoot_out(client, actor):
    tournament = make_event(actor, ["A", "B"])
    result(actor, tournament, "A", "B", (4, 4))
    assert "1= B Level Level on points" in shown(client, tournament)

    order = [team(tournament, name).pk for name in "BA"]
    decide_tie(actor, tournament.stages.get(), order, "shoot-out")

    assert "2 A Shoot-out Shoot-out: 1. B · 2. A" in shown(client, tournament)


def test_a_large_tie_names_only_each_teams_neighbours(client, actor):
    tournament = make_event(actor, 16, stage("swiss", tiebreaks=["twenties"]))
    for count, match in enumerate(tournament.matches.all()):
        result(actor, tournament, match.team_a.name, match.team_b.name, (4, 4), (count, count + 8))

    html = client.get(reverse("public:standings", args=[tournament.slug])).text

    assert html.count("(15)") == 3
    assert html.count("<p>Twenties: … · ") == 13


def test_unequal_games_are_shown_per_game(client, actor):
    tournament = make_event(actor, 5, stage("fixed_games", slots=3))
    play_by_seed(actor, tournament)

    assert "8.00" in shown(client, tournament)


def test_movement_is_against_the_table_before_the_latest_slot(client, actor):
    tournament = make_event(actor, 3)
    first, second = (match for match in tournament.matches.filter(slot__lte=2))
    (newcomer,) = {second.team_a, second.team_b} - {first.team_a, first.team_b}
    (twice,) = {second.team_a, second.team_b} - {newcomer}
    (once,) = {first.team_a, first.team_b} - {twice}
    result(actor, tournament, once.name, twice.name, (5, 3))
    assert "▲" not in shown(client, tournament)

    result(actor, tournament, newcomer.name, twice.name, (8, 0))

    assert f"1 ▲2 {newcomer.name}" in shown(client, tournament)
    assert f"2 ▼1 {once.name}" in shown(client, tournament)


def test_the_table_says_who_is_through_who_is_out_and_what_is_enough(client, actor):
    tournament = make_event(actor, 4, stage(), stage("single_elimination", name="Final", cut=2))
    for pair in ("12", "13", "14", "24", "34"):
        result(actor, tournament, f"P{pair[0]}", f"P{pair[1]}")

    text = shown(client, tournament)

    assert "P1 Through" in text
    assert "P4 Out" in text
    assert text.count("Sure to qualify with 5 more points.") == 2
    assert "Those above the line qualify for Final." in text


def test_a_match_being_played_shows_each_run_to_the_target(client, actor):
    tournament = make_event(actor, 2, stage(format="classic"))
    play(actor, match_of(tournament, "P1"), totals(45, 25))

    html = client.get(reverse("public:standings", args=[tournament.slug])).text

    assert 'max="100" value="20"' in html
    assert 'max="100" value="0"' in html


def test_a_round_changes_only_its_own_pools_parts(actor):
    tournament = make_event(actor, 8, stage(pool_count=2), stage(cut=2, cut_by="per_pool"))
    before = {
        p.name: (p.stamp, render_part(tournament.pk, p)) for p in standings(tournament.pk, "")
    }
    match = play(actor, tournament.matches.first(), points(2, 0))

    after = {p.name: (p.stamp, render_part(tournament.pk, p)) for p in standings(tournament.pk, "")}

    changed = {name for name in after if after[name] != before[name]}
    assert changed == {f"pool-{match.pool_id}", f"playing-{match.pool_id}"}


def test_a_result_in_one_pool_can_put_a_team_of_another_through(client, actor):
    tournament = make_event(actor, 4, stage(pool_count=2), stage(cut=1))
    result(actor, tournament, "P1", "P4", (7, 1))
    assert "P1 Through" not in shown(client, tournament)

    result(actor, tournament, "P2", "P3", (5, 3))

    assert "P1 Through" in shown(client, tournament)


def test_an_earlier_stage_stays_viewable(client, actor):
    tournament = make_event(actor, 4, stage(), stage("single_elimination", cut=2))
    play_by_seed(actor, tournament)
    draw(actor, tournament)

    assert "P4" not in shown(client, tournament)
    assert "P4 Out" in shown(client, tournament, "standings", 1)
    assert client.get(reverse("public:standings", args=[tournament.slug, 3])).status_code == 404


def test_the_cross_table_has_each_result_from_both_sides(client, actor):
    tournament = make_event(actor, 3)
    result(actor, tournament, "P1", "P2", (6, 2))
    match = match_of(tournament, "P1", "P3")
    winner = "a" if match.team_a.name == "P1" else "b"
    scoring.declare(actor, match, command(match), "walkover", winner)

    assert "1 P1 6–2 8* 14 2 P2 2–6 2 3 P3 0* 0" in shown(client, tournament, "crosstables")


def test_a_swiss_cross_table_goes_by_slot_and_names_the_opponents_row(client, actor):
    tournament = make_event(actor, 3, stage("swiss", walkover_points=4))
    result(actor, tournament, "P1", "P2", (6, 2))

    assert "1 P1 6–2 #3 6 2 P3 4* 4 3 P2 2–6 #1 2" in shown(client, tournament, "crosstables")


def test_the_twenties_race_puts_the_most_first(client, actor):
    tournament = make_event(actor, 3)
    result(actor, tournament, "P1", "P2", twenties=(3, 7))

    assert "The twenties race 1 P2 7 2 P1 3" in shown(client, tournament, "twenties")


def test_places_are_called_final_only_at_the_end(client, actor):
    tournament = make_event(actor, 4, stage("single_elimination", name="Cup"))
    assert "Places so far" in shown(client, tournament, "places")

    play_by_seed(actor, tournament)

    text = shown(client, tournament, "places")
    assert "Final places # Player 1 P1 2 P2 3= P3 3= P4" in text


def test_places_have_a_tab_and_say_what_was_reached_only_beyond_one_table(client, actor):
    night = make_event(actor, 4)
    assert "Twenties Rules" in shown(client, night)
    assert "Reached" not in shown(client, night, "places")

    pools = make_event(actor, 4, stage(pool_count=2), slug="pools")
    assert "Twenties Places Rules" in shown(client, pools)
    assert "Reached" in shown(client, pools, "places")


def test_a_link_to_a_finished_event_previews_its_winner(client, actor):
    tournament = finished_event(actor)
    final = tournament.matches.get(role="final")
    winner = final.team_a if final.winner == "a" else final.team_b

    html = client.get(reverse("public:standings", args=[tournament.slug])).text

    assert f'<meta property="og:description" content="Won by {winner.name} on' in html
    picture = html.split('"og:image" content="http://testserver')[1].split('"')[0]
    assert client.get(picture).getvalue().startswith(b"\x89PNG")


def test_the_projectors_pairings_list_whoever_has_the_swiss_bye(client, actor):
    tournament = make_event(actor, 5, stage("swiss"))
    event = load_event(tournament.pk)
    opponents = {row.name: row.opponent for row, _later in next_pairings(event, event.current)}
    assert opponents[tournament.matches.get(ending="bye").team_a.name] == "Bye"


def test_the_projector_keeps_the_table_of_a_tier_with_no_playoff(client, actor):
    playoffs = stage("single_elimination", grouping="same_pools", tier_playoffs={"A": {"cut": 0}})
    tournament = make_event(actor, 4, stage(grouping="tiers", pool_count=2), playoffs)
    play_by_seed(actor, tournament)
    draw(actor, tournament)
    assert "Pool A" in client.get(f"/t/{tournament.slug}/projector/").text
