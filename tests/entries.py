"""Short ways to take entries online, always through the services."""

from django.utils.text import slugify

from scorekeeper.queries.register import Register
from scorekeeper.services.events.tournaments import create_tournament
from scorekeeper.services.registrations import amending
from scorekeeper.services.registrations.details import Details
from scorekeeper.services.registrations.registering import Sender, register
from scorekeeper.services.registrations.terms import set_terms
from tests.events import stage

SENDER = Sender("192.0.2.1", "https://scores.example.org", language="en")


def make_open(actor, capacity=2, team_size=1, slug="open", **terms):
    tournament = create_tournament(
        actor, [stage()], name="Spring Open", slug=slug, team_size=team_size
    )
    set_terms(actor, tournament, **{"takes_entries": True, "capacity": capacity, **terms})
    tournament.refresh_from_db()
    return tournament


def address_of(name):
    return f"{slugify(name)}@example.org"


def enter(tournament, name, email="", *, club="", partner="", sender=SENDER):
    details = Details(name, email or address_of(name), club)
    return register(details, {tournament: partner}, sender)


def enter_all(tournament, *names):
    """Each may be a pair, as "A / B", of whom the first enters. Gives their contacts by name."""
    split = [name.partition(" / ")[::2] for name in names]
    return {own: enter(tournament, own, partner=partner).contact for own, partner in split}


def cancel(contact):
    amending.cancel(contact, contact.registrations.order_by("pk").last().pk)


def change(contact, *, partner=None, **edited):
    row = contact.registrations.order_by("pk").last()
    details = Details(**{"name": row.name, "email": contact.email, "club": row.club, **edited})
    wanted = {} if partner is None else {row.tournament: partner}
    amending.change_entry(contact, details, wanted, SENDER)


def row_of(tournament, name):
    return tournament.registrations.filter(name=name).order_by("pk").last()


def lists(tournament):
    """The entry list, and then the waiting list."""
    waiting = [" / ".join(row.name for row in party) for party in Register(tournament).waiting]
    return [team.name for team in tournament.teams.current()], waiting
