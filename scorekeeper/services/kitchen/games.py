"""Starts a visitor's game: a private quick match that nobody owns, scored through its one link."""

from collections.abc import Sequence

from django.utils.crypto import salted_hmac

from ...access.actors import Actor
from ...models import Installation, KitchenGame, ScoringLink
from ...models.kitchen import new_game_slug
from ..change import writing
from ..events.tournaments import quick_match
from .caps import check_open, check_room_for_a_game

# The server sets the game up. The visitor never has more rights than the link gives.
_SERVER = Actor("kitchen table", is_operator=True)


def start_game(
    side_a: Sequence[str], side_b: Sequence[str], format: str, *, form_token: str, address: str
) -> ScoringLink:
    """`form_token` is a secret of one copy of the form. Sent twice alike, that makes one game."""
    form_digest = _digest(form_token, list(side_a), list(side_b), format)
    address_digest = _digest(address)
    # First without the lock, so that a flood of refusals makes no referee wait.
    if link := _started_or_allowed(form_digest, address_digest):
        return link
    with writing():
        # Starts take turns on this row, so that several at once cannot pass a cap.
        Installation.objects.select_for_update().get_or_create(pk=1)
        if link := _started_or_allowed(form_digest, address_digest):
            return link
        match = quick_match(
            _SERVER, side_a, side_b, format, slug=new_game_slug(), is_private=True, has_owner=False
        )
        KitchenGame.objects.create(
            tournament=match.tournament, form_digest=form_digest, address_digest=address_digest
        )
        return match.tournament.links.get()


def _started_or_allowed(form_digest: str, address_digest: str) -> ScoringLink | None:
    check_open()
    link = ScoringLink.objects.filter(tournament__kitchen_game__form_digest=form_digest).first()
    if link is None:
        check_room_for_a_game(address_digest)
    return link


def _digest(*values: object) -> str:
    return salted_hmac("scorekeeper.kitchen", ascii(values), algorithm="sha256").hexdigest()
