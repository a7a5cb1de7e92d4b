"""The hall moves people between divisions without their contacts, which only the mirror has."""

from ...models import Meeting, Registration

_ENTERED = Registration.State.ENTERED


def entries_with_contacts(meeting: Meeting) -> list[Registration]:
    own = Registration.objects.filter(tournament__meeting=meeting, state=_ENTERED)
    return list(own.exclude(contact=None).exclude(player=None).select_related("contact"))


def follow_moves(meeting: Meeting, before: list[Registration]) -> None:
    """As `carry_entry` does where the move is made."""
    if not before:
        return
    entered = Registration.objects.filter(tournament__meeting=meeting, state=_ENTERED)
    stayed = set(entered.values_list("pk", flat=True))
    for old in (row for row in before if row.pk not in stayed):
        new = entered.filter(player=old.player_id, contact=None).order_by("pk").last()
        if new and old.contact:
            new.contact, new.told = old.contact, "" if old.contact.secret else new.told
            new.save(update_fields=["contact", "told"])
            Registration.objects.filter(pk=old.pk).update(contact=None)
