"""What answers carry."""

import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from ..rules.sides import Side


class Refused(BaseModel):
    detail: str = Field(description="The cause.")
    consequences: list[str] | None = Field(None, description="What going ahead would affect.")
    consent: str | None = Field(None, description="Send the request again with this, to go ahead.")


class Match(BaseModel):
    id: int
    version: int
    stage: str
    pool: str
    slot: int
    board: int | None
    side_a: str | None
    side_b: str | None
    state: Literal["waiting", "ready", "playing", "finished"]
    score_a: int
    score_b: int
    winner: Side | None
    ending: str | None
    format: str
    rounds_played: int


class Matches(BaseModel):
    matches: list[Match]


class Round(BaseModel):
    number: int
    game: int
    starter: int
    a: dict[str, Any] = Field(description="As it was entered.")
    b: dict[str, Any]
    totals: tuple[int, int] | None
    award: tuple[int, int]
    running: tuple[int, int]


class Shot(BaseModel):
    round: int
    number: int
    seat: int
    verdict: Literal["hit", "open", "no-contact", "short", "penalty"]
    is_foul: bool
    ditched: list[int]


class Disc(BaseModel):
    disc: int
    side: Side
    at: tuple[float, float] | Literal["hole", "ditch"]


class Scorecard(Match):
    seats: list[str] = Field(description="Clockwise. Side a has the even seats.")
    light_side: Side
    shooter: int | None = Field(description="The seat whose shot is next.")
    rounds: list[Round]
    shots: list[Shot]
    discs: list[Disc] = Field(description="Of the round being kept shot by shot.")


class Heading(BaseModel):
    slug: str
    name: str
    date: datetime.date
    time_zone: str
    team_size: int
    is_private: bool
    version: int


class Tournaments(BaseModel):
    tournaments: list[Heading]


class Pool(BaseModel):
    name: str
    teams: list[int]


class Stage(BaseModel):
    id: int
    name: str
    kind: str
    format: str
    tiebreaks: list[str]
    is_complete: bool
    pools: list[Pool]


class NextStep(BaseModel):
    kind: str
    sentence: str
    stage: int | None
    ties: list[list[int]] = Field(description="Teams that need a decision before the next draw.")


class Player(BaseModel):
    name: str
    club: str


class Entrant(BaseModel):
    id: int
    name: str
    seed: int
    attendance: str
    players: list[Player]
    categories: list[str]


class Vacancies(BaseModel):
    phase: Literal["soon", "open", "closed"]
    capacity: int | None
    places_left: int | None
    waiting: int


class Registration(BaseModel):
    state: Literal["entered", "waiting"]
    needs_approval: bool = Field(description="They are waiting for the organizer, not for a place.")
    position: int | None = Field(description="On the waiting list, from 1.")
    partner: str | None
    link: str | None = Field(description="To change or cancel. Only the first answer has it.")


class Tournament(Heading):
    registration: Vacancies | None = Field(description="Null unless it takes entries online.")
    organization: str | None
    meeting: str | None = Field(description="Null if it is in none, or in a private one.")
    entrants: list[Entrant]
    stages: list[Stage]
    next: NextStep
    clock_ends_at: datetime.datetime | None
    clock_seconds_left: int | None = Field(description="Only while the clock is paused.")


class Drawn(Matches):
    stage: str
    slot: int
    seed: int
    warnings: list[str]


class StandingsRow(BaseModel):
    stage: str
    pool: str
    rank: int
    name: str
    played: int
    points: int
    twenties: int | None


class Standings(BaseModel):
    standings: list[StandingsRow]


class Place(BaseModel):
    place: int
    name: str
    club: str
    stage: str
    pool: str


class Places(BaseModel):
    is_final: bool
    places: list[Place]


class TwentiesRow(BaseModel):
    place: int
    name: str
    twenties: int
    rounds: int


class Twenties(BaseModel):
    twenties: list[TwentiesRow]
    stages: list[str]


def answering(schema: type[BaseModel], status: int = 200) -> dict[Any, Any]:
    """A route's answer, and its refusals, for the OpenAPI document."""
    return {status: schema, frozenset({401, 403, 404, 409, 413, 422}): Refused}
