"""The rules in a page, with an event's own numbers where there is an event."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ...models import Stage
from ...queries.event_state import Event
from ...queries.stage_names import stage_name
from ...rules.board import LINES, REACH, Point, disc_value
from ...rules.formats import Format, parse_format
from ...standings.tiebreaks import tiebreak_label
from .board_pictures import PlacedDisc
from .prizes import twenties_counted
from .tier_wording import tier_phrases
from .wording import partner_phrases

_USUAL_FORMATS = ("classic", "tournament", "race-9", "best-of-3")


class LineCall(NamedTuple):
    view_box: str
    discs: list[PlacedDisc]
    caption: str


class Section(NamedTuple):
    title: str
    sentences: list[str]


def rule_sheet(event: Event | None) -> dict[str, Any]:
    if event:
        sections = [
            Section(stage_name(stage_state.stage), _stage(stage_state.stage))
            for stage_state in event.stages
        ]
        if counted := twenties_counted(event):
            sections[0].sentences.append(counted)
    else:
        formats = map(parse_format, _USUAL_FORMATS)
        sections = [Section(format.label, _scoring(format)) for format in formats]
    return {
        "sections": sections,
        "line_calls": _line_calls(),
        "has_doubles": event is None
        or event.tournament.is_doubles
        or any(each.stage.has_partners for each in event.stages),
    }


def _line_calls() -> list[LineCall]:
    """Each disc's value comes from the scorer itself, so a picture cannot disagree with it."""

    def call(line: int, beyond: float, caption: str) -> LineCall:
        place = Point(round(LINES[line] - REACH + beyond, 1), 0)
        disc = PlacedDisc(place, "dark", disc_value(place))
        view_box = f"{LINES[line] - 62:.0f} -32 100 64"
        return LineCall(view_box, [disc], caption % {"value": disc.value})

    return [
        call(15, -6, _("Clear of the 15 line: %(value)d")),
        call(15, 2, _("Touching the 15 line: %(value)d")),
        call(10, 2, _("Touching the 10 line: %(value)d")),
        call(5, 2, _("Touching the outer line: out")),
    ]


def _stage(stage: Stage) -> list[str]:
    format = stage.match_format
    sentences = [f"{stage.get_kind_display()}.", *_entry(stage), *_partners(stage)]
    sentences += _scoring(format)
    if stage.pool_sizes:
        sizes = ", ".join(map(str, stage.pool_sizes))
        sentences.insert(1, _("Pools of %(sizes)s") % {"sizes": sizes} + ".")
    if stage.is_bracket:
        sentences += _bracket(stage)
    else:
        sentences += _standings(stage)
    if stage.minutes:
        sentences += _time(format, stage.minutes)
    return sentences


def _entry(stage: Stage) -> list[str]:
    if not stage.cut:
        return []
    if stage.grouping == Stage.Grouping.TIERS and not stage.pool_sizes:
        return []
    if stage.cut_by == Stage.CutBy.PER_POOL or stage.grouping == Stage.Grouping.SAME_POOLS:
        sentence = ngettext(
            "The top %(count)d of each pool qualifies.",
            "The top %(count)d of each pool qualify.",
            stage.cut,
        )
    else:
        sentence = ngettext("The top %(count)d qualifies.", "The top %(count)d qualify.", stage.cut)
    return [sentence % {"count": stage.cut}]


def _partners(stage: Stage) -> list[str]:
    own = _("Each player gets their side's points and twenties. Unequal games compare per game.")
    return [f"{phrase}." for phrase in partner_phrases(stage)] + [own] * stage.is_rotating


def _scoring(format: Format) -> list[str]:
    numbers = {"target": format.target, "rounds": format.rounds, "games": format.games}
    discs = ngettext(
        "Each side has %(count)d disc.", "Each side has %(count)d discs.", format.discs
    )
    pays = _("A round pays 2 to the higher total and 0 to the lower, or 1 each for a tie.")
    match format.kind:
        case "classic":
            pays = _("The higher total takes the difference: 45 against 25 scores 20.")
            ends = _("The first side to %(target)d wins.")
        case "tournament":
            ends = ngettext(
                "A game is %(rounds)d round.", "A game is %(rounds)d rounds.", format.rounds
            )
        case "race":
            ends = _("A side wins when it leads with %(target)d or more.")
        case "best-of":
            ends = _("A match is the best of %(games)d games, each a race to %(target)d.")
    even = _("If the sides are level one point short, they play to an even number of rounds.")
    return [discs % {"count": format.discs}, pays, ends % numbers, *[even] * format.even_rounds]


def _bracket(stage: Stage) -> list[str]:
    sentences = [_("The higher seed chooses who starts. A level match goes on until a side leads.")]
    for pattern, spec in (
        (_("Semifinals: %(format)s."), stage.semifinal_format),
        (_("Final: %(format)s."), stage.final_format),
    ):
        if spec and spec != stage.format:
            sentences.append(pattern % {"format": parse_format(spec).label})
    return sentences + [f"{phrase}." for phrase in tier_phrases(stage)]


def _standings(stage: Stage) -> list[str]:
    format = stage.match_format
    if format.kind == "tournament":
        points = _("Standings add up the points of every round.")
    else:
        points = _("Standings give 2 for a match won and 1 for a draw.")
    tiebreaks = [tiebreak_label(name) for name in (*stage.tiebreaks, "shoot-out")]
    walkover = format.full_win if stage.walkover_points is None else stage.walkover_points
    return [
        points,
        _("Tie-breaks, in order: %(tiebreaks)s.") % {"tiebreaks": ", ".join(tiebreaks)},
        _("A walkover scores %(points)d.") % {"points": walkover},
    ]


def _time(format: Format, minutes: int) -> list[str]:
    limit = ngettext(
        "The time limit is %(count)d minute.", "The time limit is %(count)d minutes.", minutes
    )
    return [
        limit % {"count": minutes},
        _("At the horn, a side that is a shot behind takes it, and the board counts as it lies."),
        _("Rounds never started score 1–1.")
        if format.kind == "tournament"
        else _("The higher score then wins."),
    ]
