"""What requests about a meeting carry."""

import datetime
from typing import Annotated

from pydantic import AfterValidator, Field

from ..models.meeting import LONGEST_NOTES
from .bodies import Body, Consenting, Count, Number, Text


def _local(time: datetime.time) -> datetime.time:
    if time.tzinfo:
        raise ValueError("give the time in the meeting's own zone, with no offset")
    return time


class NewMeeting(Body):
    slug: Text = Field(min_length=1, examples=["spring-weekend"])
    name: Text = Field(examples=["Spring Weekend"])
    divisions: list[Text] = Field([], max_length=100, examples=[["spring-open"]])
    first_day: datetime.date | None = Field(None, strict=False)
    last_day: datetime.date | None = Field(None, strict=False)
    time_zone: Text | None = Field(None, description="Left out, the first division's.")
    venue: Text = ""
    notes: str = Field("", max_length=LONGEST_NOTES)
    is_private: bool | None = Field(None, description="Left out, only if every division is.")
    board_count: Count | None = Field(None, description="Left out, there are always enough.")
    club_best: Count | None = Field(None, description="How many count in the table by club.")
    organization: Text = ""


class NewDivision(Body):
    tournament: Text = Field(examples=["spring-open"])
    date: datetime.date | None = Field(None, strict=False)
    starts_at: Annotated[datetime.time, Field(strict=False), AfterValidator(_local)] | None = None
    shares_clock: bool | None = None
    counts_for_clubs: bool | None = None


class Arrival(Body):
    player: Number
    day: datetime.date | None = Field(None, strict=False, description="Left out, the day in play.")
    is_here: bool = True


class Move(Consenting):
    player: Number
    leaves: Text
    joins: Text
