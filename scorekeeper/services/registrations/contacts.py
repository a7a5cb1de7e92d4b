"""Erases contact details. Entries and results stay."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ...access.actors import ENTRANT, Actor
from ...models import Contact, Player, Registration, Tournament
from ...queries.spellings import name_words
from ..change import changing, check_consent
from .entrant import holding


def erase_for_event(actor: Actor, tournaments: list[Tournament]) -> None:
    """Somebody who is also in another division can still be reached for that one."""
    for tournament in tournaments:
        actor.check_organizes(tournament)
    rows = Registration.objects.filter(tournament__in=tournaments).exclude(contact=None)
    sentence = _(
        "Everyone's e-mail address is erased for good, and their private links stop working. "
        "Entries and results stay."
    )
    check_consent(actor, [sentence] if rows.exists() else [])
    _erase(actor, rows)


def erase_for_entry(actor: Actor, row: Registration) -> None:
    """In every event of the actor's that has the same person under the same address."""
    actor.check_organizes(row.tournament)
    _erase_person(actor, row.name, _same_person([row]))


def erase_for_player(actor: Actor, player: Player) -> None:
    actor.check_is_officer_of(player.organization_id)
    _erase_person(actor, player.name, _same_person(player.registrations.all()))


def _same_person(rows: Iterable[Registration]) -> QuerySet[Registration]:
    """By name and address, since an entry that waits is no player's yet. A family shares one."""
    contacts: set[int | None] = set()
    for row in rows:
        if row.contact:
            others = Registration.objects.filter(
                tournament__organization=row.tournament.organization_id,
                contact__email__iexact=row.contact.email,
            )
            contacts.add(row.contact_id)
            words = name_words(row.name)
            contacts.update(each.contact_id for each in others if name_words(each.name) == words)
    return Registration.objects.filter(contact__in=contacts)


def erase_own(contact: Contact) -> None:
    _erase(ENTRANT, contact.registrations.all())


def _erase_person(actor: Actor, name: str, rows: QuerySet[Registration]) -> None:
    events = Tournament.objects.filter(pk__in=rows.values("tournament"))
    if own := [event.pk for event in events if actor.organizes(event)]:
        sentence = ngettext(
            "The e-mail address of %(name)s is erased for good from %(count)d event, and their "
            "private link stops working. Entries and results stay.",
            "The e-mail address of %(name)s is erased for good from %(count)d events, and their "
            "private links stop working. Entries and results stay.",
            len(own),
        )
        check_consent(actor, [sentence % {"name": name, "count": len(own)}])
        _erase(actor, rows.filter(tournament__in=own))


def _erase(actor: Actor, rows: QuerySet[Registration]) -> None:
    with holding(rows.values_list("tournament", flat=True)) as tournaments:
        found = list(rows.values_list("pk", "tournament"))
        for tournament in tournaments:
            with changing(actor, tournament.pk, even_if_read_only=True) as change:
                own = [pk for pk, of in found if of == tournament.pk]
                for row in tournament.registrations.filter(pk__in=own):
                    row.contact, row.told = None, row.news
                    row.is_checked |= row.is_unproven  # The claim goes with its address.
                    row.save(update_fields=["contact", "told", "is_checked"])
                change.log("contacts-erased", count=len(own))
        delete_unused_contacts()


def delete_unused_contacts() -> None:
    Contact.objects.filter(registrations=None).delete()
