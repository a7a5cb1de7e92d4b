"""Which of the roster's players somebody is, who has entered online."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..models import Member, Organizer, Player, Registration, Tournament
from ..rules.names import same_name_key
from .register import Register
from .rights import roster_seen_by
from .spellings import Lookalikes, name_words


def sure_players(
    tournament: Tournament, rows: Sequence[Registration], taken: Collection[int]
) -> list[int | None]:
    """For each row, a player who is not `taken`, or None where there is any doubt.

    The entry list is public, and would show the roster's spelling and club to whoever typed the
    name. So it must be a player whom a public page has shown, or one known by the same address.
    """
    wanted = {same_name_key(row.name) for row in rows}
    namesakes = defaultdict(list)
    roster = Player.objects.filter(organization=tournament.organization_id)
    for pk, name, club in roster.values_list("pk", "name", "club"):
        if same_name_key(name) in wanted:
            namesakes[same_name_key(name)].append((pk, same_name_key(club)))
    ids = [pk for own in namesakes.values() for pk, _club in own]
    in_public = Member.objects.filter(
        player__in=ids, team__tournament__is_private=False, team__tournament__is_quick_match=False
    )
    shown = set(in_public.values_list("player", flat=True))
    earlier = Registration.objects.filter(player__in=ids, contact__isnull=False)
    addresses = {
        (pk, email.lower()) for pk, email in earlier.values_list("player", "contact__email")
    }
    found: list[int | None] = []
    for row in rows:
        own, club = namesakes[same_name_key(row.name)], same_name_key(row.club)
        email = row.contact.email.lower() if row.contact else ""
        likely = (
            [pk for pk, _club in own if (pk, email) in addresses]
            or [pk for pk, theirs in own if pk in shown and club and club == theirs]
            or [pk for pk, theirs in own if pk in shown and not (club and theirs)]
        )
        is_sure = len(likely) == 1 and likely[0] not in taken and likely[0] not in found
        found.append(likely[0] if is_sure else None)
    return found


def clubs_agree(club: str, other: str) -> bool:
    return len({same_name_key(club), same_name_key(other)} - {""}) < 2


def is_same_sender(old: Registration, new: Registration) -> bool:
    """Somebody who was only named has no address, but was named by the same partner."""
    if old.contact and new.contact:
        return old.contact.email.lower() == new.contact.email.lower()
    return bool(old.partner) and name_words(old.partner) == name_words(new.partner)


class Doubt(NamedTuple):
    """With no `player` or `twin`, somebody claims to be a person whom the desk entered."""

    row: Registration
    player: Player | None = None  # on the roster, and not in this tournament
    twin: Registration | None = None  # another entry in this tournament


def doubts(register: Register, viewer: Organizer | None) -> list[Doubt]:
    unchecked = [row for row in register.rows if row.is_live and not row.is_checked]
    if not unchecked:
        return []
    others: dict[str, list[Player | Registration]] = defaultdict(list)
    for row in register.rows:
        others[register.name_of(row)] += [row] * row.is_live
    for player in roster_seen_by(viewer, register.tournament.organization_id).order_by("pk"):
        for name in (player.name, *player.earlier_names):
            others[name] += [player] * (player.pk not in register.players)
    lookalikes, found = Lookalikes(others), []
    for row in unchecked:
        near = (other for name in lookalikes.near(row.name) for other in others[name])
        other = next((other for other in near if _may_be(register, row, other)), None)
        if row.is_unproven:
            found.append(Doubt(row))
        elif isinstance(other, Player):
            found.append(Doubt(row, player=other))
        elif other:
            found.append(Doubt(row, twin=other))
    return found


def _may_be(register: Register, row: Registration, other: Player | Registration) -> bool:
    if isinstance(other, Player):
        return row.is_entered
    # Two online entries make one doubt, on the later. Nobody doubts the desk's.
    is_first = other.pk < row.pk or (other.source == other.Source.DESK and other.is_checked)
    return is_first and other != register.partner_of(row)
