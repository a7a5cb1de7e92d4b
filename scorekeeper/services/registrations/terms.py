"""Sets what a coming tournament announces, and how it takes entries."""

from typing import Any

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import EntryTerms, Tournament
from ...models.meeting import LONGEST_NOTES
from ...models.registration import LONGEST_PAYMENT
from ...models.tournament import MOST_TEAMS
from ...queries.register import Register, terms_of
from ...rules.names import tidy, tidy_lines
from ...rules.refusals import Invalid
from ..change import organizing
from ..validation import check_fields, check_range

SETTINGS = (
    "venue",
    "notes",
    "fee",
    "currency",
    "payment",
    "takes_entries",
    "capacity",
    "opens_on",
    "opening_time",
    "closes_on",
    "closing_time",
    "needs_approval",
)
_TIMES = {"opens_on": "opening_time", "closes_on": "closing_time"}


def set_terms(actor: Actor, tournament: Tournament, **settings: Any) -> None:
    """A lower cap takes nobody's place away."""
    with organizing(actor, tournament.pk) as change:
        terms = terms_of(change.tournament)
        was = {name: getattr(terms, name) for name in SETTINGS}
        for name, value in settings.items():
            setattr(terms, name, value)
        _check(terms)
        if terms.pk and all(getattr(terms, name) == was[name] for name in SETTINGS):
            return
        terms.save()
        is_over = terms.capacity != was["capacity"] and Register(change.tournament).seats_left < 0
        if is_over and actor.at_the_desk:
            sentence = _("%(name)s has more entrants than places. They all keep theirs.")
            change.warn(sentence % {"name": change.tournament.name})
        change.log("entry-terms")


def _check(terms: EntryTerms) -> None:
    tournament = terms.tournament
    if tournament.is_quick_match:
        raise Invalid(_("A quick match takes no entries."))
    terms.venue, terms.currency = tidy(terms.venue), tidy(terms.currency)
    terms.notes, terms.payment = tidy_lines(terms.notes), tidy_lines(terms.payment)
    check_range(terms.capacity, 1, MOST_TEAMS // tournament.team_size, _("The number of places"))
    check_range(len(terms.notes), 0, LONGEST_NOTES, _("The length of the notes"))
    check_range(len(terms.payment), 0, LONGEST_PAYMENT, _("The length of the notes"))
    check_fields(terms, SETTINGS)
    if terms.fee is not None and terms.fee < 0:
        raise Invalid(_("A fee cannot be less than nothing."))
    for day_name, time_name in _TIMES.items():
        day, at = getattr(terms, day_name), getattr(terms, time_name)
        check_range(day and day.year, 1900, 2999, _("The year"))
        if at and not day:
            raise Invalid(_("A time of opening or closing needs its day too."))
        # To the minute, which is how often open pages are told of it.
        setattr(terms, time_name, at and at.replace(second=0, microsecond=0))
    if terms.opens_at and terms.closes_at and terms.opens_at >= terms.closes_at:
        raise Invalid(_("Entries must open before they close."))


def repeat_terms(earlier: Tournament, later: Tournament) -> None:
    """For a tournament that is just being made. It takes no entries until its organizer says so."""
    if (terms := terms_of(earlier)).pk:
        settings = {name: getattr(terms, name) for name in SETTINGS}
        settings["takes_entries"] = False
        for name in _TIMES:
            settings[name] = settings[name] and settings[name] + (later.date - earlier.date)
        EntryTerms.objects.create(tournament=later, **settings)
