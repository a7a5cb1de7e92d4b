"""Words and figures that several screens show alike."""

from fractions import Fraction

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ...models import Stage, Tournament
from ...queries.info import MatchInfo
from ...rules.sides import Side
from ...standings.outlook import Outlook


def entrant_word(tournament: Tournament) -> str:
    return _("Team") if tournament.is_doubles else _("Player")


def place_text(place: int, shared: bool) -> str:
    return f"{place}=" if shared else str(place)


def figure(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else decimals(value)


def decimals(value: Fraction) -> str:
    return number_format(f"{float(value):.2f}")


def colour(side: Side, light_side: str) -> str:
    return "light" if side == light_side else "dark"


def enough_sentence(outlook: Outlook | None) -> str:
    if outlook is None or outlook.status != "open" or outlook.enough is None:
        return ""
    if outlook.enough == 0:
        return _("Sure to qualify if these points stand.")
    return ngettext(
        "Sure to qualify with %(count)d more point.",
        "Sure to qualify with %(count)d more points.",
        outlook.enough,
    ) % {"count": outlook.enough}


def role_label(match: MatchInfo) -> str:
    match match.role:
        case "semifinal":
            return _("Semifinal")
        case "final":
            return _("Final")
        case "third_place":
            return _("Third place")
        case "reset":
            return _("Second final")
    return ""


def side_name(match: MatchInfo, side: Side) -> str:
    """The team, or where it is to come from."""
    name, source = (match.name_a, match.source_a) if side == "a" else (match.name_b, match.source_b)
    if name:
        return name
    if match.is_finished:
        return _("Nobody")
    return source_label(source)


def source_label(source: str) -> str:
    kind, _colon, key = source.partition(":")
    label = _("Loser of %(match)s") if kind == "loser" else _("Winner of %(match)s")
    return label % {"match": key}


def partner_phrases(stage: Stage) -> list[str]:
    """How partners are chosen, where it is not simply by lot."""
    if stage.strong_with_weak:
        return [_("Doubles, the strong with the weak")]
    return [_("Doubles, the first with the second")] if stage.paired_up else []
