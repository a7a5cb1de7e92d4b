"""Taking back the desk's changes, when entrants have made their own since."""

import pytest

from scorekeeper.rules.refusals import Conflict
from scorekeeper.services.change import NeedsConsent
from scorekeeper.services.entrants import entering
from scorekeeper.services.registrations import deciding
from scorekeeper.services.schedule.drawing import draw, set_aside_draw
from scorekeeper.services.take_back import take_back
from tests.entries import cancel, change, enter, enter_all, lists, make_open, row_of


def team(tournament, name):
    return tournament.teams.current().get(name=name)


def test_nothing_that_an_entrant_does_is_offered_or_holds_up_a_take_back(actor):
    tournament = make_open(actor, 5, 2)
    contacts = enter_all(tournament, "Elm / Yew", "Fir / Oak", "Ash / Ivy", "Bay / Box")
    entering.remove_entrant(actor, team(tournament, "Bay / Box"))
    mistake = tournament.log.get(action="removed")
    cancel(contacts["Elm"])
    change(contacts["Fir"], partner="Rue")
    change(contacts["Ash"], name="Ashley")

    assert not tournament.log.filter(pk__gt=mistake.pk).exclude(journal=None)
    take_back(actor, mistake)
    assert lists(tournament) == (["Fir / Rue", "Ashley / Ivy", "Bay / Box"], [])


def test_a_take_back_drops_no_partner_who_has_joined_since(actor):
    tournament = make_open(actor, 1, 2)
    contacts = enter_all(tournament, "Elm / Yew", "Fir")
    entering.remove_entrant(actor, team(tournament, "Elm / Yew"))
    change(contacts["Fir"], partner="Oak")

    with pytest.raises(Conflict, match="changed since"):
        take_back(actor, tournament.log.get(action="removed"))
    assert lists(tournament) == (["Fir / Oak"], [])


@pytest.mark.parametrize("act", [cancel, lambda contact: change(contact, partner="Oak")])
def test_a_pair_is_not_put_together_again_once_one_has_moved_on(actor, act):
    tournament = make_open(actor, 3, 2)
    contacts = enter_all(tournament, "Elm", "Yew")
    deciding.pair(actor, tournament, [row_of(tournament, name).pk for name in contacts])
    entering.unpair(actor, team(tournament, "Elm / Yew"))
    split = tournament.log.get(action="unpaired")
    act(contacts["Elm"])
    before = lists(tournament)

    with pytest.raises(Conflict, match="changed since"):
        take_back(actor, split)
    assert lists(tournament) == before


@pytest.mark.parametrize("act", [cancel, lambda contact: change(contact, partner="")])
def test_a_draw_does_not_come_back_for_a_pair_that_is_no_more(actor, act):
    tournament = make_open(actor, 2, 2)
    contacts = enter_all(tournament, "Elm / Yew", "Fir / Oak")
    draw(actor, tournament)
    set_aside_draw(actor.agreeing(), tournament.stages.get())
    act(contacts["Elm"])

    with pytest.raises(Conflict, match=r"changed since|no longer be entered"):
        take_back(actor, tournament.log.get(action="set-aside"))


def test_a_take_back_asks_before_it_passes_the_cap(actor):
    tournament = make_open(actor, 2)
    enter_all(tournament, "Elm", "Yew")
    entering.remove_entrant(actor, team(tournament, "Yew"))
    enter_all(tournament, "Fir")

    with pytest.raises(NeedsConsent, match="more than the 2 places"):
        take_back(actor, tournament.log.get(action="removed"))
    take_back(actor.agreeing(), tournament.log.get(action="removed"))
    assert sorted(lists(tournament)[0]) == ["Elm", "Fir", "Yew"]


@pytest.mark.parametrize("is_let_in", [False, True])
def test_somebody_who_has_a_place_by_now_is_not_put_back_in_the_queue(actor, is_let_in):
    tournament = make_open(actor, 1)
    contacts = enter_all(tournament, "Elm", "Yew")
    first = row_of(tournament, "Yew")
    if is_let_in:
        cancel(contacts["Yew"])
        enter_all(tournament, "Yew")
    deciding.decline(actor, tournament, row_of(tournament, "Yew").pk)
    cancel(contacts["Elm"])
    if is_let_in:
        deciding.let_in(actor, tournament, first.pk)
    else:
        enter_all(tournament, "Yew")

    with pytest.raises(Conflict, match="Yew has entered again since"):
        take_back(actor, tournament.log.get(action="declined"))
    assert lists(tournament) == (["Yew"], [])


def test_somebody_who_is_in_again_as_another_player_is_not_put_back_too(actor):
    tournament = make_open(actor, 3)
    enter(tournament, "Elm", club="Oakton")
    entering.remove_entrant(actor, team(tournament, "Elm"))
    again = enter(tournament, "Elm", "slip@example.org", club="Ashby")
    change(again.contact, email="elm@example.org")
    before = lists(tournament)

    with pytest.raises(Conflict, match="Elm has entered again since"):
        take_back(actor, tournament.log.get(action="removed"))
    assert lists(tournament) == before
