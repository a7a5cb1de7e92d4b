"""At the desk, a change that reaches past the thing that was edited says so first."""

import pytest

from scorekeeper.exchange.results.reading import lay_out_results, read_results
from scorekeeper.exchange.tabular.grid import Source
from scorekeeper.models import Player
from scorekeeper.queries.event import load_event
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services.change import NeedsConsent
from scorekeeper.services.entrants import entering, withdrawals
from scorekeeper.services.entrants.players import edit_player
from scorekeeper.services.events import stages
from scorekeeper.services.events.tournaments import create_tournament
from scorekeeper.services.importing.results import import_results
from scorekeeper.services.matches import undoing
from scorekeeper.services.schedule.boards import move_match
from scorekeeper.services.schedule.drawing import decide_tie, draw
from scorekeeper.services.schedule.late_entries import fit_in_team
from scorekeeper.services.take_back import take_back
from tests.events import (
    command,
    entrant,
    make_event,
    match_of,
    play_by_seed,
    result,
    stage,
    table,
    team,
)

PLAYOFFS = {"kind": "single_elimination", "name": "Final four"}


def asked(service, desk, *arguments, **options):
    """What the desk is told. It then goes ahead."""
    with pytest.raises(NeedsConsent) as question:
        service(desk, *arguments, **options)
    service(desk.agreeing(question.value.token), *arguments, **options)
    return question.value.consequences


def late(actor, tournament):
    return entering.add_entrants(actor, tournament, [entrant("Late")])[0]


def test_fitting_in_names_the_pool_the_played_slots_the_board_and_the_cards(actor, desk):
    tournament = make_event(actor, 7, stage(pool_count=2))
    for match in load_event(tournament.pk).matches:
        if match.slot == 1:
            result(actor, tournament, match.name_a, match.name_b)
    told = asked(fit_in_team, desk, late(actor, tournament))
    assert told[0] == "New in Pool A: Late."
    assert told[1].startswith("3 matches are added:\nSlot 1: ")
    assert told[2:] == [
        "Slot 1 had been played, and gets a match to catch up.",
        "Board 4 comes into use.",
        "Print these cards again: everyone in Pool A.",
    ]


def test_fitting_into_a_swiss_says_who_loses_the_bye(actor, desk):
    tournament = make_event(actor, 5, stage("swiss"))
    holder = tournament.matches.get(ending="bye").team_a.name
    told = asked(fit_in_team, desk, late(actor, tournament))
    assert f"{holder} loses the bye in slot 1, and its points (8)." in told


def test_a_correction_says_who_is_now_through_and_who_is_out(actor, desk):
    tournament = make_event(actor, 4, stage(), stage(**PLAYOFFS, cut=2))
    play_by_seed(desk, tournament)
    assert asked(result, desk, tournament, "P3", "P2")[:2] == [
        "Now through to Final four: P3.",
        "Now out of Final four: P2.",
    ]


def test_a_correction_says_who_changes_tier(actor, desk):
    tiers = stage(name="Afternoon", grouping="tiers", pool_count=3)
    tournament = make_event(actor, 6, stage(), tiers)
    play_by_seed(desk, tournament)
    told = asked(result, desk, tournament, "P5", "P4")
    assert "Now in a higher pool of Afternoon: P5." in told


def test_a_correction_that_changes_nothing_else_asks_only_about_its_score(actor, desk):
    tournament = make_event(actor, 4, stage(), stage(**PLAYOFFS, cut=2))
    play_by_seed(desk, tournament)
    assert len(asked(result, desk, tournament, "P1", "P4", (7, 1))) == 1


def test_withdrawing_a_finalist_says_who_is_crowned(actor, desk):
    tournament = make_event(actor, 2, stage(**PLAYOFFS))
    told = asked(withdrawals.withdraw, desk, team(tournament, "P1"))
    assert told[0] == "First place in Test Open goes to P2."


def test_reinstating_a_qualifier_says_who_is_put_out(actor, desk):
    tournament = make_event(actor, 4, stage(), stage(**PLAYOFFS, cut=2))
    play_by_seed(actor, tournament)
    withdrawals.withdraw(actor, team(tournament, "P2"))
    assert "Now out of Final four: P3." in asked(
        withdrawals.reinstate, desk, team(tournament, "P2")
    )


def test_taking_back_a_swiss_card_says_that_later_slots_rest_on_it(actor, desk):
    tournament = make_event(actor, 4, stage("swiss"))
    play_by_seed(desk, tournament)
    card = tournament.log.filter(action="card").first()
    draw(desk, tournament)
    told = asked(take_back, desk, card)
    assert "Later Swiss slots were paired from the old result, and stay as drawn." in told


@pytest.mark.parametrize("order", [("Ann", "Bob"), ("Bob", "Ann")])
def test_pairing_with_somebody_absent_says_that_both_are_left_out(actor, desk, order):
    tournament = create_tournament(actor, [stage()], name="Pairs", team_size=2)
    _ann, bob = entering.add_entrants(actor, tournament, [entrant("Ann"), entrant("Bob")])
    entering.check_in(desk, tournament, [bob.pk], "absent")
    told = asked(entering.pair, desk, *(team(tournament, name) for name in order))
    assert told == [f"Absent, and left out of the draw: {' / '.join(order)}."]


def test_moving_a_match_names_the_one_that_makes_way(actor, desk):
    tournament = make_event(actor, 4)
    first, second = load_event(tournament.pk).matches[:2]
    told = asked(move_match, desk, tournament.matches.get(pk=first.id), second.board)
    assert told == [
        f"1 match moves to another board:\nSlot 1: {second.title} (board 1)",
        "Print these cards again: everyone in Round robin.",
    ]


def test_a_club_night_asks_nothing(actor, desk):
    tournament = make_event(desk, 4, board_count=1)
    play_by_seed(desk, tournament, (4, 4))
    decide_tie(desk, tournament.stages.get(), load_event(tournament.pk).current.teams, "ruling")
    stages.add_top_four(desk, tournament)
    draw(desk, tournament)
    play_by_seed(desk, tournament)
    assert table(tournament)[0][:2] == (1, "P1")


def test_a_program_is_not_asked_about_what_only_the_desk_is_shown(actor):
    tournament = make_event(actor, 2, stage(**PLAYOFFS))
    final = result(actor, tournament, "P1", "P2")
    undoing.undo(actor, final, command(final))
    assert match_of(tournament).state == "ready"


def test_a_rename_names_the_other_events_and_can_be_taken_back(actor, desk):
    earlier, tonight = (make_event(actor, ["Ann", "Bob"], name=name) for name in ("May", "June"))
    ann = Player.objects.get(name="Ann")
    (told,) = asked(edit_player, desk, ann, "Zoe", "Exeter", within=tonight)
    assert told.startswith("Ann is changed in 1 other event too: May (")
    assert team(earlier, "Zoe")

    asked(take_back, desk, tonight.log.get(action="renamed"))
    ann.refresh_from_db()
    assert (ann.name, ann.club, team(earlier, "Ann").seed) == ("Ann", "", 1)
    with pytest.raises(Conflict, match="changed since"):
        take_back(desk.agreeing(), earlier.log.filter(action="renamed").last())


def test_a_new_name_is_no_new_qualifier(actor, desk):
    tournament = make_event(actor, 3, stage(), stage(**PLAYOFFS, cut=2))
    play_by_seed(actor, tournament)
    draw(actor, tournament)
    result(actor.agreeing(), tournament, "P3", "P2")
    edit_player(desk, Player.objects.get(name="P3"), "Zoe", "", within=tournament)
    assert team(tournament, "Zoe")


def test_a_correction_says_who_now_has_the_twenties_prize(actor, desk):
    tournament = make_event(actor, 2, stage(), stage(**PLAYOFFS, counts_for_twenties=False))
    result(desk, tournament, "P1", "P2", (6, 2), (3, 9))
    told = asked(result, desk, tournament, "P1", "P2", (6, 2), (3, 1))
    assert told[0] == "First place in the twenties race goes to P1, instead of P2."


def test_a_change_of_tier_by_way_of_a_tie_is_said_at_each_step(actor, desk):
    tiers = stage(name="Afternoon", grouping="tiers", pool_count=3)
    tournament = make_event(actor, 6, stage(), tiers)
    play_by_seed(desk, tournament)
    told = asked(result, desk, tournament, "P5", "P4", (4, 4))
    assert told[0] == "A tie now decides the pool in Afternoon of: P4, P5."
    assert asked(result, desk, tournament, "P5", "P4")[:2] == [
        "Now in a higher pool of Afternoon: P5.",
        "Now in a lower pool of Afternoon: P4.",
    ]


def imported(desk, tournament, *rows):
    text = "\n".join(["stage,slot,side_a,side_b,points_a,points_b", *rows])
    layout, _notes = lay_out_results(Source(text))
    import_results(desk, tournament, read_results(layout, tournament).stages)


def test_an_import_says_when_it_changes_the_winner(actor, desk):
    tournament = make_event(actor, 4)
    play_by_seed(actor, tournament)
    told = asked(imported, desk, tournament, "Extra,1,P4,P3,8,0")
    assert told[0] == "First place in Test Open goes to P4, instead of P1."


def test_an_import_says_who_it_puts_in_a_playoff_unqualified(actor, desk):
    tournament = make_event(actor, 4, stage(), stage(**PLAYOFFS, cut=2))
    play_by_seed(actor, tournament)
    told = asked(imported, desk, tournament, "Final four,1,P1,P4,2,6")
    assert "In Final four without having qualified: P4." in told


def test_an_import_says_who_would_have_a_bye_and_a_match(actor, desk):
    tournament = make_event(actor, 5, stage("swiss"))
    told = asked(imported, desk, tournament, "Swiss,1,P5,Zed,8,0")
    assert "Twice in slot 1, a bye included: P5." in told


def test_an_import_that_brought_a_qualifier_can_be_taken_back(actor, desk):
    tournament = make_event(actor, 3, stage(), stage(**PLAYOFFS, cut=2))
    play_by_seed(actor, tournament)
    imported(actor, tournament, *(f"Round robin,{n + 3},Zed,P{n},8,0" for n in (1, 2, 3)))
    assert "Now through to Final four: P2." in asked(take_back, desk, tournament.log.first())


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("partial", "Qualified for Next, but left out of it: P2, P3."),
        ("early", "Next is filled before the stage before it has ended."),
        ("tiers", "In another pool of Next than they qualified for: P4."),
    ],
)
def test_an_import_says_how_it_departs_from_who_qualified(actor, desk, case, expected):
    shape = {"grouping": "tiers", "pool_count": 2} if case == "tiers" else {"cut": 4}
    tournament = make_event(actor, 4, stage(), stage(name="Next", **shape))
    if case != "early":
        play_by_seed(actor, tournament)
    assert expected in asked(imported, desk, tournament, "Next,1,P1,P4,2,6")


def test_a_change_to_later_stages_says_who_is_through_now(actor, desk):
    tournament = make_event(actor, 4, stage(), stage(cut=3), stage(**PLAYOFFS, cut=2))
    play_by_seed(actor, tournament)
    _first, middle, last = tournament.stages.all()
    assert asked(stages.remove_stage, desk, middle) == ["Now out of Final four: P3."]
    told = asked(stages.edit_stage, desk, last, stage(**PLAYOFFS))
    assert told == ["Now through to Final four: P3, P4."]


def test_an_import_says_when_it_puts_a_stage_before_the_playoffs(actor, desk):
    tournament = make_event(actor, 4, stage(), stage(**PLAYOFFS, cut=2))
    play_by_seed(actor, tournament)
    told = asked(imported, desk, tournament, "Final,1,P3,P4,8,0")
    assert "A new stage, Final, goes before Final four, and decides who is in it." in told


def test_a_correction_says_who_now_qualifies_for_an_imported_final(actor, desk):
    tournament = make_event(actor, 4, stage(), stage(**PLAYOFFS, cut=2))
    play_by_seed(actor, tournament)
    imported(desk, tournament, "Final four,1,P1,P2,8,0")
    assert "P3 now qualifies for Final four." in asked(result, desk, tournament, "P3", "P2")


def test_a_smaller_cut_after_a_knockout_says_who_is_out(actor, desk):
    knockout = stage("single_elimination", third_place=True)
    tournament = make_event(actor, 4, knockout, stage(name="Next", cut=3))
    play_by_seed(actor, tournament)
    told = asked(stages.edit_stage, desk, tournament.stages.last(), stage(name="Next", cut=2))
    assert told == ["Now out of Next: P3."]
