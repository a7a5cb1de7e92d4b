"""How much visitors may start and store. Each refusal says which cap was met."""

from datetime import timedelta

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from ...models import KitchenGame, Match, Receipt, Tournament
from ...queries.kitchen import is_kitchen_open
from ...rules.refusals import NotAllowed, TooLarge, TooMany

MOST_GAMES = 200
MOST_IN_AN_HOUR = 60
MOST_GAMES_OF_AN_ADDRESS = 30
MOST_IN_AN_HOUR_OF_AN_ADDRESS = 10

MOST_MATCHES = 30
MOST_ENTRIES = 1500
# A long match kept shot by shot. No match begins with less room than that.
_ENTRIES_OF_A_MATCH = 400


def check_open() -> None:
    if not is_kitchen_open():
        raise NotAllowed(_("Games without an account are turned off on this server."))


def check_room_for_a_game(address_digest: str) -> None:
    """A game outlives the hour, so the games themselves are the count of recent starts."""
    recent = Q(started_at__gt=timezone.now() - timedelta(hours=1))
    own = Q(address_digest=address_digest)
    games = KitchenGame.objects.aggregate(
        all=Count("pk"),
        recent=Count("pk", filter=recent),
        own=Count("pk", filter=own),
        own_recent=Count("pk", filter=own & recent),
    )
    if games["own"] >= MOST_GAMES_OF_AN_ADDRESS:
        raise TooMany(
            _("Your network has too many games here. Play on in one of them, or come back later.")
        )
    if games["own_recent"] >= MOST_IN_AN_HOUR_OF_AN_ADDRESS:
        raise TooMany(_("Your network has started many games just now. Try again in an hour."))
    if games["all"] >= MOST_GAMES:
        raise TooMany(_("This server has no room for another game. Try again tomorrow."))
    if games["recent"] >= MOST_IN_AN_HOUR:
        raise TooMany(_("Many games have been started here just now. Try again in an hour."))


def check_room_for_a_match(tournament: Tournament, last: Match) -> None:
    check_open()
    if last.slot >= MOST_MATCHES or _entries(tournament) > MOST_ENTRIES - _ENTRIES_OF_A_MATCH:
        raise _full()


def note_change(tournament: Tournament) -> None:
    """At the end of a change, so that a command sent again, which adds nothing, is answered."""
    if _entries(tournament) > MOST_ENTRIES:
        raise _full()
    KitchenGame.objects.filter(tournament=tournament).update(played_at=timezone.now())


def _entries(tournament: Tournament) -> int:
    """A command that changes nothing leaves a receipt, and a conflict only raises the version."""
    return max(tournament.version, Receipt.objects.filter(match__tournament=tournament).count())


def _full() -> TooLarge:
    return TooLarge(_("This game is full. Start a new one from the home page to play on."))
