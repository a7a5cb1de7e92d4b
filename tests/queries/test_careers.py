from fractions import Fraction

from scorekeeper.models import Player
from scorekeeper.queries.careers import Record, careers
from scorekeeper.queries.records import events_of
from scorekeeper.queries.roster import Person
from scorekeeper.rules.board import Point
from scorekeeper.rules.entries import Discs
from scorekeeper.rules.rounds import Round
from scorekeeper.rules.sides import Pair
from scorekeeper.services.entrants.withdrawals import substitute
from scorekeeper.services.matches import scoring
from tests.events import command, make_event, match_of, play, points, result, stage, team


def careers_of(name):
    player = Player.objects.get(name=name)
    return careers(player.pk, events_of(player.pk))


def test_a_record_runs_across_events_with_singles_and_doubles_apart(actor):
    result(actor, make_event(actor, ["Ann", "Bob"]), "Ann", "Bob", (6, 2), (5, 1))
    result(actor, make_event(actor, ["Ann", "Bob"]), "Ann", "Bob", (4, 4), (None, None))
    result(actor, make_event(actor, ["Ann/Cy", "Bob/Di"]), "Bob / Di", "Ann / Cy")

    singles, doubles = careers_of("Ann")

    assert singles.matches == Record(won=1, drawn=1)
    assert singles.twenties_per_round == Fraction(5, 4)
    assert list(singles.against.values()) == [Record(won=1, drawn=1)]
    assert doubles.matches == Record(lost=1)
    assert [name for _id, name in doubles.against] == ["Bob", "Di"]


def test_rounds_are_counted_with_and_without_the_hammer(actor):
    match = match_of(make_event(actor, 2), "P1", "P2")
    play(actor, match, points(2, 0), points(0, 2), points(2, 0), points(1, 1))

    (career,) = careers_of(match.team_a.name)

    assert match.first_seat == 0
    assert (career.without_hammer, career.with_hammer) == (Record(2, 0, 0), Record(0, 1, 1))


def test_the_map_has_the_players_own_discs_that_scored(actor):
    match = match_of(make_event(actor, 2, stage(format="tournament rounds=1")), "P1", "P2")
    own = Discs((Point(50, 0), Point(0, 300)), twenties=2)
    play(actor, match, Round(Pair(own, Discs((Point(0, 150),)))))

    (career,) = careers_of(match.team_a.name)

    assert career.resting_places == [Point(50, 0)]
    assert career.discs_by_value == {20: 2, 15: 1}


def test_a_forfeit_is_no_part_of_a_record(actor):
    match = play(actor, match_of(make_event(actor, 2), "P1", "P2"), points(2, 0, (3, 0)))
    scoring.declare(actor.agreeing(), match, command(match), "forfeit", "a")

    assert careers_of("P1") == careers_of("P2") == []


def test_a_substitute_has_only_the_matches_that_they_played(actor):
    tournament = make_event(actor, 3)
    result(actor, tournament, "P1", "P2")
    substitute(actor, team(tournament, "P1"), Player.objects.get(name="P1").pk, Person("Sub"))
    result(actor, tournament, "P3", "Sub")

    assert careers_of("P1")[0].matches == Record(won=1)
    assert careers_of("Sub")[0].matches == Record(lost=1)
