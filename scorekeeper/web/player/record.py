"""A career's figures, ready to show."""

from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ...queries.careers import Career, Record
from ...rules.names import sort_key
from ..public.wording import decimals

MOST_DISCS_ON_THE_MAP = 800


def record_context(career: Career) -> dict[str, Any]:
    language, per_round = get_language() or "", career.twenties_per_round
    discs = career.discs_by_value.total()
    rounds = (
        (_("With the hammer"), career.with_hammer),
        (_("Without the hammer"), career.without_hammer),
    )
    return {
        "career": career,
        "twenties_per_round": "–" if per_round is None else decimals(per_round),
        "hammer": [(label, own, _share_won(own)) for label, own in rounds if own.played],
        "events": list(reversed(career.by_event.items())),
        "opponents": sorted(
            ((name, own) for (_id, name), own in career.against.items()),
            key=lambda opponent: (-opponent[1].played, sort_key(opponent[0], language)),
        ),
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
