"""One person is not listed twice, and two people are not taken for one."""

import pytest

from scorekeeper.queries.register import Register
from scorekeeper.queries.returning import doubts
from scorekeeper.queries.roster import Entrant, Person
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services.entrants import entering, withdrawals
from scorekeeper.services.registrations import deciding
from scorekeeper.services.take_back import take_back
from tests.entries import cancel, change, enter, enter_all, lists, make_open, row_of
from tests.events import team


def substitute(actor, tournament):
    leaving = row_of(tournament, "Elm").player_id
    withdrawals.substitute(actor, team(tournament, "Elm"), leaving, Person("Oak"))
    return "Elm"


def remove(actor, tournament):
    entering.remove_entrant(actor, team(tournament, "Elm"))
    return "Elm"


def decline(actor, tournament):
    deciding.decline(actor, tournament, row_of(tournament, "Yew").pk)
    return "Yew"


@pytest.mark.parametrize("take_off", [substitute, remove, decline])
def test_the_log_brings_back_nobody_who_has_entered_again(actor, take_off):
    tournament = make_open(actor, 1)
    enter_all(tournament, "Elm", "Yew")
    name = take_off(actor, tournament)
    logged = tournament.log.exclude(journal=None).latest("pk")
    enter(tournament, name, "a.namesake@example.org")
    again = enter(tournament, name).contact
    with pytest.raises(Conflict, match=f"{name} has entered again since"):
        take_back(actor, logged)

    cancel(again)
    take_back(actor, logged)
    assert lists(tournament) == (["Elm"], ["Yew", name])


def test_the_desk_adds_a_namesake_of_another_club_and_is_asked_about_it(actor, organizer):
    tournament = make_open(actor, 1)
    enter(tournament, "Oak")
    waiting = enter(tournament, "Elm", club="Leeds").rows[0]
    entering.add_entrants(actor, tournament, [Entrant((Person("Elm", "York"),))])

    assert lists(tournament) == (["Oak", "Elm"], ["Elm"])
    assert [doubt.row for doubt in doubts(Register(tournament), organizer)] == [waiting]


def test_the_desk_lets_in_a_player_who_waits_under_a_new_club(actor):
    earlier = enter(make_open(actor, slug="earlier"), "Elm", club="York")
    tournament = make_open(actor, 1)
    enter(tournament, "Oak")
    enter(tournament, "Elm", club="Leeds")
    known = Person("Elm", player_id=earlier.contact.registrations.get().player_id)
    entering.add_entrants(actor, tournament, [Entrant((known,))])
    assert lists(tournament) == (["Oak", "Elm"], [])


def test_one_of_a_familys_entries_cannot_be_changed_into_another(actor):
    tournament = make_open(actor)
    enter(tournament, "Elm", "family@example.org")
    yew = enter(tournament, "Yew", "family@example.org").contact
    with pytest.raises(Conflict, match="That entry has its own link"):
        change(yew, name="Elm")
    assert lists(tournament) == (["Elm", "Yew"], [])
