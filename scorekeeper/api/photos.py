"""Counting a board from a photo."""

from typing import Any

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from ..exchange.pictures.proposals import propose
from ..photos.found import FoundDisc
from ..rules.entries import Discs
from ..rules.sides import SIDES, Side, other
from .answers import Refused, answering
from .callers import bearer, caller, seen_match

router = Router(tags=["Matches"])

_PICTURE = {"schema": {"type": "string", "format": "binary"}}
_BODY = {"required": True, "content": {"image/jpeg": _PICTURE, "image/png": _PICTURE}}


class CountedSide(BaseModel):
    discs: list[tuple[float, float]] = Field(description="As an entry takes them.")
    total: int = Field(description="Without twenties.")


class DiscToCheck(BaseModel):
    side: Side
    at: tuple[float, float]


class CountedBoard(BaseModel):
    a: CountedSide
    b: CountedSide
    near_a_line: list[DiscToCheck]
    doubtful: list[DiscToCheck] = Field(description="Perhaps no disc, or the other side's.")
    in_hole: DiscToCheck | None = Field(description="It is in neither side's discs or total.")
    one_colour: bool = Field(description="All the discs are alike, so their side is a guess.")
    photo: str | None = Field(description="Send it with the round, to keep the picture.")


@router.post(
    "/matches/{int:id}/photo",
    auth=bearer,
    response={**answering(CountedBoard), 503: Refused},
    openapi_extra={"requestBody": _BODY},
)
def count_photo(request: HttpRequest, id: int) -> dict[str, Any]:
    """Finds the discs in a photo. The lighter ones go to `light_side`. It changes no score."""
    match = seen_match(request, id)
    caller(request).check_scores(match.tournament, match)
    proposal = propose(match, request.body)
    count = proposal.count
    light_side: Side = "a" if match.light_side == "a" else "b"

    def side_of(disc: FoundDisc) -> Side:
        return light_side if disc.light else other(light_side)

    def counted(side: Side) -> dict[str, Any]:
        entry = Discs(tuple(disc.place for disc in count.discs if side_of(disc) == side))
        return {"discs": entry.places, "total": entry.total}

    def to_check(disc: FoundDisc) -> dict[str, Any]:
        return {"side": side_of(disc), "at": disc.place}

    return {
        **{side: counted(side) for side in SIDES},
        "near_a_line": [to_check(disc) for disc in count.discs if disc.near_a_line],
        "doubtful": [to_check(disc) for disc in count.discs if disc.doubtful],
        "in_hole": count.in_hole and to_check(count.in_hole),
        "one_colour": count.one_colour,
        "photo": proposal.photo,
    }
