"""A division is sent with its meeting, so that no event has two senders."""

from ...models import Uplink


def absorb_divisions(uplink: Uplink) -> None:
    """Ends the divisions' own uplinks. One that has just been fetched still needs its ids."""
    own = Uplink.objects.filter(tournament__meeting=uplink.meeting_id or 0)
    for each in own.filter(site=uplink.site).exclude(far_ids={}).exclude(replaces=True):
        uplink.far_ids |= each.far_ids
        uplink.save(update_fields=["far_ids"])
    own.delete()
