"""A stage's settings in one line."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ...models import Stage
from ...queries.plans import DEFAULT_GAMES
from ...rules.formats import parse_format
from ...standings.tiebreaks import tiebreak_label
from ..public.tier_wording import tier_phrases
from ..public.wording import partner_phrases


def stage_summary(stage: Stage) -> str:
    phrases = [_kind(stage), _intake(stage), _pools(stage), *partner_phrases(stage)]
    phrases.append(stage.match_format.label)
    if stage.is_bracket:
        for sentence, spec in (
            (_("Semifinals: %(format)s"), stage.semifinal_format),
            (_("Final: %(format)s"), stage.final_format),
        ):
            if spec and spec != stage.format:
                phrases.append(sentence % {"format": parse_format(spec).label})
    if stage.third_place and stage.kind == Stage.Kind.SINGLE_ELIMINATION:
        phrases.append(_("Third-place match"))
    if stage.minutes:
        phrases.append(_("%(minutes)d min") % {"minutes": stage.minutes})
    if not stage.is_bracket:
        order = ", ".join(map(tiebreak_label, stage.tiebreaks))
        phrases.append(_("Tie-breaks: %(order)s") % {"order": order})
    phrases += tier_phrases(stage)
    if not stage.counts_for_twenties:
        phrases.append(_("Not counted for the twenties prize"))
    return " · ".join(filter(None, phrases))


def _kind(stage: Stage) -> str:
    if stage.kind == Stage.Kind.FIXED_GAMES:
        count = stage.slots or DEFAULT_GAMES
        return ngettext("%(count)d game each", "%(count)d games each", count) % {"count": count}
    if stage.kind == Stage.Kind.SWISS and stage.slots:
        sentence = ngettext("%(count)d Swiss slot", "%(count)d Swiss slots", stage.slots)
        return sentence % {"count": stage.slots}
    if stage.is_rotating and stage.slots:
        sentence = ngettext(
            "%(count)d slot of rotating partners",
            "%(count)d slots of rotating partners",
            stage.slots,
        )
        return sentence % {"count": stage.slots}
    return stage.get_kind_display()


def _intake(stage: Stage) -> str:
    if not stage.cut:
        return ""
    if stage.cut_by == Stage.CutBy.PER_POOL or stage.grouping == Stage.Grouping.SAME_POOLS:
        return _("Top %(cut)d of each pool") % {"cut": stage.cut}
    return _("Top %(cut)d") % {"cut": stage.cut}


def _pools(stage: Stage) -> str:
    if stage.grouping == Stage.Grouping.SAME_POOLS:
        return stage.get_grouping_display()
    count = stage.pool_count
    if stage.pool_sizes:
        sentence = _("Pools of %(sizes)s")
    elif count and count > 1:
        sentence = (
            ngettext("%(count)d bracket", "%(count)d brackets", count)
            if stage.is_bracket
            else ngettext("%(count)d pool", "%(count)d pools", count)
        )
    elif stage.pool_size and not stage.pool_count:
        count, sentence = stage.pool_size, _("Pools of up to %(count)d")
    else:
        return ""
    pools = sentence % {"count": count, "sizes": ", ".join(map(str, stage.pool_sizes))}
    is_tiered = stage.grouping == Stage.Grouping.TIERS
    return _("%(pools)s, by rank") % {"pools": pools} if is_tiered else pools
