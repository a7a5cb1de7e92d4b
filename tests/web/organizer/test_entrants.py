from datetime import date

from scorekeeper.models import Player
from scorekeeper.queries.event import load_event
from scorekeeper.queries.regulars import likely_duplicates
from tests.events import make_event, match_of, play_by_seed, result, stage, table, team

from .pages import Browser, text_of, url


def names(tournament):
    return [card.name for card in load_event(tournament.pk).teams.values()]


def attendance(tournament):
    return [card.attendance for card in load_event(tournament.pk).teams.values()]


def add(olga, tournament, **fields):
    return olga.client.post(url("entrants", tournament), fields, follow=True)


def test_a_namesake_is_warned_of_and_then_allowed(olga, actor):
    tournament = make_event(actor, ["Ana Alder", "Bo"], drawn=False)
    assert "Already entered: ana alder" in text_of(add(olga, tournament, name="ana alder"))
    assert len(names(tournament)) == 2
    agreed = {"is_namesake": "on", "warned_of": "Ana Alder"}
    assert "Already entered: Bo" in text_of(add(olga, tournament, name="Bo", **agreed))
    add(olga, tournament, name="Ana Alder", club="Hilltop", **agreed)
    assert len(set(names(tournament))) == 3


def test_a_walk_in_is_checked_in_and_everyone_else_can_be_marked_absent(olga, actor):
    tournament = make_event(actor, 3, drawn=False)
    add(olga, tournament, name="Walk In")
    olga.post("check-in", tournament, here=team(tournament, "P2").pk)
    olga.post("close-check-in", tournament)
    assert attendance(tournament) == ["absent", "here", "absent", "here"]


def test_ticked_regulars_are_entered_once(olga, actor):
    make_event(actor, ["Ana", "Bo", "Cy"], date=date(2020, 1, 1))
    tournament = make_event(actor, ["Di"], drawn=False)
    ticked = list(Player.objects.filter(name__in=["Ana", "Cy"]).values_list("pk", flat=True))
    for _tap in range(2):
        olga.post("add-regulars", tournament, player=ticked)
    assert names(tournament) == ["Di", "Ana", "Cy"]


def test_a_co_organizer_is_not_shown_the_players_of_other_events(client, actor, stranger):
    make_event(actor, ["Hidden Holly", "Bo"], date=date(2020, 1, 1), is_private=True)
    tournament = make_event(actor, drawn=False)
    tournament.organizers.add(stranger)
    assert "Hidden Holly" not in Browser(client, stranger).read("entrants", tournament)


def test_a_changed_seed_moves_a_team_and_the_rest_make_room(olga, actor):
    tournament = make_event(actor, 4, drawn=False)
    olga.post("seeding", tournament, **{f"place-{team(tournament, 'P4').pk}": 2})
    assert names(tournament) == ["P1", "P4", "P2", "P3"]
    olga.post("seeding", tournament, **{f"place-{team(tournament, 'P1').pk}": 3})
    assert names(tournament) == ["P4", "P2", "P1", "P3"]


def test_seeding_by_lot_and_by_the_last_events_places(olga, actor):
    play_by_seed(actor, make_event(actor, ["P9", "P3", "P5"], date=date(2020, 1, 1)))
    tournament = make_event(actor, 20, drawn=False)
    entered = names(tournament)
    olga.post("seeding", tournament, by_lot="")
    assert names(tournament) != entered
    olga.post("seeding", tournament, by_places="")
    assert names(tournament)[:3] == ["P9", "P3", "P5"]


def test_doubles_are_paired_by_hand_and_by_lot_and_split(olga, actor):
    tournament = make_event(actor, list("ABCDEF"), drawn=False, team_size=2)
    assert "Choose two" in olga.post("pair", tournament, team=team(tournament, "A").pk).text
    olga.post("pair", tournament, team=[team(tournament, name).pk for name in "AF"])
    assert "Preview the draw" in olga.post("pair", tournament, by_lot="").text
    olga.post("unpair-team", tournament, team(tournament, "A / F").pk)
    assert {"A", "F"} < set(names(tournament))


def test_a_team_is_renamed_pinned_and_removed(olga, actor):
    tournament = make_event(actor, 3, drawn=False, board_count=2)
    first = team(tournament, "P1")
    prefix = f"rename-{first.players.get().pk}"
    olga.post("team", tournament, first.pk, form=prefix, **{f"{prefix}-name": "Ana"})
    assert "boards are 1 to 2" in olga.post("team", tournament, first.pk, form="pin", board=9).text
    olga.post("team", tournament, first.pk, form="pin", board=2)
    olga.post("remove-team", tournament, team(tournament, "P2").pk)
    assert names(tournament) == ["Ana", "P3"]
    assert team(tournament, "Ana").pinned_board == 2


def test_a_withdrawal_shows_the_table_both_ways_and_can_be_undone(olga, actor):
    tournament = make_event(actor, 3)
    result(actor, tournament, "P1", "P2", (6, 2))
    before, leaving = table(tournament), team(tournament, "P1").pk
    page = olga.get("withdraw", tournament, leaving)
    assert "(Walkover: P3, 8)" in text_of(page)
    ways = page.context["ways"]
    points = {how: {name: row.points for name, row, _ in rows} for how, rows, _asked in ways}
    assert points == {"walkovers": {"P3": 8, "P1": 6, "P2": 2}, "annulled": {"P2": 0, "P3": 0}}
    assert table(tournament) == before
    olga.post("withdraw", tournament, leaving, how="annulled", consent=ways[1][2].token)
    assert len(table(tournament)) == 2
    olga.go_ahead(olga.post("reinstate-team", tournament, leaving))
    assert table(tournament) == before


def test_a_substitute_leaves_earlier_matches_as_they_were_played(olga, actor):
    tournament = make_event(actor, ["A/B", "C/D", "E/F"])
    result(actor, tournament, "A / B", "C / D")
    prefix, pair = f"replace-{Player.objects.get(name='B').pk}", team(tournament, "A / B")
    page = text_of(olga.post("team", tournament, pair.pk, form=prefix, **{f"{prefix}-name": "Z"}))
    assert "A / B" in page
    assert match_of(tournament, "A / Z", "E / F")


def test_a_latecomer_is_offered_a_place_and_fitted_in(olga, actor):
    tournament = make_event(actor, 9)
    assert "Late Larch is not in the draw" in text_of(add(olga, tournament, name="Late Larch"))
    assert "Fit them in" in olga.read("desk", tournament)
    page = olga.go_ahead(olga.post("fit-in", tournament, team(tournament, "Late Larch").pk))
    assert "Late Larch is in the draw" in text_of(page)
    assert len(load_event(tournament.pk).matches) == 45


def test_a_latecomer_can_be_put_in_a_chosen_pool(olga, actor):
    tournament = make_event(actor, 6, stage(pool_count=2))
    add(olga, tournament, name="Late")
    late = team(tournament, "Late").pk
    pool = olga.get("team", tournament, late).context["pools_to_join"][1]
    olga.go_ahead(olga.post("fit-in", tournament, late, pool=pool.id))
    assert late in load_event(tournament.pk).pools[pool.id].teams


def test_likely_duplicates_are_suggested_and_merged(olga, actor, organizer):
    make_event(actor, ["Iñaki Pino", "Ana Alder", "Bo Birch", "Birch, Bo"])
    make_event(actor, ["Pino, Inaki", "A. Alder"])
    suggested = likely_duplicates(organizer.organizations.get())
    assert [(a.name, b.name) for a, b in suggested] == [
        ("Iñaki Pino", "Pino, Inaki"),
        ("Ana Alder", "A. Alder"),
    ]
    keep, duplicate = suggested[0]
    asked = olga.client.post(f"/roster/{keep.pk}/merge/", {"duplicate": duplicate.pk})
    assert "Pino, Inaki becomes Iñaki Pino" in text_of(asked)
    assert keep.teams.count() == 1
    olga.go_ahead(asked)
    assert keep.teams.count() == 2


def test_a_name_that_lost_a_letter_is_suggested_unless_it_is_short(actor, organizer):
    make_event(actor, ["Sue Tracey", "Tom Reinmann", "Joan Elm", "Player 10000"])
    make_event(actor, ["Sue Tracy", "Tom Reinman", "Jon Elm", "Player 1000"])
    suggested = likely_duplicates(organizer.organizations.get())
    assert [(a.name, b.name) for a, b in suggested] == [
        ("Sue Tracey", "Sue Tracy"),
        ("Tom Reinmann", "Tom Reinman"),
    ]


def test_nobody_is_still_expected_at_an_event_that_is_over(olga, actor):
    tournament = make_event(actor, 2)
    assert "Check in" in olga.read("entrants", tournament)
    result(actor, tournament, "P1", "P2")
    page = olga.read("entrants", tournament)
    assert "Check in" not in page
    assert "Still expected" not in page


def test_a_player_is_given_a_club_and_found_by_it(olga, actor):
    make_event(actor, ["Ana", "Bo"])
    path = f"/roster/{Player.objects.get(name='Ana').pk}/"
    assert 'value="Ana"' in olga.client.get(path).text
    olga.client.post(path, {"name": "Ana", "club": "Hilltop"})
    assert [p.name for p in olga.client.get("/roster/?name=hill").context["page"]] == ["Ana"]


def test_shared_boards_are_one_notice_that_leaves_out_finished_events(olga, actor):
    events = [make_event(actor, 2) for _event in range(4)]
    result(actor, events[0], "P1", "P2")
    page = olga.read("settings", events[1])
    assert page.count("the same boards") == 1
    assert "So does 1 other event." in page
    assert "the same boards" not in olga.read("settings", events[0])
