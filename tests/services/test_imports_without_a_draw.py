"""Results that are imported into a stage that has not been drawn."""

from itertools import combinations

import pytest

from scorekeeper.access.actors import AGREES_TO_ANYTHING
from scorekeeper.exchange.results.reading import lay_out_results, read_results
from scorekeeper.exchange.tabular.grid import Source
from scorekeeper.queries.event import load_event
from scorekeeper.queries.places import places
from scorekeeper.queries.qualifiers import qualifier_changes, qualifiers
from scorekeeper.services.entrants.withdrawals import withdraw
from scorekeeper.services.events.stages import add_stage
from scorekeeper.services.events.tournaments import create_tournament
from scorekeeper.services.importing.parsed_results import BadRows
from scorekeeper.services.importing.results import import_results
from scorekeeper.services.schedule.drawing import draw, let_draw_stand, set_aside_draw
from scorekeeper.services.take_back import take_back
from tests.events import make_event, play_by_seed, result, stage, team
from tests.services.test_effects import asked

KNOCKOUT = "single_elimination"
TIERS = {"name": "Next", "grouping": "tiers", "pool_count": 2}
FINAL = {"kind": KNOCKOUT, "name": "Final", "cut": 2}


def imported(actor, tournament, *rows, extra=""):
    text = "\n".join([f"stage,pool,side_a,side_b,points_a,points_b{extra}", *rows])
    layout, _notes = lay_out_results(Source(text))
    import_results(actor, tournament, read_results(layout, tournament).stages)


def all_play(pool, *seeds, stage="Next"):
    return [f"{stage},{pool},P{a},P{b},8,0" for a, b in combinations(seeds, 2)]


def after_the_morning(actor, teams, *stages):
    tournament = make_event(actor, teams, stage(name="Morning"), *stages)
    play_by_seed(actor, tournament)
    return tournament


def pool_names(tournament):
    return [pool.name for pool in load_event(tournament.pk).current.pools]


def banner(tournament):
    event = load_event(tournament.pk)
    return qualifier_changes(event, event.current)


@pytest.mark.parametrize(
    ("settings", "rows", "share"),
    [
        (TIERS, ["A,P1,P4", "A,P2,P3", "B,P5,P8", "B,P6,P7"], "4 of its 12"),
        ({"cut": 4}, [",P1,P4", ",P2,P3"], "2 of its 6"),
        ({"cut": 5}, [",P1,P4", ",P2,P3"], "2 of its 10"),
        ({"kind": "fixed_games", "slots": 2, "cut": 4}, [",P1,P4", ",P2,P3"], "2 of its 4"),
    ],
)
def test_only_the_desk_is_asked_before_a_stage_is_cut_short(actor, desk, settings, rows, share):
    tournament = after_the_morning(actor, 8, stage(**{"name": "Next", **settings}))
    rows = [f"Next,{row},6,2" for row in rows]
    imported(actor, tournament, *rows)
    take_back(actor, tournament.log.first())
    told = asked(imported, desk, tournament, *rows)
    assert told[0] == f"Next would end with {share} matches. Draw it first to play the rest."


def test_a_first_stage_counts_those_who_sit_out_the_first_slot(actor, desk):
    tournament = make_event(actor, 6, stage(name="Next", pool_count=2), drawn=False)
    told = asked(imported, desk, tournament, "Next,A,P1,P4,8,0", "Next,B,P2,P3,8,0")
    assert told == ["Next would end with 2 of its 6 matches. Draw it first to play the rest."]


@pytest.mark.parametrize("name", ["Heats", "Prelim"])
def test_an_old_event_goes_into_an_empty_one_unasked(actor, desk, name):
    tournament = create_tournament(actor, [stage(name="Heats"), stage(**FINAL)], name="Old")
    imported(desk, tournament, *all_play("", 1, 2, 3, 4, stage=name)[:-1])


@pytest.mark.parametrize("title", ["{}", "Pool {}", "Tier {}", "{} Pool", "{} multzoa"])
def test_tiers_keep_their_order_and_their_playoffs_however_they_are_named(actor, desk, title):
    playoffs = stage(**FINAL, grouping="same_pools", tier_playoffs={"B": {"cut": 0}})
    tournament = after_the_morning(actor, 4, stage(**TIERS), playoffs)
    rows = [*all_play(title.format("B"), 3, 4), *all_play(title.format("A"), 1, 2)]
    imported(desk, tournament, *rows)
    imported(desk, tournament, *rows)
    assert pool_names(tournament) == ["A", "B"]
    event = load_event(tournament.pk)
    assert [event.names(g) for g in qualifiers(event, event.stages[2]).groups] == ["P1, P2", ""]


def test_a_playoff_takes_the_name_and_the_format_of_its_tier(actor, desk):
    playoffs = stage(**FINAL, grouping="same_pools", tier_playoffs={"B": {"format": "race-9"}})
    tournament = after_the_morning(actor, 4, stage(**TIERS), playoffs)
    draw(actor, tournament)
    play_by_seed(actor, tournament)
    imported(desk, tournament, "Final,Pool B,P3,P4,9,1", "Final,Pool A,P1,P2,8,0")
    assert pool_names(tournament) == ["A", "B"]
    assert load_event(tournament.pk).is_complete


def test_a_new_stage_keeps_the_names_in_the_file_and_hands_them_on(actor, desk):
    tournament = create_tournament(actor, [stage()], name="Old")
    rows = [*all_play("Pool B", 3, 4), *all_play("Pool A", 1, 2)]
    imported(desk, tournament, *(f"{row},grouping=tiers" for row in rows), extra=",stage_settings")
    assert pool_names(tournament) == ["Pool A", "Pool B"]
    add_stage(actor, tournament, stage(**FINAL, grouping="same_pools"))
    imported(desk, tournament, "Final,A,P1,P2,8,0", "Final,B,P3,P4,8,0")
    assert pool_names(tournament) == ["Pool A", "Pool B"]


def test_tier_a_is_above_tier_b_though_its_sheet_comes_later(actor, desk):
    tournament = after_the_morning(actor, 4, stage(**TIERS))
    assert asked(imported, desk, tournament, *all_play("B", 3, 4)) == [
        "Next would end with 1 of its 2 matches. Draw it first to play the rest.",
        "Qualified for Next, but left out of it: P1, P2.",
    ]
    told = asked(imported, desk, tournament, *all_play("A", 1, 2))
    assert told == ["First place in Test Open goes to P1, instead of P3."]
    order = [place.team.name for place in places(load_event(tournament.pk))]
    assert order == ["P1", "P2", "P3", "P4"]


@pytest.mark.parametrize("has_intake", [True, False])
def test_a_correction_says_who_belongs_in_another_imported_tier(actor, desk, has_intake):
    tournament = make_event(actor, 4, stage(), stage(**TIERS))
    rows = [*all_play("A", 1, 2), *all_play("B", 3, 4)]
    played = all_play("", 1, 2, 3, 4, stage="Round robin")
    for file in [played, rows] if has_intake else [rows, played]:
        imported(actor, tournament, *file)
    moves = [
        "P3 now belongs in a higher pool of Next.",
        "P2 now belongs in a lower pool of Next.",
    ]
    assert asked(result, desk, tournament, "P3", "P2")[:2] == moves
    assert banner(tournament) == (moves if has_intake else [])


def test_a_program_needs_no_consent_over_an_imported_stage(actor):
    tournament = after_the_morning(actor, 4, stage(**FINAL))
    imported(actor, tournament, "Final,,P1,P2,8,0")
    imported(actor, tournament, "Morning,,P3,P4,8,0,8", "Morning,,P3,P2,8,0,9", extra=",slot")
    assert banner(tournament)
    let_draw_stand(actor, tournament.stages.last())
    assert not banner(tournament)
    imported(actor, tournament, *(f"Morning,,P2,P4,8,0,{n}" for n in (10, 11)), extra=",slot")
    assert not banner(tournament), "P2 qualifies again, and has been in the final all along"


def test_an_import_forgets_the_draw_that_was_set_aside(actor, desk):
    tournament = after_the_morning(actor, 4, stage(**FINAL))
    draw(actor, tournament)
    set_aside_draw(actor, tournament.stages.last())
    asked(result, desk, tournament, "P3", "P2")
    imported(desk, tournament, "Final,,P1,P3,0,8")
    assert not banner(tournament)
    assert "P2 now qualifies for Final." in asked(result, desk, tournament, "P2", "P3")
    assert banner(tournament)


def test_nobody_drops_out_of_a_new_stage_that_they_were_never_in(actor):
    tournament = after_the_morning(actor, 4)
    imported(actor, tournament, "Final,,P1,P2,8,0")
    withdraw(actor.agreeing(AGREES_TO_ANYTHING), team(tournament, "P4"), "walkovers")
    assert not banner(tournament)


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        (False, "A new stage, Next, goes before Pools, and decides who is in it."),
        (True, "Next is filled before the stage before it has ended."),
    ],
)
def test_a_new_stage_says_where_it_goes(actor, desk, drawn, expected):
    tournament = make_event(actor, 4, stage(name="Pools"), stage(**FINAL), drawn=drawn)
    assert expected in asked(imported, desk, tournament, *all_play("", 1, 2, 3, 4))


def test_semifinals_are_refused_with_the_advice_to_draw_first(actor):
    tournament = after_the_morning(actor, 4, stage(KNOCKOUT, name="Playoffs"))
    with pytest.raises(BadRows, match=r"this bracket\. Draw Playoffs first\."):
        imported(actor, tournament, "Playoffs,,P1,P4,8,0", "Playoffs,,P2,P3,8,0")


def test_tiers_that_are_not_lettered_get_their_own_playoffs_or_the_desk_is_told(actor, desk):
    playoffs = stage(
        KNOCKOUT, name="Playoffs", grouping="same_pools", cut=2, tier_playoffs={"B": {"cut": 0}}
    )
    tournament = after_the_morning(actor, 6, stage(**TIERS), playoffs)
    (told,) = asked(
        imported, desk, tournament, *all_play("Gold", 1, 2, 3), *all_play("Silver", 4, 5, 6)
    )
    assert (
        "Playoffs for tier B will not apply, because the file calls the pools Gold, Silver" in told
    )

    tournament = after_the_morning(actor, 6, stage(**TIERS), playoffs)
    imported(desk, tournament, *all_play("Tier 2", 4, 5, 6), *all_play("Tier 1", 1, 2, 3))
    draw(actor, tournament)
    assert pool_names(tournament) == ["A"]

    tournament = after_the_morning(actor, 6, stage(**TIERS), playoffs)
    rows = [*all_play("Premier", 1, 2, 3), *all_play("Division 1", 4, 5, 6)]
    assert "will not apply" in asked(imported, desk, tournament, *rows)[0]
    assert pool_names(tournament) == ["Premier", "1"]


@pytest.mark.parametrize("kind", ["swiss", KNOCKOUT])
def test_entrants_whom_the_file_leaves_out_of_a_first_stage_are_named(actor, desk, kind):
    tournament = make_event(actor, 3, stage(kind, name="Next"), drawn=False)
    told = asked(imported, desk, tournament, "Next,,P1,P2,8,0")
    assert "Qualified for Next, but left out of it: P3." in told


def test_a_correction_that_makes_the_table_agree_with_the_imported_final_raises_no_banner(actor):
    tournament = after_the_morning(actor, 3, stage(**FINAL))
    imported(actor, tournament, "Final,,P1,P3,8,0")
    result(actor.agreeing(), tournament, "P3", "P2")
    assert banner(tournament) == []
