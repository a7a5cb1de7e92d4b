from collections.abc import Iterable, Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from ...rules.names import short_list
from ..event_state import Event, playing_order
from ..info import MatchInfo

MOST_NAMED = 60


def some_names(event: Event, teams: Iterable[int]) -> str:
    chosen = set(teams)
    return short_list([team.name for team in event.teams.values() if team.id in chosen], MOST_NAMED)


def by_slot(
    heading: str, rows: Sequence[tuple[MatchInfo, str]], most_slots: int | None = None
) -> str:
    """The heading, then a line for each slot. A row is a match, and what to say beside its name."""
    named = sorted(rows, key=lambda row: playing_order(row[0]))[:MOST_NAMED]
    slots = sorted({match.slot for match, _note in named})[:most_slots]
    named = [row for row in named if row[0].slot in slots]
    lines = [heading % {"count": len(rows)}]
    for slot, own in groupby(named, key=lambda row: row[0].slot):
        titles = (f"{match.title} ({note})" if note else match.title for match, note in own)
        lines.append(f"{_('Slot %(slot)s') % {'slot': slot}}: {' · '.join(titles)}")
    return "\n".join(lines + ["…"] * (len(rows) > len(named)))


def reseated(old: str, new: str, score: tuple[int, int] | None) -> str:
    """Other teams reach a bracket's match. `score` is what had been entered for it."""
    if score is None:
        return _("%(old)s becomes %(new)s.") % {"old": old, "new": new}
    words = {"old": old, "new": new, "a": score[0], "b": score[1]}
    return _("%(old)s (%(a)d–%(b)d) is reset, and becomes %(new)s.") % words


def paired_from_old_result() -> str:
    return _("Later Swiss slots were paired from the old result, and stay as drawn.")
