"""Checks what the tiers of an elimination stage do differently: see Stage.tier_playoffs."""

from typing import Any

from django.utils.translation import gettext as _

from ...models import Stage
from ...models.stage import tier_name
from ...models.tournament import MOST_TEAMS
from ...rules.formats import parse_format
from ...rules.names import checked_name
from ...rules.refusals import Invalid

MOST_TIERS = 26
TIER_FORMATS = ("format", "final_format")
TIER_SHAPE = ("cut", "third_place")
_TYPES = {"cut": int, "third_place": bool, "format": str, "final_format": str}


def checked_tier_playoffs(stage: Stage, team_size: int) -> dict[str, dict[str, Any]]:
    """With formats spelled out, and without the tiers that have nothing of their own."""
    tiers = {
        tier_name(checked_name(name)): own for name, own in stage.tier_playoffs.items() if own != {}
    }
    if tiers and not stage.can_differ_by_tier:
        raise Invalid(
            _("Tiers have their own playoffs only in brackets that are grouped by rank or by pool.")
        )
    if len(tiers) > MOST_TIERS:
        raise Invalid(
            _("At most %(most)d tiers can have a playoff of their own.") % {"most": MOST_TIERS}
        )
    checked = {}
    for name, own in tiers.items():
        try:
            checked[name] = _checked(stage, own, team_size)
        except Invalid as refusal:
            raise Invalid(f"{_('Tier %(name)s') % {'name': name}}: {refusal}") from refusal
    return checked


def _checked(stage: Stage, own: dict[str, Any], team_size: int) -> dict[str, Any]:
    for setting, value in own.items():
        if type(value) is not _TYPES.get(setting):
            text = f"{setting}={value}"[:40]
            raise Invalid(_("“%(text)s” is not a stage's setting.") % {"text": text})
    if "cut" in own and stage.grouping != Stage.Grouping.SAME_POOLS:
        raise Invalid(_("Brackets that are grouped by rank take their sizes from the pool sizes."))
    if own.get("cut") and not 2 <= own["cut"] <= MOST_TEAMS:
        raise Invalid(
            _("A playoff takes from 2 to %(most)d, or 0 for none.") % {"most": MOST_TEAMS}
        )
    return own | {n: parse_format(own[n], team_size).spec for n in TIER_FORMATS if n in own}


def tier_shapes(stage: Stage) -> set[tuple[str, str, Any]]:
    """The part of the tiers' settings that a draw fixes."""
    return {
        (name, setting, own[setting])
        for name, own in stage.tier_playoffs.items()
        for setting in TIER_SHAPE
        if setting in own
    }
