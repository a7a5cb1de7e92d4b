"""What is owed, as the check-in shows it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from django.http import HttpRequest

from ...models import EntryTerms, Organizer, Registration
from ...queries.entry_wording import money
from ...queries.event_state import Event
from ...queries.info import TeamInfo
from ...queries.meetings.state import MeetingState
from ...queries.register import Register, State
from ...queries.returning import doubts
from ...services.registrations.mailing import has_mail_server, unsent
from ..organizer.form_handling import whole_number


class Fee(NamedTuple):
    """`owed` is empty once all is paid. `ids` are the entries that its button is for."""

    owed: str
    ids: str


def _fee(entries: Sequence[tuple[Register, Registration]]) -> Fee:
    owed: dict[str, Decimal] = defaultdict(Decimal)
    unpaid = [(book, row) for book, row in entries if book.owed(row)]
    for book, row in unpaid:
        owed[book.terms.currency] += book.owed(row)
    text = " + ".join(money(amount, currency) for currency, amount in owed.items())
    return Fee(text, " ".join(str(row.pk) for _book, row in unpaid or entries))


def with_fees(book: Register, teams: Iterable[TeamInfo]) -> list[tuple[TeamInfo, Fee | None]]:
    parties = book.parties[State.ENTERED] if book.terms.fee else []
    fees = {
        book.team_of.get(party[0].player_id or 0): _fee([(book, row) for row in party])
        for party in parties
    }
    return [(team, fees.get(team.id)) for team in teams]


def fees_by_player(state: MeetingState) -> dict[int | None, Fee]:
    entries = defaultdict(list)
    charging = EntryTerms.objects.filter(tournament__meeting=state.meeting, fee__gt=0)
    for terms in charging.select_related("tournament").order_by("pk"):
        book = Register(terms.tournament, terms)
        for row in book.rows:
            if row.is_entered:
                entries[row.player_id].append((book, row))
    return {player: _fee(own) for player, own in entries.items()}


def posted_payment(request: HttpRequest) -> tuple[list[int], bool]:
    has_paid = "paid" in request.POST
    ids = request.POST.get("paid" if has_paid else "unpaid", "").split()[:100]
    return list(map(whole_number, ids)), has_paid


def to_tell(book: Register) -> list[Registration]:
    """Those with news that no mail is about to bring them."""
    failing = set(unsent().filter(tournament=book.tournament, contact__mail_failures__gt=0))
    rows = [row for row in book.rows if row.contact and row.news != row.told]
    return [row for row in rows if not has_mail_server() or row in failing]


def to_see_to(book: Register, viewer: Organizer) -> int:
    if not book.terms.pk:
        return 0
    rows = [party[0] for party in book.parties[State.PENDING]]
    return len({*rows, *to_tell(book), *(doubt.row for doubt in doubts(book, viewer))})


def beside_the_entry_list(event: Event, viewer: Organizer) -> dict[str, Any]:
    book = Register(event.tournament)
    return {
        "teams": with_fees(book, event.teams.values()),
        "has_terms": bool(book.terms.pk),
        "to_see_to": to_see_to(book, viewer),
    }
