"""A season's rules, in a few sentences."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ...models import Season
from ...standings.scales import parse_scale
from .grid import score_text


def rule_sentences(season: Season) -> list[str]:
    scale, sentences = parse_scale(season.scale, season.tier_bonus), []
    if scale.by_place:
        sentence = _("Scores by place: %(scores)s. The last holds for every lower place.")
        sentences.append(sentence % {"scores": " · ".join(map(score_text, scale.by_place))})
    else:
        sentences.append(_("A player's score is their points per game in a tournament."))
    if scale.tier_bonus:
        sentence = _("The best of each pool below A get more: %(scores)s.")
        sentences.append(sentence % {"scores": " · ".join(map(score_text, scale.tier_bonus))})
    if season.best:
        sentence = ngettext(
            "The best %(count)d counts; others are in brackets.",
            "The best %(count)d count; others are in brackets.",
            season.best,
        )
        sentences.append(sentence % {"count": season.best})
    sentences.append(_("Scores are averaged.") if season.averages else _("Scores are added up."))
    if season.least > 1:
        sentence = _("A rank takes at least %(count)d tournaments.")
        sentences.append(sentence % {"count": season.least})
    return sentences
