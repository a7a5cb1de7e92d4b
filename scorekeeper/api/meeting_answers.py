"""What answers about meetings and organizations carry."""

import datetime
from typing import Literal

from pydantic import BaseModel, Field


class MeetingHeading(BaseModel):
    slug: str
    name: str
    first_day: datetime.date
    last_day: datetime.date
    time_zone: str
    venue: str
    is_private: bool


class Meetings(BaseModel):
    meetings: list[MeetingHeading]


class Division(BaseModel):
    slug: str
    name: str
    team_size: int
    date: datetime.date
    start: datetime.datetime | None
    state: Literal["coming", "drawn", "finished"]
    first_board: int
    board_count: int | None
    shares_clock: bool
    counts_for_clubs: bool


class Meeting(MeetingHeading):
    organization: str
    notes: str
    board_count: int | None
    club_best: int | None
    divisions: list[Division]
    warnings: list[str] = Field(description="People and boards that are needed in two places.")


class OwnDivision(BaseModel):
    slug: str
    team: int
    has_arrived: bool


class NextMatch(BaseModel):
    division: str
    id: int
    slot: int
    board: int | None
    state: Literal["waiting", "ready", "playing"]


class Person(BaseModel):
    id: int
    name: str
    club: str
    divisions: list[OwnDivision]
    next: NextMatch | None


class People(BaseModel):
    people: list[Person]


class Award(BaseModel):
    place: int
    name: str
    club: str


class DivisionResults(BaseModel):
    slug: str
    is_final: bool
    podium: list[Award]
    categories: dict[str, list[Award]]


class Counted(BaseModel):
    name: str
    points: float


class Club(BaseModel):
    rank: int
    club: str
    points: float
    counted: list[Counted]


class Results(BaseModel):
    divisions: list[DivisionResults]
    clubs: list[Club]


class OrganizationHeading(BaseModel):
    slug: str
    name: str


class Organizations(BaseModel):
    organizations: list[OrganizationHeading]


class Listed(BaseModel):
    slug: str
    name: str
    date: datetime.date
    is_meeting: bool
    is_private: bool


class Organization(OrganizationHeading):
    events: list[Listed]
