from datetime import UTC, date, datetime, time, timedelta

import pytest
from django.utils import timezone

from scorekeeper.access.actors import as_organizer
from scorekeeper.models import Player, Registration
from scorekeeper.queries.register import Register, with_new_phase
from scorekeeper.rules.refusals import Conflict, Invalid, NotAllowed, TooMany
from scorekeeper.services.change import NeedsConsent
from scorekeeper.services.entrants import entering, withdrawals
from scorekeeper.services.events.repeating import repeat_tournament
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.registrations import deciding, limits
from scorekeeper.services.registrations.registering import Sender
from scorekeeper.services.registrations.terms import set_terms
from scorekeeper.services.schedule.drawing import draw, set_aside_draw
from scorekeeper.services.take_back import take_back
from tests.entries import cancel, enter, enter_all, lists, make_open, row_of
from tests.events import entrant, team

YESTERDAY = timezone.localdate() - timedelta(2)


@pytest.fixture
def full(actor):
    tournament = make_open(actor)
    tournament.contacts = enter_all(tournament, "Elm", "Yew", "Fir", "Oak")
    return tournament


def test_those_past_the_cap_wait_in_order_and_are_on_no_roster(full):
    assert lists(full) == (["Elm", "Yew"], ["Fir", "Oak"])
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Elm", "Yew"]


@pytest.mark.parametrize(
    "free_a_place",
    [
        lambda actor, event: cancel(event.contacts["Elm"]),
        lambda actor, event: entering.remove_entrant(actor, team(event, "Elm")),
        lambda actor, event: withdrawals.withdraw(actor, team(event, "Elm")),
        lambda actor, event: set_terms(actor, event, capacity=3),
    ],
)
def test_the_list_moves_up_however_a_place_comes_free(actor, full, free_a_place):
    free_a_place(actor, full)
    assert "Fir" in lists(full)[0]
    assert lists(full)[1] == ["Oak"]
    fir = row_of(full, "Fir")
    assert (fir.news, fir.told) == ("entered", "waiting")


def test_closing_the_door_on_the_day_lets_in_nobody_who_is_not_there(actor, full):
    entering.check_in(actor, full, [team(full, "Elm").pk], "absent")
    assert lists(full)[1] == ["Fir", "Oak"]


def test_the_desk_is_asked_first_and_can_take_both_moves_back(desk, full):
    with pytest.raises(NeedsConsent, match="Fir moves up from the waiting list"):
        entering.remove_entrant(desk, team(full, "Elm"))
    entering.remove_entrant(desk.agreeing(), team(full, "Elm"))
    take_back(desk.agreeing(), full.log.get(action="removed"))

    assert lists(full) == (["Elm", "Yew"], ["Fir", "Oak"])
    assert all(row.news == row.told for row in full.registrations.all())
    cancel(full.contacts["Yew"])
    assert Player.objects.filter(name="Fir").count() == 1


def test_nothing_moves_after_closing_but_the_organizer_can_let_somebody_in(actor, full):
    set_terms(actor, full, closes_on=YESTERDAY)
    cancel(full.contacts["Elm"])
    assert lists(full) == (["Yew"], ["Fir", "Oak"])
    with pytest.raises(Conflict, match="have closed"):
        enter(full, "Ash")
    deciding.let_in(actor, full, row_of(full, "Oak").pk)
    assert lists(full) == (["Yew", "Oak"], ["Fir"])
    with pytest.raises(NeedsConsent, match="more than the 2 places"):
        deciding.let_in(actor, full, row_of(full, "Fir").pk)


def test_the_draw_closes_entries_and_only_those_who_wait_can_still_cancel(actor, full):
    draw(actor, full)
    withdrawals.withdraw(actor, team(full, "Yew"))
    with pytest.raises(Conflict, match="have closed"):
        enter(full, "Ash")
    with pytest.raises(Conflict, match="The draw has been made"):
        cancel(full.contacts["Elm"])
    cancel(full.contacts["Fir"])
    assert lists(full) == (["Elm", "Yew"], ["Oak"])


def test_the_same_entry_again_changes_nothing_and_gives_no_link(full):
    version = full.log.count()
    again = enter(full, " fir ", "FIR@example.org")
    assert (again.contact, again.rows[0].state) == (None, "waiting")
    assert (full.log.count(), full.registrations.count()) == (version, 4)


def test_a_double_tap_gets_the_same_link_and_a_relative_on_the_same_page_their_own(actor):
    tournament, page = make_open(actor), Sender("", "http://hall.test", "one page")
    first, second, relative = (
        enter(tournament, name, "home@example.org", sender=page) for name in ("Elm", "Elm", "Yew")
    )
    assert first.contact == second.contact != relative.contact
    assert lists(tournament) == (["Elm", "Yew"], [])


def test_entering_again_after_cancelling_goes_to_the_back(full):
    cancel(full.contacts["Elm"])
    cancel(full.contacts["Elm"])
    enter(full, "Elm")
    assert lists(full) == (["Yew", "Fir"], ["Oak", "Elm"])


def test_somebody_whom_the_desk_adds_by_hand_leaves_the_waiting_list(actor, full):
    entering.add_entrants(actor, full, [entrant("oak")])
    assert lists(full) == (["Elm", "Yew", "oak"], ["Fir"])
    assert row_of(full, "Oak").is_entered
    cancel(full.contacts["Elm"])
    assert lists(full) == (["Yew", "oak"], ["Fir"])


def test_a_lower_cap_takes_no_place_away(actor, full):
    set_terms(actor, full, capacity=1)
    cancel(full.contacts["Elm"])
    assert lists(full) == (["Yew"], ["Fir", "Oak"])


def test_approval_keeps_the_order_of_entry_and_shows_nobody_before_it(actor):
    tournament = make_open(actor, 1, needs_approval=True)
    enter_all(tournament, "Elm", "Yew", "Fir", "Oak")
    assert lists(tournament) == ([], [])
    for name in ("Oak", "Fir", "Elm"):
        deciding.approve(actor, tournament, [row_of(tournament, name).pk])
    deciding.decline(actor, tournament, row_of(tournament, "Fir").pk)
    assert lists(tournament) == (["Oak"], ["Elm"])
    set_terms(actor, tournament, needs_approval=False)
    assert lists(tournament) == (["Oak"], ["Elm", "Yew"])


def test_times_are_on_the_wall_of_the_hall_and_follow_its_time_zone(actor):
    day = timezone.localdate() + timedelta(30)
    tournament = make_open(actor, opens_on=day, opening_time=time(18), closes_on=day)
    edit_tournament(actor, tournament, time_zone="Asia/Tokyo")
    tournament.refresh_from_db()
    opens = datetime.combine(day, time(9), UTC)

    assert Register(tournament).terms.opens_at == opens
    with pytest.raises(Conflict, match=r"18:00 \(Asia/Tokyo\)"):
        enter(tournament, "Elm")
    minute = timedelta(minutes=1)
    assert with_new_phase(opens - minute, opens) == [tournament.pk]
    assert with_new_phase(opens, opens + minute) == []
    closes = opens + timedelta(hours=6)
    assert with_new_phase(closes - minute, closes) == [tournament.pk]


@pytest.mark.parametrize(
    "terms",
    [
        {"capacity": 0},
        {"fee": -1},
        {"opening_time": time(9)},
        {"opens_on": date(2031, 2, 1), "closes_on": date(2031, 1, 1)},
    ],
)
def test_terms_that_make_no_sense_are_refused(actor, terms):
    with pytest.raises(Invalid):
        make_open(actor, **terms)


def test_only_its_organizers_decide(full, stranger):
    with pytest.raises(NotAllowed):
        deciding.let_in(as_organizer(stranger), full, row_of(full, "Fir").pk)


def test_repeat_keeps_the_terms_but_does_not_open_entries(actor):
    tournament = make_open(actor, fee=5, closes_on=date(2020, 3, 1))
    edit_tournament(actor, tournament, date=date(2020, 3, 3))
    tournament.refresh_from_db()
    later = repeat_tournament(actor, tournament)
    terms = Register(later).terms
    assert (terms.fee, terms.takes_entries) == (5, False)
    assert terms.closes_on == later.date - timedelta(2)


def test_a_family_is_let_through_and_a_flood_is_not(actor):
    tournament = make_open(actor, 1)
    for number in range(limits.MOST_OF_AN_EMAIL):
        enter(tournament, f"Cousin {number}", "home@example.org")
    with pytest.raises(TooMany, match="One e-mail address can enter 60"):
        enter(tournament, "One more", "Home@example.org")
    for number in range(limits.MOST_IN_AN_HOUR_OF_A_NETWORK - limits.MOST_OF_AN_EMAIL):
        enter(tournament, f"Stranger {number}")
    with pytest.raises(TooMany, match="Your network"):
        enter(tournament, "One more")
    enter(tournament, "Elsewhere", sender=Sender("192.0.2.2", ""))

    Registration.objects.update(entered_at=timezone.now() - timedelta(minutes=61))
    limits.forget_networks()
    assert not Registration.objects.exclude(network_digest="").exists()
    assert enter(tournament, "One more").contact


@pytest.fixture
def withdrawn(actor, full):
    """Elm has left a draw that is now set aside, and Fir has moved up."""
    draw(actor, full)
    withdrawals.withdraw(actor.agreeing(), team(full, "Elm"))
    set_aside_draw(actor.agreeing(), full.stages.get())
    return full


def test_somebody_who_withdrew_can_enter_again_and_move_up(withdrawn):
    enter(withdrawn, "Elm")
    cancel(withdrawn.contacts["Oak"])
    cancel(withdrawn.contacts["Yew"])
    assert lists(withdrawn) == (["Fir", "Elm"], [])
    assert Player.objects.filter(name="Elm").count() == 1


def test_somebody_who_withdrew_can_be_let_in(actor, withdrawn):
    deciding.let_in(actor.agreeing(), withdrawn, row_of(withdrawn, "Elm").pk)
    assert lists(withdrawn) == (["Yew", "Fir", "Elm"], ["Oak"])


def test_a_new_draw_gives_no_place_to_somebody_who_withdrew(actor, withdrawn):
    draw(actor, withdrawn)
    assert row_of(withdrawn, "Elm").state == Registration.State.REMOVED
