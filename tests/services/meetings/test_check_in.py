import pytest

from scorekeeper.models import Player
from scorekeeper.queries.roster import Person
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services.change import NeedsConsent
from scorekeeper.services.entrants.categories import set_category
from scorekeeper.services.entrants.entering import check_in, pair
from scorekeeper.services.meetings import check_in as door
from scorekeeper.services.schedule.drawing import draw
from scorekeeper.services.take_back import take_back
from tests.events import team
from tests.meetings import field, in_days, make_division, make_meeting, player


@pytest.fixture
def hall(actor):
    meeting = make_meeting(actor)
    meeting.doubles = make_division(actor, meeting, "Doubles", ["Ash/Elm", "Oak/Yew"], hour=9)
    meeting.singles = make_division(actor, meeting, "Singles", ["Ash", "Oak", "Fir"], hour=13)
    meeting.sunday = make_division(actor, meeting, "Sunday", ["Ash", "Box"], date=in_days(8))
    return meeting


def test_one_tap_is_for_that_days_divisions_and_a_pair_waits_for_both(actor, hall):
    door.check_in_person(actor, hall, player("Ash"))
    assert field(hall.singles)["Ash"] == "here"
    assert (field(hall.doubles)["Ash / Elm"], field(hall.sunday)["Ash"]) == ("expected", "expected")
    door.check_in_person(actor, hall, player("Elm"))
    assert field(hall.doubles)["Ash / Elm"] == "here"

    door.check_in_person(actor, hall, player("Ash"), is_here=False)
    assert (field(hall.doubles)["Ash / Elm"], field(hall.singles)["Ash"]) == (
        "expected",
        "expected",
    )
    door.check_in_person(actor, hall, player("Ash"))
    assert field(hall.doubles)["Ash / Elm"] == "here"


def test_coming_for_the_afternoon_does_not_bring_anyone_into_the_morning(actor, hall):
    early = make_division(actor, hall, "Early", ["Fir", "Elm", "Yew"], hour=8)
    check_in(actor, early, [team(early, "Fir").pk], "absent")
    draw(actor, early)
    door.check_in_person(actor, hall, player("Fir"))
    assert (field(early)["Fir"], field(hall.singles)["Fir"]) == ("absent", "here")


def test_a_check_in_does_not_stop_a_draw_from_being_taken_back(actor, hall):
    draw(actor, hall.doubles)
    drawn = hall.doubles.log.first()
    door.check_in_person(actor, hall, player("Elm"))
    take_back(actor, drawn)
    assert not hall.doubles.matches.current().exists()


def test_a_moved_player_keeps_their_check_in_and_categories(actor, hall):
    social = make_division(actor, hall, "Social", [], hour=13)
    set_category(actor, hall.singles, "Juniors", [team(hall.singles, "Fir").pk])
    door.check_in_person(actor, hall, player("Fir"))
    door.move_person(actor, hall, player("Fir"), hall.singles.pk, social.pk)

    assert (field(social), "Fir" in field(hall.singles)) == ({"Fir": "here"}, False)
    assert team(social, "Fir").categories == ["Juniors"]
    assert Player.objects.filter(name="Fir").count() == 1


def test_a_pair_moves_together_to_doubles_and_one_alone_to_singles(actor, hall):
    social = make_division(actor, hall, "Social", [], team_size=2)
    door.check_in_person(actor, hall, player("Elm"))
    door.move_person(actor, hall, player("Ash"), hall.doubles.pk, social.pk)
    door.check_in_person(actor, hall, player("Ash"))
    door.move_person(actor, hall, player("Yew"), hall.doubles.pk, hall.singles.pk)

    assert field(social) == {"Ash / Elm": "here"}
    assert field(hall.doubles) == {"Oak": "expected"}
    assert "Yew" in field(hall.singles)


def test_a_move_that_cannot_be_made_changes_neither_division(actor, hall):
    draw(actor, hall.singles)
    before = field(hall.singles), field(hall.sunday), field(hall.doubles)
    for name, source, cause in [
        ("Ash", hall.doubles, "Ash is in Sunday already"),
        ("Fir", hall.singles, "is in the draw"),
        ("Fir", hall.doubles, "not in that division"),
    ]:
        with pytest.raises(Conflict, match=cause):
            door.move_person(actor, hall, player(name), source.pk, hall.sunday.pk)
    assert (field(hall.singles), field(hall.sunday), field(hall.doubles)) == before


def test_a_walk_in_is_one_person_in_every_division_that_is_ticked(actor, hall):
    door.enter_person(actor, hall, Person("Ivy", "Mill"), [hall.singles.pk, hall.doubles.pk])
    assert Player.objects.get(name="Ivy").teams.count() == 2
    with pytest.raises(Conflict, match="ivy is in Singles already"):
        door.enter_person(actor, hall, Person("ivy"), [hall.sunday.pk, hall.singles.pk])
    assert "Ivy" not in field(hall.sunday)


def test_those_who_came_stay_checked_in_when_their_partners_do_not(actor, hall):
    for name in ("Ash", "Yew"):
        door.check_in_person(actor, hall, player(name))
    ids = list(hall.doubles.teams.values_list("pk", flat=True))
    with pytest.raises(NeedsConsent, match="Ash has come, but is left out"):
        check_in(actor, hall.doubles, ids, "absent")
    for name in ("Elm", "Oak"):
        door.remove_person(actor, hall, player(name), hall.doubles.pk)
    assert field(hall.doubles) == {"Ash": "here", "Yew": "here"}

    door.enter_person(actor, hall, Person("Ivy"), [hall.doubles.pk])
    pair(actor, team(hall.doubles, "Ivy"), team(hall.doubles, "Ash"))
    door.check_in_person(actor, hall, player("Ivy"))
    assert field(hall.doubles)["Ivy / Ash"] == "here"


def test_somebody_marked_absent_from_a_drawn_division_can_be_brought_back(actor, hall):
    check_in(actor, hall.singles, [team(hall.singles, "Oak").pk], "absent")
    draw(actor, hall.singles)
    door.check_in_late(actor, hall, player("Oak"), hall.singles.pk)
    assert (field(hall.singles)["Oak"], field(hall.doubles)["Oak / Yew"]) == ("here", "expected")
