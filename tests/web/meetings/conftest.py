import pytest

from scorekeeper.services.schedule.drawing import draw
from tests.meetings import make_division, make_meeting


@pytest.fixture
def meeting(actor):
    meeting = make_meeting(actor, club_best=3, venue="<b>Mill</b>", notes="<i>Soup</i>")
    meeting.open = make_division(actor, meeting, "<u>Open</u>", ["Ash", "Elm", "Oak"], hour=9)
    meeting.cues = make_division(actor, meeting, "Cues", ["Ash", "Quillon"], hour=14)
    draw(actor, meeting.open)
    return meeting
