"""Each tier's own playoff in words, for the rule sheet and the organizer alike."""

from django.utils.translation import gettext as _

from ...models import Stage
from ...rules.formats import parse_format


def playoff_size(cut: int) -> str:
    usual = {0: _("No playoff"), 2: _("Only a final"), 4: _("Semifinals and a final")}
    return usual.get(cut) or _("Top %(cut)d") % {"cut": cut}


def tier_differences(stage: Stage, tier: str) -> str:
    """Empty for a tier that does as the others."""
    own = stage.tier_playoffs.get(tier, {})
    if own.get("cut") == 0:
        return playoff_size(0)
    phrases = [playoff_size(own["cut"])] if "cut" in own else []
    if "format" in own:
        phrases.append(parse_format(own["format"]).label)
    if "final_format" in own:
        phrases.append(_("Final: %(format)s") % {"format": parse_format(own["final_format"]).label})
    if "third_place" in own and stage.kind == Stage.Kind.SINGLE_ELIMINATION:
        phrases.append(_("Third-place match") if own["third_place"] else _("No third-place match"))
    return ", ".join(phrases)


def tier_phrases(stage: Stage) -> list[str]:
    return [
        f"{_('Tier %(name)s') % {'name': tier}}: {differences}"
        for tier in sorted(stage.tier_playoffs)
        if (differences := tier_differences(stage, tier))
    ]
