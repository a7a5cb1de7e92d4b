"""A player's record, ready to show."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from ...models import Organization, Tournament
from ...queries.careers import Career, Record, careers
from ...queries.name_order import in_name_order
from ...queries.ratings import Rating, ratings
from ...queries.records import Placing, placing, season_ranks
from ..public.line_chart import line_chart
from ..public.wording import decimals, place_text
from ..seasons.grid import score_text

MOST_DISCS_ON_THE_MAP = 800
# Of tournaments and of opponents, until the reader asks for all.
MOST_ROWS = 30


def record_context(
    tournament: Tournament,
    player_id: int,
    events: Sequence[Tournament],
    viewer_id: int | None,
    *,
    is_whole: bool,
) -> dict[str, Any]:
    """`events` are those that the viewer may see, the latest first."""
    found, most = careers(player_id, events), None if is_whole else MOST_ROWS
    placings = (placing(player_id, event) for event in events)
    rows = list(
        islice(filter(None, (_event_row(each, found) for each in placings)), most and most + 1)
    )
    return {
        "records": [_career_context(career, most) for career in found],
        "events": rows[:most],
        "has_more_events": len(rows[:most]) < len(rows),
        "seasons": [
            (
                season,
                place_text(own.rank, own.tied) if own.rank else "–",
                count,
                score_text(own.total),
            )
            for season, own, count in season_ranks(player_id, viewer_id)
        ],
        "ratings": _ratings(tournament.organization, player_id),
    }


def _event_row(own: Placing, found: Sequence[Career]) -> tuple[Placing, str, str] | None:
    """With its place, and its matches won, drawn and lost."""
    records = [record for career in found if (record := career.by_event.get(own.tournament))]
    totals = map(sum, zip(*((r.won, r.drawn, r.lost) for r in records), strict=True))
    place = place_text(own.place, own.is_shared) if own.place else ""
    return (own, place, "–".join(map(str, totals))) if place or records else None


def _ratings(organization: Organization | None, player_id: int) -> list[dict[str, Any]]:
    """The public ones, whoever is looking."""
    return [
        {"is_doubles": doubles, "rating": rating, "chart": _chart(rating)}
        for doubles in (False, True)
        if organization and (rating := ratings(organization.pk, doubles=doubles).get(player_id))
    ]


def _chart(rating: Rating) -> dict[str, Any] | None:
    history = rating.history
    if len(history) < 2:
        return None
    ends = (history[0][0], history[-1][0])
    pattern = _("j M") if (ends[1] - ends[0]).days < 365 else "Y"
    labels: dict[float, object] = {day.toordinal(): date_format(day, pattern) for day in ends}
    return line_chart(
        [[(day.toordinal(), value) for day, value in history]], labels, least_rise=100
    )


def _career_context(career: Career, most: int | None) -> dict[str, Any]:
    per_round = career.twenties_per_round
    discs = career.discs_by_value.total()
    most_met = sorted(career.against.items(), key=lambda each: -each[1].played)[:most]
    opponents = in_name_order(((name, own) for (_id, name), own in most_met), lambda each: each[0])
    rounds = (
        (_("With the hammer"), career.with_hammer),
        (_("Without the hammer"), career.without_hammer),
    )
    return {
        "career": career,
        "twenties_per_round": "–" if per_round is None else decimals(per_round),
        "hammer": [(label, own, _share_won(own)) for label, own in rounds if own.played],
        "opponents": sorted(opponents, key=lambda opponent: -opponent[1].played),
        "has_more_opponents": len(most_met) < len(career.against),
        "dots": [
            (f"{place.x:.0f}", f"{place.y:.0f}")
            for place in career.resting_places[-MOST_DISCS_ON_THE_MAP:]
        ],
        "zones": [
            (value, round(100 * career.discs_by_value[value] / discs))
            for value in (20, 15, 10, 5)
            if discs
        ],
    }


def _share_won(record: Record) -> int:
    return round(100 * record.won / record.played)
