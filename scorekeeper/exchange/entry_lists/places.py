"""Says what a list would do to an event that also takes entries online."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from ...models import Registration, Tournament
from ...queries.register import Register, State
from ...queries.returning import clubs_agree
from ...queries.roster import Person
from ...queries.spellings import name_words
from ...rules.names import short_list
from .listed import ListedEntrant

_MOST_NAMED = 12


def notes_on_places(tournament: Tournament, entrants: Sequence[ListedEntrant]) -> list[str]:
    book, notes = Register(tournament), []
    if not book.terms.pk:
        return []
    new = [each for each in entrants if not (each.problem or each.is_remark or each.is_entered)]
    people = [person for each in new if not each.is_repeat for person in each.entrant.people]
    if book.terms.capacity and len(people) > max(book.seats_left, 0):
        notes.append(_("With this list there are more entrants than places."))
    queued = [row for row in book.rows if row.is_queued]
    if names := _names_among(people, queued):
        note = _("This list lets in people who entered online and are waiting: %(names)s.")
        notes.append(note % {"names": names})
    gone = [r for r in book.rows if r.state == State.CANCELLED and not book.called(r.name)]
    if names := _names_among(people, gone):
        note = _("This list enters people again who have cancelled: %(names)s.")
        notes.append(note % {"names": names})
    return notes


def _names_among(people: Sequence[Person], rows: Sequence[Registration]) -> str:
    clubs = defaultdict(list)
    for row in rows:
        clubs[name_words(row.name)].append(row.club)
    names = [
        person.name
        for person in people
        if any(clubs_agree(club, person.club) for club in clubs[name_words(person.name)])
    ]
    return short_list(names, _MOST_NAMED)
