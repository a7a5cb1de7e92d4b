from collections import Counter

import pytest

from scorekeeper.access.actors import as_organizer
from scorekeeper.models import Organizer, Player
from scorekeeper.queries.event import load_event
from scorekeeper.queries.progress import latecomers, next_step
from scorekeeper.queries.qualifiers import qualifier_changes
from scorekeeper.queries.roster import Entrant, Person
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services.entrants import entering, players, withdrawals
from scorekeeper.services.matches import scoring, undoing
from scorekeeper.services.schedule.drawing import draw, set_aside_draw
from scorekeeper.services.schedule.late_entries import fit_in_team
from scorekeeper.services.take_back import take_back
from tests.events import (
    command,
    entrant,
    make_event,
    match_of,
    pairs,
    play_by_seed,
    result,
    stage,
    table,
    team,
)


def schedule(tournament):
    return {m.id: (m.slot, m.board, m.teams, m.score_a) for m in load_event(tournament.pk).matches}


def arrive(actor, tournament, name="Late"):
    (late,) = entering.add_entrants(actor, tournament, [entrant(name)])
    assert [card.id for card in latecomers(load_event(tournament.pk))] == [late.pk]
    fit_in_team(actor, late)


def play_slot(actor, tournament, slot):
    for match in load_event(tournament.pk).matches:
        if match.slot == slot:
            result(actor, tournament, match.name_a, match.name_b, (5, 3))


def assert_nobody_is_in_two_places(tournament):
    matches = load_event(tournament.pk).matches
    assert max(Counter((m.slot, team) for m in matches for team in m.teams).values()) == 1
    assert max(Counter((m.slot, m.board) for m in matches if m.board).values()) == 1


def test_a_tenth_player_takes_the_sit_outs_of_nine(actor):
    tournament = make_event(actor, 9)
    before = schedule(tournament)
    arrive(actor, tournament)

    after = schedule(tournament)
    assert before.items() <= after.items()
    assert (len(after), max(slot for slot, *_ in after.values())) == (45, 9)
    assert_nobody_is_in_two_places(tournament)


def test_an_eleventh_player_is_fitted_in_after_game_1_and_played_games_are_untouched(actor):
    tournament = make_event(actor, 10, board_count=5)
    play_slot(actor, tournament, 1)
    played = {pk: facts for pk, facts in schedule(tournament).items() if facts[0] == 1}
    arrive(actor.agreeing(), tournament)

    assert played.items() <= schedule(tournament).items()
    assert len({frozenset(pair) for pair in pairs(tournament)}) == len(pairs(tournament)) == 55
    assert_nobody_is_in_two_places(tournament)


def test_a_latecomer_to_a_fixed_number_of_games_gets_as_many(actor):
    tournament = make_event(actor, 10, stage("fixed_games", slots=4), board_count=3)
    first = load_event(tournament.pk).matches[0]
    result(actor, tournament, first.name_a, first.name_b)
    arrive(actor.agreeing(), tournament)

    games = Counter(name for pair in pairs(tournament) for name in pair)
    assert (len(games), set(games.values())) == (11, {4})


def test_a_latecomer_to_swiss_gains_nothing_by_the_slots_missed(actor):
    tournament = make_event(actor, 5, stage("swiss", slots=2))
    play_by_seed(actor, tournament)
    draw(actor, tournament)
    arrive(actor, tournament)
    match = match_of(tournament, "Late")
    result(actor, tournament, "Late", match.team_b.name)
    play_by_seed(actor, tournament)

    assert table(tournament)[0] == (1, "P1", 16)
    assert next(row for row in table(tournament) if row[1] == "Late")[0] > 1


def test_a_player_leaves_after_2_of_7_games_and_the_table_is_seen_both_ways(actor):
    tournament = make_event(actor, 8)
    result(actor, tournament, "P8", "P1", (6, 2))
    result(actor, tournament, "P8", "P2", (3, 5))
    before, leaver = table(tournament), team(tournament, "P8")

    def preview(how):
        event, _asked = withdrawals.preview_withdrawal(actor, leaver, how)
        return {event.teams[row.team].name: row.points for row in event.current.pools[0].rows}

    assert preview("annulled") == {f"P{n}": 0 for n in range(1, 8)}
    assert preview("walkovers") == {"P8": 9, "P1": 2, "P2": 5} | {f"P{n}": 8 for n in range(3, 8)}
    assert table(tournament) == before

    withdrawals.withdraw(actor, leaver, "annulled")
    assert len(table(tournament)) == 7
    take_back(actor, tournament.log.first())
    assert table(tournament) == before

    withdrawals.withdraw(actor, leaver, "walkovers")
    withdrawals.reinstate(actor, leaver)
    assert table(tournament) == before


def test_when_both_quarter_finalists_are_absent_the_next_opponent_has_a_walkover(actor):
    tournament = make_event(actor, 8, stage("single_elimination"))
    empty = match_of(tournament, "P4", "P5")
    scoring.declare(actor, empty, command(empty), "absent")
    result(actor, tournament, "P1", "P8")

    event = load_event(tournament.pk)
    semifinal, final = [m for m in event.matches if m.role and "P1" in (m.name_a, m.name_b)]
    assert (semifinal.ending, semifinal.name_b, final.role) == ("walkover", "", "final")


def test_when_a_qualifier_has_gone_home_the_next_in_rank_comes_in(actor):
    tournament = make_event(actor, 6, stage(), stage("single_elimination", cut=4))
    play_by_seed(actor, tournament)
    withdrawals.withdraw(actor, team(tournament, "P2"))
    draw(actor, tournament)
    assert pairs(tournament)[:2] == [{"P1", "P5"}, {"P3", "P4"}]


def test_a_qualifier_who_goes_after_the_draw_can_still_be_replaced(actor):
    tournament = make_event(actor, 6, stage(), stage("single_elimination", cut=4))
    play_by_seed(actor, tournament)
    draw(actor, tournament)
    withdrawals.withdraw(actor, team(tournament, "P2"))

    event = load_event(tournament.pk)
    assert qualifier_changes(event, event.current) == [
        "P5 now qualifies for Single elimination.",
        "P2 drops out of Single elimination.",
    ]
    set_aside_draw(actor, event.current.stage)
    draw(actor, tournament)
    assert {"P1", "P5"} in pairs(tournament)


def test_earlier_matches_keep_the_partner_who_really_played(actor):
    tournament = make_event(actor, ["Ane / Al", "Bo / Bea", "Cy / Cal"])
    morning = result(actor, tournament, "Ane / Al", "Bo / Bea")
    leaving = Player.objects.get(name="Al")
    withdrawals.substitute(actor, team(tournament, "Ane / Al"), leaving.pk, Person("Zed"))
    afternoon = result(actor, tournament, "Ane / Zed", "Cy / Cal")

    assert {"Ane / Al", "Bo / Bea"} in pairs(tournament)
    assert table(tournament)[0] == (1, "Ane / Zed", 16)
    assert [each.match for each in leaving.appearances.all()] == [morning]
    assert [each.match for each in Player.objects.get(name="Zed").appearances.all()] == [afternoon]


def test_players_are_kept_between_events_and_nobody_is_entered_twice(actor):
    make_event(actor, ["Iñaki", "Bo"])
    again = make_event(actor, ["IÑAKI ", "Cy"], drawn=False)
    assert entering.add_entrants(actor, again, [entrant("Iñaki"), entrant("Cy")]) == []
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Bo", "Cy", "Iñaki"]


def test_a_list_fills_in_a_known_players_missing_club_in_every_event(actor):
    earlier = make_event(actor, ["Ane", "Bo"])
    today = make_event(actor, ["Bo"], drawn=False)
    entering.add_entrants(actor, today, [Entrant((Person(n, "North"),)) for n in ("Ane", "Bo")])
    version = load_event(today.pk).tournament.version
    entering.add_entrants(actor, today, [entrant("Ane"), Entrant((Person("Bo", "NORTH"),))])
    assert load_event(today.pk).tournament.version == version
    for tournament in (earlier, today):
        shown = {each.name: each.club for each in load_event(tournament.pk).teams.values()}
        assert shown == {"Ane": "North", "Bo": "North"}


def test_a_co_organizers_list_changes_no_player_of_an_event_that_is_not_theirs(actor):
    make_event(actor, ["Ane", "Cy"])
    shared = make_event(actor, ["Ane", "Bo"], drawn=False)
    helper = Organizer.objects.create(username="helper")
    shared.organizers.add(helper)
    listed = [Entrant((Person(name, "North"),)) for name in ("Ane", "Bo")]
    entering.add_entrants(as_organizer(helper), shared, listed)
    assert dict(Player.objects.values_list("name", "club")) == {"Ane": "", "Bo": "North", "Cy": ""}


def test_namesakes_are_both_allowed_and_shown_with_a_club_or_number(actor):
    tournament = make_event(actor, ["Ane", "Ane"], drawn=False)
    listed = [Entrant((Person("Bo", club),)) for club in ("North", "South")]
    entering.add_entrants(actor, tournament, listed)
    entering.add_entrants(actor, tournament, [entrant("Ane"), entrant("Ane"), *listed])
    names = [each.name for each in tournament.teams.all()]
    assert names == ["Ane", "Ane (2)", "Bo (North)", "Bo (South)"]


@pytest.mark.parametrize(("drawn", "advice"), [(False, "Remove one"), (True, "substitute another")])
def test_a_refused_merge_advises_what_can_be_done(actor, drawn, advice):
    tournament = make_event(actor, ["Iñaki", "Inaki", "Bo"], drawn=drawn)
    keep, duplicate = (Player.objects.get(name=name) for name in ("Iñaki", "Inaki"))
    with pytest.raises(Conflict, match=advice):
        players.merge_players(actor, keep, duplicate)

    withdrawals.substitute(actor, team(tournament, "Inaki"), duplicate.pk, Person("Nobody"))
    players.merge_players(actor, keep, duplicate)
    assert not Player.objects.filter(name="Inaki").exists()


def test_merging_a_duplicate_moves_their_matches_and_renames_their_team(actor):
    first, second = make_event(actor, ["Iñaki", "Bo"]), make_event(actor, ["Inaki", "Bo"])
    result(actor, second, "Inaki", "Bo")
    keep, duplicate, bo = (Player.objects.get(name=name) for name in ("Iñaki", "Inaki", "Bo"))
    with pytest.raises(Conflict, match=f"Both are entered in {first.name}"):
        players.merge_players(actor, keep, bo)

    players.merge_players(actor, keep, duplicate)
    assert table(second)[0] == (1, "Iñaki", 8)
    assert (keep.appearances.count(), Player.objects.count()) == (1, 2)


def test_doubles_are_paired_by_hand_or_by_lot_before_the_draw(actor):
    tournament = make_event(actor, list("ABCDEF"), drawn=False, team_size=2)
    assert next_step(load_event(tournament.pk)).kind == "partners"
    entering.pair(actor, team(tournament, "A"), team(tournament, "B"))
    entering.pair_by_lot(actor, tournament, seed=1)
    entering.unpair(actor, team(tournament, "A / B"))
    entering.pair(actor, team(tournament, "B"), team(tournament, "A"))
    draw(actor, tournament)

    teams = [card.name for card in load_event(tournament.pk).teams.values()]
    assert "B / A" in teams
    assert sorted("".join(teams).replace(" / ", "")) == list("ABCDEF")


def test_a_team_reinstated_after_a_late_entry_has_its_own_slots_and_boards(actor):
    tournament = make_event(actor, 6)
    withdrawals.withdraw(actor, team(tournament, "P1"), "annulled")
    arrive(actor.agreeing(), tournament)
    withdrawals.reinstate(actor, team(tournament, "P1"))

    assert_nobody_is_in_two_places(tournament)
    assert all(board for _slot, board, *_ in schedule(tournament).values())


def test_a_match_whose_scores_are_undone_goes_to_the_substitute(actor):
    tournament = make_event(actor, ["Ane / Al", "Bo / Bea"])
    match = result(actor, tournament, "Ane / Al", "Bo / Bea")
    leaving = Player.objects.get(name="Al")
    withdrawals.substitute(actor, team(tournament, "Ane / Al"), leaving.pk, Person("Zed"))
    assert pairs(tournament) == [{"Ane / Al", "Bo / Bea"}]

    undoing.undo(actor, match, command(match))
    assert pairs(tournament) == [{"Ane / Zed", "Bo / Bea"}]
