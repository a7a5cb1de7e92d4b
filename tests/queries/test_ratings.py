from datetime import date

import pytest

from scorekeeper.exchange.archives.reading import read_archive
from scorekeeper.exchange.archives.writing import write_archive
from scorekeeper.models import Meeting, Player, PoolEntry
from scorekeeper.queries import ratings as kept
from scorekeeper.queries.rated_games import rated_games
from scorekeeper.queries.ratings import ratings
from scorekeeper.queries.roster import Person
from scorekeeper.rules.board import Point
from scorekeeper.rules.entries import Counts, Discs, Total
from scorekeeper.rules.rounds import Round
from scorekeeper.rules.sides import Pair
from scorekeeper.services.entrants.players import merge_players
from scorekeeper.services.entrants.withdrawals import substitute, withdraw
from scorekeeper.services.events.deleting import delete_tournament
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.importing.archive_import import import_archive
from scorekeeper.services.matches import scoring
from tests.events import command, make_event, match_of, play, points, result, stage, team, totals
from tests.meetings import make_meeting, player

WON, TIED, LOST = points(2, 0), points(1, 1), points(0, 2)


def night(actor, day, winner, loser, score=(8, 0), **settings):
    event = make_event(actor, [winner, loser], date=date(2024, 1, day), **settings)
    result(actor, event, *(name.replace("/", " / ") for name in (winner, loser)), score)
    return event


def rated(actor, *, doubles=False, **options):
    """By name. What was kept from earlier calls must be what a fresh start gives."""
    organization = actor.organizer.organizations.get()
    found = ratings(organization.pk, doubles=doubles, **options)
    kept._kept_for.cache_clear()
    afresh = ratings(organization.pk, doubles=doubles, **options)
    assert found == afresh
    assert all(found[pk].history == afresh[pk].history for pk in found)
    return {organization.players.get(pk=pk).name: rating for pk, rating in found.items()}


def round_points(event):
    return [game[2:] for game in rated_games([event.pk])[event.pk][False].games]


@pytest.mark.parametrize(
    ("format", "rounds", "expected"),
    [
        ("tournament", [WON, TIED, LOST, WON], (5, 3)),
        ("race-5", [WON, LOST, WON, TIED], (5, 3)),
        ("best-of-3", [*[WON] * 3, TIED, *[LOST] * 2, *[WON] * 3], (13, 5)),
        ("classic", [totals(0, 5), totals(0, 5), totals(20, 20), totals(100, 0)], (3, 5)),
        (
            "classic target=50",
            [
                Round(Pair(Discs((Point(10, 50), Point(0, 150))), Counts(twenties=1, fives=1))),
                Round(Pair(Counts(tens=1), Discs((Point(0, 60),)))),
                Round(Pair(Discs((Point(0, 250),), twenties=3), Total(5))),
            ],
            (3, 3),
        ),
    ],
)
def test_every_format_is_rated_by_its_rounds(actor, format, rounds, expected):
    event = make_event(actor, 2, stage(format=format))
    play(actor, match_of(event, "P1"), *rounds[:-1])
    assert round_points(event) == []

    play(actor, match_of(event, "P1"), rounds[-1])

    assert round_points(event) == [expected]


@pytest.mark.parametrize(
    ("format", "score", "expected"),
    [("tournament", (6, 2), [2, 6]), ("race-9", (10, 4), [4, 10]), ("classic", (105, 35), [2, 6])],
)
def test_a_game_given_as_a_whole_is_rated(actor, format, score, expected):
    event = make_event(actor, 2, stage(format=format))
    result(actor, event, "P1", "P2", score)

    assert [sorted(game) for game in round_points(event)] == [expected]
    assert rated(actor)["P1"].value > rated(actor)["P2"].value


@pytest.mark.parametrize(("rounds", "expected"), [([WON, TIED], [(3, 1)]), ([], [])])
def test_rounds_that_the_horn_filled_in_are_left_out(actor, rounds, expected):
    event = make_event(actor, 2)
    match = play(actor, match_of(event, "P1"), *rounds)

    scoring.end_on_time(actor, match, command(match))

    assert match_of(event, "P1").is_finished
    assert round_points(event) == expected


def test_results_that_were_not_played_for_are_left_out(actor):
    event = make_event(actor, 5)
    result(actor, event, "P1", "P2")
    result(actor, event, "P1", "P3")
    forfeited = play(actor, match_of(event, "P1", "P4"), WON)
    scoring.declare(actor, forfeited, command(forfeited), "forfeit", "a")
    assert rated(actor)["P1"].games == 2

    withdraw(actor.agreeing(), team(event, "P3"), PoolEntry.Status.ANNULLED)
    withdraw(actor.agreeing(), team(event, "P5"))

    assert {name: each.games for name, each in rated(actor).items()} == {"P1": 1, "P2": 1}


def test_singles_and_doubles_are_apart_and_go_to_those_who_played(actor):
    night(actor, 1, "Ann", "Bob")
    doubles = night(actor, 2, "Bob/Cy", "Ann/Di")
    substitute(actor.agreeing(), team(doubles, "Bob / Cy"), player("Cy"), Person("Ed"))

    singles, pairs = rated(actor), rated(actor, doubles=True)

    assert singles.keys() == {"Ann", "Bob"}
    assert singles["Ann"].value > singles["Bob"].value
    assert pairs.keys() == {"Ann", "Bob", "Cy", "Di"}
    assert pairs["Bob"].value == pairs["Cy"].value > pairs["Ann"].value


def test_every_kind_of_change_shows_at_once(actor):
    first = night(actor, 1, "Ann", "Bob")
    second = night(actor, 2, "Robert", "Cy")
    assert rated(actor)["Ann"].value > rated(actor)["Bob"].value

    result(actor.agreeing(), first, "Ann", "Bob", (2, 6))
    assert rated(actor)["Ann"].value < rated(actor)["Bob"].value

    bob, robert = (Player.objects.get(name=name) for name in ("Bob", "Robert"))
    merge_players(actor.agreeing(), bob, robert)
    assert [day.day for day, _value in rated(actor)["Bob"].history] == [1, 2]

    edit_tournament(actor, first, date=date(2024, 1, 9))
    assert [day.day for day, _value in rated(actor)["Bob"].history] == [2, 9]

    edit_tournament(actor, first, is_private=True)
    assert rated(actor).keys() == {"Bob", "Cy"}
    assert rated(actor, with_private=True).keys() == {"Ann", "Bob", "Cy"}

    delete_tournament(actor, second)
    assert rated(actor, with_private=True).keys() == {"Ann", "Bob"}
    assert rated(actor) == {}


def test_quick_matches_and_private_meetings_are_left_out(actor):
    night(actor, 1, "Ann", "Bob", is_quick_match=True)
    meeting = make_meeting(actor, first_day=date(2024, 1, 2))
    night(actor, 2, "Cy", "Di", meeting=meeting, time_zone=meeting.time_zone)
    assert rated(actor).keys() == {"Cy", "Di"}

    Meeting.objects.update(is_private=True)

    assert rated(actor) == {}
    assert rated(actor, with_private=True).keys() == {"Cy", "Di"}


@pytest.mark.parametrize("replacing", [False, True])
def test_a_game_in_two_copies_of_an_event_counts_once_as_the_later_has_it(actor, replacing):
    event = make_event(actor, 3)
    result(actor, event, "P1", "P2")
    copy = import_archive(actor, read_archive(write_archive(event)), replace=replacing)

    result(actor.agreeing(), copy, "P1", "P2", (0, 8))

    found = rated(actor, with_private=True)
    assert found["P1"].games == 1
    assert found["P1"].value < found["P2"].value


def test_one_more_game_reads_and_rates_only_its_own_day(actor, django_assert_max_num_queries):
    night(actor, 1, "Ann", "Bob")
    tonight = make_event(actor, ["Cy", "Di"], date=date(2024, 1, 2))
    before = ratings(tonight.organization_id, doubles=False)
    with django_assert_max_num_queries(1):
        assert ratings(tonight.organization_id, doubles=False) == before

    result(actor, tonight, "Cy", "Di")

    after = ratings(tonight.organization_id, doubles=False)
    assert (len(before), len(after)) == (2, 4)
    assert after[player("Ann")] is before[player("Ann")]
