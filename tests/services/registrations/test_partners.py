from contextlib import suppress
from random import Random

import pytest

from scorekeeper.models import Member, Player
from scorekeeper.queries.register import Register
from scorekeeper.rules.refusals import Conflict, Invalid, Refusal
from scorekeeper.services.entrants import entering
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.registrations import deciding
from scorekeeper.services.take_back import take_back
from tests.entries import cancel, change, enter, enter_all, lists, make_open, row_of
from tests.events import entrant, team


@pytest.fixture
def doubles(actor):
    return make_open(actor, 2, 2)


@pytest.mark.parametrize("ahead", [[], ["A / B", "C / D"]])
@pytest.mark.parametrize(
    ("as_named", "names_back"),
    [
        ("Yew Wren", "Elm Lark"),
        ("wren, yéw", "ELM LARK"),
        ("Yew Wrenn", "Elm Lrak"),
        ("Yew Wren", ""),
    ],
)
def test_two_who_name_each_other_are_one_pair(doubles, ahead, as_named, names_back):
    enter_all(doubles, *ahead, f"Elm Lark / {as_named}")
    enter(doubles, "Yew Wren", club="Riverside", partner=names_back)

    entered, waiting = lists(doubles)
    assert entered + waiting == [*ahead, "Elm Lark / Yew Wren"]
    assert Player.objects.count() == (4 if ahead else 2)


def test_naming_somebody_who_has_a_partner_splits_no_pair(doubles):
    enter_all(doubles, "Elm / Yew", "Fir / Yew")
    assert lists(doubles) == (["Elm / Yew", "Fir"], [])


def test_somebody_who_wants_a_partner_is_paired_once_they_agree(doubles):
    contacts = enter_all(doubles, "Elm / TBD", "Yew / Elm")
    assert lists(doubles)[0] == ["Elm", "Yew"]
    assert Register(doubles).suitors(row_of(doubles, "Elm")) == [row_of(doubles, "Yew")]
    change(contacts["Elm"], partner="yew")
    assert lists(doubles)[0] == ["Yew / Elm"]


def test_a_player_alone_takes_half_a_place_and_nobody_passes_a_waiting_pair(doubles):
    contacts = enter_all(doubles, "A / B", "Elm", "C / D", "Yew")
    assert lists(doubles) == (["A / B", "Elm"], ["C / D", "Yew"])
    cancel(contacts["Elm"])
    assert lists(doubles) == (["A / B", "C / D"], ["Yew"])


def test_a_named_partner_is_cancelled_too_but_one_who_entered_stays(doubles):
    contacts = enter_all(doubles, "A / B", "Elm / Yew", "Yew / Elm")
    cancel(contacts["A"])
    cancel(contacts["Elm"])
    assert lists(doubles) == (["Yew"], [])
    yew = row_of(doubles, "Yew")
    assert (yew.news, yew.told) == ("entered", "entered Elm")


def test_a_new_partner_gets_the_old_ones_seat_ahead_of_the_waiting_list(doubles):
    contacts = enter_all(doubles, "A / B", "Elm / Yew", "Fir")
    change(contacts["Elm"], partner="Oak")
    assert lists(doubles) == (["A / B", "Elm / Oak"], ["Fir"])
    change(contacts["Elm"], partner="")
    assert lists(doubles) == (["A / B", "Elm", "Fir"], [])
    with pytest.raises(Conflict, match="no room for another player"):
        change(contacts["Elm"], partner="Ash")
    assert lists(doubles) == (["A / B", "Elm", "Fir"], [])


def test_a_waiting_pair_keeps_its_turn_through_a_change_of_partner(doubles):
    contacts = enter_all(doubles, "A / B", "C / D", "Elm / Yew", "Yew / Elm", "Fir")
    change(contacts["Elm"], partner="Oak")
    assert lists(doubles)[1] == ["Elm / Oak", "Yew", "Fir"]


def test_the_organizer_pairs_those_who_are_in_or_waiting_and_can_split_them(actor, doubles):
    enter_all(doubles, "A / B", "Elm", "C / D", "Yew", "Fir", "Oak")
    for names in (("Elm", "Yew"), ("Oak", "Fir")):
        deciding.pair(actor, doubles, [row_of(doubles, name).pk for name in names])
    assert lists(doubles) == (["A / B", "Elm / Yew"], ["C / D", "Fir / Oak"])
    entering.unpair(actor, team(doubles, "A / B"))
    assert lists(doubles)[0] == ["A", "Elm / Yew", "B"]


def test_nobody_partners_themselves_and_singles_has_no_partners(actor, doubles):
    with pytest.raises(Invalid, match="your own name"):
        enter(doubles, "Elm Lark", partner="elm lark")
    with pytest.raises(Invalid, match="entered alone"):
        enter(make_open(actor, slug="singles"), "Elm", partner="Yew")


@pytest.mark.parametrize("seed", range(4))
def test_whatever_people_do_the_cap_and_the_queue_hold(actor, seed):
    tournament, rng, contacts = make_open(actor, 3, 2), Random(seed), []
    names = [f"Player {number}" for number in range(14)]

    def any_team():
        return rng.choice([*tournament.teams.current()])

    def somebody_enters():
        own, partner = rng.choice(names), rng.choice([*names, *[""] * 6])
        contacts.extend(filter(None, [enter(tournament, own, partner=partner).contact]))

    acts = [somebody_enters] * 5 + [
        lambda: cancel(rng.choice(contacts)),
        lambda: change(rng.choice(contacts), partner=rng.choice([*names, ""])),
        lambda: change(rng.choice(contacts), partner=rng.choice([*names, ""])),
        lambda: entering.remove_entrant(actor, any_team()),
        lambda: entering.unpair(actor, any_team()),
        lambda: take_back(actor, tournament.log.exclude(journal=None)[0]),
    ]
    for _act in range(70):
        with suppress(Refusal, IndexError):
            rng.choice(acts)()
        book = Register(tournament)
        members = Member.objects.current().filter(team__is_current=True)
        entered = sorted(row.player_id for row in book.rows if row.is_entered)
        assert entered == sorted(members.values_list("player", flat=True))
        assert book.seats_left >= 0
        assert all(len(party) <= 2 for party in book.waiting)
        assert not book.waiting or len(book.waiting[0]) > book.seats_left


def test_a_partner_is_entered_once_the_desk_confirms_who_named_them(actor, doubles):
    entering.add_entrants(actor, doubles, [entrant("Elm")])
    enter(doubles, "Elm", partner="Yew")
    assert lists(doubles) == (["Elm"], [])
    deciding.resolve_doubt(actor.agreeing(), doubles, row_of(doubles, "Elm").pk, None)
    assert lists(doubles) == (["Elm / Yew"], [])


def test_a_waiting_pair_holds_up_nobody_once_it_is_singles(actor):
    tournament = make_open(actor, 1, 2)
    contacts = enter_all(tournament, "Elm", "Yew / Fir")
    edit_tournament(actor, tournament, team_size=1)
    cancel(contacts["Elm"])
    tournament.refresh_from_db()
    assert lists(tournament) == (["Yew"], ["Fir"])


@pytest.mark.parametrize("chosen", ["Yew", "Fir"])
def test_the_organizer_pairs_the_two_ticked_whomever_they_had_named(actor, chosen):
    tournament = make_open(actor, 1, 2)
    contacts = enter_all(tournament, "Elm", "Yew", "Oak / Elm")
    change(contacts["Elm"], partner="Oak")
    if chosen == "Fir":
        deciding.let_in(actor.agreeing(), tournament, enter(tournament, "Fir").rows[0].pk)
    ids = [row_of(tournament, name).pk for name in (chosen, "Oak")]
    deciding.pair(actor.agreeing(), tournament, ids)
    teams = [set(name.split(" / ")) for name in lists(tournament)[0]]
    assert {"Elm"} in teams
    assert {chosen, "Oak"} in teams
