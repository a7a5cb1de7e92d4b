"""Entrants' changes leave no journal, so a take-back must look for what they have done since."""

from typing import Any

from django.utils.translation import gettext as _

from ...access.actors import ENTRANT
from ...models import LogEntry, Member
from ...queries.register import Register, State
from ..change import Change


def undoes_an_entrants_change(entry: LogEntry, steps: list[list[Any]]) -> bool:
    """Once `steps` are reversed: somebody has lost their team, or an old draw has other pairs."""
    since = entry.tournament.log.filter(version__gt=entry.version, actor=ENTRANT.name)
    if _made_current(steps, "poolentry", False) and since.filter(
        action__in=("unpaired", "substituted")
    ):
        return True
    gone, back = _made_current(steps, "team", True), _made_current(steps, "member", False)
    stranded = Member.objects.current().filter(
        team__tournament=entry.tournament_id, team__is_current=False
    )
    return since.exists() and any(
        team in gone or pk in back for pk, team in stranded.values_list("pk", "team")
    )


def warn_if_past_the_cap(change: Change, steps: list[list[Any]]) -> None:
    """Once `steps` are reversed. The place that they freed may have been taken online."""
    returning = sum(
        len(ids) * ((old == State.ENTERED) - (new == State.ENTERED))
        for name, ids, column, old, new in steps
        if (name, column) == ("registration", "state")
    )
    if returning > 0 and (book := Register(change.tournament)).seats_left < 0:
        sentence = _("That is more than the %(count)d places.")
        change.warn(sentence % {"count": book.terms.capacity or 0})


def _made_current(steps: list[list[Any]], model: str, is_current: bool) -> set[int]:
    return {
        pk
        for name, ids, column, _old, new in steps
        if (name, column, new) == (model, "is_current", is_current)
        for pk in ids
    }
