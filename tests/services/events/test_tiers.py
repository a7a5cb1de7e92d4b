"""Typed pool sizes, and tiers with playoffs of their own."""

import pytest
from django.core.management import call_command
from django.urls import reverse

from scorekeeper.exchange.archives.reading import read_archive
from scorekeeper.exchange.archives.writing import write_archive
from scorekeeper.models import Tournament
from scorekeeper.queries.estimate import estimate
from scorekeeper.queries.event import load_event
from scorekeeper.queries.outlook import prospects
from scorekeeper.queries.places import places
from scorekeeper.queries.progress import next_step
from scorekeeper.queries.qualifiers import qualifier_changes
from scorekeeper.rules.refusals import Conflict, Invalid
from scorekeeper.services.entrants.withdrawals import withdraw
from scorekeeper.services.events.repeating import repeat_tournament
from scorekeeper.services.events.stages import SETTINGS
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.importing.archive_import import import_archive
from scorekeeper.services.schedule.drawing import draw
from scorekeeper.services.take_back import take_back
from tests.events import edit, make_event, play_by_seed, result, stage, team
from tests.web.organizer.pages import Browser, text_of

OWN = {
    "A": {"third_place": True},
    "B": {"cut": 0},
    "C": {"cut": 2, "format": "tournament rounds=2"},
}


def playoffs(**settings):
    usual = {"cut": 4, "grouping": "same_pools", "final_format": "tournament rounds=6"}
    return stage("single_elimination", **usual | {"tier_playoffs": OWN} | settings)


@pytest.fixture
def tiered(actor):
    """Tiers of five, three and three, played out in seed order."""
    tournament = make_event(actor, 11, stage(grouping="tiers", pool_sizes=[5, 3, 3]), playoffs())
    play_by_seed(actor, tournament)
    return tournament


def pools(tournament):
    event = load_event(tournament.pk)
    return {p.name: [event.teams[t].seed for t in p.teams] for p in event.current.pools}


def formats(tournament):
    matches = tournament.matches.current().exclude(role="")
    return {(m.pool.name, m.role): m.match_format.rounds for m in matches}


def outlooks(tournament):
    """For each pool of the first stage: who stands just above each line, and who is out."""
    event = load_event(tournament.pk)
    return [
        (
            [event.teams[own].seed for own in ahead.cuts if own],
            [event.teams[t].seed for t, own in ahead.outlooks.items() if own.status == "out"],
        )
        for ahead in (prospects(event, pool) for pool in event.stages[0].pools)
    ]


def settings_of(tournament):
    return list(tournament.stages.values(*SETTINGS))


def test_each_tier_plays_its_own_playoff_or_none_and_places_run_through_them(actor, tiered):
    expected = [([4], [5]), ([], []), ([10], [11])]
    assert outlooks(tiered) == expected
    planned = estimate(load_event(tiered.pk)).stages[1]

    draw(actor, tiered)
    assert outlooks(tiered) == expected
    assert pools(tiered) == {"A": [1, 2, 3, 4], "C": [9, 10]}
    assert formats(tiered) == {
        ("A", "semifinal"): 4,
        ("A", "third_place"): 4,
        ("A", "final"): 6,
        ("C", "final"): 2,
    }
    assert (planned.pool_sizes, planned.matches) == ([4, 2], 5)
    assert estimate(load_event(tiered.pk)).stages[1].minutes == planned.minutes

    for names in (("P1", "P4"), ("P2", "P3"), ("P4", "P3")):
        result(actor, tiered, *names)
    result(actor, tiered, "P2", "P1", (12, 0))
    result(actor, tiered, "P10", "P9", (4, 0))
    event = load_event(tiered.pk)
    assert event.is_complete
    assert [own.team.seed for own in places(event)] == [2, 1, 4, 3, 5, 6, 7, 8, 10, 9, 11]
    assert qualifier_changes(event, event.current) == []


def test_a_tie_holds_up_the_draw_only_in_a_tier_with_a_playoff(actor, tiered):
    result(actor.agreeing(), tiered, "P6", "P7", (4, 4))
    assert next_step(load_event(tiered.pk)).kind == "draw"
    result(actor.agreeing(), tiered, "P10", "P11", (4, 4))
    assert next_step(load_event(tiered.pk)).sentence.startswith("P10, P11 are level")


def test_after_the_draw_a_tiers_format_can_change_and_be_taken_back_but_not_its_size(actor, tiered):
    draw(actor, tiered)
    before = settings_of(tiered), formats(tiered)
    with pytest.raises(Conflict, match="has been drawn"):
        edit(actor, tiered, 1, tier_playoffs=OWN | {"B": {"cut": 2}})
    with pytest.raises(Conflict, match="has been drawn"):
        edit(actor, tiered, 0, pool_sizes=[4, 4, 3])

    longer = {"C": {"cut": 2, "final_format": "tournament rounds=3"}}
    edit(actor.agreeing(), tiered, 1, tier_playoffs=OWN | longer, counts_for_twenties=False)
    assert formats(tiered) == before[1] | {("C", "final"): 3}
    take_back(actor.agreeing(), tiered.log.get(action="stage-edited"))
    assert (settings_of(tiered), formats(tiered)) == before


def test_the_settings_travel_by_repeat_archive_and_results_file(actor, tiered, tmp_path):
    edit(actor, tiered, 1, counts_for_twenties=False)
    draw(actor, tiered)
    file = str(tmp_path / "results.csv")
    call_command("export", tiered.slug, "results", file)
    call_command("import_results", file, "--tournament", "from-a-file")
    imported = Tournament.objects.get(slug="from-a-file")
    opened = import_archive(actor, read_archive(write_archive(tiered)))

    for copy in (repeat_tournament(actor, tiered), opened, imported):
        assert settings_of(copy) == settings_of(tiered)
    assert formats(opened) == formats(imported) == formats(tiered)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"[5,3,3]", b'[5,"3",3]'),
        (b'{"cut":0}', b'{"cut":-1}'),
        (b'{"cut":0}', b'{"kind":"swiss"}'),
        (b'{"cut":0}', b"7"),
    ],
)
def test_an_archive_with_impossible_tiers_is_refused(actor, old, new):
    tournament = make_event(actor, 2, stage(pool_sizes=[5, 3, 3]), playoffs(), drawn=False)
    with pytest.raises(Invalid, match="damaged"):
        import_archive(actor, read_archive(write_archive(tournament).replace(old, new)))


def test_a_tiers_format_follows_a_change_to_doubles(actor):
    tournament = make_event(actor, 2, stage(), playoffs(), drawn=False)
    edit_tournament(actor.agreeing(), tournament, team_size=2)
    assert tournament.stages.last().for_pool("C").match_format.discs == 12


def test_the_rule_sheet_tells_of_sizes_and_tiers(client, actor):
    tournament = make_event(actor, 2, stage(pool_sizes=[5, 3, 3]), playoffs(), drawn=False)
    page = client.get(f"/t/{tournament.slug}/rules/").text
    for sentence in ("Pools of 5, 3, 3.", "Tier B: No playoff.", "Tier C: Only a final, 2 rounds"):
        assert sentence in page


def test_printed_scorecards_have_their_own_tiers_format(client, actor, tiered):
    draw(actor, tiered)
    signed_in = Browser(client, actor.organizer).client
    page = text_of(signed_in.get(reverse("paper:scorecards", args=[tiered.slug])))
    assert (page.count("Bracket A · 4 rounds"), page.count("Bracket C · 2 rounds")) == (4, 2)


def test_a_lone_pool_is_tier_a(actor):
    tournament = make_event(actor, 3, stage(), playoffs(tier_playoffs={"a": {"cut": 2}}))
    play_by_seed(actor, tournament)
    draw(actor, tournament)
    assert pools(tournament) == {"": [1, 2]}


def test_brackets_by_rank_take_typed_sizes_and_their_own_formats(actor):
    own = {"B": {"format": "tournament rounds=2"}}
    brackets = playoffs(grouping="tiers", cut=5, pool_sizes=[3, 2], tier_playoffs=own)
    tournament = make_event(actor, 6, stage(), brackets)
    play_by_seed(actor, tournament)
    assert outlooks(tournament) == [([3, 5], [6])]
    draw(actor, tournament)
    assert pools(tournament) == {"A": [1, 2, 3], "B": [4, 5]}
    assert (formats(tournament)["A", "final"], formats(tournament)["B", "final"]) == (6, 2)


def test_so_many_from_each_pool_are_tiered_in_typed_sizes(actor):
    afternoon = stage(grouping="tiers", cut=3, cut_by="per_pool", pool_sizes=[4, 2])
    tournament = make_event(actor, 8, stage(pool_count=2), afternoon)
    play_by_seed(actor, tournament)
    assert outlooks(tournament) == [([5], [8]), ([6], [7])]
    draw(actor, tournament)
    assert {name: set(seeds) for name, seeds in pools(tournament).items()} == {
        "A": {1, 2, 3, 4},
        "B": {5, 6},
    }


def test_mixed_pools_are_dealt_into_typed_sizes(actor):
    tournament = make_event(actor, 8, stage(pool_sizes=[4, 2, 2], pool_size=12))
    assert pools(tournament) == {"A": [1, 6, 7, 8], "B": [2, 5], "C": [3, 4]}


def test_sizes_that_no_longer_fit_stop_the_draw_before_any_shoot_out(actor):
    tournament = make_event(actor, 6, stage(), stage(grouping="tiers", pool_sizes=[2, 4]))
    play_by_seed(actor, tournament)
    result(actor.agreeing(), tournament, "P2", "P3", (4, 4))
    assert next_step(load_event(tournament.pk)).kind == "decide"
    withdraw(actor.agreeing(), team(tournament, "P6"))

    with pytest.raises(Conflict, match=r"\(2, 4\) add up to 6, but its field is 5") as refusal:
        draw(actor, tournament)
    assert estimate(load_event(tournament.pk)).stages[1].misfit == str(refusal.value)

    edit(actor.agreeing(), tournament, 1, pool_sizes=[3, 2])
    draw(actor, tournament)
    assert pools(tournament) == {"A": [1, 2, 3], "B": [4, 5]}


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (stage(pool_sizes=[4, 1]), "The size of a pool must be from 2"),
        (stage(pool_sizes=[8, 4], cut=8), "add up to 12, but at most 8 come through"),
        (stage(pool_sizes=[2, 2], grouping="same_pools"), "cannot be given sizes"),
        (playoffs(grouping="snake"), "only in brackets that are grouped"),
        (playoffs(grouping="tiers"), "Tier B: Brackets that are grouped by rank"),
        (playoffs(tier_playoffs={"B": {"cut": 1}}), "Tier B: A playoff takes from 2"),
        (playoffs(tier_playoffs={"B": {"format": "best-of-2"}}), "Tier B: .* odd number"),
    ],
)
def test_impossible_sizes_and_tiers_are_refused_with_the_cause(actor, second, cause):
    with pytest.raises(Invalid, match=cause):
        make_event(actor, 2, stage(), second)
