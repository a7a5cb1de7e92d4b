"""What requests carry. Types are strict, and an unknown field is refused rather than ignored."""

import datetime
from decimal import Decimal
from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from ..models import Incident, Stage
from ..models.log import LONGEST_COMMAND_ID
from ..rules.board import Point
from ..rules.entries import Counts, Discs, Entry, Points, Total
from ..rules.refusals import Invalid
from ..rules.rounds import Round
from ..rules.shots import Place, Shot
from ..rules.sides import Pair, Side
from ..services.matches.commands import Command


def _whole(value: object) -> object:
    """JSON does not tell 2 from 2.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _listed(value: object) -> object:
    return value.split(",") if isinstance(value, str) else value


def _without_a_zone(at: datetime.time) -> datetime.time:
    if at.tzinfo:
        raise ValueError("a time takes no offset")
    return at


Count = Annotated[int, Field(ge=0, le=10_000), BeforeValidator(_whole)]
Number = Annotated[int, Field(ge=0, lt=2**63), BeforeValidator(_whole)]
Text = Annotated[str, Field(max_length=1000, pattern=r"^[^\x00]*$")]
Clock = Annotated[datetime.time, Field(strict=False), AfterValidator(_without_a_zone)]
Millimetres = Annotated[list[float], Field(min_length=2, max_length=2)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


class TierPlayoff(Body):
    cut: Count | None = Field(None, description="How many of the tier play; 0 for no playoff.")
    third_place: bool | None = None
    format: Text | None = None
    final_format: Text | None = None


class NewStage(Body):
    kind: Stage.Kind = Field(strict=False)
    format: Text = Field("classic", examples=["tournament", "race-9", "classic target=50"])
    pools: Count | None = None
    slots: Count | None = Field(
        None, description="Games each, or the slots of a Swiss or of rotating partners."
    )
    tiebreaks: Annotated[list[Text] | None, BeforeValidator(_listed)] = None
    name: Text = ""
    semifinal_format: Text = ""
    final_format: Text = ""
    third_place: bool = False
    paired_up: bool = Field(False, description="A knockout of doubles, for those entered alone.")
    strong_with_weak: bool = Field(False, description="Partners by seed: the first with the last.")
    minutes: Count | None = None
    walkover_points: Count | None = None
    pool_size: Count | None = None
    grouping: Stage.Grouping = Field(Stage.Grouping.SNAKE, strict=False)
    cut: Count | None = Field(None, description="How many come through from the stage before.")
    cut_by: Stage.CutBy = Field(Stage.CutBy.OVERALL, strict=False)
    pool_sizes: list[Count] = Field([], examples=[[12, 10, 10, 10]])
    tier_playoffs: dict[Text, TierPlayoff] = Field({}, examples=[{"B": {"cut": 2}}])
    counts_for_twenties: bool = True

    def stage(self) -> Stage:
        settings = self.model_dump(mode="json", exclude={"pools"}, exclude_none=True)
        return Stage(pool_count=self.pools, **settings)


class EntryTerms(Body):
    capacity: Count | None = Field(None, description="In teams. Left out, there is no cap.")
    opens_on: datetime.date | None = Field(None, strict=False)
    opening_time: Clock | None = Field(None, description="In the tournament's time zone.")
    closes_on: datetime.date | None = Field(None, strict=False)
    closing_time: Clock | None = None
    needs_approval: bool = False
    fee: Decimal | None = Field(None, strict=False, description="For each player.")
    currency: Text = ""
    payment: Text = Field("", description="How to pay.")
    venue: Text = ""
    notes: Text = ""


class NewRegistration(Body):
    name: Text = Field(examples=["Elm Lark"])
    email: Text = Field(examples=["elm@example.org"])
    club: Text | None = None
    partner: Text | None = Field(None, description="In doubles. Left out, a partner is wanted.")


class NewTournament(Body):
    slug: Text = Field(min_length=1, examples=["spring-open"])
    name: Text = Field(examples=["Spring Open"])
    entrants: list[Text] = Field(
        [], description="In seed order.", examples=[["Elm Lark", "Yew Wren"]]
    )
    stages: list[NewStage] = Field(min_length=1)
    team_size: Count = Field(1, description="With 2, each entrant is written A / B or A & B.")
    is_private: bool = False
    date: datetime.date | None = Field(None, strict=False)
    time_zone: Text = "UTC"
    first_board: Count = 1
    board_count: Count | None = Field(None, description="Left out, there are always enough.")
    organization: Text = Field("", description="Its slug. Left out, the caller's own.")
    registration: EntryTerms | None = Field(None, description="Takes entries online.")


class Category(Body):
    name: Text = Field(examples=["Juniors"])
    entrants: list[Number] = Field(description="Their ids.")


class Consenting(Body):
    consent: Text = Field(
        "", description="From a 409 that listed `consequences`, to agree to them."
    )


class NewDecision(Consenting):
    stage: Number
    order: list[Number] = Field(description="The ids of the level teams, best first.")
    kind: Literal["shoot-out", "ruling"] = "shoot-out"
    note: Text = ""


class SideEntry(Body):
    """One side's round: `discs`, counts, a `total` or `points`, each with `twenties`."""

    twenties: Count | None = None
    discs: list[Millimetres] | None = Field(None, description="Each [x, y], mm from the centre.")
    fifteens: Count | None = None
    tens: Count | None = None
    fives: Count | None = None
    total: Count | None = Field(None, description="The board total, twenties included.")
    points: Count | None = Field(None, description="2, 1 or 0. Not in classic scoring.")

    def entry(self) -> Entry:
        counts = (self.fifteens, self.tens, self.fives)
        forms: list[Entry] = []
        if self.discs is not None:
            forms.append(Discs(tuple(Point(*place) for place in self.discs), self.twenties or 0))
        if self.total is not None:
            forms.append(Total(self.total, self.twenties))
        if self.points is not None:
            forms.append(Points(self.points, self.twenties))
        if counts != (None, None, None) or (not forms and self.twenties is not None):
            forms.append(Counts(self.twenties or 0, *(count or 0 for count in counts)))
        if len(forms) != 1:
            raise Invalid(_("Give a side's round in one form: discs, counts, total or points."))
        return forms[0]


class MatchCommand(Consenting):
    command_id: str = Field(
        min_length=1,
        max_length=LONGEST_COMMAND_ID,
        description="The sender's own. Sent again, it changes nothing and gets the first answer.",
    )
    version: Number = Field(description="The match version that the sender last saw.")

    def command(self) -> Command:
        return Command(self.command_id, self.version)


class NewRound(MatchCommand):
    a: SideEntry = Field(examples=[{"twenties": 1, "total": 45}])
    b: SideEntry = Field(examples=[{"twenties": 0, "total": 25}])
    starter: Count | None = Field(None, description="A seat, to overrule the turn order.")
    photo: str | None = Field(None, description="From the count of a photo, to keep its picture.")

    def round(self) -> Round:
        return Round(Pair(self.a.entry(), self.b.entry()), self.starter)


class MovedDisc(Body):
    disc: Count = Field(description="The number of the shot that brought it into play.")
    to: Millimetres | Literal["hole", "ditch"]

    def place(self) -> Place:
        return Point(*self.to) if isinstance(self.to, list) else self.to


class NewShot(MatchCommand):
    moved: list[MovedDisc] = Field([], description="Left out of it, the disc shot is ditched.")
    contact: bool = Field(False, description="An opposing disc was hit.")
    touched: list[Count] = Field([], description="Own discs that were hit without moving.")
    starter: Count | None = Field(None, description="A seat, at a round's first shot only.")

    def shot(self) -> Shot:
        moved = {disc.disc: disc.place() for disc in self.moved}
        return Shot(moved, self.contact, frozenset(self.touched))


class NewResult(MatchCommand):
    outcome: Literal["walkover", "forfeit", "absent"]
    winner: Side | None = None


class NewIncident(MatchCommand):
    seat: Count
    breach: Incident.Breach = Field(strict=False)
    penalty: Incident.Penalty = Field(strict=False)
