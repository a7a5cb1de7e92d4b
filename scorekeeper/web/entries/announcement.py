"""What the page, the poster and the link preview of a coming event say."""

from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from ...live.parts import Part
from ...models import Meeting, Stage
from ...queries.entry_wording import moment_text, money, start_text, venue_of
from ...queries.event_state import Event
from ...queries.meetings.state import MeetingState
from ...queries.plans import DEFAULT_GAMES
from ...queries.register import Register
from ...rules.formats import Format
from ..public.parts import template_part


class Announcement(NamedTuple):
    book: Register
    when: str
    where: str
    format: list[str]
    fee: str
    places: str
    deadline: str


def announcement(event: Event) -> Announcement:
    book, tournament = Register(event.tournament), event.tournament
    stages = [each.stage for each in event.stages]
    format = [_("Doubles.") if tournament.is_doubles else _("Singles.")]
    if stages and stages[0].is_rotating:
        format = []
    for number, stage in enumerate(stages):
        format += [*_who_goes_on(stage)] * bool(number)
        format += [_who_plays_whom(stage), _how_it_is_scored(stage.match_format)]
    fee = fee_text(book)
    return Announcement(
        book,
        start_text(tournament),
        venue_of(book),
        format,
        fee,
        places_text(book),
        _deadline(book),
    )


def _who_goes_on(stage: Stage) -> list[str]:
    if not stage.cut:
        is_tiered = stage.grouping == Stage.Grouping.TIERS
        return [
            _("Then players are grouped by rank.") if is_tiered else _("Then everyone goes on.")
        ]
    if stage.cut_by == Stage.CutBy.PER_POOL or stage.grouping == Stage.Grouping.SAME_POOLS:
        return [_("Then the top %(count)d of each pool go on.") % {"count": stage.cut}]
    return [_("Then the top %(count)d go on.") % {"count": stage.cut}]


def _who_plays_whom(stage: Stage) -> str:
    has_pools = stage.pool_size or stage.pool_sizes or (stage.pool_count or 1) > 1
    match stage.kind:
        case Stage.Kind.ROUND_ROBIN if has_pools:
            return _("You play everyone in your pool.")
        case Stage.Kind.ROUND_ROBIN:
            return _("Everyone plays everyone.")
        case Stage.Kind.FIXED_GAMES:
            count = stage.slots or DEFAULT_GAMES
            games = ngettext("You play %(count)d game.", "You play %(count)d games.", count)
            return games % {"count": count}
        case Stage.Kind.SWISS:
            return _("Each time, you meet somebody who is doing about as well as you.")
        case Stage.Kind.ROTATING_PARTNERS:
            return _("You enter alone, and play doubles with a new partner in each game.")
        case Stage.Kind.DOUBLE_ELIMINATION:
            return _("It is a knockout, in which two defeats put you out.")
        case _:
            return _("It is a knockout.")


def _how_it_is_scored(format: Format) -> str:
    numbers = {"target": format.target, "rounds": format.rounds, "games": format.games}
    match format.kind:
        case "classic":
            return _("A game goes to the first to reach %(target)d.") % numbers
        case "tournament":
            return _("Rounds in a game: %(rounds)d, with 2 points for a round won.") % numbers
        case "race":
            return _("A game is a race to %(target)d points, with 2 for a round won.") % numbers
        case _:
            return _("A match is the best of %(games)d games.") % numbers


def fee_text(book: Register) -> str:
    if (fee := book.terms.fee) is None:
        return ""
    each = _("%(fee)s for each player") if book.tournament.is_doubles else "%(fee)s"
    return each % {"fee": money(fee, book.terms.currency)} if fee else pgettext("no fee", "Free")


def places_text(book: Register) -> str:
    left = book.places_left
    if left is None or book.phase not in ("soon", "open"):
        return ""
    if left:
        text = ngettext(
            "%(left)d of %(all)d places is left", "%(left)d of %(all)d places are left", left
        )
        return text % {"left": left, "all": book.terms.capacity}
    if waiting := len(book.waiting):
        return _("Full, with %(count)d on the waiting list") % {"count": waiting}
    if book.seats_left > 0:
        return _("Full, but for one player who wants a partner")
    return _("Full, but the waiting list is open")


def _deadline(book: Register) -> str:
    terms, zone = book.terms, book.tournament.time_zone
    if book.phase == "closed":
        return _("Entries have closed.")
    if book.phase == "soon" and terms.opens_at:
        return _("Entries open on %(when)s.") % {"when": moment_text(terms.opens_at, zone)}
    if book.phase == "open" and terms.closes_at:
        return _("Entries close on %(when)s.") % {"when": moment_text(terms.closes_at, zone)}
    return ""


def announcement_part(event: Event) -> Part:
    def context() -> dict[str, object]:
        return {"tournament": event.tournament, "own": announcement(event)}

    return template_part(
        "announcement", event.tournament.stamp, "entries/announcement.html", context
    )


def announcement_line(event: Event) -> str:
    own = announcement(event)
    invites = _("Enter online") if own.book.phase == "open" else ""
    return " · ".join(filter(None, (own.when, own.where, own.fee, invites, own.deadline)))


def coming(state: MeetingState) -> list[Announcement]:
    return [announcement(e) for e in state.divisions if not (e.drawn or e.is_complete)]


def meeting_context(state: MeetingState) -> dict[str, object]:
    divisions = coming(state)
    return {
        "meeting": state.meeting,
        "divisions": divisions,
        "is_open": any(own.book.phase == "open" for own in divisions),
        "payments": list(dict.fromkeys(filter(None, (d.book.terms.payment for d in divisions)))),
        "deadlines": list(dict.fromkeys(filter(None, (d.deadline for d in divisions)))),
    }


def meeting_announcement_part(state: MeetingState) -> Part:
    """Once play has begun, it stays only while some division takes entries."""

    def context() -> dict[str, object]:
        own = meeting_context(state)
        has_begun = any(event.drawn for event in state.divisions)
        return own if own["is_open"] or not has_begun else {}

    stamp = (state.meeting.stamp, *(event.tournament.stamp for event in state.divisions))
    return template_part("announcement", stamp, "entries/meeting_announcement.html", context)


def days_text(meeting: Meeting) -> str:
    return " – ".join(map(date_format, dict.fromkeys((meeting.first_day, meeting.last_day))))


def meeting_line(meeting: Meeting) -> str:
    taking = meeting.divisions.filter(entry_terms__takes_entries=True, is_private=False)
    is_open = any(Register(division).phase == "open" for division in taking)
    invites = _("Enter online") if is_open else ""
    return " · ".join(filter(None, (days_text(meeting), meeting.venue, invites)))
